//! A parameter set as a value.

use super::basis::{Basis, Torsion};
use super::{Error, Prime};
use crate::field::{Costs, Parts as _};
use crate::isogeny::even::PowerOfTwo;
use crate::isogeny::strategy::{Strategy, Weights};
use crate::isogeny::three::PowerOfThree;
use crate::sidh;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::array;
use num_bigint::BigUint;
use sike_arm_common::heap::Parts;

/// The round of NIST's process whose conventions a set follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// The start curve `y² = x³ + x`, and cSHAKE256.
    One = 1,
    /// The start curve `y² = x³ + 6x² + x`, and SHAKE256.
    Three = 3,
}

impl Round {
    /// `A` of the start curve.
    pub(super) fn start_coefficient(self) -> u32 {
        match self {
            Self::One => 0,
            Self::Three => 6,
        }
    }
}

/// A side of the exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The party whose isogeny has degree `2^e2`.
    Alice,
    /// The party whose isogeny has degree `3^e3`.
    Bob,
}

impl Party {
    pub(super) const BOTH: [Self; 2] = [Self::Alice, Self::Bob];

    /// The other party.
    pub fn peer(self) -> Self {
        self.pick(Self::Bob, Self::Alice)
    }

    pub(super) fn pick<T>(self, for_alice: T, for_bob: T) -> T {
        match self {
            Self::Alice => for_alice,
            Self::Bob => for_bob,
        }
    }
}

/// The lengths of a set's byte strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lengths {
    /// An element of Fp.
    pub fp: usize,
    /// Alice's SIDH secret.
    pub alice_secret: usize,
    /// Bob's SIDH secret.
    pub bob_secret: usize,
    /// A public key of SIDH or SIKE.
    pub public_key: usize,
    /// The secret that SIDH ends in.
    pub j_invariant: usize,
    /// SIKE's message, and its rejection value.
    pub message: usize,
    /// SIKE's secret key.
    pub secret_key: usize,
    /// SIKE's ciphertext.
    pub ciphertext: usize,
    /// The secret that SIKE ends in.
    pub shared_secret: usize,
}

/// Parameters for uncompressed SIDH and SIKE. The prime is proved and the bases are checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterSet {
    pub(super) name: String,
    pub(super) prime: Prime,
    pub(super) round: Round,
    /// `A` of the start curve, if the file gives one. Such a set follows the textbook, not SIKE:
    /// its steps have prime degree, its kernels may contain `(0, 0)`, and Bob may have any kernel.
    pub(super) own_curve: Option<Parts>,
    /// Alice's and Bob's.
    pub(super) bases: [Basis; 2],
    pub(super) message_bytes: usize,
    pub(super) shared_secret_bytes: usize,
}

impl ParameterSet {
    /// Derives the set of `prime`. For a prime of SIKE it is the published one.
    ///
    /// # Errors
    /// [`Error::NoBasis`], if the field is too small for the rule.
    pub fn generate(prime: Prime, round: Round) -> Result<Self, Error> {
        let find = |party| {
            Torsion::new(&prime, round, None, party).find_basis().ok_or(Error::NoBasis(party))
        };
        let bases = [find(Party::Alice)?, find(Party::Bob)?];
        Self::with_bases(prime, round, None, bases)
    }

    /// The uncompressed set with the bases of `P`, whose prime and round these are.
    #[doc(hidden)]
    pub fn of_compiled<P: sidh::Parameters>(prime: Prime, round: Round) -> Result<Self, Error> {
        let bases = [P::ALICE.basis, P::BOB.basis];
        Self::with_encoded_bases(prime, round, &|party, i, bytes| bases[party][i].encode(bytes))
    }

    /// `encode` writes one coordinate of one basis. This much is compiled once for all sets.
    fn with_encoded_bases(
        prime: Prime,
        round: Round,
        encode: &dyn Fn(usize, usize, &mut [u8]),
    ) -> Result<Self, Error> {
        let size = prime.bits().div_ceil(8);
        let parts = |party, i| {
            let mut bytes = vec![0; 2 * size];
            encode(party, i, &mut bytes);
            [&bytes[..size], &bytes[size..]].map(BigUint::from_bytes_le)
        };
        let bases = array::from_fn(|party| array::from_fn(|i| parts(party, i)));
        Self::with_bases(prime, round, None, bases)
    }

    /// Checks `bases`, and gives the set its default name and lengths.
    pub(super) fn with_bases(
        prime: Prime,
        round: Round,
        own_curve: Option<Parts>,
        bases: [Basis; 2],
    ) -> Result<Self, Error> {
        for (party, basis) in Party::BOTH.into_iter().zip(&bases) {
            let torsion = Torsion::new(&prime, round, own_curve.as_ref(), party);
            torsion.check(basis).map_err(|fault| Error::Basis(party, fault))?;
        }
        // The length steps up at the sizes where it does in SIKE.
        let message_bytes = match prime.bits() {
            ..503 => 16,
            503..751 => 24,
            751..964 => 32,
            964.. => 40,
        };
        let (name, shared_secret_bytes) = match round {
            Round::One => (format!("p{}-round1", prime.bits()), message_bytes - 8),
            Round::Three => (format!("p{}", prime.bits()), message_bytes),
        };
        Ok(Self { name, prime, round, own_curve, bases, message_bytes, shared_secret_bytes })
    }

    /// The name: that in the set's file, or else one like `"p434"` or `"p503-round1"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The characteristic of the field.
    pub fn prime(&self) -> &Prime {
        &self.prime
    }

    /// The conventions that the set follows.
    pub fn round(&self) -> Round {
        self.round
    }

    /// The bits in a secret scalar of `party`: the most that stay within `2^e2` or `3^e3`. On a
    /// file's own start curve Bob has one more, so that he can reach every kernel.
    pub fn secret_bits(&self, party: Party) -> usize {
        let unused = usize::from(self.own_curve.is_none());
        party.pick(self.prime.shape().e2, self.prime.bits_of_threes() - unused)
    }

    /// The lengths of keys, ciphertexts and secrets.
    pub fn lengths(&self) -> Lengths {
        let (fp, message) = (self.prime.bits().div_ceil(8), self.message_bytes);
        let [alice_secret, bob_secret] = Party::BOTH.map(|it| self.secret_bits(it).div_ceil(8));
        Lengths {
            fp,
            alice_secret,
            bob_secret,
            public_key: 6 * fp,
            j_invariant: 2 * fp,
            message,
            secret_key: message + bob_secret + 6 * fp,
            ciphertext: 6 * fp + message,
            shared_secret: self.shared_secret_bytes,
        }
    }

    /// The optimal strategy for the steps of degree 4 or 3 that `party` takes, if `S = 2/3 M`.
    ///
    /// It has the form of the SIKE specification: how often to multiply, at each point of the walk
    /// where there is a choice. A compiled set derives its own from the costs of its back end.
    pub fn strategy(&self, party: Party) -> Vec<usize> {
        let (strategy, steps) = self.strategy_and_steps(party);
        let (mut list, mut heights) = (Vec::new(), vec![steps]);
        while let Some(height) = heights.pop() {
            if height > 1 {
                let count = strategy.multiplications(height);
                list.push(count);
                heights.extend([count, height - count]);
            }
        }
        list
    }

    fn strategy_and_steps(&self, party: Party) -> (Strategy, usize) {
        const COSTS: Costs = Costs { mul: 3, square: 2, add: 0 };
        let shape = self.prime.shape();
        let (steps, Weights { multiply, evaluate, .. }) = match party {
            Party::Alice => (shape.e2 / 2, PowerOfTwo::weights(COSTS)),
            Party::Bob => (shape.e3, PowerOfThree::weights(COSTS)),
        };
        (Strategy::search(steps, Weights::textbook(multiply, evaluate)), steps)
    }

    /// Returns `ℓ` and `e`, where the isogenies of `party` have degree `ℓ^e`.
    pub(super) fn degree(&self, party: Party) -> (u32, usize) {
        party.pick((2, self.prime.shape().e2), (3, self.prime.shape().e3))
    }

    pub(super) fn basis(&self, party: Party) -> &Basis {
        &self.bases[party as usize]
    }
}
