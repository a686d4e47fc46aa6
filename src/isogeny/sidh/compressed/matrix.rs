//! The coefficients of two points in a basis.

use super::coefficient::Coefficient;
use crate::Error;
use core::array;
use subtle::Choice;

/// `[a0, b0, a1, b1]`, where the image of `P` is `a0·R0 + b0·R1` and that of `Q` is `a1·R0 + b1·R1`.
///
/// The matrix of an honest key is invertible, so `a0` or `b0` is a unit.
pub struct Matrix<C>(pub [C; 4]);

impl<C: Coefficient> Matrix<C> {
    /// Returns the matrix, given the logarithms of `t(P, R0)`, `t(Q, R0)`, `t(P, R1)` and
    /// `t(Q, R1)` to the base `t(P, Q)`.
    ///
    /// The pairing is alternating, so these are `−b0`, `−b1`, `a0` and `a1` times the logarithm of
    /// `t(R0, R1)`, which is also their determinant (Zanon, Simplicio, Pereira, Doliskani and
    /// Barreto, IEEE Trans. Computers 68, 2019).
    pub fn from_logarithms([p0, q0, p1, q1]: [C; 4]) -> Self {
        let zero = C::from(0);
        let scale = (p0 * q1 - q0 * p1).reciprocal().unwrap_or(zero);
        Self([p1, zero - p0, q1, zero - q0].map(|entry| entry * scale))
    }

    /// Undoes [`Self::from_logarithms`]. A singular matrix gives zeros.
    pub fn to_logarithms(&self) -> [C; 4] {
        let (zero, [a0, b0, a1, b1]) = (C::from(0), self.0);
        let scale = (a0 * b1 - b0 * a1).reciprocal().unwrap_or(zero);
        [zero - b0, zero - b1, a0, a1].map(|entry| entry * scale)
    }

    /// Returns this matrix if `is_right`, and otherwise a different one.
    pub fn spoiled_unless(&self, is_right: Choice) -> Self {
        let mut entries = self.0;
        entries[0].conditional_assign(&(self.0[0] + C::from(1)), !is_right);
        Self(entries)
    }

    /// Divides by `a0` if it is a unit, and otherwise by `b0`. Returns the three entries that are
    /// not then 1, and whether the divisor was `b0`.
    pub fn normalise(&self) -> ([C; 3], Choice) {
        let [mut unit, mut other, a1, b1] = self.0;
        let swapped = self.needs_swap();
        C::conditional_swap(&mut unit, &mut other, swapped);
        let scale = unit.reciprocal().unwrap_or(C::from(0));
        ([other, a1, b1].map(|entry| entry * scale), swapped)
    }

    /// Undoes [`Self::normalise`], up to a common factor that no kernel depends on.
    pub fn from_normalised([mut other, a1, b1]: [C; 3], swapped: Choice) -> Self {
        let mut unit = C::from(1);
        C::conditional_swap(&mut unit, &mut other, swapped);
        Self([unit, other, a1, b1])
    }

    /// Returns `t` such that `R0 + [t]R1` generates the same group as the image of `P + [k]Q`, and
    /// whether `R0` and `R1` must first change places. `k` must be a multiple of the prime.
    pub fn kernel(&self, k: C) -> (C, Choice) {
        let [mut unit, mut other] = array::from_fn(|i| self.0[i] + k * self.0[i + 2]);
        let swapped = self.needs_swap();
        C::conditional_swap(&mut unit, &mut other, swapped);
        (other * unit.reciprocal().unwrap_or(C::from(0)), swapped)
    }

    /// Checks that the determinant is a unit. If not, the two points are dependent in any basis.
    pub fn check_invertible_vartime(&self) -> Result<(), Error> {
        let [a0, b0, a1, b1] = self.0;
        (a0 * b1 - a1 * b0).reciprocal().into_option().map(drop).ok_or(Error::DependentPoints)
    }

    fn needs_swap(&self) -> Choice {
        self.0[0].reciprocal().is_none()
    }
}
