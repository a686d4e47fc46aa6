//! The constants that Montgomery arithmetic derives from a modulus.

use super::limb::{LIMB_BITS, Limb, neg_inverse};
use super::small::leading_word;
use super::uint::{self, each};

/// The constants of a modulus `p`, with `R = 2^(N·LIMB_BITS)`.
pub struct Params<const N: usize> {
    pub(in crate::field) p: [Limb; N],
    /// `−1/p` modulo one limb.
    pub(in crate::field) neg_inverse: Limb,
    /// The low limbs of `p + 1` that are zero, fewer than `N`. Reduction skips them.
    pub(in crate::field) zero_limbs: usize,
    /// What reduction multiplies by: `p + 1` if `zero_limbs > 0`, and otherwise `p`.
    pub(in crate::field) multiplier: [Limb; N],
    /// `R mod p`.
    pub(in crate::field) r: [Limb; N],
    /// `R² mod p`.
    pub(in crate::field) r_squared: [Limb; N],
    /// `R³ mod p`.
    pub(in crate::field) r_cubed: [Limb; N],
    pub(in crate::field) bits: usize,
}

impl<const N: usize> Params<N> {
    /// Derives the constants of `p`, which must be odd and above 1, with a top limb that is not 0.
    pub const fn new(p: [Limb; N]) -> Self {
        let bits = uint::bits_vartime(&p);
        assert!(bits > 1, "the modulus must be at least 3");
        assert!(p[0] & 1 == 1, "the modulus must be odd");
        assert!(bits.div_ceil(LIMB_BITS) == N, "the modulus must have N limbs");

        let (successor, overflows) = uint::add(&p, &[0; N], true);
        let mut zero_limbs = 0;
        while !overflows && successor[zero_limbs] == 0 {
            zero_limbs += 1;
        }

        let r = shift_vartime(uint::from_limb(1), &p, bits);
        let r_squared = shift_vartime(r, &p, bits);
        Self {
            p,
            neg_inverse: neg_inverse(p[0]),
            zero_limbs,
            multiplier: if zero_limbs > 0 { successor } else { p },
            r,
            r_squared,
            r_cubed: shift_vartime(r_squared, &p, bits),
            bits,
        }
    }

    /// Returns the `s` in `p − 1 = 2^s·q`, with `q` odd.
    pub(in crate::field) const fn two_adicity(&self) -> usize {
        let mut s = 1;
        while !uint::bit(&self.p, s) {
            s += 1;
        }
        s
    }
}

/// Returns `x·R mod p`, for `x < p` and a `p` of so many `bits`, by long division. The compiler
/// interprets that several times as fast as the products of a power.
const fn shift_vartime<const N: usize>(mut x: [Limb; N], p: &[Limb; N], bits: usize) -> [Limb; N] {
    // The ratio of the leading words is less than 2^−62 short of x/p. So with steps of up to 61 bits
    // a quotient is short by at most 1, and its remainder is below 2p.
    const STEP: usize = LIMB_BITS - 3;
    let (divisor, mut left) = (leading_word(p, bits) as i128 + 1, N * LIMB_BITS);
    while left > 0 {
        let step = if left < STEP { left } else { STEP };
        let (quotient, mut sum) = (((leading_word(&x, bits) as i128) << step) / divisor, 0);
        each!(i in 0, N => {
            sum += ((x[i] as i128) << step) - quotient * p[i] as i128;
            (x[i], sum) = (sum as Limb, sum >> LIMB_BITS);
        });
        let mut top = N - 1;
        while top > 0 && x[top] == p[top] {
            top -= 1;
        }
        if sum > 0 || x[top] >= p[top] {
            x = uint::wrapping_sub(&x, p);
        }
        left -= step;
    }
    x
}
