//! Isogenies of degree 2 and 4, whose kernels must not contain `(0, 0)`.

use super::chain::{Isogeny, Steps};
use super::curve::Curve;
use super::point::Point;
use super::strategy::{Strategy, Weights};
use crate::field::{Costs, Factor, Field, Unreduced};

/// An isogeny of degree 2: `x ↦ x(kx − 1)/(x − k)`, onto the curve with `A = 2 − 4k²`.
///
/// `k` is the x-coordinate of the kernel's generator. The kernel `(0, 0)` is exceptional, and gives
/// a singular codomain. [`TwoAtOrigin`](super::TwoAtOrigin) has it, and [`Curve::walk`] takes it too.
/// It is the kernel of the dual, so a chain can meet it only in its first step.
///
/// Source: Renes, PQCrypto 2018. Cost: 2S to make, and 4M to evaluate.
#[derive(Clone, Copy)]
pub struct Two<F> {
    plus_minus: [Unreduced<F>; 2],
}

impl<F: Field> Two<F> {
    /// Returns the isogeny with the given kernel, of order 2, and its codomain. Cost: 2S.
    pub(crate) fn new(kernel: &Point<F>) -> (Self, Curve<F>) {
        let c24 = kernel.z.squared();
        let codomain = Curve { a24: c24.minus(&kernel.x.squared()), c24: Some(c24) };
        (Self { plus_minus: kernel.x.lazy_plus_minus(&kernel.z) }, codomain)
    }
}

impl<F: Field> Isogeny<F> for Two<F> {
    /// Cost: 4M.
    #[inline(never)]
    fn evaluate(&self, p: &Point<F>) -> Point<F> {
        let ([k_plus, k_minus], [plus, minus]) = (&self.plus_minus, &p.x.lazy_plus_minus(&p.z));
        let [sum, difference] = &minus.times(k_plus).lazy_plus_minus(&plus.times(k_minus));
        Point { x: sum.times(&p.x), z: difference.times(&p.z) }
    }
}

/// An isogeny of degree 4: `x ↦ x(kx − 1)²((k² + 1)x − 2k)/((x − k)²(k² + 1 − 2kx))`, onto the
/// curve with `A = 4k⁴ − 2`.
///
/// `k` is the x-coordinate of the kernel's generator. The kernels that contain `(0, 0)`, where
/// `k = ±1`, are exceptional, and give a singular codomain. [`Curve::walk`] takes them too: a chain
/// can meet them only in its first step.
///
/// Source: Costello and Hisil, Asiacrypt 2017. Cost: 4S to make, and 6M + 2S to evaluate.
#[derive(Clone, Copy)]
pub struct Four<F> {
    plus_minus: [Unreduced<F>; 2],
    four_z_squared: F,
}

impl<F: Field> Four<F> {
    /// Returns the isogeny with the given kernel, of order 4, and sets `codomain`. Cost: 4S.
    #[inline(never)]
    pub(crate) fn new(kernel: &Point<F>, codomain: &mut Curve<F>) -> Self {
        let isogeny = Self::without_codomain(kernel);
        codomain.a24 = kernel.x.lazy_plus(&kernel.x).squared().squared();
        codomain.c24 = Some(isogeny.four_z_squared.squared());
        isogeny
    }

    /// Cost: 1S.
    #[inline(always)]
    fn without_codomain(kernel: &Point<F>) -> Self {
        let four_z_squared = kernel.z.lazy_plus(&kernel.z).squared();
        Self { plus_minus: kernel.x.lazy_plus_minus(&kernel.z), four_z_squared }
    }
}

impl<F: Field> Isogeny<F> for Four<F> {
    /// Cost: 6M + 2S.
    #[inline(never)]
    fn evaluate(&self, p: &Point<F>) -> Point<F> {
        let ([k_plus, k_minus], [plus, minus]) = (&self.plus_minus, &p.x.lazy_plus_minus(&p.z));
        let [sum, difference] = &plus.times(k_minus).lazy_plus_minus(&minus.times(k_plus));
        let cross = plus.times(minus).times(&self.four_z_squared);
        let (s, d) = (&sum.squared(), &difference.squared());
        Point { x: s.lazy_plus(&cross).times(s), z: d.lazy_minus(&cross).times(d) }
    }
}

/// The steps of degree 4 that make up an isogeny of degree `2^e`.
///
/// For odd `e` the first step also takes the leading isogeny of degree 2. The strategy's first
/// descent then finds the kernels of both, which saves `e − 1` doublings.
pub struct PowerOfTwo {
    leading_two: bool,
}

/// One step of [`PowerOfTwo`]: an isogeny `S` of degree 4, perhaps after a [`Two`].
pub struct EvenStep<F, S = Four<F>> {
    pub(super) two: Option<Two<F>>,
    pub(super) four: S,
}

impl PowerOfTwo {
    /// The steps for degree `2^exponent`, of which there are `exponent / 2`.
    pub const fn new(exponent: usize) -> Self {
        Self { leading_two: exponent % 2 == 1 }
    }

    pub const fn weights(Costs { mul, square, add }: Costs) -> Weights {
        Weights {
            multiply: 8 * mul + 4 * square + 8 * add,
            evaluate: 6 * mul + 2 * square + 6 * add,
            passing: 3 * square + add,
        }
    }

    /// The strategy for degree `2^exponent`.
    pub const fn strategy(exponent: usize, costs: Costs) -> Strategy {
        Strategy::search(exponent / 2, Self::weights(costs))
    }

    #[inline(never)]
    fn step_of_eight<F: Field>(curve: &mut Curve<F>, kernel: &Point<F>) -> EvenStep<F> {
        let (two, _) = Two::new(&curve.double(&curve.double(kernel)));
        EvenStep { four: Four::new(&two.evaluate(kernel), curve), two: Some(two) }
    }
}

impl<F: Field> Steps<F> for PowerOfTwo {
    type Isogeny = EvenStep<F>;

    #[inline(never)]
    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, _: usize) -> Point<F> {
        curve.double(&curve.double(p))
    }

    #[inline(always)]
    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> EvenStep<F> {
        if core::mem::take(&mut self.leading_two) {
            Self::step_of_eight(curve, kernel)
        } else {
            EvenStep { two: None, four: Four::new(kernel, curve) }
        }
    }

    #[inline(always)]
    fn passing_step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> EvenStep<F> {
        if self.leading_two {
            self.step(curve, kernel)
        } else {
            EvenStep { two: None, four: Four::without_codomain(kernel) }
        }
    }
}

impl<F: Field, S: Isogeny<F>> Isogeny<F> for EvenStep<F, S> {
    #[inline(always)]
    fn evaluate(&self, p: &Point<F>) -> Point<F> {
        match &self.two {
            Some(two) => self.four.evaluate(&two.evaluate(p)),
            None => self.four.evaluate(p),
        }
    }
}
