//! Every kernel that a back end can ship.

use crate::contracts;
use crate::entry::Entry;
use sike_arm_codegen::fp::by_shape::{self, Method, Operation};
use sike_arm_codegen::fp::by_size::{Family, Key, families, picks};
use sike_arm_codegen::fp2::{Engine, Form, Kernel};
use sike_arm_codegen::papers::{self, Task};
use sike_arm_codegen::{Backend, Isa, Modulus, Rules};

/// What `prime_field!` gives one modulus on one back end.
#[derive(Default)]
pub struct Declaration {
    /// The kernels of its engines, those of the vector one first.
    pub engines: Vec<Entry>,
    /// Its own products in Fp, likewise.
    pub shaped: Vec<Entry>,
    /// The whole operations by size that the library picks for it.
    pub picked: Vec<Entry>,
    /// Its products in Fp may loop over tiles.
    pub may_tile: bool,
    /// A note on each fallback.
    pub notes: Vec<String>,
}

impl Declaration {
    /// Generates the kernels, for a platform with these `rules`.
    pub fn new(backend: Backend, rules: Rules, modulus: &Modulus) -> Self {
        let mut declaration = Self::default();
        let Self { engines, shaped, picked, may_tile, notes } = &mut declaration;
        let Some(isa) = backend.isa() else {
            notes.push("the portable back end has no assembly".into());
            return declaration;
        };
        for part in backend.parts().into_iter().rev() {
            match Engine::new(part, modulus) {
                Err(reason) => notes.push(format!("no engine on {}: {reason}", part.name())),
                Ok(engine) => {
                    if matches!(part, Backend::Paper(_)) && engine.separated.is_none() {
                        notes
                            .push("p is not of the paper's shape, so the products are ours".into());
                    }
                    // Beside a vector engine, the scalar one serves the plain Fp2.
                    let prefix = if engines.is_empty() { "fp2" } else { "fp2-scalar" };
                    engines.extend(engine_entries(prefix, &engine, modulus, (isa, rules)));
                }
            }
        }
        if engines.is_empty() {
            notes.push("Fp2 runs on the kernels of Fp, and so does `field::run`".into());
        }
        *shaped = by_shape(backend, rules, modulus);
        let mut by_size = picks(isa, modulus);
        by_size.retain(|(family, _)| shaped.is_empty() || ["add", "sub"].contains(&family.name));
        let is_unrolled =
            !shaped.is_empty() || by_size.iter().any(|(family, _)| family.name == "mul");
        if !is_unrolled {
            notes.push("a product in Fp loops over tiles, which serve every modulus".into());
        }
        *may_tile = !is_unrolled || matches!(backend, Backend::Vector(_));
        picked.extend(by_size.iter().map(|(family, key)| family_entry(family, *key, (isa, rules))));
        declaration
    }
}

fn engine_entries(
    prefix: &str,
    engine: &Engine,
    modulus: &Modulus,
    platform: (Isa, Rules),
) -> Vec<Entry> {
    let purpose = match &engine.form {
        Form::Words(bounds) if bounds.tight == 1 => "engine, in words below p".into(),
        Form::Words(bounds) => format!("engine, in words below {}p", bounds.tight),
        Form::Lanes(s) => format!("engine, in {} limbs of {} bits", s.limbs, s.radix),
    };
    let entry = |(name, kernel): (&str, Kernel)| {
        let words = [format!("{prefix}-{}", name.replace('_', "-")), purpose.clone()];
        let draft = engine.generate(kernel)?;
        Some(Entry::new(words, draft, platform, contracts::of_engine(kernel, modulus, engine)))
    };
    Kernel::ALL.into_iter().filter_map(entry).collect()
}

/// The products in Fp that `backend` makes for this `modulus`, those of its vector part first.
pub fn by_shape(backend: Backend, rules: Rules, modulus: &Modulus) -> Vec<Entry> {
    let Some(isa) = backend.isa() else { return Vec::new() };
    let methods = backend.parts().into_iter().rev().filter_map(|part| Method::new(part, modulus));
    let folds = by_shape::folds(backend, modulus);
    let entries = |(method, prefix): (Method, &str)| {
        let purpose = format!("Fp, by shape, in digits of {} bits", method.radix());
        Operation::ALL.map(|(name, operation)| {
            let (words, draft) =
                ([format!("{prefix}-{name}"), purpose.clone()], method.generate(operation));
            Entry::new(words, draft, (isa, rules), contracts::of_product(operation, modulus, folds))
        })
    };
    methods.zip(["fp", "fp-scalar"]).flat_map(entries).collect()
}

fn family_entry(family: &Family, key: Key, (isa, rules): (Isa, Rules)) -> Entry {
    let words = [family.kernel_name(key), "Fp, by size".into()];
    Entry::new(words, (family.generate)(isa, key), (isa, rules), contracts::of_family(family, key))
}

/// The kernels by size of `backend` that are `wanted`, by their family and their name.
pub fn by_size(
    backend: Backend,
    rules: Rules,
    wanted: impl Fn(&Family, &str) -> bool,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (family, isa) in families(backend).iter().filter_map(|x| Some((x, backend.isa()?))) {
        let keys = family.keys.iter().filter(|&&key| wanted(family, &family.kernel_name(key)));
        entries.extend(keys.map(|&key| family_entry(family, key, (isa, rules))));
    }
    entries
}

/// The papers' kernels on `backend`: all of them, or those that serve one `modulus`.
pub fn papers(backend: Backend, rules: Rules, modulus: Option<&Modulus>) -> Vec<Entry> {
    let Some(isa) = backend.isa() else { return Vec::new() };
    let serves = |task: &Task, modulus: &Modulus| match task {
        Task::SidhReduction(own) | Task::ModularProduct(own) => own.p == modulus.p,
        _ => task.bits(isa) == modulus.bits().next_multiple_of(isa.word_bits()),
    };
    let mut kernels = papers::kernels(backend);
    kernels.retain(|kernel| modulus.is_none_or(|modulus| serves(&kernel.task, modulus)));
    let entry = |kernel: &papers::Kernel| {
        let words =
            [format!("paper-{}", kernel.name().replace('_', "-")), "feature `papers`".into()];
        Entry::new(words, kernel.generate(), (isa, rules), contracts::of_task(&kernel.task))
    };
    kernels.iter().map(entry).collect()
}
