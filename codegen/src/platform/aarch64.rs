//! The back ends for AArch64, where the speed of the scalar multiplier decides.

use super::cargo::Build;
use super::offer::Offer;
use crate::backend::Backend;
use crate::machine::{Isa, Rules};
use crate::prelude::*;
use sike_arm_common::cores::{names_fast_multiplier, names_wide_vectors};

pub fn offer(build: &Build) -> Offer {
    let (scalar, vector) = (Backend::Scalar(Isa::AArch64), Backend::Vector(Isa::AArch64));
    let has_neon = build.cfg("feature").split(',').any(|name| name == "neon");
    let cpu = build.option("target-cpu");
    let is_fast = build.cfg("vendor") == "apple" || names_fast_multiplier(cpu);
    // Only a build that detects has the kernels for wide vectors.
    let gains_by_neon = !is_fast || names_wide_vectors(cpu) && build.can_detect();
    let (base, detected) = match has_neon && gains_by_neon {
        false => (scalar, None),
        true if build.can_detect() => (scalar, Some(vector)),
        // With no way to ask for the core, assume one of the common, slow multipliers.
        true => (vector, None),
    };
    let mut possible = if has_neon { vec![scalar, vector] } else { vec![scalar] };
    possible.push(Backend::Paper(Isa::AArch64));
    Offer { base, detected, possible, rules: Rules::default() }
}
