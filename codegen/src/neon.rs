//! The vector instructions that the kernels use, on AArch64 and on ARMv7.
//!
//! A *limb* is two 32-bit lanes, real and imaginary, in one half of a register. A *pair* is a
//! register of two limbs. A *column* is a register of two 64-bit sums.

use crate::machine::{Class, Core, Draft, Isa, Program, Signature, Unit, Value};
use crate::prelude::*;

/// The low (0) or high (1) half of a register.
#[derive(Clone, Copy)]
pub struct Limb {
    pub pair: Value,
    pub half: usize,
}

/// What a limb is multiplied by.
#[derive(Clone, Copy)]
pub enum Multiplier {
    /// One of a register's four lanes, for both of the limb's.
    Lane(Value, usize),
    /// Another limb, lane by lane. On AArch64 it must be in the same half as the first.
    Limb(Limb),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

impl Sign {
    pub fn flipped(self) -> Self {
        if self == Self::Plus { Self::Minus } else { Self::Plus }
    }

    pub fn mnemonic(self) -> &'static str {
        if self == Self::Plus { "add" } else { "sub" }
    }
}

/// What an instruction treats a register as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One limb, in the low half.
    Limb,
    Pair,
    Column,
}

impl Form {
    pub fn bytes(self) -> usize {
        if self == Self::Limb { 8 } else { 16 }
    }
}

pub struct Neon {
    pub program: Program,
}

const HALVES: [&str; 2] = ["l", "h"];

impl Neon {
    pub fn new(isa: Isa) -> Self {
        Self { program: Program::new(isa, Signature::InMemory) }
    }

    /// The kernel is to be scheduled for its instruction set's model core.
    pub fn finish(self) -> Draft {
        let core = if self.is_aarch64() { &Core::CORTEX_A53 } else { &Core::CORTEX_A15 };
        Draft { program: self.program, core: Some(core) }
    }

    pub fn is_aarch64(&self) -> bool {
        self.program.isa == Isa::AArch64
    }

    fn choose<'a>(&self, aarch64: &'a str, armv7: &'a str) -> &'a str {
        if self.is_aarch64() { aarch64 } else { armv7 }
    }

    /// Spells an instruction whose `registers` all have one form. `kind` is ARMv7's type letter.
    fn spell(
        &self,
        name: &str,
        kind: char,
        form: Form,
        registers: usize,
        tail: &str,
    ) -> (Unit, String) {
        let mut text = match (self.is_aarch64(), kind) {
            (true, 'i') => name.to_string(),
            (true, _) => format!("{kind}{name}"),
            (false, _) => format!("v{name}.{kind}{}", if form == Form::Column { 64 } else { 32 }),
        };
        for index in 0..registers {
            text += if index == 0 { " " } else { ", " };
            text += &match (self.is_aarch64(), form) {
                (true, Form::Limb) => format!("v%{index}.2s"),
                (true, Form::Pair) => format!("v%{index}.4s"),
                (true, Form::Column) => format!("v%{index}.2d"),
                (false, Form::Limb) => format!("d%l{index}"),
                (false, _) => format!("q%{index}"),
            };
        }
        (if form == Form::Limb { Unit::Narrow } else { Unit::Wide }, text + tail)
    }

    fn simple(&mut self, name: &str, kind: char, form: Form, reads: &[Value], tail: &str) -> Value {
        let (unit, text) = self.spell(name, kind, form, 1 + reads.len(), tail);
        self.program.define(Class::Vector, unit, text, reads)
    }

    fn wide(&mut self, aarch64: &str, armv7: &str, reads: &[Value]) -> Value {
        self.program.define(Class::Vector, Unit::Wide, self.choose(aarch64, armv7), reads)
    }

    /// The limb at `index` of the element at `base`, in the low half.
    pub fn limb(&mut self, base: Value, index: usize) -> Value {
        self.program.input(Class::Vector, base, 8 * index, 8)
    }

    /// The limbs at `index` and `index + 1` of the element at `base`. On AArch64 `index` must be even.
    pub fn pair(&mut self, base: Value, index: usize) -> Value {
        self.program.input(Class::Vector, base, 8 * index, 16)
    }

    /// The pair of two limbs.
    pub fn join(&mut self, low: Value, high: Value) -> Value {
        if self.is_aarch64() {
            self.wide("zip1 v%0.2d, v%1.2d, v%2.2d", "", &[low, high])
        } else {
            self.program.update(low, Unit::Narrow, "vmov d%h0, d%l1", &[high])
        }
    }

    /// The limb at `index` of the element at `base`, and a limb of zeros.
    pub fn padded_limb(&mut self, base: Value, index: usize) -> Value {
        let limb = self.limb(base, index);
        // AArch64 clears the high half when it loads the low one.
        if self.is_aarch64() {
            limb
        } else {
            self.program.update(limb, Unit::Narrow, "vmov.i32 d%h0, #0", &[])
        }
    }

    /// Four 32-bit constants, as lanes.
    pub fn constants(&mut self, lanes: &[i32]) -> Value {
        let lane = |i: usize| u64::from(lanes.get(i).copied().unwrap_or(0) as u32);
        self.program.table_entry(Class::Vector, &[lane(0) | lane(1) << 32, lane(2) | lane(3) << 32])
    }

    pub fn zero(&mut self) -> Value {
        self.wide("movi v%0.2d, #0", "vmov.i64 q%0, #0", &[])
    }

    /// The column with the general register `word` in both lanes. Only AArch64 has this.
    pub fn broadcast(&mut self, word: Value) -> Value {
        self.wide("dup v%0.2d, x%1", "", &[word])
    }

    /// Returns the last 32-bit lane of `below`, followed by the first three of `above`.
    pub fn shift_lanes(&mut self, below: Value, above: Value) -> Value {
        self.wide(
            "ext v%0.16b, v%1.16b, v%2.16b, #12",
            "vext.8 q%0, q%1, q%2, #12",
            &[below, above],
        )
    }

    /// The 32-bit lanes 0, 1, 0, 1.
    pub fn alternating_ones(&mut self) -> Value {
        let ones = self.wide("movi v%0.4s, #1", "vmov.i32 q%0, #1", &[]);
        self.shift_left(Form::Column, ones, 32)
    }

    /// Shifts each 32-bit lane of `a` by that of `bits`.
    pub fn shift_left_by_lanes(&mut self, a: Value, bits: Value) -> Value {
        self.simple("shl", 'u', Form::Pair, &[a, bits], "")
    }

    /// Returns `a ± b`.
    pub fn add(&mut self, form: Form, a: Value, sign: Sign, b: Value) -> Value {
        self.simple(sign.mnemonic(), 'i', form, &[a, b], "")
    }

    /// Returns `a·2^bits`.
    pub fn shift_left(&mut self, form: Form, a: Value, bits: usize) -> Value {
        self.simple("shl", 'i', form, &[a], &format!(", #{bits}"))
    }

    /// Returns `a/2^bits`, rounded to the nearest or else down.
    pub fn shift_right(&mut self, form: Form, a: Value, bits: usize, nearest: bool) -> Value {
        self.simple(if nearest { "rshr" } else { "shr" }, 's', form, &[a], &format!(", #{bits}"))
    }

    /// Returns `sum + a/2^bits`, the quotient rounded to the nearest or else down.
    pub fn add_shifted(
        &mut self,
        form: Form,
        sum: Value,
        a: Value,
        bits: usize,
        nearest: bool,
    ) -> Value {
        let name = if nearest { "rsra" } else { "sra" };
        let (unit, text) = self.spell(name, 's', form, 2, &format!(", #{bits}"));
        self.program.update(sum, unit, text, &[a])
    }

    /// Returns the low `bits` bits of each lane as a signed number: what a division to the nearest
    /// leaves.
    pub fn signed_remainder(&mut self, form: Form, a: Value, bits: usize) -> Value {
        let raised = self.shift_left(form, a, 32 - bits);
        self.shift_right(form, raised, 32 - bits, false)
    }

    /// Returns the low `bits ≥ 24` bits of each lane.
    pub fn remainder(&mut self, form: Form, a: Value, bits: usize) -> Value {
        let mask = u32::MAX << bits;
        let tail = match self.is_aarch64() {
            true => format!(", #{:#x}, lsl #24", mask >> 24),
            false => format!(", #{mask:#x}"),
        };
        let (unit, text) = self.spell("bic", 'i', form, 1, &tail);
        self.program.update(a, unit, text, &[])
    }

    /// Packs the low 32 bits of the lanes of one or two columns.
    pub fn narrow(&mut self, low: Value, high: Option<Value>) -> Value {
        if let (Some(high), true) = (high, self.is_aarch64()) {
            return self.wide("uzp1 v%0.4s, v%1.4s, v%2.4s", "", &[low, high]);
        }
        let text = self.choose("xtn v%0.2s, v%1.2d", "vmovn.i64 d%l0, q%1");
        let limb = self.program.define(Class::Vector, Unit::Narrow, text, &[low]);
        high.map_or(limb, |high| {
            self.program.update(limb, Unit::Narrow, "vmovn.i64 d%h0, q%1", &[high])
        })
    }

    /// Returns the high half of `below`, followed by the low half of `above`.
    pub fn shift_halves(&mut self, below: Value, above: Value) -> Value {
        self.wide("ext v%0.16b, v%1.16b, v%2.16b, #8", "vext.8 q%0, q%1, q%2, #8", &[below, above])
    }

    /// Exchanges the halves of a register.
    pub fn swap_halves(&mut self, pair: Value) -> Value {
        self.wide("ext v%0.16b, v%1.16b, v%1.16b, #8", "vext.8 q%0, q%1, q%1, #8", &[pair])
    }

    /// Maps each limb `(re, im)` of a pair to `(im, re)`.
    fn swap_parts(&mut self, pair: Value) -> Value {
        self.wide("rev64 v%0.4s, v%1.4s", "vrev64.32 q%0, q%1", &[pair])
    }

    /// Maps each limb `(re, im)` of a pair to `(im, 0)`.
    fn imaginary(&mut self, pair: Value) -> Value {
        self.simple("shr", 'u', Form::Column, &[pair], ", #32")
    }

    /// Maps each limb `(re, im)` of a pair to `(−im, re)`.
    pub fn times_i(&mut self, pair: Value) -> Value {
        let negated = self.wide("neg v%0.4s, v%1.4s", "vneg.s32 q%0, q%1", &[pair]);
        if self.is_aarch64() {
            let swapped = self.swap_parts(pair);
            return self.wide("trn2 v%0.4s, v%1.4s, v%2.4s", "", &[negated, swapped]);
        }
        let lowered = self.imaginary(negated);
        self.program.update(lowered, Unit::Wide, "vsli.64 q%0, q%1, #32", &[pair])
    }

    /// Maps each limb `(re, im)` of a pair to `(re − im, re + im)`. Only AArch64 has this.
    pub fn times_one_plus_i(&mut self, pair: Value) -> Value {
        let (swapped, signs) = (self.swap_parts(pair), self.constants(&[-1, 1, -1, 1]));
        self.program.update(
            pair,
            Unit::WideMultiply,
            "mla v%0.4s, v%1.4s, v%2.4s",
            &[swapped, signs],
        )
    }

    /// Maps each limb `(re, im)` of a pair to `(re + im, 2·re)`.
    pub fn square_left(&mut self, pair: Value) -> Value {
        let real = if self.is_aarch64() {
            self.wide("trn1 v%0.4s, v%1.4s, v%1.4s", "", &[pair])
        } else {
            self.program.update(pair, Unit::Wide, "vsli.64 q%0, q%1, #32", &[pair])
        };
        let swapped = self.swap_parts(pair);
        self.add(Form::Pair, real, Sign::Plus, swapped)
    }

    /// Maps each limb `(re, im)` of a pair to `(re − im, im)`.
    pub fn square_right(&mut self, pair: Value) -> Value {
        let imaginary = self.imaginary(pair);
        self.add(Form::Pair, pair, Sign::Minus, imaginary)
    }

    /// Returns the register and the spelling, as operand 2, of a multiplier.
    fn multiplier(&mut self, multiplier: Multiplier) -> (Value, String) {
        match multiplier {
            Multiplier::Lane(register, lane) if self.is_aarch64() => {
                (register, format!("v%2.s[{lane}]"))
            }
            Multiplier::Lane(register, lane) => {
                self.program.values[register.0].needs_low_register = true;
                (register, format!("d%{}2[{}]", HALVES[lane / 2], lane % 2))
            }
            Multiplier::Limb(Limb { pair, half }) if self.is_aarch64() => {
                (pair, format!("v%2.{}s", 2 + 2 * half))
            }
            Multiplier::Limb(Limb { pair, half }) => (pair, format!("d%{}2", HALVES[half])),
        }
    }

    /// Returns the limb `limb·multiplier`, modulo `2^32`.
    pub fn mul_low(&mut self, limb: Value, multiplier: Multiplier) -> Value {
        self.mul_limb("mul", 'i', None, limb, multiplier)
    }

    /// Returns the limb `limb·multiplier/2^31`, rounded to the nearest.
    pub fn mul_high(&mut self, limb: Value, multiplier: Multiplier) -> Value {
        self.mul_limb("qrdmulh", 's', None, limb, multiplier)
    }

    /// Returns the limb `sum − limb·multiplier`, modulo `2^32`.
    pub fn mul_sub(&mut self, sum: Value, limb: Value, multiplier: Multiplier) -> Value {
        self.mul_limb("mls", 'i', Some(sum), limb, multiplier)
    }

    fn mul_limb(
        &mut self,
        name: &str,
        kind: char,
        sum: Option<Value>,
        limb: Value,
        multiplier: Multiplier,
    ) -> Value {
        let (register, operand) = self.multiplier(multiplier);
        let (_, text) = self.spell(name, kind, Form::Limb, 2, &format!(", {operand}"));
        match sum {
            Some(sum) => self.program.update(sum, Unit::NarrowMultiply, text, &[limb, register]),
            None => {
                self.program.define(Class::Vector, Unit::NarrowMultiply, text, &[limb, register])
            }
        }
    }

    /// Returns the column `sum ± Σ limb·multiplier`.
    pub fn mul_add(
        &mut self,
        mut sum: Option<Value>,
        sign: Sign,
        terms: &[(Limb, Multiplier)],
    ) -> Option<Value> {
        if sum.is_none() && sign == Sign::Minus && !terms.is_empty() {
            sum = Some(self.zero());
        }
        let head = self.program.code.len();
        let mut operands = Vec::new();
        for &(Limb { pair, half }, multiplier) in terms {
            let (register, operand) = self.multiplier(multiplier);
            let name = match (sum, sign) {
                (None, _) => "mull",
                (_, Sign::Plus) => "mlal",
                (_, Sign::Minus) => "mlsl",
            };
            let text = match (self.is_aarch64(), half) {
                (true, 0) => format!("s{name} v%0.2d, v%1.2s, {operand}"),
                (true, _) => format!("s{name}2 v%0.2d, v%1.4s, {operand}"),
                (false, _) => format!("v{name}.s32 q%0, d%{}1, {operand}", HALVES[half]),
            };
            let reads = [pair, register];
            operands.extend(reads);
            sum = Some(match sum {
                Some(sum) => self.program.update(sum, Unit::WideMultiply, text, &reads),
                None => self.program.define(Class::Vector, Unit::WideMultiply, text, &reads),
            });
        }
        // The Cortex-A53 forwards a sum only to the next cycle, so no load may come in between.
        if self.is_aarch64() && !terms.is_empty() {
            self.program.preload(head, operands);
        }
        sum
    }
}
