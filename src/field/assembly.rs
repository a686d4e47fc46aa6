//! The arithmetic of a modulus on ARM: which of its kernels runs. Operands and results are below `p`.
//!
//! | In order | Product |
//! |---|---|
//! | A literal modulus that suits them, on AArch64 with a slow multiplier | Its own kernel, in short limbs |
//! | Any for which NEON is faster | Loops over vector tiles |
//! | Any other literal that is not too long | Its own kernel, in words |
//! | The rest | The scalar kernels [`by_size`] |

#[cfg(target_arch = "aarch64")]
use super::arch::call;
use super::by_shape::Method;
use super::by_size;
#[cfg(sike_arm_vector)]
use super::by_size::{Neon, vector};
use super::integer::limb::{LIMB_BITS, Limb};
use super::integer::params::Params;
use super::portable::fused;
use super::{Modulus, backend};

pub use by_size::{add, sub};

/// Returns `a·b/R mod p`, or `a·b mod p` if the modulus folds.
#[inline(always)]
pub fn mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    call(
        a,
        #[inline(always)]
        move |a| product::<M, N, false>(a, b),
    )
}

/// Returns the same for `b = a`.
#[inline(always)]
pub fn square<M: Modulus<N>, const N: usize>(a: &[Limb; N]) -> [Limb; N] {
    call(
        a,
        #[inline(always)]
        |a| product::<M, N, true>(a, a),
    )
}

/// Each condition is a constant `bool`, so the kernels that it rules out are never compiled.
#[inline(always)]
fn product<M: Modulus<N>, const N: usize, const SQUARES: bool>(
    a: &[Limb; N],
    b: &[Limb; N],
) -> [Limb; N] {
    #[cfg(sike_arm_vector)]
    if const { M::BY_SHAPE.limbs.is_some() } {
        if backend::uses_vector() {
            return own::<N, SQUARES>(const { M::BY_SHAPE.limbs }, a, b);
        }
    } else if const { tiles_win::<M, N>(SQUARES) }
        && let Some(neon) = Neon::preferred()
    {
        return vector::mul::<M, N>(neon, a, (!SQUARES).then_some(b));
    }
    if const { M::BY_SHAPE.words.is_some() } {
        own::<N, SQUARES>(const { M::BY_SHAPE.words }, a, b)
    } else if const { SQUARES } {
        by_size::square::<M, N>(a)
    } else {
        by_size::mul::<M, N>(a, b)
    }
}

#[inline(always)]
fn own<const N: usize, const SQUARES: bool>(
    method: Option<Method<N>>,
    a: &[Limb; N],
    b: &[Limb; N],
) -> [Limb; N] {
    let method = method.expect("the modulus has it");
    if SQUARES { (method.square)(a, &[]) } else { (method.mul)(a, b) }
}

/// Every product of 32-bit ARM is a function of its own.
#[cfg(target_arch = "arm")]
#[inline(always)]
fn call<const N: usize>(a: &[Limb; N], product: impl FnOnce(&[Limb; N]) -> [Limb; N]) -> [Limb; N] {
    product(a)
}

/// Returns whether NEON's tiles, which divide by `R`, suit the modulus and beat its scalar kernel.
#[cfg(sike_arm_vector)]
const fn tiles_win<M: Modulus<N>, const N: usize>(squares: bool) -> bool {
    let row = match M::BY_SHAPE.words {
        Some(words) => words.row,
        None => N - M::PARAMS.zero_limbs,
    };
    let products = if squares { N * (N + 1) / 2 } else { N * N };
    !M::BY_SHAPE.folds && vector::is_faster(N, products, 1, row)
}

/// Returns whether so many `PRODUCTS` in Fp, as a vector back end does them, beat the scalar ones in
/// Fp2 that share two reductions.
#[inline(always)]
#[allow(clippy::extra_unused_type_parameters, reason = "only a build with NEON reads it")]
pub fn vector_wins<M: Modulus<N>, const N: usize, const PRODUCTS: usize>() -> bool {
    #[cfg(sike_arm_vector)]
    if const {
        let halves = if PRODUCTS == 3 { super::arch::FUSED_HALF_REDUCTIONS } else { 4 };
        let row = halves * (N - M::PARAMS.zero_limbs) / 2;
        match M::BY_SHAPE.limbs {
            // Carries and sums add a third to the square's multiplications, and half to the product's.
            Some(limbs) => {
                let cycles =
                    PRODUCTS * limbs.digits * (limbs.digits + limbs.row) * (6 + PRODUCTS) / 6;
                cycles < N * (PRODUCTS * N + row) * super::arch::WORD_PRODUCT_CYCLES
            }
            None => vector::is_faster(N, N * N, PRODUCTS, row),
        }
    } {
        return backend::uses_vector();
    }
    false
}

/// Returns whether the portable back end does Fp2's product of 3 `PRODUCTS`, or its square of 2,
/// faster than these kernels.
///
/// Where a 64-bit multiplier is slow, only the count of word products matters. Rust then gains by
/// sharing reductions and skipping corrections, and tiles lose by their padding.
#[inline(always)]
pub fn portable_wins<M: Modulus<N>, const N: usize, const PRODUCTS: usize>() -> bool {
    if const { is_short_and_simple(&M::PARAMS, PRODUCTS) } {
        return true;
    }
    let can_gain = const {
        let is_tiled = M::BY_SHAPE.words.is_none() && !by_size::is_unrolled(&M::PARAMS);
        LIMB_BITS == 64 && (PRODUCTS == 3 || fused::suits(&M::PARAMS) || is_tiled)
    };
    can_gain && backend::uses_vector() && !vector_wins::<M, N, PRODUCTS>()
}

/// Returns whether Rust wins on any core, since it calls no kernel and folds the words of `p` into the
/// reduction. The lengths are a fit to the five modelled cores.
const fn is_short_and_simple<const N: usize>(k: &Params<N>, products: usize) -> bool {
    const fn has_zero_or_one(words: &[Limb]) -> bool {
        matches!(words, [word, rest @ ..] if *word <= 1 || has_zero_or_one(rest))
    }
    match N {
        1 => true,
        2 if LIMB_BITS == 32 && k.zero_limbs == 1 => true,
        2 if fused::suits(k) => products == 3,
        _ => N <= 5 && products == 3 && has_zero_or_one(&k.p),
    }
}
