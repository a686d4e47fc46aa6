//! How each shape of modulus is multiplied in Fp.

use sike_arm_codegen::Backend;
use sike_arm_codegen::fp::by_shape::{Method, folds};

const BLS12_381: &str = "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f624\
    1eabfffeb153ffffb9feffffffffaaab";

/// The bits in a digit, and the multiplications that its reduction takes.
fn method(backend: &str, modulus: &str) -> Option<(usize, usize)> {
    let modulus = modulus.parse().unwrap();
    Method::new(Backend::named(backend).unwrap(), &modulus).map(|x| (x.radix(), x.row()))
}

#[test]
fn a_reduction_pays_only_for_the_terms_of_its_modulus() {
    for (modulus, rows) in [
        ("17*2^664-1", [1, 1, 1]),
        ("2^255-19", [1, 1, 1]),
        ("2^256-2^32-977", [2, 1, 2]),
        ("2^256-2^224+2^192+2^96-1", [3, 2, 4]),
        ("2^384-2^128-2^96+2^32-1", [6, 4, 4]),
        ("3^240+2", [13, 7, 14]),
    ] {
        let row = |backend| method(backend, modulus).unwrap().1;
        assert_eq!(["cortex-m4", "aarch64", "aarch64-neon"].map(row), rows, "{modulus}");
    }
}

#[test]
fn a_modulus_folds_if_it_is_just_below_a_power_of_two() {
    for (modulus, expected) in [
        ("2^255-19", [true, true]),
        ("2^256-2^32-977", [true, true]),
        ("2^1024-105", [true, true]),
        ("2^206-5", [true, false]),
        ("2^225-49", [false, true]),
        ("2^256-2^48-1", [false, false]),
        ("2^521-1", [false, false]),
        ("2^130-5", [false, false]),
        ("2^1088-89", [false, false]),
    ] {
        let folds = |name| folds(Backend::named(name).unwrap(), &modulus.parse().unwrap());
        assert_eq!(["cortex-m4", "aarch64-neon"].map(folds), expected, "{modulus}");
        assert!(!folds("portable"));
    }
}

#[test]
fn short_limbs_are_as_wide_as_their_columns_allow() {
    let radix = |modulus| method("aarch64-neon", modulus).unwrap().0;
    assert_eq!(["3*2^324-1", "2^384-2^128-2^96+2^32-1", "27*2^500-1"].map(radix), [30, 30, 29]);
    // The greatest column of this dense one takes nearly all 64 bits.
    assert_eq!(radix(BLS12_381), 30);
}

#[test]
fn other_kernels_serve_where_they_are_faster_or_shorter() {
    for (backend, modulus) in [
        ("aarch64-neon", "2^127-1"),
        ("aarch64-neon", "3^160+2"),
        ("aarch64-neon", "3^322+2"),
        ("armv7-neon", "2^255-19"),
        ("cortex-m4", "3^645+2"),
        ("aarch64", "2^1279-1"),
        ("portable", "2^255-19"),
    ] {
        assert_eq!(method(backend, modulus), None, "{modulus} on {backend}");
    }
}
