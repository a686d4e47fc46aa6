//! Asks Linux which core this is.
#![allow(unsafe_code)]

use crate::field::hwcap;
use sike_arm_common::cores::{identifies_fast_multiplier, identifies_wide_vectors};

/// Linux emulates reads of the identification registers.
const HWCAP_CPUID: usize = 1 << 11;

/// Returns whether NEON multiplies faster here than the scalar unit does.
///
/// On a system with mixed cores this describes the one that asks. Either engine is correct on all.
pub fn prefers_vector() -> bool {
    !midr().is_some_and(identifies_fast_multiplier)
}

/// Returns whether NEON keeps up with a fast scalar multiplier here. Only the first call asks.
pub fn has_wide_vectors() -> bool {
    static ANSWER: hwcap::Cached = hwcap::Cached::new();
    ANSWER.get(|| midr().is_some_and(identifies_wide_vectors))
}

/// Reads MIDR_EL1, which traps to the kernel.
fn midr() -> Option<u64> {
    if hwcap::read() & HWCAP_CPUID == 0 {
        return None;
    }
    let midr: u64;
    // SAFETY: the capability says that the kernel serves this read, which has no other effect.
    unsafe {
        core::arch::asm!("mrs {}, midr_el1", out(reg) midr, options(nomem, nostack, preserves_flags))
    };
    Some(midr)
}
