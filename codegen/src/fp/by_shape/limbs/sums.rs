//! Columns of limb products.

use super::packing::Factor;
use crate::integer::Scalar;
use crate::machine::{Class, Unit, Value};
use crate::prelude::*;

/// The columns of a group that are not yet complete, from `first` up.
pub struct Sums {
    pub first: usize,
    pub columns: Vec<Option<Value>>,
}

impl Sums {
    /// Adds the terms of `a·b`, or with no `b` of `a²`, that fall in these columns.
    pub fn add_products(&mut self, s: &mut Scalar, a: &mut Factor, mut b: Option<&mut Factor>) {
        let layout = a.layout;
        for i in 0..layout.limbs() {
            for (k, sum) in (self.first..).zip(&mut self.columns) {
                let factors = match &mut b {
                    _ if !layout.rows(k).contains(&i) => continue,
                    Some(b) => [a.limb(s, i), b.limb(s, k - i)],
                    None if 2 * i < k => [a.doubled_limb(s, i), a.limb(s, k - i)],
                    None if 2 * i == k => [a.limb(s, i); 2],
                    None => continue,
                };
                *sum = Some(mul_add(s, *sum, factors));
            }
        }
    }

    /// Likewise for the `digit` at `index` times a constant, given by the places and values of its `terms`.
    pub fn add_multiple(
        &mut self,
        s: &mut Scalar,
        index: usize,
        digit: Value,
        terms: &[(usize, i64)],
    ) {
        for &(place, term) in terms {
            let at = (index + place).checked_sub(self.first);
            if let Some(sum) = at.and_then(|at| self.columns.get_mut(at)) {
                *sum = Some(add_term(s, *sum, digit, term));
            }
        }
    }

    /// Completes the first column with the `carry` into it, and returns its place and its value.
    pub fn close(&mut self, s: &mut Scalar, carry: Option<Value>) -> Option<(usize, Value)> {
        let sum = (!self.columns.is_empty()).then(|| self.columns.remove(0))?;
        self.first += 1;
        let column = sum.into_iter().chain(carry).reduce(|x, y| s.binary("add", x, y));
        Some((self.first - 1, column.expect("a term")))
    }
}

/// Returns `sum + x·y`, for signed 32-bit factors.
fn mul_add(s: &mut Scalar, sum: Option<Value>, [x, y]: [Value; 2]) -> Value {
    let (text, reads) = match sum {
        Some(sum) => ("smaddl x%0, w%1, w%2, x%3", vec![x, y, sum]),
        None => ("smull x%0, w%1, w%2", vec![x, y]),
    };
    s.program.define(Class::General, Unit::ScalarMultiply, text, &reads)
}

/// Returns `sum + digit·term`. A power of two is a shift, which leaves the multiplier free.
pub fn add_term(s: &mut Scalar, sum: Option<Value>, digit: Value, term: i64) -> Value {
    if !term.unsigned_abs().is_power_of_two() {
        let term = s.program.constant(term.cast_unsigned());
        return mul_add(s, sum, [digit, term]);
    }
    let shifted = match term.trailing_zeros() {
        0 => digit,
        bits => s.op("lsl", &[Some(digit)], &format!(", #{bits}")),
    };
    match sum {
        None if term > 0 => shifted,
        _ => s.op(if term > 0 { "add" } else { "sub" }, &[sum, Some(shifted)], ""),
    }
}
