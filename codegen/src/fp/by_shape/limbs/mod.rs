//! Products in short limbs, for AArch64 cores whose 64-bit multiplier is slow.
//!
//! On Cortex-A53 and Cortex-A72 a product of two words takes seven cycles, and one of 32-bit halves,
//! added to a 64-bit sum, takes one. So the operands are cut into limbs of about 29 bits, whose columns
//! need no carry until they are complete. The modulus is written in signed limbs, and only those that
//! are not zero cost anything: one for `c·2^k − 1`, two for `2^k − c`, and one for each term of a sum of
//! powers of two.

mod layout;
mod packing;

pub use layout::Layout;

use crate::integer::Scalar;
use crate::machine::{Class, Draft, Unit, Value};
use crate::modulus::Modulus;
use crate::prelude::*;
use packing::{Factor, Packer, bit_field};

/// The columns of a group that are not yet complete, from `first` up.
struct Sums {
    first: usize,
    columns: Vec<Option<Value>>,
}

impl Layout {
    /// Returns `a·b/R mod p`, or with no `b` the square of `a`.
    pub fn product(
        &self,
        s: &mut Scalar,
        modulus: &Modulus,
        a: &[Value],
        b: Option<&[Value]>,
    ) -> Vec<Value> {
        let (n, w) = (a.len(), self.radix);
        let (mut a, mut b) = (Factor::new(self, a), b.map(|b| Factor::new(self, b)));
        let (mut digits, mut carry, mut packer) = (Vec::new(), None, Packer::default());
        let last = (64 * n).div_ceil(w) + self.limbs() - 2;
        let shift = if self.loan.is_some() { "lsr" } else { "asr" };
        // Columns that are summed side by side share each limb that is loaded. With three or more, each
        // sum is ready in time for its next term on Cortex-A53.
        let group = if self.limbs() < 15 { 3 } else { 4 };
        for first in (0..=last).step_by(group) {
            let columns = (first..=last).take(group).map(|k| self.opening(s, k, last)).collect();
            let mut sums = Sums { first, columns };
            self.add_products(s, &mut sums, &mut a, b.as_mut());
            for (index, &digit) in digits.iter().enumerate() {
                self.add_multiple(s, &mut sums, index, digit);
            }

            while !sums.columns.is_empty() {
                let (k, sum) = (sums.first, sums.columns.remove(0));
                sums.first += 1;
                let terms = sum.into_iter().chain(carry);
                let mut column = terms.reduce(|x, y| s.binary("add", x, y)).expect("a term");
                // R need not be a power of the radix, so the last digit may be short.
                let below_r = (64 * n).saturating_sub(k * w).min(w);
                if below_r > 0 {
                    digits.push(self.cancel(s, &mut column, below_r));
                    self.add_multiple(s, &mut sums, k, digits[k]);
                }
                carry = Some(if k == last {
                    column
                } else {
                    packer.push(s, column, below_r..w);
                    s.op(shift, &[Some(column)], &format!(", #{w}"))
                });
            }
        }
        // The last column stays whole, and the quotient is below 2p.
        let quotient = packer.finish(s, carry.expect("a column"), self.bits + 1);
        let p = s.constant(&modulus.p, n);
        s.reduce_once(&quotient, &p)
    }

    /// What column `k` starts from: its own loan, less that of the one before.
    fn opening(&self, s: &mut Scalar, k: usize, last: usize) -> Option<Value> {
        let loan = self.loan?;
        let borrowed = if k < last { loan << self.radix } else { 0 };
        Some(s.program.constant(borrowed.wrapping_sub(if k > 0 { loan } else { 0 })))
    }

    fn add_products(
        &self,
        s: &mut Scalar,
        sums: &mut Sums,
        a: &mut Factor,
        mut b: Option<&mut Factor>,
    ) {
        for i in 0..self.limbs() {
            for (k, sum) in (sums.first..).zip(&mut sums.columns) {
                let factors = match &mut b {
                    _ if !self.rows(k).contains(&i) => continue,
                    Some(b) => [a.limb(s, i), b.limb(s, k - i)],
                    None if 2 * i < k => [a.doubled_limb(s, i), a.limb(s, k - i)],
                    None if 2 * i == k => [a.limb(s, i); 2],
                    None => continue,
                };
                *sum = Some(mul_add(s, *sum, factors));
            }
        }
    }

    /// Adds the terms of `digit·p` that fall in `sums`, for the digit at `index`.
    fn add_multiple(&self, s: &mut Scalar, sums: &mut Sums, index: usize, digit: Value) {
        for &(place, term) in &self.terms {
            let at = (index + place).checked_sub(sums.first);
            if let Some(sum) = at.and_then(|at| sums.columns.get_mut(at)) {
                *sum = Some(add_term(s, *sum, digit, term));
            }
        }
    }

    /// Returns the digit whose multiple of `p` cancels the low `bits` of `column`, and adds its first term.
    fn cancel(&self, s: &mut Scalar, column: &mut Value, bits: usize) -> Value {
        if self.has_free_digits() {
            return bit_field(s, *column, 0, bits);
        }
        let reads = [*column, s.constant(&self.neg_inverse, 1)[0]];
        let low =
            s.program.define(Class::General, Unit::ScalarMultiply, "mul w%0, w%1, w%2", &reads);
        let digit = bit_field(s, low, 0, bits);
        *column = add_term(s, Some(*column), digit, self.terms[0].1);
        digit
    }
}

/// Ends the kernel, in an order for Cortex-A53.
pub fn finish(mut s: Scalar) -> Draft {
    // Any further, and the limbs that are cut early would be spilled.
    const WINDOW: usize = 32;
    const MULTIPLY_LATENCY: usize = 2;
    const LOAD_LEAD: usize = 4;
    s.program.fill_waits(WINDOW, MULTIPLY_LATENCY);
    s.program.load_ahead(LOAD_LEAD);
    Draft { program: s.program, core: None }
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
fn add_term(s: &mut Scalar, sum: Option<Value>, digit: Value, term: i64) -> Value {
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
