//! Elements for property tests.

use crate::field::integer::uint;
use crate::field::{Fp2, Modulus, PrimeField, Residue};
use num_bigint::BigUint;
use proptest::prelude::{Arbitrary, BoxedStrategy, Strategy, any};
use proptest::prop_oneof;
use sike_arm_common::operands::below;

/// Mostly elements whose stored form has extreme limbs or lies at either end of its
/// range, since those make the rare carries. Some are uniform, and some are small integers.
///
/// A failing case shrinks to a small integer if one fails too, and otherwise to simpler stored limbs.
impl<M: Modulus<N>, const N: usize, const PRIME: bool> Arbitrary for Residue<M, N, PRIME> {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        let element = |draw| match draw {
            Draw::Small(value) => Self::from_i64(value),
            Draw::Word(value) => Self::from_u64(value),
            Draw::Stored(limbs) => Self::from_stored(uint::from_le_bytes(&limbs.to_bytes_le())),
        };
        draws(Self::modulus_le_bytes().as_ref()).prop_map(element).boxed()
    }
}

/// An element of any modulus, so that its strategy is compiled only once.
#[derive(Debug)]
enum Draw {
    Small(i64),
    Word(u64),
    Stored(BigUint),
}

fn draws(modulus: &[u8]) -> BoxedStrategy<Draw> {
    // Shrinking moves to the earlier choices.
    prop_oneof![
        1 => (-2..=2i64).prop_map(Draw::Small),
        1 => any::<u64>().prop_map(Draw::Word),
        18 => below(&BigUint::from_bytes_le(modulus)).prop_map(Draw::Stored),
    ]
    .boxed()
}

/// Each part is drawn, and shrinks, by itself.
impl<F: PrimeField + Arbitrary> Arbitrary for Fp2<F> {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        (any::<F>(), any::<F>()).prop_map(|(re, im)| Self::new(re, im)).boxed()
    }
}
