//! Fixed-length byte strings, and the secret that both protocols end in.

use crate::Error;
use core::fmt;
use subtle::{Choice, ConstantTimeEq};
use zeroize::{Zeroize, ZeroizeOnDrop};

/// A byte array whose length a parameter set chooses.
pub trait Bytes:
    AsRef<[u8]> + AsMut<[u8]> + Copy + fmt::Debug + Eq + Zeroize + Send + Sync + 'static
{
    /// The length in bytes.
    const LEN: usize;
    /// The array of zeros.
    const ZERO: Self;

    /// Copies `bytes`, which must have the right length.
    fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length(bytes, Self::LEN)?;
        let mut array = Self::ZERO;
        array.as_mut().copy_from_slice(bytes);
        Ok(array)
    }
}

impl<const LEN: usize> Bytes for [u8; LEN] {
    const LEN: usize = LEN;
    const ZERO: Self = [0; LEN];
}

/// Bytes that are wiped on drop, hidden from `Debug` and compared in constant time.
#[derive(Clone)]
pub(crate) struct SecretBytes<B: Bytes>(B);

impl<B: Bytes> SecretBytes<B> {
    pub(crate) fn zero() -> Self {
        Self(B::ZERO)
    }

    /// Copies `bytes`, which must have the right length, straight into the wiped array.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length(bytes, B::LEN)?;
        let mut secret = Self::zero();
        secret.copy_from_slice(bytes);
        Ok(secret)
    }
}

impl<B: Bytes> core::ops::Deref for SecretBytes<B> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<B: Bytes> core::ops::DerefMut for SecretBytes<B> {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.as_mut()
    }
}

impl<B: Bytes> Drop for SecretBytes<B> {
    fn drop(&mut self) {
        wipe(self.0.as_mut());
    }
}

/// Inlined, this would be unrolled wherever a secret can go out of scope.
#[inline(never)]
fn wipe(bytes: &mut [u8]) {
    bytes.zeroize();
}

impl<B: Bytes> ZeroizeOnDrop for SecretBytes<B> {}

impl<B: Bytes> ConstantTimeEq for SecretBytes<B> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.as_ref().ct_eq(other.0.as_ref())
    }
}

impl<B: Bytes> PartialEq for SecretBytes<B> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<B: Bytes> Eq for SecretBytes<B> {}

impl<B: Bytes> fmt::Debug for SecretBytes<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Bytes that `Debug` shows in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PublicBytes<B: Bytes>(pub(crate) B);

impl<B: Bytes> fmt::Debug for PublicBytes<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
