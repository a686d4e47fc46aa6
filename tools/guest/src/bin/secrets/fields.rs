//! A declared field and its quadratic extension.

use crate::{controls, with_secret};
use core::hint::black_box;
use sike_arm::field::{self, Declared, Engine, Fp, Fp2, Job, Modulus};
use subtle::{ConditionallySelectable, ConstantTimeEq};

/// Runs the operations on every pair of 0, 1, −1, `random` and its square.
pub fn check<M: Modulus<N>, const N: usize>(field: &str, random: Fp<M, N>) {
    let one = Fp::<M, N>::ONE;
    let operands = [Fp::<M, N>::ZERO, one, -one, random, random.square()];
    for x in black_box(&operands[..]) {
        for y in black_box(&operands[..]) {
            operate(field, x, y);
        }
    }
}

/// The way in multiplies by a power of two, and the way out divides by it.
struct RoundTrip<F>(F);

impl<F: Declared> Job<F> for RoundTrip<F> {
    type Output = F;

    fn run<E: Engine<Plain = F>>(self) -> F {
        E::import(&self.0).export()
    }
}

#[inline(never)]
fn operate<M: Modulus<N>, const N: usize>(field: &str, x: &Fp<M, N>, y: &Fp<M, N>) {
    macro_rules! each {
        ($secret:expr, $($name:literal: $work:expr,)*) => {$(
            with_secret(format_args!("{field} {}", $name), $secret, $work);
        )*};
    }
    each! {
        (*x, *y),
        "add": |(x, y)| (x + y, x - y, -x, x.double(), x.halve()),
        "multiply": |(x, y)| (x * y, x.square()),
        "scale": |(x, y)| x.mul_small(u32::from(y.to_le_bytes().as_ref()[0]) * 0x0101_0101),
        "compare": |(x, y)| (Fp::conditional_select(&x, &y, x.is_odd()), x.ct_eq(&y), x.is_zero()),
        "invert": |(x, _)| x.invert(),
        "legendre": |(x, _)| (x.legendre(), x.is_square()),
        "decode": |(x, _)| Fp::<M, N>::from_be_bytes(&x.to_le_bytes()),
        "reduce": |(x, _)| Fp::<M, N>::reduce_be_bytes(x.to_le_bytes().as_ref()),
    }
    each! {
        Fp2::new(*x, *y),
        "Fp2 multiply": |z| (z * z.conjugate(), z.square()),
        "Fp2 engine": |z| field::run(RoundTrip(z)),
        "Fp2 invert": |z| z.invert(),
    }
    with_secret(format_args!("control after {field} product"), (*x, *y), |(x, y)| {
        controls::look_up((x * y).to_le_bytes().as_ref()[0])
    });

    // These are one loop of products at any size, and a long modulus would take minutes.
    if const { size_of::<Fp<M, N>>() < 128 } {
        each! {
            (*x, *y),
            "sqrt": |(x, _)| x.sqrt(),
            "pow": |(x, y)| x.pow_le_bytes(y.to_le_bytes().as_ref()),
            "Fp2 sqrt": |(x, y)| (Fp2::new(x, y).sqrt(), Fp2::new(x, y).is_square()),
        }
    }
}
