//! How the vector engine multiplies: by which formula, and in blocks of what length.

use super::border;
use super::shape::Shape;
use crate::machine::{Isa, Value};
use crate::neon::{Form, Limb, Multiplier, Neon, Sign};

/// The most terms of a column whose operands are in registers at once.
const MAX_RUN: usize = 24;

/// The most multiplications that wait for each other in a wide kernel. Two pipes need four such chains,
/// and longer ones would fill their queues.
const MAX_CHAIN: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Multiply,
    Square,
}

/// The cores that a kernel is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vectors {
    /// NEON multiplies in one pipe, as on Cortex-A15, Cortex-A53 and Cortex-A72.
    Narrow,
    /// It multiplies in two, and so does the scalar unit, as on Neoverse V1.
    Wide,
}

/// How two complex limbs are multiplied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    /// On NEON alone. A product is `(a0, a1)·b0 + (−a1, a0)·b1`, in two instructions, and a square is
    /// `(a0 + a1, 2·a0)·(a0 − a1, a1)`, lane by lane. On AArch64 the scalar unit takes a [`border`].
    Direct,
    /// By one instruction on NEON and one [on the scalar unit](super::shared). A square needs those
    /// for half of the pairs of limbs.
    Shared(Vectors),
}

/// One kernel's method.
#[derive(Clone, Copy)]
pub struct Plan {
    pub isa: Isa,
    pub operation: Operation,
    pub formula: Formula,
    /// The limbs below the border.
    pub limbs: usize,
    /// The levels of Karatsuba's method.
    pub levels: usize,
    /// The bits by which a limb may grow. Each difference of halves takes one, so a block that has none
    /// left is not split.
    pub headroom: usize,
}

impl Plan {
    /// Returns the fastest. The lengths are a fit to the modelled cores.
    pub fn new(isa: Isa, vectors: Vectors, operation: Operation, shape: &Shape) -> Self {
        let &Shape { limbs, radix, .. } = shape;
        // Sharing has fewer multiplications, but a border gives more of them to the scalar unit. That is
        // better where a long reduction keeps NEON busy.
        let most_row = match (operation, limbs) {
            // At 19 limbs the operands have just outgrown the registers, and a border's blocks have not.
            (_, ..=5) | (Operation::Multiply, 19) => 0,
            (Operation::Multiply, 17..) => limbs / 6,
            (Operation::Square, 23..) => 2 * limbs / 3,
            _ => limbs / 3,
        };
        let shares = isa == Isa::AArch64 && (vectors == Vectors::Wide || shape.row() <= most_row);
        if !shares {
            return Self::direct(isa, operation, shape);
        }
        let block = match (operation, vectors) {
            (Operation::Multiply, Vectors::Narrow) => 23,
            (Operation::Multiply, Vectors::Wide) => 10,
            (Operation::Square, Vectors::Narrow) => limbs,
            (Operation::Square, Vectors::Wide) => 22,
        };
        // With its slack and its sign, a factor's limb has `radix + 2` bits. The formula takes one more.
        let (formula, headroom) = (Formula::Shared(vectors), 32 - (radix + 3));
        Self { isa, operation, formula, limbs, levels: levels(limbs, block), headroom }
    }

    /// Returns the plan with [`Formula::Direct`]. A [`Shape`] leaves a bit for each of its levels.
    pub fn direct(isa: Isa, operation: Operation, shape: &Shape) -> Self {
        let limbs = if isa == Isa::AArch64 { border::start(operation, shape) } else { shape.limbs };
        let levels = operation.direct_levels(isa, limbs);
        Self { isa, operation, formula: Formula::Direct, limbs, levels, headroom: levels }
    }

    /// Returns how many of a column's `terms` go in one chain of multiplications.
    pub fn chain(self, terms: usize) -> usize {
        if self.is_wide() { terms.div_ceil(terms.div_ceil(MAX_CHAIN)) } else { terms }
    }

    /// Returns the column `sum + Σ limb·multiplier`. In a wide kernel, all but a few terms make chains
    /// that do not wait for `sum`.
    pub fn add_terms(
        self,
        neon: &mut Neon,
        sum: Option<Value>,
        terms: &[(Limb, Multiplier)],
    ) -> Option<Value> {
        if !self.is_wide() || terms.len() <= MAX_CHAIN / 2 {
            return terms.chunks(MAX_RUN).fold(sum, |sum, run| neon.mul_add(sum, Sign::Plus, run));
        }
        terms.chunks(self.chain(terms.len())).fold(sum, |sum, chain| {
            let part = neon.mul_add(None, Sign::Plus, chain)?;
            Some(sum.map_or(part, |sum| neon.add(Form::Column, sum, Sign::Plus, part)))
        })
    }

    pub fn is_wide(self) -> bool {
        self.formula == Formula::Shared(Vectors::Wide)
    }
}

/// Returns whether the lanes beat whole words on a core with wide vectors. They must be long enough to
/// pay for their carries, and their reduction short. The numbers are a fit to Neoverse V1.
pub fn suits_wide_vectors(isa: Isa, shape: &Shape) -> bool {
    isa == Isa::AArch64 && shape.limbs >= 12 && 4 * shape.row() <= 3 * shape.limbs
}

impl Operation {
    /// Returns the levels of Karatsuba's method over [`Formula::Direct`], for so many limbs.
    ///
    /// A level saves half as much in a square as in a product. On ARMv7 the registers also limit the
    /// blocks that are multiplied directly.
    pub fn direct_levels(self, isa: Isa, limbs: usize) -> usize {
        let block = match (self, isa) {
            (Self::Multiply, Isa::AArch64) => 10,
            (Self::Square, Isa::AArch64) => 16,
            // A third level saves little, and its spills crowd the instruction cache.
            (Self::Multiply, _) if limbs > 28 => 9,
            (Self::Multiply, _) => 7,
            (Self::Square, _) => 12,
        };
        levels(limbs, block)
    }

    /// Returns about how many multiplications NEON then takes.
    pub fn direct_multiplications(self, isa: Isa, limbs: usize) -> usize {
        let schoolbook = limbs * limbs * if self == Self::Multiply { 2 } else { 1 };
        (0..self.direct_levels(isa, limbs)).fold(schoolbook, |count, _| count * 3 / 4)
    }
}

/// Returns how often so many `limbs` must be halved to fit in a `block`.
fn levels(limbs: usize, block: usize) -> usize {
    limbs.div_ceil(block).next_power_of_two().ilog2() as usize
}
