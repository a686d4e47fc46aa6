//! Changes one line of a right listing. The checker must refuse it, unless it is known to be right too.

mod change;
mod equivalent;

use crate::{backends, widest_backends};
use change::Change::{self, *};
use fastrand::Rng;
use rayon::prelude::*;
use sike_arm_codegen::Backend;
use sike_arm_proof::{Declaration, Entry, by_size};
use std::collections::BTreeMap;

const P434: &str = "2^216*3^137-1";
/// How often each kernel gets each change.
const SAMPLES: usize = 16;

fn declaration(backend: Backend, modulus: &str) -> Declaration {
    Declaration::new(backend, backend.usual_rules(), &modulus.parse().unwrap())
}

/// Makes each of the `changes` at up to `count` lines of each entry, and counts what becomes of them.
fn verdicts(entries: &[Entry], changes: &[Change], count: usize) -> BTreeMap<String, usize> {
    let mut tally = BTreeMap::new();
    for entry in entries {
        entry.prove().expect("it is right as it stands");
        let (lines, rng) = (entry.kernel.text.lines().collect::<Vec<_>>(), &mut Rng::with_seed(1));
        let mut mutants: Vec<(usize, String)> = Vec::new();
        for change in changes {
            let mutant = |at| Some((at, change.apply(&lines, at, rng)?));
            let all: Vec<_> = (0..lines.len()).filter_map(mutant).collect();
            mutants.extend(rng.choose_multiple(all, count.min(lines.len())));
        }
        let verdict = |(at, new): &(usize, String)| {
            let listing = [&lines[..*at], &[new], &lines[at + 1..]].concat().join("\n");
            if entry.with_listing(&listing).unwrap().prove().is_err() {
                return "refused".into();
            }
            let Entry { name, kernel, .. } = entry;
            let place = format!("{name} for {:?}, line {}", kernel.architecture, at + 1);
            match equivalent::reason(entry, &lines, *at, new) {
                Some(reason) => format!("equivalent: {reason}"),
                None => format!("unexplained: {place}, {new:?} for {:?}", lines[*at]),
            }
        };
        for verdict in mutants.par_iter().map(verdict).collect::<Vec<String>>() {
            *tally.entry(verdict).or_default() += 1;
        }
    }
    println!("{changes:?}: {tally:#?}");
    assert!(tally["refused"] > 0 && !tally.keys().any(|x| x.starts_with("unexplained")));
    tally
}

fn products() -> Vec<Entry> {
    let engines = backends().flat_map(|backend| declaration(backend, P434).engines);
    engines.filter(|entry| entry.name == "fp2-mul").collect()
}

#[test]
fn a_product_needs_every_multiplication() {
    assert_eq!(verdicts(&products(), &[DropMultiplication], usize::MAX).len(), 1);
}

#[test]
fn a_product_needs_every_carry() {
    verdicts(&products(), &[LoseCarry], usize::MAX);
}

#[test]
fn each_kind_of_kernel_is_refused_after_each_kind_of_change() {
    let mut entries = Vec::new();
    for backend in widest_backends() {
        let Declaration { engines, shaped, picked, .. } = declaration(backend, P434);
        let tiles = by_size(backend, backend.usual_rules(), |family, name| {
            family.is_tile && name == family.kernel_name(*family.keys.last().unwrap())
        });
        let product = by_size(backend, backend.usual_rules(), |_, name| name == "fp-mul-7-3-0");
        let [folded, mersenne] = ["2^255-19", "2^127-507"].map(|p| declaration(backend, p).shaped);
        entries.extend([engines, shaped, folded, mersenne, picked, product, tiles].concat());
    }
    verdicts(&entries, &[LoseCarry, Drop, Alter, SwapRegister, Number, Constant], SAMPLES);
}
