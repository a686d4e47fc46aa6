//! The portable back end, with one copy of each product for each modulus, whose constants it folds.
//!
//! An ARM back end may borrow the products of Fp2. Their sums may then be its own kernels.

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
mod adc;
#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
mod adx;
pub mod complex;
pub mod fused;
pub mod interleaved;

use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::montgomery::{self, add_wide, mul_wide, redc};
use crate::field::integer::uint;
use crate::field::{Modulus, active};

/// Returns `a + b mod p`.
#[inline]
pub fn add<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    montgomery::add(a, b, const { &M::PARAMS.p })
}

/// Returns `a − b mod p`.
#[inline]
pub fn sub<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    montgomery::sub(a, b, const { &M::PARAMS.p })
}

/// Returns `a·b/R mod p`.
#[inline(always)]
pub fn mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { fused::suits(&M::PARAMS) } {
        fused::mul::<M, N>(a, b)
    } else {
        unfused_mul::<M, N>(a, b)
    }
}

/// Returns `a²/R mod p`.
#[inline(never)]
pub fn square<M: Modulus<N>, const N: usize>(a: &[Limb; N]) -> [Limb; N] {
    // A product in ADX's rows beats a square in Rust, though it multiplies more.
    if const { interleaved::IS_X86_64 && fused::suits(&M::PARAMS) && N > interleaved::INLINED } {
        fused::mul::<M, N>(a, a)
    } else {
        montgomery::square(a, const { &M::PARAMS })
    }
}

/// Returns `(a0 + a1·i)(b0 + b1·i)/R`, where `i² = −1`.
#[inline(always)]
pub fn mul_complex<M: Modulus<N>, const N: usize>(
    a: [&[Limb; N]; 2],
    b: [&[Limb; N]; 2],
) -> [[Limb; N]; 2] {
    if const { fused::suits(&M::PARAMS) } {
        fused::mul_complex::<M, N>(a, b)
    } else {
        unfused_mul_complex::<M, N>(a, b)
    }
}

/// Returns `(a0 + a1·i)²/R`, where `i² = −1`.
#[inline(always)]
pub fn square_complex<M: Modulus<N>, const N: usize>([a0, a1]: [&[Limb; N]; 2]) -> [[Limb; N]; 2] {
    if const { fused::suits(&M::PARAMS) } {
        return fused::square_complex::<M, N>([a0, a1]);
    }
    unfused_square_complex::<M, N>(a0, a1)
}

/// Returns whether the back end's own sums are the faster here. AArch64 has them on registers.
const fn borrows_sums(limbs: usize) -> bool {
    LIMB_BITS == 64 && limbs > 1
}

#[inline(always)]
fn best_add<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { borrows_sums(N) } { active::add::<M, N>(a, b) } else { add::<M, N>(a, b) }
}

#[inline(always)]
fn best_sub<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { borrows_sums(N) } { active::sub::<M, N>(a, b) } else { sub::<M, N>(a, b) }
}

#[inline(never)]
fn unfused_square_complex<M: Modulus<N>, const N: usize>(
    a0: &[Limb; N],
    a1: &[Limb; N],
) -> [[Limb; N]; 2] {
    let (add, sub, mul) = (best_add::<M, N>, best_sub::<M, N>, mul::<M, N>);
    [mul(&add(a0, a1), &sub(a0, a1)), mul(&add(a0, a0), a1)]
}

#[inline(never)]
fn unfused_mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    montgomery::mul(a, b, const { &M::PARAMS })
}

/// Takes three products and two reductions. Both parts are sums, `b0(a0 + a1) − a1(b0 + b1)` and
/// `b0(a0 + a1) + a0(b1 − b0)`, once the sign has moved into a factor.
#[inline(never)]
fn unfused_mul_complex<M: Modulus<N>, const N: usize>(
    [a0, a1]: [&[Limb; N]; 2],
    [b0, b1]: [&[Limb; N]; 2],
) -> [[Limb; N]; 2] {
    let (k, add, sub) = (const { &M::PARAMS }, best_add::<M, N>, best_sub::<M, N>);
    let common = mul_wide(b0, &add(a0, a1));
    let real = mul_wide(a1, &uint::wrapping_sub(&k.p, &add(b0, b1)));
    let real = redc(add_wide(&common, &real, &k.p), k);
    let imaginary = mul_wide(a0, &sub(b1, b0));
    [real, redc(add_wide(&common, &imaginary, &k.p), k)]
}
