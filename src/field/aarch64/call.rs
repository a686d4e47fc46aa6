//! The `asm!` blocks that hold AArch64's kernels. `kernel.rs` says why they are sound.
//!
//! A block names each register that it changes and never moves `sp`, so the compiler saves no more
//! than it must, and its unwind tables hold throughout. Spills go to a frame that Rust allocates.

use core::mem::MaybeUninit;
use sike_arm_common::sizes::MAX_REGISTER_WORDS;

/// The longest operands of a product that is copied to wherever it is used.
const MAX_INLINE_WORDS: usize = 4;

/// Runs a kernel on four pointers. The caller supplies the `unsafe`.
#[doc(hidden)]
#[macro_export]
macro_rules! __kernel {
    (
        $result:expr, $a:expr, $b:expr, $constants:expr,
        $text:expr, [$($clobber:tt),*] $(, $frame_bytes:literal)?
    ) => {{
        $(let mut kernel_frame = ::core::mem::MaybeUninit::<[u128; $frame_bytes / 16]>::uninit();)?
        ::core::arch::asm!(
            $text,
            in("x8") $result, in("x0") $a, in("x1") $b, in("x2") $constants,
            $(in("x30") kernel_frame.as_mut_ptr().cast::<[u8; $frame_bytes]>(),)?
            $(lateout($clobber) _,)*
            options(raw, nostack),
        )
    }};
}

/// Runs a kernel on operands of up to eight words in registers, and evaluates to its result. A chain
/// of short operations then never waits for memory. The caller supplies the `unsafe`.
#[doc(hidden)]
#[macro_export]
macro_rules! __in_registers {
    ($a:expr, $b:expr, $constants:expr, $text:expr, $clobbers:tt) => {
        $crate::__in_registers!(@ $a, $b, $constants, $text, $clobbers, options(readonly))
    };
    ($a:expr, $b:expr, $constants:expr, $text:expr, $clobbers:tt, $frame_bytes:literal) => {{
        let mut kernel_frame = ::core::mem::MaybeUninit::<[u128; $frame_bytes / 16]>::uninit();
        $crate::__in_registers!(@ $a, $b, $constants, $text, $clobbers, in("x30") kernel_frame.as_mut_ptr())
    }};
    (@ $a:expr, $b:expr, $constants:expr, $text:expr, [$($clobber:tt),*], $($more:tt)*) => {{
        let mut kernel_x = $crate::field::__private::registers($a);
        let kernel_y = $crate::field::__private::registers($b);
        ::core::arch::asm!(
            $text,
            inout("x0") kernel_x[0], inout("x1") kernel_x[1], inout("x2") kernel_x[2],
            inout("x3") kernel_x[3], inout("x4") kernel_x[4], inout("x5") kernel_x[5],
            inout("x6") kernel_x[6], inout("x7") kernel_x[7],
            in("x8") kernel_y[0], in("x9") kernel_y[1], in("x10") kernel_y[2], in("x11") kernel_y[3],
            in("x12") kernel_y[4], in("x13") kernel_y[5], in("x14") kernel_y[6], in("x15") kernel_y[7],
            in("x16") $constants,
            $(lateout($clobber) _,)*
            $($more)*,
            options(raw, nostack),
        );
        ::core::array::from_fn(|kernel_index| kernel_x[kernel_index].assume_init())
    }};
}

/// The words of `x`, as far as it has them.
#[inline(always)]
pub fn registers(x: &[u64]) -> [MaybeUninit<u64>; MAX_REGISTER_WORDS] {
    core::array::from_fn(|i| x.get(i).map_or(MaybeUninit::uninit(), |&word| MaybeUninit::new(word)))
}

/// Runs a `product` on `a`, with its choice of kernel: in place if it is short, or else as one function.
/// If it works in registers, that takes `a` word by word. The compiler would copy an array first, by
/// wide loads that stall on the words just stored.
#[inline(always)]
pub fn call<const N: usize>(a: &[u64; N], product: impl FnOnce(&[u64; N]) -> [u64; N]) -> [u64; N] {
    #[inline(never)]
    fn by_reference<const N: usize>(
        product: impl FnOnce(&[u64; N]) -> [u64; N],
        a: &[u64; N],
    ) -> [u64; N] {
        product(a)
    }
    macro_rules! word_by_word {
        ($($word:ident = $index:literal),*) => {{
            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            fn apart<const N: usize>(product: impl FnOnce(&[u64; N]) -> [u64; N], $($word: u64),*) -> [u64; N] {
                let words: [u64; MAX_REGISTER_WORDS] = [$($word),*];
                product(words.first_chunk().expect("they fit in registers"))
            }
            apart(product, $(a.get($index).copied().unwrap_or(0)),*)
        }};
    }
    if const { N <= MAX_INLINE_WORDS } {
        product(a)
    } else if const { N <= MAX_REGISTER_WORDS } {
        word_by_word!(a0 = 0, a1 = 1, a2 = 2, a3 = 3, a4 = 4, a5 = 5, a6 = 6, a7 = 7)
    } else {
        by_reference(product, a)
    }
}
