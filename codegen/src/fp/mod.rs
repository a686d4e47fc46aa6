//! Kernels for Fp, on operands and results that are below `p`.

pub mod by_shape;
pub mod by_size;

use crate::integer::Scalar;
use crate::machine::{Isa, Signature};
use sike_arm_common::sizes::MAX_REGISTER_WORDS;

/// Starts a kernel on operands of so many `words`.
fn start(isa: Isa, words: usize) -> Scalar {
    let in_registers = isa == Isa::AArch64 && words <= MAX_REGISTER_WORDS;
    Scalar::new(isa, if in_registers { Signature::InRegisters } else { Signature::InMemory })
}
