//! Loads, stores and carry chains, on either architecture.
//!
//! An integer is a slice of values, least significant first.

use super::armv7;
use crate::machine::{Class, Draft, Isa, Operand, Program, Signature, Unit, Value};
use crate::prelude::*;
use num_bigint::BigUint;

/// How many words of a carry chain are loaded together. Cortex-M4 overlaps adjacent loads.
const LOAD_BATCH: usize = 4;

/// How many AArch64 multiplications run ahead of the additions that take their results.
const LEAD: usize = 4;

/// The mnemonics of a carry chain's first word, and of its others.
const ADD: [&str; 2] = ["add", "adc"];
const SUBTRACT: [&str; 2] = ["sub", "sbc"];

pub struct Scalar {
    pub program: Program,
}

/// The carry flag's part in one addition or subtraction.
#[derive(Clone, Copy)]
pub struct Carry {
    pub uses: bool,
    pub sets: bool,
}

impl Scalar {
    pub fn new(isa: Isa, signature: Signature) -> Self {
        Self { program: Program::new(isa, signature) }
    }

    /// Ends the kernel, with AArch64's multiplier kept busy.
    pub fn finish(mut self) -> Draft {
        if self.is_aarch64() {
            self.program
                .run_ahead(LEAD, |text| text.starts_with("mul ") || text.starts_with("umulh "));
        }
        Draft { program: self.program, core: None }
    }

    /// The same, with nothing unused, and no UMAAL of Cortex-A waiting for the one before it. That takes
    /// the generator too long for the kernels by size, all of which are written in every build.
    pub fn finish_overlapped(mut self) -> Draft {
        const WINDOW: usize = 64;
        self.program.drop_unused();
        if self.program.isa == Isa::Arm {
            self.program.fill_waits(WINDOW, 1);
        }
        self.finish()
    }

    pub fn is_aarch64(&self) -> bool {
        self.program.isa == Isa::AArch64
    }

    fn word_bytes(&self) -> usize {
        self.program.isa.word_bits() / 8
    }

    /// The greatest word.
    pub fn ones(&self) -> u64 {
        u64::MAX >> (64 - self.program.isa.word_bits())
    }

    /// The `len` words of the argument `base`, from word `start` on.
    pub fn input(&mut self, base: Value, start: usize, len: usize) -> Vec<Value> {
        if self.program.signature == Signature::InRegisters && base != Program::CONSTANTS {
            let first = start + if base == Program::A { 0 } else { 8 };
            return (first..first + len).map(|i| self.program.argument(i as u8)).collect();
        }
        let size = self.word_bytes();
        (start..start + len)
            .map(|i| self.program.input(Class::General, base, size * i, size))
            .collect()
    }

    /// Writes `words` to the argument `base`, from word `start` on.
    pub fn output(&mut self, base: Value, start: usize, words: &[Value]) {
        let size = self.word_bytes();
        for (i, &word) in words.iter().enumerate() {
            match self.program.signature {
                Signature::InRegisters => self.program.return_in(word, (start + i) as u8),
                _ => self.program.output(word, base, size * (start + i), size),
            }
        }
    }

    /// The constant `x`, in `len` words.
    pub fn constant(&mut self, x: &BigUint, len: usize) -> Vec<Value> {
        let mut words = self.program.isa.words(x);
        assert!(words.len() <= len);
        words.resize(len, 0);
        words.into_iter().map(|word| self.program.constant(word)).collect()
    }

    /// Adds `name result, operands..., tail`. An absent operand is zero; 32-bit ARM allows that
    /// for the last one only.
    pub fn op(&mut self, name: &str, operands: &[Option<Value>], tail: &str) -> Value {
        let (prefix, zero) = if self.is_aarch64() { ("x", "xzr") } else { ("r", "#0") };
        let (mut text, mut reads) = (format!("{name} {prefix}%0"), Vec::new());
        for operand in operands {
            text += ", ";
            match operand {
                Some(value) => {
                    reads.push(*value);
                    text += &format!("{prefix}%{}", reads.len());
                }
                None => text += zero,
            }
        }
        self.program.define(Class::General, Unit::Scalar, text + tail, &reads)
    }

    pub fn binary(&mut self, name: &str, a: Value, b: Value) -> Value {
        self.op(name, &[Some(a), Some(b)], "")
    }

    /// Returns the word of the two-word `[low, high]` that starts at bit `start`. An absent one is zero;
    /// 32-bit ARM allows that for `high` only.
    pub fn extract(&mut self, [low, high]: [Option<Value>; 2], start: usize) -> Value {
        if self.is_aarch64() {
            return self.op("extr", &[high, low], &format!(", #{start}"));
        }
        let below = self.op("lsr", &[low], &format!(", #{start}"));
        high.map_or(below, |_| {
            self.op("orr", &[Some(below), high], &format!(", lsl #{}", 32 - start))
        })
    }

    /// Returns the low word of `x·y`, unless `y` is the constant 0.
    pub fn low_product(&mut self, x: Value, y: Value) -> Option<Value> {
        match self.program.known(y) {
            Some(0) => None,
            Some(1) => Some(x),
            Some(y) if y.is_power_of_two() && self.is_aarch64() => {
                Some(self.op("lsl", &[Some(x)], &format!(", #{}", y.ilog2())))
            }
            _ => Some(self.binary("mul", x, y)),
        }
    }

    /// One word of an addition.
    pub fn add_word(&mut self, a: Option<Value>, b: Option<Value>, carry: Carry) -> Value {
        self.chain_word(ADD, a.or(b), a.and(b), carry)
    }

    /// One word of a subtraction.
    pub fn sub_word(&mut self, a: Value, b: Value, carry: Carry) -> Value {
        self.chain_word(SUBTRACT, Some(a), Some(b), carry)
    }

    fn chain_word(
        &mut self,
        names: [&str; 2],
        a: Option<Value>,
        b: Option<Value>,
        carry: Carry,
    ) -> Value {
        // Some constants need no register. Subtracting a word is adding its complement.
        let (names, b) = match b.and_then(|b| self.program.known(b)) {
            Some(0) => (names, None),
            Some(word) if word == self.ones() && carry.uses => {
                (if names == ADD { SUBTRACT } else { ADD }, None)
            }
            _ => (names, b),
        };
        let a = if self.is_aarch64() { a } else { a.or_else(|| Some(self.program.constant(0))) };
        let name =
            format!("{}{}", names[usize::from(carry.uses)], if carry.sets { "s" } else { "" });
        self.op(&name, &[a, b], "")
    }

    fn chain(
        &mut self,
        names: [&str; 2],
        a: &[Value],
        b: &[Value],
        len: usize,
        carry_in: bool,
    ) -> Vec<Value> {
        let word = |i: usize| {
            let head = self.program.code.len();
            let carry = Carry { uses: i > 0 || carry_in, sets: true };
            let result = self.chain_word(names, a.get(i).copied(), b.get(i).copied(), carry);
            if i.is_multiple_of(LOAD_BATCH) {
                let batch =
                    [a, b].into_iter().flat_map(|words| words.iter().skip(i).take(LOAD_BATCH));
                let loads: Vec<Value> =
                    batch.copied().filter(|&word| self.is_loaded(word)).collect();
                self.program.preload(head, loads);
            }
            result
        };
        (0..len).map(word).collect()
    }

    fn is_loaded(&self, word: Value) -> bool {
        let is_folded = self.program.known(word).is_some_and(|x| x == 0 || x == self.ones());
        self.program.is_in_memory(word) && !is_folded
    }

    /// Returns `a + b` in `len` words. The carry is left in the flag.
    pub fn add(&mut self, a: &[Value], b: &[Value], len: usize) -> Vec<Value> {
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        self.chain(ADD, long, short, len, false)
    }

    /// As [`Self::add`], plus the carry flag.
    pub fn add_with_carry(&mut self, a: &[Value], b: &[Value], len: usize) -> Vec<Value> {
        self.chain(ADD, a, b, len, true)
    }

    /// Sets the carry flag if `word` is not zero, and clears it if it is.
    pub fn carry_if_set(&mut self, word: Value) {
        let text = if self.is_aarch64() { "cmp x%0, #1" } else { "cmp r%0, #1" };
        self.program.push(Unit::Scalar, text, vec![Operand::reading(word)]);
    }

    /// Returns `a − b`, in as many words as `a` has. The borrow is left in the flag.
    pub fn sub(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        self.chain(SUBTRACT, a, b, a.len(), false)
    }

    /// Returns all ones if the last subtraction borrowed, and zero if not.
    pub fn borrow_mask(&mut self) -> Value {
        self.chain_word(SUBTRACT, None, None, Carry { uses: true, sets: false })
    }

    /// Returns `a + (b & mask)`, in as many words as `a` has.
    pub fn add_masked(&mut self, a: &[Value], b: &[Value], mask: Value) -> Vec<Value> {
        let is_plain =
            |word: Value| self.program.known(word).is_some_and(|x| x == 0 || x == self.ones());
        let masked = b.iter().filter(|&&word| !is_plain(word)).count();
        if matches!(self.program.isa, Isa::CortexM { .. }) && masked > 2 && b.len() == a.len() {
            return armv7::add_masked(self, a, b, mask);
        }
        let word = |(i, &a): (usize, &Value)| {
            let b = b.get(i).and_then(|&b| match self.program.known(b) {
                Some(0) => None,
                Some(word) if word == self.ones() => Some(mask),
                _ => Some(self.binary("and", b, mask)),
            });
            self.add_word(Some(a), b, Carry { uses: i > 0, sets: true })
        };
        a.iter().enumerate().map(word).collect()
    }

    /// Returns `a − b`, plus `modulus` if that is negative.
    pub fn sub_modulo(&mut self, a: &[Value], b: &[Value], modulus: &[Value]) -> Vec<Value> {
        let difference = self.sub(a, b);
        let mask = self.borrow_mask();
        self.add_masked(&difference, modulus, mask)
    }

    /// Returns `x − p` if that is not negative, and otherwise `x`, in as many words as `p` has. If
    /// `x` has a word more, it must be below `2p`.
    pub fn reduce_once(&mut self, x: &[Value], p: &[Value]) -> Vec<Value> {
        let mut difference = self.sub(x, p);
        let sign = difference.split_off(p.len()).pop();
        if !self.is_aarch64() {
            let sign = sign.unwrap_or_else(|| self.borrow_mask());
            return self.add_masked(&difference, p, sign);
        }
        let select = |(&x, difference)| self.op("csel", &[Some(x), Some(difference)], ", lo");
        x.iter().zip(difference).map(select).collect()
    }
}
