//! Which moduli get an engine.

use num_bigint::BigUint;
use sike_arm_codegen::fp2::{Engine, Form, Kernel, MAX_BITS};
use sike_arm_codegen::{Backend, Modulus};

#[test]
fn every_size_has_sound_lanes() {
    let backend = Backend::named("aarch64-neon").unwrap();
    let power = |bits: usize| BigUint::from(1u8) << bits;
    for bits in 128..=MAX_BITS {
        for top in [128u8, 150, 170, 171, 215, 255] {
            for p in [power(bits - 8) * top + 3u8, power(bits - 8) * (u32::from(top) + 1) - 1u8] {
                assert!(Engine::new(backend, &Modulus { p }).is_ok(), "{bits} bits");
            }
        }
    }
}

#[test]
fn factors_are_carried_only_to_save_a_limb() {
    for (modulus, expected) in [
        ("2^216*3^137-1", [15, 29, 0]),
        ("2^250*3^159-1", [18, 28, 0]),
        ("27*2^500-1", [18, 29, 3]),
    ] {
        let parsed = modulus.parse().unwrap();
        let engine = Engine::new(Backend::named("aarch64-neon").unwrap(), &parsed).unwrap();
        let Form::Lanes(shape) = engine.form else { panic!("a vector engine has lanes") };
        assert_eq!([shape.limbs, shape.radix, shape.carried().len()], expected, "{modulus}");
    }
}

#[test]
fn wide_kernels_are_for_long_moduli_with_short_reductions() {
    for (backend, modulus, has_them) in [
        ("aarch64-neon", "3*2^324-1", true),
        ("aarch64-neon", "2^216*3^137-1", true),
        ("aarch64-neon", "2^501*3^316*41-1", true),
        ("aarch64-neon", "5*2^248-1", false),
        ("aarch64-neon", "3^322+2", false),
        ("armv7-neon", "2^216*3^137-1", false),
    ] {
        let parsed = modulus.parse().unwrap();
        let engine = Engine::new(Backend::named(backend).unwrap(), &parsed).unwrap();
        assert_eq!(engine.generate(Kernel::WideMul).is_some(), has_them, "{backend} {modulus}");
    }
}

#[test]
fn a_papers_back_end_has_its_products_only_where_they_are_sound() {
    for backend in ["aarch64-comba", "armv7-unified"] {
        for (modulus, is_separated) in [
            ("2^216*3^137-1", true),
            ("2^250*3^159-1", true),
            ("2^305*3^192-1", true),
            ("2^372*3^239-1", true),
            ("2^486*3^301-1", true),
            ("2^501*3^316*41-1", true),
            // Too few spare bits, too few zero words, and too few words above those.
            ("2^250*3^165-1", false),
            ("2^96*3^239-1", false),
            ("3*2^324-1", false),
        ] {
            let parsed = modulus.parse().unwrap();
            let engine = Engine::new(Backend::named(backend).unwrap(), &parsed).unwrap();
            assert_eq!(engine.separated.is_some(), is_separated, "{backend} {modulus}");
        }
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    for (backend, modulus, reason) in [
        ("aarch64", "2^255-19", "1 modulo 4"),
        ("cortex-m4", "2^1279-1", "more than 1024 bits"),
        ("armv7-neon", "2^127-1", "fewer than 128 bits"),
        ("portable", "2^521-1", "no assembly"),
    ] {
        let refusal =
            Engine::new(Backend::named(backend).unwrap(), &modulus.parse().unwrap()).err();
        assert!(refusal.unwrap().contains(reason));
    }
}
