//! Prime fields: what a [`Residue`] gains when its modulus is prime.

use super::integer::uint;
use super::ops::{legendre, power};
use super::{Field, Modulus, Residue, SquareRoot};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// An integer modulo the prime `M`. Declare one with [`prime_field!`](crate::prime_field).
///
/// It has every method of [`Residue`], and is a [`Field`] with square roots.
pub type Fp<M, const N: usize> = Residue<M, N, true>;

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// The `s` in `p − 1 = 2^s·q`, with `q` odd.
    pub(super) const TWO_ADICITY: usize = Self::PARAMS.two_adicity();

    /// Returns the Legendre symbol: 0 for zero, 1 for any other square, and −1 for the rest.
    ///
    /// Cost: about one inversion, or less.
    pub fn legendre(&self) -> i8 {
        // The stored value has the same symbol, since R is a square.
        let is_negative = legendre::is_negative(&self.stored, Self::PARAMS);
        i8::conditional_select(&i8::conditional_select(&1, &-1, is_negative), &0, self.is_zero())
    }

    /// Returns whether `self` is a square. Zero is one.
    pub fn is_square(&self) -> Choice {
        !self.legendre().ct_eq(&-1)
    }

    /// Returns the square root that is even as an integer below `p`, if `self` is a square.
    ///
    /// Cost: one power, unless `p ≡ 1 (mod 8)`. Then it is two powers and `s²/2` squarings, where
    /// `2^s` is the largest power of two in `p − 1`.
    pub fn sqrt(&self) -> CtOption<Self> {
        let root = self * self.inverse_sqrt();
        let even = Self::conditional_select(&root, &-root, root.is_odd());
        CtOption::new(even, root.square().ct_eq(self))
    }

    /// Returns a `y` with `self·y² = 1` if there is one. For `p ≡ 3 (mod 4)` and a `self` that is
    /// not a square, `self·y² = −1`.
    pub(super) fn inverse_sqrt(&self) -> Self {
        match Self::TWO_ADICITY {
            1 => self.pow_shifted_modulus(2),
            2 => self.inverse_sqrt_atkin(),
            _ => self.inverse_sqrt_tonelli_shanks(),
        }
    }

    /// Atkin's method. For `p ≡ 5 (mod 8)`, 2 is not a square, so `i = (2x)^((p − 1)/4)` is a root
    /// of −1, and `(i − 1)² = −2i`.
    fn inverse_sqrt_atkin(&self) -> Self {
        let twice = self.double();
        let power = twice.pow_shifted_modulus(3);
        let i = twice * power.square();
        power * (i - Self::ONE)
    }

    /// The method of Tonelli and Shanks, taking every step whether or not it is needed.
    fn inverse_sqrt_tonelli_shanks(&self) -> Self {
        let s = Self::TWO_ADICITY;
        let mut unity = Self::NON_SQUARE.pow_shifted_modulus(s);
        let mut y = self.pow_shifted_modulus(s + 1);
        let mut error = self * y.square();
        for k in (2..=s).rev() {
            // Here error = self·y², its order divides 2^(k − 1), and that of `unity` is 2^k.
            let has_full_order = !power::square_times(&error, k - 2).ct_eq(&Self::ONE);
            y.conditional_assign(&(y * unity), has_full_order);
            unity = unity.square();
            error.conditional_assign(&(error * unity), has_full_order);
        }
        y
    }

    /// Returns `self^⌊p/2^shift⌋`.
    fn pow_shifted_modulus(&self, shift: usize) -> Self {
        let bit = |i: usize| uint::bit(&Self::PARAMS.p, i + shift);
        power::by_public_bits(self, &Self::ONE, Self::BITS.saturating_sub(shift), &bit)
    }

    /// Returns `β·self`, where `β` is the non-residue that defines Fp2, by doubling and adding.
    #[inline]
    pub(super) fn times_non_residue(&self) -> Self {
        let size = M::NON_RESIDUE.unsigned_abs();
        let multiple = (0..size.ilog2()).rev().fold(*self, |multiple, bit| {
            if size >> bit & 1 == 1 { multiple.double() + self } else { multiple.double() }
        });
        if M::NON_RESIDUE < 0 { -multiple } else { multiple }
    }
}

impl<M: Modulus<N>, const N: usize> Field for Fp<M, N> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    // A short kernel is inlined, and a call would save registers around it.
    #[inline(always)]
    fn square(&self) -> Self {
        super::Factor::squared(self)
    }

    fn halve(&self) -> Self {
        self.halve()
    }

    fn mul_small(&self, factor: u32) -> Self {
        self.mul_small(factor)
    }

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn root_of(x: &Self) -> CtOption<Self> {
        x.sqrt()
    }
}

impl<M: Modulus<N>, const N: usize> SquareRoot for Fp<M, N> {
    const NON_SQUARE: Self = Self::from_i64(M::NON_RESIDUE as i64);

    fn is_square(&self) -> Choice {
        self.is_square()
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.sqrt()
    }
}
