//! Random instances of each form, on four general and four vector registers.

use crate::machine::Architecture;
use crate::machine::forms::{self, Lane, Operation};
use fastrand::Rng;

/// The number of the first general register.
pub const FIRST_GENERAL: usize = 4;
/// Where the result has 32 bytes for loads and stores.
pub const SCRATCH: usize = 112;

/// A form with one choice of its operands' kinds.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    architecture: Architecture,
    mnemonic: &'static str,
    kinds: &'static str,
    operation: Operation,
}

pub fn shapes(architecture: Architecture) -> Vec<Shape> {
    let of_form = |&(mnemonic, alternatives, operation): &forms::Form| {
        alternatives.split('|').map(move |kinds| Shape { architecture, mnemonic, kinds, operation })
    };
    forms::all(architecture).iter().flat_map(of_form).collect()
}

impl Shape {
    pub fn is_scalar(&self) -> bool {
        self.kinds.starts_with(['x', 'w', 'r']) && !self.mnemonic.starts_with('v')
    }

    /// An instruction, and any others that it needs.
    pub fn instance(&self, rng: &mut Rng) -> String {
        let count = rng.usize(..32);
        let lines = match (self.mnemonic, self.kinds) {
            ("push", _) => "push {r4, r5, r7}; ldr r6, [sp, #8]; ldr r7, [sp, #0]; add sp, sp, #12",
            ("pop", _) | (_, "sp sp #") => {
                "sub sp, sp, #12; str r4, [sp, #8]; str r5, [sp, #4]; add sp, sp, #4; pop {r6, r7}"
            }
            ("vpush", "{s}") => "vpush {s1-s3}; pop {r4, r5, r6}",
            ("vpush", "{d}") => "vpush {d1-d2}; pop {r4, r5, r6, r7}",
            ("vpop", "{s}") => "push {r4, r5, r7}; vpop {s6-s8}",
            ("vpop", "{d}") => "push {r4, r5, r6, r7}; vpop {d3-d4}",
            ("vstmia", _) => {
                &format!("add r12, r0, #{SCRATCH}; vstmia r12!, {{d1-d3}}; str r4, [r12, #4]")
            }
            ("vldmdb", _) => &format!(
                "add r12, r0, #{}; vldmdb r12!, {{d5-d6}}; ldr r4, [r12, #4]",
                SCRATCH + 24
            ),
            ("ubfx", _) => {
                let start = between(0, 63, rng);
                &format!("ubfx x4, x5, #{start}, #{}", between(1, 64 - start as i32, rng))
            }
            ("ushl", _) => &format!("movi v2.4s, #{count}; ushl v0.4s, v1.4s, v2.4s"),
            ("vshl.u32", _) => &format!("vmov.i32 q2, #{count}; vshl.u32 q0, q1, q2"),
            _ => return self.lone_instruction(rng),
        };
        lines.replace("; ", "\n")
    }

    fn lone_instruction(&self, rng: &mut Rng) -> String {
        loop {
            let kinds = self.kinds.split_whitespace();
            let operands: Vec<String> = kinds.map(|kind| self.operand(kind, rng)).collect();
            if !matches!(self.operation, Operation::LongProduct { .. })
                || operands[0] != operands[1]
            {
                return format!("{} {}", self.mnemonic, operands.join(", "));
            }
        }
    }

    fn operand(&self, kind: &str, rng: &mut Rng) -> String {
        let (number, is_arm) = (rng.usize(..4), self.architecture == Architecture::Arm);
        match kind {
            // Beside an immediate, that register's number would mean `sp`.
            "x" if self.operation != Operation::Compare && rng.usize(..8) == 0 => "xzr".into(),
            "x" | "w" | "r" => format!("{kind}{}", FIRST_GENERAL + number),
            "s" => format!("s{}", rng.usize(..16)),
            "d" if is_arm => format!("d{}", rng.usize(..8)),
            "d" | "q" => format!("{kind}{number}"),
            "2s" | "4s" | "2d" | "16b" => format!("v{number}.{kind}"),
            "e" if is_arm => format!("d{}[{}]", rng.usize(..8), number % 2),
            "e" => format!("v{number}.s[{}]", rng.usize(..4)),
            "[]" if is_arm => format!("[r0, #{}]", SCRATCH + 4 * number),
            "[]" => format!("[x8, #{}]", SCRATCH + 16 * (number % 2)),
            "lsl" if self.mnemonic == "bic" => format!("lsl #{}", 8 * number),
            "lsl" => format!("lsl #{}", between(0, self.architecture.word_bits() - 1, rng)),
            "#" => format!("#{:#x}", self.immediate(rng)),
            literal => literal.into(),
        }
    }

    /// One that the instruction can encode.
    fn immediate(&self, rng: &mut Rng) -> u64 {
        let byte = between(0, 255, rng);
        match (self.operation, self.mnemonic) {
            (Operation::Lanes(Lane::ShiftLeft | Lane::Extract, bits), _) => {
                between(0, bits - 1, rng)
            }
            (Operation::Lanes(Lane::TopField(_), bits), _) => between(1, bits - 1, rng),
            (Operation::Lanes(Lane::ShiftRight { .. }, bits), _) => between(1, bits, rng),
            (Operation::Lanes(Lane::Copy, 64), _) => {
                u64::from_le_bytes(std::array::from_fn(|i| 255 * (byte >> i & 1) as u8))
            }
            (_, "movw" | "movt") => between(0, 65535, rng),
            _ if self.architecture == Architecture::AArch64 => byte,
            (Operation::Chain { .. }, _) if rng.usize(..4) == 0 => u32::MAX.into(),
            _ => byte << (8 * rng.usize(..4)),
        }
    }
}

/// A number from `low` to `high`, and as often as not one of those.
fn between(low: i32, high: i32, rng: &mut Rng) -> u64 {
    [low, high, rng.i32(low..=high), rng.i32(low..=high)][rng.usize(..4)] as u64
}
