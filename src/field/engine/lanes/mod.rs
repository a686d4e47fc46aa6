//! The vector engines' elements: `L` signed limbs of `W` bits, each as `[re, im]`.
//!
//! A part stores `x·R'`, where `R' = 2^(W·D)`. If it is tight, its value is within `±1.5p`, and its
//! limbs are in `[−2^(W−1), 2^(W−1))` but for a small slack. `codegen/src/fp2/lanes/shape.rs` chooses
//! the three numbers, says which limbs have the slack, and proves that the kernels keep to all that.

mod radix;

use super::kernels::Form;
use super::{Table, Tabled};
use crate::field::integer::limb::{LIMB_BITS, Limb, Mask};
use crate::field::integer::montgomery;
use crate::field::integer::uint::each;
use crate::field::{Fp, Fp2, Modulus, SquareRoot};
use core::marker::PhantomData;
use sike_arm_common::sizes::LIMB_SLACK;
use subtle::{Choice, ConditionallySelectable};

/// The form of a vector engine.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Lanes<M, const N: usize, const L: usize, const W: usize, const D: usize> {
    pub(super) limbs: [[i32; 2]; L],
    modulus: PhantomData<M>,
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize>
    Lanes<M, N, L, W, D>
{
    const HALF: i32 = 1 << (W - 1);

    /// `R' mod p`, from two factors that are below `R`.
    const SCALE: [Limb; N] = {
        let mut halves = [[0; N]; 2];
        each!(i in 0, 2 => {
            let bit = (W * D + i) / 2;
            halves[i][bit / LIMB_BITS] = 1 << (bit % LIMB_BITS);
        });
        let first = Fp::<M, N>::from_limbs(&halves[0]).to_montgomery();
        montgomery::mul_compact(&first, &halves[1], &M::PARAMS)
    };

    const fn new(limbs: [[i32; 2]; L]) -> Self {
        Self { limbs, modulus: PhantomData }
    }

    /// Takes over two integers below `p`.
    #[inline(always)]
    const fn split(parts: [&[Limb; N]; 2]) -> Self {
        Self::cut(parts).centred(0..L - 1)
    }

    const fn constant(x: Fp2<Fp<M, N>>) -> Self {
        let re = montgomery::mul_compact(&x.re.to_montgomery(), &Self::SCALE, &M::PARAMS);
        Self::split([
            &re,
            &montgomery::mul_compact(&x.im.to_montgomery(), &Self::SCALE, &M::PARAMS),
        ])
    }
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize> Form
    for Lanes<M, N, L, W, D>
{
    type Plain = Fp2<Fp<M, N>>;

    const ZERO: Self = Self::new([[0; 2]; L]);
    const ONE: Self = Self::split([&Self::SCALE, &[0; N]]);
    const NON_SQUARE: Self = Self::constant(Fp2::NON_SQUARE);
    /// Let Fp store `x·S`. A product divides by `R'`, so `R'²/S` leads to `x·R'`, and `S` leads back.
    const RESCALE: [Option<Self>; 2] = [
        if Self::can_join(1) {
            None
        } else {
            Some(Self::constant(Fp2::from_stored([Self::SCALE, [0; N]])))
        },
        if Self::can_join(-1) { None } else { Some(Self::split(Self::Plain::ONE.stored())) },
    ];

    fn unpack(x: &Self::Plain) -> Self {
        Self::split(x.stored())
    }

    fn pack(&self) -> Self::Plain {
        self.join::<0>()
    }

    #[inline(always)]
    fn enter(x: &Self::Plain) -> Self {
        if const { Self::EXCESS != 0 && Self::can_join(1) } {
            return Self::unpack(&Self::cut(x.stored()).join::<1>());
        }
        Self::unpack(x)
    }

    #[inline(always)]
    fn leave(&self) -> Self::Plain {
        if const { Self::EXCESS != 0 && Self::can_join(-1) } {
            self.join::<-1>()
        } else {
            self.pack()
        }
    }

    fn is_tight_vartime(&self) -> bool {
        let top = const { Self::split([&M::PARAMS.p; 2]).limbs[L - 1][0] };
        let range = -Self::HALF - LIMB_SLACK..Self::HALF + LIMB_SLACK;
        self.limbs.as_flattened().iter().all(|limb| range.contains(limb))
            && self.limbs[L - 1].iter().all(|limb| limb.abs() <= top + top / 2 + 2)
    }
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize> Tabled
    for Lanes<M, N, L, W, D>
{
    const TABLE_STRIDE: usize = 8 * L;

    #[inline(always)]
    fn table_bytes(table: &Table) -> &'static [u8] {
        table.lanes
    }

    #[inline(always)]
    fn from_table(entry: &[u8]) -> Self {
        let lanes = entry[..Self::TABLE_STRIDE].as_chunks().0;
        Self::new(core::array::from_fn(|i| {
            [0, 1].map(|part| i32::from_le_bytes(lanes[2 * i + part]))
        }))
    }
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize>
    ConditionallySelectable for Lanes<M, N, L, W, D>
{
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let (mut chosen, mut other) = (*a, *b);
        Self::conditional_swap(&mut chosen, &mut other, choice);
        chosen
    }

    #[inline]
    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        let mask = Mask::from(choice).keep(Limb::MAX) as i32;
        for (a, b) in a.limbs.as_flattened_mut().iter_mut().zip(b.limbs.as_flattened_mut()) {
            let difference = (*a ^ *b) & mask;
            *a ^= difference;
            *b ^= difference;
        }
    }
}
