//! Montgomery's reduction in limbs.
//!
//! The modulus is written in signed limbs, and only those that are not zero cost anything: one for
//! `c·2^k − 1`, and one for each term of a sum of powers of two.

use super::layout::Layout;
use super::packing::{Factor, Packer, bit_field};
use super::sums::{Sums, add_term};
use crate::integer::Scalar;
use crate::machine::{Class, Unit, Value};
use crate::modulus::{Modulus, balanced};
use crate::prelude::*;
use core::ops::RangeInclusive;
use num_bigint::BigUint;

/// The lengths at which even a modulus with few zero limbs gains. Below them the digits wait too long
/// for each other, and above them NEON's tiles are faster.
const DENSE_WORDS: RangeInclusive<usize> = 5..=6;

pub struct Montgomery {
    pub layout: Layout,
    /// The places and values of the signed limbs of `p` that are not zero.
    terms: Vec<(usize, i64)>,
    /// `−1/p` modulo `2^w`.
    neg_inverse: BigUint,
    /// What each column borrows from the next, so that none is negative and all 64 bits can be used.
    /// Without it, columns have a sign.
    loan: Option<u64>,
}

impl Montgomery {
    /// Returns the one with the fewest multiplications, if that is the fastest way to a product.
    pub fn cheapest(modulus: &Modulus) -> Option<Self> {
        let methods = Layout::all(modulus.bits()).filter_map(|layout| Self::new(modulus, layout));
        let best = methods.min_by_key(|method| method.layout.multiplications(method.row()))?;
        let is_sparse = 3 * best.row() <= 2 * best.layout.limbs();
        let gains = is_sparse || DENSE_WORDS.contains(&modulus.words(64));
        (gains && best.layout.has_useful_length(best.row())).then_some(best)
    }

    /// Returns nothing if a column could overflow.
    fn new(modulus: &Modulus, layout: Layout) -> Option<Self> {
        let (radix, neg_inverse) = (layout.radix, modulus.neg_inverse(layout.radix));
        let limbs = balanced(modulus.p.clone(), radix, layout.limbs());
        let terms = limbs.into_iter().map(i64::from).enumerate().filter(|&(_, limb)| limb != 0);
        let mut method = Self { layout, terms: terms.collect(), neg_inverse, loan: None };

        // A column has its products, a digit times each term, and a carry.
        let products = layout.greatest_column();
        let [gain, loss] = [1, -1].map(|sign| {
            let terms = method.terms.iter().map(|&(_, term)| i128::from((term * sign).max(0)));
            (terms.sum::<i128>() << radix) + (1 << (64 - radix))
        });
        if products + gain < 1 << 63 && loss < 1 << 63 {
            return Some(method);
        }
        // A column gains the loan in units of the next one, and repays the loan itself.
        let loan = loss / ((1 << radix) - 1) + 1;
        method.loan = Some(loan as u64);
        (products + gain + (loan << radix) < 1 << 64).then_some(method)
    }

    /// If `p ≡ −1` modulo a limb, a digit is a column's low bits, and dropping them subtracts it.
    fn has_free_digits(&self) -> bool {
        self.terms[0].1 == -1
    }

    /// The multiplications that the reduction takes for each digit.
    pub fn row(&self) -> usize {
        if self.has_free_digits() { self.terms.len() - 1 } else { self.terms.len() + 1 }
    }

    /// Returns `a·b/R mod p`, or with no `b` the square of `a`.
    pub fn product(
        &self,
        s: &mut Scalar,
        modulus: &Modulus,
        a: &[Value],
        b: Option<&[Value]>,
    ) -> Vec<Value> {
        let (n, layout, w) = (a.len(), self.layout, self.layout.radix);
        let (mut a, mut b) = (Factor::new(layout, a), b.map(|b| Factor::new(layout, b)));
        let (mut digits, mut carry, mut packer) = (Vec::new(), None, Packer::default());
        let last = (64 * n).div_ceil(w) + layout.limbs() - 2;
        let shift = if self.loan.is_some() { "lsr" } else { "asr" };
        for first in (0..=last).step_by(layout.group()) {
            let columns = (first..=last).take(layout.group()).map(|k| self.opening(s, k, last));
            let mut sums = Sums { first, columns: columns.collect() };
            sums.add_products(s, &mut a, b.as_mut());
            for (index, &digit) in digits.iter().enumerate() {
                sums.add_multiple(s, index, digit, &self.terms);
            }

            while let Some((k, mut column)) = sums.close(s, carry) {
                // R need not be a power of the radix, so the last digit may be short.
                let below_r = (64 * n).saturating_sub(k * w).min(w);
                if below_r > 0 {
                    digits.push(self.cancel(s, &mut column, below_r));
                    sums.add_multiple(s, k, digits[k], &self.terms);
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
        let quotient = packer.finish(s, carry.expect("a column"), layout.bits + 1);
        let p = s.constant(&modulus.p, n);
        s.reduce_once(&quotient, &p)
    }

    /// What column `k` starts from: its own loan, less that of the one before.
    fn opening(&self, s: &mut Scalar, k: usize, last: usize) -> Option<Value> {
        let loan = self.loan?;
        let borrowed = if k < last { loan << self.layout.radix } else { 0 };
        Some(s.program.constant(borrowed.wrapping_sub(if k > 0 { loan } else { 0 })))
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
