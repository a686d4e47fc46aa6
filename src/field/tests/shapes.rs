//! The back end's kernels, for moduli with 0, 1 and 2 spare bits at each limb count up to one limb
//! past 1024 bits. The check is not generic, so a modulus costs the compiler only its kernels.

use super::integer;
use crate::field::engine::{Engines, Generated, NoEngine};
use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::params::Params;
use crate::field::integer::uint::{self, each};
use crate::field::ops::invert;
use crate::field::{Fp, Fp2, Modulus, active};
use num_bigint::BigUint;
use proptest::array::uniform;
use sike_arm_common::operands::{below, check};
use std::vec::Vec;

/// A modulus just below `R/2^SPARE`, with distinct limbs. In turn, none, half, or all but one of
/// the limbs of `p + 1` are zero.
#[derive(Clone, Copy)]
enum Shape<const SPARE: usize> {}

impl<const SPARE: usize> Generated for Shape<SPARE> {
    type Engines = NoEngine;
}

impl<const SPARE: usize, const N: usize> Modulus<N> for Shape<SPARE> {
    type Bytes = [u8; 0];
    type PairBytes = [u8; 0];

    // The products of Fp2 need neither of these to be true.
    const IS_PRIME: Option<bool> = Some(true);
    const NON_RESIDUE: i32 = -1;
    const PARAMS: Params<N> = {
        let mut p = [Limb::MAX; N];
        p[N - 1] >>= SPARE;
        each!(i in [0, N / 2, N - 1][(N + SPARE) % 3], N => {
            p[i] -= 0x9e36 * (i as Limb + 1);
        });
        Params::new(p)
    };
}

/// What the kernels return: for `a0` and `b0`, then for `a0 + a1·i` and `b0 + b1·i`.
struct Results {
    sum: BigUint,
    difference: BigUint,
    product: BigUint,
    square: BigUint,
    inverse: Option<BigUint>,
    complex_product: [BigUint; 2],
    complex_square: [BigUint; 2],
}

fn run<M: Modulus<N>, const N: usize>(operands: &[Vec<u8>; 4]) -> Results {
    let [a0, a1, b0, b1] = &operands.each_ref().map(|bytes| uint::from_le_bytes(bytes));
    let [a, b] = &[[*a0, *a1], [*b0, *b1]].map(Fp2::from_stored);
    let parts = |x: Fp2<Fp<M, N>>| x.stored().map(|part| integer(part));
    let (inverse, is_unit) = invert::invert(a0, const { &M::PARAMS.r_cubed }, const { &M::PARAMS });
    Results {
        sum: integer(&active::add::<M, N>(a0, b0)),
        difference: integer(&active::sub::<M, N>(a0, b0)),
        product: integer(&active::mul::<M, N>(a0, b0)),
        square: integer(&active::square::<M, N>(a0)),
        inverse: bool::from(is_unit).then_some(integer(&inverse)),
        complex_product: parts(<NoEngine as Engines<M, N>>::mul(a, b)),
        complex_square: parts(<NoEngine as Engines<M, N>>::square(a)),
    }
}

#[inline(never)]
fn check_kernels(modulus: &[Limb], run: fn(&[Vec<u8>; 4]) -> Results) {
    let (p, radix) = (&integer(modulus), &(BigUint::from(1u8) << (modulus.len() * LIMB_BITS)));
    let radix_inverse = &radix.modinv(p).expect("p is odd");
    let redc = |x: BigUint| x * radix_inverse % p;
    let complex = |[a0, a1]: [&BigUint; 2], [b0, b1]: [&BigUint; 2]| {
        [redc(a0 * b0 + (p - a1) * b1), redc(a0 * b1 + a1 * b0)]
    };
    check(48, uniform(below(p)), |operands: [_; 4]| {
        let [a0, a1, b0, b1] = &operands;
        let found = run(&operands.each_ref().map(BigUint::to_bytes_le));
        assert_eq!(found.sum, (a0 + b0) % p);
        assert_eq!(found.difference, (a0 + p - b0) % p);
        assert_eq!(found.product, redc(a0 * b0));
        assert_eq!(found.square, redc(a0 * a0));
        assert_eq!(found.inverse, a0.modinv(p).map(|inverse| inverse * radix * radix % p));
        assert_eq!(found.complex_product, complex([a0, a1], [b0, b1]));
        assert_eq!(found.complex_square, complex([a0, a1], [a0, a1]));
    });
}

fn check_shape<const SPARE: usize, const N: usize>() {
    check_kernels(const { &<Shape<SPARE> as Modulus<N>>::PARAMS.p }, run::<Shape<SPARE>, N>);
}

macro_rules! limb_counts {
    ($($count:literal)*) => {pastey::paste! {$(
        #[test]
        fn [<limbs_ $count>]() {
            check_shape::<0, $count>();
            check_shape::<1, $count>();
            check_shape::<2, $count>();
        }
    )*}};
}

limb_counts!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
#[cfg(sike_arm_limb = "32")]
limb_counts!(18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33);
