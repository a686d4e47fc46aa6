//! Where spilled values live: on the stack or, on Cortex-M, in the floating-point registers.

use super::allocate::{Action, Step};
use super::isa::{Class, Isa};
use super::pipelining::{self, CYCLE};
use super::program::{Program, Value};
use crate::prelude::*;
use alloc::collections::BTreeMap;
use core::ops::RangeInclusive;

/// VLDR and VSTR reach this far. Vector slots beyond it are addressed from r12.
pub const VECTOR_REACH: usize = 1024;

/// The floating-point registers that a function need not save.
pub const SCRATCH_FLOATS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// An offset from the frame's base.
    Stack(usize),
    /// A register from s0 to s31. Reading one takes a cycle, where a load takes two.
    Float(usize),
}

pub struct Frame {
    slots: BTreeMap<Value, Slot>,
    /// What points to the spill area: the link register if the kernel can spare it, or else `sp`.
    pub base: &'static str,
    /// The size of the spill area, a multiple of 16.
    pub bytes: usize,
    /// How much of it, from its start, holds vectors.
    pub vector_bytes: usize,
    /// The floating-point registers in use, counted from s0.
    pub floats: usize,
}

/// The steps from a value's spill to its last reload.
struct Stay {
    value: Value,
    steps: RangeInclusive<usize>,
    reloads: Vec<usize>,
}

impl Frame {
    pub fn new(program: &Program, code: &[Step]) -> Self {
        let mut computed = program.values[program.arguments.len()..].iter();
        let base = match program.isa {
            Isa::AArch64 => "x30",
            _ if computed.all(|value| value.class == Class::Vector) => "r14",
            _ => "sp",
        };
        let mut frame = Self { slots: BTreeMap::new(), base, bytes: 0, vector_bytes: 0, floats: 0 };
        let mut stays = stays(code);
        if program.isa == (Isa::CortexM { float_cache: true }) {
            frame.choose_floats(program, code, &stays);
            stays.retain(|stay| !frame.slots.contains_key(&stay.value));
        }
        stays.sort_by_key(|stay| *stay.steps.start());
        for (class, size) in [(Class::Vector, 16), (Class::General, program.isa.word_bits() / 8)] {
            let start = frame.bytes;
            let of_class = stays.iter().filter(|stay| program.values[stay.value.0].class == class);
            frame.bytes +=
                size * frame.pack(of_class, usize::MAX, |i| Slot::Stack(start + size * i));
            if class == Class::Vector {
                frame.vector_bytes = frame.bytes;
            }
        }
        frame.bytes = frame.bytes.next_multiple_of(16);
        frame
    }

    /// Gives floating-point registers to the stays that gain most for their length. Each one that must be
    /// saved takes two cycles, and is used only if it wins those back.
    fn choose_floats(&mut self, program: &Program, code: &[Step], stays: &[Stay]) {
        let saving = |stay: &Stay| -> usize {
            stay.reloads.iter().map(|&index| pipelining::saving(program, code, index)).sum()
        };
        let mut ranked: Vec<(&Stay, usize)> =
            stays.iter().map(|stay| (stay, saving(stay))).collect();
        ranked.sort_by_key(|(stay, saving)| {
            (CYCLE * (stay.steps.end() - stay.steps.start()))
                .checked_div(*saving)
                .unwrap_or(usize::MAX)
        });
        let used = self.pack(ranked.iter().map(|&(stay, _)| stay), 32, Slot::Float);
        let cost = |count: &usize| {
            let is_left = |stay: &Stay| {
                self.slots.get(&stay.value).is_none_or(|&slot| slot >= Slot::Float(*count))
            };
            let loads = ranked.iter().filter(|(stay, _)| is_left(stay)).map(|&(_, saving)| saving);
            // VPUSH and VPOP each take one cycle more than they have registers.
            let saved = count - SCRATCH_FLOATS;
            loads.sum::<usize>() + 2 * CYCLE * (saved + usize::from(saved > 0))
        };
        let count = (SCRATCH_FLOATS..=32).step_by(2).min_by_key(cost).expect("it is not empty");
        self.slots.retain(|_, slot| *slot < Slot::Float(count));
        self.floats = used.min(count);
    }

    /// Gives each stay the first of `limit` places that is free for it. Returns the places used.
    fn pack<'a>(
        &mut self,
        stays: impl Iterator<Item = &'a Stay>,
        limit: usize,
        slot: impl Fn(usize) -> Slot,
    ) -> usize {
        // For each place, the first and last step of its bookings.
        let mut places: Vec<BTreeMap<usize, usize>> = Vec::new();
        for Stay { value, steps, .. } in stays {
            let is_free = |place: &BTreeMap<usize, usize>| {
                place.range(..=steps.end()).next_back().is_none_or(|(_, last)| last < steps.start())
            };
            let index = places.iter().position(is_free).unwrap_or(places.len());
            if index < limit {
                places.resize_with(places.len().max(index + 1), BTreeMap::new);
                places[index].insert(*steps.start(), *steps.end());
                self.slots.insert(*value, slot(index));
            }
        }
        places.len()
    }

    /// The slot that `step` spills to or reloads from, if it does either.
    pub fn slot(&self, step: &Step) -> Option<Slot> {
        (step.writes_frame() || step.action == Action::Reload).then(|| self.slots[&step.moved()])
    }
}

fn stays(code: &[Step]) -> Vec<Stay> {
    let mut stays = BTreeMap::new();
    for (index, step) in code.iter().enumerate() {
        if step.writes_frame() {
            let value = step.moved();
            stays.entry(value).or_insert(Stay { value, steps: index..=index, reloads: Vec::new() });
        } else if step.action == Action::Reload {
            let stay = stays.get_mut(&step.moved()).expect("a value is used before it is defined");
            stay.steps = *stay.steps.start()..=index;
            stay.reloads.push(index);
        }
    }
    stays.into_values().collect()
}
