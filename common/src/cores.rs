//! The AArch64 cores that finish a 64-bit product in about a cycle. On them the scalar back end beats
//! NEON. Both `-C target-cpu` and detection go by this table.

const ARM: u8 = 0x41;
const QUALCOMM: u8 = 0x51;
const APPLE: u8 = 0x61;
const MICROSOFT: u8 = 0x6d;

/// A core's name for `target-cpu`, and the implementer and part number in its MIDR_EL1. Those are from
/// Linux's `cputype.h` and LLVM's `Host.cpp`. Every core of Apple's counts too.
pub const FAST_MULTIPLIERS: &[(&str, u8, u16)] = &[
    ("cortex-a78", ARM, 0xd41),
    ("cortex-a78ae", ARM, 0xd42),
    ("cortex-a78c", ARM, 0xd4b),
    ("cortex-a710", ARM, 0xd47),
    ("cortex-a715", ARM, 0xd4d),
    ("cortex-a720", ARM, 0xd81),
    ("cortex-a720ae", ARM, 0xd89),
    ("cortex-a725", ARM, 0xd87),
    ("cortex-x1", ARM, 0xd44),
    ("cortex-x1c", ARM, 0xd4c),
    ("cortex-x2", ARM, 0xd48),
    ("cortex-x3", ARM, 0xd4e),
    ("cortex-x4", ARM, 0xd82),
    ("cortex-x925", ARM, 0xd85),
    ("gb10", ARM, 0xd85),
    ("c1-pro", ARM, 0xd8b),
    ("c1-premium", ARM, 0xd90),
    ("c1-ultra", ARM, 0xd8c),
    ("neoverse-n2", ARM, 0xd49),
    ("neoverse-n3", ARM, 0xd8e),
    ("neoverse-v1", ARM, 0xd40),
    ("neoverse-512tvb", ARM, 0xd40),
    ("neoverse-v2", ARM, 0xd4f),
    ("grace", ARM, 0xd4f),
    ("neoverse-v3", ARM, 0xd84),
    ("neoverse-v3ae", ARM, 0xd83),
    ("cobalt-100", MICROSOFT, 0xd49),
    ("oryon-1", QUALCOMM, 0x001),
];

/// Returns whether `cpu`, a value of `target-cpu`, is such a core.
pub fn names_fast_multiplier(cpu: &str) -> bool {
    cpu.starts_with("apple-") || FAST_MULTIPLIERS.iter().any(|&(name, ..)| name == cpu)
}

/// Returns whether `midr`, a value of MIDR_EL1, is that of such a core.
pub fn identifies_fast_multiplier(midr: u64) -> bool {
    implementer(midr) == APPLE || name(midr).is_some()
}

/// Returns whether `midr` is that of such a core whose NEON multiplies in two pipes, and which
/// shares its chip with no narrower core.
pub fn identifies_wide_vectors(midr: u64) -> bool {
    name(midr).is_some_and(|name| name.starts_with("neoverse-v"))
}

/// Returns whether `cpu`, a value of `target-cpu`, is such a core.
pub fn names_wide_vectors(cpu: &str) -> bool {
    FAST_MULTIPLIERS.iter().any(|&(name, implementer, part)| {
        name == cpu && identifies_wide_vectors(u64::from(implementer) << 24 | u64::from(part) << 4)
    })
}

fn implementer(midr: u64) -> u8 {
    (midr >> 24) as u8
}

/// The core's first name in the table.
fn name(midr: u64) -> Option<&'static str> {
    let identity = (implementer(midr), (midr >> 4) as u16 & 0xfff);
    FAST_MULTIPLIERS.iter().find(|core| (core.1, core.2) == identity).map(|core| core.0)
}
