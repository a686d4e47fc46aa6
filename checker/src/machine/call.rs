//! Calls a kernel as its `asm!` block does, in the library's `field/aarch64/call.rs` and
//! `field/armv7/call.rs`.

use super::Fault;
use super::cell::{self, Cell, Pointer};
use super::memory::{Buffer, Region};
use super::state::State;
use super::syntax::{Architecture, FIRST_VECTOR, STACK_POINTER};
use crate::algebra::{Algebra, Polynomial};
use crate::refusal::Refusal;

/// The room below `sp`: a page for spills, and more for saved registers.
const STACK_BYTES: usize = 4096 + 256;
/// The longest listing. The longest that ships has about a fifth as many lines.
const MAX_LINES: usize = 100_000;
/// The cells of x0 to x7, or of x8 to x15.
const OPERAND_CELLS: usize = 16;

/// A listing, and what its `asm!` block tells the compiler.
#[derive(Clone)]
pub struct Kernel {
    /// Its instruction set.
    pub architecture: Architecture,
    /// The listing, an instruction to a line.
    pub text: String,
    /// What its pointer to the constants points to, if they are its own.
    pub constants: Vec<u64>,
    /// The registers that it may leave changed.
    pub clobbers: Vec<String>,
    /// The room to which the link register points, if this is not zero.
    pub frame_bytes: usize,
    /// On AArch64, `a` comes in from x0 up and `b` from x8 up, and the result goes out from x0 up.
    pub in_registers: bool,
}

pub struct Arguments {
    pub result: Buffer,
    /// If the kernel has none of its own.
    pub constants: Option<Buffer>,
    pub a: Buffer,
    pub b: Buffer,
    /// The bytes to which all four are aligned.
    pub alignment: usize,
}

/// The buffers after the call.
pub struct Outcome {
    buffers: [Buffer; 6],
    last_line: usize,
}

/// Runs `kernel`, and checks that it keeps to its buffers and its registers.
pub fn run(
    algebra: &mut Algebra,
    kernel: &Kernel,
    arguments: Arguments,
) -> Result<Outcome, Refusal> {
    let last_line = kernel.text.lines().count();
    if last_line > MAX_LINES {
        return Err(Refusal { line: MAX_LINES + 1, reason: "the listing is too long".into() });
    }
    let mut state =
        enter(algebra, kernel, arguments).map_err(|reason| Refusal { line: 1, reason })?;
    let before = state.registers.clone();
    for (text, line) in kernel.text.lines().zip(1..) {
        state.algebra.line = line;
        let step =
            kernel.architecture.parse(text).and_then(|x| x.map_or(Ok(()), |x| state.step(&x)));
        step.map_err(|reason| Refusal { line, reason })?;
    }

    let is_clobbered = |at: usize| {
        // `asm!` names a whole vector register of AArch64 without its lanes.
        let register = |name: &String| kernel.architecture.register(&name.replace('v', "q"));
        kernel.clobbers.iter().filter_map(register).any(|(_, cells)| cells.contains(&at))
    };
    if let Some(at) =
        (0..before.len()).find(|&at| state.registers[at] != before[at] && !is_clobbered(at))
    {
        let reason = format!("{} is not restored", register_name(kernel.architecture, at));
        return Err(Refusal { line: state.written_at[at], reason });
    }
    if kernel.in_registers {
        let result = &mut state.buffers[Region::Result as usize];
        for at in 0..result.len() {
            let written = result.write(at, &state.registers[at..=at], state.written_at[at]);
            written.map_err(|reason| Refusal { line: last_line, reason })?;
        }
    }
    Ok(Outcome { buffers: state.buffers, last_line })
}

fn enter<'a>(
    algebra: &'a mut Algebra,
    kernel: &Kernel,
    arguments: Arguments,
) -> Result<State<'a>, Fault> {
    let Arguments { result, constants, a, b, alignment } = arguments;
    let own: Vec<Polynomial> =
        kernel.constants.iter().map(|&word| i128::from(word).into()).collect();
    let constants = constants.unwrap_or_else(|| Buffer::input(&own, 64));
    let [frame, stack] =
        [kernel.frame_bytes, STACK_BYTES].map(|bytes| Buffer::output(bytes / 4, 32));
    let architecture = kernel.architecture;
    let mut state =
        State::new(algebra, architecture, [result, constants, a, b, frame, stack], alignment);

    use Region::{A, B, Constants, Frame, Result, Stack};
    let pointers: &[(usize, Region)] = match architecture {
        Architecture::AArch64 if kernel.in_registers => &[(16, Constants), (30, Frame)],
        Architecture::AArch64 => &[(8, Result), (0, A), (1, B), (2, Constants), (30, Frame)],
        Architecture::Arm => {
            &[(0, Result), (1, A), (2, B), (3, Constants), (13, Stack), (14, Frame)]
        }
    };
    for &(number, region) in pointers.iter().filter(|x| x.1 != Frame || kernel.frame_bytes > 0) {
        let pointer =
            Pointer { region, offset: if region == Stack { STACK_BYTES as i64 } else { 0 } };
        for (cell, at) in Cell::of_pointer(pointer, architecture.word_bits()).zip(2 * number..) {
            state.registers[at] = cell;
        }
    }
    if kernel.in_registers {
        let [result, a, b] = [Result, A, B].map(|region| &state.buffers[region as usize]);
        if [result, a, b].iter().any(|buffer| buffer.len() > OPERAND_CELLS) {
            return Err("an operand does not fit in registers".into());
        }
        for (operand, first) in [(a, 0), (b, OPERAND_CELLS)] {
            state.registers.splice(first..first + operand.len(), operand.read(0..operand.len())?);
        }
    }
    Ok(state)
}

fn register_name(architecture: Architecture, cell: usize) -> String {
    match (architecture, cell.checked_sub(FIRST_VECTOR)) {
        (Architecture::AArch64, None) => format!("x{}", cell / 2),
        (Architecture::AArch64, Some(cell)) => format!("v{}", cell / 4),
        (Architecture::Arm, None) if cell == STACK_POINTER => "sp".into(),
        (Architecture::Arm, None) => format!("r{}", cell / 2),
        (Architecture::Arm, Some(cell)) => format!("d{}", cell / 2),
    }
}

impl Outcome {
    /// The value at `index` of a buffer, modulo `2^bits`. The algebra moves to the line that wrote it.
    pub fn read(
        &self,
        algebra: &mut Algebra,
        region: Region,
        index: usize,
        bits: i32,
    ) -> Result<Polynomial, Refusal> {
        let (buffer, len) = (&self.buffers[region as usize], bits as usize / 32);
        algebra.line = buffer.line(index * len).unwrap_or(self.last_line);
        let cells = buffer.read(index * len..(index + 1) * len);
        let cells = cells.map_err(|_| format!("word {index} of the result is never written"));
        let value = cells.and_then(|cells| cell::number(algebra, &cells));
        value.map_err(|reason| Refusal { line: algebra.line, reason })
    }
}
