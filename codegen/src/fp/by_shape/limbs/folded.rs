//! [Folding](Fold) in limbs. The high columns come first, and their limbs join the low ones.

use super::layout::Layout;
use super::packing::{Factor, Packer, bit_field};
use super::sums::Sums;
use crate::fp::by_shape::fold::Fold;
use crate::integer::Scalar;
use crate::machine::Value;
use crate::modulus::Modulus;
use crate::prelude::*;
use num_bigint::BigUint;

pub struct Folded<'a> {
    pub layout: Layout,
    fold: Fold<'a>,
    /// The places and values of the limbs, other than zeros, of what multiplies the high limbs.
    terms: Vec<(usize, i64)>,
}

impl<'a> Folded<'a> {
    /// Returns the one with the fewest multiplications, if that is the fastest way to a product.
    pub fn cheapest(modulus: &Modulus, fold: Fold<'a>) -> Option<Self> {
        let with_terms = |layout: Layout| {
            let (w, factor) = (layout.radix, fold.factor(layout.radix));
            let limb =
                |place| i64::try_from((&factor >> (w * place)) % (1u32 << w)).expect("it is short");
            let terms = (0..(factor.bits() as usize).div_ceil(w)).map(|place| (place, limb(place)));
            let terms: Vec<_> = terms.filter(|&(_, limb)| limb != 0).collect();
            // A column has its products, a limb times each term, and a carry.
            let folded = terms.iter().map(|&(_, term)| i128::from(term) << w).sum::<i128>();
            (layout.greatest_column() + folded + (1 << (64 - w)) < 1 << 64)
                .then_some((layout, terms))
        };
        let methods = Layout::all(modulus.bits()).filter_map(with_terms);
        let (layout, terms) =
            methods.min_by_key(|(layout, terms)| layout.multiplications(terms.len()))?;
        layout.has_useful_length(terms.len()).then_some(Self { layout, fold, terms })
    }

    /// The multiplications that the reduction takes for each limb.
    pub fn row(&self) -> usize {
        self.terms.len()
    }

    /// Returns `a·b mod p`, or with no `b` the square of `a`.
    pub fn product(&self, s: &mut Scalar, a: &[Value], b: Option<&[Value]>) -> Vec<Value> {
        let (layout, limbs, w) = (self.layout, self.layout.limbs(), self.layout.radix);
        let (mut a, mut b) = (Factor::new(layout, a), b.map(|b| Factor::new(layout, b)));
        let mut group = |s: &mut Scalar, first: usize, end: usize| {
            let mut sums = Sums { first, columns: vec![None; layout.group().min(end - first)] };
            sums.add_products(s, &mut a, b.as_mut());
            sums
        };
        let carry_out = |s: &mut Scalar, column| s.op("lsr", &[Some(column)], &format!(", #{w}"));

        let (mut high, mut carry) = (Vec::new(), None);
        for first in (limbs..2 * limbs - 1).step_by(layout.group()) {
            let mut sums = group(s, first, 2 * limbs - 1);
            while let Some((_, column)) = sums.close(s, carry) {
                high.push(bit_field(s, column, 0, w));
                carry = Some(carry_out(s, column));
            }
        }
        high.extend(carry.take());

        let (last, mut packer) = (limbs - 1 + self.terms[self.row() - 1].0, Packer::default());
        for first in (0..=last).step_by(layout.group()) {
            let mut sums = group(s, first, limbs.max(first));
            sums.columns.resize(layout.group().min(last + 1 - first), None);
            for (index, &limb) in high.iter().enumerate() {
                sums.add_multiple(s, index, limb, &self.terms);
            }
            while let Some((k, column)) = sums.close(s, carry) {
                carry = Some(if k == last {
                    column
                } else {
                    packer.push(s, column, 0..w);
                    carry_out(s, column)
                });
            }
        }
        // The low columns end below 2^64 times the weight of their last, and the high limbs below p²/2^(wL).
        let one = || BigUint::from(1u8);
        let limit = (one() << (w * (limbs - 1) + 64))
            + (self.fold.factor(w) << (2 * layout.bits - w * limbs));
        let bits = (&limit - 1u8).bits() as usize;
        let folded = packer.finish(s, carry.expect("a column"), bits.min(w * last + 64));
        self.fold.settle(s, &folded, &limit)
    }
}
