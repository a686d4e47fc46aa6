//! The limbs of one modulus, and the proof that its columns cannot overflow.

use crate::modulus::{Modulus, balanced};
use crate::prelude::*;
use core::ops::{Range, RangeInclusive};
use num_bigint::BigUint;

/// With fewer words, cutting and joining cost more than the short products save.
const MIN_WORDS: usize = 4;

/// The lengths at which even a modulus with few zero limbs gains. Below them the digits wait too long
/// for each other, and above them NEON's tiles are faster.
const DENSE_WORDS: RangeInclusive<usize> = 5..=6;

/// The most multiplications in one kernel, which then takes about 11 KiB.
const MAX_MULTIPLICATIONS: usize = 1500;

/// How one modulus is cut.
pub struct Layout {
    /// `w`, the bits in a limb. Twice a limb fits in a signed 32-bit register.
    pub radix: usize,
    /// The bits in `p`.
    pub(super) bits: usize,
    /// The places and values of the signed limbs of `p` that are not zero.
    pub(super) terms: Vec<(usize, i64)>,
    /// `−1/p` modulo `2^w`.
    pub(super) neg_inverse: BigUint,
    /// What each column borrows from the next, so that none is negative and all 64 bits can be used.
    /// Without it, columns have a sign.
    pub(super) loan: Option<u64>,
}

impl Layout {
    /// Returns the layout with the fewest multiplications, if that is the fastest way to a product.
    pub fn cheapest(modulus: &Modulus) -> Option<Self> {
        let layouts = (27..=30).rev().filter_map(|radix| Self::new(modulus, radix));
        let (best, words) = (layouts.min_by_key(Self::multiplications)?, modulus.words(64));
        let is_sparse = 3 * best.row() <= 2 * best.limbs();
        let gains = words >= MIN_WORDS && (is_sparse || DENSE_WORDS.contains(&words));
        (gains && best.multiplications() <= MAX_MULTIPLICATIONS).then_some(best)
    }

    /// Returns nothing if a column could overflow.
    fn new(modulus: &Modulus, radix: usize) -> Option<Self> {
        let (bits, neg_inverse) = (modulus.bits(), modulus.neg_inverse(radix));
        let limbs = balanced(modulus.p.clone(), radix, bits.div_ceil(radix));
        let terms = limbs.into_iter().map(i64::from).enumerate().filter(|&(_, limb)| limb != 0);
        let mut layout = Self { radix, bits, terms: terms.collect(), neg_inverse, loan: None };

        // A column has its products, a digit times each term, and a carry.
        let limb = |i: usize| 1i128 << layout.limb_bits(i);
        let column = |k: usize| layout.rows(k).map(|i| limb(i) * limb(k - i)).sum::<i128>();
        let products = (0..2 * layout.limbs() - 1).map(column).max()?;
        let [gain, loss] = [1, -1].map(|sign| {
            let terms = layout.terms.iter().map(|&(_, term)| i128::from((term * sign).max(0)));
            (terms.sum::<i128>() << radix) + (1 << (64 - radix))
        });
        if products + gain < 1 << 63 && loss < 1 << 63 {
            return Some(layout);
        }
        // A column gains the loan in units of the next one, and repays the loan itself.
        let loan = loss / ((1 << radix) - 1) + 1;
        layout.loan = Some(loan as u64);
        (products + gain + (loan << radix) < 1 << 64).then_some(layout)
    }

    pub(super) fn limbs(&self) -> usize {
        self.bits.div_ceil(self.radix)
    }

    /// The bits in the limb at `index`. The top one may be short.
    pub(super) fn limb_bits(&self, index: usize) -> usize {
        self.radix.min(self.bits - index * self.radix)
    }

    /// The limbs of one operand that reach column `k`.
    pub(super) fn rows(&self, k: usize) -> Range<usize> {
        k.saturating_sub(self.limbs() - 1)..self.limbs().min(k + 1)
    }

    /// If `p ≡ −1` modulo a limb, a digit is a column's low bits, and dropping them subtracts it.
    pub(super) fn has_free_digits(&self) -> bool {
        self.terms[0].1 == -1
    }

    /// The multiplications that the reduction takes for each digit.
    pub fn row(&self) -> usize {
        if self.has_free_digits() { self.terms.len() - 1 } else { self.terms.len() + 1 }
    }

    fn multiplications(&self) -> usize {
        self.limbs() * (self.limbs() + self.row())
    }
}
