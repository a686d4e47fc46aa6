//! Walks that remember their steps, so that points can be pulled back to the start curve.
//!
//! Source: Naehrig and Renes, Asiacrypt 2019. Each step leaves one projective point on the stack.

use super::affine::convert;
use super::parameters::Compression;
use crate::field::{Engine, Factor, Field};
use crate::isogeny::chain::{Chain, Isogeny, Steps, push};
use crate::isogeny::curve::Curve;
use crate::isogeny::even::{PowerOfTwo, Two};
use crate::isogeny::point::Point;
use crate::isogeny::three::PowerOfThree;
use core::slice::IterMut;

/// The dual of a party's secret isogeny.
pub trait Dual<E: Engine> {
    fn evaluate_all(&self, points: &mut [Point<E>]);

    /// Returns the images of `points` on the start curve.
    fn pull_back<const COUNT: usize>(
        &self,
        points: [Point<E::Plain>; COUNT],
    ) -> [Point<E::Plain>; COUNT] {
        let mut points = points.map(|point| convert(&point, E::import));
        self.evaluate_all(&mut points);
        points.map(|point| convert(&point, E::export))
    }
}

/// The dual of Alice's isogeny, known by the kernels of her steps.
pub struct AliceDual<'a, E> {
    leading_two: Option<Point<E>>,
    fours: &'a [Point<E>],
}

impl<'a, E: Engine> AliceDual<'a, E> {
    /// Moves `curve` along the isogeny that `kernel` generates, and uses `kernel` up.
    #[inline(never)]
    pub fn walk<P: Compression<Fp2 = E::Plain>>(
        curve: &mut Curve<E>,
        kernel: &mut Point<E>,
        trail: &'a mut [Point<E>],
    ) -> Self {
        // Her scalar is even, so her kernel's point of order 2 is always the one under P.
        let leading_two = (P::ALICE.exponent % 2 == 1)
            .then(|| Point::from_x(E::import(&P::TABLES.small_order.get(0))));
        if let Some(order_two) = &leading_two {
            let isogeny;
            (isogeny, *curve) = Two::new(order_two);
            push(&isogeny, kernel);
        }

        let height = P::ALICE.exponent / 2;
        let strategy = const { &PowerOfTwo::strategy(P::ALICE.exponent, E::COSTS) };
        let steps = Recorded { steps: PowerOfTwo::new(2 * height), kernels: trail.iter_mut() };
        let strategy = &mut |height| strategy.multiplications(height);
        Chain { curve, steps, strategy }.walk(kernel, height, &mut |_| {});
        Self { leading_two, fours: &trail[..height] }
    }
}

impl<E: Engine> Dual<E> for AliceDual<'_, E> {
    /// A step of degree 4 with kernel `k` is two of degree 2, with kernels `(k² + 1)/2k` and `k²`,
    /// and then `x ↦ −x`. Cost: 1M + 2S a step, and 4M + 4S for each point.
    #[inline(never)]
    fn evaluate_all(&self, points: &mut [Point<E>]) {
        for Point { x, z } in self.fours.iter().rev() {
            let second = Point { x: x.squared(), z: z.squared() };
            let first = Point { x: second.x.plus(&second.z), z: x.lazy_plus(x).times(z) };
            for point in &mut *points {
                point.x = E::ZERO.minus(&point.x);
                *point = dual_of_two(&first, &dual_of_two(&second, point));
            }
        }
        if let Some(kernel) = &self.leading_two {
            points.iter_mut().for_each(|point| *point = dual_of_two(kernel, point));
        }
    }
}

/// `x ↦ (x + 1)²/4kx`, the dual of the isogeny of degree 2 with kernel `k`.
#[inline(never)]
fn dual_of_two<F: Field>(kernel: &Point<F>, p: &Point<F>) -> Point<F> {
    let [plus, minus] = p.x.lazy_plus_minus(&p.z);
    let square = plus.squared();
    Point { x: square.times(&kernel.z), z: square.lazy_minus(&minus.squared()).times(&kernel.x) }
}

/// Steps that note each kernel.
struct Recorded<'a, F, S> {
    steps: S,
    kernels: IterMut<'a, Point<F>>,
}

impl<F: Field, S> Recorded<'_, F, S> {
    fn note(&mut self, kernel: &Point<F>) {
        *self.kernels.next().expect("a place for each step") = *kernel;
    }
}

impl<F: Field, S: Steps<F>> Steps<F> for Recorded<'_, F, S> {
    type Isogeny = S::Isogeny;

    #[inline(always)]
    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, height: usize) -> Point<F> {
        self.steps.multiply(curve, p, height)
    }

    #[inline(always)]
    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> S::Isogeny {
        self.note(kernel);
        self.steps.step(curve, kernel)
    }

    #[inline(always)]
    fn passing_step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> S::Isogeny {
        self.note(kernel);
        self.steps.passing_step(curve, kernel)
    }
}

/// The dual of Bob's isogeny, known by its own kernels: the images of a point of order 3.
///
/// The signs in a ciphertext depend on the scale of a pulled-back `(X : Z)`, up to a factor in Fp.
/// So they depend on the strategy, and on the very polynomials of the ladder and of each step.
pub struct BobDual<'a, E> {
    kernels: &'a [Point<E>],
}

impl<'a, E: Engine> BobDual<'a, E> {
    /// Moves `curve` along the isogeny that `kernel` generates, and uses `kernel` up.
    #[inline(never)]
    pub fn walk<P: Compression<Fp2 = E::Plain>>(
        curve: &mut Curve<E>,
        kernel: &mut Point<E>,
        trail: &'a mut [Point<E>],
    ) -> Self {
        let mut forks = P::BOB_STRATEGY.iter();
        let strategy = &mut |_| usize::from(*forks.next().expect("an entry for each fork"));
        let mut order_three = Point::from_x(E::import(&P::TABLES.small_order.get(1)));
        let mut kernels = trail.iter_mut();
        let mut chain = Chain { curve, steps: PowerOfThree, strategy };
        chain.walk(kernel, P::BOB.exponent, &mut |isogeny| {
            order_three = isogeny.evaluate(&order_three);
            *kernels.next().expect("a place for each step") = order_three;
        });
        Self { kernels: &trail[..P::BOB.exponent] }
    }
}

impl<E: Engine> Dual<E> for BobDual<'_, E> {
    /// Cost: 4M + 2S a step for each point.
    #[inline(never)]
    fn evaluate_all(&self, points: &mut [Point<E>]) {
        for kernel in self.kernels.iter().rev() {
            // x(kx − 1)²/(x − k)² is also the formula for adding k with a difference of 1/x.
            points.iter_mut().for_each(|point| {
                *point = kernel.add(point, &Point { x: point.z, z: point.x });
            });
        }
    }
}
