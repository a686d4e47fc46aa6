//! Every kernel by size, every kernel of the papers, and the engines and products of many moduli.

use crate::{paper_backends, platform_rules, strictest, widest_backends};
use num_bigint::BigUint;
use rayon::prelude::*;
use sike_arm_checker::Contract;
use sike_arm_codegen::fp2::MAX_BITS;
use sike_arm_codegen::{Backend, Modulus, Rules};
use sike_arm_proof::{Declaration, Entry, by_shape, by_size, papers};

fn prove(entries: &[Entry], backend: Backend, rules: Rules) {
    assert!(!entries.is_empty());
    let refusal = |entry: &Entry| {
        let kept = platform_rules::check(backend.isa().unwrap(), rules, &entry.kernel.text);
        let fault =
            kept.err().map(String::from).or_else(|| Some(entry.prove().err()?.to_string()))?;
        Some(format!("{}, {:x?}: {fault}", entry.name, entry.contract))
    };
    let refusals: Vec<String> = entries.par_iter().with_max_len(1).filter_map(refusal).collect();
    assert!(refusals.is_empty(), "on {} with {:?}: {refusals:#?}", backend.name(), rules.names());
}

fn usual_and_strictest(backend: Backend) -> Vec<Rules> {
    let mut rules = vec![backend.usual_rules(), strictest(backend)];
    rules.dedup();
    rules
}

#[test]
fn the_kernels_by_size_for_every_modulus() {
    for backend in widest_backends() {
        for rules in usual_and_strictest(backend) {
            prove(&by_size(backend, rules, |_, _| true), backend, rules);
        }
    }
}

#[test]
fn the_papers_kernels() {
    for backend in widest_backends() {
        for rules in usual_and_strictest(backend) {
            prove(&papers(backend, rules, None), backend, rules);
        }
    }
}

fn prove_own_kernels(p: BigUint, rules: impl Fn(Backend) -> Rules) {
    let modulus = Modulus { p };
    for backend in widest_backends() {
        let Declaration { engines, shaped, .. } =
            Declaration::new(backend, rules(backend), &modulus);
        prove(&[engines, shaped].concat(), backend, rules(backend));
    }
    for backend in paper_backends() {
        let mut entries = Declaration::new(backend, rules(backend), &modulus).engines;
        entries.retain(|entry| matches!(entry.contract, Contract::Paper(_)));
        if !entries.is_empty() {
            prove(&entries, backend, rules(backend));
        }
    }
}

#[test]
fn the_own_kernels_of_the_built_in_sets_and_of_known_schemes() {
    let primes = "2^216*3^137-1 2^250*3^159-1 2^305*3^192-1 2^372*3^239-1 2^486*3^301-1
        2^501*3^316*41-1 5*2^248-1 3*2^324-1 65*2^376-1 27*2^500-1 17*2^664-1 2^521-1 2^127*3-1
        2^256-2^32-977 2^256-2^224+2^192+2^96-1 2^448-2^224-1 3 431 2^32-1 2^64-1 2^256-1
        2^255-19 2^384-2^128-2^96+2^32-1 2^224-2^96+1 2^192-2^64-1 2^64-2^32+1 2^511-187";
    for prime in primes.split_whitespace() {
        prove_own_kernels(prime.parse::<Modulus>().unwrap().p, Backend::usual_rules);
    }
}

/// Words of 0, 1 and `B − 1` make sums that nearly always equal others, and carries that take cases.
#[test]
fn the_own_kernels_of_sparse_moduli() {
    const ONES: u32 = u32::MAX;
    let low = [3, 0, ONES, 1, ONES, 0, 1, ONES, ONES, ONES, 1, 1];
    let high = [0, 0, 0, ONES, 0, 0, 1, 0, 1, 1, 1, 0x1540_0001];
    prove_own_kernels(BigUint::new([low, high].concat()), Backend::usual_rules);
    prove_own_kernels(BigUint::new(vec![ONES, 0, 0, ONES]), Backend::usual_rules);
}

/// Each size has moduli with no spare bit, or as many as each bound needs, or just too few. `p + 1`
/// ends in none, a few, half or all of its digits as zeros. A third of them are compiled under the
/// strictest rules. `SIKE_ARM_MODULI` asks for more.
#[test]
fn the_own_kernels_of_moduli_of_every_size_and_shape() {
    let mut rng = fastrand::Rng::with_seed(0x51ce);
    let power = |bits: usize| BigUint::from(1u8) << bits;
    for index in 0..moduli() {
        let spare = [rng.usize(0..7), rng.usize(0..=24)][rng.usize(..2)];
        let bits = 32 * (1 + index % (MAX_BITS / 32)) - spare;
        let top = [255, 128, 170, 171, rng.u8(128..)][rng.usize(..5)];
        let ones = [2, 33, 60, 130, bits / 2, bits - 8][rng.usize(..6)].clamp(2, bits);
        let sparse = rng.bool();
        let word = |_| if sparse { [0, 1, u32::MAX][rng.usize(..3)] } else { rng.u32(..) };
        let low = BigUint::new((0..MAX_BITS / 32).map(word).collect()) % power(bits - 8);
        let p = (low + power(bits - 8) * top) | (power(ones) - 1u8);
        prove_own_kernels(p, if index % 3 == 2 { strictest } else { Backend::usual_rules });
    }
}

/// Moduli just below a round number, and sums of a few powers of two, at every offset in a word or limb.
#[test]
fn the_products_of_moduli_with_few_terms() {
    let mut rng = fastrand::Rng::with_seed(0x5ba9e);
    let power = |bits: usize| BigUint::from(1u8) << bits;
    for index in 0..moduli() {
        let bits = if index % 4 == 0 { 64 * rng.usize(2..=9) } else { rng.usize(100..600) };
        let factor = [1, rng.u32(1..64), rng.u32(1..)][rng.usize(..3)];
        let mut p = power(bits - factor.ilog2() as usize) * factor;
        for _ in 0..[0, 0, 1, 3][rng.usize(..4)] {
            let term = power(rng.usize(1..bits - 2));
            p = if rng.bool() { p + term } else { p - term };
        }
        let c = [0, rng.u64(..1024), rng.u64(..)][rng.usize(..3)] | 1;
        prove_products(p - c, index % 3 == 2);
    }
}

/// Every length of `c` that folds, or just does not, at every offset in a word or limb.
#[test]
fn the_products_of_moduli_that_fold() {
    let mut rng = fastrand::Rng::with_seed(0xf01d);
    for index in 0..moduli() {
        let (bits, spare) =
            (32 * rng.usize(5..=[9, 9, 17, 32][index % 4]), rng.usize(..[1, 4, 48][index % 3]));
        let len = rng.u32(2..=[8, 32, 49][index / 3 % 3]);
        let c = [(1 << len) - 1, 1 << (len - 1), rng.u64(..1 << len)][rng.usize(..3)] | 1;
        prove_products((BigUint::from(1u8) << (bits - spare)) - c, index % 5 == 4);
    }
}

fn prove_products(p: BigUint, is_strict: bool) {
    let modulus = Modulus { p };
    for backend in widest_backends() {
        let rules = if is_strict { strictest(backend) } else { backend.usual_rules() };
        prove(&by_shape(backend, rules, &modulus), backend, rules);
    }
}

fn moduli() -> usize {
    std::env::var("SIKE_ARM_MODULI").map_or(64, |count| count.parse().unwrap())
}
