//! Constant-time modular inversion, by [division steps](super::divsteps).
//!
//! The multiple of `p` that makes a batch's division exact is from libsecp256k1
//! (`doc/safegcd_implementation.md`).

use super::divsteps::{self, BATCH, Row, State, sign_extend};
use super::signed::{Signed, transform};
use crate::field::integer::limb::{LIMB_BITS, Limb, Mask, SignedLimb};
use crate::field::integer::params::Params;
use crate::field::integer::{montgomery, uint};
use subtle::Choice;

/// Returns `scale/(x·R) mod p`, for `scale < p`, and whether `x` is a unit.
/// If it is not, the value is unspecified, except that zero gives zero.
pub fn invert<const N: usize>(
    x: &[Limb; N],
    scale: &[Limb; N],
    k: &Params<N>,
) -> ([Limb; N], Choice) {
    // Throughout, d·x ≡ f·scale and e·x ≡ g·scale (mod p).
    let mut state = State::new(k.p, *x);
    let (mut d, mut e) = (Signed::positive([0; N]), Signed::positive(*scale));
    for _ in 0..divsteps::batches(k.bits) {
        // Adding m·p, with |m| ≤ 2^(BATCH − 1), makes the division exact. So |d| and |e| grow by
        // at most p/2 in a batch, which the top limb holds.
        let with_multiple = |[u, v]: Row| -> [SignedLimb; 3] {
            let low = (u as Limb).wrapping_mul(d.low[0]);
            let low = (v as Limb).wrapping_mul(e.low[0]).wrapping_add(low);
            [u, v, sign_extend(low.wrapping_mul(k.neg_inverse).cast_signed(), BATCH)]
        };
        let [for_d, for_e] = state.advance(&mut ());
        let rows = [with_multiple(for_d), with_multiple(for_e)];
        transform::<N, 3, BATCH>(rows, [&mut d, &mut e], &k.p);
    }

    // Multiply f and d by the sign of f. The least shift is 1.
    let twice_sign = (state.f.top >> (LIMB_BITS - 1) | 1) << 1;
    transform::<N, 2, 1>([[twice_sign, 0], [0, twice_sign]], [&mut state.f, &mut d], &k.p);
    (redc_signed(&d, k), uint::equal(&state.f.low, &uint::from_limb(1)))
}

/// Returns `x/R mod p`. Needs `|x| < p·R`, so that adding `p·R` to a negative `x` makes it positive.
fn redc_signed<const N: usize>(x: &Signed<N>, k: &Params<N>) -> [Limb; N] {
    let negative = Mask::new(x.top < 0);
    let mut high = [negative.keep(Limb::MAX); N];
    high[0] = x.top.cast_unsigned();
    montgomery::redc_compact([x.low, uint::add_masked(&high, &k.p, negative).0], k)
}
