//! Integers modulo an odd `p` chosen at compile time.
//!
//! A [`Residue`] stores Montgomery's form `x·R mod p` in `N` limbs, least significant first, with
//! `R = 2^(N·LIMB_BITS)`. If its modulus has kernels that *fold*, it stores `x` itself. The stored
//! value is always below `p`. It can differ between targets; the byte encoding never does.

use super::Modulus;
use super::integer::limb::{Limb, Mask};
use super::integer::params::Params;
use super::integer::{montgomery, small, uint};
use super::modulus::primality;
use super::ops::invert;
use super::ops::operators::ring_operations;
use super::{Arithmetic, Costs, Factor, active};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// An integer modulo the odd number `p` that `M` names, in `N` machine words.
///
/// [`residue_ring!`](crate::residue_ring) declares one for any odd modulus.
/// [`prime_field!`](crate::prime_field) declares an [`Fp`](super::Fp), which is this type with
/// `PRIME` set, and has the operations of a field as well.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Residue<M, const N: usize, const PRIME: bool = false> {
    pub(crate) stored: [Limb; N],
    modulus: PhantomData<M>,
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> Residue<M, N, PRIME> {
    /// Every element but zero is made through this, so it guards the name `Fp`.
    pub(super) const PARAMS: &'static Params<N> = {
        if PRIME {
            primality::check_field(M::IS_PRIME, &M::PARAMS);
        }
        &M::PARAMS
    };

    pub(super) const FOLDS: bool = M::BY_SHAPE.folds;

    /// The number of bits in the modulus.
    pub const BITS: usize = Self::PARAMS.bits;
    /// The number of bytes in an encoded element.
    pub const BYTES: usize = Self::BITS.div_ceil(8);
    /// The additive identity.
    pub const ZERO: Self = Self::from_stored([0; N]);
    /// The multiplicative identity.
    pub const ONE: Self = Self::from_montgomery(Self::PARAMS.r);

    /// Returns `value mod p`.
    pub const fn from_u64(value: u64) -> Self {
        let (limbs, excess) = uint::from_u64(value);
        let low = Self::from_limbs(&limbs);
        if N * Limb::BITS as usize >= 64 {
            return low;
        }
        Self::from_limbs(&uint::from_limb(excess)).shift_in(&low)
    }

    /// Returns `value mod p`.
    pub const fn from_i64(value: i64) -> Self {
        let size = Self::from_u64(value.unsigned_abs());
        let sign = Mask::new(value < 0);
        Self::from_stored(uint::select(&size.stored, &size.negated().stored, sign))
    }

    /// Returns `1/self`, or nothing if `self` is zero or shares a factor with the modulus.
    pub fn invert(&self) -> CtOption<Self> {
        let scale = const { if Self::FOLDS { &Self::PARAMS.r } else { &Self::PARAMS.r_cubed } };
        let (inverse, exists) = invert::invert(&self.stored, scale, Self::PARAMS);
        CtOption::new(Self::from_stored(inverse), exists)
    }

    /// Returns `self/2`.
    #[must_use]
    pub const fn halve(&self) -> Self {
        Self::from_stored(montgomery::halve(&self.stored, &Self::PARAMS.p))
    }

    /// Returns `factor·self`, for the cost of about two sums.
    #[must_use]
    pub const fn mul_small(&self, factor: u32) -> Self {
        let reciprocal = const { small::reciprocal(Self::PARAMS) };
        Self::from_stored(small::mul(&self.stored, factor, reciprocal, Self::PARAMS))
    }

    /// Returns whether `self`, as an integer below `p`, is odd.
    pub fn is_odd(&self) -> Choice {
        Choice::from(self.to_limbs()[0] as u8 & 1)
    }

    #[inline(always)]
    pub(crate) const fn from_stored(stored: [Limb; N]) -> Self {
        Self { stored, modulus: PhantomData }
    }

    /// Returns `limbs/R mod p`, for `limbs < p`.
    #[inline(always)]
    pub(crate) const fn from_montgomery(limbs: [Limb; N]) -> Self {
        if Self::FOLDS {
            return Self::from_stored(montgomery::redc_compact([limbs, [0; N]], Self::PARAMS));
        }
        Self::from_stored(limbs)
    }

    /// Undoes [`Self::from_montgomery`].
    pub(super) const fn to_montgomery(self) -> [Limb; N] {
        if Self::FOLDS { self.times_radix().stored } else { self.stored }
    }

    /// Returns `limbs mod p`.
    pub(crate) const fn from_limbs(limbs: &[Limb; N]) -> Self {
        let scale = const { if Self::FOLDS { &Self::PARAMS.r } else { &Self::PARAMS.r_squared } };
        Self::from_stored(montgomery::mul_compact(limbs, scale, Self::PARAMS))
    }

    /// Returns `self` as an integer below `p`.
    pub(crate) fn to_limbs(self) -> [Limb; N] {
        if Self::FOLDS {
            return self.stored;
        }
        montgomery::redc_compact([self.stored, [0; N]], Self::PARAMS)
    }

    /// Returns `self·R`.
    const fn times_radix(&self) -> Self {
        Self::from_stored(montgomery::mul_compact(
            &self.stored,
            &Self::PARAMS.r_squared,
            Self::PARAMS,
        ))
    }

    /// Returns `self·R + digit`: one step of Horner's rule in base `R`.
    pub(super) const fn shift_in(&self, digit: &Self) -> Self {
        let shifted = self.times_radix().stored;
        Self::from_stored(montgomery::add(&shifted, &digit.stored, &Self::PARAMS.p))
    }

    /// Negation for `const` code.
    pub(super) const fn negated(&self) -> Self {
        Self::from_stored(montgomery::sub(&[0; N], &self.stored, &Self::PARAMS.p))
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> Arithmetic for Residue<M, N, PRIME> {
    const COSTS: Costs = Costs { mul: 20, square: 16, add: 1 };

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self::from_stored(active::add::<M, N>(&self.stored, &other.stored))
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        Self::from_stored(active::sub::<M, N>(&self.stored, &other.stored))
    }

    #[inline(always)]
    fn mul_factors(a: &impl Factor<Field = Self>, b: &impl Factor<Field = Self>) -> Self {
        Self::from_stored(active::mul::<M, N>(&a.raw().stored, &b.raw().stored))
    }

    #[inline(always)]
    fn square_factor(a: &impl Factor<Field = Self>) -> Self {
        Self::from_stored(active::square::<M, N>(&a.raw().stored))
    }
}

ring_operations!([M: Modulus<N>, const N: usize, const PRIME: bool] Residue<M, N, PRIME>);

impl<M: Modulus<N>, const N: usize, const PRIME: bool> From<u64> for Residue<M, N, PRIME> {
    fn from(value: u64) -> Self {
        Self::from_u64(value)
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> Default for Residue<M, N, PRIME> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> ConditionallySelectable
    for Residue<M, N, PRIME>
{
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self::from_stored(uint::select(&a.stored, &b.stored, Mask::from(choice)))
    }

    #[inline]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        uint::swap(&mut a.stored, &mut b.stored, Mask::from(choice));
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> ConstantTimeEq for Residue<M, N, PRIME> {
    fn ct_eq(&self, other: &Self) -> Choice {
        uint::equal(&self.stored, &other.stored)
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> PartialEq for Residue<M, N, PRIME> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<M: Modulus<N>, const N: usize, const PRIME: bool> Eq for Residue<M, N, PRIME> {}

/// Hashes the stored form, which can differ between targets.
impl<M: Modulus<N>, const N: usize, const PRIME: bool> Hash for Residue<M, N, PRIME> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.stored.hash(state);
    }
}
