//! List scheduling of allocated code, for one model of a core.
//!
//! An order that never stalls an in-order core also suits the out-of-order ones beside it, so each
//! instruction set has one model. Timings are from Arm's software optimisation guides.

use super::allocate::{Action, Step};
use super::erratum;
use super::frame::Frame;
use super::isa::Register;
use super::program::{Program, Unit};
use crate::prelude::*;
use alloc::collections::BTreeMap;

/// The cycles by which a vector's load follows the narrower stores that made it. Any sooner, it would
/// wait for them to drain.
const DRAIN: usize = 14;

/// How many cycles it waits for something better than a NOP to part the pair of [`erratum`].
const PATIENCE: usize = 3;

const VECTOR_0: u8 = 1;
const VECTOR_1: u8 = 2;
const LOAD: u8 = 4;
const STORE: u8 = 8;
const MULTIPLY: u8 = 16;
const PIPES: usize = 5;

#[derive(Clone, Copy)]
struct Timing {
    /// Sets of pipes, of which the step takes all of one.
    pipes: &'static [u8],
    /// Cycles for which the pipes stay busy.
    busy: usize,
    /// Issue slots taken.
    slots: usize,
    latency: usize,
}

pub struct Core {
    /// Issue slots in a cycle.
    width: usize,
    /// The latency from one multiply-accumulate to the next on the same accumulator.
    forwarding: usize,
    /// Then a sum is forwarded in exactly that cycle, or else takes the full latency, and no stall is
    /// made up for later.
    in_order: bool,
    /// How far past the oldest waiting step the scheduler looks.
    window: usize,
    timing: fn(Unit) -> Timing,
}

const fn on(pipes: &'static [u8], busy: usize, slots: usize, latency: usize) -> Timing {
    Timing { pipes, busy, slots, latency }
}

impl Core {
    /// Dual issue, in order. A 128-bit result takes both vector pipes, and a load takes one.
    pub const CORTEX_A53: Self = Self {
        width: 2,
        forwarding: 1,
        in_order: true,
        window: 96,
        timing: |unit| match unit {
            // A multiplication needs its operands a cycle early.
            Unit::Scalar => on(&[0], 1, 1, 2),
            Unit::ScalarMultiply => on(&[MULTIPLY], 1, 1, 3),
            Unit::ScalarLoad => on(&[LOAD], 1, 1, 3),
            Unit::ScalarStore => on(&[LOAD], 1, 1, 1),
            Unit::Narrow => on(&[VECTOR_1, VECTOR_0], 1, 1, 2),
            Unit::Wide => on(&[VECTOR_0 | VECTOR_1], 1, 1, 2),
            Unit::NarrowMultiply => on(&[VECTOR_0], 1, 1, 4),
            Unit::WideMultiply => on(&[VECTOR_0 | VECTOR_1], 1, 1, 4),
            Unit::Load(8) => on(&[LOAD | VECTOR_1, LOAD | VECTOR_0], 1, 1, 3),
            Unit::Load(_) => on(&[LOAD | VECTOR_1, LOAD | VECTOR_0], 2, 3, 4),
            Unit::Store(bytes) => on(&[LOAD], 1, bytes / 8, 1),
        },
    };

    /// Three slots a cycle, of which a 128-bit result takes two. Its queues are short, so two
    /// accumulators must alternate in the instruction stream.
    pub const CORTEX_A15: Self = Self {
        width: 3,
        forwarding: 2,
        in_order: false,
        window: 32,
        timing: |unit| match unit {
            Unit::Scalar | Unit::ScalarMultiply | Unit::ScalarLoad | Unit::ScalarStore => {
                on(&[0], 1, 1, 1)
            }
            Unit::Narrow => on(&[VECTOR_1, VECTOR_0], 1, 1, 3),
            Unit::Wide => on(&[VECTOR_1], 1, 2, 3),
            Unit::NarrowMultiply => on(&[VECTOR_0], 1, 1, 6),
            Unit::WideMultiply => on(&[VECTOR_0], 1, 2, 6),
            Unit::Load(bytes) => on(&[LOAD], bytes / 8, bytes / 8, 5),
            Unit::Store(bytes) => on(&[STORE], bytes / 8, bytes / 8, 3),
        },
    };
}

/// A step in the graph of dependencies.
struct Node {
    timing: Timing,
    /// Later steps, each with the cycles by which it must follow.
    successors: Vec<(usize, usize)>,
    /// The multiplication whose accumulator this one continues.
    continues: Option<usize>,
    /// Its part in the pairs that [`erratum`] forbids.
    accesses_memory: bool,
    accumulates: bool,
    waiting_for: usize,
    earliest: usize,
    issued: Option<usize>,
}

pub fn schedule(program: &Program, code: Vec<Step>, frame: &Frame, core: &Core) -> Vec<Step> {
    let mut nodes = graph(program, &code, frame, core);
    let priority = heights(&nodes);
    let mut ready: Vec<usize> = (0..nodes.len()).filter(|&i| nodes[i].waiting_for == 0).collect();
    let mut order = Vec::new();
    let mut free_from = [0; PIPES];
    let (mut slot, mut oldest, mut idle, mut after_access) = (0, 0, 0, true);
    while !ready.is_empty() {
        let cycle = slot / core.width;
        let busy =
            (0..PIPES).filter(|&pipe| free_from[pipe] > cycle).fold(0, |set, pipe| set | 1 << pipe);
        let candidates = ready.iter().filter_map(|&index| {
            let node = &nodes[index];
            if index >= oldest + core.window || node.earliest > cycle {
                return None;
            }
            let since = node.continues.map(|previous| cycle - nodes[previous].issued.unwrap());
            let forwarded = since == Some(core.forwarding);
            if core.in_order && !forwarded && since.is_some_and(|t| t < node.timing.latency) {
                return None;
            }
            let pipes = node.timing.pipes.iter().find(|&&pipes| pipes & busy == 0)?;
            let needs_nop = after_access && node.accumulates;
            // A scalar step can take either slot of a cycle, but there is one turn at the vector unit.
            let is_scarce = core.in_order && pipes & (VECTOR_0 | VECTOR_1) != 0;
            Some(((!needs_nop, forwarded, is_scarce, priority[index]), index, *pipes))
        });
        let best =
            candidates.max().filter(|((may_follow, ..), ..)| *may_follow || idle >= PATIENCE);
        let Some(((may_follow, ..), index, pipes)) = best else {
            (slot, idle) = ((cycle + 1) * core.width, idle + 1);
            continue;
        };
        slot += usize::from(!may_follow);
        (after_access, idle) = (nodes[index].accesses_memory, 0);

        order.push(index);
        ready.retain(|&other| other != index);
        nodes[index].issued = Some(cycle);
        slot += nodes[index].timing.slots;
        for pipe in (0..PIPES).filter(|pipe| pipes >> pipe & 1 == 1) {
            free_from[pipe] = cycle + nodes[index].timing.busy;
        }
        for (next, delay) in core::mem::take(&mut nodes[index].successors) {
            nodes[next].earliest = nodes[next].earliest.max(cycle + delay);
            nodes[next].waiting_for -= 1;
            if nodes[next].waiting_for == 0 {
                ready.push(next);
            }
        }
        while nodes.get(oldest).is_some_and(|node| node.issued.is_some()) {
            oldest += 1;
        }
    }
    let mut code: Vec<Option<Step>> = code.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| code[index].take()).collect()
}

/// The longest path from each step to the end, in cycles.
fn heights(nodes: &[Node]) -> Vec<usize> {
    let mut heights = vec![0; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let paths = node.successors.iter().map(|&(next, delay)| delay + heights[next]);
        heights[index] = paths.max().unwrap_or(0);
    }
    heights
}

/// The steps that last wrote a register or slot, and have read it since.
#[derive(Clone, Default)]
struct Accesses {
    writer: Option<usize>,
    readers: Vec<usize>,
}

fn graph(program: &Program, code: &[Step], frame: &Frame, core: &Core) -> Vec<Node> {
    let units: Vec<Unit> = code.iter().map(|step| step.unit(program)).collect();
    let mut nodes: Vec<Node> = Vec::new();
    let mut registers = vec![Accesses::default(); Register::COUNT];
    let mut slots: BTreeMap<_, Accesses> = BTreeMap::new();
    let mut last_scalar = None;
    let is_parked = |index: usize| matches!(code[index].action, Action::Park(..));
    for (index, step) in code.iter().enumerate() {
        let mut edges = Vec::new();
        let mut continues = None;
        let stores = matches!(units[index], Unit::ScalarStore | Unit::Store(_));
        let mut access = |place: &mut Accesses, reads: bool, writes: bool| {
            if let Some(writer) = place.writer.filter(|&writer| writer != index) {
                let accumulates =
                    writes && [units[writer], units[index]] == [Unit::WideMultiply; 2];
                let delay = match (reads, accumulates) {
                    (false, _) => 0,
                    _ if is_parked(writer) && !writes => DRAIN,
                    // A store needs its data a cycle after it issues.
                    (true, false) if core.in_order && stores => nodes[writer].timing.latency - 1,
                    (true, false) => nodes[writer].timing.latency,
                    (true, true) => {
                        continues = Some(writer);
                        core.forwarding
                    }
                };
                edges.push((writer, delay));
            }
            if writes {
                edges.extend(place.readers.drain(..).filter(|&r| r != index).map(|r| (r, 0)));
                place.writer = Some(index);
            } else {
                place.readers.push(index);
            }
        };
        // Reads come first, since a result may reuse the register of an operand.
        for writes in [false, true] {
            for (operand, register) in
                step.operands.iter().filter(|(o, _)| o.write.is_some() == writes)
            {
                access(&mut registers[register.index()], operand.read.is_some(), writes);
            }
        }
        if let Some(slot) = frame.slot(step) {
            let spills = step.writes_frame();
            access(slots.entry(slot).or_default(), !spills, spills);
        }
        // No other unit touches the flags.
        if units[index] == Unit::Scalar {
            edges.extend(last_scalar.replace(index).map(|previous| (previous, 0)));
        }

        for &(previous, delay) in &edges {
            nodes[previous].successors.push((index, delay));
        }
        let text = match step.action {
            Action::Compute(index) => &program.code[index].text,
            _ => "",
        };
        let mut timing = (core.timing)(units[index]);
        // A shift that accumulates takes a cycle more than a sum, and so does a broadcast.
        let is_slow = text.contains("sra ") || text.starts_with("dup ");
        timing.latency += usize::from(core.in_order && is_slow);
        nodes.push(Node {
            timing,
            successors: Vec::new(),
            continues,
            accesses_memory: matches!(
                units[index],
                Unit::ScalarLoad | Unit::ScalarStore | Unit::Load(_) | Unit::Store(_)
            ),
            accumulates: erratum::accumulates(text),
            waiting_for: edges.len(),
            earliest: 0,
            issued: None,
        });
    }
    nodes
}
