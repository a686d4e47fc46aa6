//! Products in Fp2, where `i² = −1`, with no reduction of the sums inside them.
//!
//! The parts of the operands are below `bound`, a multiple `F` of `p` with `2F + p < R`. Each part of
//! a result is `x/R + offset`, and less than `p` more from its reduction, where `x ≥ 0` is congruent
//! to the true part. A negative offset is in two's complement.

use super::interleaved::{Place, mul_add, mul_add_high, mul_wide};
use crate::field::Modulus;
use crate::field::integer::limb::Limb;
use crate::field::integer::montgomery::opaque;
use crate::field::integer::uint::{wrapping_add, wrapping_sub};
use crate::field::integer::unrolled;

/// Operands of up to this many limbs stay in registers from one step to the next.
const SHORT: usize = 4;

/// Writes `(a0 + a1·i)(b0 + b1·i)/R`, in three products and two reductions, with `x < 3F²`.
///
/// With `c = b0(a0 + a1)`, the parts are `c + a1(2F − b0 − b1)` and `c + a0(F − b0 + b1)`, which are
/// `a0·b0 − a1·b1 + 2F·a1` and `a0·b1 + a1·b0 + F·a0`.
#[inline(always)]
pub fn mul<'r, M: Modulus<N>, const N: usize>(
    [re, im]: &'r mut [Place<N>; 2],
    [a0, a1]: [&[Limb; N]; 2],
    [b0, b1]: [&[Limb; N]; 2],
    bound: &[Limb; N],
    offset: Option<&[Limb; N]>,
) -> [&'r [Limb; N]; 2] {
    let bound = opaque(bound);
    let minus_b0 = wrapping_sub(bound, b0);
    let for_im = wrapping_add(&minus_b0, b1);
    let for_re = wrapping_add(&minus_b0, &wrapping_sub(reread(bound), reread(b1)));
    let sum = &wrapping_add(a0, a1);
    let mut common =
        if const { N <= SHORT } { unrolled::mul_wide(b0, sum) } else { mul_wide(b0, sum) };
    if let Some(offset) = offset {
        common[1] = wrapping_add(&common[1], opaque(offset));
    }
    [mul_add::<M, N>(re, a1, &for_re, &common), mul_add::<M, N>(im, a0, &for_im, &common)]
}

/// Writes `(a0 + a1·i)²/R`, in two products and two reductions, with `x < 9F²/4`.
///
/// The parts are `(a0 + a1)(a0 − a1 + F)`, whose factors add up to less than `3F`, and `2a0·a1`.
#[inline(always)]
pub fn square<'r, M: Modulus<N>, const N: usize>(
    [re, im]: &'r mut [Place<N>; 2],
    [a0, a1]: [&[Limb; N]; 2],
    bound: &[Limb; N],
    offset: Option<&[Limb; N]>,
) -> [&'r [Limb; N]; 2] {
    let minus = difference(reread(a0), reread(a1), bound);
    let re = mul_add_high::<M, N>(re, &wrapping_add(a0, a1), &minus, offset);
    [re, mul_add_high::<M, N>(im, &wrapping_add(reread(a0), reread(a0)), a1, offset)]
}

/// Returns `a − b + bound`, for `b ≤ bound`.
#[inline(always)]
pub fn difference<const N: usize>(a: &[Limb; N], b: &[Limb; N], bound: &[Limb; N]) -> [Limb; N] {
    wrapping_add(&wrapping_sub(a, b), opaque(bound))
}

/// Makes the compiler load a long part again, which it would otherwise keep, and so spill.
#[inline(always)]
fn reread<const N: usize>(part: &[Limb; N]) -> &[Limb; N] {
    if const { N <= SHORT } { part } else { opaque(part) }
}
