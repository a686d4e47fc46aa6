//! Copies of an operator's operands, in a build for speed on Cortex-M.
//!
//! The compiler copies an operand that is passed by value, since a kernel's `asm!` block could keep its
//! address. Above 64 bytes it calls `memcpy`, at about seven cycles a word. If that copy is read only by
//! shorter ones it is dropped, and those are LDM and STM, in a third of the time.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr;

/// The most that Rust 1.95 copies without a call.
const PIECE_BYTES: usize = 64;

/// Points each of these references at a copy of its operand, if that is worth making.
macro_rules! in_pieces {
    ($($operand:ident),*) => {$(
        let mut place = core::mem::MaybeUninit::uninit();
        let $operand = $crate::field::armv7::copy::copied($operand, &mut place);
    )*};
}
pub(in crate::field) use in_pieces;

/// Copies `x` to `place` if it has two to four pieces. More would take too much flash at each use.
#[inline(always)]
pub fn copied<'a, T: Copy>(x: &'a T, place: &'a mut MaybeUninit<T>) -> &'a T {
    if const { size_of::<T>() <= PIECE_BYTES || size_of::<T>() > 4 * PIECE_BYTES } {
        return x;
    }
    let (from, to) = (ptr::from_ref(x).cast::<u8>(), place.as_mut_ptr().cast::<u8>());
    // The compiler would turn a loop back into one `memcpy`.
    macro_rules! pieces {
        ($($index:literal)*) => {$(
            if let Some(left) = const { size_of::<T>().checked_sub($index * PIECE_BYTES) } {
                let (start, len) = (size_of::<T>() - left, left.min(PIECE_BYTES));
                // SAFETY: the piece lies within both values, and `place` is borrowed uniquely.
                unsafe { ptr::copy_nonoverlapping(from.add(start), to.add(start), len) };
            }
        )*};
    }
    pieces!(0 1 2 3);
    // SAFETY: the pieces hold all of `x`, whose type is `Copy`.
    unsafe { place.assume_init_ref() }
}
