//! Isogenies of degree 3.

use super::chain::{Isogeny, Steps};
use super::curve::Curve;
use super::point::Point;
use super::strategy::{Strategy, Weights};
use crate::field::{Costs, Factor, Field, Unreduced};

/// An isogeny of degree 3: `x ↦ x(kx − 1)²/(x − k)²`, onto the curve with `A' = k(Ak − 6k² + 6)`.
///
/// `k = X/Z` is the x-coordinate of the kernel's generator. No kernel of order 3 is exceptional.
///
/// Source: Costello and Hisil, Asiacrypt 2017. Cost: 2M + 3S to make, and 4M + 2S to evaluate.
#[derive(Clone, Copy)]
pub struct Three<F> {
    plus_minus: [Unreduced<F>; 2],
}

impl<F: Field> Three<F> {
    /// Returns the isogeny with the given kernel, of order 3, and sets `codomain`.
    ///
    /// That is `(A + 2C : 4C) = ((X − Z)(3X + Z)³ : −16XZ³)`. Cost: 2M + 3S.
    #[inline(never)]
    pub(crate) fn new(kernel: &Point<F>, codomain: &mut Curve<F>) -> Self {
        let plus_minus = kernel.x.lazy_plus_minus(&kernel.z);
        let (u, v) = (&plus_minus[0].squared(), &plus_minus[1].squared());
        let four_xx = kernel.x.lazy_plus(&kernel.x).squared();

        // (3X + Z)² = 2(4X² + u) − v, and (X − Z)(3X + Z) = 4X² − u.
        let half = four_xx.plus(u);
        codomain.a24 = half.minus(v).lazy_plus(&half).times(&four_xx.lazy_minus(u));
        // 4Z² = 2(u + v) − 4X², and −4XZ = v − u.
        let half = u.plus(v);
        codomain.c24 = Some(half.minus(&four_xx).lazy_plus(&half).times(&v.lazy_minus(u)));
        Self { plus_minus }
    }
}

impl<F: Field> Isogeny<F> for Three<F> {
    /// Cost: 4M + 2S.
    #[inline(never)]
    fn evaluate(&self, p: &Point<F>) -> Point<F> {
        let ([k_plus, k_minus], [plus, minus]) = (&self.plus_minus, &p.x.lazy_plus_minus(&p.z));
        Point::from_cross_terms(&plus.times(k_minus), &minus.times(k_plus), &p.x, &p.z)
    }
}

/// The steps that make up an isogeny of degree `3^e`.
pub struct PowerOfThree;

impl PowerOfThree {
    pub const fn weights(Costs { mul, square, add }: Costs) -> Weights {
        Weights {
            multiply: 7 * mul + 5 * square + 12 * add,
            evaluate: 4 * mul + 2 * square + 4 * add,
            passing: 2 * mul + 3 * square + 9 * add,
        }
    }

    /// The strategy for degree `3^exponent`.
    pub const fn strategy(exponent: usize, costs: Costs) -> Strategy {
        Strategy::search(exponent, Self::weights(costs))
    }
}

impl<F: Field> Steps<F> for PowerOfThree {
    type Isogeny = Three<F>;

    #[inline(always)]
    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, _: usize) -> Point<F> {
        curve.triple(p)
    }

    #[inline(always)]
    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> Three<F> {
        Three::new(kernel, curve)
    }

    #[inline(always)]
    fn passing_step(&mut self, _: &mut Curve<F>, kernel: &Point<F>) -> Three<F> {
        Three { plus_minus: kernel.x.lazy_plus_minus(&kernel.z) }
    }
}
