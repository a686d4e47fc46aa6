//! Prints a kernel's instructions, in syntax that every object format accepts.

use super::allocate::{Action, Step};
use super::frame::{Frame, Slot, VECTOR_REACH};
use super::isa::{Class, Isa};
use super::program::{Home, Program};
use super::rules::Rules;
use crate::prelude::*;

pub fn emit(program: &Program, code: &[Step], frame: &Frame, rules: Rules) -> Vec<String> {
    code.iter().map(|step| substitute(&template(program, step, frame, rules), step)).collect()
}

fn template(program: &Program, step: &Step, frame: &Frame, rules: Rules) -> String {
    if let Action::Compute(index) = step.action {
        return program.code[index].text.clone();
    }
    let (isa, info) = (program.isa, &program.values[step.moved().0]);
    let (spills, base) = (step.action == Action::Spill, frame.base);
    match (step.action, frame.slot(step), info.home) {
        (Action::Park(_, half), Some(Slot::Stack(offset)), _) => {
            isa.transfer("st", Class::General, 8, base, offset + half)
        }
        (_, Some(Slot::Stack(offset)), _) => {
            let far = isa == Isa::Arm && info.class == Class::Vector && offset >= VECTOR_REACH;
            let (base, offset) = if far { ("r12", offset - VECTOR_REACH) } else { (base, offset) };
            isa.transfer(if spills { "st" } else { "ld" }, info.class, 16, base, offset)
        }
        (_, Some(Slot::Float(number)), _) if spills => format!("vmov s{number}, r%0"),
        (_, Some(Slot::Float(number)), _) => format!("vmov r%0, s{number}"),
        (Action::Fetch, _, Some(Home::Memory { offset, bytes, .. })) => {
            isa.transfer("ld", info.class, bytes, &isa.general("%1"), offset)
        }
        (Action::Fetch, _, Some(Home::Immediate(word))) => immediate(word, rules),
        _ => match (isa, info.class) {
            (Isa::AArch64, Class::General) => "mov x%0, x%1",
            (Isa::AArch64, Class::Vector) => "mov v%0.16b, v%1.16b",
            (_, Class::General) => "mov r%0, r%1",
            (_, Class::Vector) => "vmov q%0, q%1",
        }
        .into(),
    }
}

/// Builds `word` in a register of 32-bit ARM.
fn immediate(word: u32, rules: Rules) -> String {
    match word {
        // Both instruction sets can turn a byte by an even number of places.
        _ if word.unbounded_shr(word.trailing_zeros() & !1) < 256 => format!("mov r%0, #{word}"),
        0xffff_ff00.. => format!("mvn r%0, #{}", !word),
        _ if rules.is_armv6 => {
            let bytes = [8, 16, 24].map(|shift| word & 0xff << shift);
            let rest = bytes.iter().filter(|&&byte| byte != 0);
            rest.fold(immediate(word & 0xff, rules), |text, byte| {
                format!("{text}\norr r%0, r%0, #{byte}")
            })
        }
        256..0x1_0000 => format!("movw r%0, #{word}"),
        _ => format!("movw r%0, #{}\nmovt r%0, #{}", word & 0xffff, word >> 16),
    }
}

fn substitute(template: &str, step: &Step) -> String {
    let mut pieces = template.split('%');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let half = ["l", "h"].iter().position(|&prefix| piece.starts_with(prefix));
        let (digit, rest) = piece[usize::from(half.is_some())..].split_at(1);
        let number = step.operands[digit.parse::<usize>().expect("an operand's index")].1.1;
        text += &half.map_or(number, |half| 2 * number + half as u8).to_string();
        text += rest;
    }
    text
}
