//! The columns of an Fp2 product or square, by Karatsuba's method over schoolbook blocks.
//!
//! Columns are asked for in rising order, and operands are prepared when first needed, so that
//! loads and shuffles spread out among the multiplications.

use crate::machine::{Isa, Program, Value};
use crate::neon::{Form, Limb, Multiplier, Neon, Sign};
use crate::prelude::*;
use alloc::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// `(a0, a1)·b0 + (−a1, a0)·b1`: two instructions for each two limbs.
    Multiply,
    /// `(a0 + a1, 2·a0)·(a0 − a1, a1)`, lane by lane: one instruction for each two limbs.
    Square,
}

impl Operation {
    /// Returns the levels of Karatsuba's method for operands of so many limbs.
    ///
    /// A level saves half as much in a square as in a product. On ARMv7 the registers also limit the
    /// blocks that are multiplied directly.
    pub fn levels(self, isa: Isa, limbs: usize) -> usize {
        let block = match (self, isa) {
            (Self::Multiply, Isa::AArch64) => 10,
            (Self::Square, Isa::AArch64) => 16,
            // A third level saves little, and its spills crowd the instruction cache.
            (Self::Multiply, _) if limbs > 28 => 9,
            (Self::Multiply, _) => 7,
            (Self::Square, _) => 12,
        };
        limbs.div_ceil(block).next_power_of_two().ilog2() as usize
    }

    /// Returns about how many multiplications NEON takes for operands of so many limbs.
    pub fn multiplications(self, isa: Isa, limbs: usize) -> usize {
        let schoolbook = limbs * limbs * if self == Self::Multiply { 2 } else { 1 };
        (0..self.levels(isa, limbs)).fold(schoolbook, |count, _| count * 3 / 4)
    }
}

/// `len` limbs of an operand from `start` on, with a sign.
#[derive(Clone, Copy)]
struct Run {
    sign: Sign,
    start: usize,
    len: usize,
}

/// A sum of runs, taken from either operand. The first is positive and the longest.
#[derive(Clone)]
struct Block(Vec<Run>);

impl Block {
    fn len(&self) -> usize {
        self.0[0].len
    }

    /// Returns the first `at` limbs, the rest, and their difference.
    fn split(&self, at: usize) -> [Self; 3] {
        let low = self.0.iter().map(|&run| Run { len: run.len.min(at), ..run });
        let high = self.0.iter().filter(|run| run.len > at);
        let high = high.map(|&run| Run { start: run.start + at, len: run.len - at, ..run });
        let negated = high.clone().map(|run| Run { sign: run.sign.flipped(), ..run });
        [Self(low.clone().collect()), Self(high.collect()), Self(low.chain(negated).collect())]
    }

    /// Returns the block with one unused limb below it, if each run then starts a pair in memory.
    fn aligned(&self) -> Option<Self> {
        let lower = |&run: &Run| {
            (run.start % 2 == 1).then(|| Run { start: run.start - 1, len: run.len + 1, ..run })
        };
        self.0.iter().map(lower).collect::<Option<_>>().map(Self)
    }

    /// Computes the limbs at `index` and `index + 1` for the operand at `base`.
    fn pair(&self, neon: &mut Neon, base: Value, index: usize) -> Value {
        let form = if index + 1 < self.len() { Form::Pair } else { Form::Limb };
        let mut sum = None;
        for run in self.0.iter().filter(|run| index < run.len) {
            let term = match form {
                Form::Limb => neon.limb(base, run.start + index),
                _ if index + 1 < run.len => neon.pair(base, run.start + index),
                _ => neon.padded_limb(base, run.start + index),
            };
            sum = Some(sum.map_or(term, |sum| neon.add(form, sum, run.sign, term)));
        }
        sum.expect("the first run spans the block")
    }
}

/// The product of one block of each operand, as a polynomial in the radix.
pub enum Product {
    Schoolbook(Schoolbook),
    Karatsuba(Box<Karatsuba>),
}

impl Product {
    pub fn new(operation: Operation, isa: Isa, limbs: usize) -> Self {
        Self::of_block(
            operation,
            Block(vec![Run { sign: Sign::Plus, start: 0, len: limbs }]),
            operation.levels(isa, limbs),
            isa == Isa::AArch64,
        )
    }

    /// With `aligns`, a pair of limbs at an odd place costs a shuffle, so blocks avoid them.
    fn of_block(operation: Operation, block: Block, levels: usize, aligns: bool) -> Self {
        if levels == 0 {
            let (unused, block) =
                block.aligned().filter(|_| aligns).map_or((0, block), |aligned| (1, aligned));
            let prepared = vec![Default::default(); block.len().div_ceil(2)];
            return Self::Schoolbook(Schoolbook { operation, block, unused, prepared });
        }
        let half = block.len().div_ceil(2);
        let [low, high, middle] =
            block.split(half).map(|part| Self::of_block(operation, part, levels - 1, aligns));
        let (outer, overlaps) = Default::default();
        Self::Karatsuba(Box::new(Karatsuba { half, low, high, middle, outer, overlaps }))
    }

    /// Returns `sum ±` column `k`, which may be past the end.
    pub fn add_column(
        &mut self,
        neon: &mut Neon,
        k: usize,
        sum: Option<Value>,
        sign: Sign,
    ) -> Option<Value> {
        match self {
            Self::Schoolbook(product) => product.add_column(neon, k, sum, sign),
            Self::Karatsuba(product) => product.add_column(neon, k, sum, sign),
        }
    }
}

/// What a block's limbs are turned into before they are multiplied.
#[derive(Clone, Copy)]
enum Role {
    A,
    ATimesI,
    B,
    SquareLeft,
    SquareRight,
    SquareRightSwapped,
}

pub struct Schoolbook {
    operation: Operation,
    block: Block,
    /// The limbs at the bottom of the block that are no part of the operand.
    unused: usize,
    /// For each pair of limbs, its value in each [`Role`].
    prepared: Vec<[Option<Value>; 6]>,
}

impl Schoolbook {
    fn add_column(
        &mut self,
        neon: &mut Neon,
        k: usize,
        sum: Option<Value>,
        sign: Sign,
    ) -> Option<Value> {
        let (len, k) = (self.block.len(), k + 2 * self.unused);
        let mut terms = Vec::new();
        for i in k.saturating_sub(len - 1).max(self.unused)..len.min(k + 1 - self.unused) {
            let j = k - i;
            if self.operation == Operation::Multiply {
                let b = self.limb(neon, Role::B, j);
                for (part, role) in [Role::A, Role::ATimesI].into_iter().enumerate() {
                    terms.push((
                        self.limb(neon, role, i),
                        Multiplier::Lane(b.pair, 2 * b.half + part),
                    ));
                }
            } else {
                let right = if neon.is_aarch64() && k % 2 == 1 {
                    Limb { half: i % 2, ..self.limb(neon, Role::SquareRightSwapped, j) }
                } else {
                    self.limb(neon, Role::SquareRight, j)
                };
                terms.push((self.limb(neon, Role::SquareLeft, i), Multiplier::Limb(right)));
            }
        }
        neon.mul_add(sum, sign, &terms)
    }

    fn limb(&mut self, neon: &mut Neon, role: Role, index: usize) -> Limb {
        Limb { pair: self.pair(neon, role, index / 2), half: index % 2 }
    }

    fn pair(&mut self, neon: &mut Neon, role: Role, index: usize) -> Value {
        if let Some(pair) = self.prepared[index][role as usize] {
            return pair;
        }
        let (source, prepare): (Role, fn(&mut Neon, Value) -> Value) = match role {
            Role::A | Role::B => {
                let base = if matches!(role, Role::A) { Program::A } else { Program::B };
                let pair = self.block.pair(neon, base, 2 * index);
                return *self.prepared[index][role as usize].insert(pair);
            }
            Role::ATimesI => (Role::A, Neon::times_i),
            Role::SquareLeft => (Role::A, Neon::square_left),
            Role::SquareRight => (Role::A, Neon::square_right),
            Role::SquareRightSwapped => (Role::SquareRight, Neon::swap_halves),
        };
        let source = self.pair(neon, source, index);
        *self.prepared[index][role as usize].insert(prepare(neon, source))
    }
}

/// With `y` for the radix to the power `half`, the product is `(1 + y)(low + y·high) − y·middle`.
///
/// This is Bernstein's refined form ("Batch binary Edwards", Crypto 2009). The overlap in
/// `low + y·high` and the subtraction of `middle` come free with multiply-accumulate.
pub struct Karatsuba {
    half: usize,
    low: Product,
    high: Product,
    /// The product of the differences of the halves.
    middle: Product,
    /// The columns of `low + y·high`.
    outer: Vec<Option<Value>>,
    /// Those columns of `(1 + y)·outer` that were made early.
    overlaps: BTreeMap<usize, Value>,
}

impl Karatsuba {
    fn add_column(
        &mut self,
        neon: &mut Neon,
        k: usize,
        mut sum: Option<Value>,
        sign: Sign,
    ) -> Option<Value> {
        // With no sum, a low column of `outer` is itself the result, which the caller may overwrite.
        // Making its other use first spares a copy.
        let overlaps_now = k < self.half && sum.is_none();
        let needed = match k < self.half {
            true if overlaps_now => k + self.half + 1,
            true => k + 1,
            // All of `outer` comes before any of `middle`: the registers hold one block's operands.
            false => 3 * self.half - 1,
        };
        for column in self.outer.len()..needed {
            let mut outer = self.low.add_column(neon, column, None, Sign::Plus);
            if let Some(column) = column.checked_sub(self.half) {
                outer = self.high.add_column(neon, column, outer, Sign::Plus);
            }
            self.outer.push(outer);
        }

        let outer = |k: usize| self.outer.get(k).copied().flatten();
        if overlaps_now {
            let [low, above] = [k, k + self.half].map(|k| outer(k).expect("both halves have it"));
            self.overlaps.insert(k + self.half, neon.add(Form::Column, low, Sign::Plus, above));
        }
        let lower = k.checked_sub(self.half);
        let terms = match self.overlaps.get(&k) {
            Some(&overlap) => [Some(overlap), None],
            None => [lower.and_then(outer), outer(k)],
        };
        for term in terms.into_iter().flatten() {
            assert!(sum.is_some() || sign == Sign::Plus, "a middle product has a sum to go into");
            sum = Some(sum.map_or(term, |sum| neon.add(Form::Column, sum, sign, term)));
        }
        lower.map_or(sum, |k| self.middle.add_column(neon, k, sum, sign.flipped()))
    }
}
