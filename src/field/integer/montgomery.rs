//! Montgomery arithmetic in `const` Rust, for any odd modulus and either limb width.
//!
//! Unless a function says otherwise, its operands and its result are below `p`.

use super::limb::{Carry, LIMB_BITS, Limb, Mask, mul_add};
use super::params::Params;
use super::uint::{self, each};
use super::{looped, unrolled};

/// A double-length integer: the low half, then the high half.
pub type Wide<const N: usize> = [[Limb; N]; 2];

/// Hides the limbs of `p`. Where it sees them, the compiler breaks a chain of borrows into
/// comparisons with constants, which are slower and can become branches.
#[inline(always)]
pub const fn opaque<const N: usize>(p: &[Limb; N]) -> &[Limb; N] {
    core::hint::black_box(p)
}

/// Returns `x + carry·R mod p`, for a value below `2p`.
#[inline]
pub const fn reduce_once<const N: usize>(x: &[Limb; N], carry: bool, p: &[Limb; N]) -> [Limb; N] {
    let (difference, borrow) = uint::sub(x, opaque(p));
    add_back(&difference, borrow & !carry, p)
}

/// Returns `a + b mod p`.
#[inline]
pub const fn add<const N: usize>(a: &[Limb; N], b: &[Limb; N], p: &[Limb; N]) -> [Limb; N] {
    let (sum, carry) = uint::add(a, b, false);
    reduce_once(&sum, carry, p)
}

/// Returns `a − b mod p`.
#[inline]
pub const fn sub<const N: usize>(a: &[Limb; N], b: &[Limb; N], p: &[Limb; N]) -> [Limb; N] {
    let (difference, borrow) = uint::sub(a, b);
    add_back(&difference, borrow, p)
}

/// Returns `x mod p`, for an `x` in `[−p, p)` that is given modulo `R`, with its sign.
#[inline(always)]
pub const fn add_back<const N: usize>(x: &[Limb; N], negative: bool, p: &[Limb; N]) -> [Limb; N] {
    // If p leaves a bit spare, that bit is the sign, and the compiler can drop the caller's carries.
    // On Thumb-1 this choice would become a branch on it.
    let negative =
        if uint::top_bit(p) || cfg!(sike_arm_thumb1) { negative } else { uint::top_bit(x) };
    uint::add_masked(x, p, Mask::new(negative)).0
}

/// Returns `a/2 mod p`.
pub const fn halve<const N: usize>(a: &[Limb; N], p: &[Limb; N]) -> [Limb; N] {
    let (even, carry) = uint::add_masked(a, p, Mask::new(a[0] & 1 == 1));
    uint::halve(&even, carry)
}

/// Returns the integer `a·b`, for any operands.
#[inline(always)]
pub const fn mul_wide<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> Wide<N> {
    if const { unrolled::suits(N) } { unrolled::mul_wide(a, b) } else { looped::mul_wide(a, b) }
}

/// Returns the integer `a²`, for any operand, in `N(N + 1)/2` limb products.
#[inline(always)]
pub const fn square_wide<const N: usize>(a: &[Limb; N]) -> Wide<N> {
    let mut wide = if const { unrolled::suits(N) } {
        unrolled::cross_products(a)
    } else {
        looped::cross_products(a)
    };
    let t = wide.as_flattened_mut();

    // Double the products above the diagonal, and add the diagonal.
    let (mut shifted_out, mut carry) = (0, Carry::new(false));
    each!(i in 0, N => {
        let (even, odd) = (t[2 * i], t[2 * i + 1]);
        let (low, high) = mul_add(a[i], a[i], 0, 0);
        t[2 * i] = carry.add(even << 1 | shifted_out, low);
        t[2 * i + 1] = carry.add(odd << 1 | even >> (LIMB_BITS - 1), high);
        shifted_out = odd >> (LIMB_BITS - 1);
    });
    wide
}

/// Returns `s + t mod p·R`, for operands below `p·R`.
#[inline(always)]
pub const fn add_wide<const N: usize>(s: &Wide<N>, t: &Wide<N>, p: &[Limb; N]) -> Wide<N> {
    let (low, carry) = uint::add(&s[0], &t[0], false);
    let (high, carry) = uint::add(&s[1], &t[1], carry);
    [low, reduce_once(&high, carry, p)]
}

/// Montgomery reduction: returns `t/R mod p`, for `t < p·R`.
///
/// Before the last subtraction the value is `(t + q·p)/R < 2p`, since `q < R`. If `p ≡ −1` modulo
/// a limb, each digit of `q` is a limb of `t`, which `−q` cancels; what remains to add is
/// `q·(p + 1)`, whose zero limbs cost nothing.
#[inline(always)]
pub const fn redc<const N: usize>(t: Wide<N>, k: &Params<N>) -> [Limb; N] {
    let (quotient, carry) = if const { unrolled::suits(N) } {
        uint::add(&unrolled::divide_by_radix(&t[0], k), &t[1], false)
    } else {
        looped::divide_by_radix(t, &k.multiplier, k.zero_limbs, k.neg_inverse)
    };
    reduce_once(&quotient, carry, &k.p)
}

/// Returns `a·b/R mod p`. One operand may be any value below `R`.
#[inline(always)]
pub const fn mul<const N: usize>(a: &[Limb; N], b: &[Limb; N], k: &Params<N>) -> [Limb; N] {
    redc(mul_wide(a, b), k)
}

/// [`mul`] for conversions and constants: one small copy serves every modulus of `N` limbs.
#[inline(never)]
pub const fn mul_compact<const N: usize>(a: &[Limb; N], b: &[Limb; N], k: &Params<N>) -> [Limb; N] {
    redc_compact(looped::mul_wide(a, b), k)
}

/// [`redc`], likewise. It skips no zero limbs, since rows of variable length take far more code.
#[inline(never)]
pub const fn redc_compact<const N: usize>(t: Wide<N>, k: &Params<N>) -> [Limb; N] {
    let (quotient, carry) = looped::divide_by_radix(t, &k.p, 0, k.neg_inverse);
    reduce_once(&quotient, carry, &k.p)
}

/// Returns `a²/R mod p`.
#[inline(always)]
pub const fn square<const N: usize>(a: &[Limb; N], k: &Params<N>) -> [Limb; N] {
    redc(square_wide(a), k)
}
