//! Three-point ladders, which compute `P + [k]Q`.
//!
//! Source: the right-to-left ladder of Faz-Hernández, López, Ochoa-Jiménez and
//! Rodríguez-Henríquez, IEEE Trans. Computers 67 (2018). After `i` bits it holds
//! `S = P + [k mod 2^i]Q` and `D = S − [2^i]Q`. A set bit moves `S` by `[2^i]Q` and a clear one
//! moves `D`; either way the other is the difference that the addition needs.

use super::curve::Curve;
use super::point::Point;
use crate::field::engine::Table;
use crate::field::{Engine, Factor, Field};
use subtle::{Choice, ConditionallySelectable};

/// The low `bits` bits of a little-endian integer. The count is public, and the value is not.
#[derive(Clone, Copy)]
pub struct Scalar<'a> {
    pub bytes: &'a [u8],
    pub bits: usize,
}

impl Scalar<'_> {
    pub fn is_odd(&self) -> Choice {
        Choice::from(if self.bits == 0 { 0 } else { self.bytes[0] & 1 })
    }
}

impl<'a> From<&'a [u8]> for Scalar<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 8 * bytes.len() }
    }
}

/// Returns `P + [k]Q`, given the x-coordinates of `P`, `Q` and `P − Q`.
///
/// Cost: 8M + 4S for each bit, or 7M + 4S if `4C = 1`. No `P + [j]Q` may be infinity or `(0, 0)`.
#[inline(never)]
pub fn three_point<F: Field>(curve: &Curve<F>, [p, q, d]: &[F; 3], k: Scalar) -> Point<F> {
    let mut ladder = Ladder::new(p, d, k);
    ladder.finish(curve, q)
}

/// As [`three_point`], for a `Q` whose multiples are known. Cost: 3M + 2S for each bit.
///
/// Entry `i` of the table is `(x + 1)/(x − 1)` for the x-coordinate of `[2^i]Q`, except that the
/// last is that `x` itself. The table must stop by the point of order 4, whose `x` may be 1.
#[inline(never)]
pub fn fixed_base<F: Engine>(
    curve: &Curve<F>,
    [p, _, d]: &[F; 3],
    table: &Table,
    k: Scalar,
) -> Point<F> {
    let bytes = F::table_bytes(table);
    let (ratios, last) = bytes.split_at(bytes.len() - F::TABLE_STRIDE);
    let mut ladder = Ladder::new(p, d, k);
    for ratio in ratios.chunks_exact(F::TABLE_STRIDE) {
        ladder.step(|moving, other| {
            let scaled = moving.x.lazy_minus(&moving.z).times(&F::from_table(ratio));
            Point::from_cross_terms(&moving.x.plus(&moving.z), &scaled, &other.z, &other.x)
        });
    }
    ladder.finish(curve, &F::from_table(last))
}

struct Ladder<'a, F> {
    /// `S` if the last bit was set, and `D` if not.
    moving: Point<F>,
    other: Point<F>,
    last_bit: u8,
    position: usize,
    k: Scalar<'a>,
}

impl<'a, F: Field> Ladder<'a, F> {
    #[inline(always)]
    fn new(p: &F, d: &F, k: Scalar<'a>) -> Self {
        Self { moving: Point::from_x(*p), other: Point::from_x(*d), last_bit: 1, position: 0, k }
    }

    #[inline(never)]
    fn arrange_for(&mut self, bit: u8) {
        Point::conditional_swap(
            &mut self.moving,
            &mut self.other,
            Choice::from(bit ^ self.last_bit),
        );
        self.last_bit = bit;
    }

    /// Consumes one bit. `add` moves its first argument by the current multiple of `Q`.
    #[inline(always)]
    fn step(&mut self, add: impl FnOnce(&Point<F>, &Point<F>) -> Point<F>) {
        self.arrange_for(self.k.bytes[self.position / 8] >> (self.position % 8) & 1);
        self.moving.assign(&add(&self.moving, &self.other));
        self.position += 1;
    }

    /// Consumes the remaining bits, given the x-coordinate of the current multiple of `Q`.
    #[inline(never)]
    fn finish(&mut self, curve: &Curve<F>, x: &F) -> Point<F> {
        let mut multiple = Point::from_x(*x);
        while self.position < self.k.bits {
            self.step(|moving, other| multiple.add(moving, other));
            multiple.assign(&curve.double(&multiple));
        }
        self.arrange_for(1);
        self.moving
    }
}
