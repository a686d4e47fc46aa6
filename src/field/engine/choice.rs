//! Which engines a modulus has, and which of them runs.

use super::Job;
#[cfg(not(sike_arm_assembly))]
use super::{element::Element, lazy};
use crate::field::{Fp, Fp2, Modulus, portable};

/// What the procedural macro made of a modulus.
pub trait Generated {
    /// `NoEngine`, `ScalarEngine` or `BothEngines`.
    type Engines;
}

/// Fp2 where `i² = −1`, by whatever engines its modulus has.
pub trait Engines<M: Modulus<N>, const N: usize> {
    /// Runs `job` in the best engine for this processor.
    fn run<J: Job<Fp2<Fp<M, N>>>>(job: J) -> J::Output;

    /// Returns `a·b`, in the public form, which must be Montgomery's.
    fn mul(a: &Fp2<Fp<M, N>>, b: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>>;

    /// Returns `a²`, likewise.
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>>;
}

/// A modulus with no generated kernels. It computes in the public form, unless the portable back
/// end's engine suits it.
pub enum NoEngine {}

impl<M: Modulus<N>, const N: usize> Engines<M, N> for NoEngine {
    #[inline(always)]
    fn run<J: Job<Fp2<Fp<M, N>>>>(job: J) -> J::Output {
        #[cfg(not(sike_arm_assembly))]
        if const { lazy::suits(&M::PARAMS) } {
            return job.run::<Element<lazy::Lazy<M, N>, false>>();
        }
        job.run::<Fp2<Fp<M, N>>>()
    }

    #[inline(always)]
    fn mul(a: &Fp2<Fp<M, N>>, b: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        #[cfg(sike_arm_assembly)]
        if !crate::field::assembly::portable_wins::<M, N, 3>() {
            return a.karatsuba_product(b);
        }
        Fp2::from_stored(portable::mul_complex::<M, N>(a.stored(), b.stored()))
    }

    #[inline(always)]
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        #[cfg(sike_arm_assembly)]
        if !crate::field::assembly::portable_wins::<M, N, 2>() {
            return a.two_product_square();
        }
        Fp2::from_stored(portable::square_complex::<M, N>(a.stored()))
    }
}
