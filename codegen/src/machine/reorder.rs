//! Changes of order that a kernel asks for, before its registers are allocated.

use super::isa::Class;
use super::program::{Instruction, Program, Value};
use crate::prelude::*;

impl Program {
    /// Moves the last instruction up to just after its operands. It must not touch the flags.
    pub fn hoist_last(&mut self) {
        let last = self.code.pop().expect("an instruction");
        let source = self.code.iter().rposition(|earlier| last.reads_from(earlier));
        self.code.insert(source.map_or(0, |index| index + 1), last);
    }

    /// Moves each `slow` instruction up to where the one `lead` before it was, as far as its operands
    /// allow. They keep their order, and must not touch the flags.
    pub fn run_ahead(&mut self, lead: usize, slow: impl Fn(&str) -> bool) {
        let (mut places, mut first_free) = (Vec::new(), 0);
        for instruction in core::mem::take(&mut self.code) {
            if !slow(&instruction.text) {
                self.code.push(instruction);
                continue;
            }
            // A place counts the other instructions before it.
            places.push(self.code.len() - places.len());
            let wanted = places[places.len().saturating_sub(lead + 1)] + places.len() - 1;
            let source = self.code[first_free..].iter().rposition(|i| instruction.reads_from(i));
            let at = wanted.max(first_free + source.map_or(0, |index| index + 1));
            self.code.insert(at, instruction);
            first_free = at + 1;
        }
    }

    /// Moves the `slow` instructions up until `gap` others part each from the next, as far as their
    /// operands allow, and by at most `reach` others. They keep their order, and must not touch the flags.
    pub fn pace(&mut self, gap: usize, reach: usize, slow: impl Fn(&str) -> bool) {
        let mut first_free = 0;
        for instruction in core::mem::take(&mut self.code) {
            if !slow(&instruction.text) {
                self.code.push(instruction);
                continue;
            }
            let source = self.code.iter().rposition(|earlier| instruction.reads_from(earlier));
            let paced =
                (first_free + gap).clamp(self.code.len().saturating_sub(reach), self.code.len());
            let at = paced.max(source.map_or(0, |index| index + 1));
            self.code.insert(at, instruction);
            first_free = at + 1;
        }
    }

    /// From `start` on, puts a near instruction between two of which the second waits for the first.
    /// None may touch the flags.
    pub fn part_dependents(&mut self, start: usize) {
        const REACH: usize = 3;
        for at in start + 1..self.code.len() {
            let is_free = |&next: &usize| {
                self.code[at - 1..next].iter().all(|other| !self.code[next].reads_from(other))
            };
            if let Some(next) = (at..self.code.len().min(at + REACH)).find(is_free) {
                self.code[at..=next].rotate_right(1);
            }
        }
    }

    /// Spreads the instructions on general registers among the vector ones, as thinly as lets each
    /// value that they hand over be ready in time. They must read no vector.
    pub fn spread_scalars(&mut self) {
        let is_general = |value: Value| self.values[value.0].class == Class::General;
        let (scalars, vectors): (Vec<_>, Vec<_>) = (core::mem::take(&mut self.code).into_iter())
            .partition(|next| next.parks.is_some() || next.results().any(is_general));
        let mut first_read = vec![None; self.values.len()];
        for (time, instruction) in vectors.iter().enumerate().rev() {
            instruction.reads().for_each(|value| first_read[value.0] = Some(time));
        }
        let deadline = |(index, instruction): (usize, &Instruction)| {
            // The scheduler keeps a parked value's load well behind its stores, and needs work for the gap.
            let (value, margin) = match instruction.parks {
                Some((vector, _)) => (vector, 16),
                None => (instruction.results().next()?, 0),
            };
            Some((index + 1, first_read[value.0]?.saturating_sub(margin)))
        };
        let deadlines: Vec<(usize, usize)> =
            scalars.iter().enumerate().filter_map(deadline).collect();

        // From each point, the most urgent deadline sets the pace until it is met.
        let mut times = Vec::new();
        while times.len() < scalars.len() {
            let (done, now) = (times.len(), times.last().copied().unwrap_or(0));
            let ahead = deadlines.iter().filter(|&&(end, _)| end > done);
            let pace = |&&(end, time): &&(usize, usize)| ((time - now) << 16) / (end - done);
            let &(end, time) = ahead.min_by_key(pace).expect("the last result is read");
            times.extend((1..=end - done).map(|i| now + (time - now) * i / (end - done)));
        }
        let mut merged: Vec<_> = times.into_iter().zip(scalars).collect();
        merged.extend(vectors.into_iter().enumerate());
        merged.sort_by_key(|&(time, _)| time);
        self.code = merged.into_iter().map(|(_, instruction)| instruction).collect();
    }

    /// Merges the instructions from `first` up to `second` with those after them, evenly.
    /// Neither stream may use the other's results, and only one may use the flags.
    pub fn interleave(&mut self, first: usize, second: usize) {
        let later = self.code.split_off(second);
        let earlier = self.code.split_off(first);
        let (m, n) = (earlier.len(), later.len());
        let mut merged: Vec<_> = earlier.into_iter().enumerate().map(|(i, x)| (i * n, x)).collect();
        merged.extend(later.into_iter().enumerate().map(|(i, x)| (i * m, x)));
        merged.sort_by_key(|&(time, _)| time);
        self.code.extend(merged.into_iter().map(|(_, instruction)| instruction));
    }
}
