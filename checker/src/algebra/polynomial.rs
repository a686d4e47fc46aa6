//! Polynomials in atoms, with dyadic coefficients.

use super::dyadic::Dyadic;
use super::interval::Interval;
use smallvec::{SmallVec, smallvec};
use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::{Add, Mul, Neg, Sub};

/// An unknown integer. Atoms are numbered in the order in which they arise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom(pub u32);

impl Atom {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A product of atoms, the latest first. So the terms of a polynomial's latest atom sort last.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial(SmallVec<[Atom; 4]>);

impl Monomial {
    pub fn atoms(&self) -> &[Atom] {
        &self.0
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut atoms = SmallVec::from_slice(&self.0);
        atoms.extend_from_slice(&other.0);
        atoms.sort_unstable_by(|a: &Atom, b| b.cmp(a));
        Self(atoms)
    }

    /// Divides it by the product of `atoms`, if it has them all.
    pub fn without(&self, atoms: &[Atom]) -> Option<Self> {
        let mut rest = SmallVec::from_slice(&self.0);
        for atom in atoms {
            rest.remove(rest.iter().position(|known| known == atom)?);
        }
        Some(Self(rest))
    }
}

/// No coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(BTreeMap<Monomial, Dyadic>);

impl Polynomial {
    pub const ZERO: Self = Self(BTreeMap::new());

    /// Returns `Σ digits[i]·2^(radix·i)`.
    pub fn from_digits(digits: &[Self], radix: i32) -> Self {
        let weighted = digits.iter().zip(0..).map(|(digit, i)| digit.clone().scaled(radix * i));
        weighted.fold(Self::ZERO, |sum, term| sum + &term)
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Monomial, &Dyadic)> {
        self.0.iter()
    }

    pub fn last_term(&self) -> Option<(&Monomial, &Dyadic)> {
        self.0.last_key_value()
    }

    /// Its atoms, some more than once.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.0.keys().flat_map(Monomial::atoms).copied()
    }

    pub fn latest_atom(&self) -> Option<Atom> {
        self.last_term()?.0.atoms().first().copied()
    }

    pub fn degree(&self) -> usize {
        self.0.keys().map(|monomial| monomial.atoms().len()).max().unwrap_or(0)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn constant_term(&self) -> Dyadic {
        self.0.get(&Monomial::default()).cloned().unwrap_or_default()
    }

    /// Its value, if it has no atom.
    pub fn constant(&self) -> Option<Dyadic> {
        self.latest_atom().is_none().then(|| self.constant_term())
    }

    /// The greatest `k` for which every coefficient is a whole multiple of `2^k`.
    pub fn valuation(&self) -> i32 {
        self.0.values().map(Dyadic::valuation).min().unwrap_or(i32::MAX)
    }

    pub fn add_term(&mut self, monomial: Monomial, coefficient: Dyadic) {
        accumulate(&mut self.0, monomial, coefficient);
    }

    pub fn pop_last(&mut self) -> Option<(Monomial, Dyadic)> {
        self.0.pop_last()
    }

    /// Removes the terms that have `atom`, which must be its latest, and returns them over `atom`.
    pub fn take_cofactor(&mut self, atom: Atom) -> Self {
        let terms = self.0.split_off(&Monomial(smallvec![atom])).into_iter();
        terms.map(|(monomial, c)| (monomial.without(&[atom]).expect("the latest"), c)).collect()
    }

    /// Multiplies it by `2^bits`.
    pub fn scaled(mut self, bits: i32) -> Self {
        self.0.values_mut().for_each(|c| *c = std::mem::take(c).scaled(bits));
        self
    }

    pub fn value(&self, of: impl Fn(Atom) -> Dyadic) -> Dyadic {
        self.terms().fold(Dyadic::ZERO, |sum, (monomial, coefficient)| {
            &sum + &monomial.atoms().iter().fold(coefficient.clone(), |x, &atom| &x * &of(atom))
        })
    }

    /// Bounds it, term by term.
    pub fn interval<'a>(&self, of: impl Fn(Atom) -> &'a Interval) -> Interval {
        self.terms().fold(Interval::point(Dyadic::ZERO), |sum, (monomial, coefficient)| {
            &sum + &match monomial.atoms() {
                [] => Interval::point(coefficient.clone()),
                [first, rest @ ..] => {
                    rest.iter().fold(of(*first).times(coefficient), |x, &atom| &x * of(atom))
                }
            }
        })
    }
}

/// Adds `coefficient` to the entry at `key`, and keeps no zero.
pub fn accumulate<K: Ord>(terms: &mut BTreeMap<K, Dyadic>, key: K, coefficient: Dyadic) {
    match terms.entry(key) {
        _ if coefficient.is_zero() => {}
        Entry::Vacant(entry) => drop(entry.insert(coefficient)),
        Entry::Occupied(mut entry) => match entry.get() + &coefficient {
            sum if sum.is_zero() => drop(entry.remove()),
            sum => drop(entry.insert(sum)),
        },
    }
}

impl FromIterator<(Monomial, Dyadic)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, Dyadic)>>(terms: I) -> Self {
        let mut sum = Self::ZERO;
        terms.into_iter().for_each(|(monomial, coefficient)| sum.add_term(monomial, coefficient));
        sum
    }
}

impl From<Dyadic> for Polynomial {
    fn from(constant: Dyadic) -> Self {
        [(Monomial::default(), constant)].into_iter().collect()
    }
}

impl From<i128> for Polynomial {
    fn from(constant: i128) -> Self {
        Dyadic::from(constant).into()
    }
}

impl From<Atom> for Polynomial {
    fn from(atom: Atom) -> Self {
        Self([(Monomial(smallvec![atom]), 1.into())].into())
    }
}

impl Add<&Self> for Polynomial {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        other.terms().for_each(|(monomial, c)| self.add_term(monomial.clone(), c.clone()));
        self
    }
}

impl Sub<&Self> for Polynomial {
    type Output = Self;

    fn sub(mut self, other: &Self) -> Self {
        other.terms().for_each(|(monomial, c)| self.add_term(monomial.clone(), -c.clone()));
        self
    }
}

impl Neg for Polynomial {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.0.values_mut().for_each(|c| *c = -std::mem::take(c));
        self
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let row = |(x, c): (&Monomial, &Dyadic)| {
            let (x, c) = (x.clone(), c.clone());
            other.terms().map(move |(y, d)| (x.times(y), &c * d))
        };
        self.terms().flat_map(row).collect()
    }
}
