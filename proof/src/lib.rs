//! Hands the generator's kernels to the checker, each with its contract. `docs/proof.md` says what
//! that proves.

mod catalogue;
mod contracts;
mod entry;

pub use catalogue::{Declaration, by_shape, by_size, papers};
pub use entry::Entry;
