//! From the words of Fp to a vector engine's limbs, and back.
//!
//! The two forms have Montgomery radices that differ by a small power of two. The way back takes that
//! in its stride, as a shift and one row of products.

use super::Lanes;
use crate::field::integer::limb::{LIMB_BITS, Limb, SignedDoubleLimb, mul_add};
use crate::field::integer::uint::{self, each};
use crate::field::integer::unrolled::rows;
use crate::field::integer::{montgomery, small};
use crate::field::{Fp, Fp2, Modulus};
use core::ops::Range;
use sike_arm_common::sizes::carried_limbs;

/// The words of the longest modulus with an engine, and one more.
const MAX_WORDS: usize = 1024 / LIMB_BITS + 1;

/// The greatest power of two for which [`Lanes::nearest_multiple`] fits its sums in 64 bits.
const MAX_EXPONENT: isize = 29;

/// The bits below the point in those sums.
const FRACTION_BITS: usize = 32;

/// `each!` over the limbs, spelled out so that every shift is a constant. There are at most `⌈1026/24⌉`.
macro_rules! each_limb {
    ($index:ident in 0, $end:expr => $body:block) => {
        const { assert!($end <= 43) };
        rows!(
            $index, $end, $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21
            22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42
        )
    };
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: usize, const D: usize>
    Lanes<M, N, L, W, D>
{
    /// The logarithm of `R'/R`.
    pub(super) const EXCESS: isize = (W * D) as isize - (N * LIMB_BITS) as isize;

    /// Cuts two integers below `p` into the limbs of a factor. It is not tight: only its carried limbs
    /// are centred on zero.
    #[inline(always)]
    pub(in crate::field::engine) const fn cut([re, im]: [&[Limb; N]; 2]) -> Self {
        let mut limbs = [[0; 2]; L];
        each_limb!(i in 0, L => {
            limbs[i] = [Self::digit(re, i), Self::digit(im, i)];
        });
        // Most shapes carry none, and then the loop is not even compiled.
        if const { carried_limbs(L, W).start == L - 1 } {
            return Self::new(limbs);
        }
        Self::new(limbs).centred(const { carried_limbs(L, W) })
    }

    /// Centres these limbs on zero, each by a carry to the next.
    #[inline(always)]
    pub(super) const fn centred(mut self, indices: Range<usize>) -> Self {
        each!(part in 0, 2 => {
            each!(i in indices.start, indices.end => {
                let carry = (self.limbs[i][part] + Self::HALF) >> W;
                self.limbs[i][part] -= carry << W;
                self.limbs[i + 1][part] += carry;
            });
        });
        self
    }

    #[inline(always)]
    const fn digit(words: &[Limb; N], i: usize) -> i32 {
        let (index, shift) = (i * W / LIMB_BITS, i * W % LIMB_BITS);
        let mut bits = if index < N { words[index] >> shift } else { 0 };
        if shift + W > LIMB_BITS && index + 1 < N {
            bits |= words[index + 1] << (LIMB_BITS - shift);
        }
        bits as i32 & ((1 << W) - 1)
    }

    /// Returns whether [`Self::join`] takes this `power`. No other than 0 leads to a field that
    /// does not store `x·R`.
    pub(in crate::field::engine) const fn can_join(power: isize) -> bool {
        match power * Self::EXCESS {
            _ if M::BY_SHAPE.folds => power == 0,
            exponent @ ..=-2 => exponent >= -(LIMB_BITS as isize) && !uint::top_bit(&M::PARAMS.p),
            exponent => matches!(exponent, 0..=MAX_EXPONENT),
        }
    }

    /// Returns the integers of a tight or [cut](Self::cut) element times `(R'/R)^POWER`, modulo `p`.
    #[inline(never)]
    pub(in crate::field::engine) fn join<const POWER: isize>(&self) -> Fp2<Fp<M, N>> {
        debug_assert!(Self::can_join(POWER));
        Fp2::from_stored([self.join_part::<POWER>(0), self.join_part::<POWER>(1)])
    }

    /// For the part `x` and the factor `2^e`, this adds a multiple of `p` that leaves less than `±p`.
    ///
    /// - If `e ≥ 0`, it is the one nearest to `−2^e·x`.
    /// - Otherwise it is within `±B·p/2`, where `B` is the range of a word, and makes `B·2^e·x` a multiple
    ///   of `B`. The quotient is within `±(1.5·2^e + 0.5)p`.
    ///
    /// That multiple is written as `(q − 2^bias)·p`, so that `q` is an unsigned word.
    #[inline(always)]
    fn join_part<const POWER: isize>(&self, part: usize) -> [Limb; N] {
        let (k, exponent) = (const { &M::PARAMS }, const { POWER * Self::EXCESS });
        let divides = exponent < 0;
        let shift = exponent.rem_euclid(LIMB_BITS as isize) as usize;
        let bias = if divides { LIMB_BITS - 1 } else { shift + 1 };
        let mut t = self.shifted_less_multiple(part, shift, bias);

        let q = match divides {
            true => t[0].wrapping_mul(k.neg_inverse),
            false => ((1 << bias) - self.nearest_multiple::<POWER>(part)) as Limb,
        };
        let mut carry = 0;
        each!(i in 0, N => {
            (t[i], carry) = mul_add(q, k.p[i], t[i], carry);
        });
        t[N] = t[N].wrapping_add(carry);
        let words = t[usize::from(divides)..].first_chunk().expect("there is a word more");
        montgomery::add_back(words, t[N].cast_signed() < 0, &k.p)
    }

    /// Returns `2^shift·x − 2^bias·p` for the part `x`, in two's complement and `N + 1` words.
    #[inline(always)]
    fn shifted_less_multiple(&self, part: usize, shift: usize, bias: usize) -> [Limb; MAX_WORDS] {
        let limb = |i: usize| if i < L { i64::from(self.limbs[i][part]) } else { 0 };
        let (mut words, mut done, mut sum) = ([0; MAX_WORDS], 0, 0);
        // A 64-bit word takes its limbs in twos.
        let group = LIMB_BITS / 32;
        each_limb!(i in 0, L => {
            if i.is_multiple_of(group) {
                let place = i * W + shift;
                if place / LIMB_BITS > done {
                    words[done] = Self::take_word(&mut sum, done, bias);
                    done += 1;
                }
                let above = if group == 2 { limb(i + 1) << W } else { 0 };
                sum += SignedDoubleLimb::from(limb(i) + above) << (place % LIMB_BITS);
            }
        });
        each!(index in done, N + 1 => {
            words[index] = Self::take_word(&mut sum, index, bias);
        });
        words
    }

    /// Takes the word at `index` of `2^bias·p` from `sum`, and shifts out the lowest word of that.
    #[inline(always)]
    fn take_word(sum: &mut SignedDoubleLimb, index: usize, bias: usize) -> Limb {
        let word = |i: usize| if i < N { M::PARAMS.p[i] } else { 0 };
        let below = if index > 0 { word(index - 1) >> (LIMB_BITS - bias) } else { 0 };
        let total = *sum - SignedDoubleLimb::from(word(index) << bias | below);
        *sum = total >> LIMB_BITS;
        total as Limb
    }

    /// Returns `2^e·x/p` for the part `x`, with an error below 1.
    ///
    /// Rounding adds at most 1/2. Each of the top three limbs adds at most 1/8, since it is within
    /// `±2^29` and its weight is truncated. The others are below `2^(2 − 2W)·p` together.
    #[inline(always)]
    fn nearest_multiple<const POWER: isize>(&self, part: usize) -> i64 {
        const { assert!(W <= 29) };
        let weights = const { Self::top_weights(POWER * Self::EXCESS) };
        let mut sum: i64 = 1 << (FRACTION_BITS - 1);
        each!(i in 0, weights.len() => {
            sum = sum.wrapping_add(weights[i].wrapping_mul(self.limbs[L - 1 - i][part].into()));
        });
        sum >> FRACTION_BITS
    }

    /// Returns the weight of each top limb, times `2^exponent/p`, in fixed point and modulo `2^64`.
    const fn top_weights(exponent: isize) -> [i64; 3] {
        let (k, mut weights) = (&M::PARAMS, [0; 3]);
        let leading = small::leading_word(&k.p, k.bits) as u128;
        each!(i in 0, weights.len() => {
            let bit = (W * (L - 1 - i) + FRACTION_BITS + 64) as isize + exponent - k.bits as isize;
            if matches!(exponent, 0..=MAX_EXPONENT) && bit >= 0 {
                weights[i] = ((1 << bit) / leading) as i64;
            }
        });
        weights
    }
}
