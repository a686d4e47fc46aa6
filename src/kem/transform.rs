//! SIKE on byte strings: SIDH as an encryption scheme, under the transform of Hofheinz, Hövelmanns
//! and Kiltz (TCC 2017) with implicit rejection. Names follow the SIKE specification.

use super::hash::{Domain, Hash};
use super::parameters::{Encryption, Parameters};
use crate::Error;
use crate::bytes::{Bytes, SecretBytes};
use crate::sidh::Role;
use crate::sidh::parameters::Format;
use crate::sidh::role::Party;
use core::ops::Range;
use rand_core::TryCryptoRng;
use subtle::{ConditionallySelectable, ConstantTimeEq};

pub type Receiver<P> = <<P as Parameters>::Encryption as Encryption<P>>::Receiver;
type Sender<P> = <Receiver<P> as Role>::Peer;
type Scalar<P, R> = <R as Party>::Scalar<P>;

/// Where the receiver's scalar lies in a secret key. Before it is `s`.
const fn scalar_range<P: Parameters>() -> Range<usize> {
    P::Message::LEN..P::Message::LEN + Scalar::<P, Receiver<P>>::LEN
}

/// Where the public key lies in a secret key.
pub const fn public_key_range<P: Parameters>() -> Range<usize> {
    scalar_range::<P>().end..scalar_range::<P>().end + P::PublicKey::LEN
}

/// The length of `c0`.
const fn c0_bytes<P: Parameters>() -> usize {
    P::Ciphertext::LEN - P::Message::LEN
}

/// Fills `secret_key`, drawing `s` and then the scalar.
pub fn generate<P: Parameters, G: TryCryptoRng + ?Sized>(
    rng: &mut G,
    secret_key: &mut [u8],
) -> Result<(), G::Error> {
    let (drawn, rest) = secret_key.split_at_mut(scalar_range::<P>().end);
    let (s, scalar) = drawn.split_at_mut(P::Message::LEN);
    rng.try_fill_bytes(s)?;
    rng.try_fill_bytes(scalar)?;
    P::Format::clamp::<Receiver<P>>(scalar);
    P::Encryption::complete_secret_key(scalar, rest);
    Ok(())
}

/// Checks that all that follows the scalar in `secret_key` is what the scalar gives.
pub fn check_public_part<P: Parameters>(secret_key: &[u8]) -> Result<(), Error> {
    let stored = &secret_key[scalar_range::<P>().end..];
    let mut buffer = SecretBytes::<P::SecretKey>::zero();
    let derived = &mut buffer[..stored.len()];
    P::Encryption::complete_secret_key(&secret_key[scalar_range::<P>()], derived);
    if derived.ct_eq(stored).into() { Ok(()) } else { Err(Error::KeyMismatch) }
}

/// Checks the range of the scalar in `secret_key`.
pub fn check_scalar<P: Parameters>(secret_key: &[u8]) -> Result<(), Error> {
    P::Format::check_scalar::<Receiver<P>>(&secret_key[scalar_range::<P>()])
}

/// Fills `ciphertext` and `shared` for the message `m`.
pub fn encapsulate<P: Parameters>(
    m: &[u8],
    public_key: &[u8],
    ciphertext: &mut [u8],
    shared: &mut [u8],
) {
    let (c0, c1) = ciphertext.split_at_mut(c0_bytes::<P>());
    let r = sender_scalar::<P>(m, public_key);
    P::Encryption::commit(&r, c0);

    // As in the specification, a degenerate key is used as it is, with j = 0.
    let mut j = SecretBytes::<P::Invariant>::zero();
    P::Format::agree::<Sender<P>>(&r, public_key, &mut j);
    apply_pad::<P::Hash>(&j, m, c1);
    P::Hash::hash(Domain::Secret, &[m, ciphertext], shared);
}

/// Fills `shared` with `H(m ‖ ciphertext)` if re-encryption gives `c0`, or else `H(s ‖ ciphertext)`.
pub fn decapsulate<P: Parameters>(secret_key: &[u8], ciphertext: &[u8], shared: &mut [u8]) {
    let (c0, c1) = ciphertext.split_at(c0_bytes::<P>());
    let mut j = SecretBytes::<P::Invariant>::zero();
    P::Encryption::open(&secret_key[scalar_range::<P>()], c0, &mut j);
    let mut m = SecretBytes::<P::Message>::zero();
    apply_pad::<P::Hash>(&j, c1, &mut m);

    let r = sender_scalar::<P>(&m, &secret_key[public_key_range::<P>()]);
    let mut again = SecretBytes::<P::Ciphertext>::zero();
    P::Encryption::recommit(&r, c0, &mut again[..c0.len()]);

    replace_unless_equal(&mut m, secret_key, [&again[..c0.len()], c0]);
    P::Hash::hash(Domain::Secret, &[&m, ciphertext], shared);
}

/// Overwrites `m` with the start of `replacement` if the two strings differ. One copy serves all sets.
#[inline(never)]
fn replace_unless_equal(m: &mut [u8], replacement: &[u8], [a, b]: [&[u8]; 2]) {
    let differ = !a.ct_eq(b);
    for (byte, new) in m.iter_mut().zip(replacement) {
        byte.conditional_assign(new, differ);
    }
}

/// Returns `r = G(m ‖ public key)` as a scalar.
fn sender_scalar<P: Parameters>(m: &[u8], public_key: &[u8]) -> SecretBytes<Scalar<P, Sender<P>>> {
    let mut r = SecretBytes::zero();
    P::Hash::hash(Domain::Scalar, &[m, public_key], &mut r);
    P::Format::clamp::<Sender<P>>(&mut r);
    r
}

/// Writes `input ⊕ F(j)`.
#[inline(never)]
fn apply_pad<H: Hash>(j: &[u8], input: &[u8], output: &mut [u8]) {
    H::hash(Domain::Pad, &[j], output);
    output.iter_mut().zip(input).for_each(|(pad, byte)| *pad ^= byte);
}
