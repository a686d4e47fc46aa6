//! Register allocation by Belady's rule: when none is free, give up the value needed last.

use super::isa::{Class, Register};
use super::program::{Home, Instruction, Operand, Program, Unit, Value};
use super::rules::Rules;
use crate::prelude::*;

/// An instruction with its registers.
pub struct Step {
    pub action: Action,
    pub operands: Vec<(Operand, Register)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// The program's instruction with this index.
    Compute(usize),
    /// Operand 0 comes from its home, through the pointer in operand 1 if it needs one.
    Fetch,
    /// Operand 0 becomes a copy of operand 1.
    Copy,
    /// Operand 0 goes to its place in the frame.
    Spill,
    /// Operand 0 comes from its place in the frame.
    Reload,
    /// Operand 0 goes to a vector's place in the frame, at an offset.
    Park(Value, usize),
}

impl Step {
    /// The value that a step other than [`Action::Compute`] moves.
    pub fn moved(&self) -> Value {
        if let Action::Park(vector, _) = self.action {
            return vector;
        }
        let Operand { read, write } = self.operands[0].0;
        read.or(write).expect("an operand is read or written")
    }

    pub fn computes(&self) -> bool {
        matches!(self.action, Action::Compute(_))
    }

    pub fn fetches_from_memory(&self, program: &Program) -> bool {
        self.action == Action::Fetch && program.is_in_memory(self.moved())
    }

    pub fn writes_frame(&self) -> bool {
        matches!(self.action, Action::Spill | Action::Park(..))
    }

    pub fn unit(&self, program: &Program) -> Unit {
        match self.action {
            Action::Compute(index) => program.code[index].unit,
            Action::Park(..) => Unit::ScalarStore,
            _ if self.operands[0].1.0 == Class::General => match self.action {
                Action::Copy => Unit::Scalar,
                Action::Spill => Unit::ScalarStore,
                _ => Unit::ScalarLoad,
            },
            Action::Copy => Unit::Wide,
            Action::Spill => Unit::Store(16),
            Action::Fetch | Action::Reload => match program.values[self.moved().0].home {
                Some(Home::Memory { bytes, .. }) => Unit::Load(bytes),
                _ => Unit::Load(16),
            },
        }
    }
}

pub fn allocate(program: &Program, rules: Rules) -> Vec<Step> {
    let mut allocator = Allocator::new(program, rules);
    for (index, instruction) in program.code.iter().enumerate() {
        allocator.now = index;
        allocator.place(instruction);
    }
    allocator.code
}

struct Allocator<'a> {
    program: &'a Program,
    code: Vec<Step>,
    now: usize,
    registers: [Vec<Register>; 2],
    /// For each value, the instructions yet to read it, the next one last.
    uses: Vec<Vec<usize>>,
    /// For a pointer, the last instruction that may fetch through it. Until then it stays put.
    pinned_until: Vec<Option<usize>>,
    location: Vec<Option<Register>>,
    spilled: Vec<bool>,
    holder: [Option<Value>; Register::COUNT],
    /// When each register was last touched, in steps; 0 if never.
    touched: [usize; Register::COUNT],
    /// For a register that returns a value, the instruction that makes it.
    reserved_from: [usize; Register::COUNT],
    /// The registers of the current instruction, as bits.
    locked: u64,
}

impl<'a> Allocator<'a> {
    fn new(program: &'a Program, rules: Rules) -> Self {
        let count = program.values.len();
        let mut allocator = Self {
            program,
            code: Vec::new(),
            now: 0,
            registers: [Class::General, Class::Vector]
                .map(|class| program.isa.registers(class, rules)),
            uses: vec![Vec::new(); count],
            pinned_until: vec![None; count],
            location: vec![None; count],
            spilled: vec![false; count],
            holder: [None; Register::COUNT],
            touched: [0; Register::COUNT],
            reserved_from: [usize::MAX; Register::COUNT],
            locked: 0,
        };
        for (index, instruction) in program.code.iter().enumerate().rev() {
            let results = instruction.results();
            for register in results.filter_map(|value| program.values[value.0].returned_in) {
                allocator.reserved_from[register.index()] = index;
            }
            for value in instruction.reads() {
                allocator.uses[value.0].push(index);
                if let Some(Home::Memory { base, .. }) = program.values[value.0].home {
                    allocator.pinned_until[base.0].get_or_insert(index);
                }
            }
        }
        for &(value, register) in &program.arguments {
            allocator.bind(value, register);
        }
        allocator
    }

    fn place(&mut self, instruction: &Instruction) {
        self.locked = 0;
        for value in (0..4).map(Value) {
            self.release_if_dead(value);
        }
        for value in instruction.reads() {
            self.locked |= self.location[value.0].map_or(0, |register| 1 << register.index());
        }

        let mut registers: Vec<Option<Register>> = Vec::new();
        for operand in &instruction.operands {
            registers.push(operand.read.map(|value| match operand.write {
                // The instruction overwrites its operand, so it gets a copy if that is needed again.
                Some(new) if self.uses[value.0].len() > 1 || !self.suits(value, new) => {
                    let register = self.take(new);
                    self.fill(register, value);
                    register
                }
                _ => self.hold(value),
            }));
        }
        for value in instruction.reads() {
            self.uses[value.0].pop();
            self.release_if_dead(value);
        }

        // A register that was read for the last time can take the result.
        self.locked = 0;
        for (operand, register) in instruction.operands.iter().zip(&registers) {
            if let Some(register) =
                register.filter(|r| operand.write.is_some() || self.holder[r.index()].is_some())
            {
                self.locked |= 1 << register.index();
            }
        }
        let mut operands = Vec::new();
        for (&operand, register) in instruction.operands.iter().zip(registers) {
            let register = register.unwrap_or_else(|| self.take(operand.write.unwrap()));
            operands.push((operand, register));
        }
        for &(operand, register) in &operands {
            if let Some(value) = operand.write {
                self.bind(value, register);
                self.release_if_dead(value);
            }
        }
        match instruction.parks {
            Some((vector, offset)) => {
                self.spilled[vector.0] = true;
                self.push(Action::Park(vector, offset), operands);
            }
            None => self.push(Action::Compute(self.now), operands),
        }
    }

    /// Returns whether the register that `old` gets can also hold `new`.
    fn suits(&self, old: Value, new: Value) -> bool {
        let low = |value: Value| self.program.values[value.0].needs_low_register;
        !low(new) || low(old) || self.location[old.0].is_some_and(|register| register.1 < 8)
    }

    /// Returns the register of `value`, loading it if need be.
    fn hold(&mut self, value: Value) -> Register {
        self.location[value.0].unwrap_or_else(|| {
            let register = self.take(value);
            self.fill(register, value);
            self.bind(value, register);
            register
        })
    }

    /// Puts `value` in `register`, from wherever it is.
    fn fill(&mut self, register: Register, value: Value) {
        let mut operands = vec![(Operand { read: None, write: Some(value) }, register)];
        let action = match (self.location[value.0], self.program.values[value.0].home) {
            (Some(source), _) => {
                operands.push((Operand::reading(value), source));
                Action::Copy
            }
            (None, Some(Home::Memory { base, .. })) => {
                let pointer = self.location[base.0].expect("pointers are pinned");
                operands.push((Operand::reading(base), pointer));
                Action::Fetch
            }
            (None, Some(Home::Immediate(_))) => Action::Fetch,
            (None, None) => Action::Reload,
        };
        self.push(action, operands);
    }

    /// Empties and locks a register that can hold `value`.
    fn take(&mut self, value: Value) -> Register {
        let info = &self.program.values[value.0];
        let last_use = self.uses[value.0].first().copied().unwrap_or(self.now + 1);
        let usable = self.registers[info.class as usize].iter().copied().filter(|&register| {
            let otherwise = last_use <= self.reserved_from[register.index()];
            self.locked >> register.index() & 1 == 0
                && (!info.needs_low_register || register.1 < 8)
                && info.returned_in.map_or(otherwise, |wanted| register == wanted)
        });

        // Of the free ones, avoid a register that would have to be saved. The one unused for
        // longest leaves the scheduler the most room.
        let free = usable.clone().filter(|register| self.holder[register.index()].is_none());
        let free = free.min_by_key(|&register| {
            let touched = self.touched[register.index()];
            (touched == 0 && self.program.isa.is_callee_saved(register), touched)
        });
        let register = free.or_else(|| {
            let victims = usable.filter_map(|r| Some((self.distance(self.holder[r.index()]?)?, r)));
            victims.max_by_key(|&(distance, _)| distance).map(|(_, register)| register)
        });
        let register = register.expect("an instruction needs more registers than there are");

        if let Some(victim) = self.holder[register.index()].take() {
            self.location[victim.0] = None;
            if !self.has_copy(victim) {
                self.spilled[victim.0] = true;
                self.push(Action::Spill, vec![(Operand::reading(victim), register)]);
            }
        }
        self.locked |= 1 << register.index();
        register
    }

    /// How far off the next use of `value` is, or nothing if it must stay. One that would have to
    /// be stored counts as half as far.
    fn distance(&self, value: Value) -> Option<usize> {
        let next = self.uses[value.0].last().filter(|_| !self.is_pinned(value))?;
        Some((next - self.now) << usize::from(self.has_copy(value)))
    }

    fn has_copy(&self, value: Value) -> bool {
        self.spilled[value.0] || self.program.values[value.0].home.is_some()
    }

    fn is_pinned(&self, value: Value) -> bool {
        self.pinned_until[value.0].is_some_and(|last| self.now <= last)
    }

    fn bind(&mut self, value: Value, register: Register) {
        self.location[value.0] = Some(register);
        self.holder[register.index()] = Some(value);
    }

    fn release_if_dead(&mut self, value: Value) {
        if self.uses[value.0].is_empty()
            && !self.is_pinned(value)
            && let Some(register) = self.location[value.0].take()
        {
            self.holder[register.index()] = None;
        }
    }

    fn push(&mut self, action: Action, operands: Vec<(Operand, Register)>) {
        for (_, register) in &operands {
            self.touched[register.index()] = self.code.len() + 1;
        }
        self.code.push(Step { action, operands });
    }
}
