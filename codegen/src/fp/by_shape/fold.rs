//! Reduction by folding, for `p = 2^k − c` with a short `c`, such as `2^255 − 19` and secp256k1's prime.
//!
//! Since `2^k ≡ c`, the top half of a product times a short constant joins the bottom half. No digit waits
//! for another, as Montgomery's do. Nothing is divided either, so such a field stores `x` itself.

use crate::fp2::MAX_BITS;
use crate::integer::Scalar;
use crate::integer::armv7::{mul_add_apart, mul_add_word};
use crate::machine::{Isa, Value};
use crate::modulus::Modulus;
use crate::prelude::*;
use num_bigint::BigUint;

/// From this length on, what a fold leaves above `2^k`, times `c`, is far below `p`.
const MIN_BITS: usize = 160;

/// The most bits in the constant that multiplies the top half.
const MAX_FACTOR_BITS: u64 = 48;

/// With fewer bits in the top word of `p`, the checker cannot bound the result.
const MIN_TOP_BITS: usize = 4;

/// A modulus that folds.
pub struct Fold<'a> {
    modulus: &'a Modulus,
    c: BigUint,
}

impl<'a> Fold<'a> {
    /// Returns nothing for any other shape. If `c` is 1, Montgomery's digits cost nothing.
    pub fn new(isa: Isa, modulus: &'a Modulus) -> Option<Self> {
        let (bits, word_bits) = (modulus.bits(), isa.word_bits());
        let fold = Self { modulus, c: (BigUint::from(1u8) << bits) - &modulus.p };
        let is_short = fold.c.bits() > 1 && fold.factor(word_bits).bits() <= MAX_FACTOR_BITS;
        let top_bits = (bits - 1) % word_bits + 1;
        ((MIN_BITS..=MAX_BITS).contains(&bits) && is_short && top_bits >= MIN_TOP_BITS)
            .then_some(fold)
    }

    /// What the weight just above the digits of `p` is worth, for digits of so many `bits`.
    pub fn factor(&self, bits: usize) -> BigUint {
        &self.c << (self.modulus.bits().next_multiple_of(bits) - self.modulus.bits())
    }

    /// The word products for each word of the top half.
    pub fn row(&self, isa: Isa) -> usize {
        isa.words(&self.factor(isa.word_bits())).len()
    }

    /// Returns `t mod p`, for `t < p²`.
    pub fn reduce(&self, s: &mut Scalar, t: &[Value]) -> Vec<Value> {
        let ((low, high), isa) = (t.split_at(t.len() / 2), s.program.isa);
        let (factor, low_bits) = (self.factor(isa.word_bits()), low.len() * isa.word_bits());
        let limit = (BigUint::from(1u8) << low_bits)
            + ((self.modulus.p.pow(2) >> low_bits) + 1u8) * &factor;
        let words = s.constant(&factor, self.row(isa));
        if !s.is_aarch64() && factor.bits() < 16 {
            return self.reduce_in_one_pass(s, [low, high], words[0], &limit);
        }
        let folded = match isa {
            Isa::Arm => mul_add_apart(s, &words, high, low),
            _ => s.mul_add(&words, high, low, &[]),
        };
        self.settle(s, &folded, &limit)
    }

    /// The same by UMAAL, for a `factor` below half a word. The correction is then one word, and comes
    /// from the top column alone: the others add less than `factor·B^(n−1) < p/2` to what it keeps.
    fn reduce_in_one_pass(
        &self,
        s: &mut Scalar,
        [low, high]: [&[Value]; 2],
        factor: Value,
        limit: &BigUint,
    ) -> Vec<Value> {
        let last = low.len() - 1;
        let column = s.mul_add(&[factor], &high[last..], &low[last..], &[]);
        let (top, correction) = self.split(s, &column, limit);
        let sum = if s.program.isa == Isa::Arm {
            let product =
                |i: usize| mul_add_word(s, [factor, high[i]], [Some(low[i]), None]).into();
            let (lows, carries): (Vec<_>, Vec<_>) = (0..last).map(product).unzip();
            s.add(&[lows, vec![top]].concat(), &[correction, carries].concat(), last + 1)
        } else {
            let sum = s.mul_add(&[factor], &high[..last], &low[..last], &correction);
            [&sum[..last], &s.add(&sum[last..], &[top], 1)].concat()
        };
        self.restore(s, &sum)
    }

    /// Returns `x mod p`, for an `x` below `limit`, whose bits above `2^k` make a short `q`.
    ///
    /// Then `x − (q + 1)·p = (x mod 2^k) + (q + 1)·c − 2^k` is within `±p`.
    pub fn settle(&self, s: &mut Scalar, x: &[Value], limit: &BigUint) -> Vec<Value> {
        let n = self.modulus.words(s.program.isa.word_bits());
        let (top, correction) = self.split(s, &x[n - 1..], limit);
        let sum = s.add(&[&x[..n - 1], &[top]].concat(), &correction, n);
        self.restore(s, &sum)
    }

    /// Takes the words of `x` from the top one of `p` on. Returns that word of `(x mod 2^k) − 2^k`, and
    /// `(q + 1)·c`.
    fn split(&self, s: &mut Scalar, high: &[Value], limit: &BigUint) -> (Value, Vec<Value>) {
        // A bit to spare lets the checker see from intervals alone that nothing is dropped.
        let (isa, most) = (s.program.isa, limit >> (self.modulus.bits() - 1));
        let [q_len, c_len, len] =
            [&most, &self.c, &((&most + 1u8) * &self.c)].map(|x| isa.words(x).len());
        let (top, q) = match self.modulus.bits() % isa.word_bits() {
            0 => (high[0], high[1..].iter().take(q_len).copied().collect()),
            start => {
                let word = |i: usize| s.extract([Some(high[i]), high.get(i + 1).copied()], start);
                let q: Vec<Value> = (0..q_len.min(high.len())).map(word).collect();
                let ones = s.program.constant(s.ones() >> start << start);
                (s.binary("orr", high[0], ones), q)
            }
        };
        let c = s.constant(&self.c, c_len);
        if len == 1 {
            let product = s.binary("mul", q[0], c[0]);
            return (top, vec![s.binary("add", product, c[0])]);
        }
        (top, s.mul_add(&q, &c, &c, &[]).into_iter().take(len).collect())
    }

    /// Adds `p` unless the last addition carried, which shows that the `sum` is not negative.
    fn restore(&self, s: &mut Scalar, sum: &[Value]) -> Vec<Value> {
        let (negative, p) = (s.borrow_mask(), s.constant(&self.modulus.p, sum.len()));
        s.add_masked(sum, &p, negative)
    }
}
