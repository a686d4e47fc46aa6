//! Elements to and from bytes: canonical encodings, reduction of any length, and sampling.
//!
//! A big-endian encoding is always the little-endian one reversed.

use crate::bytes::Bytes;
use crate::field::integer::limb::LIMB_BYTES;
use crate::field::integer::uint;
use crate::field::{Fp2, Modulus, Parts, PrimeField, Residue};
use rand_core::TryRng;
use subtle::{Choice, CtOption};
use zeroize::Zeroizing;

/// Random bytes drawn beyond the modulus's, which bring the bias of a remainder below `2^−128`.
const SURPLUS: usize = 16;

impl<M: Modulus<N>, const N: usize, const PRIME: bool> Residue<M, N, PRIME> {
    /// Reads [`BYTES`](Self::BYTES) little-endian bytes, or nothing if they are not below `p`.
    pub fn from_le_bytes(bytes: &M::Bytes) -> CtOption<Self> {
        Self::from_le_slice(bytes.as_ref())
    }

    /// Reads [`BYTES`](Self::BYTES) big-endian bytes, or nothing if they are not below `p`.
    pub fn from_be_bytes(bytes: &M::Bytes) -> CtOption<Self> {
        Self::from_le_bytes(&reversed(*bytes))
    }

    /// Returns the integer below `p`, as an array of [`BYTES`](Self::BYTES) little-endian bytes.
    pub fn to_le_bytes(&self) -> M::Bytes {
        let mut bytes = M::Bytes::ZERO;
        self.write_le_bytes(bytes.as_mut());
        bytes
    }

    /// Returns the integer below `p`, as an array of [`BYTES`](Self::BYTES) big-endian bytes.
    pub fn to_be_bytes(&self) -> M::Bytes {
        reversed(self.to_le_bytes())
    }

    /// Reduces a little-endian integer of any length, such as a hash, modulo `p`.
    pub fn reduce_le_bytes(bytes: &[u8]) -> Self {
        Self::reduce_bytes(bytes.len(), |i| bytes[i])
    }

    /// Reduces a big-endian integer of any length, such as a hash, modulo `p`.
    pub fn reduce_be_bytes(bytes: &[u8]) -> Self {
        Self::reduce_bytes(bytes.len(), |i| bytes[bytes.len() - 1 - i])
    }

    /// Returns the modulus, as an array of [`BYTES`](Self::BYTES) little-endian bytes.
    pub fn modulus_le_bytes() -> M::Bytes {
        let mut bytes = M::Bytes::ZERO;
        uint::write_le_bytes(&Self::PARAMS.p, bytes.as_mut());
        bytes
    }

    /// Returns the modulus, as an array of [`BYTES`](Self::BYTES) big-endian bytes.
    pub fn modulus_be_bytes() -> M::Bytes {
        reversed(Self::modulus_le_bytes())
    }

    /// Returns an element within `2^−128` of uniform, or the generator's error.
    ///
    /// It draws [`BYTES`](Self::BYTES) bytes, then 16 more, and reduces them as one little-endian
    /// integer. So it never retries, and a seed gives the same element on every target.
    pub fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let (mut low, mut high) = (Zeroizing::new(M::Bytes::ZERO), Zeroizing::new([0; SURPLUS]));
        let low = (*low).as_mut();
        rng.try_fill_bytes(low)?;
        rng.try_fill_bytes(&mut *high)?;
        let byte = |i: usize| if i < Self::BYTES { low[i] } else { high[i - Self::BYTES] };
        Ok(Self::reduce_bytes(Self::BYTES + SURPLUS, byte))
    }

    /// Returns whether at most [`Self::BYTES`] little-endian bytes are below `p`.
    pub(crate) fn is_canonical(bytes: &[u8]) -> bool {
        uint::sub(&uint::from_le_bytes(bytes), &Self::PARAMS.p).1
    }

    /// Writes [`Self::BYTES`] little-endian bytes.
    pub(crate) fn write_le_bytes(&self, bytes: &mut [u8]) {
        uint::write_le_bytes(&self.to_limbs(), bytes);
    }

    pub(in crate::field) fn from_le_slice(bytes: &[u8]) -> CtOption<Self> {
        let is_canonical = Choice::from(u8::from(Self::is_canonical(bytes)));
        CtOption::new(Self::from_limbs(&uint::from_le_bytes(bytes)), is_canonical)
    }

    /// Returns `Σ byte(i)·256^i mod p` over `i < length`, by Horner's rule in base `R`.
    fn reduce_bytes(length: usize, byte: impl Fn(usize) -> u8) -> Self {
        let (width, mut value) = (N * LIMB_BYTES, Self::ZERO);
        for place in (0..length.div_ceil(width)).rev() {
            let mut bytes = [[0; LIMB_BYTES]; N];
            let (bytes, start) = (bytes.as_flattened_mut(), place * width);
            for i in start..length.min(start + width) {
                bytes[i - start] = byte(i);
            }
            let digit = Self::from_limbs(&uint::from_le_bytes(bytes));
            value = if start + width < length { value.shift_in(&digit) } else { digit };
        }
        value
    }
}

impl<F: PrimeField> Fp2<F> {
    /// Reads `re`, then `im`, little-endian, or nothing if either is not below `p`.
    pub fn from_le_bytes(bytes: &F::PairBytes) -> CtOption<Self> {
        let (re, im) = bytes.as_ref().split_at(F::BYTES);
        F::from_le_slice(re).and_then(|re| F::from_le_slice(im).map(|im| Self::new(re, im)))
    }

    /// Reads `im`, then `re`, big-endian, or nothing if either is not below `p`.
    pub fn from_be_bytes(bytes: &F::PairBytes) -> CtOption<Self> {
        Self::from_le_bytes(&reversed(*bytes))
    }

    /// Returns `re`, then `im`, little-endian, as SIKE encodes them.
    pub fn to_le_bytes(&self) -> F::PairBytes {
        let mut bytes = F::PairBytes::ZERO;
        self.encode(bytes.as_mut());
        bytes
    }

    /// Returns `im`, then `re`, big-endian: the reverse of [`to_le_bytes`](Self::to_le_bytes).
    pub fn to_be_bytes(&self) -> F::PairBytes {
        reversed(self.to_le_bytes())
    }

    /// Draws `re`, then `im`, with [`Residue::try_random`].
    pub fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::new(F::try_random(rng)?, F::try_random(rng)?))
    }
}

fn reversed<B: Bytes>(mut bytes: B) -> B {
    bytes.as_mut().reverse();
    bytes
}
