//! Unsigned integers as arrays of limbs, least significant first.
//!
//! Most functions are `const`, so that the same code derives a modulus's constants.

use super::limb::{Carry, LIMB_BITS, LIMB_BYTES, Limb, Mask};
use subtle::{Choice, ConstantTimeEq};

/// A `for` loop over a range that `const fn` accepts.
macro_rules! each {
    ($index:ident in $start:expr, $end:expr => $body:block) => {{
        let mut $index = $start;
        while $index < $end {
            $body
            $index += 1;
        }
    }};
}
pub(crate) use each;

/// Returns `value`, which must fit in `N` limbs.
pub const fn from_limb<const N: usize>(value: Limb) -> [Limb; N] {
    let mut limbs = [0; N];
    limbs[0] = value;
    limbs
}

/// Returns the low `N` limbs of `value`, and the limb above them.
pub const fn from_u64<const N: usize>(value: u64) -> ([Limb; N], Limb) {
    let mut limbs = from_limb(value as Limb);
    let high = (value as u128 >> LIMB_BITS) as Limb;
    if N == 1 {
        return (limbs, high);
    }
    limbs[1] = high;
    (limbs, 0)
}

/// Returns `a + b` and the carry.
#[inline]
pub const fn add<const N: usize>(a: &[Limb; N], b: &[Limb; N], carry: bool) -> ([Limb; N], bool) {
    let (mut sum, mut carry) = ([0; N], Carry::new(carry));
    each!(i in 0, N => {
        sum[i] = carry.add(a[i], b[i]);
    });
    (sum, carry.is_set())
}

/// Returns `a − b` and the borrow.
#[inline]
pub const fn sub<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> ([Limb; N], bool) {
    let (mut difference, mut borrow) = ([0; N], Carry::new(false));
    each!(i in 0, N => {
        difference[i] = borrow.sub(a[i], b[i]);
    });
    (difference, borrow.is_set())
}

/// Returns the low `N` limbs of `a + b`.
#[inline(always)]
pub const fn wrapping_add<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    add(a, b, false).0
}

/// Returns the low `N` limbs of `a − b`.
#[inline(always)]
pub const fn wrapping_sub<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    sub(a, b).0
}

/// Returns `a + b` if `mask` is set and `a` if not, with the carry.
#[inline]
pub const fn add_masked<const N: usize>(
    a: &[Limb; N],
    b: &[Limb; N],
    mask: Mask,
) -> ([Limb; N], bool) {
    let (mut sum, mut carry) = ([0; N], Carry::new(false));
    each!(i in 0, N => {
        sum[i] = carry.add(a[i], mask.keep(b[i]));
    });
    (sum, carry.is_set())
}

/// Returns `b` if `mask` is set, and `a` if not.
#[inline]
pub const fn select<const N: usize>(a: &[Limb; N], b: &[Limb; N], mask: Mask) -> [Limb; N] {
    let mut chosen = [0; N];
    each!(i in 0, N => {
        chosen[i] = a[i] ^ mask.keep(a[i] ^ b[i]);
    });
    chosen
}

/// Exchanges `a` and `b` if `mask` is set.
#[inline]
pub fn swap(a: &mut [Limb], b: &mut [Limb], mask: Mask) {
    for (a, b) in a.iter_mut().zip(b) {
        let difference = mask.keep(*a ^ *b);
        *a ^= difference;
        *b ^= difference;
    }
}

/// Returns `(a + carry·2^(N·LIMB_BITS)) / 2`, rounded down.
pub const fn halve<const N: usize>(a: &[Limb; N], carry: bool) -> [Limb; N] {
    let mut half = [0; N];
    each!(i in 0, N => {
        let above = if i + 1 < N { a[i + 1] } else { Mask::new(carry).keep(1) };
        half[i] = a[i] >> 1 | above << (LIMB_BITS - 1);
    });
    half
}

/// Returns whether `a = b`.
#[inline]
pub fn equal<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> Choice {
    a.iter().zip(b).fold(0, |differences, (a, b)| differences | (a ^ b)).ct_eq(&0)
}

/// Returns the bit of weight `2^index`.
pub const fn bit(a: &[Limb], index: usize) -> bool {
    a[index / LIMB_BITS] >> (index % LIMB_BITS) & 1 == 1
}

/// Returns the highest bit of the highest limb.
#[inline(always)]
pub const fn top_bit<const N: usize>(a: &[Limb; N]) -> bool {
    a[N - 1].cast_signed() < 0
}

/// Returns the position of the highest set bit, plus one.
pub const fn bits_vartime(a: &[Limb]) -> usize {
    let mut bits = 0;
    each!(i in 0, a.len() => {
        if a[i] != 0 {
            bits = (i + 1) * LIMB_BITS - a[i].leading_zeros() as usize;
        }
    });
    bits
}

/// Reads a little-endian integer of at most `N` limbs.
#[inline]
pub fn from_le_bytes<const N: usize>(bytes: &[u8]) -> [Limb; N] {
    debug_assert!(bytes.len() <= N * LIMB_BYTES);
    let mut limbs = [0; N];
    // Zipping with chunks would count them, by a division that a build for size can leave in.
    for (i, chunk) in bytes.chunks(LIMB_BYTES).enumerate() {
        let mut word = [0; LIMB_BYTES];
        word[..chunk.len()].copy_from_slice(chunk);
        limbs[i] = Limb::from_le_bytes(word);
    }
    limbs
}

/// Writes the low `bytes.len()` bytes of `limbs`, least significant first.
pub fn write_le_bytes(limbs: &[Limb], bytes: &mut [u8]) {
    for (i, chunk) in bytes.chunks_mut(LIMB_BYTES).enumerate() {
        chunk.copy_from_slice(&limbs[i].to_le_bytes()[..chunk.len()]);
    }
}
