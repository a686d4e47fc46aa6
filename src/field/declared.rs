//! What code that is generic over [`Fp`] and [`Fp2`] needs of them.

use super::engine::{Tabled, table_limbs};
use super::{Engine, Fp, Fp2, Job, Modulus, PrimeField};
use crate::bytes::Bytes;
use rand_core::{CryptoRng, Rng};

/// A field in its public form: every [`Fp`] and every [`Fp2`]. It is an [`Engine`] for itself.
///
/// It is the bound for code that calls [`run`](super::run) on any field.
pub trait Declared: Engine<Plain = Self> + Parts {}

/// An element as its one or two parts in the prime field. Being private, it also seals [`Declared`].
pub trait Parts: Sized {
    type Prime: Declared;

    /// The length of an encoding, which is that of the SIKE specification: each part, little-endian.
    const BYTES: usize;

    /// The degree over the prime field.
    const PARTS: usize = Self::BYTES / Self::Prime::BYTES;

    /// Returns `p − 1` and `p + 1`, little-endian, in as many bytes as `p` has.
    fn neighbours_of_prime() -> [impl Bytes; 2];

    /// Returns a uniformly random element.
    fn sample<R: Rng + ?Sized>(rng: &mut R) -> Self;

    fn part(&self, index: usize) -> Self::Prime;

    /// Asks `part` for each part by its index.
    fn from_parts(part: impl Fn(usize) -> Self::Prime) -> Self;

    /// Reads an encoding, reducing each part modulo `p`.
    fn decode(bytes: &[u8]) -> Self;

    /// Returns the offset of the first part of an encoding that is not below `p`.
    fn find_out_of_range_vartime(bytes: &[u8]) -> Option<usize>;

    fn encode(&self, bytes: &mut [u8]);

    /// Returns `1/self`, in a time that depends on `rng` alone unless `self` is zero.
    fn blinded_inverse_vartime(&self, rng: &mut dyn CryptoRng) -> Option<Self>;

    fn run_job<J: Job<Self>>(job: J) -> J::Output
    where
        Self: Declared;
}

macro_rules! engine_for_itself {
    ($([$($generics:tt)*] $field:ty),*) => {$(
        impl<$($generics)*> Declared for $field {}

        impl<$($generics)*> Engine for $field {
            type Plain = Self;

            fn import(x: &Self) -> Self {
                *x
            }

            fn export(&self) -> Self {
                *self
            }
        }
    )*};
}
engine_for_itself!([M: Modulus<N>, const N: usize] Fp<M, N>, [F: PrimeField] Fp2<F>);

impl<M: Modulus<N>, const N: usize> Tabled for Fp<M, N> {
    const TABLE_STRIDE: usize = size_of::<Self>();

    #[inline(always)]
    fn from_table(entry: &[u8]) -> Self {
        Self::from_montgomery(table_limbs(entry))
    }
}

impl<F: PrimeField> Tabled for Fp2<F> {
    const TABLE_STRIDE: usize = 2 * F::TABLE_STRIDE;

    #[inline]
    fn from_table(entry: &[u8]) -> Self {
        let (re, im) = entry[..Self::TABLE_STRIDE].split_at(F::TABLE_STRIDE);
        Self::new(F::from_table(re), F::from_table(im))
    }
}

impl<M: Modulus<N>, const N: usize> Parts for Fp<M, N> {
    type Prime = Self;

    const BYTES: usize = Self::BYTES;

    fn neighbours_of_prime() -> [impl Bytes; 2] {
        // (p + 1)/2 is 1/2. Doubling it does not overflow, since 3 divides 256^n − 1.
        let (mut above, mut carry) = (Self::ONE.halve().to_le_bytes(), 0);
        for byte in above.as_mut() {
            (*byte, carry) = (*byte << 1 | carry, *byte >> 7);
        }
        [(-Self::ONE).to_le_bytes(), above]
    }

    fn sample<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self::random(rng)
    }

    fn part(&self, _: usize) -> Self {
        *self
    }

    #[inline(always)]
    fn from_parts(part: impl Fn(usize) -> Self) -> Self {
        part(0)
    }

    fn decode(bytes: &[u8]) -> Self {
        Self::reduce_le_bytes(bytes)
    }

    fn find_out_of_range_vartime(bytes: &[u8]) -> Option<usize> {
        (!Self::is_canonical(bytes)).then_some(0)
    }

    fn encode(&self, bytes: &mut [u8]) {
        self.write_le_bytes(bytes);
    }

    fn blinded_inverse_vartime(&self, rng: &mut dyn CryptoRng) -> Option<Self> {
        self.invert_blinded_vartime(rng)
    }

    #[inline(always)]
    fn run_job<J: Job<Self>>(job: J) -> J::Output {
        job.run::<Self>()
    }
}

impl<F: PrimeField> Parts for Fp2<F> {
    type Prime = F;

    const BYTES: usize = 2 * F::BYTES;

    fn neighbours_of_prime() -> [impl Bytes; 2] {
        F::neighbours_of_prime()
    }

    fn sample<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self::random(rng)
    }

    fn part(&self, index: usize) -> F {
        [self.re, self.im][index]
    }

    #[inline(always)]
    fn from_parts(part: impl Fn(usize) -> F) -> Self {
        Self::new(part(0), part(1))
    }

    fn decode(bytes: &[u8]) -> Self {
        let (re, im) = bytes.split_at(F::BYTES);
        Self::new(F::decode(re), F::decode(im))
    }

    fn find_out_of_range_vartime(bytes: &[u8]) -> Option<usize> {
        let half = F::BYTES;
        [0, half]
            .into_iter()
            .find(|&at| F::find_out_of_range_vartime(&bytes[at..at + half]).is_some())
    }

    fn encode(&self, bytes: &mut [u8]) {
        let (re, im) = bytes.split_at_mut(F::BYTES);
        self.re.encode(re);
        self.im.encode(im);
    }

    fn blinded_inverse_vartime(&self, rng: &mut dyn CryptoRng) -> Option<Self> {
        self.invert_blinded_vartime(rng)
    }

    #[inline(always)]
    fn run_job<J: Job<Self>>(job: J) -> J::Output {
        F::run_extension_job(job)
    }
}
