//! What an engine provides.

use super::Tabled;
use crate::field::backend::check_platform;
use crate::field::{Costs, Declared, Field};
use subtle::{ConditionallySelectable, CtOption};

/// How an engine stores an element, and what it means by tight.
pub trait Form: Tabled + ConditionallySelectable + Send + Sync + 'static {
    type Plain: Declared;

    const ZERO: Self;
    const ONE: Self;
    const NON_SQUARE: Self;
    /// The factor that must follow [`Self::enter`], and that which must precede [`Self::leave`], where
    /// those cannot change the radix themselves.
    const RESCALE: [Option<Self>; 2];

    /// Takes over the integers that `x` stores, so the result is tight.
    fn unpack(x: &Self::Plain) -> Self;

    /// Undoes [`Self::unpack`] for any tight value, reducing it fully.
    fn pack(&self) -> Self::Plain;

    /// As [`Self::unpack`], from the Montgomery radix of `Fp` to this form's.
    #[inline(always)]
    fn enter(x: &Self::Plain) -> Self {
        Self::unpack(x)
    }

    /// As [`Self::pack`], from this form's Montgomery radix to that of `Fp`.
    #[inline(always)]
    fn leave(&self) -> Self::Plain {
        self.pack()
    }

    fn is_tight_vartime(&self) -> bool;

    /// Returns `1/x`, or nothing for zero.
    fn invert(x: &Self::Plain) -> CtOption<Self::Plain> {
        x.invert()
    }
}

/// A modulus's scalar or `VECTOR` kernels. `mul` and `square` take factors, and the rest take tight
/// elements. All have one signature, so some ignore `b`. Being generic, they are assembled only into
/// programs that use them.
///
/// # Safety
/// An implementation takes operands laid out as [`Self::Form`], and needs only the instructions of
/// [`Self::BACKEND`]. One in assembly keeps the guarantees of `field::kernel`.
///
/// A caller passes a `T` and an `R` of that layout, or two for the result of `lazy_add_sub`, or
/// arrays of limbs for `product` and `reduction`. It runs on a processor that has those instructions.
#[allow(unsafe_code, clippy::missing_safety_doc, reason = "the methods share the section above")]
pub unsafe trait Kernels<const VECTOR: bool>: 'static {
    /// The layout of an element.
    type Form: Form;

    /// The back end that they were made for.
    const BACKEND: &'static str;
    /// The platform's rules that they keep.
    const RULES: &'static str;
    /// Their relative costs.
    const COSTS: Costs;
    /// Whether they have `wide_mul` and `wide_square`, and with those beat whole words.
    #[cfg(sike_arm_assembly)]
    const SUITS_WIDE_VECTORS: bool = false;

    /// Returns `a·b`, tight.
    unsafe fn mul<T, R>(a: &T, b: &T) -> R;
    /// Returns `a²`, tight.
    unsafe fn square<T, R>(a: &T, b: &T) -> R;
    /// Returns `a + b`, tight.
    unsafe fn add<T, R>(a: &T, b: &T) -> R;
    /// Returns `a − b`, tight.
    unsafe fn sub<T, R>(a: &T, b: &T) -> R;
    /// Returns `a + b`, as a factor.
    unsafe fn lazy_add<T, R>(a: &T, b: &T) -> R;
    /// Returns `a − b`, as a factor.
    unsafe fn lazy_sub<T, R>(a: &T, b: &T) -> R;
    /// Returns both of those.
    unsafe fn lazy_add_sub<T, R>(a: &T, b: &T) -> R;
    /// Returns `a` with its parts below `p`. Only generated words that are tight above `p` have it.
    #[cfg(sike_arm_assembly)]
    unsafe fn reduce<T, R>(_a: &T, _b: &T) -> R {
        unreachable!("this form has no such kernel")
    }

    /// As `mul`, and faster on an AArch64 core with wide vectors.
    #[cfg(sike_arm_vector)]
    unsafe fn wide_mul<T, R>(_a: &T, _b: &T) -> R {
        unreachable!("this engine has no such kernel")
    }
    /// As `square`, likewise.
    #[cfg(sike_arm_vector)]
    unsafe fn wide_square<T, R>(_a: &T, _b: &T) -> R {
        unreachable!("this engine has no such kernel")
    }

    /// Returns the double-length product of two integers, each as long as `p`. Only an engine of
    /// "SIDH on ARM" has this kernel and the next.
    #[cfg(sike_arm_assembly)]
    unsafe fn product<T, R>(_a: &T, _b: &T) -> R {
        unreachable!("this engine has no such kernel")
    }
    /// Returns `a/R` modulo `p`, below `2p`, for a double-length `a < p·R`.
    #[cfg(sike_arm_assembly)]
    unsafe fn reduction<T, R>(_a: &T, _b: &T) -> R {
        unreachable!("this engine has no such kernel")
    }
}

/// Fails the build unless the kernels of `K` are for this target.
#[inline(always)]
pub fn check_backend<K: Kernels<VECTOR>, const VECTOR: bool>() {
    const { check_platform(VECTOR, K::BACKEND, K::RULES) }
}
