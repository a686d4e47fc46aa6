//! The engines as assembled, against num-bigint, on operands up to the very edge of their bounds. The
//! listings of far more moduli are proved, in `proof/`.

use super::element::Element;
use super::kernels::{Form, Kernels};
use super::words::Words;
use super::{Engine, Tabled};
use crate::field::tests::integer;
use crate::field::{Arithmetic, Factor, Field, Fp, Fp2, Modulus, Parts};
use num_bigint::{BigInt, BigUint};
use proptest::array::uniform;
use proptest::prelude::*;
use sike_arm_common::operands::{below, check};
use std::{vec, vec::Vec};

/// A view of a form that does not depend on the code under test.
trait Inspect: Form {
    fn p() -> BigInt;

    /// Tight elements, many of them extreme, as a table holds them.
    fn tight() -> BoxedStrategy<Vec<u8>>;

    /// The integers that the limbs stand for.
    fn integers(&self) -> [BigInt; 2];

    fn is_within_bounds(&self) -> bool;
}

impl<M: Modulus<N>, const N: usize, const TIGHT: u8> Inspect for Words<M, N, TIGHT> {
    fn p() -> BigInt {
        integer(&M::PARAMS.p).into()
    }

    fn tight() -> BoxedStrategy<Vec<u8>> {
        let part = below(&(integer(&M::PARAMS.p) * TIGHT)).prop_map(|x| {
            let mut bytes = x.to_bytes_le();
            bytes.resize(size_of::<Self>() / 2, 0);
            bytes
        });
        uniform(part).prop_map(|parts: [_; 2]| parts.concat()).boxed()
    }

    fn integers(&self) -> [BigInt; 2] {
        self.0.stored().map(|part| integer(part).into())
    }

    fn is_within_bounds(&self) -> bool {
        self.integers().iter().all(|x| *x < Self::p() * TIGHT)
    }
}

#[cfg(sike_arm_vector)]
impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize> Inspect
    for super::Lanes<M, N, L, W, D>
{
    fn p() -> BigInt {
        integer(&M::PARAMS.p).into()
    }

    fn tight() -> BoxedStrategy<Vec<u8>> {
        sike_arm_common::operands::lanes(L, W, &(integer(&M::PARAMS.p) * 3u8 / 2u8))
    }

    fn integers(&self) -> [BigInt; 2] {
        [0, 1]
            .map(|part| self.limbs.iter().rev().fold(BigInt::ZERO, |x, limb| (x << W) + limb[part]))
    }

    fn is_within_bounds(&self) -> bool {
        self.is_tight_vartime()
            && self.integers().iter().all(|x| x.magnitude() * 2u8 <= Self::p().magnitude() * 3u8)
    }
}

fn check_kernels<K: Kernels<VECTOR, Form: Inspect>, const VECTOR: bool>() {
    let p = &K::Form::p();
    let unscale = &K::Form::ONE.integers()[0].modinv(p).unwrap();
    let reduce = |x: BigInt| (x % p + p) % p;
    let value = |x: &Element<K, VECTOR>| x.0.integers().map(|part| reduce(part * unscale));
    let tight = |x: Element<K, VECTOR>| {
        assert!(x.0.is_within_bounds());
        value(&x)
    };
    check(256, uniform(K::Form::tight()), |stored: [_; 2]| {
        let [a, b] = stored.map(|bytes| Element::<K, VECTOR>::from_table(&bytes));
        let ([a0, a1], [b0, b1]) = (&tight(a), &tight(b));
        let (sum, difference) = ([a0 + b0, a1 + b1].map(reduce), [a0 - b0, a1 - b1].map(reduce));
        assert_eq!(tight(a + b), sum);
        assert_eq!(tight(a - b), difference);
        assert_eq!(tight(a.halve()).map(|half| reduce(half * 2)), value(&a));
        assert_eq!(tight(a.mul_small(u32::MAX)), [a0, a1].map(|part| reduce(part * u32::MAX)));
        assert!(a + b - b == a && (a == b) == (value(&a) == value(&b)));

        let [plus, minus] = a.lazy_plus_minus(&b).map(|unreduced| unreduced.0);
        assert_eq!((value(&plus), value(&minus)), (sum, difference));
        assert_eq!(a.lazy_plus(&b).0.0.integers(), plus.0.integers());
        assert_eq!(a.lazy_minus(&b).0.0.integers(), minus.0.integers());

        let [double_a, double_b] = [a, b].map(|x| x.lazy_plus(&x).0);
        for (x, y) in [(a, b), (plus, minus), (minus, plus), (double_a, double_b)] {
            let ([x0, x1], [y0, y1]) = (&value(&x), &value(&y));
            assert_eq!(tight(x * y), [x0 * y0 - x1 * y1, x0 * y1 + x1 * y0].map(reduce));
            assert_eq!(tight(x.square()), [x0 * x0 - x1 * x1, x0 * x1 * 2].map(reduce));
        }

        let mut bytes = vec![0; <K::Form as Form>::Plain::BYTES];
        a.export().encode(&mut bytes);
        let (re, im) = bytes.split_at(bytes.len() / 2);
        assert_eq!([re, im].map(|part| BigInt::from(BigUint::from_bytes_le(part))), value(&a));
        assert_eq!(tight(Element::import(&a.export())), value(&a));
        assert_eq!(bool::from(a.is_zero()), value(&a) == [BigInt::ZERO; 2]);
    });
}

/// The public product and square may go by an engine. These go by the kernels of Fp.
fn check_public_form<M: Modulus<N>, const N: usize>() {
    check(256, uniform(any::<Fp2<Fp<M, N>>>()), |[a, b]: [_; 2]| {
        assert_eq!(a * b, a.karatsuba_product(&b));
        assert_eq!(a.square(), a.two_product_square());
    });
}

/// Follows a long chain of products of unreduced factors, beside the same chain on the kernels of Fp.
/// It reaches carries that no choice of operands does, the rarest of them in p434's 64-bit words.
fn check_walk<E: Engine<Plain = Fp2<Fp<M, N>>>, M: Modulus<N>, const N: usize>() {
    let start = Fp2::decode(&(0..E::Plain::BYTES).map(|i| (i * i) as u8).collect::<Vec<_>>());
    let (mut u, mut v) = (start, start.two_product_square());
    let [first, mut x, mut y] = [&start, &u, &v].map(E::import);
    for _ in 0..if (Fp::<M, N>::BITS, N) == (434, 7) { 1 << 17 } else { 512 } {
        let difference = x.lazy_minus(&y);
        (x, y) = (y.lazy_minus(&first).times(&difference), difference.squared());
        (u, v) = ((v - start).karatsuba_product(&(u - v)), (u - v).two_product_square());
    }
    assert_eq!([x.export(), y.export()], [u, v]);
}

#[cfg(sike_arm_assembly)]
fn check_engine<M, const N: usize, const VECTOR: bool>(_: Fp2<Fp<M, N>>)
where
    M: Modulus<N> + Kernels<VECTOR, Form: Inspect<Plain = Fp2<Fp<M, N>>>>,
{
    if !VECTOR || crate::field::backend::uses_vector() {
        check_kernels::<M, VECTOR>();
        check_walk::<Element<M, VECTOR>, M, N>();
        check_public_form::<M, N>();
    }
}

/// The wide kernels are right on any core with NEON, which this target promises.
#[cfg(all(sike_arm_detects, target_arch = "aarch64"))]
fn check_wide_engine<M, const N: usize>(_: Fp2<Fp<M, N>>)
where
    M: Modulus<N> + Kernels<true, Form: Inspect<Plain = Fp2<Fp<M, N>>>>,
{
    if const { M::SUITS_WIDE_VECTORS } {
        check_kernels::<super::wide::Wide<M>, true>();
    }
}

#[cfg(not(sike_arm_assembly))]
fn check_engine<M: Modulus<N>, const N: usize, const VECTOR: bool>(_: Fp2<Fp<M, N>>) {
    use super::lazy::{Lazy, suits};
    assert!(suits(&M::PARAMS));
    check_kernels::<Lazy<M, N>, false>();
    check_walk::<Element<Lazy<M, N>, false>, M, N>();
    check_public_form::<M, N>();
}

/// In eleven digits of 29 bits `R'/R` is 1/2, so its powers are all the factors that a join takes.
#[cfg(sike_arm_vector)]
#[test]
fn lanes_join_with_any_power_of_two() {
    fn check_power<M: Modulus<N>, const N: usize, const L: usize, const POWER: isize>() {
        use crate::field::integer::limb::Limb;
        type Lanes<M, const N: usize, const L: usize> = super::Lanes<M, N, L, 29, 11>;
        if !Lanes::<M, N, L>::can_join(POWER) {
            return assert!(POWER > 0 && (Fp::<M, N>::BITS == 320 || POWER > Limb::BITS as isize));
        }
        let p = &Lanes::<M, N, L>::p();
        let power = BigInt::from(1) << POWER.abs();
        let factor = &if POWER > 0 { power.modinv(p).unwrap() } else { power };
        check(512, (Lanes::<M, N, L>::tight(), any::<Fp2<Fp<M, N>>>()), |(bytes, plain)| {
            let cut = Lanes::<M, N, L>::cut(plain.stored());
            assert_eq!(cut.integers(), Words::<M, N, 1>(plain).integers());
            for x in [Lanes::from_table(&bytes), cut] {
                let expected = x.integers().map(|part| (part * factor % p + p) % p);
                assert_eq!(Words::<M, N, 1>(x.join::<POWER>()).integers(), expected);
            }
        });
    }
    fn check_modulus<M: Modulus<N>, const N: usize, const L: usize>(_: Fp<M, N>) {
        macro_rules! powers {
            ($($power:literal)*) => { $(check_power::<M, N, L, $power>();)* };
        }
        powers!(-29 -1 0 2 32 64);
    }
    // They are not literals, so that they get no kernels.
    crate::prime_field!(Full = concat!("3^200", " + 826"));
    crate::prime_field!(TinyTopLimb = concat!("3*2^287", " + 875"));
    crate::prime_field!(NoSpareBit = concat!("2^320", " - 197"));
    check_modulus::<_, _, 11>(Full::ONE);
    check_modulus::<_, _, 11>(TinyTopLimb::ONE);
    check_modulus::<_, _, 12>(NoSpareBit::ONE);
}

macro_rules! test_each {
    ($($name:ident: $prime:literal,)*) => {$(
        #[test]
        fn $name() {
            crate::prime_field!(F = $prime);
            check_engine::<_, _, false>(Fp2::<F>::ONE);
            #[cfg(sike_arm_vector)]
            check_engine::<_, _, true>(Fp2::<F>::ONE);
            #[cfg(all(sike_arm_detects, target_arch = "aarch64"))]
            check_wide_engine(Fp2::<F>::ONE);
        }
    )*};
}

test_each! {
    p434: "2^216 * 3^137 - 1",
    p503: "2^250 * 3^159 - 1",
    p610: "2^305 * 3^192 - 1",
    p751: "2^372 * 3^239 - 1",
    five_spare_bits: "5*2^248 - 1",
}

// The greatest primes of their lengths that the portable engine serves.
#[cfg(not(sike_arm_assembly))]
test_each! {
    one_limb: "384307168202282325 - 46",
    two_limbs: "384307168202282325 * 2^64 - 1",
    nine_limbs: "384307168202282325 * 2^512 - 4937",
}

#[cfg(target_arch = "x86_64")]
test_each! {
    sixteen_limbs: "384307168202282325 * 2^960 - 557",
}

#[cfg(sike_arm_assembly)]
test_each! {
    p964: "2^486 * 3^301 - 1",
    p1008: "2^501 * 3^316 * 41 - 1",
    carried_limbs: "27*2^500 - 1",
    three_spare_bits: "17*2^664 - 1",
    one_spare_bit: "65*2^376 - 1",
    one_zero_limb: "2^384 - 2^128 - 2^96 + 2^32 - 1",
    a_short_top_limb: "2^674 + 603",
    radices_too_far_apart_to_join: "2^256 - 2^64 - 449",
    stored_as_it_is: "2^221 - 133",
    the_shortest: "2^128 - 173",
    the_longest: "2^1024 - 2^64 - 1381",
}
