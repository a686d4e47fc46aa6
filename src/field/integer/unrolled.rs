//! Products and reduction in straight-line code: the fast portable form for 64-bit limbs.

use super::limb::{Carry, LIMB_BITS, Limb, mul_add};
use super::montgomery::Wide;
use super::params::Params;
use super::uint::each;

/// Returns whether integers of this many limbs should be unrolled. Longer ones cost too much
/// compile time, and 32-bit targets are short of flash.
pub const fn suits(limbs: usize) -> bool {
    LIMB_BITS == 64 && limbs <= 12
}

/// `each!` from zero, spelled out. Each loop inside then has constant bounds, and is unrolled too.
macro_rules! rows {
    ($index:ident in 0, $end:expr => $body:block) => {
        rows!($index, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11)
    };
    ($index:ident, $end:expr, $body:block, $($value:literal)*) => {$(
        if const { $value < $end } {
            let $index: usize = $value;
            $body
        }
    )*};
}
pub(crate) use rows;

/// Returns the integer `a·b`.
#[inline(always)]
pub const fn mul_wide<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> Wide<N> {
    let mut wide = [[0; N]; 2];
    let t = wide.as_flattened_mut();
    rows!(i in 0, N => {
        t[i + N] = add_row(t, i, a[i], b, 0);
    });
    wide
}

/// Returns the integer `Σ a[i]·a[j]·B^(i + j)` over `i < j`, where `B` is the base.
#[inline(always)]
pub const fn cross_products<const N: usize>(a: &[Limb; N]) -> Wide<N> {
    let mut wide = [[0; N]; 2];
    let t = wide.as_flattened_mut();
    rows!(i in 0, N => {
        t[i + N] = add_row(t, i, a[i], a, i + 1);
    });
    wide
}

/// Returns `(low + q·p)/R`, for the `q < R` that makes the division exact.
#[inline(always)]
pub const fn divide_by_radix<const N: usize>(low: &[Limb; N], k: &Params<N>) -> [Limb; N] {
    let mut wide = [*low, [0; N]];
    let t = wide.as_flattened_mut();
    rows!(i in 0, N => {
        let q = t[i].wrapping_mul(k.neg_inverse);
        t[i + N] = add_row(t, i, q, &k.multiplier, k.zero_limbs);
    });
    wide[1]
}

/// Adds `factor·b[j]` to `t[row + j]` for each `j ≥ start`, and returns the limb carried out.
///
/// Forming the whole product first leaves two plain carry chains. Where no instruction both
/// multiplies and adds, that saves one addition in four.
#[inline(always)]
pub const fn add_row<const N: usize>(
    t: &mut [Limb],
    row: usize,
    factor: Limb,
    b: &[Limb; N],
    start: usize,
) -> Limb {
    let (mut product, mut top, mut carry) = ([0; N], 0, Carry::new(false));
    each!(j in start, N => {
        (product[j], top) = mul_add(factor, b[j], top, 0);
    });
    each!(j in start, N => {
        t[row + j] = carry.add(t[row + j], product[j]);
    });
    carry.add(top, 0)
}
