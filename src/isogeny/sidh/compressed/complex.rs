//! Square roots and residuosity in Fp2.

use super::coefficient::MAX_BYTES;
use super::parameters::Compression;
use crate::field::{Declared, Factor, Field, Parts};
use subtle::{ConditionallySelectable, ConstantTimeEq};

/// Returns `re + im·i`.
pub fn small<F: Declared>(re: u64, im: u64) -> F {
    F::from_parts(|index| [re, im][index].into())
}

/// Returns `re − im·i`.
pub fn conjugate<F: Declared>(z: &F) -> F {
    F::from_parts(|index| if index == 0 { z.part(0) } else { -z.part(1) })
}

/// Returns the low 16 bits of each part.
pub fn low_bits<F: Declared>(z: &F) -> [u16; 2] {
    [0, 1].map(|index| {
        // p + 1 = 2^e2·3^e3, and each of those factors fits in `MAX_BYTES`.
        let mut bytes = [0; 2 * MAX_BYTES];
        z.part(index).encode(&mut bytes[..F::Prime::BYTES]);
        u16::from_le_bytes([bytes[0], bytes[1]])
    })
}

/// Returns the square root of `z` whose sign a ciphertext depends on, or junk if it has none.
///
/// That root is either a square whose real part is a square in Fp, or a non-square whose imaginary
/// part is a non-square in Fp. Cost: two powers and an inversion in Fp.
///
/// Source: the method and the signs of `sqrt_Fp2` in Microsoft's PQCrypto-SIDH, which calls it
/// Hamburg's trick.
#[inline(never)]
pub fn sqrt<P: Compression>(z: &P::Fp2) -> P::Fp2 {
    // The power (p + 1)/4 is even, so it gives that root of ±x which is itself a square.
    let root = |x| raise(&raise(&x, 2, P::ALICE.exponent - 2), 3, P::BOB.exponent);
    let [re, im] = [0, 1].map(|index| z.part(index));
    let modulus = root(re.squared() + im.squared());

    // For the root a + b·i, `real` is a² if `modulus` is its norm, and −b² if not. Either way,
    // 2ab = im. A real z may have modulus = −re, in which case −b² = re.
    let [real, half_im] = [re + modulus, im].map(|part| part.halve());
    let real = ConditionallySelectable::conditional_select(&real, &re, real.is_zero());
    let part = root(real);
    let other = half_im * part.invert().unwrap_or(Field::ZERO);
    P::Fp2::conditional_select(
        &P::Fp2::from_parts(|index| -[other, part][index]),
        &P::Fp2::from_parts(|index| [part, other][index]),
        part.squared().ct_eq(&real),
    )
}

/// Returns `x^(prime^count)`, where `prime` is 2 or 3.
///
/// A ninth power takes 1M + 3S, where two cubes would take 2M + 2S.
#[inline(never)]
pub fn raise<F: Field>(x: &F, prime: u8, count: usize) -> F {
    if prime == 2 {
        return (0..count).fold(*x, |power, _| power.squared());
    }
    let start = if count % 2 == 1 { x.squared().times(x) } else { *x };
    (0..count / 2).fold(start, |power, _| power.squared().squared().squared().times(&power))
}
