//! The product that an element's two parts share, on AArch64's scalar multiplier.
//!
//! With `c = (a0 − a1)·b1`, the parts of `a·b` are `a0(b0 − b1) + c` and `a1(b0 + b1) + c`. NEON makes
//! the first terms, one in each lane, and `c` fills the issue slots that it leaves idle.

use super::block::Block;
use super::plan::{Operation, Plan};
use crate::machine::{Class, Program, Unit, Value};
use crate::neon::Sign;
use crate::prelude::*;
use alloc::collections::BTreeMap;

/// The columns that are summed side by side. They share each limb that is loaded, and on Cortex-A53
/// each is then ready in time for its next term.
const GROUP: usize = 4;

/// The columns of `c` for one block.
pub struct Shared {
    plan: Plan,
    block: Block,
    factors: BTreeMap<(Role, usize), Value>,
    columns: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// `a0 − a1`.
    Difference,
    /// `b1`.
    Imaginary,
    DoubledImaginary,
}

impl Shared {
    pub fn new(plan: Plan, block: Block) -> Self {
        Self { plan, block, factors: BTreeMap::new(), columns: Vec::new() }
    }

    /// Returns column `k`, unless it is past the end.
    pub fn column(&mut self, program: &mut Program, k: usize) -> Option<Value> {
        while self.columns.len() <= k && k + 1 < 2 * self.block.len() {
            self.sum_group(program);
        }
        self.columns.get(k).copied()
    }

    fn sum_group(&mut self, program: &mut Program) {
        let (len, first) = (self.block.len(), self.columns.len());
        let mut sums = vec![None; GROUP.min(2 * len - 1 - first)];
        for j in 0..len {
            for (k, sum) in (first..).zip(&mut sums) {
                let Some(i) = k.checked_sub(j).filter(|&i| i < len) else { continue };
                let role = match self.plan.operation {
                    Operation::Square if i > j => continue,
                    Operation::Square if i < j => Role::DoubledImaginary,
                    _ => Role::Imaginary,
                };
                let factors =
                    [self.factor(program, Role::Difference, i), self.factor(program, role, j)];
                // Neoverse V1 accumulates in only one of its two multipliers.
                let add_term =
                    if self.plan.is_wide() && i % 2 == 0 { mul_then_add } else { mul_add };
                *sum = Some(add_term(program, *sum, factors));
            }
        }
        self.columns.extend(sums.into_iter().flatten());
    }

    fn factor(&mut self, program: &mut Program, role: Role, index: usize) -> Value {
        if let Some(&factor) = self.factors.get(&(role, index)) {
            return factor;
        }
        let b = if self.plan.operation == Operation::Square { Program::A } else { Program::B };
        let factor = match role {
            Role::Difference => {
                let [re, im] = [0, 1].map(|part| self.part(program, Program::A, index, part));
                add(program, re, Sign::Minus, im)
            }
            Role::Imaginary => self.part(program, b, index, 1),
            Role::DoubledImaginary => {
                let imaginary = self.factor(program, Role::Imaginary, index);
                add(program, imaginary, Sign::Plus, imaginary)
            }
        };
        *self.factors.entry((role, index)).or_insert(factor)
    }

    /// Computes one `part` of the block's limb at `index`, for the operand at `base`.
    fn part(&self, program: &mut Program, base: Value, index: usize, part: usize) -> Value {
        let mut sum = None;
        for (sign, limb) in self.block.terms(index) {
            let term = program.input(Class::General, base, 8 * limb + 4 * part, 4);
            sum = Some(sum.map_or(term, |sum| add(program, sum, sign, term)));
        }
        sum.expect("the first run spans the block")
    }
}

/// Returns `x ± y`, in 32 bits.
fn add(program: &mut Program, x: Value, sign: Sign, y: Value) -> Value {
    let text = format!("{} w%0, w%1, w%2", sign.mnemonic());
    program.define(Class::General, Unit::Scalar, text, &[x, y])
}

/// Returns `sum + x·y`, for signed 32-bit factors.
fn mul_add(program: &mut Program, sum: Option<Value>, factors: [Value; 2]) -> Value {
    match sum {
        Some(sum) => {
            program.update(sum, Unit::ScalarMultiply, "smaddl x%0, w%1, w%2, x%0", &factors)
        }
        None => {
            program.define(Class::General, Unit::ScalarMultiply, "smull x%0, w%1, w%2", &factors)
        }
    }
}

/// As [`mul_add`], but the multiplier does not accumulate.
fn mul_then_add(program: &mut Program, sum: Option<Value>, factors: [Value; 2]) -> Value {
    let product = mul_add(program, None, factors);
    let add =
        |sum| program.define(Class::General, Unit::Scalar, "add x%0, x%1, x%2", &[sum, product]);
    sum.map_or(product, add)
}
