//! Arranges Cortex-M's loads and stores, after allocation.
//!
//! A load takes two cycles, but one if it follows another (Cortex-M4 Technical Reference Manual, "Load/store
//! timings"). So a spilled word that is loaded beside an operand costs no more than one in a floating-point
//! register.

use super::allocate::{Action, Step};
use super::frame::{Frame, Slot};
use super::program::Program;

/// One cycle, in the units of [`saving`]. Up to four loads can share it evenly.
pub const CYCLE: usize = 12;

/// Moves each spill above the instruction before it, if that does not make its value. It then parts no loads.
pub fn hoist_spills(code: &mut [Step]) {
    for at in 0..code.len() {
        if code[at].action != Action::Spill {
            continue;
        }
        let value = Some(code[at].moved());
        let is_source =
            |step: &Step| step.operands.iter().any(|(operand, _)| operand.write == value);
        let before = code[..at].iter().rposition(|step| step.computes() || is_source(step));
        let place = before.map_or(0, |index| index + usize::from(is_source(&code[index])));
        code[place..=at].rotate_right(1);
    }
}

/// Puts side by side the loads for each instruction.
pub fn group_loads(program: &Program, code: &mut [Step], frame: &Frame) {
    let brings = |step: &Step| matches!(step.action, Action::Fetch | Action::Reload);
    for run in code.split_mut(|step| !brings(step)) {
        run.sort_by_key(|step| {
            step.fetches_from_memory(program) || matches!(frame.slot(step), Some(Slot::Stack(_)))
        });
    }
}

/// Returns what the reload at `index` saves if it comes from a floating-point register.
pub fn saving(program: &Program, code: &[Step], index: usize) -> usize {
    let start = code[..index].iter().rposition(Step::computes).map_or(0, |at| at + 1);
    let run = || code[start..].iter().take_while(|step| !step.computes());
    if run().any(|step| step.fetches_from_memory(program)) {
        return 0;
    }
    CYCLE / run().filter(|step| step.action == Action::Reload).count()
}
