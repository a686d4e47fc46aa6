//! A modulus as a type.

mod declare;
pub mod primality;

pub use primality::Generator;

use super::by_shape::ByShape;
use super::engine::{Engines, Generated};
use super::integer::params::Params;
use crate::bytes::Bytes;

/// An odd modulus of `N` machine words.
///
/// Only [`prime_field!`](crate::prime_field) and [`residue_ring!`](crate::residue_ring) may
/// implement it. An [`Fp`](super::Fp) of a ring's composite modulus fails the build.
pub trait Modulus<const N: usize>:
    Generated<Engines: Engines<Self, N>> + Copy + Send + Sync + 'static
{
    /// The array `[u8; _]` that encodes a [`Residue`](super::Residue) or an [`Fp`](super::Fp).
    type Bytes: Bytes;
    /// The array of twice that length, which encodes an [`Fp2`](super::Fp2).
    type PairBytes: Bytes;

    #[doc(hidden)]
    const PARAMS: Params<N>;

    /// Whether it is prime, if its declaration has settled that.
    #[doc(hidden)]
    const IS_PRIME: Option<bool>;

    #[doc(hidden)]
    const BY_SHAPE: ByShape<N> = ByShape { words: None, limbs: None, folds: false };

    /// The `β` for which `i² = β` in Fp2. It is evaluated only for a prime.
    #[doc(hidden)]
    const NON_RESIDUE: i32 = primality::choose_non_residue(None, &Self::PARAMS);
}
