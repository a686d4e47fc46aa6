//! What `sike-arm` shares with its generator. Use that crate: nothing here is promised.

#![no_std]

#[cfg(feature = "operands")]
extern crate std;

pub mod cores;
pub mod expression;
#[cfg(feature = "heap")]
pub mod heap;
pub mod jacobi;
#[cfg(feature = "meter")]
pub mod meter;
#[cfg(feature = "operands")]
pub mod operands;
#[cfg(feature = "heap")]
pub mod primality;
pub mod sizes;
