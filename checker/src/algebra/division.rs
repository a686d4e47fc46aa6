//! Division by a power of two, which is every carry, shift, high word and wrap-around.

use super::{Algebra, Atom, Dyadic, Interval, Meaning, Polynomial};

/// How many earlier divisions are tried for no better reason than their remainder's sample.
const MAX_CANDIDATES: usize = 8;

impl Algebra {
    /// `x` modulo `2^bits`, from 0 up.
    pub fn unsigned(&mut self, x: &Polynomial, bits: i32) -> Polynomial {
        self.divide(x, bits).1
    }

    /// `x` modulo `2^bits`, from `−2^(bits−1)` up.
    pub fn signed(&mut self, x: &Polynomial, bits: i32) -> Polynomial {
        let half = Dyadic::power(bits - 1).into();
        self.unsigned(&(x.clone() + &half), bits) - &half
    }

    /// Returns the quotient of `x` by `2^bits`, rounded down, and the remainder.
    pub fn divide(&mut self, x: &Polynomial, bits: i32) -> (Polynomial, Polynomial) {
        if let Some(division) = self.divide_simply(x, bits, Self::divide) {
            return division;
        }
        if let Some((control, values)) = self.two_values(x) {
            let quotient = self.choose(&control, values.map(|value| value.split(bits).0.into()));
            return (quotient.clone(), x.clone() - &quotient.scaled(bits));
        }
        self.divide_by_atoms(x, bits)
    }

    /// Takes out multiples of the divisor or common factors of two, if there are any, and has `divide`
    /// do the rest. So the several ways in which instructions spell one division lead to the same atoms.
    pub(super) fn divide_simply(
        &mut self,
        x: &Polynomial,
        bits: i32,
        divide: fn(&mut Self, &Polynomial, i32) -> (Polynomial, Polynomial),
    ) -> Option<(Polynomial, Polynomial)> {
        if let Some(quotient) = self.interval(x).quotients(bits).only() {
            return Some((
                quotient.clone().into(),
                x.clone() - &quotient.clone().scaled(bits).into(),
            ));
        }
        let variable_terms = || x.terms().filter(|(monomial, _)| !monomial.atoms().is_empty());
        let multiples = variable_terms().filter(|(_, c)| c.valuation() >= bits);
        let multiples: Polynomial = multiples.map(|(m, c)| (m.clone(), c.clone())).collect();
        if !multiples.is_zero() {
            let (quotient, remainder) = divide(self, &(x.clone() - &multiples), bits);
            return Some((quotient + &multiples.scaled(-bits), remainder));
        }
        let twos = variable_terms().map(|(_, c)| c.valuation()).min().expect("not a constant");
        (twos > 0).then(|| {
            let low = x.constant_term().split(twos).1.into();
            let (quotient, remainder) =
                divide(self, &(x.clone() - &low).scaled(-twos), bits - twos);
            (quotient, remainder.scaled(twos) + &low)
        })
    }

    /// Gives the quotient an atom, and the remainder too unless it is already known.
    fn divide_by_atoms(&mut self, x: &Polynomial, bits: i32) -> (Polynomial, Polynomial) {
        let (quotient_sample, remainder_sample) = self.sample(x).split(bits);
        // A word must get the same atom each time that it is read, however many others resemble it.
        let earlier = || self.candidates(bits, remainder_sample.clone());
        let alike = earlier().filter(|&(quotient, _)| self[quotient].sample == quotient_sample);
        for (quotient, remainder) in alike.chain(earlier().take(MAX_CANDIDATES)) {
            let excess = x.clone() - self.division(quotient).expect("a quotient").1;
            if excess.valuation() >= bits {
                return (excess.scaled(-bits) + &quotient.into(), remainder.into());
            }
        }
        let known = self.known_remainder(x, bits, &remainder_sample);
        let own = Atom(self.atoms().len() as u32 + 1);
        let remainder = known.clone().unwrap_or(own.into());
        let meaning = Meaning::Quotient { dividend: x.clone(), remainder: remainder.clone(), bits };
        let quotient = self.push(meaning, self.interval(x).quotients(bits), quotient_sample);
        if known.is_none() {
            self.push(Meaning::Remainder, Interval::unsigned(bits), remainder_sample.clone());
            self.divisions.entry((bits, remainder_sample)).or_default().push(quotient);
        }
        (quotient.into(), remainder)
    }

    /// Finds that `x` leaves zero, an earlier remainder, or the complement of one.
    ///
    /// Montgomery's reduction clears a word, and code that knows so may skip it: then only a carry
    /// is computed, from a number that leaves the complement.
    fn known_remainder(&self, x: &Polynomial, bits: i32, sample: &Dyadic) -> Option<Polynomial> {
        let ones = Dyadic::ones(bits);
        let zero = sample.is_zero().then_some(Polynomial::ZERO);
        let latest = |sample: Dyadic| {
            let candidates = self.candidates(bits, sample).take(MAX_CANDIDATES);
            candidates.map(|(_, remainder)| Polynomial::from(remainder))
        };
        let equal = latest(sample.clone());
        let complements = latest(&ones - sample).map(|remainder| -remainder + &ones.clone().into());
        (zero.into_iter().chain(equal).chain(complements))
            .find(|remainder| self.is_multiple(&(x.clone() - remainder), bits))
    }

    /// The quotients and remainders of earlier divisions whose remainder has this `sample`, the
    /// latest first.
    fn candidates(&self, bits: i32, sample: Dyadic) -> impl Iterator<Item = (Atom, Atom)> {
        let latest = self.divisions.get(&(bits, sample)).into_iter().flatten().rev();
        latest.map(|&quotient| {
            (quotient, self.own_remainder(quotient).expect("only those are listed"))
        })
    }
}
