//! Regenerates the tables with the library's own arithmetic, and tests the parts that no honest
//! exchange drives to their edges.

use super::basis::Entangled;
use super::coefficient::{Coefficient, divide_small};
use super::complex::{raise, small, sqrt};
use super::logarithm::{Group, fingerprint};
use super::parameters::{Compression, Elements, Pairing};
use crate::field::{Declared, Factor, Field, SquareRoot};
use crate::isogeny::AffinePoint;
use crate::isogeny::curve::Curve;
use crate::isogeny::elements::inverse;
use crate::isogeny::equation::Equation;
use crate::isogeny::point::Point;
use crate::params::{P434Compressed, P503Compressed, P610Compressed, P751Compressed};
use crate::sidh::Parameters;
use num_bigint::BigUint;
use std::vec::Vec;

macro_rules! for_each_set {
    ($check:ident) => {
        $check::<P434Compressed>();
        $check::<P503Compressed>();
        $check::<P610Compressed>();
        $check::<P751Compressed>();
    };
}

#[test]
fn the_tables_are_what_the_library_computes() {
    fn check<P: Compression>() {
        let (alice, bob) = (Group::of_alice::<P>(), Group::of_bob::<P>());
        let [alice_p, alice_q] = &P::TABLES.alice_pairings;
        let bob_p = &P::TABLES.bob_pairing;
        let order_two = check_pairing::<P>(alice_p, P::ALICE.basis[0], &order(&alice));
        check_pairing::<P>(alice_q, P::ALICE.basis[1], &order(&alice));
        check_pairing::<P>(bob_p, P::BOB.basis[0], &order(&bob));

        let bob_q = bob_p.fixed_point::<P::Fp2>().conjugated();
        check_logarithms(
            &alice,
            pair::<P>(alice_p, alice_q.fixed_point::<P::Fp2>(), &order(&alice)),
        );
        check_logarithms(&bob, pair::<P>(bob_p, bob_q, &order(&bob)));

        let curve = Curve::from_a24(P::START);
        let triple = |point, _| curve.triple(&point);
        let order_three = (1..bob.exponent).fold(Point::from_x(P::BOB.basis[1]), triple);
        assert_elements(&P::TABLES.small_order, &[x_of(&order_two), x_of(&order_three)]);

        for (listed, wanted) in P::TABLES.entangled_r.into_iter().zip([true, false]) {
            let class =
                (1..).filter(|r| bool::from(small::<P::Fp2>(1, 2 * r * r).is_square()) == wanted);
            assert!(class.take(listed.len()).eq(listed.map(u64::from)));
        }

        // The signs of the y-coordinates must agree with each basis's P − Q.
        let start = Equation::start::<P>();
        let difference = |p: &Pairing, q| x_of(&start.difference(&p.fixed_point::<P::Fp2>(), &q));
        assert_same(difference(alice_p, alice_q.fixed_point::<P::Fp2>()), P::ALICE.basis[2]);
        assert_same(difference(bob_p, bob_q), P::BOB.basis[2]);
    }
    for_each_set!(check);
}

/// Checks the table for the point with the given `x` and order, and returns its `[m]T`.
fn check_pairing<P: Compression>(table: &Pairing, x: P::Fp2, order: &BigUint) -> Point<P::Fp2> {
    let (curve, start) = (Curve::from_a24(P::START), Equation::start::<P>());
    assert_same(table.fixed_point::<P::Fp2>().x, x);
    assert_same(table.fixed_point::<P::Fp2>().y.squared(), start.y_squared(x));

    let multiplier = order >> u8::from(!order.bit(0));
    assert!((0..multiplier.bits()).rev().map(|i| multiplier.bit(i)).eq(table.bits.iter().copied()));
    let fixed = Point::from_x(x);
    let mut ladder = [Point { x: P::Fp2::ONE, z: P::Fp2::ZERO }, fixed];
    let mut addends = Vec::new();
    for bit in table.bits.iter().map(|&bit| usize::from(bit)) {
        addends.push((ladder[bit].x - ladder[bit].z) * inverse(&(ladder[bit].x + ladder[bit].z)));
        (ladder[bit], ladder[1 - bit]) =
            (curve.double(&ladder[bit]), ladder[0].add(&ladder[1], &fixed));
    }
    assert_elements(&table.addends, &addends);

    // The weights are a line through [m]T, scaled so that T pairs trivially with its multiples.
    let [x_weight, z_weight]: [P::Fp2; 2] = [0, 1].map(|i| table.weights.get(i));
    assert_same(ladder[0].x * x_weight + ladder[0].z * z_weight, P::Fp2::ZERO);
    assert_same(pair::<P>(table, start.lift::<P>(curve.double(&fixed)), order), P::Fp2::ONE);
    ladder[0]
}

fn check_logarithms<F: Declared, const PRIME: u8>(group: &Group<PRIME>, base: F) {
    let width = Group::<PRIME>::LEAF_DIGITS;
    let of_height = |n: usize| raise(&base, PRIME, group.exponent.saturating_sub(n));
    let generators: Vec<F> =
        (1..=group.exponent.div_ceil(width)).map(|j| inverse(&of_height(j * width))).collect();
    assert_elements(&group.table.inverse_generators, &generators);

    let root = of_height(width);
    let leaf = core::iter::successors(Some(F::ONE), |power| Some(*power * root));
    let count = usize::from(PRIME).pow(width as u32);
    let fingerprints: Vec<u32> = leaf.take(count).map(|power| fingerprint(&power)).collect();
    assert_eq!(group.table.fingerprints, fingerprints);
}

#[test]
fn the_tables_of_a_set_fit_in_256_kib() {
    fn check<P: Compression>() {
        let tables = P::TABLES;
        let pairings = tables.alice_pairings.iter().chain([&tables.bob_pairing]).map(|table| {
            table.point.0.len() + table.bits.len() + table.addends.0.len() + table.weights.0.len()
        });
        let logarithms = [&tables.alice_logarithms, &tables.bob_logarithms]
            .map(|table| size_of_val(table.fingerprints) + table.inverse_generators.0.len());
        let bytes = pairings.chain(logarithms).sum::<usize>() + tables.small_order.0.len();
        std::println!("{}: {bytes} bytes", P::NAME);
        assert!(bytes <= 256 * 1024);
        assert!(P::ALICE.multiples.is_none() && P::BOB.multiples.is_none());
    }
    for_each_set!(check);
}

#[test]
fn logarithms_with_extreme_digits_are_found() {
    fn check_group<F: Declared, C: Coefficient, const PRIME: u8>(group: &Group<PRIME>) {
        let top = group.exponent.div_ceil(Group::<PRIME>::LEAF_DIGITS) - 1;
        let base = inverse::<F>(&group.table.inverse_generators.get(top));
        let order = order(group);
        let exponents = [BigUint::ZERO, 1u8.into(), &order - 1u8, &order / PRIME];
        let found: [C; 4] = group.logarithms(exponents.each_ref().map(|e| power(base, e)));
        assert_eq!(found.map(|logarithm| integer(&logarithm)), exponents);
    }
    fn check<P: Compression>() {
        check_group::<P::Fp2, P::ModTwo, 2>(&Group::of_alice::<P>());
        check_group::<P::Fp2, P::ModThree, 3>(&Group::of_bob::<P>());
    }
    for_each_set!(check);
}

#[test]
fn only_the_true_logarithms_are_confirmed() {
    fn check<P: Compression>() {
        let group = Group::of_alice::<P>();
        let top = group.exponent.div_ceil(Group::<2>::LEAF_DIGITS) - 1;
        let base = inverse::<P::Fp2>(&group.table.inverse_generators.get(top));
        let order = order(&group);
        let exponents = [BigUint::ZERO, 1u8.into(), &order - 1u8, &order / 7u8];
        let values = exponents.each_ref().map(|e| power(base, e));
        let decode = |value: &BigUint| P::ModTwo::decode(&value.to_bytes_le());
        let right = exponents.each_ref().map(decode);
        assert!(bool::from(group.confirms(values, &right)));
        for (index, error) in (0..4).flat_map(|i| [(i, 1u8.into()), (i, &order / 2u8)]) {
            let mut wrong = right;
            wrong[index] = wrong[index] + decode(&error);
            assert!(!bool::from(group.confirms(values, &wrong)));
        }
    }
    for_each_set!(check);
}

#[test]
fn coefficients_agree_with_big_integers() {
    fn check_ring<C: Coefficient, const PRIME: u8>(group: &Group<PRIME>) {
        let order = order(group);
        let operands = [0u8, 1, 2, 3].into_iter().flat_map(|n| [n.into(), &order - 1u8 - n]);
        let operands: Vec<BigUint> = operands.chain([&order / 5u8, &order / 7u8]).collect();
        let decode = |value: &BigUint| C::decode(&value.to_bytes_le());
        for a in &operands {
            let reciprocal = Option::<C>::from(decode(a).reciprocal());
            assert_eq!(reciprocal.as_ref().map(integer), a.modinv(&order));
            for b in &operands {
                assert_eq!(integer(&(decode(a) + decode(b))), (a + b) % &order);
                assert_eq!(integer(&(decode(a) - decode(b))), (a + &order - b) % &order);
                assert_eq!(integer(&(decode(a) * decode(b))), a * b % &order);
            }
        }
    }
    fn check<P: Compression>() {
        check_ring::<P::ModTwo, 2>(&Group::of_alice::<P>());
        check_ring::<P::ModThree, 3>(&Group::of_bob::<P>());
    }
    for_each_set!(check);
}

#[test]
fn small_quotients_are_exact_over_their_whole_range() {
    for (value, prime) in (0..1 << 15).flat_map(|value| [(value, 2), (value, 3)]) {
        assert_eq!(divide_small(value, prime as u8), (value / prime, (value % prime) as u8));
    }
}

#[test]
fn exactly_the_squares_have_roots_even_on_the_axes() {
    type Fp2 = <P434Compressed as Parameters>::Fp2;
    for (re, im) in (0..6).flat_map(|re| (0..6).map(move |im| (re, im))) {
        let z = small::<Fp2>(re, im);
        for z in [z, -z, inverse(&z)] {
            assert_eq!(
                sqrt::<P434Compressed>(&z).squared() == z,
                bool::from(z.is_square()),
                "{z:?}"
            );
        }
    }
}

#[test]
fn indices_follow_the_specifications_tables_and_then_count_on() {
    let tables = [
        [2, 5, 6, 8, 9, 13, 17, 18, 19, 20, 21, 24, 26, 28, 36, 37, 38],
        [1, 3, 4, 7, 10, 11, 12, 14, 15, 16, 22, 23, 25, 27, 29, 30, 31],
    ];
    for (square, table) in [false, true].into_iter().zip(tables) {
        let expected = table.into_iter().chain(table[16] + 1..).take(256);
        let r = |index| Entangled { square, index }.r_vartime::<P434Compressed>();
        assert!((0..=u8::MAX).map(r).eq(expected));
    }
}

/// Returns the reduced pairing of a table's point with `r`.
fn pair<P: Compression>(table: &Pairing, r: AffinePoint<P::Fp2>, order: &BigUint) -> P::Fp2 {
    let cofactor = (BigUint::from(3u8).pow(P::BOB.exponent as u32) << P::ALICE.exponent) / order;
    power(table.evaluate::<P, P::Fp2>(&[r, r])[0], &cofactor)
}

fn order<const PRIME: u8>(group: &Group<PRIME>) -> BigUint {
    BigUint::from(PRIME).pow(group.exponent as u32)
}

fn power<F: Field>(base: F, exponent: &BigUint) -> F {
    let bits = (0..exponent.bits()).rev().map(|i| exponent.bit(i));
    bits.fold(F::ONE, |power, bit| power.squared() * if bit { base } else { F::ONE })
}

fn integer<C: Coefficient>(value: &C) -> BigUint {
    let mut bytes = std::vec![0; C::BYTES];
    value.encode(&mut bytes);
    BigUint::from_bytes_le(&bytes)
}

fn x_of<F: Field>(point: &Point<F>) -> F {
    point.x * inverse(&point.z)
}

#[track_caller]
fn assert_same<F: Field>(a: F, b: F) {
    assert!(bool::from(a.ct_eq(&b)));
}

#[track_caller]
fn assert_elements<F: Declared>(table: &Elements, expected: &[F]) {
    assert_eq!(table.0.len(), expected.len() * F::TABLE_STRIDE);
    for (index, &element) in expected.iter().enumerate() {
        assert_same(table.get(index), element);
    }
}
