//! The scalar engines' elements: the limbs of [`Fp2`] in Montgomery's form, but tight anywhere below `TIGHT·p`.
//!
//! `TIGHT` is 1 or 2. `codegen/src/fp2/words.rs` chooses it, and shows that the kernels keep to it.
//! `lazy.rs` does so for the portable back end.

use super::kernels::Form;
use super::{Tabled, table_limbs};
use crate::field::integer::{montgomery, uint};
use crate::field::{Fp, Fp2, Modulus, SquareRoot};
use subtle::{Choice, ConditionallySelectable, CtOption};

/// The form of a scalar engine.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Words<M, const N: usize, const TIGHT: u8>(pub(super) Fp2<Fp<M, N>>);

impl<M: Modulus<N>, const N: usize, const TIGHT: u8> Words<M, N, TIGHT> {
    const fn constant(x: Fp2<Fp<M, N>>) -> Self {
        Self(Fp2::from_stored([x.re.to_montgomery(), x.im.to_montgomery()]))
    }
}

impl<M: Modulus<N>, const N: usize, const TIGHT: u8> Form for Words<M, N, TIGHT> {
    type Plain = Fp2<Fp<M, N>>;

    const ZERO: Self = Self(Fp2::ZERO);
    const ONE: Self = Self::constant(Fp2::ONE);
    const NON_SQUARE: Self = Self::constant(Fp2::NON_SQUARE);
    /// A product divides by `R`, so `R²` leads from a stored `x` to `x·R`, and 1 leads back.
    const RESCALE: [Option<Self>; 2] = match Fp::<M, N>::FOLDS {
        true => [Some(Self(Fp2::from_stored([M::PARAMS.r_squared, [0; N]]))), Some(Self(Fp2::ONE))],
        false => [None; 2],
    };

    fn unpack(x: &Self::Plain) -> Self {
        Self(*x)
    }

    fn pack(&self) -> Self::Plain {
        let reduce =
            |x: &Fp<M, N>| Fp::from_stored(montgomery::reduce_once(&x.stored, false, &M::PARAMS.p));
        if TIGHT == 1 { self.0 } else { Fp2::new(reduce(&self.0.re), reduce(&self.0.im)) }
    }

    fn is_tight_vartime(&self) -> bool {
        let p = &M::PARAMS.p;
        let bound = if TIGHT == 1 { *p } else { uint::add(p, p, false).0 };
        self.0.stored().iter().all(|x| x.iter().rev().lt(bound.iter().rev()))
    }

    /// By products in Fp2, whose kernel is this engine's. A firmware then needs none for Fp.
    fn invert(x: &Self::Plain) -> CtOption<Self::Plain> {
        let conjugate = &x.conjugate();
        (x * conjugate).re.invert().map(|scale| conjugate * Fp2::from(scale))
    }
}

impl<M: Modulus<N>, const N: usize, const TIGHT: u8> Tabled for Words<M, N, TIGHT> {
    const TABLE_STRIDE: usize = size_of::<Self>();

    #[inline(always)]
    fn from_table(entry: &[u8]) -> Self {
        let (re, im) = entry[..Self::TABLE_STRIDE].split_at(Self::TABLE_STRIDE / 2);
        Self(Fp2::from_stored([table_limbs(re), table_limbs(im)]))
    }
}

impl<M: Modulus<N>, const N: usize, const TIGHT: u8> ConditionallySelectable
    for Words<M, N, TIGHT>
{
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Fp2::conditional_select(&a.0, &b.0, choice))
    }

    #[inline]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        Fp2::conditional_swap(&mut a.0, &mut b.0, choice);
    }
}
