//! The facts that define a parameter set, and the lengths and constants that follow.

use crate::field::engine::Table;
use crate::field::integer::limb::Limb;
use crate::field::integer::literal;
use crate::field::integer::uint::each;
use crate::field::{Fp, Fp2, Modulus};
use crate::sidh::parameters::Torsion;
use sike_arm_common::expression::Integer;

/// The x-coordinates of `P`, `Q` and `P − Q`, each as its real and imaginary part in hexadecimal.
type Basis = [[&'static str; 2]; 3];

/// One parameter set, on the prime `2^e2·3^e3·cofactor − 1`.
#[doc(hidden)]
pub struct Definition {
    pub name: &'static str,
    pub e2: usize,
    pub e3: usize,
    pub cofactor: u32,
    /// Round 1 starts on `y² = x³ + x`, and Round 3 on `y² = x³ + 6x² + x`.
    pub round: u8,
    /// A basis of the `2^e2`-torsion, with `Q` above `(0, 0)`.
    pub alice: Basis,
    /// A basis of the `3^e3`-torsion.
    pub bob: Basis,
    /// In a compressed set, Bob's scalar is three times an integer of this many bits.
    pub bob_third_bits: Option<usize>,
    /// The length of the KEM's message and of its rejection value.
    pub message_bytes: usize,
    pub shared_secret_bytes: usize,
}

/// In bytes.
#[doc(hidden)]
pub struct Lengths {
    pub alice_scalar: usize,
    pub bob_scalar: usize,
    pub invariant: usize,
    pub public_key: usize,
    pub secret_key: usize,
    pub ciphertext: usize,
}

impl Definition {
    const fn bits_of_threes(&self) -> usize {
        literal::expect(Integer::small(3).pow(self.e3), "3^e3").bits()
    }

    /// Returns the lengths, given any element of the field.
    pub const fn lengths<M: Modulus<N>, const N: usize>(&self, _: Fp2<Fp<M, N>>) -> Lengths {
        let (invariant, message) = (2 * Fp::<M, N>::BYTES, self.message_bytes);
        let (alice_scalar, bob_scalar) =
            (self.e2.div_ceil(8), (self.bits_of_threes() - 1).div_ceil(8));
        let (public_key, secret, c0) = match self.bob_third_bits {
            None => (3 * invariant, bob_scalar, 3 * invariant),
            Some(_) => (
                3 * self.bits_of_threes().div_ceil(8) + invariant + 3,
                alice_scalar + invariant,
                4 * alice_scalar + invariant + 2,
            ),
        };
        let (secret_key, ciphertext) = (message + secret + public_key, c0 + message);
        Lengths { alice_scalar, bob_scalar, invariant, public_key, secret_key, ciphertext }
    }

    /// Returns `(A + 2)/4` of the start curve.
    pub const fn start_a24<M: Modulus<N>, const N: usize>(&self) -> Fp2<Fp<M, N>> {
        Fp2::new(if self.round == 1 { Fp::ONE.halve() } else { Fp::from_u64(2) }, Fp::ZERO)
    }

    /// Returns Alice's basis and Bob's. The procedural macro gives the `montgomery` form of each coordinate
    /// that is a literal, which spares the compiler's interpreter a quarter of a second for each set.
    pub const fn bases<M: Modulus<N>, const N: usize>(
        &self,
        montgomery: Option<[[[Limb; N]; 2]; 6]>,
    ) -> [[Fp2<Fp<M, N>>; 3]; 2] {
        let mut bases = [[Fp2::ZERO; 3]; 2];
        each!(i in 0, 6 => {
            let [re, im] = [self.alice, self.bob][i / 3][i % 3];
            bases[i / 3][i % 3] = match &montgomery {
                Some(limbs) => Fp2::new(Fp::from_montgomery(limbs[i][0]), Fp::from_montgomery(limbs[i][1])),
                None => Fp2::new(Fp::from_literal_vartime(re), Fp::from_literal_vartime(im)),
            };
        });
        bases
    }

    /// Alice's scalar is below `2^e2`.
    pub const fn alice<F>(&self, basis: &'static [F; 3], multiples: Option<Table>) -> Torsion<F> {
        Torsion { exponent: self.e2, scalar_bits: self.e2, basis, multiples }
    }

    /// Unless the set is compressed, Bob's scalar is below the largest power of two under `3^e3`.
    pub const fn bob<F>(&self, basis: &'static [F; 3], multiples: Option<Table>) -> Torsion<F> {
        let scalar_bits = match self.bob_third_bits {
            Some(bits) => bits + 2,
            None => self.bits_of_threes() - 1,
        };
        Torsion { exponent: self.e3, scalar_bits, basis, multiples }
    }
}
