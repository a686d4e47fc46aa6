//! From words to limbs, and back.

use super::layout::Layout;
use crate::integer::Scalar;
use crate::machine::Value;
use crate::prelude::*;
use core::ops::Range;

/// An operand whose limbs are cut when they are first needed.
pub struct Factor<'a> {
    pub layout: Layout,
    words: &'a [Value],
    limbs: Vec<Option<Value>>,
    doubled: Vec<Option<Value>>,
}

impl<'a> Factor<'a> {
    pub fn new(layout: Layout, words: &'a [Value]) -> Self {
        let limbs = vec![None; layout.limbs()];
        Self { layout, words, doubled: limbs.clone(), limbs }
    }

    pub fn limb(&mut self, s: &mut Scalar, index: usize) -> Value {
        let (start, len) = (index * self.layout.radix, self.layout.limb_bits(index));
        let (words, offset) = (&self.words[start / 64..], start % 64);
        *self.limbs[index].get_or_insert_with(|| {
            if offset + len <= 64 {
                return bit_field(s, words[0], offset, len);
            }
            let joined = s.extract([Some(words[0]), Some(words[1])], offset);
            bit_field(s, joined, 0, len)
        })
    }

    pub fn doubled_limb(&mut self, s: &mut Scalar, index: usize) -> Value {
        let limb = self.limb(s, index);
        *self.doubled[index].get_or_insert_with(|| s.binary("add", limb, limb))
    }
}

/// Words into which limbs are shifted from above. That takes one instruction a limb, and no mask.
#[derive(Default)]
pub struct Packer {
    words: Vec<Value>,
    /// The next word, with so many `bits` at its top.
    filling: Option<Value>,
    bits: usize,
}

impl Packer {
    /// Appends these `bits` of `column`. Only the first limb may start above 0.
    pub fn push(&mut self, s: &mut Scalar, column: Value, bits: Range<usize>) {
        if self.bits + bits.len() >= 64 {
            self.words.push(s.extract([self.filling.take(), Some(column)], 64 - self.bits));
        }
        // Whatever of the column is below the bits that the word wants falls out as it fills.
        self.bits = (self.bits + bits.len()) % 64;
        if self.bits > 0 {
            self.filling = Some(s.extract([self.filling, Some(column)], bits.end));
        }
    }

    /// Appends all of the `last` column, and returns the words of the whole, which has so many `bits`.
    pub fn finish(mut self, s: &mut Scalar, last: Value, bits: usize) -> Vec<Value> {
        let start = (64 - self.bits) % 64;
        if start > 0 {
            self.words.push(s.extract([self.filling, Some(last)], start));
        }
        if let Some(len @ 1..) = bits.checked_sub(64 * self.words.len()) {
            self.words.push(bit_field(s, last, start, len));
        }
        self.words
    }
}

/// Returns `len` bits of `word`, from `start` up.
pub fn bit_field(s: &mut Scalar, word: Value, start: usize, len: usize) -> Value {
    s.op("ubfx", &[Some(word)], &format!(", #{start}, #{len}"))
}
