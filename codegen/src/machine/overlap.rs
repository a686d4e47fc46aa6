//! Overlaps scalar work before its registers are allocated. All that touches the flags keeps its order.

use super::program::{Instruction, Program, Unit, Value};
use crate::prelude::*;

/// An instruction that waits to be scheduled.
struct Waiting {
    index: usize,
    touches_flags: bool,
    /// The shifter and the multiplier need their operands a cycle before the adder does.
    reads_early: bool,
    instruction: Instruction,
}

impl Program {
    /// Moves the carry chains from `start` on up among the products that feed them, so that each word
    /// is added while it is still in a register.
    pub fn hoist_chains(&mut self, start: usize) {
        let chains = self.code.split_off(start);
        let mut floor = self.code.iter().rposition(Instruction::touches_flags).map_or(0, |i| i + 1);
        for instruction in chains {
            let source = self.code[floor..].iter().rposition(|i| instruction.reads_from(i));
            floor += source.map_or(0, |index| index + 1);
            self.code.insert(floor, instruction);
            floor += 1;
        }
    }

    /// Fills each wait with the first of the next `window` instructions that is ready, on a core that
    /// starts two in a cycle. One may be a multiplication, whose result takes `latency` cycles.
    pub fn fill_waits(&mut self, window: usize, latency: usize) {
        let mut ready = vec![0; self.values.len()];
        self.code.iter().flat_map(Instruction::results).for_each(|made| ready[made.0] = usize::MAX);
        let mut later = core::mem::take(&mut self.code).into_iter().enumerate().map(Waiting::new);
        let (mut waiting, mut taken): (Vec<Waiting>, usize) = (Vec::new(), 0);
        for cycle in 1.. {
            let end = window + waiting.first().map_or(taken, |oldest| oldest.index);
            waiting.extend(later.by_ref().take(end - taken));
            taken = end;
            if waiting.is_empty() {
                break;
            }
            let mut multiplier_is_free = true;
            for _slot in 0..2 {
                let mut flags_are_free = true;
                let Some(at) = waiting.iter().position(|next| {
                    let needed = cycle - usize::from(next.reads_early);
                    (!next.touches_flags || core::mem::take(&mut flags_are_free))
                        && (multiplier_is_free || next.instruction.unit != Unit::ScalarMultiply)
                        && next.instruction.reads().all(|value| ready[value.0] <= needed)
                }) else {
                    break;
                };
                let Waiting { instruction, .. } = waiting.remove(at);
                let multiplies = instruction.unit == Unit::ScalarMultiply;
                let done = cycle + if multiplies { latency } else { 1 };
                instruction.results().for_each(|made| ready[made.0] = done);
                multiplier_is_free &= !multiplies;
                self.code.push(instruction);
            }
        }
    }

    /// Has each value that may have left the registers loaded `lead` instructions before it is read.
    pub fn load_ahead(&mut self, lead: usize) {
        let mut touched: Vec<Option<usize>> = vec![None; self.values.len()];
        for at in 0..self.code.len() {
            let reads: Vec<Value> = self.code[at].reads().collect();
            if let Some(earlier) = at.checked_sub(lead) {
                let is_stale =
                    |value: &Value| touched[value.0].is_none_or(|at| at + lead < earlier);
                self.preload(earlier, reads.iter().copied().filter(is_stale));
            }
            for value in reads.into_iter().chain(self.code[at].results()) {
                touched[value.0] = Some(at);
            }
        }
    }
}

impl Waiting {
    fn new((index, instruction): (usize, Instruction)) -> Self {
        let reads_early = !instruction.is_named(&["ad", "sub", "sbc", "csel"]);
        Self { index, touches_flags: instruction.touches_flags(), reads_early, instruction }
    }
}

impl Instruction {
    fn is_named(&self, beginnings: &[&str]) -> bool {
        beginnings.iter().any(|name| self.text.starts_with(name))
    }

    pub(super) fn sets_flags(&self) -> bool {
        self.is_named(&["adds ", "adcs ", "subs ", "sbcs ", "cmp "])
    }

    fn touches_flags(&self) -> bool {
        self.sets_flags() || self.is_named(&["adc ", "sbc ", "csel "])
    }
}
