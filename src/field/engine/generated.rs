//! The choice among a modulus's generated engines.
#![allow(unsafe_code)]

use super::element::Element;
use super::kernels::Kernels;
use super::{Engines, Job, Words};
use crate::field::{Factor, Fp, Fp2, Modulus, assembly};
use core::ptr;
#[cfg(sike_arm_vector)]
use {super::Lanes, crate::field::backend::uses_vector};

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
        through_words::<M, N, TIGHT, false>(a, b)
    }

    #[inline(always)]
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        if assembly::vector_wins::<M, N, 2>() {
            return a.two_product_square();
        }
        through_words::<M, N, TIGHT, true>(a, a)
    }
}

/// Multiplies elements in the public form by the scalar engine.
#[inline(always)]
fn through_words<M, const N: usize, const TIGHT: u8, const SQUARES: bool>(
    a: &Fp2<Fp<M, N>>,
    b: &Fp2<Fp<M, N>>,
) -> Fp2<Fp<M, N>>
where
    M: Kernels<false, Form = Words<M, N, TIGHT>> + Modulus<N>,
{
    // The kernels are generic, so on any other type a program would get a second copy of them.
    // SAFETY: an element is transparent `Words`, and that a transparent `Fp2`, which is tight.
    let (a, b): (&Element<M, false>, &Element<M, false>) =
        unsafe { (&*ptr::from_ref(a).cast(), &*ptr::from_ref(b).cast()) };
    if const { TIGHT == 1 } {
        return if const { SQUARES } { a.squared() } else { a.times(b) }.0.0;
    }
    let tight = &if const { SQUARES } { a.squared() } else { a.times(b) };
    // SAFETY: the layouts are those above, and the product has checked the back end.
    unsafe { M::reduce(tight, tight) }
}

/// A modulus with a vector engine too.
#[cfg(sike_arm_vector)]
pub enum BothEngines {}

#[cfg(sike_arm_vector)]
impl<M, const N: usize, const TIGHT: u8, const L: usize, const W: usize, const D: usize>
    Engines<M, N> for BothEngines
where
    M: Modulus<N>
        + Kernels<false, Form = Words<M, N, TIGHT>>
        + Kernels<true, Form = Lanes<M, N, L, W, D>>,
{
    #[inline(always)]
    fn run<J: Job<Fp2<Fp<M, N>>>>(job: J) -> J::Output {
        // An AArch64 build detects only if its target promises NEON.
        #[cfg(all(sike_arm_detects, target_arch = "aarch64"))]
        if const { <M as Kernels<true>>::SUITS_WIDE_VECTORS }
            && crate::field::aarch64::has_wide_vectors()
        {
            return job.run::<Element<super::wide::Wide<M>, true>>();
        }
        if const { cfg!(sike_arm_detects) } && !uses_vector() {
            return ScalarEngine::run(job);
        }
        job.run::<Element<M, true>>()
    }

    #[inline(always)]
    fn mul(a: &Fp2<Fp<M, N>>, b: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        if const { M::PARAMS.bits <= SHORT_PRODUCT_BITS || !Lanes::<M, N, L, W, D>::can_join(1) } {
            ScalarEngine::mul(a, b)
        } else if uses_vector() {
            through_lanes::<M, N, L, W, D, false>(a, b)
        } else {
            through_words::<M, N, TIGHT, false>(a, b)
        }
    }

    #[inline(always)]
    fn square(a: &Fp2<Fp<M, N>>) -> Fp2<Fp<M, N>> {
        if const { M::PARAMS.bits <= SHORT_SQUARE_BITS || !Lanes::<M, N, L, W, D>::can_join(1) } {
            ScalarEngine::square(a)
        } else if uses_vector() {
            through_lanes::<M, N, L, W, D, true>(a, a)
        } else {
            through_words::<M, N, TIGHT, true>(a, a)
        }
    }
}

/// Up to these lengths, the way to the lanes and back takes what they save, on the modelled cores.
#[cfg(sike_arm_vector)]
const SHORT_PRODUCT_BITS: usize = 128;
#[cfg(sike_arm_vector)]
const SHORT_SQUARE_BITS: usize = 192;

/// Multiplies elements in the public form by the vector engine. The processor must have NEON.
///
/// The lanes take `a·R` and `b·R` as they are and give `a·b·R²/R'`, which is short of a factor `R'/R`.
#[cfg(sike_arm_vector)]
#[inline(never)]
fn through_lanes<
    M,
    const N: usize,
    const L: usize,
    const W: usize,
    const D: usize,
    const SQUARES: bool,
>(
    a: &Fp2<Fp<M, N>>,
    b: &Fp2<Fp<M, N>>,
) -> Fp2<Fp<M, N>>
where
    M: Modulus<N> + Kernels<true, Form = Lanes<M, N, L, W, D>>,
{
    let a = &Element::<M, true>(Lanes::cut(a.stored()));
    let product = if const { SQUARES } {
        a.squared()
    } else {
        a.times(&Element::<M, true>(Lanes::cut(b.stored())))
    };
    product.0.join::<1>()
}
