//! The portable back end's engine: kernels in Rust, on words that are tight below `2p`.
//!
//! The parts of a factor are below `F = 4p`, and `R ≥ 48p`. So no sum carries, what a product reduces
//! is below `3F² ≤ p·R`, and its result is tight with no final subtraction.
#![allow(unsafe_code)]

use super::kernels::Kernels;
use super::words::Words;
use crate::field::integer::limb::Limb;
use crate::field::integer::montgomery;
use crate::field::integer::params::Params;
use crate::field::integer::uint::wrapping_add;
use crate::field::portable::complex;
use crate::field::portable::interleaved::{self, Place};
use crate::field::{Arithmetic, Costs, Fp, Fp2, Modulus};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

/// Returns whether this engine serves the modulus.
pub const fn suits<const N: usize>(k: &Params<N>) -> bool {
    interleaved::suits(N) && k.p[N - 1] < Limb::MAX / 48
}

/// The kernels of a modulus that [`suits`] them.
pub struct Lazy<M, const N: usize>(PhantomData<M>);

/// The real and the imaginary part.
type Parts<const N: usize> = [[Limb; N]; 2];

/// Each kernel fills its first argument.
impl<M: Modulus<N>, const N: usize> Lazy<M, N> {
    const TIGHT: &[Limb; N] = &wrapping_add(&M::PARAMS.p, &M::PARAMS.p);
    const FACTOR: &[Limb; N] = &wrapping_add(Self::TIGHT, Self::TIGHT);

    #[inline(never)]
    fn mul(result: &mut [Place<N>; 2], [a0, a1]: &Parts<N>, [b0, b1]: &Parts<N>) {
        complex::mul::<M, N>(result, [a0, a1], [b0, b1], Self::FACTOR, None);
    }

    #[inline(never)]
    fn square(result: &mut [Place<N>; 2], [a0, a1]: &Parts<N>, _: &Parts<N>) {
        complex::square::<M, N>(result, [a0, a1], Self::FACTOR, None);
    }

    #[inline(never)]
    fn add(result: &mut [Place<N>; 2], a: &Parts<N>, b: &Parts<N>) {
        by_parts(result, a, b, |a, b| montgomery::add(a, b, Self::TIGHT));
    }

    #[inline(never)]
    fn sub(result: &mut [Place<N>; 2], a: &Parts<N>, b: &Parts<N>) {
        by_parts(result, a, b, |a, b| montgomery::sub(a, b, Self::TIGHT));
    }

    #[inline(never)]
    fn lazy_add(result: &mut [Place<N>; 2], a: &Parts<N>, b: &Parts<N>) {
        by_parts(result, a, b, wrapping_add);
    }

    #[inline(never)]
    fn lazy_sub(result: &mut [Place<N>; 2], a: &Parts<N>, b: &Parts<N>) {
        by_parts(result, a, b, |a, b| complex::difference(a, b, Self::TIGHT));
    }

    #[inline(never)]
    fn lazy_add_sub([sum, difference]: &mut [[Place<N>; 2]; 2], a: &Parts<N>, b: &Parts<N>) {
        Self::lazy_add(sum, a, b);
        Self::lazy_sub(difference, a, b);
    }
}

/// Called from one place, `operation` is inlined, and so writes straight to the result.
#[inline(always)]
fn by_parts<const N: usize>(
    result: &mut [Place<N>; 2],
    a: &Parts<N>,
    b: &Parts<N>,
    operation: impl Fn(&[Limb; N], &[Limb; N]) -> [Limb; N],
) {
    for part in 0..2 {
        result[part].write(operation(&a[part], &b[part]));
    }
}

/// Implements each kernel by the inherent function of its name.
macro_rules! kernels {
    ($($name:ident)*) => {$(
        #[inline(always)]
        unsafe fn $name<T, R>(a: &T, b: &T) -> R {
            let mut result = MaybeUninit::<R>::uninit();
            // SAFETY: `T` is laid out as `Words`, and so as `Parts`. `R` is laid out as the places
            // that the function takes, and it fills them all.
            unsafe {
                let (a, b) = (&*ptr::from_ref(a).cast(), &*ptr::from_ref(b).cast());
                Self::$name(&mut *result.as_mut_ptr().cast(), a, b);
                result.assume_init()
            }
        }
    )*};
}

// SAFETY: the kernels are safe functions, which any processor can run.
unsafe impl<M: Modulus<N>, const N: usize> Kernels<false> for Lazy<M, N> {
    type Form = Words<M, N, 2>;

    const BACKEND: &str = "portable";
    const RULES: &str = env!("SIKE_ARM_RULES");
    const COSTS: Costs = Fp2::<Fp<M, N>>::COSTS;

    kernels!(mul square add sub lazy_add lazy_sub lazy_add_sub);
}
