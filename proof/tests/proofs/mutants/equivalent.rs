//! The mutants that are right kernels too, each with the reason. None of this asks the checker.

use super::change::{immediate, parts};
use sike_arm_checker::{Architecture, Contract};
use sike_arm_proof::Entry;

/// Those that no rule covers: how the kernel's name starts, the line that is changed, and the reason.
const LISTED: [[&str; 3]; 12] = [
    ["fp2-", "// .quad 0x0000000000000000", "the constant only fills a vector"],
    ["fp2-", "// .quad 0x000000010000000f", "a sum does not read −1/p, in the high lane"],
    ["fp-high-columns", "movi v27.2d, #0", "only the top 32 bits are read, and they stay zero"],
    ["fp-square-columns", "vldr d24, [r14, #0]", "only the other half of that vector is read"],
    ["fp-square-columns", "vldr d11, [r1, #152]", "that half only makes lanes that are not read"],
    ["fp-square-columns", "vldr d4, [r14, #32]", "nothing reads that half, or its slot again"],
    ["fp-mul", "lsr x27, x27, #30", SHORT_COLUMN],
    ["fp-mul", "ubfx x23, x3, #16, #48", SHORT_COLUMN],
    ["fp-square", "lsr x24, x21, #30", SHORT_COLUMN],
    ["fp-square", "add x0, x13, x2", TOP_BIT],
    ["fp-square", "add r2, r6, r2", TOP_BIT],
    [
        "fp2-add",
        "sbc r9, r11, #0",
        "only the top bit is read, and the difference left the same there",
    ],
];

const SHORT_COLUMN: &str = "the column has too few terms to reach its top bit";
const TOP_BIT: &str = "the addend is at most a top bit, which is its own negative";

/// Returns why `entry` computes the same when `new` replaces `lines[at]`, if that is known.
pub fn reason(entry: &Entry, lines: &[&str], at: usize, new: &str) -> Option<&'static str> {
    let (old, is_aarch64) = (lines[at], entry.kernel.architecture == Architecture::AArch64);
    let (table, word_bytes) = if is_aarch64 { ("[x2, ", 8) } else { ("[r3, ", 4) };
    let offset_in_table =
        |line: &str| Some(immediate(line).filter(|x| x.0.ends_with(table))?.1 as usize);
    let words_of_ones = match entry.contract {
        Contract::Field(_, _, zeros) => 0..zeros,
        _ => 0..0,
    };
    let loads_ones = |line: &str| {
        offset_in_table(line).is_some_and(|offset| words_of_ones.contains(&(offset / word_bytes)))
    };
    let loads_this_line = |line: &&str| {
        let bytes = if parts(line).1.starts_with('q') { 16 } else { 8 };
        offset_in_table(line).is_some_and(|x| (x / 8..(x + bytes) / 8).contains(&at))
    };
    let mut sources = lines[..at].iter().chain([&new]).rev();
    let source = sources.find(|line| destination(line) == destination(old));

    if old == "nop" {
        Some("it only parts two instructions, for an erratum")
    } else if parts(old).0.strip_suffix('s') == Some(parts(new).0) {
        (!is_flag_read(&lines[at + 1..])).then_some("nothing reads the flag")
    } else if loads_ones(old) && source.is_some_and(|line| loads_ones(line)) {
        Some("another word of the modulus serves, since both are all ones")
    } else if is_idle_load(old, &lines[at + 1..])
        && (new.is_empty() || is_idle_load(new, &lines[at + 1..]))
    {
        Some("nothing reads that half of the vector")
    } else if old.starts_with("// .quad") && !lines.iter().any(loads_this_line) {
        Some("the constant is never loaded")
    } else {
        LISTED.iter().find(|x| entry.name.starts_with(x[0]) && old == x[1]).map(|x| x[2])
    }
}

fn destination(line: &str) -> Option<&str> {
    parts(line).1.split(',').next()
}

/// Returns whether `line` loads a D register that the `later` lines do not name, alone or as half of a
/// Q register, before they load it again.
fn is_idle_load(line: &str, later: &[&str]) -> bool {
    let Some(number) = line.strip_prefix("vldr d").and_then(|rest| rest.split(',').next()) else {
        return false;
    };
    let names = [format!("d{number}"), format!("q{}", number.parse::<u8>().unwrap() / 2)];
    let is_named = |line: &&&str| {
        line.split([' ', ',', '[']).any(|word| names.iter().any(|name| name == word))
    };
    later.iter().find(is_named).is_none_or(|line| line.starts_with(&format!("vldr d{number},")))
}

/// Returns whether one of `lines` reads the carry flag before another sets it.
fn is_flag_read(lines: &[&str]) -> bool {
    let reads = |line: &&str| match parts(line).0 {
        "adc" | "adcs" | "sbc" | "sbcs" | "csel" => Some(true),
        "adds" | "subs" | "cmp" => Some(false),
        _ => None,
    };
    lines.iter().find_map(reads).unwrap_or(false)
}
