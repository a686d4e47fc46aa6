//! Registers as fields of bits, which one instruction after another cuts at different places.

use super::{Algebra, Dyadic, Interval, Polynomial};

impl Algebra {
    /// The same number modulo `2^bits`, as every cut of that register is to read it. A sum that has not
    /// wrapped around stays as it is, with its sign, and with any negative constant read as one.
    pub fn settled(&mut self, x: &Polynomial, bits: i32) -> Polynomial {
        let constant = x.constant_term().into();
        let signed = x.clone() - &constant + &self.signed(&constant, bits);
        let (Interval { low, high }, range) = (self.interval(&signed), Interval::signed(bits + 1));
        let is_sum = range.contains(&low.scaled(1)) && range.contains(&high);
        if is_sum { signed } else { self.unsigned(x, bits) }
    }

    /// As [`Self::divide`]. But if `x` has been cut before, this cuts its quotient or its remainder
    /// instead. So all the fields of one number add up to it.
    pub fn cut(&mut self, x: &Polynomial, bits: i32) -> (Polynomial, Polynomial) {
        if bits == 0 || self.interval(x).quotients(bits).only().is_some() {
            return self.divide(x, bits);
        }
        // A remainder can be spelled in terms of `x`, so the first cut is put aside meanwhile.
        let first = self.first_cuts.remove(x);
        let (quotient, remainder) = match &first {
            Some((place, quotient, remainder)) if bits >= *place => {
                let (high, middle) = self.cut(quotient, bits - place);
                (high, middle.scaled(*place) + remainder)
            }
            Some((place, quotient, remainder)) => {
                let (middle, low) = self.cut(remainder, bits);
                (quotient.clone().scaled(place - bits) + &middle, low)
            }
            None => {
                (self.divide_simply(x, bits, Self::cut).or_else(|| self.cut_top_field(x, bits)))
                    .unwrap_or_else(|| self.divide(x, bits))
            }
        };
        let first = first.unwrap_or_else(|| (bits, quotient.clone(), remainder.clone()));
        self.first_cuts.insert(x.clone(), first);
        (quotient, remainder)
    }

    /// Cuts only the top term of `x`, if all the others fit below it. None is a multiple of `2^bits`.
    fn cut_top_field(&mut self, x: &Polynomial, bits: i32) -> Option<(Polynomial, Polynomial)> {
        let variable_terms = x.terms().filter(|(monomial, _)| !monomial.atoms().is_empty());
        let (monomial, weight) = variable_terms.max_by_key(|(_, weight)| weight.valuation())?;
        let (top, place) =
            (Polynomial::from_iter([(monomial.clone(), weight.clone())]), weight.valuation());
        let low = x.clone() - &top;
        let fits = place > 0 && self.interval(&low).quotients(place).only() == Some(&Dyadic::ZERO);
        fits.then(|| {
            let (quotient, remainder) = self.cut(&top.scaled(-place), bits - place);
            (quotient, remainder.scaled(place) + &low)
        })
    }
}
