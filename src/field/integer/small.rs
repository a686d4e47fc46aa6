//! The product by a small integer, in `2N` limb products and constant time.

use super::limb::{Carry, LIMB_BITS, Limb, mul_add};
use super::montgomery;
use super::params::Params;
use super::uint::{self, each};

/// The limbs of a `u64`.
const WORD_LIMBS: usize = 64 / LIMB_BITS;

/// Returns `⌊2^127/(P + 1)⌋`, where `P` is the leading 64 bits of `p`.
pub const fn reciprocal<const N: usize>(k: &Params<N>) -> u64 {
    ((1 << 127) / (leading_word(&k.p, k.bits) as u128 + 1)) as u64
}

/// Returns `factor·a mod p`, for `a < p` and the [`reciprocal`] of `p`.
///
/// Source of the estimate: Barrett, CRYPTO 1986.
#[inline]
pub const fn mul<const N: usize>(
    a: &[Limb; N],
    factor: u32,
    reciprocal: u64,
    k: &Params<N>,
) -> [Limb; N] {
    // `ratio` falls short of 2^63·a/p by less than 4, and 4·factor < 2^63. So `quotient` falls short
    // of ⌊factor·a/p⌋ by at most 1, and the remainder is below 2p.
    let ratio = high_product(leading_word(a, k.bits), reciprocal);
    let quotient = high_product(ratio, (factor as u64) << 1) as Limb;

    let (p, mut borrow) = (montgomery::opaque(&k.p), Carry::new(false));
    let (mut remainder, mut product, mut multiple) = ([0; N], (0, 0), (0, 0));
    each!(i in 0, N => {
        product = mul_add(a[i], factor as Limb, product.1, 0);
        multiple = mul_add(p[i], quotient, multiple.1, 0);
        remainder[i] = borrow.sub(product.0, multiple.0);
    });
    montgomery::reduce_once(&remainder, borrow.sub(product.1, multiple.1) & 1 == 1, &k.p)
}

/// Returns `⌊x·2^(64 − bits)⌋`, for `x < 2^bits`.
#[inline(always)]
pub const fn leading_word<const N: usize>(x: &[Limb; N], bits: usize) -> u64 {
    let mut word = 0;
    each!(i in bits.saturating_sub(64) / LIMB_BITS, N => {
        let (limb, top): (u64, _) = (x[i] as _, i * LIMB_BITS + 64);
        word |= if top < bits { limb >> (bits - top) } else { limb << (top - bits) };
    });
    word
}

/// Returns `⌊a·b/2^64⌋`. It works in limbs, since a product of `u128`s can branch on a small core.
#[inline(always)]
const fn high_product(a: u64, b: u64) -> u64 {
    let [_, high] = montgomery::mul_wide::<WORD_LIMBS>(&uint::from_u64(a).0, &uint::from_u64(b).0);
    leading_word(&high, 64)
}
