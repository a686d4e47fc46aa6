//! Points known by their x-coordinate alone.

use super::elements::{divide, inverse};
use crate::field::{Factor, Field, assign};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// The pair of points `±P` with x-coordinate `X/Z`. Infinity has `Z = 0`.
///
/// It names no curve: each `x` belongs to a given curve or to its twist, and the formulas serve
/// both. A formula's exceptional inputs may give `(0 : 0)`, which is no point and equals nothing.
///
/// ```
/// use sike_arm::isogeny::{Curve, Point};
///
/// sike_arm::prime_field!(F = "431");
///
/// let (curve, p) = (Curve::new(F::from(6)), Point::from_x(F::from(5)));
/// assert_eq!(curve.double(&p).add(&p, &p), curve.triple(&p));
/// assert_eq!(Point { x: F::from(10), z: F::from(2) }.to_x().unwrap(), F::from(5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Point<F> {
    /// The numerator `X`.
    pub x: F,
    /// The denominator `Z`.
    pub z: F,
}

impl<F: Field> Point<F> {
    /// The identity of the group.
    pub const INFINITY: Self = Self { x: F::ONE, z: F::ZERO };

    /// Returns the point `(x : 1)`.
    pub fn from_x(x: F) -> Self {
        Self { x, z: F::ONE }
    }

    /// Returns `X/Z`, or nothing for infinity. Cost: 1I + 1M.
    pub fn to_x(&self) -> CtOption<F> {
        divide(&self.x, &self.z)
    }

    /// Returns whether this is infinity.
    pub fn is_infinity(&self) -> Choice {
        self.z.is_zero() & !self.x.is_zero()
    }

    /// Returns whether this is anything but `(0 : 0)`.
    pub(super) fn exists(&self) -> Choice {
        !(self.x.is_zero() & self.z.is_zero())
    }

    /// Returns `P + Q`, given `P − Q`, on any Montgomery curve.
    ///
    /// Source: Montgomery, Math. Comp. 48 (1987). Cost: 4M + 2S.
    /// The difference must not be infinity or `(0, 0)`.
    #[inline(never)]
    pub fn add(&self, other: &Self, difference: &Self) -> Self {
        let [p_plus, p_minus] = &self.x.lazy_plus_minus(&self.z);
        let [q_plus, q_minus] = &other.x.lazy_plus_minus(&other.z);
        Self::from_cross_terms(
            &p_minus.times(q_plus),
            &p_plus.times(q_minus),
            &difference.z,
            &difference.x,
        )
    }

    /// Returns `(x_scale·(s + t)² : z_scale·(s − t)²)`, in which additions and isogenies of degree
    /// 3 both end. Cost: 2M + 2S.
    #[inline(always)]
    pub(super) fn from_cross_terms(s: &F, t: &F, x_scale: &F, z_scale: &F) -> Self {
        let [plus, minus] = &s.lazy_plus_minus(t);
        Self { x: plus.squared().times(x_scale), z: minus.squared().times(z_scale) }
    }

    /// Does `*self = *other`, a coordinate at a time: the compiler calls `memcpy` for a whole point.
    #[inline(always)]
    pub(super) fn assign(&mut self, other: &Self) {
        assign(&mut self.x, &other.x);
        assign(&mut self.z, &other.z);
    }

    /// Returns the x-coordinates of three points, or zeros if any of them is infinity.
    ///
    /// Cost: one inversion and 9M, by Montgomery's trick.
    pub(crate) fn to_x_of_three([p, q, r]: &[Self; 3]) -> [F; 3] {
        let pq = p.z.times(&q.z);
        let inverse = inverse(&pq.times(&r.z));
        let pq_inverse = inverse.times(&r.z);
        [
            pq_inverse.times(&q.z).times(&p.x),
            pq_inverse.times(&p.z).times(&q.x),
            inverse.times(&pq).times(&r.x),
        ]
    }
}

/// Compares x-coordinates. Cost: 2M.
impl<F: Field> ConstantTimeEq for Point<F> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.x.times(&other.z).ct_eq(&other.x.times(&self.z)) & self.exists() & other.exists()
    }
}

impl<F: Field> PartialEq for Point<F> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<F: Field> ConditionallySelectable for Point<F> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self {
            x: F::conditional_select(&a.x, &b.x, choice),
            z: F::conditional_select(&a.z, &b.z, choice),
        }
    }

    fn conditional_swap(a: &mut Self, b: &mut Self, choice: Choice) {
        F::conditional_swap(&mut a.x, &mut b.x, choice);
        F::conditional_swap(&mut a.z, &mut b.z, choice);
    }
}
