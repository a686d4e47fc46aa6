//! Variable-time inversion by the extended Euclidean algorithm, and its blinded form.
//!
//! Two remainders `a` and `b` start as `p` and `x`, and their cofactors `u` and `v` as 0 and 1.
//! A step takes a multiple of one remainder from the other, and adds the same multiple of its
//! cofactor to the other's. That keeps `a ≡ −u·x`, `b ≡ v·x (mod p)` and `a·v + b·u = p`. The
//! remainders stay positive, so the cofactors stay below `p`, and `b = 1` makes `v` the inverse.
//!
//! As in Lehmer's method, steps are found on the leading bits and applied in batches.

use crate::field::integer::limb::{LIMB_BITS, Limb, mul_add, sub_borrow};
use crate::field::integer::uint;
use crate::field::{Fp, Fp2, Modulus, PrimeField};
use core::array;
use rand_core::CryptoRng;
use subtle::ConditionallySelectable;

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// Returns `1/self`, or nothing for zero. **The time depends on `self`.**
    pub fn invert_vartime(&self) -> Option<Self> {
        let inverse = Self::from_stored(invert_vartime(&self.stored, &Self::PARAMS.p)?);
        // The inverse of a stored x·R lacks R², which a Montgomery product with R³ supplies.
        Some(if Self::FOLDS { inverse } else { inverse * Self::from_stored(Self::PARAMS.r_cubed) })
    }

    /// The same, of `self` times a fresh random factor.
    pub(in crate::field) fn invert_blinded_vartime<G: CryptoRng + ?Sized>(
        &self,
        rng: &mut G,
    ) -> Option<Self> {
        let mut blind = Self::random(rng);
        blind.conditional_assign(&Self::ONE, blind.is_zero());
        Some((self * blind).invert_vartime()? * blind)
    }
}

impl<F: PrimeField> Fp2<F> {
    /// Returns `1/self`, or nothing for zero. **It is not constant time.**
    ///
    /// Euclid's algorithm sees only the norm of `self` times a fresh random factor. So if `rng` is
    /// unpredictable, the time shows whether `self` is zero and is otherwise independent of it.
    /// Source: Koziel, Jalali, Azarderakhsh, Jao and Mozaffari-Kermani, CANS 2016, section 4.3.
    ///
    /// ```
    /// # let mut rng = rand_core::UnwrapErr(getrandom::SysRng);
    /// sike_arm::prime_field!(F = "2^127 - 1");
    ///
    /// let z = sike_arm::field::Fp2::new(F::from(2), F::from(3));
    /// assert_eq!(z.invert_blinded_vartime(&mut rng), Some(z.invert().unwrap()));
    /// ```
    pub fn invert_blinded_vartime<G: CryptoRng + ?Sized>(&self, rng: &mut G) -> Option<Self> {
        Some(self.conjugate() * self.norm().invert_blinded_vartime(rng)?)
    }
}

/// Returns `1/x mod p` for `x < p`, if there is one.
fn invert_vartime<const N: usize>(x: &[Limb; N], p: &[Limb; N]) -> Option<[Limb; N]> {
    if uint::bits_vartime(x) == 0 {
        return None;
    }
    let mut state = State { remainders: [*p, *x], cofactors: [[0; N], uint::from_limb(1)] };
    // Each round lowers a remainder, and they meet at their greatest common divisor.
    while state.remainders[0] != state.remainders[1] {
        let bits = state.remainders.each_ref().map(|value| uint::bits_vartime(value));
        let longest = bits[0].max(bits[1]);
        match batch(state.remainders.each_ref().map(|value| leading_bits(value, longest))) {
            IDENTITY => state.take_shifted(bits),
            matrix => state.apply(matrix, longest.div_ceil(LIMB_BITS)),
        }
    }
    (state.remainders[1] == uint::from_limb(1)).then_some(state.cofactors[1])
}

/// A product of steps. Row `[keep, take]` turns its remainder into `keep·own − take·other`, and
/// its cofactor into `keep·own + take·other`.
type Matrix = [[u32; 2]; 2];

const IDENTITY: Matrix = [[1, 0], [1, 0]];

/// Takes steps on 64-bit approximations for as long as both stay at least `2^32`.
///
/// The old values are combinations of the new ones by the matrix's entries, so those are below
/// `2^32`. The bits that were cut off are worth less than `take` in a row's result, and so cannot
/// make it negative or zero.
fn batch([mut a, mut b]: [u64; 2]) -> Matrix {
    const FLOOR: u64 = 1 << 32;
    let step = |own: &mut u64, row: &mut [u32; 2], other: u64, [keep, take]: [u32; 2]| {
        let quotient = small_quotient(*own - FLOOR, other);
        *own -= u64::from(quotient) * other;
        *row = [row[0] + quotient * take, row[1] + quotient * keep];
        quotient != 0
    };
    let [mut a_row, mut b_row] = IDENTITY;
    if a.min(b) >= FLOOR {
        step(&mut a, &mut a_row, b, b_row);
        while step(&mut b, &mut b_row, a, a_row) && step(&mut a, &mut a_row, b, b_row) {}
    }
    [a_row, b_row]
}

/// Returns `⌊dividend/divisor⌋` for a divisor of at least `2^32`.
///
/// Five in six of Euclid's quotients are below 8, and 32-bit ARM divides in software.
#[inline(always)]
fn small_quotient(mut dividend: u64, divisor: u64) -> u32 {
    if LIMB_BITS == 64 || dividend >> 3 >= divisor {
        return (dividend / divisor) as u32;
    }
    let mut quotient = 0;
    for bit in [2, 1, 0] {
        if dividend >> bit >= divisor {
            dividend -= divisor << bit;
            quotient |= 1 << bit;
        }
    }
    quotient
}

/// Returns `⌊value·2^(64 − bits)⌋`, for a `value` below `2^bits`.
fn leading_bits(value: &[Limb], bits: usize) -> u64 {
    let limbs = bits.div_ceil(LIMB_BITS);
    let window = (1..=128 / LIMB_BITS).fold(0, |window, depth| {
        window << LIMB_BITS | limbs.checked_sub(depth).map_or(0, |i| u128::from(value[i]))
    });
    (window << (limbs * LIMB_BITS - bits) >> 64) as u64
}

struct State<const N: usize> {
    remainders: [[Limb; N]; 2],
    cofactors: [[Limb; N]; 2],
}

impl<const N: usize> State<N> {
    /// Applies a batch to remainders that fit in `limbs` limbs.
    fn apply(&mut self, matrix: Matrix, limbs: usize) {
        let matrix = matrix.map(|row| row.map(Limb::from));

        let [a, b] = &mut self.remainders;
        let mut carries = [(0, 0, false); 2];
        for (a, b) in a.iter_mut().zip(b).take(limbs) {
            let old = [*a, *b];
            [*a, *b] = array::from_fn(|i| {
                let ([keep, take], (kept_carry, taken_carry, borrow)) = (matrix[i], carries[i]);
                let (kept, kept_carry) = mul_add(keep, old[i], kept_carry, 0);
                let (taken, taken_carry) = mul_add(take, old[1 - i], taken_carry, 0);
                let (limb, borrow) = sub_borrow(kept, taken, borrow);
                carries[i] = (kept_carry, taken_carry, borrow);
                limb
            });
        }

        // A row sums to less than 2^33, so a cofactor grows by two limbs at most.
        let [u, v] = &mut self.cofactors;
        let used = (0..N).rfind(|&i| u[i] | v[i] != 0).map_or(0, |top| top + 1);
        let mut carries = [(0, 0); 2];
        for (u, v) in u.iter_mut().zip(v).take(used + 2) {
            let old = [*u, *v];
            [*u, *v] = array::from_fn(|i| {
                let ([keep, take], (kept_carry, sum_carry)) = (matrix[i], carries[i]);
                let (kept, kept_carry) = mul_add(keep, old[i], kept_carry, 0);
                let (limb, sum_carry) = mul_add(take, old[1 - i], kept, sum_carry);
                carries[i] = (kept_carry, sum_carry);
                limb
            });
        }
    }

    /// Takes one step by a power of two, for remainders of the given lengths that are too close
    /// together or too far apart for a batch.
    #[cold]
    fn take_shifted(&mut self, bits: [usize; 2]) {
        let larger = usize::from(uint::sub(&self.remainders[0], &self.remainders[1]).1);
        let shift = bits[0].abs_diff(bits[1]).saturating_sub(1);
        let [remainder, cofactor] =
            [&self.remainders, &self.cofactors].map(|pair| shift_left(&pair[1 - larger], shift));
        self.remainders[larger] = uint::sub(&self.remainders[larger], &remainder).0;
        self.cofactors[larger] = uint::add(&self.cofactors[larger], &cofactor, false).0;
    }
}

/// Returns `value·2^shift`, which must fit.
fn shift_left<const N: usize>(value: &[Limb; N], shift: usize) -> [Limb; N] {
    let (mut shifted, mut carry) = ([0; N], 0);
    for (shifted, &limb) in shifted[shift / LIMB_BITS..].iter_mut().zip(value) {
        (*shifted, carry) = mul_add(limb, 1 << (shift % LIMB_BITS), carry, 0);
    }
    shifted
}
