//! Products in whole words.

use super::mersenne::Mersenne;
use crate::integer::{Reducer, Scalar, armv7};
use crate::machine::{Isa, Value};
use crate::modulus::Modulus;
use crate::prelude::*;

/// The most word products in one kernel. On 32-bit ARM it then takes about 10 KiB.
const MAX_PRODUCTS: usize = 1200;

/// A Montgomery reduction.
pub struct Reduction {
    /// The word products that each digit takes.
    pub row: usize,
    /// Without that shape, the digits multiply the words of `p` or of `p + 1` that are not zero.
    mersenne: Option<Mersenne>,
}

impl Reduction {
    /// Returns the one with the fewest word products, unless it is too long to unroll.
    pub fn cheapest(isa: Isa, modulus: &Modulus) -> Option<Self> {
        let n = modulus.words(isa.word_bits());
        let has_zeros = modulus.zero_words(isa.word_bits()) > 0;
        let multiplier = isa.words(&(&modulus.p + u8::from(has_zeros)));
        let row = multiplier.iter().filter(|&&word| word != 0).count() + usize::from(!has_zeros);
        let mersenne = Mersenne::new(isa, modulus).filter(|mersenne| mersenne.row <= row);
        let row = mersenne.as_ref().map_or(row, |mersenne| mersenne.row);
        (n * (n + row) <= MAX_PRODUCTS).then_some(Self { row, mersenne })
    }

    /// Returns `a·b/R mod p`, or with no `b` the square of `a`.
    pub fn product(
        &self,
        s: &mut Scalar,
        modulus: &Modulus,
        a: &[Value],
        b: Option<&[Value]>,
    ) -> Vec<Value> {
        let n = a.len();
        let (p, reducer) = (s.constant(&modulus.p, n), Reducer::of(s, modulus));
        let spare_bit = modulus.bits() < n * s.program.isa.word_bits();
        if let (None, Some(b), true) = (&self.mersenne, b, s.is_aarch64()) {
            let quotient = s.montgomery(&[], [a, b], &reducer, spare_bit);
            return s.reduce_once(&quotient, &p);
        }
        let t = integer_product(s, modulus, a, b);
        match &self.mersenne {
            Some(mersenne) => mersenne.reduce(s, &t, &p, spare_bit),
            None if s.is_aarch64() => {
                let [_, quotient] = s.divide(&t, n, &reducer);
                s.reduce_once(&quotient[..n + usize::from(!spare_bit)], &p)
            }
            None => armv7::reduce(s, &t, &reducer, &p),
        }
    }
}

/// Returns the integer `a·b`, or with no `b` the square of `a`.
pub fn integer_product(
    s: &mut Scalar,
    modulus: &Modulus,
    a: &[Value],
    b: Option<&[Value]>,
) -> Vec<Value> {
    match b {
        Some(b) => s.product(a, b),
        None => s.square(a, modulus.bits() < a.len() * s.program.isa.word_bits()),
    }
}
