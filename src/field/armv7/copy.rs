//! Copies of elements, in a build for speed on Cortex-M.
//!
//! Above 64 bytes the compiler calls `memcpy`, at about seven cycles a word. Shorter copies are LDM and
//! STM, in a third of the time, so these functions make a long one of several.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr;

/// The most that Rust 1.95 copies without a call.
const PIECE_BYTES: usize = 64;

/// Returns whether a `T` has two to four pieces. More would take too much flash at each use.
const fn has_pieces<T>() -> bool {
    PIECE_BYTES < size_of::<T>() && size_of::<T>() <= 4 * PIECE_BYTES
}

/// Points each of these references, to an operand that was passed by value, at a quick copy of it.
///
/// The compiler would copy it anyway, since a kernel's `asm!` block could keep its address. It drops that
/// copy if only this one reads it.
macro_rules! restage {
    ($($operand:ident),*) => {$(
        let mut place = core::mem::MaybeUninit::uninit();
        let $operand = $crate::field::armv7::copy::restaged($operand, &mut place);
    )*};
}
pub(in crate::field) use restage;

/// Returns a copy of `x` in `place`, or `x` itself if it has no pieces.
#[inline(always)]
pub fn restaged<'a, T: Copy>(x: &'a T, place: &'a mut MaybeUninit<T>) -> &'a T {
    if const { !has_pieces::<T>() } {
        return x;
    }
    // SAFETY: `place` is borrowed uniquely, and is then filled.
    unsafe {
        copy_pieces(x, place.as_mut_ptr());
        place.assume_init_ref()
    }
}

/// Does `*place = *x`.
#[inline(always)]
pub fn assign<T: Copy>(place: &mut T, x: &T) {
    if const { has_pieces::<T>() } {
        // SAFETY: `place` is borrowed uniquely.
        unsafe { copy_pieces(x, place) }
    } else {
        *place = *x;
    }
}

/// Copies all of `x`, if it [`has_pieces`].
///
/// # Safety
/// `place` must be valid for writing a `T`, and must not overlap `x`.
#[inline(always)]
unsafe fn copy_pieces<T: Copy>(x: &T, place: *mut T) {
    let (from, to) = (ptr::from_ref(x).cast::<u8>(), place.cast::<u8>());
    // The compiler would turn a loop back into one `memcpy`.
    macro_rules! pieces {
        ($($index:literal)*) => {$(
            if let Some(left) = const { size_of::<T>().checked_sub($index * PIECE_BYTES) } {
                let (start, len) = (size_of::<T>() - left, left.min(PIECE_BYTES));
                // SAFETY: the piece lies within both values, which are distinct.
                unsafe { ptr::copy_nonoverlapping(from.add(start), to.add(start), len) };
            }
        )*};
    }
    pieces!(0 1 2 3);
}
