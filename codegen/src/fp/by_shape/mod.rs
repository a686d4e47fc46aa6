//! Kernels by shape: the product and the square in Fp for one modulus, whose digits decide how it is
//! reduced.
//!
//! Every method divides by the same `R`, the range of the words of `p`. So the stored form of an
//! element does not depend on which of them a modulus gets.

mod limbs;
mod mersenne;
mod words;

use crate::backend::Backend;
use crate::fp2::MAX_BITS;
use crate::machine::{Draft, Isa, Program};
use crate::modulus::Modulus;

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

/// How one back end multiplies by one modulus.
pub struct Method<'a> {
    modulus: &'a Modulus,
    isa: Isa,
    digits: Digits,
}

enum Digits {
    Words(words::Reduction),
    Limbs(limbs::Layout),
}

impl<'a> Method<'a> {
    /// Returns the method of this `part` of a back end, unless it has none that is better than the
    /// scalar part's, or than the kernels by size. It is right for any modulus, prime or not.
    pub fn new(part: Backend, modulus: &'a Modulus) -> Option<Self> {
        let isa = part.isa().filter(|_| modulus.bits() <= MAX_BITS)?;
        let digits = match part {
            Backend::Vector(Isa::AArch64) => Digits::Limbs(limbs::Layout::cheapest(modulus)?),
            Backend::Vector(_) => return None,
            _ => Digits::Words(words::Reduction::cheapest(isa, modulus)?),
        };
        Some(Self { modulus, isa, digits })
    }

    /// The bits in a digit of an operand.
    pub fn radix(&self) -> usize {
        match &self.digits {
            Digits::Words(_) => self.isa.word_bits(),
            Digits::Limbs(layout) => layout.radix,
        }
    }

    /// The multiplications that the reduction takes for each digit.
    pub fn row(&self) -> usize {
        match &self.digits {
            Digits::Words(reduction) => reduction.row,
            Digits::Limbs(layout) => layout.row(),
        }
    }

    /// Writes one kernel.
    pub fn generate(&self, operation: Operation) -> Draft {
        let n = self.modulus.words(self.isa.word_bits());
        let mut s = super::start(self.isa, n);
        let a = s.input(Program::A, 0, n);
        let b = (operation == Operation::Mul).then(|| s.input(Program::B, 0, n));
        let result = match &self.digits {
            Digits::Words(reduction) => reduction.product(&mut s, self.modulus, &a, b.as_deref()),
            Digits::Limbs(layout) => layout.product(&mut s, self.modulus, &a, b.as_deref()),
        };
        s.output(Program::RESULT, 0, &result);
        match self.digits {
            Digits::Words(_) => s.finish_overlapped(),
            Digits::Limbs(_) => limbs::finish(s),
        }
    }
}
