//! Every instruction that the checker knows, by the Arm Architecture Reference Manuals (DDI 0487 for
//! A64, DDI 0406 for A32 and Thumb-2). The tests run each form under QEMU.

use super::syntax::{Architecture, Operand};
use crate::algebra::Logic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

/// How the bits of an operand are read as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Signed,
    Unsigned,
}

/// What happens in each lane. A general register is one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Copy,
    Not,
    Negate,
    Sum(Sign),
    Bitwise(Logic),
    /// Clears the bits of an immediate.
    Clear,
    /// Replaces the top 16 bits.
    SetTop,
    ShiftLeft,
    ShiftRight {
        reading: Reading,
        rounds: bool,
        accumulates: bool,
    },
    /// The low bits of the product, perhaps added to the destination.
    Product(Option<Sign>),
    /// The high bits of the unsigned product.
    HighProduct,
    /// Twice the signed product, rounded to its high bits and saturated.
    RoundedHighProduct,
    /// The bits of two registers, from a place in the second up.
    Extract,
    /// From a place up, so many bits.
    BitField,
    /// All the bits from a place up.
    TopField(Reading),
    /// The first operand if the carry flag is clear, and otherwise the second.
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Nothing,
    /// Copies cells from the other operands, in order.
    Move,
    /// Each cell of the result is that cell of that operand, or with `None` is zero.
    Shuffle(&'static [Option<(usize, usize)>]),
    /// On lanes of so many bits.
    Lanes(Lane, i32),
    /// A sum that may take the carry flag, and may set it.
    Chain {
        sign: Sign,
        takes: bool,
        sets: bool,
    },
    Compare,
    /// 64-bit products of 32-bit lanes, from this lane on. They may be added to a fourth operand or,
    /// if there is none, to the destination.
    Widening {
        reading: Reading,
        first_lane: usize,
        sum: Option<Sign>,
    },
    /// An unsigned product in two registers, to which both may first be added.
    LongProduct {
        accumulates: bool,
    },
    Load,
    Store,
    /// Moves a list of registers to or from memory, and moves its pointer over them.
    Transfer {
        stores: bool,
        ascends: bool,
    },
}

/// A mnemonic, the kinds of operand that it takes with `|` between alternatives, and what it does.
/// A kind such as `#8` is that one immediate.
pub type Form = (&'static str, &'static str, Operation);

use {Lane::*, Operation::*, Reading::*, Sign::*};

const fn chain(sign: Sign, takes: bool, sets: bool) -> Operation {
    Chain { sign, takes, sets }
}

const fn shift(reading: Reading, bits: i32, rounds: bool, accumulates: bool) -> Operation {
    Lanes(ShiftRight { reading, rounds, accumulates }, bits)
}

const fn widening(reading: Reading, first_lane: usize, sum: Option<Sign>) -> Operation {
    Widening { reading, first_lane, sum }
}

macro_rules! shuffle {
    ($($cell:tt),*) => { Shuffle(&[$(shuffle!(@ $cell)),*]) };
    (@ 0) => { None };
    (@ $place:tt) => { Some($place) };
}

const NARROW: Operation = shuffle![(1, 0), (1, 2)];
const SWAP_PAIRS: Operation = shuffle![(1, 1), (1, 0), (1, 3), (1, 2)];
const HIGH_WORDS: Operation = shuffle![(1, 1), 0, (1, 3), 0];
const FROM_THIRD: Operation = shuffle![(1, 2), (1, 3), (2, 0), (2, 1)];
const FROM_FOURTH: Operation = shuffle![(1, 3), (2, 0), (2, 1), (2, 2)];

const AARCH64: &[Form] = &[
    ("nop", "", Nothing),
    ("ldr", "x []|w []|d []|q []", Load),
    ("str", "x []|d []|q []", Store),
    ("mov", "x x|16b 16b", Move),
    ("movi", "2d #", Lanes(Copy, 64)),
    ("movi", "4s #", Lanes(Copy, 32)),
    ("add", "x x x|x x x lsl|2d 2d 2d", Lanes(Sum(Plus), 64)),
    ("add", "w w w|2s 2s 2s|4s 4s 4s", Lanes(Sum(Plus), 32)),
    ("sub", "x x x|2d 2d 2d", Lanes(Sum(Minus), 64)),
    ("sub", "w w w|2s 2s 2s|4s 4s 4s", Lanes(Sum(Minus), 32)),
    ("neg", "x x", Lanes(Negate, 64)),
    ("neg", "4s 4s", Lanes(Negate, 32)),
    ("adds", "x x x", chain(Plus, false, true)),
    ("adc", "x x x", chain(Plus, true, false)),
    ("adcs", "x x x", chain(Plus, true, true)),
    ("subs", "x x x", chain(Minus, false, true)),
    ("sbc", "x x x", chain(Minus, true, false)),
    ("sbcs", "x x x", chain(Minus, true, true)),
    ("cmp", "x #", Compare),
    ("csel", "x x x lo", Lanes(Select, 64)),
    ("and", "x x x", Lanes(Bitwise(Logic::And), 64)),
    ("orr", "x x x", Lanes(Bitwise(Logic::Or), 64)),
    ("bic", "2s # lsl|4s # lsl", Lanes(Clear, 32)),
    ("extr", "x x x #", Lanes(Extract, 64)),
    ("ubfx", "x x # #", Lanes(BitField, 64)),
    ("lsl", "x x #", Lanes(ShiftLeft, 64)),
    ("lsr", "x x #", Lanes(TopField(Unsigned), 64)),
    ("asr", "x x #", Lanes(TopField(Signed), 64)),
    ("shl", "2s 2s #|4s 4s #", Lanes(ShiftLeft, 32)),
    ("shl", "2d 2d #", Lanes(ShiftLeft, 64)),
    ("ushl", "4s 4s 4s", Lanes(ShiftLeft, 32)),
    ("ushr", "2d 2d #32", HIGH_WORDS),
    ("sshr", "2s 2s #|4s 4s #", shift(Signed, 32, false, false)),
    ("sshr", "2d 2d #", shift(Signed, 64, false, false)),
    ("srshr", "2d 2d #", shift(Signed, 64, true, false)),
    ("ssra", "2d 2d #", shift(Signed, 64, false, true)),
    ("srsra", "2s 2s #", shift(Signed, 32, true, true)),
    ("srsra", "2d 2d #", shift(Signed, 64, true, true)),
    ("mul", "x x x", Lanes(Product(None), 64)),
    ("mul", "w w w|2s 2s e", Lanes(Product(None), 32)),
    ("mla", "4s 4s 4s", Lanes(Product(Some(Plus)), 32)),
    ("mls", "2s 2s e", Lanes(Product(Some(Minus)), 32)),
    ("umulh", "x x x", Lanes(HighProduct, 64)),
    ("sqrdmulh", "2s 2s e", Lanes(RoundedHighProduct, 32)),
    ("smull", "x w w|2d 2s 2s|2d 2s e", widening(Signed, 0, None)),
    ("smaddl", "x w w x", widening(Signed, 0, Some(Plus))),
    ("smsubl", "x w w x", widening(Signed, 0, Some(Minus))),
    ("smlal", "2d 2s 2s|2d 2s e", widening(Signed, 0, Some(Plus))),
    ("smlsl", "2d 2s 2s|2d 2s e", widening(Signed, 0, Some(Minus))),
    ("smull2", "2d 4s 4s|2d 4s e", widening(Signed, 2, None)),
    ("smlal2", "2d 4s 4s|2d 4s e", widening(Signed, 2, Some(Plus))),
    ("smlsl2", "2d 4s 4s|2d 4s e", widening(Signed, 2, Some(Minus))),
    ("dup", "2d x", shuffle![(1, 0), (1, 1), (1, 0), (1, 1)]),
    ("xtn", "2s 2d", NARROW),
    ("rev64", "4s 4s", SWAP_PAIRS),
    ("ext", "16b 16b 16b #8", FROM_THIRD),
    ("ext", "16b 16b 16b #12", FROM_FOURTH),
    ("uzp1", "4s 4s 4s", shuffle![(1, 0), (1, 2), (2, 0), (2, 2)]),
    ("zip1", "2d 2d 2d", shuffle![(1, 0), (1, 1), (2, 0), (2, 1)]),
    ("trn1", "4s 4s 4s", shuffle![(1, 0), (2, 0), (1, 2), (2, 2)]),
    ("trn2", "4s 4s 4s", shuffle![(1, 1), (2, 1), (1, 3), (2, 3)]),
];

const ARM: &[Form] = &[
    ("ldr", "r []", Load),
    ("str", "r []", Store),
    ("vldr", "d []", Load),
    ("vstr", "d []", Store),
    ("push", "{r}", Transfer { stores: true, ascends: false }),
    ("pop", "{r}", Transfer { stores: false, ascends: true }),
    ("vpush", "{s}|{d}", Transfer { stores: true, ascends: false }),
    ("vpop", "{s}|{d}", Transfer { stores: false, ascends: true }),
    ("vstmia", "r! {d}", Transfer { stores: true, ascends: true }),
    ("vldmdb", "r! {d}", Transfer { stores: false, ascends: false }),
    ("mov", "r r", Move),
    ("vmov", "s r|r s|d r r|d d|q q", Move),
    ("vmov.32", "r e", Move),
    ("mov", "r #", Lanes(Copy, 32)),
    ("movw", "r #", Lanes(Copy, 32)),
    ("movt", "r #", Lanes(SetTop, 32)),
    ("vmov.i32", "d #|q #", Lanes(Copy, 32)),
    ("vmov.i64", "q #", Lanes(Copy, 64)),
    ("mvn", "r r|r #", Lanes(Not, 32)),
    ("add", "r r r|r r #|sp sp #", Lanes(Sum(Plus), 32)),
    ("sub", "r r r|sp sp #", Lanes(Sum(Minus), 32)),
    ("vadd.i32", "d d d|q q q", Lanes(Sum(Plus), 32)),
    ("vadd.i64", "q q q", Lanes(Sum(Plus), 64)),
    ("vsub.i32", "d d d|q q q", Lanes(Sum(Minus), 32)),
    ("vsub.i64", "q q q", Lanes(Sum(Minus), 64)),
    ("vneg.s32", "q q", Lanes(Negate, 32)),
    ("adds", "r r r|r r #", chain(Plus, false, true)),
    ("adc", "r r r|r r #", chain(Plus, true, false)),
    ("adcs", "r r r|r r #", chain(Plus, true, true)),
    ("subs", "r r r|r r #", chain(Minus, false, true)),
    ("sbc", "r r r|r r #", chain(Minus, true, false)),
    ("sbcs", "r r r|r r #", chain(Minus, true, true)),
    ("cmp", "r #", Compare),
    ("and", "r r r", Lanes(Bitwise(Logic::And), 32)),
    ("vand", "q q q", Lanes(Bitwise(Logic::And), 32)),
    ("orr", "r r r|r r #|r r r lsl", Lanes(Bitwise(Logic::Or), 32)),
    ("eor", "r r r", Lanes(Bitwise(Logic::Xor), 32)),
    ("vbic.i32", "d #|q #", Lanes(Clear, 32)),
    ("vshl.i32", "d d #|q q #", Lanes(ShiftLeft, 32)),
    ("vshl.i64", "q q #", Lanes(ShiftLeft, 64)),
    ("vshl.u32", "q q q", Lanes(ShiftLeft, 32)),
    ("lsr", "r r #", shift(Unsigned, 32, false, false)),
    ("asr", "r r #", shift(Signed, 32, false, false)),
    ("vshr.u64", "q q #32", HIGH_WORDS),
    ("vshr.s32", "d d #|q q #", shift(Signed, 32, false, false)),
    ("vshr.s64", "q q #", shift(Signed, 64, false, false)),
    ("vrshr.s64", "q q #", shift(Signed, 64, true, false)),
    ("vsra.s64", "q q #", shift(Signed, 64, false, true)),
    ("vsra.u64", "q q #", shift(Unsigned, 64, false, true)),
    ("vrsra.s32", "d d #", shift(Signed, 32, true, true)),
    ("vrsra.s64", "q q #", shift(Signed, 64, true, true)),
    ("mul", "r r r", Lanes(Product(None), 32)),
    ("vmul.i32", "d d d|d d e", Lanes(Product(None), 32)),
    ("vmls.i32", "d d e", Lanes(Product(Some(Minus)), 32)),
    ("vqrdmulh.s32", "d d e", Lanes(RoundedHighProduct, 32)),
    ("umull", "r r r r", LongProduct { accumulates: false }),
    ("umaal", "r r r r", LongProduct { accumulates: true }),
    ("vmull.s32", "q d d|q d e", widening(Signed, 0, None)),
    ("vmlal.s32", "q d d|q d e", widening(Signed, 0, Some(Plus))),
    ("vmlsl.s32", "q d d|q d e", widening(Signed, 0, Some(Minus))),
    ("vmull.u32", "q d d|q d e", widening(Unsigned, 0, None)),
    ("vmlal.u32", "q d d|q d e", widening(Unsigned, 0, Some(Plus))),
    ("vmlsl.u32", "q d d|q d e", widening(Unsigned, 0, Some(Minus))),
    ("vmovn.i64", "d q", NARROW),
    ("vmovl.u32", "q d", shuffle![(1, 0), 0, (1, 1), 0]),
    ("vdup.32", "d e", shuffle![(1, 0), (1, 0)]),
    ("vrev64.32", "q q", SWAP_PAIRS),
    ("vext.8", "q q q #4", shuffle![(1, 1), (1, 2), (1, 3), (2, 0)]),
    ("vext.8", "q q q #8", FROM_THIRD),
    ("vext.8", "q q q #12", FROM_FOURTH),
    ("vsli.64", "q q #32", shuffle![(0, 0), (1, 0), (0, 2), (1, 2)]),
    ("vsri.64", "q q #32", shuffle![(1, 1), (0, 1), (1, 3), (0, 3)]),
];

pub fn all(architecture: Architecture) -> &'static [Form] {
    if architecture == Architecture::AArch64 { AARCH64 } else { ARM }
}

pub fn find(
    architecture: Architecture,
    mnemonic: &str,
    kinds: &[&str],
    operands: &[Operand],
) -> Option<Operation> {
    let fits = |(wanted, (kind, operand)): (&str, (&&str, &Operand))| {
        wanted == *kind || matches!(operand, Operand::Immediate(n) if wanted == format!("#{n}"))
    };
    let takes = |shape: &str| {
        shape.split_whitespace().count() == kinds.len()
            && shape.split_whitespace().zip(kinds.iter().zip(operands)).all(fits)
    };
    let mut forms = all(architecture).iter();
    forms.find(|form| form.0 == mnemonic && form.1.split('|').any(takes)).map(|form| form.2)
}
