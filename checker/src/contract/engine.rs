//! The engines, as the library's `field/engine/` calls them.

use super::statement::{Statement, below, congruent, within};
use crate::algebra::{Dyadic, Interval, Polynomial};
use crate::machine::{Arguments, Buffer, Outcome, Region};
use crate::prover::Goal;
use crate::refusal::Refusal;
use num_bigint::BigUint;

/// An operation modulo `p` and `i² + 1`. Products are divided by the form's Montgomery radix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineOperation {
    /// Two factors give a tight product.
    Mul,
    /// A factor gives a tight square.
    Square,
    /// Tight elements give a tight sum.
    Add,
    /// Tight elements give a tight difference.
    Sub,
    /// Tight elements give their sum as a factor.
    LazyAdd,
    /// Tight elements give their difference as a factor.
    LazySub,
    /// Both of those, one after the other.
    LazyAddSub,
    /// A tight element in words gives the same with parts below `p`.
    Reduce,
}

/// How an element is stored. Whatever is tight is a factor too.
#[derive(Clone, Copy, Debug)]
pub enum EngineForm {
    /// The words of the real part, and then those of the imaginary part. The radix is `R`.
    Words {
        /// A tight part is below this multiple of `p`.
        tight: u8,
        /// A factor's is below this one.
        factor: u8,
    },
    /// Signed 32-bit limbs, real and imaginary in turn, aligned to 16 bytes.
    ///
    /// A tight part is within `±1.5p`, in limbs of `radix` bits with their sign. Some limbs may be 8
    /// beyond that: on AArch64 all but the top one, and on 32-bit ARM the last of the lower half. A
    /// factor's bounds are twice those, except in its carried limbs, which may be 8 beyond their bits.
    Lanes {
        /// The limbs in a part.
        limbs: usize,
        /// A limb weighs two to this power times the one below.
        radix: i32,
        /// The Montgomery radix is the weight of so many limbs.
        digits: i32,
        /// How many of a factor's limbs are carried. They are just below the top one.
        carried: usize,
    },
}

/// The slack in some limbs of [`EngineForm::Lanes`].
const SLACK: i128 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grade {
    Reduced,
    Tight,
    Factor,
}

struct Engine<'a, 'b> {
    statement: &'a mut Statement<'b>,
    p: Dyadic,
    /// The words in `p`.
    n: usize,
    form: EngineForm,
}

type Element = [Polynomial; 2];

impl Statement<'_> {
    pub(super) fn engine(
        &mut self,
        operation: EngineOperation,
        p: &BigUint,
        form: EngineForm,
    ) -> Result<Vec<Goal>, Refusal> {
        use EngineOperation::*;
        let n = self.words_in(p);
        let (word_bits, mut engine) = (self.bits, Engine { statement: self, p: p.into(), n, form });
        let (given, wanted) = match operation {
            Mul | Square => (Grade::Factor, Grade::Tight),
            Add | Sub => (Grade::Tight, Grade::Tight),
            LazyAdd | LazySub | LazyAddSub => (Grade::Tight, Grade::Factor),
            Reduce => (Grade::Tight, Grade::Reduced),
        };
        let (a, [a0, a1]) = engine.operand(given);
        let (b, [b0, b1]) = match operation {
            Square | Reduce => (a.clone(), [a0.clone(), a1.clone()]),
            _ => engine.operand(given),
        };
        let sum = [a0.clone() + &b0, a1.clone() + &b1];
        let difference = [a0.clone() - &b0, a1.clone() - &b1];
        let expected = match operation {
            Mul | Square => vec![[&a0 * &b0 - &(&a1 * &b1), &a0 * &b1 + &(&a1 * &b0)]],
            Add | LazyAdd => vec![sum],
            Sub | LazySub => vec![difference],
            LazyAddSub => vec![sum, difference],
            Reduce => vec![[a0, a1]],
        };

        let (stride, bits, alignment, radix_bits) = match form {
            EngineForm::Words { .. } => (2 * n, word_bits, word_bits / 8, word_bits * n as i32),
            EngineForm::Lanes { limbs, radix, digits, .. } => {
                ((2 * limbs).next_multiple_of(4), 32, 16, radix * digits)
            }
        };
        let result = Buffer::output(stride * expected.len(), bits);
        let arguments = Arguments { result, constants: None, a, b, alignment: alignment as usize };
        let outcome = engine.statement.run(arguments)?;
        let scale = if given == Grade::Factor { radix_bits } else { 0 };
        let mut goals = Vec::new();
        for (index, element) in expected.iter().enumerate() {
            for (part, expected) in element.iter().enumerate() {
                goals.push(engine.part(
                    &outcome,
                    (index * stride, part),
                    wanted,
                    scale,
                    expected,
                )?);
            }
        }
        Ok(goals)
    }
}

impl Engine<'_, '_> {
    /// In words, what a part is below.
    fn limit(&self, grade: Grade, [tight, factor]: [u8; 2]) -> Polynomial {
        assert!(1 <= tight && tight <= factor);
        (&self.p * &i128::from([1, tight, factor][grade as usize]).into()).into()
    }

    /// In lanes, where a part is, and where each of its limbs is.
    fn intervals(&self, grade: Grade) -> (Interval, Vec<Interval>) {
        let EngineForm::Lanes { limbs, radix, carried, .. } = self.form else {
            unreachable!("words have a limit instead")
        };
        assert!(grade != Grade::Reduced, "lanes are never fully reduced");
        let extra_bit = i32::from(grade == Grade::Factor);
        let high = (&self.p * &3.into()).scaled(extra_bit - 1).floor();
        let limb = |index: usize| {
            let is_aarch64 = self.statement.bits == 64;
            let has_slack =
                if is_aarch64 { index + 1 < limbs } else { index + 1 == limbs.div_ceil(2) };
            let is_carried = (limbs - 1 - carried..limbs - 1).contains(&index);
            let (has_slack, extra_bit) = if is_carried && grade == Grade::Factor {
                (true, 0)
            } else {
                (has_slack, extra_bit)
            };
            let slack = Dyadic::from(if has_slack { SLACK << extra_bit } else { 0 });
            let Interval { low, high } = Interval::signed(radix + extra_bit);
            Interval { low: &low - &slack, high: &high + &slack }
        };
        (Interval { low: -high.clone(), high }, (0..limbs).map(limb).collect())
    }

    /// Any element of this `grade`. In lanes that includes some whose top limb is too large.
    fn operand(&mut self, grade: Grade) -> (Buffer, Element) {
        match self.form {
            EngineForm::Words { tight, factor } => {
                let limit = self.limit(grade, [tight, factor]);
                let [re, im] = [(); 2].map(|()| self.statement.words_below(&limit, self.n));
                (Buffer::input(&[re.0, im.0].concat(), self.statement.bits), [re.1, im.1])
            }
            EngineForm::Lanes { limbs, radix, .. } => {
                let ((value, ranges), algebra) =
                    (self.intervals(grade), &mut *self.statement.algebra);
                let parts = [(); 2].map(|()| algebra.input(value.clone()));
                let [re, im] = parts.clone().map(|part| {
                    let mut digits = vec![part];
                    for range in &ranges[..limbs - 1] {
                        let rest = digits.pop().expect("the top limb");
                        digits.extend(algebra.limbs(&rest, 2, radix, range));
                    }
                    digits
                });
                let lanes: Vec<_> = re.into_iter().zip(im).flat_map(<[_; 2]>::from).collect();
                (Buffer::input(&lanes, 32), parts)
            }
        }
    }

    /// One `part` of the element at `start` is of this `grade`, and is `expected/2^scale` modulo `p`.
    fn part(
        &mut self,
        outcome: &Outcome,
        (start, part): (usize, usize),
        grade: Grade,
        scale: i32,
        expected: &Polynomial,
    ) -> Result<Goal, Refusal> {
        let mut claims = Vec::new();
        let found = match self.form {
            EngineForm::Words { tight, factor } => {
                let first = start + part * self.n;
                let found = self.statement.read(outcome, Region::Result, first..first + self.n)?;
                claims.push(below(&found, &self.limit(grade, [tight, factor])));
                found
            }
            EngineForm::Lanes { radix, .. } => {
                let ((value, ranges), algebra) =
                    (self.intervals(grade), &mut *self.statement.algebra);
                let mut digits = Vec::new();
                for (index, range) in ranges.iter().enumerate() {
                    let lane =
                        outcome.read(algebra, Region::Result, start + 2 * index + part, 32)?;
                    digits.push(algebra.signed(&lane, 32));
                    claims.extend(within(&digits[index], range, &format!("limb {index}")));
                }
                let found = Polynomial::from_digits(&digits, radix);
                claims.extend(within(&found, &value, "the result"));
                found
            }
        };
        claims.insert(0, congruent(found.scaled(scale), expected, &self.p.clone().into()));
        Ok(self.statement.goal(claims))
    }
}
