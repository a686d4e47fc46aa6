//! The limbs of the vector engine, and the proof that its kernels cannot overflow.
//!
//! Each part of an element is `x·R` modulo `p`, in signed limbs of `w` bits, with `R = 2^(w·m)`.
//! It is *tight* if its value is within `±1.5p` and every limb is in `[−2^(w−1), 2^(w−1))`, except that
//! the last of a [run](Shape::run) may be [`LIMB_SLACK`] beyond. A factor is at most the sum or
//! difference of two tight parts, and its [carried](Shape::carried) limbs are no larger than theirs.

use super::plan::{Operation, Plan};
use crate::machine::Isa;
use crate::modulus::{Modulus, balanced};
use crate::prelude::*;
use core::ops::Range;
use num_bigint::BigUint;
use sike_arm_common::sizes::{LIMB_SLACK, carried_limbs};

const SLACK: i128 = LIMB_SLACK as i128;

/// The vector engine's form for one modulus.
pub struct Shape {
    /// `w`, the bits in a limb.
    pub radix: usize,
    /// `n`, the limbs in a part.
    pub limbs: usize,
    /// `m`, the digits that a reduction removes: `n`, or more if `n` limbs leave no headroom.
    pub digits: usize,
    /// A bound on the top limb of a tight part. The limbs below it are worth less than one unit.
    top_limb: i128,
    /// How many low limbs of `p + 1` are zero.
    pub(super) zeros: usize,
    /// The `n` limbs of the *multiplier*, which is `p + 1` if it has such zeros, and otherwise `p`.
    /// Then `2^31/top`, and `−1/p` modulo the radix.
    pub(super) constants: Vec<i32>,
    /// The bits below a sum's top limb that help to tell how many times it holds `p`.
    pub(super) fraction_bits: usize,
    /// `p`, in units of the lowest of those bits.
    top: i128,
}

impl Shape {
    /// Returns the shape with the fewest limbs whose bounds hold.
    pub(in crate::fp2) fn new(modulus: &Modulus) -> Result<Self, String> {
        let shapes = (24..=30).rev().map(|radix| Self::with_radix(modulus, radix));
        let cost = |shape: &Self| (shape.limbs, shape.carried().len(), shape.fraction_bits);
        let best = shapes.filter(Self::is_sound).min_by_key(cost);
        best.ok_or("no radix keeps the lanes from overflowing".into())
    }

    fn with_radix(modulus: &Modulus, radix: usize) -> Self {
        let (p, zeros) = (&modulus.p, modulus.zero_bits() / radix);
        // The bits of a tight value, with its sign.
        let limbs = ((p * 3u8).bits() as usize).div_ceil(radix);
        // Factors within ±3p give a product within ±18p², and so a result within ±(18p²/R + p).
        let digits = ((p * 36u8).bits() as usize).div_ceil(radix);
        let above = |x: &BigUint, bits: usize| i128::try_from(x >> bits).expect("about one limb");
        let top_limb = above(&(p * 3u8), radix * (limbs - 1) + 1) + 2;
        let fraction_bits = if top_limb < 32 { 8 } else { 0 };
        let top = above(p, radix * (limbs - 1) - fraction_bits);
        let mut constants = balanced(p + u8::from(zeros > 0), radix, limbs);
        constants.push((((1 << 31) + top / 2) / top) as i32);
        constants.push(modulus.neg_inverse(radix).try_into().expect("one limb"));
        Self { radix, limbs, digits, top_limb, zeros, constants, fraction_bits, top }
    }

    /// Returns the limbs in a run, through which a sum's carry ripples. ARMv7's deeper Karatsuba
    /// has room for slack in one limb only.
    pub(super) fn run(&self, isa: Isa) -> usize {
        if isa == Isa::AArch64 { 1 } else { self.limbs.div_ceil(2) }
    }

    /// The limbs that a lazy sum carries, just below the top one. Most shapes have none.
    pub fn carried(&self) -> Range<usize> {
        carried_limbs(self.limbs, self.radix)
    }

    /// The multiplications that the reduction takes for each digit.
    pub(super) fn row(&self) -> usize {
        self.constants[..self.limbs].iter().filter(|&&limb| limb != 0).count()
    }

    fn is_sound(&self) -> bool {
        self.top_limb + SLACK < 1 << (self.radix - 1)
            && self.factors_fit()
            && self.columns_fit()
            && self.sums_become_tight()
    }

    /// Without slack, a factor's limbs are within `±2^w`. Each level of Karatsuba doubles that, as does
    /// a squaring's `re ± im`.
    ///
    /// On AArch64 the slack takes one bit more. On ARMv7 it takes none: the first level pairs its limb
    /// with the top one, which is smaller by as much, or with none.
    fn factors_fit(&self) -> bool {
        [Operation::Multiply, Operation::Square].into_iter().all(|operation| {
            let bits = self.radix + usize::from(operation == Operation::Square);
            let levels = |isa| Plan::direct(isa, operation, self).levels;
            bits + levels(Isa::AArch64) < 31 && bits + levels(Isa::Arm) <= 31
        })
    }

    /// Each column of `a·b + q·multiplier` must fit in a signed 64-bit lane. Karatsuba's partial sums
    /// may wrap, since only additions follow.
    fn columns_fit(&self) -> bool {
        let n = self.limbs;
        let tight =
            |i: usize| if i == n - 1 { self.top_limb } else { (1 << (self.radix - 1)) + SLACK };
        let factor = |i: usize| tight(i) << u8::from(!self.carried().contains(&i));
        let reduction: i128 =
            self.constants[..n].iter().map(|&limb| i128::from(limb).abs() << self.radix).sum();
        let carry = 1 << (63 - self.radix);
        (0..2 * n - 1).all(|k| {
            let terms = (k.saturating_sub(n - 1)..n.min(k + 1)).map(|i| factor(i) * factor(k - i));
            2 * terms.sum::<i128>() + reduction + carry < 1 << 63
        })
    }

    /// In the units of `top`, which is within 1 of `p`, a sum is within 2 of its estimate `x`. It
    /// loses `t·p`, where `t` is `x·c/2^31`, rounded, and `c` the reciprocal. That leaves at most
    /// `|x|·|1 − top·c/2^31| + top/2 + t + 2`. Its limbs must fit in 32 bits until they are carried.
    /// A carry is then at most `2 + t/2`, and the slack must hold that, or in the lowest limb `t`.
    fn sums_become_tight(&self) -> bool {
        let (top, c) = (self.top, i128::from(self.constants[self.limbs]));
        let x = 3 * (top + 1) + 2;
        let t = ((x * c) >> 31) + 1;
        let left = ((x * ((1 << 31) - top * c).abs()) >> 31) + top / 2 + t + 4;
        let limb = ((2 + t) << (self.radix - 1)) + 3 * SLACK;
        left < top + top / 2 && limb < 1 << 31 && t.max(2 + t / 2) <= SLACK
    }

    /// Returns the limbs of the integer `x`, which must be below `p`.
    pub(crate) fn split(&self, x: BigUint) -> Vec<i32> {
        balanced(x, self.radix, self.limbs)
    }

    /// The number of bits in `R`.
    pub fn montgomery_bits(&self) -> usize {
        self.radix * self.digits
    }
}
