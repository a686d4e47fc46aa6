//! The operands of the products into which Karatsuba's method splits a long one.

use crate::machine::Value;
use crate::neon::{Form, Neon, Sign};
use crate::prelude::*;

/// `len` limbs of an operand from `start` on, with a sign.
#[derive(Clone, Copy)]
struct Run {
    sign: Sign,
    start: usize,
    len: usize,
}

/// A sum of runs, taken from either operand. The first is positive and the longest.
#[derive(Clone)]
pub struct Block {
    runs: Vec<Run>,
    /// The limbs in the whole operand.
    limbs: usize,
}

impl Block {
    /// A whole operand of so many `limbs`.
    pub fn new(limbs: usize) -> Self {
        Self { runs: vec![Run { sign: Sign::Plus, start: 0, len: limbs }], limbs }
    }

    pub fn len(&self) -> usize {
        self.runs[0].len
    }

    /// Returns the first `at` limbs, the rest, and their difference.
    pub fn split(&self, at: usize) -> [Self; 3] {
        let low = self.runs.iter().map(|&run| Run { len: run.len.min(at), ..run });
        let high = self.runs.iter().filter(|run| run.len > at);
        let high = high.map(|&run| Run { start: run.start + at, len: run.len - at, ..run });
        let negated = high.clone().map(|run| Run { sign: run.sign.flipped(), ..run });
        [low.clone().collect(), high.collect(), low.chain(negated).collect()]
            .map(|runs| Self { runs, ..*self })
    }

    /// Returns the block with one unused limb below it, if each run then starts a pair in memory.
    pub fn aligned(&self) -> Option<Self> {
        let lower = |&run: &Run| {
            (run.start % 2 == 1).then(|| Run { start: run.start - 1, len: run.len + 1, ..run })
        };
        self.runs.iter().map(lower).collect::<Option<_>>().map(|runs| Self { runs, ..*self })
    }

    /// Returns the limbs of the operand whose sum is this block's limb at `index`, with their signs.
    pub fn terms(&self, index: usize) -> impl Iterator<Item = (Sign, usize)> {
        let runs = self.runs.iter().filter(move |run| index < run.len);
        runs.map(move |run| (run.sign, run.start + index))
    }

    /// Computes the limbs at `index` and `index + 1` for the operand at `base`.
    pub fn pair(&self, neon: &mut Neon, base: Value, index: usize) -> Value {
        let form = if index + 1 < self.len() { Form::Pair } else { Form::Limb };
        let mut sum = None;
        for run in self.runs.iter().filter(|run| index < run.len) {
            let term = match form {
                Form::Limb => neon.limb(base, run.start + index),
                _ if index + 1 < run.len => self.load(neon, base, run.start + index),
                _ => neon.padded_limb(base, run.start + index),
            };
            sum = Some(sum.map_or(term, |sum| neon.add(form, sum, run.sign, term)));
        }
        sum.expect("the first run spans the block")
    }

    /// The limbs at `index` and `index + 1` of the operand at `base`.
    fn load(&self, neon: &mut Neon, base: Value, index: usize) -> Value {
        if !neon.is_aarch64() || index.is_multiple_of(2) {
            return neon.pair(base, index);
        }
        // One load would be unaligned, which faults on a `+strict-align` target.
        let below = neon.pair(base, index - 1);
        let load = if index + 2 < self.limbs { Neon::pair } else { Neon::limb };
        let above = load(neon, base, index + 1);
        neon.shift_halves(below, above)
    }
}
