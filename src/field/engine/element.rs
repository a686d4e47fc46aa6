//! Fp2 in the hands of one modulus's kernels.
#![allow(unsafe_code)]

use super::kernels::{Form, Kernels, check_backend};
use super::{Engine, Table, Tabled};
use crate::field::{Arithmetic, Costs, Factor, Field, SquareRoot, Unreduced, operators};
use core::fmt;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// Nothing outside this folder can name this type, and it leaves only through `Engines::run`. So code
/// runs in a `VECTOR` one only on a processor that is known to have NEON.
#[repr(transparent)]
pub struct Element<K: Kernels<VECTOR>, const VECTOR: bool>(pub(super) K::Form);

type Plain<E> = <E as Engine>::Plain;

/// Calls a kernel on two elements, for as many as it returns.
macro_rules! call {
    ($kernel:ident, $a:expr, $b:expr) => {{
        check_backend::<K, VECTOR>();
        // SAFETY: elements and unreduced ones are transparent forms, and the type proves the processor.
        unsafe { K::$kernel::<Self, _>($a, $b) }
    }};
    (tight $kernel:ident, $a:expr, $b:expr) => {{
        debug_assert!($a.0.is_tight_vartime() && $b.0.is_tight_vartime());
        call!($kernel, $a, $b)
    }};
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Element<K, VECTOR> {
    /// Does what is mostly work in Fp, which has no engine.
    #[inline(always)]
    fn by_plain(&self, work: impl Fn(&Plain<Self>) -> CtOption<Plain<Self>>) -> CtOption<Self> {
        let result = work(&self.export());
        CtOption::new(Self::import(&result.unwrap_or(Field::ZERO)), result.is_some())
    }

    /// Applies a linear map to the stored integers. It commutes with a change of Montgomery radix, so
    /// none is needed.
    #[inline(always)]
    fn map_linear(&self, map: impl Fn(&Plain<Self>) -> Plain<Self>) -> Self {
        Self(K::Form::unpack(&map(&self.0.pack())))
    }

    /// Multiplies by the factor of [`Form::RESCALE`] at `index`, if there is one.
    fn rescaled(self, index: usize) -> Self {
        K::Form::RESCALE[index].map_or(self, |factor| self.times(&Self(factor)))
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Arithmetic for Element<K, VECTOR> {
    const COSTS: Costs = K::COSTS;

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        call!(tight add, self, other)
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        call!(tight sub, self, other)
    }

    #[inline(always)]
    fn lazy_plus(&self, other: &Self) -> Unreduced<Self> {
        call!(tight lazy_add, self, other)
    }

    #[inline(always)]
    fn lazy_minus(&self, other: &Self) -> Unreduced<Self> {
        call!(tight lazy_sub, self, other)
    }

    #[inline(always)]
    fn lazy_plus_minus(&self, other: &Self) -> [Unreduced<Self>; 2] {
        call!(tight lazy_add_sub, self, other)
    }

    #[inline(always)]
    fn mul_factors(a: &impl Factor<Field = Self>, b: &impl Factor<Field = Self>) -> Self {
        call!(mul, a.raw(), b.raw())
    }

    #[inline(always)]
    fn square_factor(a: &impl Factor<Field = Self>) -> Self {
        call!(square, a.raw(), a.raw())
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Field for Element<K, VECTOR> {
    const ZERO: Self = Self(K::Form::ZERO);
    const ONE: Self = Self(K::Form::ONE);

    #[inline(never)]
    fn halve(&self) -> Self {
        self.map_linear(Field::halve)
    }

    #[inline(never)]
    fn mul_small(&self, factor: u32) -> Self {
        self.map_linear(|x| x.mul_small(factor))
    }

    #[inline(never)]
    fn invert(&self) -> CtOption<Self> {
        self.by_plain(K::Form::invert)
    }

    fn root_of(x: &Self) -> CtOption<Self> {
        x.sqrt()
    }

    fn is_zero(&self) -> Choice {
        self.0.pack().is_zero()
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Engine for Element<K, VECTOR> {
    type Plain = <K::Form as Form>::Plain;

    #[inline(never)]
    fn import(x: &Self::Plain) -> Self {
        Self(K::Form::enter(x)).rescaled(0)
    }

    #[inline(never)]
    fn export(&self) -> Self::Plain {
        self.rescaled(1).0.leave()
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> SquareRoot for Element<K, VECTOR> {
    const NON_SQUARE: Self = Self(K::Form::NON_SQUARE);

    fn is_square(&self) -> Choice {
        self.export().is_square()
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.by_plain(SquareRoot::sqrt)
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Tabled for Element<K, VECTOR> {
    const TABLE_STRIDE: usize = K::Form::TABLE_STRIDE;

    #[inline(always)]
    fn table_bytes(table: &Table) -> &'static [u8] {
        K::Form::table_bytes(table)
    }

    #[inline(always)]
    fn from_table(entry: &[u8]) -> Self {
        Self(K::Form::from_table(entry))
    }
}

operators!([K: Kernels<VECTOR>, const VECTOR: bool] Element<K, VECTOR>);

impl<K: Kernels<VECTOR>, const VECTOR: bool> Clone for Element<K, VECTOR> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Copy for Element<K, VECTOR> {}

impl<K: Kernels<VECTOR>, const VECTOR: bool> From<u64> for Element<K, VECTOR> {
    fn from(value: u64) -> Self {
        Self::import(&value.into())
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> ConditionallySelectable for Element<K, VECTOR> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(K::Form::conditional_select(&a.0, &b.0, choice))
    }

    #[inline]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        K::Form::conditional_swap(&mut a.0, &mut b.0, choice);
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> ConstantTimeEq for Element<K, VECTOR> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.minus(other).is_zero()
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> PartialEq for Element<K, VECTOR> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<K: Kernels<VECTOR>, const VECTOR: bool> Eq for Element<K, VECTOR> {}

/// Prints the public form, so that the text is the same on every processor.
impl<K: Kernels<VECTOR>, const VECTOR: bool> fmt::Debug for Element<K, VECTOR> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.export().fmt(f)
    }
}
