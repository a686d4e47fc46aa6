//! The product of two blocks, limb by limb.
//!
//! Operands are prepared when first needed, so that loads and shuffles spread out among the
//! multiplications.

use super::block::Block;
use super::plan::{Formula, Operation, Plan};
use super::shared::Shared;
use crate::machine::{Isa, Program, Value};
use crate::neon::{Form, Limb, Multiplier, Neon, Sign};
use crate::prelude::*;
use alloc::collections::BTreeMap;

/// What a block's limbs are turned into before they are multiplied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    A,
    B,
    ATimesI,
    ADoubled,
    SquareLeft,
    /// What is multiplied lane by lane: `(a0 − a1, a1)` in a direct square, and otherwise `b·(1 + i)`.
    Right,
    RightSwapped,
}

pub struct Schoolbook {
    plan: Plan,
    block: Block,
    /// The limbs at the bottom of the block that are no part of the operand.
    unused: usize,
    /// Pairs of limbs, by their index.
    prepared: BTreeMap<(Role, usize), Value>,
    shared: Option<Shared>,
}

impl Schoolbook {
    pub fn new(plan: Plan, block: Block) -> Self {
        let shared = (plan.formula != Formula::Direct).then(|| Shared::new(plan, block.clone()));
        // On AArch64, a pair of limbs at an odd place costs a shuffle.
        let aligned = block.aligned().filter(|_| plan.isa == Isa::AArch64);
        let (unused, block) = aligned.map_or((0, block), |aligned| (1, aligned));
        Self { plan, block, unused, prepared: BTreeMap::new(), shared }
    }

    /// Returns `sum ±` column `k`, which may be past the end.
    pub fn add_column(
        &mut self,
        neon: &mut Neon,
        k: usize,
        sum: Option<Value>,
        sign: Sign,
    ) -> Option<Value> {
        let terms = self.terms(neon, k);
        let Some(shared) = self.shared.as_mut().and_then(|c| c.column(&mut neon.program, k)) else {
            return neon.mul_add(sum, sign, &terms);
        };
        let start = neon.broadcast(shared);
        let (first, rest) = terms.split_at(self.plan.chain(terms.len()));
        let column = neon.mul_add(Some(start), Sign::Plus, first);
        let column = self.plan.add_terms(neon, column, rest)?;
        assert!(sum.is_some() || sign == Sign::Plus, "a middle product has a sum to go into");
        Some(sum.map_or(column, |sum| neon.add(Form::Column, sum, sign, column)))
    }

    /// Returns the factors of NEON's multiplications in column `k`.
    fn terms(&mut self, neon: &mut Neon, k: usize) -> Vec<(Limb, Multiplier)> {
        let (len, k) = (self.block.len(), k + 2 * self.unused);
        let mut terms = Vec::new();
        for i in k.saturating_sub(len - 1).max(self.unused)..len.min(k + 1 - self.unused) {
            let j = k - i;
            let left = match (self.plan.operation, self.shared.is_some()) {
                (Operation::Multiply, false) => {
                    let b = self.limb(neon, Role::B, j);
                    for (part, role) in [Role::A, Role::ATimesI].into_iter().enumerate() {
                        let multiplier = Multiplier::Lane(b.pair, 2 * b.half + part);
                        terms.push((self.limb(neon, role, i), multiplier));
                    }
                    continue;
                }
                (Operation::Square, false) => Role::SquareLeft,
                // A term off the diagonal stands for its mirror image too.
                (Operation::Square, true) if i > j => continue,
                (Operation::Square, true) if i < j => Role::ADoubled,
                (_, true) => Role::A,
            };
            let right = if neon.is_aarch64() && k % 2 == 1 {
                Limb { half: i % 2, ..self.limb(neon, Role::RightSwapped, j) }
            } else {
                self.limb(neon, Role::Right, j)
            };
            terms.push((self.limb(neon, left, i), Multiplier::Limb(right)));
        }
        terms
    }

    fn limb(&mut self, neon: &mut Neon, role: Role, index: usize) -> Limb {
        Limb { pair: self.pair(neon, role, index / 2), half: index % 2 }
    }

    fn pair(&mut self, neon: &mut Neon, role: Role, index: usize) -> Value {
        if let Some(&pair) = self.prepared.get(&(role, index)) {
            return pair;
        }
        let (source, prepare): (Role, fn(&mut Neon, Value) -> Value) = match role {
            Role::A | Role::B => {
                let base = if role == Role::A { Program::A } else { Program::B };
                let pair = self.block.pair(neon, base, 2 * index);
                return *self.prepared.entry((role, index)).or_insert(pair);
            }
            Role::ATimesI => (Role::A, Neon::times_i),
            Role::ADoubled => (Role::A, |neon, a| neon.add(Form::Pair, a, Sign::Plus, a)),
            Role::SquareLeft => (Role::A, Neon::square_left),
            Role::Right if self.shared.is_none() => (Role::A, Neon::square_right),
            Role::Right if self.plan.operation == Operation::Square => {
                (Role::A, Neon::times_one_plus_i)
            }
            Role::Right => (Role::B, Neon::times_one_plus_i),
            Role::RightSwapped => (Role::Right, Neon::swap_halves),
        };
        let source = self.pair(neon, source, index);
        *self.prepared.entry((role, index)).or_insert(prepare(neon, source))
    }
}
