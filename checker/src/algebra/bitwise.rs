//! AND, OR and XOR, as far as they are arithmetic.

use super::{Algebra, Dyadic, Interval, Meaning, Polynomial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

impl Logic {
    pub fn on_numbers(self, x: &Dyadic, y: &Dyadic) -> Dyadic {
        let (x, y) = (x.integer(), y.integer());
        Dyadic::from(match self {
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
        })
    }

    /// The result for a `mask` that is all zeros or all ones, and any unsigned `word`.
    pub fn with_mask(self, mask: &Dyadic, word: &Polynomial, bits: i32) -> Option<Polynomial> {
        match self {
            _ if !mask.is_zero() && *mask != Dyadic::ones(bits) => None,
            Self::Xor if !mask.is_zero() => Some(Polynomial::from(mask.clone()) - word),
            Self::And if mask.is_zero() => Some(Polynomial::ZERO),
            Self::Or if !mask.is_zero() => Some(mask.clone().into()),
            _ => Some(word.clone()),
        }
    }
}

impl Algebra {
    /// Applies `logic` to the low `bits` of `x` and `y`.
    pub fn bitwise(&mut self, logic: Logic, [x, y]: [&Polynomial; 2], bits: i32) -> Polynomial {
        let y = self.unsigned(y, bits);
        if let (Logic::And, Some(mask)) = (logic, y.constant()) {
            let kept = (&mask + &1.into()).valuation();
            if mask == Dyadic::ones(kept) {
                return self.unsigned(x, kept);
            }
        }
        if let (Logic::Or, Some(mask)) = (logic, y.constant()) {
            let kept = mask.valuation().min(bits);
            if &mask + &Dyadic::ones(kept) == Dyadic::ones(bits) {
                let x = self.settled(x, bits);
                return self.cut(&x, kept).1 + &y;
            }
        }
        let x = self.unsigned(x, bits);
        if let (Some(x), Some(y)) = (x.constant(), y.constant()) {
            return logic.on_numbers(&x, &y).into();
        }
        for [word, mask] in [[&x, &y], [&y, &x]] {
            if let Some(result) = mask.constant().and_then(|m| logic.with_mask(&m, word, bits)) {
                return result;
            }
            if let Some((control, masks)) = self.two_values(mask) {
                let branches = masks.map(|mask| self.bitwise(logic, [word, &mask.into()], bits));
                return self.choose(&control, branches);
            }
            let is_below = self.interval(word).high < Dyadic::power(mask.valuation().min(bits));
            if is_below && logic != Logic::And {
                return word.clone() + mask;
            }
        }
        let sample = logic.on_numbers(&self.sample(&x), &self.sample(&y));
        let meaning = Meaning::Bitwise { logic, operands: [x, y], bits };
        self.push(meaning, Interval::unsigned(bits), sample).into()
    }
}
