//! The whole operations in Fp, as the library calls them. For those by size the modulus is an unknown
//! too, so one proof covers every modulus of its size and count of zero words.

use super::statement::{Statement, below, congruent};
use crate::algebra::{Dyadic, Interval, Polynomial};
use crate::machine::{Buffer, Outcome, Region};
use crate::prover::Goal;
use crate::refusal::Refusal;
use num_bigint::BigUint;

/// Each result is below `p`, and so is each operand unless this says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldOperation {
    /// `a + b`, one of which may be `p`.
    Add,
    /// `a − b`.
    Sub,
    /// `a + b·R`, for one word `b` and a total below `2p`.
    Settle,
    /// `a·b/R`.
    Mul,
    /// `a²/R`.
    Square {
        /// `p` is below `R/2`.
        spare_bit: bool,
    },
}

impl Statement<'_> {
    pub(super) fn field(
        &mut self,
        operation: FieldOperation,
        n: usize,
        zeros: usize,
    ) -> Result<Vec<Goal>, Refusal> {
        let spare_bit = operation == FieldOperation::Square { spare_bit: true };
        let (p, constants) = self.modulus(n, zeros, spare_bit.into());
        let twice_p = p.clone().scaled(1);
        let (a, b, expected, scale) = match operation {
            FieldOperation::Add => {
                let [a, b] = [(); 2].map(|()| self.words_below(&(p.clone() + &1.into()), n));
                let sum = a.1 + &b.1;
                self.algebra.assume(twice_p - &sum - &1.into());
                (a.0, b.0, sum, 0)
            }
            FieldOperation::Sub => {
                let [a, b] = [(); 2].map(|()| self.words_below(&p, n));
                (a.0, b.0, a.1 - &b.1, 0)
            }
            FieldOperation::Settle => {
                let (words, total) = self.words_below(&twice_p, n + 1);
                (words[..n].into(), words[n..].into(), total, 0)
            }
            FieldOperation::Mul => {
                let [a, b] = [(); 2].map(|()| self.words_below(&p, n));
                (a.0, b.0, &a.1 * &b.1, n)
            }
            FieldOperation::Square { .. } => {
                let (words, a) = self.words_below(&p, n);
                (words, Vec::new(), &a * &a, n)
            }
        };
        let mut arguments = self.arguments(n, &a, &b);
        arguments.constants = Some(Buffer::input(&constants, self.bits));
        let outcome = self.run(arguments)?;
        self.reduced(&outcome, (n, scale), &expected, &p)
    }

    /// `a·b/R` for one modulus or, if it `squares`, `a²/R`. If it `folds`, `R` is 1.
    pub(super) fn product(
        &mut self,
        p: &BigUint,
        squares: bool,
        folds: bool,
    ) -> Result<Vec<Goal>, Refusal> {
        let (n, bits, limit) = (self.words_in(p), p.bits() as i32, Dyadic::from(p));
        // A top word of two or three values would be taken case by case, at every product.
        let (least_bits, p) = (self.bits * (n as i32 - 1) + 4, Polynomial::from(limit.clone()));
        let mut operand = || {
            let integer = match bits < least_bits {
                true => self.algebra.input_loosely_below(&limit, least_bits),
                false => self.algebra.input_below(&p),
            };
            (self.algebra.words(&integer, n, self.bits), integer)
        };
        let a = operand();
        let b = if squares { (Vec::new(), a.1.clone()) } else { operand() };
        let outcome = self.run(self.arguments(n, &a.0, &b.0))?;
        self.reduced(&outcome, (n, if folds { 0 } else { n }), &(&a.1 * &b.1), &p)
    }

    /// The result's `n` words are below `p`, and are `expected/B^scale` modulo `p`.
    fn reduced(
        &mut self,
        outcome: &Outcome,
        (n, scale): (usize, usize),
        expected: &Polynomial,
        p: &Polynomial,
    ) -> Result<Vec<Goal>, Refusal> {
        let found = self.read(outcome, Region::Result, 0..n)?;
        Ok(vec![self.goal([congruent(self.shifted(&found, scale), expected, p), below(&found, p)])])
    }

    /// Any modulus of `n` words for which `p + 1` ends in so many `zeros`, and its constants: `p`, then
    /// `p + 1` if it has any such zeros, then `−1/p` modulo `B`.
    pub(super) fn modulus(
        &mut self,
        n: usize,
        zeros: usize,
        spare_bits: i32,
    ) -> (Polynomial, Vec<Polynomial>) {
        let bits = self.bits;
        let up_to = |low: i128, high: Dyadic| Interval { low: low.into(), high };
        let room = |words: usize| bits * words as i32 - spare_bits;
        let (p, words, multiplier, neg_inverse) = match zeros {
            0 => {
                let p = self.algebra.odd_input(up_to(3, Dyadic::ones(room(n))));
                let words = self.algebra.words(&p, n, bits);
                let neg_inverse = self.algebra.negated_inverse(&words[0], bits);
                (p, words, self.any_words(n).0, neg_inverse)
            }
            _ => {
                let most =
                    Dyadic::power(room(n - zeros)).min(Dyadic::ones(bits * (n - zeros) as i32));
                let cofactor = self.algebra.input(up_to(1, most));
                let successor = self.shifted(&cofactor, zeros);
                let p = successor.clone() - &1.into();
                let words = self.algebra.words(&p, n, bits);
                (p, words, self.algebra.words(&successor, n, bits), 1.into())
            }
        };
        (p, [words, multiplier, vec![neg_inverse]].concat())
    }
}
