//! `field::run`, as a user's crate calls it.
#![forbid(unsafe_code)]

use crate::common::rng::Drbg;
use sike_arm::field::{self, Declared, Engine, Fp2, Job, PrimeField, SquareRoot};
use sike_arm::isogeny::{Curve, Strategy, Three};
use std::any::TypeId;

/// Every operation of a field, on two elements.
#[allow(clippy::op_ref, reason = "references are among what is tested")]
fn formulas<F: SquareRoot>(x: F, y: F) -> [F; 15] {
    let flag = |choice: subtle::Choice| F::from(choice.unwrap_u8().into());
    let mut z = x;
    z *= &y;
    z += x;
    z -= &y;
    [
        z.double() - &x,
        (x - y).halve(),
        (x * y).mul_small(121_665),
        x.pow([77]) + y.pow_vartime([u64::MAX, 5]),
        F::from(u64::from(x == y) + 2 * u64::from(x + y - y == x)),
        F::from(format!("{z:?}").bytes().map(u64::from).sum()),
        (x + y) * (x - y) * -y + F::from(u64::MAX),
        x.square() - F::ONE,
        x.invert().unwrap_or(F::NON_SQUARE),
        x.sqrt().unwrap_or(F::NON_SQUARE),
        y.square().sqrt().unwrap(),
        flag(x.is_square()),
        flag(x.is_zero()) + flag((x + -x).is_zero()),
        flag(x.ct_eq(&y)),
        F::conditional_select(&x, &y, y.is_square()),
    ]
}

struct Formulas<F>(F, F);

impl<F: Declared> Job<F> for Formulas<F> {
    /// The results, and whether they came from a form other than the public one.
    type Output = ([F; 15], bool);

    fn run<E: Engine<Plain = F>>(self) -> Self::Output {
        let results = formulas(E::import(&self.0), E::import(&self.1));
        (results.map(|x| x.export()), TypeId::of::<E>() != TypeId::of::<F>())
    }
}

// An element of this field is one limb.
sike_arm::prime_field!(Tiny = "3");

fn check<F: PrimeField>(_: F, with_assembly: bool, with_64_bit_rust: bool) {
    let has_engine = match sike_arm::backend() {
        "portable" => with_64_bit_rust && size_of::<Tiny>() == 8,
        _ => with_assembly,
    };
    let [x, y] = [1, 2].map(|seed| Fp2::<F>::random(&mut Drbg::new(&[seed; 48])));
    for (x, y) in [(x, y), (y, y), (Fp2::ZERO, x), (-Fp2::ONE, Fp2::I), (x.square(), Fp2::ZERO)] {
        assert_eq!(field::run(Formulas(x, y)), (formulas(x, y), has_engine));
    }
    assert_eq!(field::run(Formulas(x.re, y.re)), (formulas(x.re, y.re), false));
}

macro_rules! fields {
    ($($name:ident: ($($declaration:tt)+) => $with_assembly:literal, $with_64_bit_rust:literal;)*) => {$(
        #[test]
        fn $name() {
            sike_arm::prime_field!(F = $($declaration)+);
            check(F::ZERO, $with_assembly, $with_64_bit_rust);
        }
    )*};
}

// What the macro writes must not mind such names.
#[allow(non_upper_case_globals, dead_code)]
const a: u8 = 0;

const NAMED: &str = "2^127 - 1";

fields! {
    a_sparse_prime: ("3*2^324 - 1") => true, true;
    no_spare_bit: (r"2^256 - 2^32 - 977") => true, false;
    a_tiny_prime: ("4\x331") => true, true;
    a_constant: (NAMED) => false, false;
    a_macro: (concat!("2^107", " - 1")) => false, true;
    one_modulo_four: ("2^255 - 19") => false, false;
    another_non_residue: ("2^61 - 1", non_residue = 3) => false, false;
}

/// Walks along an isogeny of degree 27 from a basis that it finds itself.
struct Walk;

impl<F: Declared> Job<F> for Walk {
    type Output = F;

    fn run<E: Engine<Plain = F>>(self) -> F {
        let curve = Curve::new(E::from(6));
        let basis = curve.torsion_basis_vartime(3, 3, &[(2, 500)]).unwrap();
        let (kernel, strategy) =
            (curve.three_point_ladder(&basis, &[2]), Strategy::optimal(3, 2, 1));
        curve.walk::<Three<_>>(&kernel, &strategy.unwrap(), &mut []).j_invariant().unwrap().export()
    }
}

#[test]
fn the_isogeny_toolkit_runs_in_an_engine() {
    sike_arm::prime_field!(F = "27*2^500 - 1");
    assert_eq!(field::run::<Fp2<F>, _>(Walk), Walk.run::<Fp2<F>>());
}

/// `tools/test` names the back end that it means to test.
#[test]
fn the_expected_back_end_runs() {
    match std::env::var("SIKE_ARM_EXPECTED_BACKEND") {
        Ok(expected) => assert_eq!(sike_arm::backend(), expected),
        Err(_) => assert!(
            sike_arm::backend() == "portable"
                || cfg!(any(target_arch = "arm", target_arch = "aarch64"))
        ),
    }
}
