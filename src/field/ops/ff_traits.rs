//! The traits of the `ff` crate: `Field` for every Fp and Fp2, and `PrimeField` for an Fp whose
//! declaration names a generator.

use super::text::{self, HexDigits};
use crate::bytes::Bytes;
use crate::field::{Fp, Fp2, Generator, Modulus, PrimeField, SquareRoot};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

/// The little-endian bytes of an element, as `ff::PrimeField::Repr`.
///
/// That type must have a default, which arrays of more than 32 bytes lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repr<B>(pub B);

impl<B: Bytes> Default for Repr<B> {
    fn default() -> Self {
        Self(B::ZERO)
    }
}

impl<B: Bytes> AsRef<[u8]> for Repr<B> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<B: Bytes> AsMut<[u8]> for Repr<B> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.0.as_mut()
    }
}

macro_rules! field {
    ($([$($generics:tt)*] $field:ty),*) => {$(
        impl<$($generics)*> ff::Field for $field {
            const ZERO: Self = Self::ZERO;
            const ONE: Self = Self::ONE;

            fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                Self::try_random(rng)
            }

            fn square(&self) -> Self {
                self.square()
            }

            fn double(&self) -> Self {
                self.double()
            }

            fn invert(&self) -> CtOption<Self> {
                self.invert()
            }

            fn sqrt(&self) -> CtOption<Self> {
                self.sqrt()
            }

            fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
                sqrt_ratio(numerator, denominator)
            }

            fn pow<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
                self.pow(exponent)
            }

            fn pow_vartime<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
                self.pow_vartime(exponent)
            }
        }
    )*};
}
field!([M: Modulus<N>, const N: usize] Fp<M, N>, [F: PrimeField] Fp2<F>);

/// A ratio that is not a square is first multiplied by `F::NON_SQUARE`. Division by zero gives
/// zero, which counts as a root only if the numerator is zero too.
fn sqrt_ratio<F: SquareRoot>(numerator: &F, denominator: &F) -> (Choice, F) {
    let ratio = *numerator * denominator.invert().unwrap_or(F::ZERO);
    let is_square = ratio.is_square();
    let square = F::conditional_select(&(ratio * F::NON_SQUARE), &ratio, is_square);
    let is_defined = numerator.is_zero() | !denominator.is_zero();
    (is_square & is_defined, square.sqrt().unwrap_or(F::ZERO))
}

impl<M: Generator<N>, const N: usize> ff::PrimeField for Fp<M, N> {
    type Repr = Repr<M::Bytes>;

    /// The modulus in hexadecimal, with no prefix.
    const MODULUS: &'static str = {
        let digits: &HexDigits<N> = &const { text::hex_digits(&M::PARAMS.p, b'a') };
        text::last_digits(digits.as_flattened(), Self::BITS.div_ceil(4))
    };
    const NUM_BITS: u32 = Self::BITS as u32;
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self::ONE.halve();
    const MULTIPLICATIVE_GENERATOR: Self = Self::from_u64(M::GENERATOR as u64);
    const S: u32 = Self::TWO_ADICITY as u32;
    const ROOT_OF_UNITY: Self = Self::from_montgomery(M::SUBGROUPS.even);
    const ROOT_OF_UNITY_INV: Self = Self::from_montgomery(M::SUBGROUPS.even_inverse);
    const DELTA: Self = Self::from_montgomery(M::SUBGROUPS.odd);

    fn from_u128(value: u128) -> Self {
        Self::reduce_le_bytes(&value.to_le_bytes())
    }

    fn from_repr(repr: Self::Repr) -> CtOption<Self> {
        Self::from_le_bytes(&repr.0)
    }

    fn to_repr(&self) -> Self::Repr {
        Repr(self.to_le_bytes())
    }

    fn is_odd(&self) -> Choice {
        self.is_odd()
    }
}

/// A `LEN` that leaves a bias above `2^−128` is a compile error.
impl<M: Generator<N>, const N: usize, const LEN: usize> ff::FromUniformBytes<LEN> for Fp<M, N> {
    fn from_uniform_bytes(bytes: &[u8; LEN]) -> Self {
        const { assert!(8 * LEN >= Self::BITS + 128, "uniform bytes need 128 bits more than p") };
        Self::reduce_le_bytes(bytes)
    }
}
