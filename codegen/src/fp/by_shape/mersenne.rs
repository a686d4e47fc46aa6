//! Montgomery reduction for `p = h·B^(n−1) − c`, where `B` is the range of a word, `h ≤ B`, and `c` is
//! short. `2^255 − 19`, NIST's P-384 and the primes of SQIsign have this shape.
//!
//! Adding `q·p` is subtracting `q·c` and adding `q·h·B^(n−1)`. So the digits are those of an exact
//! division by `c`, and their cost does not grow with the length of `p`.

use crate::integer::armv7::mul_add_word;
use crate::integer::{Carry, Scalar};
use crate::machine::{Isa, Value};
use crate::modulus::Modulus;
use crate::prelude::*;
use num_bigint::BigUint;

pub struct Mersenne {
    c: BigUint,
    /// `1/c` modulo `B`.
    inverse: BigUint,
    /// `h`, unless it is `B`.
    h: Option<u64>,
    /// The word products for each digit.
    pub row: usize,
}

impl Mersenne {
    /// Returns nothing if `c` has over half as many words as `p`, or the kernel could not be proved.
    pub fn new(isa: Isa, modulus: &Modulus) -> Option<Self> {
        let word_bits = isa.word_bits();
        let low_bits = word_bits * (modulus.words(word_bits) - 1);
        let h = (&modulus.p >> low_bits) + 1u8;
        let c = (&h << low_bits) - &modulus.p;
        let h = u64::try_from(&h).ok().filter(|_| h.bits() <= word_bits as u64);
        let division = if c == BigUint::from(1u8) { 0 } else { 1 + isa.words(&c).len() };
        let row = division + usize::from(h.is_some());
        let is_short = 2 * isa.words(&c).len() <= modulus.words(word_bits);
        // On AArch64 a tiny h, or one with no spare bit, leaves carries that the checker cannot bound.
        let is_provable = isa != Isa::AArch64 || h.is_none_or(|h| (17..=1 << 63).contains(&h));
        (is_short && is_provable).then(|| Self {
            c,
            inverse: modulus.neg_inverse(word_bits),
            h,
            row,
        })
    }

    /// Returns `t/R mod p`, for `t < p·R`.
    pub fn reduce(&self, s: &mut Scalar, t: &[Value], p: &[Value], spare_bit: bool) -> Vec<Value> {
        let (n, h) = (p.len(), self.h.map(|h| s.program.constant(h)));
        match (h, self.c.bits(), s.program.isa) {
            (Some(h), 1, Isa::CortexM { .. }) if spare_bit => {
                return reduce_by_top_word(s, t, p, h);
            }
            (Some(h), 2..=32, Isa::CortexM { .. }) => return self.reduce_in_one_chain(s, t, p, h),
            _ => {}
        }
        let (q, excess) = self.digits(s, &t[..n], h);
        let mut sum = match h {
            Some(h) if spare_bit => {
                // If h is half a word, the top word of t is zero, and AArch64 need not make it.
                let end = if s.is_aarch64() && self.h < Some(1 << 32) { 2 * n - 1 } else { 2 * n };
                s.mul_add(&[h], &q, &t[n - 1..end], &[]).split_off(1)
            }
            Some(h) => {
                let mut sum = s.mul_add(&[h], &q, &t[n - 1..2 * n - 1], &[]);
                let top = sum.split_off(n);
                [&sum[1..], &s.add(&top, &t[2 * n - 1..], 2)].concat()
            }
            None => s.add(&t[n..], &q, n + 1),
        };
        if !excess.is_empty() {
            sum = s.sub(&sum, &excess);
        }
        s.reduce_once(&sum, p)
    }

    /// The same on Cortex-M, for a `c` of one word. UMAAL leaves the flags alone, so a single chain of
    /// borrows takes `q·c` from all of `t`, and `p` from its high half. On Cortex-A15 that waits too long.
    fn reduce_in_one_chain(
        &self,
        s: &mut Scalar,
        t: &[Value],
        p: &[Value],
        h: Value,
    ) -> Vec<Value> {
        let (n, chained) = (p.len(), Carry { uses: true, sets: true });
        let [c, inverse] = [&self.c, &self.inverse].map(|word| s.constant(word, 1)[0]);
        let mut q = vec![s.binary("mul", t[0], inverse)];
        let [last, mut carry] = mul_add_word(s, [q[0], h], [Some(t[n - 1]), None]);
        let [_, mut excess] = mul_add_word(s, [q[0], c], [None; 2]);
        for (i, &word) in t[1..n - 1].iter().chain([&last]).enumerate() {
            let left = s.sub_word(word, excess, Carry { uses: i > 0, sets: true });
            q.push(s.binary("mul", left, inverse));
            [_, excess] = mul_add_word(s, [q[i + 1], c], [None; 2]);
        }
        // The excess is below c, and the lowest word of p is B − c.
        let subtrahend = [&[s.binary("add", p[0], excess)], &p[1..]].concat();
        let mut sum = Vec::new();
        for i in 0..n - 1 {
            let left = s.sub_word(t[n + i], subtrahend[i], chained);
            let [low, high] = mul_add_word(s, [q[i + 1], h], [Some(left), Some(carry)]);
            sum.push(low);
            carry = high;
        }
        let (top, borrow) = (s.sub_word(t[2 * n - 1], p[n - 1], chained), s.borrow_mask());
        let [top, negative] = s.add(&[top, borrow], &[carry], 2)[..] else { unreachable!() };
        sum.push(top);
        s.add_masked(&sum, p, negative)
    }

    /// Returns the `q` for which `q·c` ends in the words of `low + q·h·B^(n−1)`, and its words above.
    fn digits(&self, s: &mut Scalar, low: &[Value], h: Option<Value>) -> (Vec<Value>, Vec<Value>) {
        let c = s.constant(&self.c, s.program.isa.words(&self.c).len());
        let inverse = s.constant(&self.inverse, 1)[0];
        let digit = |s: &mut Scalar, word: Value| s.low_product(word, inverse).expect("it is odd");
        let (mut q, mut low) = (vec![digit(s, low[0])], low.to_vec());
        if let (Some(h), Some(last)) = (h, low.last_mut()) {
            let overlap = s.low_product(q[0], h).expect("h is not zero");
            *last = s.binary("add", *last, overlap);
        }
        if self.c == BigUint::from(1u8) {
            return (low, Vec::new());
        }
        if let ([c], true) = (&c[..], s.is_aarch64()) {
            // A low product only repeats its word, so one chain of borrows does without them.
            let mut high = s.binary("umulh", q[0], *c);
            for (i, &word) in low.iter().enumerate().skip(1) {
                let left = s.sub_word(word, high, Carry { uses: i > 1, sets: true });
                q.push(digit(s, left));
                high = s.binary("umulh", q[i], *c);
            }
            let borrow = s.borrow_mask();
            return (q, vec![s.binary("sub", high, borrow)]);
        }
        let mut excess = s.product(&q, &c).split_off(1);
        for (i, &word) in low.iter().enumerate().skip(1) {
            let left = s.binary("sub", word, excess[0]);
            q.push(digit(s, left));
            excess = s.mul_add(&q[i..], &c, &excess, &[]).split_off(1);
        }
        (q, excess)
    }
}

/// Returns `t/R mod p` by UMAAL, if `c = 1` and `p` leaves a bit spare. The quotient is made with 1 added,
/// and that reaches `p + 1 = h·B^(n−1)` only if its top word reaches `h`. So no chain subtracts `p`.
fn reduce_by_top_word(s: &mut Scalar, t: &[Value], p: &[Value], h: Value) -> Vec<Value> {
    let (n, one) = (p.len(), s.program.constant(1));
    let [last, carry] = mul_add_word(s, [t[0], h], [Some(t[n - 1]), None]);
    let (q, carry) = ([&t[1..n - 1], &[last]].concat(), s.binary("add", carry, one));
    let mut sum = s.mul_add(&[h], &q, &t[n..2 * n - 1], &[carry]);
    let top = s.binary("add", sum[n - 1], t[2 * n - 1]);
    sum[n - 1] = s.sub(&[top], &[h])[0];
    let negative = s.borrow_mask();
    s.add_masked(&sum, p, negative)
}
