//! The atoms that a contract starts from.

use super::{Algebra, Dyadic, Interval, Meaning, Polynomial};
use num_bigint::BigInt;

impl Algebra {
    fn random(&mut self, interval: &Interval) -> BigInt {
        let count: BigInt = interval.width().integer() + 1;
        let mut bytes = vec![0; count.bits() as usize / 8 + 8];
        self.rng.fill(&mut bytes);
        BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes) % count + interval.low.integer()
    }

    /// Any integer in `interval`.
    pub fn input(&mut self, interval: Interval) -> Polynomial {
        let sample = self.random(&interval).into();
        self.push(Meaning::Input, interval, sample).into()
    }

    /// Any odd integer in `interval`, whose ends must be odd.
    pub fn odd_input(&mut self, interval: Interval) -> Polynomial {
        let sample = (self.random(&interval) | BigInt::from(1)).into();
        self.push(Meaning::Input, interval, sample).into()
    }

    /// Any integer from 0 to `limit − 1`.
    pub fn input_below(&mut self, limit: &Polynomial) -> Polynomial {
        let greatest = limit.clone() - &1.into();
        let up_to = |high: Dyadic| Interval { low: Dyadic::ZERO, high };
        let sample = self.random(&up_to(self.sample(&greatest))).into();
        let x = self.push(Meaning::Input, up_to(self.interval(&greatest).high), sample).into();
        if limit.degree() > 0 {
            self.assume(greatest - &x);
        }
        x
    }

    /// The same for a constant `limit`, which only a precondition tells from `2^bits`.
    pub fn input_loosely_below(&mut self, limit: &Dyadic, bits: i32) -> Polynomial {
        let greatest = limit - &1.into();
        let sample = self.random(&Interval { low: Dyadic::ZERO, high: greatest.clone() }).into();
        let x = self.push(Meaning::Input, Interval::unsigned(bits), sample).into();
        self.assume(Polynomial::from(greatest) - &x);
        x
    }

    /// Adds the precondition that `x` is not negative.
    pub fn assume(&mut self, x: Polynomial) {
        assert!(!self.sample(&x).is_negative(), "the sample breaks a precondition");
        self.preconditions.push(x);
    }

    /// `−1/word` modulo `2^bits`, for a word that is one odd atom.
    pub fn negated_inverse(&mut self, word: &Polynomial, bits: i32) -> Polynomial {
        let of = word.latest_atom().filter(|&atom| *word == atom.into()).expect("one atom");
        let inverse = (-self[of].sample.integer()).modinv(&Dyadic::power(bits).integer());
        let sample = inverse.expect("an odd word").into();
        self.push(Meaning::NegatedInverse { of, bits }, Interval::unsigned(bits), sample).into()
    }

    /// The `count` words of `x`, which must fit in them.
    pub fn words(&mut self, x: &Polynomial, count: usize, bits: i32) -> Vec<Polynomial> {
        let mut digits = vec![x.clone()];
        while digits.len() < count {
            let (quotient, remainder) = self.divide(&digits.pop().expect("the top word"), bits);
            digits.extend([remainder, quotient]);
        }
        digits
    }

    /// Any `count` limbs that add up to `x`, with all but the top one in `limb`. That interval must
    /// hold a signed number of `radix` bits.
    pub fn limbs(
        &mut self,
        x: &Polynomial,
        count: usize,
        radix: i32,
        limb: &Interval,
    ) -> Vec<Polynomial> {
        let (mut digits, half) = (vec![x.clone()], Dyadic::power(radix - 1));
        while digits.len() < count {
            let dividend = digits.pop().expect("the top limb");
            let (sample, excess) = (&self.sample(&dividend) + &half).split(radix);
            let remainder = self.push(Meaning::Input, limb.clone(), &excess - &half).into();
            let interval =
                self.interval(&(dividend.clone() - &remainder).scaled(-radix)).integers();
            digits.push(remainder.clone());
            let meaning = Meaning::Quotient { dividend, remainder, bits: radix };
            digits.push(self.push(meaning, interval, sample).into());
        }
        digits
    }
}
