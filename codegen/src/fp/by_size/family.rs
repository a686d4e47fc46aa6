//! How the kernels by size are listed.

use crate::machine::{Draft, Isa};
use crate::prelude::*;

/// One operation in all its sizes. The library's `by_size` states each one's contract.
pub struct Family {
    /// What the library calls it.
    pub name: &'static str,
    /// Whether it changes a sum and a carry, rather than give a result.
    pub is_tile: bool,
    /// Its members.
    pub keys: Vec<Key>,
    /// Drafts one of them.
    pub generate: fn(Isa, Key) -> Draft,
}

/// What tells the kernels of a family apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    /// The words or limbs in an operand.
    pub size: usize,
    /// The low words of `p + 1` that are zero.
    pub shape: usize,
    /// A square's operand has a spare bit; a scalar tile spans two blocks; a vector tile adds to
    /// its columns.
    pub option: bool,
}

impl Key {
    pub(super) fn plain(size: usize) -> Self {
        Self { size, shape: 0, option: false }
    }

    pub(super) fn with_option(self) -> Self {
        Self { option: true, ..self }
    }
}

impl Family {
    /// The name of one member.
    pub fn kernel_name(&self, Key { size, shape, option }: Key) -> String {
        format!("fp-{}-{size}-{shape}-{}", self.name.replace('_', "-"), u8::from(option))
    }
}
