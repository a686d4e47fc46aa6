//! What [`Fp2`] asks of the field beneath it.

use super::engine::Engines;
use super::modulus::primality;
use super::{Declared, Fp, Fp2, Job, Modulus, ParseError};
use crate::bytes::Bytes;
use core::fmt::Display;
use core::hash::Hash;
use core::str::FromStr;
use rand_core::{CryptoRng, TryRng};
use sike_arm_common::expression::Signed;
use subtle::{Choice, CtOption};

/// Any field that [`prime_field!`](crate::prime_field) declares. With this one bound, `Fp2<F>` has
/// all its operations, and is [`Declared`] as `F` is.
///
/// ```
/// use sike_arm::field::{Fp2, PrimeField};
///
/// fn trace<F: PrimeField>(z: Fp2<F>) -> F {
///     (z + z.conjugate()).re
/// }
///
/// sike_arm::prime_field!(F = "431");
/// let z: Fp2<F> = "329*i + 23".parse()?;
/// assert_eq!(trace(z), F::from(46));
/// # Ok::<(), sike_arm::field::ParseError>(())
/// ```
pub trait PrimeField:
    Declared + Extensible + Default + Display + FromStr<Err = ParseError> + Hash
{
    /// The array `[u8; _]` that encodes an element of `Fp2<Self>`.
    type PairBytes: Bytes;

    /// Returns whether `self`, as an integer below `p`, is odd.
    fn is_odd(&self) -> Choice;

    /// Returns an element within `2^−128` of uniform, or the generator's error.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error>;
}

impl<M: Modulus<N>, const N: usize> PrimeField for Fp<M, N> {
    type PairBytes = M::PairBytes;

    fn is_odd(&self) -> Choice {
        self.is_odd()
    }

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

/// The work of Fp2 that needs the modulus. Being private, it also seals [`PrimeField`].
pub trait Extensible: Sized {
    /// The `β` for which `i² = β`.
    const NON_RESIDUE: i32;
    /// The first of `i`, `1 + i`, `2 + i`, … that is not a square.
    const EXTENSION_NON_SQUARE: Fp2<Self>;

    fn extension_product(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self>;

    fn extension_square(a: &Fp2<Self>) -> Fp2<Self>;

    fn run_extension_job<J: Job<Fp2<Self>>>(job: J) -> J::Output
    where
        Self: PrimeField;

    fn times_non_residue(&self) -> Self;

    fn inverse_sqrt(&self) -> Self;

    fn invert_blinded_vartime<G: CryptoRng + ?Sized>(&self, rng: &mut G) -> Option<Self>;

    fn from_le_slice(bytes: &[u8]) -> CtOption<Self>;

    fn from_signed(value: &Signed) -> Option<Self>;
}

impl<M: Modulus<N>, const N: usize> Extensible for Fp<M, N> {
    const NON_RESIDUE: i32 = M::NON_RESIDUE;
    const EXTENSION_NON_SQUARE: Fp2<Self> = {
        let mut re = 0;
        while !primality::is_non_residue(re * re - M::NON_RESIDUE as i64, Self::PARAMS) {
            re += 1;
        }
        Fp2::new(Self::from_i64(re), Self::ONE)
    };

    #[inline(always)]
    fn extension_product(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        if const { M::NON_RESIDUE == -1 && !Self::FOLDS } {
            M::Engines::mul(a, b)
        } else {
            a.karatsuba_product(b)
        }
    }

    #[inline(always)]
    fn extension_square(a: &Fp2<Self>) -> Fp2<Self> {
        if const { M::NON_RESIDUE == -1 && !Self::FOLDS } {
            M::Engines::square(a)
        } else {
            a.two_product_square()
        }
    }

    #[inline(always)]
    fn run_extension_job<J: Job<Fp2<Self>>>(job: J) -> J::Output {
        if const { M::NON_RESIDUE == -1 } { M::Engines::run(job) } else { job.run::<Fp2<Self>>() }
    }

    #[inline(always)]
    fn times_non_residue(&self) -> Self {
        self.times_non_residue()
    }

    #[inline(always)]
    fn inverse_sqrt(&self) -> Self {
        self.inverse_sqrt()
    }

    #[inline(always)]
    fn invert_blinded_vartime<G: CryptoRng + ?Sized>(&self, rng: &mut G) -> Option<Self> {
        self.invert_blinded_vartime(rng)
    }

    #[inline(always)]
    fn from_le_slice(bytes: &[u8]) -> CtOption<Self> {
        Self::from_le_slice(bytes)
    }

    #[inline(always)]
    fn from_signed(value: &Signed) -> Option<Self> {
        Self::from_signed(value)
    }
}
