//! The parameter sets. All of them are broken.
//!
//! Lengths in bytes:
//!
//! | Set | Public key | Secret key | Ciphertext | Shared secret |
//! |---|---|---|---|---|
//! | [`P434`] | 330 | 374 | 346 | 16 |
//! | [`P503`] | 378 | 434 | 402 | 24 |
//! | [`P610`] | 462 | 524 | 486 | 24 |
//! | [`P751`] | 564 | 644 | 596 | 32 |
//! | [`P503Round1`] | 378 | 434 | 402 | 16 |
//! | [`P751Round1`] | 564 | 644 | 596 | 24 |
//! | [`P964Round1`] | 726 | 826 | 766 | 32 |
//! | [`P1008`] | 756 | 859 | 796 | 40 |
//!
//! The two rounds differ in start curve, bases and hash function, and share no keys.
//! [`parameter_set!`](crate::parameter_set) declares a set on another prime.

mod builtin;
#[cfg(feature = "compressed")]
mod compressed;
pub(crate) mod declare;
mod definition;

pub use builtin::*;
#[cfg(feature = "compressed")]
pub use compressed::*;

/// What this module's macros need. It is not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use super::declare::{checksum, has_prime};
    pub use super::definition::{Definition, Lengths};
    pub use crate::field::__private::generate;
    pub use crate::field::engine::Table;
    pub use crate::kem::hash::{CShake, Shake};
    pub use crate::sidh::parameters::Torsion;
    pub use crate::sidh::uncompressed::Uncompressed;
}
