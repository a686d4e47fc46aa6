//! The columns of an Fp2 product or square, by Karatsuba's method over schoolbook blocks.
//!
//! Columns are asked for in rising order.

use super::block::Block;
use super::plan::Plan;
use super::schoolbook::Schoolbook;
use crate::machine::Value;
use crate::neon::{Form, Neon, Sign};
use crate::prelude::*;
use alloc::collections::BTreeMap;

/// The product of one block of each operand, as a polynomial in the radix.
pub enum Product {
    Schoolbook(Schoolbook),
    Karatsuba(Box<Karatsuba>),
}

impl Product {
    pub fn new(plan: Plan) -> Self {
        Self::of_block(plan, Block::new(plan.limbs))
    }

    fn of_block(plan: Plan, block: Block) -> Self {
        if plan.levels == 0 || plan.headroom == 0 {
            return Self::Schoolbook(Schoolbook::new(plan, block));
        }
        let (half, plan) = (block.len().div_ceil(2), Plan { levels: plan.levels - 1, ..plan });
        let [low, high, middle] = block.split(half);
        let [low, high] = [low, high].map(|part| Self::of_block(plan, part));
        let middle = Self::of_block(Plan { headroom: plan.headroom - 1, ..plan }, middle);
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
