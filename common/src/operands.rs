//! Seeded property tests, and operands that make carries.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::any::Any;
use std::fmt::Debug;
use std::{boxed::Box, vec, vec::Vec};

/// Runs `test` on `cases` values of `strategy`, the same ones every time.
pub fn check<S: Strategy + 'static>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let erased = strategy.prop_map(|value| Box::new(value) as Box<dyn Value>);
    run(cases, erased.boxed(), &|value| test(*value.downcast().expect("it was boxed above")));
}

/// A value of any strategy. Its type is erased, so that the runner is compiled only once.
trait Value: Any + Debug {}

impl<T: Any + Debug> Value for T {}

fn run(cases: u32, strategy: BoxedStrategy<Box<dyn Value>>, test: &dyn Fn(Box<dyn Any>)) {
    let rng_seed = RngSeed::Fixed(0x51ce);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Integers below `2^bits`: random ones, and ones whose 32- or 64-bit limbs are all or mostly
/// drawn from {0, 1, MAX − 1, MAX}.
pub fn carry_heavy(bits: usize) -> BoxedStrategy<BigUint> {
    let edge = |max: u64| prop::sample::select(vec![0, 1, max - 1, max]);
    let halves =
        (edge(u32::MAX.into()), edge(u32::MAX.into())).prop_map(|(low, high)| high << 32 | low);
    let limbs = |limb: BoxedStrategy<u64>| prop::collection::vec(limb, bits.div_ceil(64));
    prop_oneof![
        limbs(any::<u64>().boxed()),
        limbs(edge(u64::MAX).boxed()),
        limbs(halves.boxed()),
        limbs(prop_oneof![6 => Just(u64::MAX), 1 => edge(u64::MAX), 1 => any::<u64>()].boxed()),
    ]
    .prop_map(move |limbs| {
        let value = limbs.iter().rev().fold(BigUint::ZERO, |value, &limb| (value << 64) + limb);
        value % (BigUint::from(1u8) << bits)
    })
    .boxed()
}

/// Integers below `bound`: carry-heavy ones, and those at both ends of the range.
pub fn below(bound: &BigUint) -> BoxedStrategy<BigUint> {
    let (bits, bound) = (bound.bits() as usize, bound.clone());
    let values = prop_oneof![4 => carry_heavy(bits), 1 => (0..3u8).prop_map(BigUint::from)];
    let fit = move |(value, from_the_top): (BigUint, bool)| {
        // Dropping the top bit keeps the limbs' pattern, which a remainder would destroy.
        let value = if value < bound { value } else { value - (BigUint::from(1u8) << (bits - 1)) };
        if from_the_top { &bound - 1u8 - value } else { value }
    };
    (values, any::<bool>()).prop_map(fit).boxed()
}

/// The bytes of an element of a vector engine: two parts of signed limbs, lane by lane.
pub fn lanes(len: usize, radix: usize, bound: &BigUint) -> BoxedStrategy<Vec<u8>> {
    let parts = (signed_limbs(len, radix, bound), signed_limbs(len, radix, bound));
    let lanes = parts.prop_map(|(re, im)| re.into_iter().zip(im).flat_map(<[i32; 2]>::from));
    lanes.prop_map(|lanes| lanes.flat_map(i32::to_le_bytes).collect()).boxed()
}

/// `len` signed limbs of `radix` bits, whose value is within `±bound`. Equal extreme ones fill a
/// product's columns, and runs of opposite ones fill Karatsuba's differences.
fn signed_limbs(len: usize, radix: usize, bound: &BigUint) -> BoxedStrategy<Vec<i32>> {
    let half = 1 << (radix - 1);
    let edges = prop::sample::select(vec![-half, half - 1, -1, 0, 1]);
    let runs = prop::sample::select(vec![len, len.div_ceil(2), len.div_ceil(4), 1]);
    let lower = prop_oneof![
        1 => prop::collection::vec(-half..half, len),
        1 => prop::collection::vec(edges, len),
        3 => (any::<bool>(), runs).prop_map(move |(flip, run)| {
            let negative = |i: usize| ((i / run).count_ones() % 2 == 1) != flip;
            (0..len).map(|i| if negative(i) { -half } else { half - 1 }).collect()
        }),
    ];
    // The top two limbs come from one number. Those below are worth less than one unit of it.
    let top = i64::try_from(bound >> (radix * (len - 2))).expect("two limbs") - 1;
    let extreme = (top >> radix << radix) - i64::from(half);
    let tops = prop::sample::select(vec![top, -top, 0, extreme.max(0), -extreme.max(0) - 1]);
    let join = move |(limbs, top): (Vec<i32>, i64)| {
        let high = (top + i64::from(half)) >> radix;
        [&limbs[..len - 2], &[(top - (high << radix)) as i32, high as i32]].concat()
    };
    (lower, prop_oneof![3 => tops, 1 => -top..=top]).prop_map(join).boxed()
}
