//! A small compiler for straight-line kernels.
//!
//! A kernel is written as a [`Program`] over unlimited values, each assigned once. Passes then
//! allocate registers, place spills, schedule, check that the data flow is still the program's,
//! and print. There are no branches and every address is a pointer plus a constant, so a kernel
//! cannot leak its operands through either.

mod allocate;
mod block;
mod emit;
mod erratum;
mod frame;
mod isa;
mod overlap;
mod pipelining;
mod program;
mod reorder;
mod rules;
mod schedule;
mod verify;

pub use block::Assembly;
pub use isa::{Class, Isa, Signature};
pub use program::{Operand, Program, Unit, Value};
pub use rules::Rules;
pub use schedule::Core;

/// A kernel that is written, and has yet to be compiled for a platform.
pub struct Draft {
    pub(crate) program: Program,
    /// What to schedule for. Without one, the order stays as written.
    pub(crate) core: Option<&'static Core>,
}

impl Draft {
    /// Compiles it for a platform with these `rules`.
    pub fn compile(self, rules: Rules) -> Assembly {
        let Self { mut program, core } = self;
        program.place_stores();
        let mut code = allocate::allocate(&program, rules);
        let is_cortex_m = matches!(program.isa, Isa::CortexM { .. });
        if is_cortex_m {
            pipelining::hoist_spills(&mut code);
        }
        let frame = frame::Frame::new(&program, &code);
        if is_cortex_m {
            pipelining::group_loads(&program, &mut code, &frame);
        }
        if let Some(core) = core {
            code = schedule::schedule(&program, code, &frame, core);
        }
        verify::verify(&program, &code, &frame);
        let body = emit::emit(&program, &code, &frame, rules);
        block::enclose(program, body, &code, &frame, rules)
    }
}
