//! What surrounds a kernel's instructions in its `asm!` block: saves, a frame, and directives.
//!
//! Where it can, a block leaves `sp` alone and borrows a frame from Rust, so that the function's
//! unwind tables hold at every instruction. Otherwise they hold only if they go by the frame pointer.

use super::allocate::Step;
use super::erratum;
use super::frame::{Frame, SCRATCH_FLOATS, VECTOR_REACH};
use super::isa::{Class, Isa, Register, Signature};
use super::program::Program;
use super::rules::Rules;
use crate::prelude::*;

/// On 32-bit ARM, a load reaches this far, and Windows requires a larger frame to touch each page.
const MAX_FRAME: usize = 4096;

/// A finished kernel.
pub struct Assembly {
    /// The instructions, one to a line.
    pub text: String,
    /// Where they find their operands.
    pub signature: Signature,
    /// What the pointer to the constants must point to, if the kernel has its own.
    pub constants: Vec<u64>,
    /// The registers that it leaves changed, as `asm!` names them.
    pub clobbers: Vec<String>,
    /// The bytes of room, aligned as a `u128`, to which the link register must point.
    pub frame_bytes: usize,
    /// It moves `sp` and keeps the frame pointer, so its function should set that up.
    pub wants_frame_pointer: bool,
}

impl Assembly {
    /// The last arguments of the library's `__kernel!`: `[clobbers]`, and what it needs of a frame.
    pub fn needs(&self) -> String {
        // An `InRegisters` block already has the first eight as its result.
        let is_result = |name: &String| name.len() == 2 && ("x0"..="x7").contains(&&**name);
        let mut clobbers = self.clobbers.clone();
        clobbers.retain(|name| self.signature == Signature::InMemory || !is_result(name));
        let frame = (self.frame_bytes > 0).then(|| format!(", {}", self.frame_bytes));
        let anchor = if self.wants_frame_pointer { "; frame_pointer" } else { "" };
        format!("{clobbers:?}{}{anchor}", frame.unwrap_or_default())
    }
}

pub fn enclose(
    program: Program,
    body: Vec<String>,
    code: &[Step],
    frame: &Frame,
    rules: Rules,
) -> Assembly {
    let mut is_written = [false; Register::COUNT];
    for (operand, register) in code.iter().flat_map(|step| &step.operands) {
        is_written[register.index()] |= operand.write.is_some();
    }
    let Program { isa, signature, constants, .. } = program;
    let registers = [Class::General, Class::Vector].map(|class| isa.registers(class, rules));
    let written: Vec<Register> =
        registers.into_iter().flatten().filter(|register| is_written[register.index()]).collect();

    let mut block = Block { lines: body, clobbers: Vec::new(), borrowed_bytes: 0 };
    match isa {
        Isa::AArch64 => block.for_aarch64(&written, frame),
        _ => block.for_arm(isa, &written, frame, rules),
    }
    let Block { lines, clobbers, borrowed_bytes: frame_bytes } = block;
    let moves_sp = lines.iter().any(|line| line.starts_with("push") || line.starts_with("sub sp"));
    let wants_frame_pointer = moves_sp && (rules.keeps_r7 || rules.keeps_r11);
    let text = lines.join("\n") + "\n";
    Assembly { text, signature, constants, clobbers, frame_bytes, wants_frame_pointer }
}

struct Block {
    lines: Vec<String>,
    clobbers: Vec<String>,
    borrowed_bytes: usize,
}

impl Block {
    fn wrap(&mut self, before: String, after: String) {
        self.lines.insert(0, before);
        self.lines.push(after);
    }

    /// The compiler saves what must be saved. Only x19 cannot be named to it.
    fn for_aarch64(&mut self, written: &[Register], frame: &Frame) {
        self.borrowed_bytes = frame.bytes;
        for &Register(class, number) in written {
            match (class, number) {
                (Class::General, 19) => {
                    let place = format!("x19, [x30, #{}]", frame.bytes);
                    self.wrap(format!("str {place}"), format!("ldr {place}"));
                    self.borrowed_bytes += 16;
                }
                (Class::General, _) => self.clobbers.push(format!("x{number}")),
                (Class::Vector, _) => self.clobbers.push(format!("v{number}")),
            }
        }
        self.lines = erratum::separate(core::mem::take(&mut self.lines));
    }

    /// `asm!` refuses r6, the frame pointer and at times r9, and on a soft-float target d8 to d15 too.
    /// So the block itself saves what a C function would.
    fn for_arm(&mut self, isa: Isa, written: &[Register], frame: &Frame, rules: Rules) {
        let (saved, unsaved): (Vec<Register>, Vec<Register>) =
            written.iter().partition(|&&register| isa.is_callee_saved(register));
        let names = |Register(class, number)| match class {
            Class::General => vec![format!("r{number}")],
            Class::Vector => vec![format!("d{}", 2 * number), format!("d{}", 2 * number + 1)],
        };
        self.clobbers.extend(unsaved.into_iter().flat_map(names));
        self.clobbers.extend((0..frame.floats.min(SCRATCH_FLOATS)).map(|i| format!("s{i}")));

        assert!(frame.bytes < MAX_FRAME && frame.vector_bytes <= 2 * VECTOR_REACH);
        if frame.vector_bytes > VECTOR_REACH {
            assert!(!written.contains(&Register(Class::General, 12)));
            self.lines.insert(0, format!("add r12, {}, #{VECTOR_REACH}", frame.base));
            self.clobbers.push("r12".into());
        }
        let last_double = saved.last().filter(|last| last.0 == Class::Vector).map(|q| 2 * q.1 + 1);
        if frame.base == "sp" {
            self.push_frame(&saved, last_double, frame);
        } else {
            self.borrowed_bytes = frame.bytes;
            if let Some(last) = last_double {
                let list = format!("r14!, {{d8-d{last}}}");
                self.wrap(format!("vstmia {list}"), format!("vldmdb {list}"));
                self.borrowed_bytes += 8 * usize::from(last - 7);
            }
        }

        if matches!(isa, Isa::CortexM { .. }) {
            self.lines = self.lines.iter().flat_map(|lines| lines.lines()).map(widen).collect();
            // The compiler's own prologue may end between two fetch words.
            self.lines.insert(0, ".p2align 2".into());
        }
        // Stable Rust cannot enable a unit for one function, but the assembler can. LLVM forgets
        // these directives at the end of the block.
        if written.iter().any(|register| register.0 == Class::Vector) && !rules.knows_neon {
            self.lines.insert(0, ".fpu neon".into());
        } else if rules.assumes_dsp {
            self.lines.insert(0, ".cpu cortex-m33".into());
        }
    }

    /// A kernel that needs every general register keeps its frame below `sp`.
    fn push_frame(&mut self, saved: &[Register], last_double: Option<u8>, frame: &Frame) {
        if frame.bytes > 0 {
            let room = format!("sp, sp, #{}", frame.bytes);
            self.wrap(format!("sub {room}"), format!("add {room}"));
        }
        let mut save = |v, list: String| {
            self.wrap(format!("{v}push {{{list}}}"), format!("{v}pop {{{list}}}"))
        };
        if frame.floats > SCRATCH_FLOATS {
            save("v", format!("s{SCRATCH_FLOATS}-s{}", (frame.floats - 1) | 1));
        }
        if let Some(last) = last_double {
            save("v", format!("d8-d{last}"));
        }
        let general: Vec<u8> =
            saved.iter().filter(|r| r.0 == Class::General).map(|r| r.1).collect();
        if !general.is_empty() {
            // r3 pads an odd list, to keep the stack aligned to 8 bytes.
            let padded = [3].iter().take(general.len() % 2).chain(&general);
            save("", padded.map(|number| format!("r{number}")).collect::<Vec<_>>().join(", "));
        }
    }
}

/// Forces the 32-bit Thumb encoding. One 16-bit instruction would leave all later ones across two
/// fetch words, which costs a Cortex-M4 cycles.
fn widen(line: &str) -> String {
    const HAVE_SHORT_FORMS: [&str; 13] = [
        "ldr", "str", "mov", "add", "adds", "adcs", "sub", "subs", "sbcs", "cmp", "push", "pop",
        "rsbs",
    ];
    match line.split_once(' ') {
        // With an immediate these have one form, and the assembler refuses a width.
        Some(("adcs" | "sbcs", operands)) if operands.contains('#') => line.into(),
        Some((name, operands)) if HAVE_SHORT_FORMS.contains(&name) => {
            format!("{name}.w {operands}")
        }
        _ => line.into(),
    }
}
