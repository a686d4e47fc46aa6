//! Multi-word integers in general registers. [`aarch64`] and [`armv7`] each have their own products.

mod aarch64;
pub mod armv7;
mod reducer;
mod scalar;

pub use reducer::Reducer;
pub use scalar::{Carry, Scalar};

use crate::machine::Value;
use crate::prelude::*;

/// Calls the function of that name for the program's architecture.
macro_rules! native {
    ($function:ident($s:expr, $($argument:expr),*)) => {
        if $s.is_aarch64() { aarch64::$function($s, $($argument),*) }
        else { armv7::$function($s, $($argument),*) }
    };
}

impl Scalar {
    /// Returns the integer `x·y`.
    pub fn product(&mut self, x: &[Value], y: &[Value]) -> Vec<Value> {
        native!(product(self, x, y))
    }

    /// Returns the integer `x²`. With a `spare_bit` at the top of `x`, there is less to do.
    pub fn square(&mut self, x: &[Value], spare_bit: bool) -> Vec<Value> {
        native!(square(self, x, spare_bit))
    }

    /// Returns the integer `x·y + a + b`, where `a` is as long as `y`, and `b` empty or as long as `x`.
    /// If `x` is one word, `a` may have one more, as long as the sum fits.
    pub fn mul_add(&mut self, x: &[Value], y: &[Value], a: &[Value], b: &[Value]) -> Vec<Value> {
        native!(mul_add(self, x, y, a, b))
    }

    /// Returns the `q` for which `t + q·p` ends in `digits` zero words, and the words above those.
    /// If `t` is longer than `p` it must be so by `digits` words, and there is one more for a carry.
    pub fn divide(&mut self, t: &[Value], digits: usize, reducer: &Reducer) -> [Vec<Value>; 2] {
        native!(divide(self, t, digits, reducer))
    }

    /// Returns `(addend + x·y + q·p)/R`, for the `q < R` that makes it exact. The addend is empty or
    /// of double length.
    ///
    /// The result has a word more than `p`, unless it `fits`: then both it and `y + p` must be
    /// below `R`.
    pub fn montgomery(
        &mut self,
        addend: &[Value],
        [x, y]: [&[Value]; 2],
        reducer: &Reducer,
        fits: bool,
    ) -> Vec<Value> {
        let (low, high) = addend.split_at(x.len().min(addend.len()));
        native!(montgomery(self, [low, high], [x, y], reducer, fits))
    }
}
