//! The properties, each for any modulus. The argument of a check serves only to name its type.

use super::integer;
use crate::field::integer::limb::LIMB_BITS;
use crate::field::integer::uint;
use crate::field::{Fp, Fp2, Modulus, Residue, SquareRoot};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::any;
use sike_arm_common::operands::{below, carry_heavy, check};
use std::format;
use std::string::ToString;
use subtle::ConditionallySelectable;

fn modulus<M: Modulus<N>, const N: usize>() -> BigUint {
    integer(&M::PARAMS.p)
}

/// Fewer cases for large moduli, whose every case costs more.
fn cases<const N: usize>(most: u32) -> u32 {
    most / (N * LIMB_BITS).div_ceil(1024) as u32
}

fn element<M: Modulus<N>, const N: usize, const PRIME: bool>(
    stored: &BigUint,
) -> Residue<M, N, PRIME> {
    Residue::from_stored(uint::from_le_bytes(&stored.to_bytes_le()))
}

/// Returns the integer that `x` stands for, without the arithmetic under test.
fn value<M: Modulus<N>, const N: usize, const PRIME: bool>(x: Residue<M, N, PRIME>) -> BigUint {
    divide_by_radix(integer(&x.stored), &modulus::<M, N>(), if M::BY_SHAPE.folds { 0 } else { N })
}

fn divide_by_radix(stored: BigUint, p: &BigUint, limbs: usize) -> BigUint {
    assert!(stored < *p, "not fully reduced");
    // Adding a multiple of p makes each division by a limb exact.
    let limb = &(BigUint::from(1u8) << LIMB_BITS);
    let neg_inverse = limb - (p % limb).modinv(limb).expect("p is odd");
    (0..limbs).fold(stored, |x, _| (&x % limb * &neg_inverse % limb * p + x) >> LIMB_BITS)
}

fn signed_remainder(x: i64, p: &BigUint) -> BigUint {
    let p = BigInt::from(p.clone());
    ((x % &p + &p) % &p).into_parts().1
}

/// Euler's criterion.
fn legendre(a: &BigUint, p: &BigUint) -> i8 {
    i8::try_from(a.modpow(&(p >> 1), p)).map_or(-1, |euler| if euler > 1 { -1 } else { euler })
}

pub fn ring<M: Modulus<N>, const N: usize, const PRIME: bool>(_: Residue<M, N, PRIME>) {
    let p = &modulus::<M, N>();
    check(cases::<N>(96), any::<[Residue<M, N, PRIME>; 2]>(), |[x, y]| {
        let (a, b) = (&value(x), &value(y));
        assert_eq!(value(x + y), (a + b) % p);
        assert_eq!(value(x - y), (a + p - b) % p);
        assert_eq!(value(-x), (p - a) % p);
        assert_eq!(value(x * y), a * b % p);
        assert_eq!(value(x.square()), a * a % p);
        assert_eq!(value(x.halve()) * 2u8 % p, *a);
        for factor in [0, 1, 3, 121_665, u32::MAX, b.iter_u32_digits().next().unwrap_or(2)] {
            assert_eq!(value(x.mul_small(factor)), a * factor % p);
            // Stored values beside a multiple of p/factor are where the quotient is misjudged.
            let edge = p * (b % factor.max(1)) / factor.max(1);
            for edge in [&edge % p, (edge + 1u8) % p] {
                let product = element::<M, N, PRIME>(&edge).mul_small(factor);
                assert_eq!(integer(&product.stored), edge * factor % p);
            }
        }
        assert_eq!(x.invert().into_option().map(value), a.modinv(p));
        assert_eq!(x == y, a == b);
        assert_eq!(bool::from(x.is_zero()), *a == BigUint::ZERO);

        for swapped in [false, true] {
            let (choice, mut pair) = (u8::from(swapped).into(), (x, y));
            Residue::conditional_swap(&mut pair.0, &mut pair.1, choice);
            assert!(pair == if swapped { (y, x) } else { (x, y) });
            assert!(Residue::conditional_select(&x, &y, choice) == pair.0);
        }
    });
}

pub fn conversions<M: Modulus<N>, const N: usize, const PRIME: bool>(_: Residue<M, N, PRIME>) {
    let (p, length) = (&modulus::<M, N>(), Residue::<M, N, PRIME>::BYTES);
    let inputs = (below(p), carry_heavy(8 * (3 * length + 20)), 0..3 * length + 20, any::<i64>());
    check(cases::<N>(48), inputs, |(a, long, cut, small)| {
        let x = Residue::<M, N, PRIME>::reduce_le_bytes(&a.to_bytes_le());
        assert_eq!(value(x), a);
        assert_eq!(bool::from(x.is_odd()), a.bit(0));
        assert_eq!(value(Residue::<M, N, PRIME>::from(small as u64)), small as u64 % p);
        assert_eq!(value(Residue::<M, N, PRIME>::from_i64(small)), signed_remainder(small, p));

        let (little, big) = (x.to_le_bytes(), x.to_be_bytes());
        assert_eq!(little.as_ref().len(), length);
        assert_eq!(BigUint::from_bytes_le(little.as_ref()), a);
        assert_eq!(BigUint::from_bytes_be(big.as_ref()), a);
        assert_eq!(Residue::from_le_bytes(&little).into_option(), Some(x));
        assert_eq!(Residue::from_be_bytes(&big).into_option(), Some(x));

        let mut alias = little;
        if (&a + p).bits() as usize <= 8 * length {
            alias.as_mut().copy_from_slice(&(&a + p).to_bytes_le());
            assert_eq!(Residue::<M, N, PRIME>::from_le_bytes(&alias).into_option(), None);
        }

        let mut bytes = long.to_bytes_le();
        bytes.resize(cut, 0);
        let reduced = [Residue::<M, N, PRIME>::reduce_le_bytes, Residue::reduce_be_bytes];
        let expected = [BigUint::from_bytes_le, BigUint::from_bytes_be];
        assert_eq!(reduced.map(|read| value(read(&bytes))), expected.map(|read| read(&bytes) % p));

        let digits = p.bits().div_ceil(4) as usize;
        assert_eq!(x.to_string(), a.to_string());
        assert_eq!(format!("{x:x} {x:X}"), format!("{a:0digits$x} {a:0digits$X}"));
        assert_eq!(a.to_string().parse(), Ok(x));
        assert_eq!(format!("-{a:#x}").parse(), Ok(-x));
        assert!((a + p).to_string().parse::<Residue<M, N, PRIME>>().is_err());
    });
}

pub fn powers<M: Modulus<N>, const N: usize, const PRIME: bool>(_: Residue<M, N, PRIME>) {
    let p = &modulus::<M, N>();
    let inputs = (any::<Residue<M, N, PRIME>>(), carry_heavy(200), 0..=200usize);
    check(cases::<N>(64), inputs, |(x, bits, shift)| {
        let exponent = bits >> shift;
        let power = x.pow(exponent.to_u64_digits());
        assert_eq!(value(power), value(x).modpow(&exponent, p));
        assert_eq!(x.pow_vartime(exponent.to_u64_digits()), power);
        assert_eq!(x.pow_le_bytes(&exponent.to_bytes_le()), power);
        assert_eq!(x.pow_be_bytes(&exponent.to_bytes_be()), power);
    });
}

/// Legendre symbols and square roots in Fp.
pub fn field<M: Modulus<N>, const N: usize>(_: Fp<M, N>) {
    let p = &modulus::<M, N>();
    assert_eq!(legendre(&value(Fp::<M, N>::NON_SQUARE), p), -1);
    check(32, any::<Fp<M, N>>(), |x| {
        let (a, root) = (value(x), x.sqrt().into_option().map(value));
        assert_eq!(x.invert_vartime().map(value), a.modinv(p));
        assert_eq!(x.legendre(), legendre(&a, p));
        assert_eq!(bool::from(x.is_square()), legendre(&a, p) >= 0);
        assert_eq!(root.is_some(), legendre(&a, p) >= 0);
        assert!(root.is_none_or(|root| !root.bit(0) && &root * &root % p == a));
    });
}

/// Arithmetic in Fp2.
pub fn extension<M: Modulus<N>, const N: usize>(_: Fp<M, N>) {
    let p = &modulus::<M, N>();
    let beta = &signed_remainder(M::NON_RESIDUE.into(), p);
    let parts = |x: Fp2<Fp<M, N>>| [value(x.re), value(x.im)];
    check(cases::<N>(64), any::<[Fp2<Fp<M, N>>; 2]>(), |[x, y]| {
        let ([a0, a1], [b0, b1]) = (&parts(x), &parts(y));
        assert_eq!(parts(x + y), [(a0 + b0) % p, (a1 + b1) % p]);
        assert_eq!(parts(x - y), [(a0 + p - b0) % p, (a1 + p - b1) % p]);
        assert_eq!(parts(x * y), [(a0 * b0 + beta * a1 * b1) % p, (a0 * b1 + a1 * b0) % p]);
        assert!(x.square() == x * x);
        assert!(x * x.conjugate() == x.norm().into());
        let one = x.invert().into_option().map(|inverse| inverse * x);
        assert!(one == (x != Fp2::ZERO).then_some(Fp2::ONE));
    });
}

/// Square roots in Fp2, also of the elements with a zero part, which take their own path.
pub fn roots<M: Modulus<N>, const N: usize>(_: Fp<M, N>) {
    check(8, any::<Fp2<Fp<M, N>>>(), |Fp2 { re, im }| {
        for x in [Fp2::new(re, im), Fp2::new(re, Fp::ZERO), Fp2::new(Fp::ZERO, im)] {
            let leading = value(if x.re == Fp::ZERO { x.im } else { x.re });
            let square = x.square();
            assert_eq!(square.sqrt().into_option(), Some(if leading.bit(0) { -x } else { x }));
            assert!(bool::from(square.is_square()));

            let twisted = square * Fp2::NON_SQUARE;
            assert_eq!(bool::from(twisted.sqrt().is_some()), x == Fp2::ZERO);
            assert_eq!(bool::from(twisted.is_square()), x == Fp2::ZERO);
        }
    });
}
