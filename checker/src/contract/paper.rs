//! The papers' kernels, as the library's `papers/` and `field/engine/separated.rs` call them.

use super::statement::{Statement, below, congruent, equal};
use crate::algebra::{Dyadic, Interval, Polynomial};
use crate::machine::{Arguments, Buffer, Region};
use crate::prover::{Claim, Goal};
use crate::refusal::Refusal;
use num_bigint::BigUint;

/// The words in a block, whose range is `W`.
const BLOCK: usize = 8;

/// One that holds a size `n` is for every odd `p` of `n` words. Its constants are then `p`, and `−1/p`
/// modulo `B`.
#[derive(Clone, Debug)]
pub enum PaperOperation {
    /// `a·b`, for any `n` words of each.
    Product(usize),
    /// `a/R` modulo `p` and below it, for `a < p·R`.
    Reduction(usize),
    /// The same, but below `2p`.
    SidhReduction(BigUint),
    /// `a·b` modulo `p` and below it, for operands below `p`.
    ModularProduct(BigUint),
    /// The result comes in as `n` words and a block, and becomes their sum plus `a·b`. `b` is a block.
    ProductStrip(usize),
    /// The result comes in below `R + p`, gains `a·b`, is divided by `W` modulo `p`, and stays below
    /// that bound. `a` is a block.
    MontgomeryStrip(usize),
    /// `a` less `p` times its top word, which is 0 or 1, modulo `R`.
    FinalSubtraction(usize),
}

impl Statement<'_> {
    pub(super) fn paper(&mut self, operation: &PaperOperation) -> Result<Vec<Goal>, Refusal> {
        let goal = match operation {
            PaperOperation::Product(n) => self.integer_product(*n),
            PaperOperation::Reduction(n) => {
                let (p, constants) = self.any_odd_modulus(*n);
                self.reduction(*n, &p, &p, Some(constants))
            }
            PaperOperation::SidhReduction(p) => {
                let (n, p) = (self.words_in(p), Polynomial::from(Dyadic::from(p)));
                self.reduction(n, &p, &p.clone().scaled(1), None)
            }
            PaperOperation::ModularProduct(p) => self.modular_product(p),
            PaperOperation::ProductStrip(n) => self.product_strip(*n),
            PaperOperation::MontgomeryStrip(n) => self.montgomery_strip(*n),
            PaperOperation::FinalSubtraction(n) => self.final_subtraction(*n),
        };
        Ok(vec![goal?])
    }

    fn any_odd_modulus(&mut self, n: usize) -> (Polynomial, Buffer) {
        let (p, mut constants) = self.modulus(n, 0, 0);
        constants.drain(n..2 * n);
        (p, Buffer::input(&constants, self.bits))
    }

    /// Runs the kernel, and returns the integer in the first `len` words of its result.
    fn result(&mut self, arguments: Arguments, len: usize) -> Result<Polynomial, Refusal> {
        let outcome = self.run(arguments)?;
        self.read(&outcome, Region::Result, 0..len)
    }

    fn integer_product(&mut self, n: usize) -> Result<Goal, Refusal> {
        let [a, b] = [n, n].map(|count| self.any_words(count));
        let found = self.result(self.arguments(2 * n, &a.0, &b.0), 2 * n)?;
        Ok(self.goal([equal(found, &(&a.1 * &b.1))]))
    }

    fn reduction(
        &mut self,
        n: usize,
        p: &Polynomial,
        limit: &Polynomial,
        constants: Option<Buffer>,
    ) -> Result<Goal, Refusal> {
        let a = self.words_below(&self.shifted(p, n), 2 * n);
        let found = self.result(Arguments { constants, ..self.arguments(n, &a.0, &[]) }, n)?;
        Ok(self.goal([congruent(self.shifted(&found, n), &a.1, p), below(&found, limit)]))
    }

    fn modular_product(&mut self, p: &BigUint) -> Result<Goal, Refusal> {
        let (n, p) = (self.words_in(p), Polynomial::from(Dyadic::from(p)));
        let [a, b] = [(); 2].map(|()| self.words_below(&p, n));
        let found = self.result(self.arguments(n, &a.0, &b.0), n)?;
        Ok(self.goal([congruent(found.clone(), &(&a.1 * &b.1), &p), below(&found, &p)]))
    }

    fn product_strip(&mut self, n: usize) -> Result<Goal, Refusal> {
        let [sum, carry, a, b] = [n, BLOCK, n, BLOCK].map(|count| self.any_words(count));
        let result = Buffer::input(&[sum.0, carry.0].concat(), self.bits).writable();
        let found =
            self.result(Arguments { result, ..self.arguments(0, &a.0, &b.0) }, n + BLOCK)?;
        Ok(self.goal([equal(found, &(&a.1 * &b.1 + &sum.1 + &carry.1))]))
    }

    fn montgomery_strip(&mut self, n: usize) -> Result<Goal, Refusal> {
        let (p, constants) = self.any_odd_modulus(n);
        let limit = self.shifted(&1.into(), n) + &p;
        let (sum, [a, b]) =
            (self.words_below(&limit, n + 1), [BLOCK, n].map(|n| self.any_words(n)));
        let (result, constants) = (Buffer::input(&sum.0, self.bits).writable(), Some(constants));
        let arguments = Arguments { result, constants, ..self.arguments(0, &a.0, &b.0) };
        let (found, total) = (self.result(arguments, n + 1)?, &a.1 * &b.1 + &sum.1);
        Ok(self.goal([congruent(self.shifted(&found, BLOCK), &total, &p), below(&found, &limit)]))
    }

    fn final_subtraction(&mut self, n: usize) -> Result<Goal, Refusal> {
        let ([low, p], top) =
            ([n, n].map(|n| self.any_words(n)), self.algebra.input(Interval::unsigned(1)));
        let constants = Some(Buffer::input(&[p.0, self.any_words(1).0].concat(), self.bits));
        let a = [low.0, vec![top.clone()]].concat();
        let found = self.result(Arguments { constants, ..self.arguments(n, &a, &[]) }, n)?;
        let difference = found - &low.1 + &(&top * &p.1);
        Ok(self.goal([(
            "the result is right modulo R".into(),
            difference,
            Claim::MultipleOfPower(self.bits * n as i32),
        )]))
    }
}
