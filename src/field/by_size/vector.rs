//! Montgomery products on NEON, in a reduced radix.
//!
//! The operands are split into `L` limbs of `w` bits, and `R' = 2^(w·L)`. Three products follow, in
//! which no column waits for another: `t = a·b`, the low half `q` of `t·(−1/p)`, and the high half of
//! `q·p`. Carries run only between them. A column of `t + q·p` has at most `2L` terms below `2^(2w)`.

use super::MAX_LINEAR_WORDS;
use super::kernels::{self, Size};
use super::neon::{Block, Columns, MAX_BLOCK, Neon, Part};
use crate::field::integer::limb::{LIMB_BITS, Limb};
use crate::field::integer::montgomery;
use crate::field::integer::uint::each;
use crate::field::{Modulus, arch};
use sike_arm_common::sizes::{BLOCK_LIMBS, GUARD_COLUMNS};

/// Two nested `each!` from zero, spelled out, so that every shift in the body is by a constant.
macro_rules! each_limb {
    ($block:ident in 0, $blocks:expr; $i:ident in 0, $limbs:expr => $body:block) => {
        each_limb!($block, $blocks, [0 1 2 3] {
            each_limb!($i, $limbs, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
                20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37] $body);
        })
    };
    ($index:ident, $end:expr, [$($value:literal)*] $body:block) => {$(
        if const { $value < $end } {
            let $index: usize = $value;
            $body
        }
    )*};
}

/// Returns whether NEON does `count` Montgomery products, each of so many word `products`, faster than
/// the scalar multiplier. That needs `row` more of them for each digit, in all its reductions.
///
/// NEON takes half a cycle for a product of limbs, a third more for its loads and stores, and more for
/// each limb's carries.
pub const fn is_faster(words: usize, products: usize, count: usize, row: usize) -> bool {
    let scalar = (count * products + words * row) * arch::WORD_PRODUCT_CYCLES;
    let limbs = (words * LIMB_BITS).div_ceil(29);
    let vector = limbs * limbs * (products + words * words) / (words * words) * 2 / 3
        + arch::LIMB_CARRY_CYCLES * limbs;
    limbs >= *BLOCK_LIMBS.start() && count * vector < scalar
}

/// How `N` words become limbs.
struct Layout<const N: usize>;

impl<const N: usize> Layout<N> {
    /// `w`: the most bits for which `2L·2^(2w)` leaves room for a carry in 64. `L` is at most 30, 114 or 152.
    const RADIX: usize = match N * LIMB_BITS {
        ..=870 => 29,
        871..=3192 => 28,
        _ => 27,
    };
    const MASK: u32 = (1 << Self::RADIX) - 1;
    const BLOCKS: usize = (N * LIMB_BITS).div_ceil(Self::RADIX * MAX_BLOCK);
    const LIMBS: usize = Self::BLOCKS * Self::VALUE;
    /// Each operand is shifted left by this, so that dividing by `R'` is dividing by `R`.
    const SHIFT: usize = (Self::LIMBS * Self::RADIX - N * LIMB_BITS) / 2;

    const fn fits(blocks: usize, room: usize) -> bool {
        blocks == Self::BLOCKS && room >= Self::VALUE
    }

    /// Returns the limbs of `x·2^shift`.
    #[inline(always)]
    const fn split<const B: usize, const C: usize>(x: &[Limb; N], shift: usize) -> [Block<C>; B] {
        let mut blocks = [Block::ZERO; B];
        each_limb!(block in 0, B; i in 0, Self::VALUE => {
            // Counted from N words below x, so that no place is negative.
            let at = (block * Self::VALUE + i) * Self::RADIX + N * LIMB_BITS - shift;
            let (index, offset) = ((at / LIMB_BITS).wrapping_sub(N), at % LIMB_BITS);
            let mut bits = word(x, index) >> offset;
            if offset + Self::RADIX > LIMB_BITS {
                bits |= word(x, index.wrapping_add(1)) << (LIMB_BITS - offset);
            }
            blocks[block].0[i] = bits as u32 & Self::MASK;
        });
        blocks
    }

    /// Returns the low `L` limbs of the sum of `columns`.
    #[inline(always)]
    fn carry<const B: usize, const C: usize>(columns: &[u64]) -> [Block<C>; B] {
        let (mut blocks, mut sum) = ([Block::ZERO; B], 0);
        each_limb!(block in 0, B; i in 0, Self::VALUE => {
            sum = (sum >> Self::RADIX) + columns[block * Self::VALUE + i];
            blocks[block].0[i] = sum as u32 & Self::MASK;
        });
        blocks
    }

    /// Returns `carry` plus the sum of `L` columns, which is below `2R`, as words and a top bit.
    #[inline(always)]
    fn join<const B: usize>(columns: &[u64], mut carry: u64) -> ([Limb; N], Limb) {
        let mut wide = [[0; N]; 2];
        let words = wide.as_flattened_mut();
        each_limb!(block in 0, B; i in 0, Self::VALUE => {
            let place = block * Self::VALUE + i;
            let (index, offset) = (place * Self::RADIX / LIMB_BITS, place * Self::RADIX % LIMB_BITS);
            let sum = carry + columns[place];
            let limb = Limb::from(sum as u32 & Self::MASK);
            words[index] |= limb << offset;
            if offset + Self::RADIX > LIMB_BITS {
                words[index + 1] = limb >> (LIMB_BITS - offset);
            }
            carry = sum >> Self::RADIX;
        });
        (wide[0], wide[1][0] | carry as Limb)
    }

    /// Returns the limbs of `−1/p mod R'`: those that make `1 + q·p` end in zeros.
    const fn neg_inverse<const B: usize, const C: usize>(
        p: &[Block<C>; B],
        low_limb: u32,
    ) -> [Block<C>; B] {
        let (mut q, mut sum, k) = ([Block::ZERO; B], 1, Self::VALUE);
        each!(column in 0, Self::LIMBS => {
            each!(i in 0, column => {
                let j = column - i;
                sum += q[i / k].0[i % k] as u64 * p[j / k].0[j % k] as u64;
            });
            let limb = (sum as u32).wrapping_mul(low_limb) & Self::MASK;
            q[column / k].0[column % k] = limb;
            sum = (sum + limb as u64 * p[0].0[0] as u64) >> Self::RADIX;
        });
        q
    }
}

/// The limbs in a block. Their number is even, so `SHIFT` is exact.
impl<const N: usize> Size for Layout<N> {
    const VALUE: usize = (N * LIMB_BITS).div_ceil(Self::RADIX * Self::BLOCKS).next_multiple_of(2);
}

/// Returns a word of `x`, which has zeros on both sides.
#[inline(always)]
const fn word(x: &[Limb], index: usize) -> Limb {
    if index < x.len() { x[index] } else { 0 }
}

/// Returns `a·b/R mod p`, or `a²/R mod p` if there is no `b`.
#[inline(always)]
pub fn mul<M: Modulus<N>, const N: usize>(
    neon: Neon,
    a: &[Limb; N],
    b: Option<&[Limb; N]>,
) -> [Limb; N] {
    // Stable Rust cannot compute one constant parameter from another. These are the count of blocks
    // and the room in each, all of which must be filled.
    macro_rules! with_blocks {
        ($($count:literal * $room:literal),*) => {$(
            if const { Layout::<N>::fits($count, $room) } {
                return match b {
                    Some(b) => product::<M, N, $count, $room>(neon, a, b),
                    None => square::<M, N, $count, $room>(neon, a),
                };
            }
        )*};
    }
    with_blocks!(1 * 20, 1 * 28, 1 * 40, 2 * 40, 3 * 40, 4 * 40);
    unreachable!("four blocks hold the longest modulus")
}

#[inline(never)]
fn product<M: Modulus<N>, const N: usize, const B: usize, const C: usize>(
    neon: Neon,
    a: &[Limb; N],
    b: &[Limb; N],
) -> [Limb; N] {
    let a = Layout::<N>::split::<B, C>(a, Layout::<N>::SHIFT);
    let b = Layout::<N>::split::<B, C>(b, Layout::<N>::SHIFT);
    let mut room = Columns::new();
    reduce::<M, N, B, C>(neon, tiles::<N, B, C>(neon, &mut room, [&a, &b], |_, _| Some(Part::All)))
}

#[inline(never)]
fn square<M: Modulus<N>, const N: usize, const B: usize, const C: usize>(
    neon: Neon,
    a: &[Limb; N],
) -> [Limb; N] {
    let a = Layout::<N>::split::<B, C>(a, Layout::<N>::SHIFT);
    let mut room = Columns::new();
    let t = tiles::<N, B, C>(neon, &mut room, [&a, &a], |i, j| (i == j).then_some(Part::Square));
    if B > 1 {
        let mut doubled = a;
        doubled.iter_mut().flat_map(|block| &mut block.0).for_each(|limb| *limb *= 2);
        add_tiles::<N, B, C>(neon, t, [&a, &doubled], |i, j| (i < j).then_some(Part::All));
    }
    reduce::<M, N, B, C>(neon, t)
}

/// Returns the sum, over each two blocks, of the part of their product that `part` names.
#[inline(always)]
fn tiles<'a, const N: usize, const B: usize, const C: usize>(
    neon: Neon,
    room: &'a mut Columns<B>,
    [a, b]: [&[Block<C>; B]; 2],
    part: impl Fn(usize, usize) -> Option<Part>,
) -> &'a mut [u64] {
    if let (1, Some(part)) = (B, part(0, 0)) {
        return neon.columns::<Layout<N>, B, C>(part, room, [&a[0], &b[0]]);
    }
    let sum = room.zeroed(2 * Layout::<N>::LIMBS);
    add_tiles::<N, B, C>(neon, sum, [a, b], part);
    sum
}

/// Adds that to `sum`.
#[inline(always)]
fn add_tiles<const N: usize, const B: usize, const C: usize>(
    neon: Neon,
    sum: &mut [u64],
    [a, b]: [&[Block<C>; B]; 2],
    part: impl Fn(usize, usize) -> Option<Part>,
) {
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            if let Some(part) = part(i, j) {
                neon.add_columns::<Layout<N>, C>(
                    part,
                    &mut sum[(i + j) * Layout::<N>::VALUE..],
                    [a, b],
                );
            }
        }
    }
}

/// Returns `t/R' mod p`, for `t < p·R'`.
#[inline(always)]
fn reduce<M: Modulus<N>, const N: usize, const B: usize, const C: usize>(
    neon: Neon,
    t: &mut [u64],
) -> [Limb; N] {
    let (k, limbs, radix) = (Layout::<N>::VALUE, Layout::<N>::LIMBS, Layout::<N>::RADIX);
    let [p, neg_inverse] = const {
        // This is evaluated for the sizes that are never run, too.
        &if Layout::<N>::fits(B, C) {
            let p = Layout::<N>::split::<B, C>(&M::PARAMS.p, 0);
            [p, Layout::<N>::neg_inverse(&p, M::PARAMS.neg_inverse as _)]
        } else {
            [[Block::ZERO; B]; 2]
        }
    };

    let low = Layout::<N>::carry::<B, C>(t);
    let mut room = Columns::new();
    let q = tiles::<N, B, C>(neon, &mut room, [neg_inverse, &low], |i, j| {
        (i + j < B).then_some(if i + j + 1 == B { Part::Low } else { Part::All })
    });
    let q = Layout::<N>::carry::<B, C>(q);
    add_tiles::<N, B, C>(neon, t, [p, &q], |i, j| {
        (i + j + 1 >= B).then_some(if i + j + 1 == B { Part::High } else { Part::All })
    });

    // The low half is a multiple of R'. Its top two columns fall short of that by less than 2^11
    // units of the top one, so rounding them up gives its carry.
    let (low, high) = t.split_at(limbs);
    let [below, top]: &[u64; GUARD_COLUMNS] = low.last_chunk().expect("a block is longer");
    let corner = |i: usize| u64::from(p[i - 1].0[k - 1]) * u64::from(q[B - 1 - i].0[k - 1]);
    let below = below + (1..B).map(corner).sum::<u64>();
    let carry = (top + (below >> radix) + u64::from(Layout::<N>::MASK)) >> radix;
    let (words, top_bit) = Layout::<N>::join::<B>(high, carry);
    if const { N <= MAX_LINEAR_WORDS } {
        kernels::settle::<M, N>(&words, top_bit)
    } else {
        montgomery::reduce_once(&words, top_bit != 0, const { &M::PARAMS.p })
    }
}
