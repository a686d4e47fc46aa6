//! Kernels by shape: the product and the square in Fp for one modulus, whose digits decide how it is
//! reduced.
//!
//! A product is divided by `R`. That is 1 if the modulus [`folds`], and otherwise the range
//! of the words of `p`. So the stored form of an element does not depend on which method a core runs.

mod fold;
mod limbs;
mod mersenne;
mod words;

use crate::backend::Backend;
use crate::fp2::MAX_BITS;
use crate::machine::{Draft, Isa, Program};
use crate::modulus::Modulus;
use fold::Fold;

/// What a kernel computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `a·b/R mod p`.
    Mul,
    /// `a²/R mod p`.
    Square,
}

impl Operation {
    /// Each operation, with its name in the library.
    pub const ALL: [(&str, Self); 2] = [("mul", Self::Mul), ("square", Self::Square)];
}

/// Returns whether `R` is 1 for this `modulus`. The scalar part of the `backend` then has a [`Method`].
pub fn folds(backend: Backend, modulus: &Modulus) -> bool {
    backend.isa().is_some_and(|isa| Fold::new(isa, modulus).is_some())
}

/// How one back end multiplies by one modulus.
pub struct Method<'a> {
    modulus: &'a Modulus,
    isa: Isa,
    digits: Digits<'a>,
}

enum Digits<'a> {
    Words(words::Reduction),
    Limbs(limbs::Montgomery),
    FoldedWords(Fold<'a>),
    FoldedLimbs(limbs::Folded<'a>),
}

impl<'a> Method<'a> {
    /// Returns the method of this `part` of a back end, unless it has none that is better than the
    /// scalar part's, or than the kernels by size. It is right for any modulus, prime or not.
    pub fn new(part: Backend, modulus: &'a Modulus) -> Option<Self> {
        let isa = part.isa().filter(|_| modulus.bits() <= MAX_BITS)?;
        let digits = match (part, Fold::new(isa, modulus)) {
            (Backend::Vector(Isa::AArch64), Some(fold)) => {
                Digits::FoldedLimbs(limbs::Folded::cheapest(modulus, fold)?)
            }
            (Backend::Vector(Isa::AArch64), None) => {
                Digits::Limbs(limbs::Montgomery::cheapest(modulus)?)
            }
            (Backend::Vector(_), _) => return None,
            (_, Some(fold)) => Digits::FoldedWords(fold),
            (_, None) => Digits::Words(words::Reduction::cheapest(isa, modulus)?),
        };
        Some(Self { modulus, isa, digits })
    }

    /// The bits in a digit of an operand.
    pub fn radix(&self) -> usize {
        match &self.digits {
            Digits::Words(_) | Digits::FoldedWords(_) => self.isa.word_bits(),
            Digits::Limbs(method) => method.layout.radix,
            Digits::FoldedLimbs(method) => method.layout.radix,
        }
    }

    /// The multiplications that the reduction takes for each digit.
    pub fn row(&self) -> usize {
        match &self.digits {
            Digits::Words(reduction) => reduction.row,
            Digits::Limbs(method) => method.row(),
            Digits::FoldedWords(fold) => fold.row(self.isa),
            Digits::FoldedLimbs(method) => method.row(),
        }
    }

    /// Writes one kernel.
    pub fn generate(&self, operation: Operation) -> Draft {
        let n = self.modulus.words(self.isa.word_bits());
        let mut s = super::start(self.isa, n);
        let a = s.input(Program::A, 0, n);
        let b = (operation == Operation::Mul).then(|| s.input(Program::B, 0, n));
        let b = b.as_deref();
        let result = match &self.digits {
            Digits::Words(reduction) => reduction.product(&mut s, self.modulus, &a, b),
            Digits::Limbs(method) => method.product(&mut s, self.modulus, &a, b),
            Digits::FoldedWords(fold) => {
                let t = words::integer_product(&mut s, self.modulus, &a, b);
                fold.reduce(&mut s, &t)
            }
            Digits::FoldedLimbs(method) => method.product(&mut s, &a, b),
        };
        s.output(Program::RESULT, 0, &result);
        match self.digits {
            Digits::Words(_) | Digits::FoldedWords(_) => s.finish_overlapped(),
            Digits::Limbs(_) | Digits::FoldedLimbs(_) => limbs::finish(s),
        }
    }
}
