//! Fully reduced products for a modulus with two spare bits, where sums need no reduction: what is
//! reduced is below `3p² < p·R`, so the result is below `2p`.
//!
//! The kernels are called, but their last carry chain is inlined, so that it writes the result where
//! the caller wants it. A finished result would be copied there by vector loads, which stall on
//! limbs that were just stored one by one. On x86-64 that adds a third to a 256-bit square in Fp2.
//! A debug build would rather compile quickly, and inlines none of it.

use super::interleaved::{self, Place};
use super::{borrows_sums, complex};
use crate::field::Modulus;
use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::params::Params;
use crate::field::integer::{montgomery, uint};
use sike_arm_common::sizes::MAX_REGISTER_WORDS;

/// Returns whether this module serves the modulus.
pub const fn suits<const N: usize>(k: &Params<N>) -> bool {
    interleaved::suits(N) && k.bits + 2 <= N * LIMB_BITS
}

/// Returns `a·b/R mod p`.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    finish::<M, N>(interleaved::mul_add_high::<M, N>(&mut Place::uninit(), a, b, offset::<M, N>()))
}

/// Returns `(a0 + a1·i)(b0 + b1·i)/R`, where `i² = −1`, in three products and two reductions.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mul_complex<M: Modulus<N>, const N: usize>(
    [a0, a1]: [&[Limb; N]; 2],
    [b0, b1]: [&[Limb; N]; 2],
) -> [[Limb; N]; 2] {
    let mut parts = [Place::uninit(); 2];
    let [re, im] = unfinished_mul_complex::<M, N>(&mut parts, a0, a1, b0, b1);
    [finish::<M, N>(re), finish::<M, N>(im)]
}

/// Returns `(a0 + a1·i)²/R`, where `i² = −1`, in two products and two reductions.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn square_complex<M: Modulus<N>, const N: usize>([a0, a1]: [&[Limb; N]; 2]) -> [[Limb; N]; 2] {
    let mut parts = [Place::uninit(); 2];
    let [re, im] = unfinished_square_complex::<M, N>(&mut parts, a0, a1);
    [finish::<M, N>(re), finish::<M, N>(im)]
}

/// Returns whether a kernel on registers makes the last subtraction. It takes a value below `2p`.
const fn kernel_finishes(limbs: usize) -> bool {
    cfg!(sike_arm_vector) && borrows_sums(limbs) && limbs <= MAX_REGISTER_WORDS
}

/// What a product adds to its result. Rust finishes faster from `[−p, p)`, in two's complement.
#[inline(always)]
fn offset<M: Modulus<N>, const N: usize>() -> Option<&'static [Limb; N]> {
    (!kernel_finishes(N)).then_some(const { &uint::wrapping_sub(&[0; N], &M::PARAMS.p) })
}

#[inline(always)]
fn finish<M: Modulus<N>, const N: usize>(x: &[Limb; N]) -> [Limb; N] {
    #[cfg(sike_arm_vector)]
    if const { kernel_finishes(N) } {
        return crate::field::by_size::settle::<M, N>(x, 0);
    }
    montgomery::add_back(x, uint::top_bit(x), const { &M::PARAMS.p })
}

#[inline(never)]
fn unfinished_mul_complex<'r, M: Modulus<N>, const N: usize>(
    result: &'r mut [Place<N>; 2],
    a0: &[Limb; N],
    a1: &[Limb; N],
    b0: &[Limb; N],
    b1: &[Limb; N],
) -> [&'r [Limb; N]; 2] {
    complex::mul::<M, N>(result, [a0, a1], [b0, b1], const { &M::PARAMS.p }, offset::<M, N>())
}

#[inline(never)]
fn unfinished_square_complex<'r, M: Modulus<N>, const N: usize>(
    result: &'r mut [Place<N>; 2],
    a0: &[Limb; N],
    a1: &[Limb; N],
) -> [&'r [Limb; N]; 2] {
    complex::square::<M, N>(result, [a0, a1], const { &M::PARAMS.p }, offset::<M, N>())
}
