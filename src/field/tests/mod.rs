//! Rings and fields against num-bigint, with carry-heavy limbs set in the stored form.

// A paper's back end has only engines of its own, and these take minutes to compile.
#[cfg(not(sike_arm_paper))]
mod checks;
mod declarations;
#[cfg(not(sike_arm_paper))]
mod legendre;
#[cfg(not(sike_arm_paper))]
mod moduli;
mod primality;
#[cfg(not(sike_arm_paper))]
mod shapes;

use super::integer::limb::{LIMB_BYTES, Limb};
use super::integer::uint;
use num_bigint::BigUint;
use std::vec;

pub(super) fn integer(limbs: &[Limb]) -> BigUint {
    let mut bytes = vec![0; limbs.len() * LIMB_BYTES];
    uint::write_le_bytes(limbs, &mut bytes);
    BigUint::from_bytes_le(&bytes)
}
