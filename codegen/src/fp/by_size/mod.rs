//! Kernels by size: each serves every modulus of one size, whose constants it takes by a pointer.
//!
//! The build script writes them all, the library picks among them at compile time, and only those
//! picked are ever assembled. So they also serve a modulus that no macro can read.

mod family;
mod scalar;
mod vector;

pub use family::{Family, Key};

use crate::backend::Backend;
use crate::machine::Isa;
use crate::modulus::Modulus;
use crate::prelude::*;

/// Returns the families that `backend` needs.
pub fn families(backend: Backend) -> Vec<Family> {
    match backend {
        Backend::Portable => Vec::new(),
        Backend::Scalar(isa) | Backend::Paper(isa) => scalar::families(isa),
        Backend::Vector(isa) => scalar::families(isa)
            .into_iter()
            .chain([scalar::settle_family(isa)])
            .chain(vector::families())
            .collect(),
    }
}

/// Returns the whole operations that the library picks for `modulus`. With no product among them,
/// it loops over tiles.
pub fn picks(isa: Isa, modulus: &Modulus) -> Vec<(Family, Key)> {
    let word_bits = isa.word_bits();
    let (size, shape) = (modulus.words(word_bits), modulus.zero_words(word_bits));
    let spare_bit = isa != Isa::AArch64 && modulus.bits() < size * word_bits;
    let pick = |family: Family| {
        let key = match family.name {
            "add" | "sub" => Key::plain(size),
            "mul" => Key { size, shape, option: false },
            "square" => Key { size, shape, option: spare_bit },
            _ => return None,
        };
        family.keys.contains(&key).then_some((family, key))
    };
    scalar::families(isa).into_iter().filter_map(pick).collect()
}
