//! How the operands of one modulus are cut into limbs.

use core::ops::Range;

/// With fewer words, cutting and joining cost more than the short products save.
const MIN_WORDS: usize = 4;

/// The most multiplications in one kernel, which then takes about 11 KiB.
const MAX_MULTIPLICATIONS: usize = 1500;

#[derive(Clone, Copy)]
pub struct Layout {
    /// `w`, the bits in a limb. Twice a limb fits in a signed 32-bit register.
    pub radix: usize,
    /// The bits in `p`.
    pub bits: usize,
}

impl Layout {
    /// The layouts to try for a modulus of so many `bits`, the widest first.
    pub fn all(bits: usize) -> impl Iterator<Item = Self> {
        (27..=30).rev().map(move |radix| Self { radix, bits })
    }

    pub fn limbs(&self) -> usize {
        self.bits.div_ceil(self.radix)
    }

    /// The bits in the limb at `index`. The top one may be short.
    pub fn limb_bits(&self, index: usize) -> usize {
        self.radix.min(self.bits - index * self.radix)
    }

    /// The limbs of one operand that reach column `k`.
    pub fn rows(&self, k: usize) -> Range<usize> {
        k.saturating_sub(self.limbs() - 1)..self.limbs().min(k + 1)
    }

    /// A bound on the sum of the operands' products in any one column.
    pub fn greatest_column(&self) -> i128 {
        let limb = |i: usize| 1i128 << self.limb_bits(i);
        let column = |k: usize| self.rows(k).map(|i| limb(i) * limb(k - i)).sum();
        (0..2 * self.limbs() - 1).map(column).max().expect("there is a limb")
    }

    /// The multiplications in a product whose reduction takes a `row` of them for each limb.
    pub fn multiplications(&self, row: usize) -> usize {
        self.limbs() * (self.limbs() + row)
    }

    /// Returns whether such a product is neither too short to gain nor too long to unroll.
    pub fn has_useful_length(&self, row: usize) -> bool {
        self.bits.div_ceil(64) >= MIN_WORDS && self.multiplications(row) <= MAX_MULTIPLICATIONS
    }

    /// The columns to sum side by side, which share each limb that is loaded. With three or more, each
    /// sum is ready in time for its next term on Cortex-A53.
    pub fn group(&self) -> usize {
        if self.limbs() < 15 { 3 } else { 4 }
    }
}
