//! The constants of a Montgomery reduction.

use super::scalar::Scalar;
use crate::machine::Value;
use crate::modulus::Modulus;
use crate::prelude::*;

/// What Montgomery's reduction multiplies its digits by.
///
/// If `p ≡ −1` modulo a word, each digit of the quotient `q` is a word of the sum. Dropping that word
/// subtracts `q`, and what remains to add is `q·(p + 1)`.
pub struct Reducer {
    /// The low words of `p + 1` that are zero.
    pub zeros: usize,
    /// The other words of `p + 1` or, if it has no such zeros, all those of `p`.
    pub words: Vec<Value>,
    /// `−1/p` modulo a word. It is read only if there are no zeros, and otherwise is 1.
    pub neg_inverse: Value,
}

impl Reducer {
    /// The constants of this `modulus`, built into the kernel.
    pub fn of(s: &mut Scalar, modulus: &Modulus) -> Self {
        let word_bits = s.program.isa.word_bits();
        let (n, zeros) = (modulus.words(word_bits), modulus.zero_words(word_bits));
        let multiplier = (&modulus.p + u8::from(zeros > 0)) >> (zeros * word_bits);
        Self {
            zeros,
            words: s.constant(&multiplier, n - zeros),
            neg_inverse: s.constant(&modulus.neg_inverse(word_bits), 1)[0],
        }
    }

    /// The words in `p`.
    pub(super) fn len(&self) -> usize {
        self.zeros + self.words.len()
    }

    /// Returns the multiple of `p` that cancels `word`.
    pub(super) fn digit(&self, s: &mut Scalar, word: Value) -> Value {
        if self.zeros == 0 {
            s.low_product(word, self.neg_inverse).expect("it is odd")
        } else {
            word
        }
    }
}
