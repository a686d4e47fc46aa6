//! Chooses the back ends for the target, and writes the kernels that need no particular modulus.

use sike_arm_codegen::fp::by_size::{self, Family, Key};
use sike_arm_codegen::{Assembly, Backend, Isa, Rules, Signature, Target, papers};
use std::path::Path;
use std::{env, fs, thread};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = match Target::new(|name| env::var(name).ok()) {
        Ok(target) => target,
        Err(reason) => return println!("cargo::error={reason}"),
    };
    if matches!(target.base, Backend::Paper(_)) && !cfg!(feature = "papers") {
        let name = target.base.name();
        return println!("cargo::error=the back end {name} needs the feature `papers` of sike-arm");
    }
    announce(&target);
    let (backend, rules, tables) = (target.widest(), target.rules, cfg!(feature = "tables"));
    write(
        "target.rs",
        &format!(
            "target!($ {:?}, {:?}, {}, {tables});",
            backend.name(),
            rules.names(),
            target.limb_bits
        ),
    );

    let isa = || backend.isa().expect("the portable back end has no kernels");
    write(
        "by_size.rs",
        &in_parallel(&by_size::families(backend), |family| list_family(isa(), rules, family)),
    );
    if cfg!(feature = "papers") {
        let kernels = papers::kernels(backend);
        write("papers.rs", &in_parallel(&kernels, |kernel| declare_paper(isa(), rules, kernel)));
    }
}

/// Tells the library what was chosen.
fn announce(target: &Target) {
    println!("cargo::rustc-check-cfg=cfg(sike_arm_limb, values(\"32\", \"64\"))");
    println!("cargo::rustc-check-cfg=cfg(sike_arm_memcheck)");
    println!("cargo::rustc-cfg=sike_arm_limb=\"{}\"", target.limb_bits);
    let is_for_speed = matches!(env::var("OPT_LEVEL").as_deref(), Ok("2" | "3"));
    for (name, set) in [
        ("assembly", target.base != Backend::Portable),
        ("vector", matches!(target.widest(), Backend::Vector(_))),
        ("paper", matches!(target.base, Backend::Paper(_))),
        ("detects", target.detected.is_some()),
        ("thumb1", target.is_thumb1),
        (
            "copies_in_pieces",
            matches!(target.base.isa(), Some(Isa::CortexM { .. })) && is_for_speed,
        ),
    ] {
        println!("cargo::rustc-check-cfg=cfg(sike_arm_{name})");
        if set {
            println!("cargo::rustc-cfg=sike_arm_{name}");
        }
    }
    println!("cargo::rustc-env=SIKE_ARM_RULES={}", target.rules.names());
    let scalar = target.base.parts().first().copied().unwrap_or(Backend::Portable);
    for (role, backend) in
        [("SCALAR", scalar), ("BASE", target.base), ("DETECTED", target.widest())]
    {
        println!("cargo::rustc-env=SIKE_ARM_{role}_BACKEND={}", backend.name());
    }
}

fn list_family(isa: Isa, rules: Rules, family: &Family) -> String {
    let entry = |&key: &Key| {
        let assembly = (family.generate)(isa, key).compile(rules);
        let call = match assembly.signature {
            _ if family.is_tile => "tile",
            Signature::InMemory => "in_memory",
            Signature::InRegisters => "in_registers",
        };
        let kernel = write_kernel(&family.kernel_name(key), &assembly);
        format!("({}, {}, {}) => {call} {kernel},\n", key.size, key.shape, key.option)
    };
    let entries: String = family.keys.iter().map(entry).collect();
    format!(
        "family! {{ {}: {},\n{entries}}}\n",
        family.name,
        if family.is_tile { "Tile" } else { "Whole" }
    )
}

fn declare_paper(isa: Isa, rules: Rules, kernel: &papers::Kernel) -> String {
    let (lengths, assembly) = (kernel.task.lengths(isa), kernel.generate().compile(rules));
    let function = write_kernel(&kernel.name(), &assembly);
    format!("paper!({lengths:?}, {:?}, {function});\n", assembly.constants)
}

/// Writes a kernel's text. Returns a name for its function, and the arguments that `__kernel!` takes.
fn write_kernel(name: &str, assembly: &Assembly) -> String {
    write(&format!("{name}.s"), &assembly.text);
    format!("{}(include_str!(\"{name}.s\"), {})", name.replace('-', "_"), assembly.needs())
}

fn write(file: &str, contents: &str) {
    let path = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join(file);
    fs::write(&path, contents).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
}

/// Maps `items`, each on a thread of its own, and joins the results.
fn in_parallel<T: Sync>(items: &[T], work: impl Fn(&T) -> String + Sync) -> String {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the generator failed")).collect()
    })
}
