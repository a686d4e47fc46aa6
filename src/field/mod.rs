//! Constant-time prime fields and their quadratic extensions.
//!
//! [`prime_field!`](crate::prime_field) declares an [`Fp`], and [`Fp2`] extends it.
//! [`residue_ring!`](crate::residue_ring) declares a [`Residue`] modulo any odd number.
//!
//! ```
//! use sike_arm::field::Fp2;
//!
//! sike_arm::prime_field!(F = "5*2^248 - 1");
//!
//! let z = Fp2::new(F::from(2), F::from(3));
//! assert_eq!(z.square().sqrt().unwrap(), z);
//! assert_eq!((z * z.conjugate()).to_string(), "13 + 0*i");
//! ```
//!
//! Generic code takes a [`Field`], or a [`PrimeField`] to have its [`Fp2`] too.
//! [`run`] does a long computation in the fastest form that the processor has for its field.
//!
//! Branches and addresses depend on the modulus and on lengths alone, except in functions named
//! `*_vartime` and in two traits that cannot be so named, `Display` and `FromStr`. Power and fault
//! attacks are out of scope.

#[cfg(all(sike_arm_assembly, target_arch = "aarch64"))]
mod aarch64;
#[cfg(all(sike_arm_assembly, target_arch = "arm"))]
mod armv7;
#[cfg(sike_arm_assembly)]
mod assembly;
pub(crate) mod backend;
mod by_shape;
#[cfg(sike_arm_assembly)]
mod by_size;
mod counting;
mod declared;
pub(crate) mod engine;
mod fp;
mod fp2;
#[cfg(sike_arm_detects)]
mod hwcap;
pub(crate) mod integer;
#[cfg(sike_arm_assembly)]
mod kernel;
mod modulus;
mod ops;
#[cfg_attr(sike_arm_assembly, allow(dead_code, reason = "kernels replace most of it"))]
mod portable;
mod prime_field;
mod residue;
#[cfg(test)]
mod tests;
mod traits;

#[cfg(all(sike_arm_assembly, target_arch = "aarch64"))]
use aarch64 as arch;
#[cfg(all(sike_arm_vector, target_arch = "arm"))]
use armv7 as arch;
// Each has the run-time arithmetic of a modulus, on limbs in Montgomery form and below `p`.
#[cfg(sike_arm_assembly)]
use assembly as active;
#[cfg(not(sike_arm_assembly))]
use portable as active;

pub use counting::{Counted, Counter, Operations};
pub use declared::Declared;
pub use engine::{Engine, Job, run};
pub use fp::Fp;
pub use fp2::Fp2;
pub use modulus::{Generator, Modulus};
pub use ops::batch::batch_invert;
#[cfg(feature = "ff")]
pub use ops::ff_traits::Repr;
pub use ops::sqrt::SquareRoot;
pub use ops::text::ParseError;
pub use prime_field::PrimeField;
pub use residue::Residue;
pub use traits::Field;

/// What this module's macros need. It is not part of the API, and has no way to an engine's element.
#[doc(hidden)]
pub mod __private {
    pub use super::backend::generate;
    pub use super::by_shape::{ByShape, Method};
    #[cfg(sike_arm_paper)]
    pub use super::engine::separated;
    #[cfg(sike_arm_vector)]
    pub use super::engine::{BothEngines, Lanes};
    pub use super::engine::{Generated, NoEngine};
    pub use super::integer::literal::{evaluate, limb_count, limbs};
    pub use super::integer::params::Params;
    pub use super::modulus::primality::{
        Subgroups, check_generator, check_prime, choose_non_residue,
    };
    #[cfg(all(sike_arm_assembly, target_arch = "aarch64"))]
    pub use {super::arch::registers, crate::__in_registers as in_registers};
    #[cfg(sike_arm_assembly)]
    pub use {
        super::backend::check_platform,
        super::engine::{Kernels, ScalarEngine, Words},
        super::kernel::Aligned,
        super::traits::Costs,
        crate::__returning as returning,
    };
    pub use {pastey::paste, sike_arm_common::expression::Integer, sike_arm_macros as macros};
}

pub(crate) use declared::Parts;
pub(crate) use ops::operators::{assign, operators};
pub(crate) use ops::power::by_secret_bytes;
pub(crate) use traits::{Arithmetic, Costs, Factor, Unreduced};
