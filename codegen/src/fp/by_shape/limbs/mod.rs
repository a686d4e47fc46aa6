//! Products in short limbs, for AArch64 cores whose 64-bit multiplier is slow.
//!
//! On Cortex-A53 and Cortex-A72 a product of two words takes seven cycles, and one of 32-bit halves,
//! added to a 64-bit sum, takes one. So the operands are cut into limbs of about 29 bits, whose columns
//! need no carry until they are complete.

mod folded;
mod layout;
mod montgomery;
mod packing;
mod sums;

pub use folded::Folded;
pub use montgomery::Montgomery;

use crate::integer::Scalar;
use crate::machine::Draft;

/// Ends the kernel, in an order for Cortex-A53.
pub fn finish(mut s: Scalar) -> Draft {
    // Any further, and the limbs that are cut early would be spilled.
    const WINDOW: usize = 32;
    const MULTIPLY_LATENCY: usize = 2;
    const LOAD_LEAD: usize = 4;
    s.program.fill_waits(WINDOW, MULTIPLY_LATENCY);
    s.program.load_ahead(LOAD_LEAD);
    Draft { program: s.program, core: None }
}
