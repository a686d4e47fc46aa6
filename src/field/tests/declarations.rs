//! What the macros evaluate, run here at run time so that the messages can be read.

use super::integer;
use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::literal::{evaluate, limbs};
use crate::field::integer::params::Params;
use crate::field::integer::uint;
use crate::field::modulus::primality::{
    check_field, check_generator, check_prime, choose_non_residue, is_non_residue,
};
use num_bigint::BigUint;
use sike_arm_common::operands::{carry_heavy, check};

/// The constants of a modulus that has `$bits` bits.
macro_rules! params {
    ($bits:literal, $text:literal) => {
        &Params::<{ usize::div_ceil($bits, LIMB_BITS) }>::new(limbs(&evaluate($text)))
    };
}

macro_rules! refusals {
    ($($name:ident: $call:expr => $message:literal;)*) => {$(
        #[test]
        #[should_panic(expected = $message)]
        fn $name() {
            let _ = $call;
        }
    )*};
}

crate::prime_field!(Tiny = "431");

refusals! {
    empty: evaluate("") => "expected a digit";
    dangling_operator: evaluate("2^255 -") => "expected a digit at byte 7, after `2^255 -`";
    hex_without_prefix: evaluate("12ab") => "or the end of the number at byte 2, after `12`";
    fault_far_in: evaluate(&("3·".repeat(400) + "3?")) => "at byte 1201, after `…3·3·3·3·3·3·3·3·3·3·3`";
    spaced_exponent: evaluate("2^{4} 3^3 5 - 1") => "a space between digits at byte 9, after `2^{4} 3^3`";
    unclosed: evaluate("(1 + 2") => "expected a closing parenthesis";
    negative: evaluate("-7") => "the number is negative";
    negative_difference: evaluate("19 - 2^255") => "a subtraction has a negative result";
    oversized: evaluate("2^4096 + 1") => "more than 4096 bits";
    oversized_exponent: evaluate("2^(2^64)") => "more than 4096 bits";
    oversized_number: evaluate(&"9".repeat(2000)) => "more than 4096 bits";
    nested: evaluate(&"(".repeat(1 << 20)) => "more than 64 open parentheses";
    one: params!(1, "1") => "the modulus must be at least 3";
    even: params!(255, "2^255 - 18") => "the modulus must be odd";
    oversized_prime: check_prime(None, params!(2203, "2^2203 - 1")) => "at most 2048 bits";
    small_factor: check_prime(None, params!(531, "997 * (2^521 - 1)")) => "not prime";
    mersenne_composite: check_prime(None, params!(67, "2^67 - 1")) => "not prime";
    fermat_composite: check_prime(None, params!(257, "2^256 + 1")) => "not prime";
    // A strong pseudoprime to every prime base up to 31.
    pseudoprime: check_prime(None, params!(62, "149491 * 747451 * 34233211")) => "not prime";
    condemned: check_prime(Some(false), params!(9, "431")) => "not prime";
    ring_as_field: check_field(Some(false), params!(4, "15")) => "has no Fp";
    untested_ring_as_field: check_field(None, params!(1128, "(2^521 - 1) * (2^607 - 1)")) => "has no Fp";
    square_modulus: choose_non_residue(None, params!(1042, "(2^521 - 1)^2")) => "to be a square";
    square_non_residue: choose_non_residue(Some(-1), params!(3, "5")) => "non_residue is a square";
    square_generator: check_generator(2, params!(9, "431")) => "the generator is a square";
    unreduced_constant: Tiny::from_literal_vartime("431") => "not below the modulus";
    ambiguous_constant: Tiny::from_literal_vartime("-3 + 1") => "needs parentheses";
}

#[test]
fn expressions_have_their_usual_meaning() {
    for (text, expected) in [
        ("0", 0u64),
        ("1_000 ", 1000),
        ("0XfF", 255),
        ("2^4·3 × 5 − 1", 239),
        ("\u{feff}2**4\u{2009}x\u{a0}3**3\u{202f}−\u{200b}1", 431),
        ("2 + 3*4^2 - 1", 49),
        ("(2 + 3) * 2**(1 + 2)", 40),
        ("18446744073709551616 - 1", u64::MAX),
    ] {
        assert_eq!(integer(&limbs::<2>(&evaluate(text))), expected.into(), "{text}");
    }
}

#[test]
fn small_primes_are_accepted_and_their_non_residues_follow_euler() {
    let is_prime = |p: &Limb| (2..*p).all(|divisor| !p.is_multiple_of(divisor));
    for p in (3..1200).filter(is_prime) {
        let k = &Params::new([p]);
        check_prime(None, k);
        for a in -40..40i64 {
            let residue = BigUint::from(a.rem_euclid(p as i64).unsigned_abs());
            let euler = residue.modpow(&(p / 2).into(), &p.into());
            assert_eq!(is_non_residue(a, k), euler == (p - 1).into(), "({a}/{p})");
        }
    }
}

#[test]
fn the_default_non_residue_is_minus_one_or_the_least() {
    for (p, expected) in [(3, -1), (431, -1), (5, 2), (17, 3), (73, 5), (241, 7), (1009, 11)] {
        assert_eq!(choose_non_residue(None, &Params::new([p])), expected, "{p}");
    }
}

#[test]
fn the_powers_of_the_radix_are_right_for_extreme_moduli() {
    fn check_length<const N: usize>() {
        check(256, (carry_heavy(N * LIMB_BITS), 0..LIMB_BITS - 1), |(p, spare)| {
            let mut p = p >> spare;
            p.set_bit(0, true);
            p.set_bit((N * LIMB_BITS - 1 - spare) as u64, true);
            let k = Params::<N>::new(uint::from_le_bytes(&p.to_bytes_le()));
            for (power, found) in (1..).zip([k.r, k.r_squared, k.r_cubed]) {
                assert_eq!(integer(&found), (BigUint::from(1u8) << (power * N * LIMB_BITS)) % &p);
            }
        });
    }
    check_length::<1>();
    check_length::<2>();
    check_length::<3>();
    check_length::<9>();
}
