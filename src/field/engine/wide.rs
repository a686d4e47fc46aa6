//! The vector engine on an AArch64 core whose NEON multiplies in two pipes.
#![allow(unsafe_code)]

use super::kernels::Kernels;
use crate::field::Costs;
use core::marker::PhantomData;

/// The kernels of `K`, with its wide product and square in place of the others.
///
/// A job is compiled once more for this type. To choose in each product instead would cost Cortex-A53
/// and Cortex-A72 about 1.5%.
pub struct Wide<K>(PhantomData<K>);

macro_rules! forward {
    ($($method:ident => $kernel:ident),*) => {$(
        #[inline(always)]
        unsafe fn $method<T, R>(a: &T, b: &T) -> R {
            // SAFETY: the two have one contract, which the caller keeps.
            unsafe { K::$kernel(a, b) }
        }
    )*};
}

// SAFETY: each method is one of `K`, on the same form and for the same back end.
unsafe impl<K: Kernels<true>> Kernels<true> for Wide<K> {
    type Form = K::Form;

    const BACKEND: &'static str = K::BACKEND;
    const RULES: &'static str = K::RULES;
    const COSTS: Costs = K::COSTS;

    forward!(
        mul => wide_mul, square => wide_square, add => add, sub => sub,
        lazy_add => lazy_add, lazy_sub => lazy_sub, lazy_add_sub => lazy_add_sub
    );
}
