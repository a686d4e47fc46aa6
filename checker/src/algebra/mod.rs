//! The integers that a kernel computes, as polynomials in *atoms*.
//!
//! Each atom has a meaning, an interval that holds it for all operands, and its value for one random
//! choice of them, the *sample*. The sample only suggests what is worth proving.

mod atoms;
mod bitwise;
mod congruence;
mod division;
mod dyadic;
mod fields;
mod inputs;
mod interval;
#[cfg(test)]
mod point;
mod polynomial;

pub use atoms::{Algebra, Meaning};
pub use bitwise::Logic;
pub use dyadic::Dyadic;
pub use interval::Interval;
#[cfg(test)]
pub use point::Point;
pub use polynomial::{Atom, Monomial, Polynomial, accumulate};

/// The most steps in one rewriting, and the highest degree. No right kernel comes near them, but a
/// wrong one can nest its products so that their expansion grows exponentially.
pub const MAX_STEPS: usize = 1 << 20;
pub const MAX_DEGREE: usize = 6;
