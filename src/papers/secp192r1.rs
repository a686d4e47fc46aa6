//! Scalar multiplication on secp192r1, `y² = x³ − 3x + b`, in fixed windows of four bits.
//!
//! The paper times this and names no formulas. These are the Jacobian ones of Hankerson, Menezes and
//! Vanstone, "Guide to Elliptic Curve Cryptography", section 3.2.2.

use super::blocks::front;
use super::generated::special_product_192;
use crate::field::integer::limb::{LIMB_BITS, Limb};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

crate::prime_field!(pub F = "2^192 - 2^64 - 1");

const LIMBS: usize = 192 / LIMB_BITS;
const WINDOW: usize = 4;

/// A form for the limbs of an `F`, and its products. Sums are the same in every form.
pub trait Form {
    fn import(x: &[Limb; LIMBS]) -> F;
    fn export(x: F) -> F;
    fn mul(a: F, b: F) -> F;
    fn square(a: F) -> F;
}

/// The paper's: plain integers, COS and the fast reduction.
pub enum Cos {}

impl Form for Cos {
    fn import(x: &[Limb; LIMBS]) -> F {
        F::from_stored(*x)
    }

    fn export(x: F) -> F {
        F::from_limbs(&x.stored)
    }

    fn mul(a: F, b: F) -> F {
        let mut product = F::ZERO;
        special_product_192(&mut product.stored, &a.stored, &b.stored, &[]);
        product
    }

    fn square(a: F) -> F {
        Self::mul(a, a)
    }
}

/// This crate's own.
pub enum Montgomery {}

impl Form for Montgomery {
    fn import(x: &[Limb; LIMBS]) -> F {
        F::from_limbs(x)
    }

    fn export(x: F) -> F {
        x
    }

    fn mul(a: F, b: F) -> F {
        a * b
    }

    fn square(a: F) -> F {
        a.square()
    }
}

/// `(X/Z², Y/Z³)`, or infinity if `Z` is zero.
type Point = [F; 3];

/// Computes [`Operation::ScalarMultiplication`](super::Operation::ScalarMultiplication).
///
/// The scalar is below the prime order. So the multiple so far is never plus or minus the one that a
/// window adds, unless both are infinity.
pub fn multiply<M: Form>(result: &mut [Limb], point: &[Limb], scalar: &[Limb], _: &[Limb]) {
    let point = [front(point), front(&point[LIMBS..]), &F::ONE.to_limbs()].map(M::import);
    let mut multiples = [[F::ZERO; 3]; 1 << WINDOW];
    for k in 1..multiples.len() {
        multiples[k] = match k % 2 {
            0 => double::<M>(multiples[k / 2]),
            _ => add::<M>(multiples[k - 1], point),
        };
    }

    let mut sum = multiples[0];
    for bit in (0..LIMBS * LIMB_BITS).step_by(WINDOW).rev() {
        let digit = (scalar[bit / LIMB_BITS] >> (bit % LIMB_BITS)) % (1 << WINDOW);
        let pick = |chosen, (&multiple, k)| select(chosen, multiple, digit.ct_eq(&k));
        let multiple = multiples.iter().zip(0..).fold(multiples[0], pick);
        sum = add::<M>((0..WINDOW).fold(sum, |sum, _| double::<M>(sum)), multiple);
    }

    let [x, y, z] = sum.map(M::export);
    let scale = z.invert().unwrap_or(F::ZERO);
    let affine = [x * scale.square(), y * scale.square() * scale].map(F::to_limbs);
    result.copy_from_slice(affine.as_flattened());
}

fn double<M: Form>([x, y, z]: Point) -> Point {
    let (zz, twice_y) = (M::square(z), y.double());
    let third = M::mul(x - zz, x + zz);
    let (slope, yy) = (third.double() + third, M::square(twice_y));
    let scaled_x = M::mul(x, yy);
    let new_x = M::square(slope) - scaled_x.double();
    [new_x, M::mul(slope, scaled_x - new_x) - M::square(yy).halve(), M::mul(twice_y, z)]
}

/// The points must not be equal, unless they are infinity.
fn add<M: Form>(p: Point, q: Point) -> Point {
    let [[x1, y1], [x2, y2]] = [(p, q[2]), (q, p[2])].map(|([x, y, _], z)| {
        let zz = M::square(z);
        [M::mul(x, zz), M::mul(y, M::mul(z, zz))]
    });
    let (run, rise) = (x2 - x1, y2 - y1);
    let run_squared = M::square(run);
    let (run_cubed, scaled_x) = (M::mul(run, run_squared), M::mul(x1, run_squared));
    let x = M::square(rise) - run_cubed - scaled_x.double();
    let y = M::mul(rise, scaled_x - x) - M::mul(y1, run_cubed);
    let sum = [x, y, M::mul(M::mul(p[2], q[2]), run)];
    select(select(sum, q, p[2].is_zero()), p, q[2].is_zero())
}

fn select(a: Point, b: Point, choice: Choice) -> Point {
    core::array::from_fn(|i| F::conditional_select(&a[i], &b[i], choice))
}
