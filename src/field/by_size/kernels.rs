//! Safe calls of the kernels that `codegen/src/fp/by_size/` writes.
//!
//! They keep the guarantees of [`kernel`](crate::field::kernel). Each call names its size as a
//! constant, which picks one kernel and fixes how much of each operand it touches.
#![allow(unsafe_code)]

use crate::field::Modulus;
use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::params::Params;

/// What a whole operation reads of its modulus, as `Params` has them.
#[repr(C)]
pub struct Constants<const N: usize> {
    p: [Limb; N],
    multiplier: [Limb; N],
    neg_inverse: Limb,
}

/// A whole operation, on `N` words of `a` and `B` of `b`.
type Whole<const N: usize, const B: usize> =
    unsafe fn(&[Limb; N], &[Limb; B], &Constants<N>) -> [Limb; N];

/// A tile, which takes `a`, `b`, a carry and a sum.
pub(super) type Tile = unsafe fn(*const (), *const (), *mut (), *mut ());

/// Constants are evaluated in dead branches too, so a missing size cannot be a compile error.
const MISSING: &str = "there is no kernel of this size";

/// A size that is known at compile time.
pub trait Size {
    const VALUE: usize;
}

/// For each family, a function from the generator's `Key` to the kernel. Being generic, a kernel is
/// assembled only into programs that use it.
#[allow(clippy::extra_unused_type_parameters)]
pub(super) mod find {
    use super::{Constants, Limb, Tile, Whole};

    /// What the build script's lists expand.
    macro_rules! family {
        ($name:ident: Tile, $($key:pat => tile $function:ident($($kernel:tt)*),)*) => {
            #[inline]
            pub const fn $name(size: usize, shape: usize, option: bool) -> Option<Tile> {
                match (size, shape, option) {
                    $($key => {
                        #[inline(never)]
                        unsafe fn $function<T>(a: *const (), b: *const (), carry: *mut (), sum: *mut ()) {
                            // SAFETY: the caller vouches for the pointers and the processor.
                            unsafe { crate::__kernel!(sum, a, b, carry, $($kernel)*) }
                        }
                        Some($function::<()>)
                    })*
                    _ => None,
                }
            }
        };
        ($name:ident: Whole, $($key:pat => $call:ident $function:ident $kernel:tt,)*) => {
            #[inline]
            pub const fn $name<const N: usize, const B: usize>(
                shape: usize,
                option: bool,
            ) -> Option<Whole<N, B>> {
                match (N, shape, option) {
                    $($key => {
                        family!(@$call $function $kernel);
                        Some($function)
                    })*
                    _ => None,
                }
            }
        };
        (@in_memory $($kernel:tt)*) => { family!(@whole never, [crate::__returning] $($kernel)*); };
        (@in_registers $($kernel:tt)*) => {
            family!(@whole always, [crate::__in_registers] $($kernel)*);
        };
        (@whole $inline:ident, [$($call:tt)*] $function:ident($($kernel:tt)*)) => {
            #[inline($inline)]
            unsafe fn $function<const N: usize, const B: usize>(
                a: &[Limb; N],
                b: &[Limb; B],
                constants: &Constants<N>,
            ) -> [Limb; N] {
                // SAFETY: the kernel is one for `N` words, and the caller vouches for `B`.
                unsafe { $($call)*!(a, b, constants, $($kernel)*) }
            }
        };
    }

    include!(concat!(env!("OUT_DIR"), "/by_size.rs"));
}

#[inline(always)]
fn constants<M: Modulus<N>, const N: usize>() -> &'static Constants<N> {
    const {
        let Params { p, multiplier, neg_inverse, .. } = M::PARAMS;
        &Constants { p, multiplier, neg_inverse }
    }
}

/// Calls a whole operation on the constants of `M`. `$b` must have all the words that it reads.
macro_rules! whole {
    ($kernel:expr, $a:expr, $b:expr) => {
        // SAFETY: each caller below passes the length of `b` for its family.
        unsafe { (const { $kernel }).expect(MISSING)($a, $b, constants::<M, N>()) }
    };
}

/// Returns `a + b mod p`. One operand may be `p` itself.
#[inline(always)]
pub fn add<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    whole!(find::add::<N, N>(0, false), a, b)
}

/// Returns `a − b mod p`.
#[inline(always)]
pub fn sub<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    whole!(find::sub::<N, N>(0, false), a, b)
}

/// Returns `a + top·R` modulo `p`, for a value below `2p`.
#[cfg(sike_arm_vector)]
#[inline(always)]
pub fn settle<M: Modulus<N>, const N: usize>(a: &[Limb; N], top: Limb) -> [Limb; N] {
    whole!(find::settle::<N, 1>(0, false), a, &[top])
}

/// Returns `a·b/R mod p`.
#[inline(always)]
pub fn mul<M: Modulus<N>, const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> [Limb; N] {
    whole!(find::mul::<N, N>(M::PARAMS.zero_limbs, false), a, b)
}

/// Returns `a²/R mod p`.
#[inline(always)]
pub fn square<M: Modulus<N>, const N: usize>(a: &[Limb; N]) -> [Limb; N] {
    whole!(
        find::square::<N, 0>(
            M::PARAMS.zero_limbs,
            LIMB_BITS == 32 && M::PARAMS.bits < N * LIMB_BITS
        ),
        a,
        &[]
    )
}

/// Calls a tile.
///
/// # Safety
/// The processor must have the instructions of `kernel`, which must stay within these slices.
#[inline(always)]
pub(super) unsafe fn tile<S, T>(
    kernel: Option<Tile>,
    sum: &mut [S],
    carry: &mut [S],
    a: &[T],
    b: &[T],
) {
    let (kernel, sum, carry) = (kernel.expect(MISSING), sum.as_mut_ptr(), carry.as_mut_ptr());
    // SAFETY: the caller vouches for it.
    unsafe { kernel(a.as_ptr().cast(), b.as_ptr().cast(), carry.cast(), sum.cast()) }
}

/// Sets `(carry : sum)` to `a·b + sum + carry`, which always fits. `a` and `carry` are one block of
/// `K` words, and the others are one or two.
#[inline(always)]
pub fn mul_tile<K: Size, const BLOCKS: usize>(
    sum: &mut [Limb],
    carry: &mut [Limb],
    a: &[Limb],
    b: &[Limb],
) {
    const { assert!(BLOCKS == 1 || BLOCKS == 2) };
    let (kernel, k) = (const { find::mul_tile(K::VALUE, 0, BLOCKS == 2) }, K::VALUE);
    // SAFETY: these are the lengths that the kernel touches.
    unsafe { tile(kernel, &mut sum[..BLOCKS * k], &mut carry[..k], &a[..k], &b[..BLOCKS * k]) }
}

/// Sets the `2K` words of `sum` to `2·sum + a²`. Two bits of carry come in and go out.
#[inline(always)]
pub fn square_tile<K: Size>(sum: &mut [Limb], carries: &mut [Limb; 2], a: &[Limb]) {
    let (kernel, k) = (const { find::square_tile(K::VALUE, 0, false) }, K::VALUE);
    // SAFETY: these are the lengths that the kernel touches.
    unsafe { tile(kernel, &mut sum[..2 * k], carries, &a[..k], &[]) }
}

/// Sets `(carry : sum)` to `sum + q·p`, for `2K` words of each and the `q` that clears the first `K`.
/// Those then hold `q`.
#[inline(always)]
pub fn digit_tile<K: Size>(sum: &mut [Limb], carry: &mut [Limb], p: &[Limb], neg_inverse: &Limb) {
    let (kernel, k) = (const { find::digit_tile(K::VALUE, 0, false) }, K::VALUE);
    let neg_inverse = core::slice::from_ref(neg_inverse);
    // SAFETY: these are the lengths that the kernel touches.
    unsafe { tile(kernel, &mut sum[..2 * k], &mut carry[..k], &p[..2 * k], neg_inverse) }
}
