//! Generates the ARM kernels and the tables of `sike-arm`. Use that crate: nothing here is promised.
//!
//! Each module uses only those before it:
//!
//! - `machine` compiles straight-line programs;
//! - `integer` and `neon` spell their instructions;
//! - [`papers`] writes the papers' own kernels, and [`fp`] ours for Fp;
//! - [`fp2`] writes the engines for one modulus, and [`tables`] a parameter set's constants.
//!
//! It is pure: the build script and the macros do all the reading and writing.

#![no_std]

extern crate alloc;

mod backend;
pub mod fp;
pub mod fp2;
mod integer;
mod machine;
mod modulus;
mod neon;
pub mod papers;
mod platform;
pub mod tables;

pub use backend::Backend;
pub use machine::{Assembly, Draft, Isa, Rules, Signature};
pub use modulus::Modulus;
pub use platform::Target;

/// The part of the standard prelude that needs a heap.
mod prelude {
    pub use alloc::boxed::Box;
    pub use alloc::string::{String, ToString};
    pub use alloc::vec::Vec;
    pub use alloc::{format, vec};
}
