//! The AArch64 back ends: NEON for Cortex-A, and scalar for cores with fast multipliers.

mod call;
#[cfg(sike_arm_detects)]
mod detect;

pub use call::{call, registers};
#[cfg(sike_arm_detects)]
pub use detect::{has_wide_vectors, prefers_vector};

/// The cycles for a product of two words on a core that runs NEON: a MUL and a UMULH on Cortex-A53
/// and Cortex-A72. Against these, a product in Fp is given to NEON or kept from it.
#[cfg(sike_arm_vector)]
pub const WORD_PRODUCT_CYCLES: usize = 7;

/// What a product on NEON spends on each limb, to cut it and to carry.
#[cfg(sike_arm_vector)]
pub const LIMB_CARRY_CYCLES: usize = 16;

/// What the scalar product in Fp2 pays beyond its three products, in halves of a reduction. It has
/// two whole ones, and the rest is a fit to Cortex-A53 and Cortex-A72.
#[cfg(sike_arm_vector)]
pub const FUSED_HALF_REDUCTIONS: usize = 5;
