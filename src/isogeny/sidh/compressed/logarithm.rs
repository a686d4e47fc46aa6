//! Discrete logarithms among the roots of unity of order `ℓ^e`, in constant time.
//!
//! This is Pohlig and Hellman's method, split in halves: a power of the value gives the low half
//! of the digits, and dividing those out leaves the high half. Four logarithms advance together
//! and share the powers of the base, so those need no table.

use super::coefficient::{Coefficient, MAX_BYTES, divide_small, evaluate_digits};
use super::complex::{low_bits, raise};
use super::parameters::{Compression, Logarithms};
use crate::field::integer::limb::{Limb, Mask};
use crate::field::{Declared, Engine, Factor};
use core::ops::Range;
use sike_arm_common::sizes::LEAF_ENTRIES;
use subtle::{Choice, ConstantTimeEq};

/// The most digits in a logarithm.
const MAX_DIGITS: usize = 8 * MAX_BYTES;

/// The digits in base `ℓ` of four logarithms, lowest first.
type Digits = [[u8; MAX_DIGITS]; 4];

/// The roots of unity of order `PRIME^exponent`, with the table of their generator.
pub struct Group<const PRIME: u8> {
    pub exponent: usize,
    pub table: &'static Logarithms,
}

impl Group<2> {
    /// The values of pairings with Alice's points.
    pub fn of_alice<P: Compression>() -> Self {
        Self { exponent: P::ALICE.exponent, table: &P::TABLES.alice_logarithms }
    }

    /// Returns whether `claimed` are the logarithms of `values`. That takes one division by powers of
    /// the base, where finding them takes one for each level of halving.
    #[inline(never)]
    pub fn confirms<E: Engine, C: Coefficient>(
        &self,
        mut values: [E; 4],
        claimed: &[C; 4],
    ) -> Choice {
        let mut digits = [[0; MAX_DIGITS]; 4];
        for (row, logarithm) in digits.iter_mut().zip(claimed) {
            let mut bytes = [0; MAX_BYTES];
            logarithm.encode(&mut bytes[..C::BYTES]);
            row.iter_mut().enumerate().for_each(|(i, bit)| *bit = bytes[i / 8] >> (i % 8) & 1);
        }
        self.divide_out(&mut values, self.exponent, 0..self.exponent, &digits);
        values.iter().fold(Choice::from(1), |all, value| all & value.ct_eq(&E::ONE))
    }
}

impl Group<3> {
    /// The values of pairings with Bob's points.
    pub fn of_bob<P: Compression>() -> Self {
        Self { exponent: P::BOB.exponent, table: &P::TABLES.bob_logarithms }
    }
}

impl<const PRIME: u8> Group<PRIME> {
    /// The digits that one search of the fingerprints gives.
    pub const LEAF_DIGITS: usize = LEAF_ENTRIES.ilog(PRIME as usize) as usize;

    /// Returns the logarithms of `values`.
    #[inline(never)]
    pub fn logarithms<E: Engine, C: Coefficient>(&self, mut values: [E; 4]) -> [C; 4] {
        let mut digits = [[0; MAX_DIGITS]; 4];
        self.solve(&mut values, 0..self.exponent, &mut digits);
        digits.each_ref().map(|digits| C::from_digits(&digits[..self.exponent]))
    }

    /// Returns the logarithm of `value` modulo the prime.
    pub fn lowest_digit<E: Engine>(&self, value: &E) -> u8 {
        let mut digit = [0];
        self.look_up(&raise(value, PRIME, self.exponent - 1), &mut digit);
        digit[0]
    }

    /// Fills the `span` of each row with the logarithm of a value of order `ℓ^span.len()`. Its base
    /// is the power of `g` that has this order. Uses `values` up.
    fn solve<E: Engine>(&self, values: &mut [E; 4], mut span: Range<usize>, digits: &mut Digits) {
        while span.len() > Self::LEAF_DIGITS {
            // The high half is a whole number of leaves, so only the very first leaf is short.
            let high = Self::leaves(span.len()) / 2 * Self::LEAF_DIGITS;
            let low = span.start..span.end - high;
            let mut powers = values.each_ref().map(|value| raise(value, PRIME, high));
            self.solve(&mut powers, low.clone(), digits);
            self.divide_out(values, span.len(), low.clone(), digits);
            span.start = low.end;
        }
        for (value, row) in values.iter().zip(digits) {
            self.look_up(value, &mut row[span.clone()]);
        }
    }

    /// Divides each value, of order `ℓ^height`, by the power that its `known` digits stand for.
    ///
    /// A window is two bits or one ternary digit. Cost: 1M a window for each value, and 1M + 2S or
    /// 1M + 1S for all together.
    #[inline(never)]
    fn divide_out<E: Engine>(
        &self,
        values: &mut [E; 4],
        height: usize,
        known: Range<usize>,
        digits: &Digits,
    ) {
        let (window, radix) = if PRIME == 2 { (2, 4) } else { (1, 3) };
        let mut powers = [E::ONE; 4];
        powers[1] = self.inverse_generator(height);
        for start in known.clone().step_by(window) {
            powers[2] = powers[1].squared();
            powers[3] = powers[2].times(&powers[1]);
            for (value, row) in values.iter_mut().zip(digits) {
                let digit = evaluate_digits(&row[start..known.end.min(start + window)], PRIME);
                let mut factor = powers[0];
                for (candidate, power) in (1..radix).zip(&powers[1..]) {
                    factor.conditional_assign(power, digit.ct_eq(&candidate));
                }
                *value = value.times(&factor);
            }
            powers[1] = if PRIME == 2 { powers[2].squared() } else { powers[3] };
        }
    }

    /// Returns the inverse of the power of the base that has order `ℓ^height`.
    fn inverse_generator<E: Engine>(&self, height: usize) -> E {
        let leaves = Self::leaves(height);
        let tabled_height = self.exponent.min(leaves * Self::LEAF_DIGITS);
        let tabled = E::import(&self.table.inverse_generators.get(leaves - 1));
        raise(&tabled, PRIME, tabled_height - height)
    }

    /// Writes the logarithm of a value of order `ℓ^digits.len()`, reading every fingerprint.
    #[inline(never)]
    fn look_up<E: Engine>(&self, value: &E, digits: &mut [u8]) {
        let wanted = fingerprint(&value.export());
        let entries = (0 as Limb..).zip(self.table.fingerprints);
        let found =
            entries.fold(0, |found, (i, &entry)| found | Mask::new(entry == wanted).keep(i));

        // The index of a value of smaller order ends in zeros, which are not among its digits.
        let mut index = u32::from(found as u8);
        for _ in digits.len()..Self::LEAF_DIGITS {
            (index, _) = divide_small(index, PRIME);
        }
        for digit in digits {
            (index, *digit) = divide_small(index, PRIME);
        }
    }

    fn leaves(digits: usize) -> usize {
        digits.div_ceil(Self::LEAF_DIGITS)
    }
}

/// Returns bits that tell the roots of unity of a leaf apart.
pub fn fingerprint(value: &impl Declared) -> u32 {
    let [re, im] = low_bits(value).map(u32::from);
    re | im << 16
}
