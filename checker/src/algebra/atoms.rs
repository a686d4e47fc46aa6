//! What each atom stands for.

use super::bitwise::Logic;
use super::{Atom, Dyadic, Interval, Polynomial};
use std::collections::HashMap;
use std::ops::Index;

/// The most terms in a product. Beyond that, its factors get atoms of their own.
const MAX_PRODUCT_TERMS: usize = 1 << 10;

/// A meaning uses only earlier atoms, except that a quotient's own remainder comes just after it.
pub enum Meaning {
    /// Any integer of its interval that satisfies the preconditions.
    Input,
    /// An input whose product with `of` is `−1` modulo `2^bits`.
    NegatedInverse { of: Atom, bits: i32 },
    /// Exactly `(dividend − remainder)/2^bits`.
    Quotient { dividend: Polynomial, remainder: Polynomial, bits: i32 },
    /// What the atom before it leaves, from 0 to `2^bits − 1`.
    Remainder,
    /// `branches[control]`, where the control is 0 or 1.
    Choice { control: Polynomial, branches: [Polynomial; 2] },
    /// A bitwise operation on two integers from 0 to `2^bits − 1`.
    Bitwise { logic: Logic, operands: [Polynomial; 2], bits: i32 },
    /// Another name for a polynomial.
    Alias(Polynomial),
}

pub struct Entry {
    pub meaning: Meaning,
    pub interval: Interval,
    pub sample: Dyadic,
    /// The line of the listing at which it arose.
    pub line: usize,
    /// It has two values, and has chosen between two results.
    pub is_selector: bool,
}

pub struct Algebra {
    entries: Vec<Entry>,
    /// Polynomials that the contract promises are not negative.
    pub preconditions: Vec<Polynomial>,
    /// The line that is being run, or zero before the first.
    pub line: usize,
    /// Each quotient that has its own remainder, by its bits and that remainder's sample.
    pub(super) divisions: HashMap<(i32, Dyadic), Vec<Atom>>,
    /// For each number that has been cut, the bits, the quotient and the remainder of the first time.
    pub(super) first_cuts: HashMap<Polynomial, (i32, Polynomial, Polynomial)>,
    pub(super) rng: fastrand::Rng,
}

impl Index<Atom> for Algebra {
    type Output = Entry;

    fn index(&self, atom: Atom) -> &Entry {
        &self.entries[atom.index()]
    }
}

impl Algebra {
    pub fn new() -> Self {
        let (entries, preconditions, divisions, first_cuts) = Default::default();
        Self {
            entries,
            preconditions,
            line: 0,
            divisions,
            first_cuts,
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn atoms(&self) -> impl DoubleEndedIterator<Item = Atom> + ExactSizeIterator + use<> {
        (0..self.entries.len() as u32).map(Atom)
    }

    pub(super) fn push(&mut self, meaning: Meaning, interval: Interval, sample: Dyadic) -> Atom {
        // This also shows that the contract has operands, so that no proof is vacuous.
        assert!(interval.contains(&sample), "line {}: a sample is out of bounds", self.line);
        self.entries.push(Entry { meaning, interval, sample, line: self.line, is_selector: false });
        Atom(self.entries.len() as u32 - 1)
    }

    pub fn interval(&self, x: &Polynomial) -> Interval {
        x.interval(|atom| &self[atom].interval)
    }

    pub fn sample(&self, x: &Polynomial) -> Dyadic {
        x.value(|atom| self[atom].sample.clone())
    }

    /// The remainder that arose with `quotient`, unless an earlier value served.
    pub fn own_remainder(&self, quotient: Atom) -> Option<Atom> {
        let next = self.entries.get(quotient.index() + 1)?;
        matches!(next.meaning, Meaning::Remainder).then_some(Atom(quotient.0 + 1))
    }

    /// The quotient, the dividend and the bits of the division that gave `atom`, as either result.
    pub fn division(&self, atom: Atom) -> Option<(Atom, &Polynomial, i32)> {
        match &self[atom].meaning {
            Meaning::Quotient { dividend, bits, .. } => Some((atom, dividend, *bits)),
            Meaning::Remainder => self.division(Atom(atom.0 - 1)),
            _ => None,
        }
    }

    /// A polynomial that equals `atom`, and in which a quotient gives way to its remainder.
    pub fn definition(&self, atom: Atom) -> Option<Polynomial> {
        match &self[atom].meaning {
            Meaning::Quotient { dividend, remainder, bits } => {
                Some((dividend.clone() - remainder).scaled(-bits))
            }
            Meaning::Choice { control, branches } => Some(blend(control, branches)),
            Meaning::Alias(x) => Some(x.clone()),
            _ => None,
        }
    }

    pub fn product(&mut self, x: &Polynomial, y: &Polynomial) -> Polynomial {
        let is_short = x.terms().len() * y.terms().len() <= MAX_PRODUCT_TERMS;
        if (is_short && x.degree() + y.degree() <= 4) || x.degree() * y.degree() == 0 {
            return x * y;
        }
        self.tight_product(x, y)
    }

    /// The same product, modulo `2^bits`. Repeated squares would otherwise grow without limit.
    pub fn wrapping_product(&mut self, factors: [&Polynomial; 2], bits: i32) -> Polynomial {
        let [x, y] = factors.map(|x| {
            let (Interval { low, high }, short) = (self.interval(x), Interval::signed(8 * bits));
            if short.contains(&low) && short.contains(&high) {
                x.clone()
            } else {
                self.unsigned(x, bits)
            }
        });
        self.product(&x, &y)
    }

    /// The same product, with a tight interval. The terms of a multiplied-out one can cancel, but
    /// their intervals know nothing of each other.
    pub fn tight_product(&mut self, x: &Polynomial, y: &Polynomial) -> Polynomial {
        &self.named(x) * &self.named(y)
    }

    /// Returns `x` as a constant, or a multiple of one atom.
    fn named(&mut self, x: &Polynomial) -> Polynomial {
        if x.terms().len() <= 1 && x.degree() <= 1 {
            return x.clone();
        }
        self.push(Meaning::Alias(x.clone()), self.interval(x), self.sample(x)).into()
    }

    /// Returns `branches[control]`, for a control that is 0 or 1.
    pub fn choose(&mut self, control: &Polynomial, branches: [Polynomial; 2]) -> Polynomial {
        if control.degree() == 0 || branches.iter().all(|branch| branch.degree() == 0) {
            return blend(control, &branches);
        }
        let interval = self.interval(&branches[0]).hull(self.interval(&branches[1]));
        let sample = self.sample(&branches[usize::from(!self.sample(control).is_zero())]);
        self.push(Meaning::Choice { control: control.clone(), branches }, interval, sample).into()
    }

    /// If `x` depends on one atom of two values, returns a control and `x`'s value for each.
    pub(super) fn two_values(&mut self, x: &Polynomial) -> Option<(Polynomial, [Dyadic; 2])> {
        let atom = x.latest_atom().filter(|&atom| x.atoms().all(|other| other == atom))?;
        let entry = &mut self.entries[atom.index()];
        let Interval { low, high } = &entry.interval;
        entry.interval.width().eq(&1.into()).then(|| {
            entry.is_selector = true;
            let control = Polynomial::from(atom) - &low.clone().into();
            (control, [low, high].map(|value| x.value(|_| value.clone())))
        })
    }
}

fn blend(control: &Polynomial, [zero, one]: &[Polynomial; 2]) -> Polynomial {
    control * &(one.clone() - zero) + zero
}
