//! One row of a product by MUL and ADC, which every x86-64 processor has.
//!
//! [`Compiled`](super::interleaved::Compiled) gives the same instructions, but takes twice as long to
//! build: its carries are comparisons, and LLVM tries to vectorise each.
#![allow(unsafe_code)]

use super::interleaved::{Rows, Zeros};
use crate::field::integer::limb::{Limb, mul_add};
use crate::field::integer::uint::each;
use core::arch::x86_64::_addcarry_u64;

/// The rows of a processor without ADX.
#[derive(Clone, Copy)]
pub struct Adc;

impl Rows for Adc {
    /// They seldom run, so a debug build would rather compile quickly.
    const ARE_SPELLED_OUT: bool = !cfg!(debug_assertions);

    #[inline(always)]
    fn add_row<Z: Zeros, const N: usize>(
        self,
        t: &mut [Limb],
        row: usize,
        factor: Limb,
        b: &[Limb; N],
    ) -> Limb {
        // There is one carry flag, so the product is finished before it is added.
        let (mut low, mut high) = ([0; N], [0; N]);
        each!(j in Z::COUNT, N => {
            (low[j], high[j]) = mul_add(factor, b[j], 0, 0);
        });
        let (mut top, mut carry) = (high[N - 1], 0);
        each!(j in Z::COUNT + 1, N => {
            carry = add_to(&mut low[j], high[j - 1], carry);
        });
        add_to(&mut top, 0, carry);
        carry = 0;
        each!(j in Z::COUNT, N => {
            carry = add_to(&mut t[row + j], low[j], carry);
        });
        add_to(&mut top, 0, carry);
        top
    }
}

/// Adds `addend` and `carry` to `sum`, and returns the carry out.
#[inline(always)]
#[allow(unused_unsafe, reason = "the intrinsic is unsafe in the oldest supported Rust")]
fn add_to(sum: &mut Limb, addend: Limb, carry: u8) -> u8 {
    // SAFETY: ADC needs no extension, and the intrinsic writes only through its reference.
    unsafe { _addcarry_u64(carry, *sum, addend, sum) }
}
