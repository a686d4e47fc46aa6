//! The choice among a modulus's generated engines.
#![allow(unsafe_code)]

use super::element::Element;
use super::kernels::{Kernels, check_backend};
use super::{Engines, Job, Words};
use crate::field::{Fp, Fp2, Modulus, assembly};

/// A modulus with a scalar engine, whose words the public Fp2 shares.
pub enum ScalarEngine {}

impl<M, const N: usize, const TIGHT: u8> Engines<M, N> for ScalarEngine
where
    M: Modulus<N> + Kernels<false, Form = Words<M, N, TIGHT>>,
{
    #[inline(always)]
    fn run<J: Job<Fp2<Fp<M, N>>>>(job: J) -> J::Output {
        job.run::<Element<M, false>>()
    }

    #[inline(always)]
    fn mul(a: &Fp2<Fp<M, N>>, b: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        if assembly::vector_wins::<M, N, 3>() {
            return a.karatsuba_product(b);
        }
        reduced::<M, N, TIGHT>(M::mul, a, b)
    }

    #[inline(always)]
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        if assembly::vector_wins::<M, N, 2>() {
            return a.two_product_square();
        }
        reduced::<M, N, TIGHT>(M::square, a, a)
    }
}

type Product<F> = unsafe fn(&F, &F) -> F;

/// Applies one of `M`'s products to elements in the public form.
#[inline(always)]
fn reduced<M: Kernels<false, Form = Words<M, N, TIGHT>>, const N: usize, const TIGHT: u8>(
    product: Product<Fp2<Fp<M, N>>>,
    a: &Fp2<Fp<M, N>>,
    b: &Fp2<Fp<M, N>>,
) -> Fp2<Fp<M, N>> {
    check_backend::<M, false>();
    // SAFETY: `Words` is a transparent `Fp2`, and every processor of the target has its scalar
    // back end.
    unsafe {
        if const { TIGHT == 1 } {
            return product(a, b);
        }
        let tight = &product(a, b);
        M::reduce(tight, tight)
    }
}

/// A modulus with a vector engine too.
#[cfg(sike_arm_vector)]
pub enum BothEngines {}

#[cfg(sike_arm_vector)]
impl<M, const N: usize, const L: usize, const W: usize, const D: usize> Engines<M, N>
    for BothEngines
where
    M: Modulus<N> + Kernels<true, Form = super::Lanes<M, N, L, W, D>>,
    ScalarEngine: Engines<M, N>,
{
    #[inline(always)]
    fn run<J: Job<Fp2<Fp<M, N>>>>(job: J) -> J::Output {
        if const { cfg!(sike_arm_detects) } && !prefers_lanes::<M, N, L>() {
            return ScalarEngine::run(job);
        }
        job.run::<Element<M, true>>()
    }

    #[inline(always)]
    fn mul(a: &Fp2<Fp<M, N>>, b: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        ScalarEngine::mul(a, b)
    }

    #[inline(always)]
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        ScalarEngine::square(a)
    }
}

/// Returns whether the vector engine, of `L` limbs, can run here and is the faster.
#[cfg(sike_arm_vector)]
#[inline(always)]
#[allow(clippy::extra_unused_type_parameters, reason = "only AArch64 reads it")]
fn prefers_lanes<M: Modulus<N>, const N: usize, const L: usize>() -> bool {
    // An AArch64 build detects only if its target promises NEON.
    #[cfg(all(sike_arm_detects, target_arch = "aarch64"))]
    {
        use crate::field::aarch64::{has_wide_vectors, suits_wide_vectors};
        if const { suits_wide_vectors(N, M::PARAMS.zero_limbs, L) } && has_wide_vectors() {
            return true;
        }
    }
    crate::field::backend::uses_vector()
}
