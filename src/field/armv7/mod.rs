//! The 32-bit ARM back ends: NEON for Cortex-A, and UMAAL for cores without it and for Cortex-M.

mod call;
#[cfg(sike_arm_copies_in_pieces)]
pub mod copy;

/// The cycles for a product of two words on a core that runs NEON: a UMAAL on Cortex-A15. Against
/// these, a product in Fp is given to NEON or kept from it.
#[cfg(sike_arm_vector)]
pub const WORD_PRODUCT_CYCLES: usize = 2;

/// What a product on NEON spends on each limb, to cut it and to carry.
#[cfg(sike_arm_vector)]
pub const LIMB_CARRY_CYCLES: usize = 20;

/// What the scalar product in Fp2 pays beyond its three products, in halves of a reduction.
#[cfg(sike_arm_vector)]
pub const FUSED_HALF_REDUCTIONS: usize = 4;

/// Returns whether the processor has NEON, which the target does not promise.
#[cfg(sike_arm_detects)]
pub fn prefers_vector() -> bool {
    const HWCAP_NEON: usize = 1 << 12;
    super::hwcap::read() & HWCAP_NEON != 0
}
