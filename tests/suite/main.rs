//! The tests of the public API. They are one program, so that each protocol is compiled once.
//!
//! A paper's back end has only engines of its own, so it compiles only the tests of those.

#[cfg(not(sike_arm_paper))]
mod affine;
#[cfg(feature = "cli")]
mod cli;
mod common;
#[cfg(all(feature = "compressed", not(sike_arm_paper)))]
mod compressed;
#[cfg(not(sike_arm_paper))]
mod declared_sets;
#[cfg(not(sike_arm_paper))]
mod ecosystem;
mod engines;
#[cfg(feature = "ff")]
mod ff_traits;
#[cfg(not(sike_arm_paper))]
mod fields;
#[cfg(not(sike_arm_paper))]
mod fuzz;
#[cfg(not(sike_arm_paper))]
mod generic_code;
#[cfg(not(sike_arm_paper))]
mod isogenies;
mod known_answers;
#[cfg(all(feature = "papers", sike_arm_assembly))]
mod papers;
#[cfg(feature = "paramgen")]
mod parameter_files;
#[cfg(feature = "paramgen")]
mod prime_search;
#[cfg(all(feature = "num-bigint", feature = "proptest"))]
mod property_testing;
#[cfg(not(sike_arm_paper))]
mod protocols;
#[cfg(not(sike_arm_paper))]
mod validation;
