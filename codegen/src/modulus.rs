//! A modulus as a number, and its digits.

use crate::prelude::*;
use core::str::FromStr;
use num_bigint::BigUint;
use sike_arm_common::expression::{Integer, Report};

/// An odd number above 1.
#[derive(Clone)]
pub struct Modulus {
    /// The number itself.
    pub p: BigUint,
}

impl Modulus {
    /// The bits in `p`.
    pub fn bits(&self) -> usize {
        self.p.bits() as usize
    }

    /// The words in `p`.
    pub fn words(&self, word_bits: usize) -> usize {
        self.bits().div_ceil(word_bits)
    }

    /// The low bits of `p + 1` that are zero.
    pub fn zero_bits(&self) -> usize {
        self.p.trailing_ones() as usize
    }

    /// The low words of `p + 1` that are zero. If `p` is all ones, `p + 1` does not fit, and has none.
    pub fn zero_words(&self, word_bits: usize) -> usize {
        self.zero_bits() / word_bits % self.words(word_bits)
    }

    /// Returns `−1/p` modulo `2^bits`.
    pub fn neg_inverse(&self, bits: usize) -> BigUint {
        let base = BigUint::from(1u8) << bits;
        &base - (&self.p % &base).modinv(&base).expect("p is odd")
    }
}

/// Reads a modulus as `prime_field!` does.
impl FromStr for Modulus {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let value =
            Integer::parse(text).map_err(|error| Report::new(error, text).as_str().to_string());
        let p = BigUint::from(value?);
        if p.bit(0) && p.bits() > 1 {
            Ok(Self { p })
        } else {
            Err("the modulus must be odd and above 1".into())
        }
    }
}

/// Writes `x` in limbs from `−2^(radix−1)` up. The last one takes all that is left.
pub(crate) fn balanced(x: BigUint, radix: usize, limbs: usize) -> Vec<i32> {
    let words: Vec<u32> = x.iter_u32_digits().collect();
    let word = |index: usize| u64::from(words.get(index).copied().unwrap_or(0));
    let mut carry = 0;
    let limb = |index: usize| {
        let at = index * radix;
        let bits = (word(at / 32) | word(at / 32 + 1) << 32) >> (at % 32);
        let value = (bits % (1 << radix)) as i32 + carry;
        carry = i32::from(index + 1 < limbs && value >= 1 << (radix - 1));
        value - (carry << radix)
    };
    (0..limbs).map(limb).collect()
}
