//! What the tables need to know of a parameter set, and how they store an element.

use crate::fp2::Shape;
use crate::modulus::Modulus;
use crate::prelude::*;
use num_bigint::BigUint;
use sike_arm_common::expression::Integer;
use sike_arm_common::heap::{Curve, Fp2};

/// The prime `2^e2·3^e3·cofactor − 1`, and the start curve.
pub struct Set {
    /// The prime.
    pub modulus: Modulus,
    /// `e2` and `e3`.
    pub(super) exponents: [usize; 2],
    /// `A` in `y² = x³ + Ax² + x`.
    start: u8,
}

impl Set {
    /// Returns the set, unless its prime is even or too large.
    pub fn new([e2, e3, cofactor, round]: [usize; 4]) -> Option<Self> {
        let modulus = format!("2^{e2}*3^{e3}*{cofactor}-1").parse().ok()?;
        Some(Self { modulus, exponents: [e2, e3], start: if round == 1 { 0 } else { 6 } })
    }

    /// Reads a real and an imaginary part, each below `p`.
    pub fn element(&self, [re, im]: &[String; 2]) -> Option<Fp2<'_>> {
        let p = &self.modulus.p;
        let read = |text: &str| Integer::parse(text).map(BigUint::from).ok().filter(|x| x < p);
        Some(Fp2::new(read(re)?, read(im)?, p))
    }

    /// Returns `elements` as the library's `Fp2` stores them: in Montgomery form, little-endian.
    pub fn words(&self, elements: &[Fp2], limb_bits: usize) -> Vec<u8> {
        let width = self.modulus.bits().next_multiple_of(limb_bits);
        let encode = |x: &BigUint| {
            let mut bytes = ((x << width) % &self.modulus.p).to_bytes_le();
            bytes.resize(width / 8, 0);
            bytes
        };
        elements.iter().flat_map(|x| [&x.re, &x.im]).flat_map(encode).collect()
    }

    /// Returns `elements` as the vector engine stores them, little-endian.
    pub fn lanes(&self, elements: &[Fp2], shape: &Shape) -> Vec<u8> {
        let split = |x: &BigUint| shape.split((x << shape.montgomery_bits()) % &self.modulus.p);
        let limbs = elements.iter().flat_map(|x| split(&x.re).into_iter().zip(split(&x.im)));
        limbs.flat_map(|(re, im)| [re, im]).flat_map(i32::to_le_bytes).collect()
    }

    pub(super) fn curve(&self) -> Curve<'_> {
        Curve::new(&Fp2::new(self.start, 0u8, &self.modulus.p))
    }
}

/// Evaluates many fractions with one inversion, by Montgomery's trick. One zero below makes all zero.
pub fn divide_all<'p>(fractions: &[[Fp2<'p>; 2]]) -> Vec<Fp2<'p>> {
    let (mut product, mut quotients) = (fractions[0][0].constant(1u8), Vec::new());
    for [numerator, denominator] in fractions {
        quotients.push(numerator * &product);
        product = product * denominator;
    }
    let mut inverse = product.invert();
    for (quotient, [_, denominator]) in quotients.iter_mut().zip(fractions).rev() {
        *quotient = &*quotient * &inverse;
        inverse = inverse * denominator;
    }
    quotients
}
