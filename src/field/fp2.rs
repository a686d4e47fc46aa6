//! The quadratic extension `Fp(i)`, with `i² = β` for a small `β` that is not a square in Fp.

use super::integer::limb::Limb;
use super::ops::operators::ring_operations;
use super::{Arithmetic, Costs, Factor, Field, Fp, Modulus, PrimeField};
use core::hash::{Hash, Hasher};
use core::ops::{Mul, MulAssign};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// The element `re + im·i` of the quadratic extension of the prime field `F`.
///
/// `i² = −1` if `p ≡ 3 (mod 4)`. Otherwise `i²` is the least positive integer that is not a square
/// modulo `p`. [`prime_field!`](crate::prime_field) can name another value.
///
/// Code that is generic over the prime takes [`F: PrimeField`](PrimeField).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Fp2<F> {
    /// The real part.
    pub re: F,
    /// The imaginary part.
    pub im: F,
}

impl<F: PrimeField> Fp2<F> {
    /// The additive identity.
    pub const ZERO: Self = Self::new(F::ZERO, F::ZERO);
    /// The multiplicative identity.
    pub const ONE: Self = Self::new(F::ONE, F::ZERO);
    /// The element `i`.
    pub const I: Self = Self::new(F::ZERO, F::ONE);

    /// Returns `re + im·i`.
    pub const fn new(re: F, im: F) -> Self {
        Self { re, im }
    }

    /// Returns `factor·self`, for the cost of about two sums.
    #[must_use]
    pub fn mul_small(&self, factor: u32) -> Self {
        Self::new(self.re.mul_small(factor), self.im.mul_small(factor))
    }

    /// Returns `re − im·i`, which is `self^p`.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        Self::new(self.re, -self.im)
    }

    /// Returns `re² − i²·im²`, the product of `self` and its conjugate.
    pub fn norm(&self) -> F {
        self.re.square() - self.im.square().times_non_residue()
    }

    /// Returns `1/self`, or nothing for zero.
    pub fn invert(&self) -> CtOption<Self> {
        self.norm().invert().map(|scale| self.conjugate() * scale)
    }

    /// The product for any `β`, in three products.
    #[inline(never)]
    pub(super) fn karatsuba_product(&self, other: &Self) -> Self {
        let (Self { re: a0, im: a1 }, Self { re: b0, im: b1 }) = (self, other);
        let (real, imaginary) = (&a0.times(b0), &a1.times(b1));
        let im = a0.plus(a1).times(&b0.plus(b1)).minus(&real.plus(imaginary));
        if const { F::NON_RESIDUE == -1 } {
            return Self::new(real.minus(imaginary), im);
        }
        Self::new(real.plus(&imaginary.times_non_residue()), im)
    }

    /// The square for any `β`.
    #[inline(never)]
    pub(super) fn two_product_square(&self) -> Self {
        let Self { re, im } = self;
        if const { F::NON_RESIDUE == -1 } {
            return Self::new(re.plus(im) * re.minus(im), re.double() * im);
        }
        // (re + im)(re + β·im) exceeds the real part by (1 + β)·re·im.
        let cross = re.times(im);
        let excess = cross + cross.times_non_residue();
        Self::new(re.plus(im) * re.plus(&im.times_non_residue()) - excess, cross.double())
    }
}

impl<M: Modulus<N>, const N: usize> Fp2<Fp<M, N>> {
    /// Returns `self/2`. Generic code has [`Field::halve`].
    #[must_use]
    pub const fn halve(&self) -> Self {
        Self::new(self.re.halve(), self.im.halve())
    }

    #[inline(always)]
    pub(crate) const fn from_stored([re, im]: [[Limb; N]; 2]) -> Self {
        Self::new(Fp::from_stored(re), Fp::from_stored(im))
    }

    #[inline(always)]
    pub(super) const fn stored(&self) -> [&[Limb; N]; 2] {
        [&self.re.stored, &self.im.stored]
    }
}

impl<F: PrimeField> Arithmetic for Fp2<F> {
    const COSTS: Costs = Costs { mul: 30, square: 22, add: 1 };

    #[inline(never)]
    fn plus(&self, other: &Self) -> Self {
        Self::new(self.re.plus(&other.re), self.im.plus(&other.im))
    }

    #[inline(never)]
    fn minus(&self, other: &Self) -> Self {
        Self::new(self.re.minus(&other.re), self.im.minus(&other.im))
    }

    #[inline(always)]
    fn mul_factors(a: &impl Factor<Field = Self>, b: &impl Factor<Field = Self>) -> Self {
        F::extension_product(a.raw(), b.raw())
    }

    #[inline(always)]
    fn square_factor(a: &impl Factor<Field = Self>) -> Self {
        F::extension_square(a.raw())
    }
}

impl<F: PrimeField> Field for Fp2<F> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn halve(&self) -> Self {
        Self::new(self.re.halve(), self.im.halve())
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

ring_operations!([F: PrimeField] Fp2<F>);

/// Multiplies both parts by an element of the prime field.
impl<F: PrimeField> Mul<F> for Fp2<F> {
    type Output = Self;

    #[inline]
    fn mul(self, scale: F) -> Self {
        Self::new(self.re * scale, self.im * scale)
    }
}

impl<F: PrimeField> MulAssign<F> for Fp2<F> {
    #[inline]
    fn mul_assign(&mut self, scale: F) {
        *self = *self * scale;
    }
}

impl<F: PrimeField> From<F> for Fp2<F> {
    fn from(re: F) -> Self {
        Self::new(re, F::ZERO)
    }
}

impl<F: PrimeField> From<u64> for Fp2<F> {
    fn from(value: u64) -> Self {
        F::from(value).into()
    }
}

impl<F: ConditionallySelectable> ConditionallySelectable for Fp2<F> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self {
            re: F::conditional_select(&a.re, &b.re, choice),
            im: F::conditional_select(&a.im, &b.im, choice),
        }
    }

    #[inline]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        F::conditional_swap(&mut a.re, &mut b.re, choice);
        F::conditional_swap(&mut a.im, &mut b.im, choice);
    }
}

impl<F: ConstantTimeEq> ConstantTimeEq for Fp2<F> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.re.ct_eq(&other.re) & self.im.ct_eq(&other.im)
    }
}

/// Compares both parts always. A derived comparison would stop if the real parts differ.
impl<F: ConstantTimeEq> PartialEq for Fp2<F> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<F: ConstantTimeEq + Eq> Eq for Fp2<F> {}

impl<F: Hash> Hash for Fp2<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.re, &self.im).hash(state);
    }
}
