//! Steps that keep the curve affine, for one inversion each.
//!
//! Source: De Feo, Jao and Plût, J. Math. Cryptol. 8 (2014), at the costs in Table 3 of Koziel,
//! Jalali, Azarderakhsh, Jao and Mozaffari-Kermani, CANS 2016. That table has no formulas, so these
//! are arranged to meet its counts, even where fewer operations would do. They give the very curves
//! and points of [`Three`](super::Three) and [`Four`](super::Four).

use super::chain::{Isogeny, Steps};
use super::curve::Curve;
use super::elements::{inverse, quadruple};
use super::even::{EvenStep, Two};
use super::origin::AnyFour;
use super::point::Point;
use super::step::Step;
use super::strategy::{Strategy, Weights};
use super::walk::Walk;
use crate::field::{Costs, Factor, Field};

/// Returns the inverse of its argument, or anything for zero.
pub type Invert<'a, F> = &'a mut dyn FnMut(&F) -> F;

/// The isogeny [`Three`](super::Three) by the affine formulas of the NEON-SIDH paper.
///
/// Its codomain is affine, for one constant-time inversion. Its tripling is a doubling and an
/// addition, so infinity and `(0, 0)` give `(0 : 0)`. A chain never triples either.
///
/// Source: De Feo, Jao and Plût, J. Math. Cryptol. 8 (2014). Cost: 1I + 5M + 1S to make, 4M + 2S to
/// evaluate, and 7M + 4S to triple. A projective domain adds 1I + 1M to make, and 1M to triple.
///
/// ```
/// # #[cfg(feature = "papers")] {
/// use sike_arm::isogeny::{AffineThree, Curve, Point, Step, Three};
///
/// sike_arm::prime_field!(F = "431");
///
/// let curve = Curve::new(F::from(6));
/// let kernel = curve.multiply(&Point::from_x(F::from(5)), &[144]);
/// let (_, affine) = AffineThree::from_kernel(&curve, &kernel);
/// let (_, projective) = Three::from_kernel(&curve, &kernel);
/// assert_eq!(affine.j_invariant().unwrap(), projective.j_invariant().unwrap());
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct AffineThree<F> {
    /// The x-coordinate of the kernel's generator.
    k: F,
}

impl<F: Field> AffineThree<F> {
    /// Returns the isogeny with the given kernel, and moves `curve` to `A' = k(Ak − 6k² + 6)`.
    fn new(kernel: &Point<F>, curve: &mut Curve<F>, invert: Invert<F>) -> Self {
        let a24 = curve.c24.map_or(curve.a24, |c24| curve.a24.times(&invert(&c24)));
        let two = F::ONE.plus(&F::ONE);
        let a = quadruple(&a24).lazy_minus(&two);

        // The one inverse gives both k and the 1/4 of (A' + 2)/4.
        let inverse = invert(&quadruple(&kernel.z));
        let (k, quarter) = (quadruple(&kernel.x.times(&inverse)), kernel.z.times(&inverse));
        let rest = F::ONE.minus(&k.squared());
        let six_rests = quadruple(&rest).plus(&rest).plus(&rest);
        let next_a = a.times(&k).lazy_plus(&six_rests).times(&k);
        *curve = Curve::from_a24(next_a.lazy_plus(&two).times(&quarter));
        Self { k }
    }
}

impl<F: Field> Isogeny<F> for AffineThree<F> {
    /// Returns `(X(kX − Z)² : Z(X − kZ)²)`. Cost: 4M + 2S.
    #[inline(never)]
    fn evaluate(&self, Point { x, z }: &Point<F>) -> Point<F> {
        Point {
            x: self.k.times(x).lazy_minus(z).squared().times(x),
            z: x.lazy_minus(&self.k.times(z)).squared().times(z),
        }
    }
}

impl<F: Field> Step<F> for AffineThree<F> {
    fn from_kernel(domain: &Curve<F>, kernel: &Point<F>) -> (Self, Curve<F>) {
        let mut codomain = *domain;
        (Self::new(kernel, &mut codomain, &mut inverse), codomain)
    }

    fn multiply_by_degree(curve: &Curve<F>, p: &Point<F>) -> Point<F> {
        curve.double(p).add(p, p)
    }
}

/// The isogeny [`Four`](super::Four) by the affine formulas of the NEON-SIDH paper.
///
/// Its codomain is affine, for one constant-time inversion. The kernels that contain `(0, 0)` are
/// exceptional, and give a singular codomain. [`Curve::walk`] takes them too, for 1I + 1M more.
///
/// Source: De Feo, Jao and Plût, J. Math. Cryptol. 8 (2014). Cost: 1I + 3M to make, 6M + 1S to
/// evaluate, and 6M + 4S to quadruple, or 8M + 4S on a projective curve. The paper's Table 3 gives
/// the costs of evaluating and of quadrupling the other way round.
#[derive(Clone, Copy)]
pub struct AffineFour<F> {
    /// The x-coordinate of the kernel's generator.
    k: F,
    k_squared: F,
    /// `k⁴ − 1`, which is the codomain's `(A − 2)/4`.
    a24_minus: F,
}

impl<F: Field> AffineFour<F> {
    /// Returns the isogeny with the given kernel, and sets `codomain`, whose `(A + 2)/4` is `k⁴`.
    fn new(kernel: &Point<F>, codomain: &mut Curve<F>, invert: Invert<F>) -> Self {
        let k = kernel.x.times(&invert(&kernel.z));
        // Table 3 counts these two squares as products.
        let k_squared = k.times(&k);
        *codomain = Curve::from_a24(k_squared.times(&k_squared));
        Self { k, k_squared, a24_minus: codomain.a24.minus(&F::ONE) }
    }
}

impl<F: Field> Isogeny<F> for AffineFour<F> {
    /// Returns `(s(k⁴s − d) : d(d − s))`, where `s = (kX − Z)²` and `d = (kX − k²Z)²`.
    ///
    /// Cost: 6M + 1S.
    #[inline(never)]
    fn evaluate(&self, Point { x, z }: &Point<F>) -> Point<F> {
        let kx = self.k.times(x);
        let (s_root, d_root) = (kx.minus(z), kx.minus(&self.k_squared.times(z)));
        let [sum, difference] = &d_root.lazy_plus_minus(&s_root);
        let (d, d_minus_s) = (&d_root.squared(), &sum.times(difference));
        let s = &d.lazy_minus(d_minus_s);
        Point { x: self.a24_minus.times(s).lazy_minus(d_minus_s).times(s), z: d.times(d_minus_s) }
    }
}

impl<F: Field> Step<F> for AffineFour<F> {
    fn from_kernel(domain: &Curve<F>, kernel: &Point<F>) -> (Self, Curve<F>) {
        let mut codomain = *domain;
        (Self::new(kernel, &mut codomain, &mut inverse), codomain)
    }

    fn multiply_by_degree(curve: &Curve<F>, p: &Point<F>) -> Point<F> {
        curve.double(&curve.double(p))
    }

    fn take_walk(walk: Walk<F>) -> Curve<F> {
        let count = walk.strategy.steps();
        walk.take_led::<AnyFour<F, Self>, Self>(1, count)
    }
}

/// The steps that make up an isogeny of degree `3^e`, with the caller's inversion.
pub struct AffinePowerOfThree<'a, F>(pub Invert<'a, F>);

impl<F: Field> AffinePowerOfThree<'_, F> {
    /// The best strategy for degree `3^exponent`.
    pub const fn strategy(exponent: usize) -> Strategy {
        let Costs { mul, square, add } = F::COSTS;
        Strategy::search(
            exponent,
            Weights::textbook(7 * mul + 4 * square + 10 * add, 4 * mul + 2 * square + 2 * add),
        )
    }
}

impl<F: Field> Steps<F> for AffinePowerOfThree<'_, F> {
    type Isogeny = AffineThree<F>;

    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, _: usize) -> Point<F> {
        AffineThree::multiply_by_degree(curve, p)
    }

    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> AffineThree<F> {
        AffineThree::new(kernel, curve, self.0)
    }
}

/// The steps of degree 4 that make up an isogeny of degree `2^e`, with the caller's inversion.
///
/// For odd `e` the first step also takes the leading isogeny of degree 2, in projective form.
pub struct AffinePowerOfTwo<'a, F> {
    leading_two: bool,
    invert: Invert<'a, F>,
}

impl<'a, F: Field> AffinePowerOfTwo<'a, F> {
    /// The steps for degree `2^exponent`, of which there are `exponent / 2`.
    pub fn new(exponent: usize, invert: Invert<'a, F>) -> Self {
        Self { leading_two: exponent % 2 == 1, invert }
    }

    /// The best strategy for degree `2^exponent`.
    pub const fn strategy(exponent: usize) -> Strategy {
        let Costs { mul, square, add } = F::COSTS;
        Strategy::search(
            exponent / 2,
            Weights::textbook(6 * mul + 4 * square + 8 * add, 6 * mul + square + 8 * add),
        )
    }
}

impl<F: Field> Steps<F> for AffinePowerOfTwo<'_, F> {
    type Isogeny = EvenStep<F, AffineFour<F>>;

    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, _: usize) -> Point<F> {
        AffineFour::multiply_by_degree(curve, p)
    }

    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> Self::Isogeny {
        let two = core::mem::take(&mut self.leading_two)
            .then(|| Two::new(&AffineFour::multiply_by_degree(curve, kernel)).0);
        let kernel = two.as_ref().map_or(*kernel, |two| two.evaluate(kernel));
        EvenStep { two, four: AffineFour::new(&kernel, curve, self.invert) }
    }
}
