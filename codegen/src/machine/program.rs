//! A kernel before register allocation.

use super::isa::{Class, Isa, Register, Signature};
use crate::prelude::*;
use alloc::collections::BTreeMap;

/// A quantity that is assigned once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub usize);

/// Where an input can be fetched from. Such a value is never spilled, only fetched again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    Memory { base: Value, offset: usize, bytes: usize },
    Immediate(u32),
}

pub struct ValueInfo {
    pub class: Class,
    pub home: Option<Home>,
    /// The value supplies a lane to a 32-bit ARM multiplication, which only q0 to q7 can do.
    pub needs_low_register: bool,
    /// The register in which the value must be made, and then left for the caller.
    pub returned_in: Option<Register>,
}

/// What executes an instruction, as far as scheduling cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Anything on general registers, or between the two classes. These keep their order, so the
    /// flags need no tracking.
    Scalar,
    /// A multiplication of 32-bit factors. It leaves the flags alone.
    ScalarMultiply,
    /// A load into a general register.
    ScalarLoad,
    /// A store from a general register to the frame.
    ScalarStore,
    /// A simple vector operation with a 64-bit result.
    Narrow,
    /// A simple vector operation with a 128-bit result.
    Wide,
    /// A vector multiplication with a 64-bit result.
    NarrowMultiply,
    /// A vector multiplication with a 128-bit result. Its first operand is the accumulator.
    WideMultiply,
    /// A vector load of so many bytes.
    Load(usize),
    /// A vector store of so many bytes.
    Store(usize),
}

/// One register of an instruction: what it holds before, and what it holds afterwards.
#[derive(Clone, Copy)]
pub struct Operand {
    pub read: Option<Value>,
    pub write: Option<Value>,
}

#[derive(Clone)]
pub struct Instruction {
    /// Assembly, in which `%0` stands for the register number of operand 0. On 32-bit ARM `%l0`
    /// and `%h0` are the numbers of the D registers that make up its low and high half.
    pub text: String,
    pub unit: Unit,
    pub operands: Vec<Operand>,
    /// Instead of its text, it stores its operand in a vector's place in the frame, at an offset.
    pub parks: Option<(Value, usize)>,
}

/// A function with no branch.
pub struct Program {
    pub isa: Isa,
    pub signature: Signature,
    /// The values that are in registers on entry.
    pub(super) arguments: Vec<(Value, Register)>,
    pub values: Vec<ValueInfo>,
    pub code: Vec<Instruction>,
    pub constants: Vec<u64>,
    inputs: BTreeMap<(Class, Home), Value>,
    stores: Vec<Instruction>,
}

impl Program {
    pub const RESULT: Value = Value(0);
    pub const CONSTANTS: Value = Value(1);
    pub const A: Value = Value(2);
    pub const B: Value = Value(3);

    /// A tile's names for those first two, through which it both reads and writes. A word that it
    /// replaces must be read once, and its replacement must depend on it.
    pub const SUM: Value = Self::RESULT;
    pub const CARRY: Value = Self::CONSTANTS;

    pub fn new(isa: Isa, signature: Signature) -> Self {
        let (arguments, values, code, constants, inputs, stores) = Default::default();
        let mut program =
            Self { isa, signature, arguments, values, code, constants, inputs, stores };
        for Register(_, number) in isa.arguments(signature) {
            program.argument(number);
        }
        program
    }

    /// The value that the general register with this `number` holds on entry.
    pub fn argument(&mut self, number: u8) -> Value {
        let value = self.fresh(Class::General);
        self.arguments.push((value, Register(Class::General, number)));
        value
    }

    /// Leaves `value`, which nothing may read, in the general register with this `number`.
    pub fn return_in(&mut self, value: Value, number: u8) {
        self.values[value.0].returned_in = Some(Register(Class::General, number));
    }

    pub fn fresh(&mut self, class: Class) -> Value {
        self.values.push(ValueInfo {
            class,
            home: None,
            needs_low_register: false,
            returned_in: None,
        });
        Value(self.values.len() - 1)
    }

    /// The value at `base + offset`. The allocator loads it whenever it is needed.
    pub fn input(&mut self, class: Class, base: Value, offset: usize, bytes: usize) -> Value {
        self.value_at(class, Home::Memory { base, offset, bytes })
    }

    /// A constant of one or two 64-bit words, which joins the kernel's table, aligned to its size.
    pub fn table_entry(&mut self, class: Class, words: &[u64]) -> Value {
        let known = self.constants.chunks(words.len()).position(|entry| entry == words);
        let index = known.unwrap_or_else(|| {
            let index = self.constants.len().div_ceil(words.len());
            self.constants.resize(index * words.len(), 0);
            self.constants.extend(words);
            index
        });
        self.input(class, Self::CONSTANTS, index * size_of_val(words), size_of_val(words))
    }

    /// A constant word. On 32-bit ARM it is built in place, which spares a pointer.
    pub fn constant(&mut self, word: u64) -> Value {
        match self.isa {
            Isa::AArch64 => self.table_entry(Class::General, &[word]),
            _ => self.value_at(Class::General, Home::Immediate(word as u32)),
        }
    }

    /// The word that `value` is, if it came from [`Self::constant`].
    pub fn known(&self, value: Value) -> Option<u64> {
        match self.values[value.0].home? {
            Home::Immediate(word) => Some(word.into()),
            Home::Memory { base: Self::CONSTANTS, offset, .. } => {
                self.constants.get(offset / 8).copied()
            }
            Home::Memory { .. } => None,
        }
    }

    /// Returns whether `value` is fetched through a pointer.
    pub fn is_in_memory(&self, value: Value) -> bool {
        matches!(self.values[value.0].home, Some(Home::Memory { .. }))
    }

    fn value_at(&mut self, class: Class, home: Home) -> Value {
        if let Some(&value) = self.inputs.get(&(class, home)) {
            return value;
        }
        let value = self.fresh(class);
        self.values[value.0].home = Some(home);
        self.inputs.insert((class, home), value);
        value
    }

    pub fn push(&mut self, unit: Unit, text: impl Into<String>, operands: Vec<Operand>) {
        self.code.push(Instruction { text: text.into(), unit, operands, parks: None });
    }

    /// Adds an instruction that writes operand 0 and reads the rest.
    pub fn define(
        &mut self,
        class: Class,
        unit: Unit,
        text: impl Into<String>,
        reads: &[Value],
    ) -> Value {
        self.assign(class, None, unit, text.into(), reads)
    }

    /// Adds an instruction that changes `old`, as operand 0, and reads the rest.
    pub fn update(
        &mut self,
        old: Value,
        unit: Unit,
        text: impl Into<String>,
        reads: &[Value],
    ) -> Value {
        self.assign(self.values[old.0].class, Some(old), unit, text.into(), reads)
    }

    fn assign(
        &mut self,
        class: Class,
        old: Option<Value>,
        unit: Unit,
        text: String,
        reads: &[Value],
    ) -> Value {
        let value = self.fresh(class);
        let mut operands = vec![Operand { read: old, write: Some(value) }];
        operands.extend(reads.iter().copied().map(Operand::reading));
        self.push(unit, text, operands);
        value
    }

    /// Returns the vector of two 64-bit `halves`. It starts out in the frame, as if it were spilled.
    pub fn park(&mut self, halves: [Value; 2]) -> Value {
        let vector = self.fresh(Class::Vector);
        for (half, offset) in halves.into_iter().zip([0, 8]) {
            let (operands, parks) = (vec![Operand::reading(half)], Some((vector, offset)));
            self.code.push(Instruction {
                text: String::new(),
                unit: Unit::ScalarStore,
                operands,
                parks,
            });
        }
        vector
    }

    /// Makes the instruction at `index` wait for `values` too, so that their loads come before it.
    pub fn preload(&mut self, index: usize, values: impl IntoIterator<Item = Value>) {
        let operands = &mut self.code[index].operands;
        for value in values {
            if operands.iter().all(|operand| operand.read != Some(value)) {
                operands.push(Operand::reading(value));
            }
        }
    }

    /// Writes the low `bytes` of `value` to `base + offset`, as soon as it has been computed.
    pub fn output(&mut self, value: Value, base: Value, offset: usize, bytes: usize) {
        let class = self.values[value.0].class;
        self.stores.push(Instruction {
            text: self.isa.transfer("st", class, bytes, &self.isa.general("%1"), offset),
            unit: if class == Class::Vector { Unit::Store(bytes) } else { Unit::Scalar },
            operands: vec![Operand::reading(value), Operand::reading(base)],
            parks: None,
        });
    }

    /// Drops each instruction whose results nothing needs, unless it sets the flags.
    pub fn drop_unused(&mut self) {
        let mut is_needed: Vec<bool> =
            self.values.iter().map(|info| info.returned_in.is_some()).collect();
        self.stores.iter().flat_map(Instruction::reads).for_each(|value| is_needed[value.0] = true);
        self.code.reverse();
        self.code.retain(|instruction| {
            let stays =
                instruction.sets_flags() || instruction.results().any(|value| is_needed[value.0]);
            instruction.reads().for_each(|value| is_needed[value.0] |= stays);
            stays
        });
        self.code.reverse();
    }

    /// Moves each output's store to just after its value.
    pub(super) fn place_stores(&mut self) {
        let mut waiting = vec![Vec::new(); self.values.len()];
        for store in core::mem::take(&mut self.stores) {
            waiting[store.operands[0].read.unwrap().0].push(store);
        }
        for instruction in core::mem::take(&mut self.code) {
            let written: Vec<Value> = instruction.results().collect();
            self.code.push(instruction);
            for value in written {
                self.code.append(&mut waiting[value.0]);
            }
        }
        self.code.extend(waiting.into_iter().flatten());
    }
}

impl Instruction {
    pub(super) fn reads(&self) -> impl Iterator<Item = Value> {
        self.operands.iter().filter_map(|operand| operand.read)
    }

    pub(super) fn results(&self) -> impl Iterator<Item = Value> {
        self.operands.iter().filter_map(|operand| operand.write)
    }

    pub(super) fn reads_from(&self, other: &Self) -> bool {
        other.results().any(|result| self.reads().any(|value| value == result))
    }
}

impl Operand {
    pub fn reading(value: Value) -> Self {
        Self { read: Some(value), write: None }
    }
}
