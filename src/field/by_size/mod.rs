//! Assembly for any modulus, by its size. Operands and results are below `p`.
//!
//! | Modulus | Product |
//! |---|---|
//! | Up to 512 bits | One unrolled scalar kernel, for its size and the zero words of `p + 1` |
//! | Up to 16 words, with no such zeros | Likewise |
//! | Longer | Loops over scalar tiles: [`tiled`] |
//! | Any for which NEON is faster | Loops over vector tiles: `vector` |

mod kernels;
#[cfg(sike_arm_vector)]
mod neon;
mod tiled;
#[cfg(sike_arm_vector)]
pub mod vector;

#[cfg(sike_arm_vector)]
pub use {kernels::settle, neon::Neon};

use super::Modulus;
use super::integer::limb::{LIMB_BITS, Limb};
use super::integer::montgomery;
use super::integer::params::Params;
use sike_arm_common::sizes::{MAX_LINEAR_BITS, MAX_TILE_BITS, MAX_UNROLLED_WORDS};

const MAX_LINEAR_WORDS: usize = MAX_LINEAR_BITS / LIMB_BITS;
const MAX_TILE_WORDS: usize = MAX_TILE_BITS / LIMB_BITS;

/// Returns `a + b mod p`. One operand may be `p` itself.
#[inline]
pub fn add<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { N <= MAX_LINEAR_WORDS } {
        kernels::add::<M, N>(a, b)
    } else {
        montgomery::add(a, b, const { &M::PARAMS.p })
    }
}

#[inline]
pub fn sub<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { N <= MAX_LINEAR_WORDS } {
        kernels::sub::<M, N>(a, b)
    } else {
        montgomery::sub(a, b, const { &M::PARAMS.p })
    }
}

/// Returns whether one scalar kernel multiplies, and not a loop over tiles.
pub const fn is_unrolled<const N: usize>(k: &Params<N>) -> bool {
    N <= if k.zero_limbs == 0 { MAX_UNROLLED_WORDS } else { MAX_TILE_WORDS }
}

#[inline(always)]
pub fn mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    if const { is_unrolled(&M::PARAMS) } {
        kernels::mul::<M, N>(a, b)
    } else {
        tiled::mul::<M, N>(a, b)
    }
}

#[inline(always)]
pub fn square<M: Modulus<N>, const N: usize>(a: &[Limb; N]) -> [Limb; N] {
    if const { is_unrolled(&M::PARAMS) } {
        kernels::square::<M, N>(a)
    } else {
        tiled::square::<M, N>(a)
    }
}
