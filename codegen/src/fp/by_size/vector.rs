//! NEON tiles for any modulus: the columns of a product of two blocks of limbs, with no carries.
//!
//! A register holds two neighbouring columns. A limb of `b` adds to them its product with two
//! neighbouring limbs of `a`, which start at an odd place as often as at an even one. So `a` is held
//! twice, once moved up by a limb. In memory, zeros follow a block up to a multiple of four limbs.

use super::family::{Family, Key};
use crate::machine::{Class, Draft, Isa, Program, Value};
use crate::neon::{Form, Limb, Multiplier, Neon, Sign};
use crate::prelude::*;
use alloc::collections::BTreeMap;
use core::ops::Range;
use sike_arm_common::sizes::{BLOCK_LIMBS, GUARD_COLUMNS};

pub fn families() -> Vec<Family> {
    let setting = || BLOCK_LIMBS.step_by(2).map(Key::plain);
    let adding = || setting().map(Key::with_option);
    // Only a modulus of several blocks adds product to product.
    let both =
        || setting().chain(adding().filter(|key| 2 * key.size > *BLOCK_LIMBS.end())).collect();
    let family = |name, keys, generate| Family { name, is_tile: true, keys, generate };
    vec![
        family("columns", both(), |isa, key| Tile::new(isa, key).product(0..2 * key.size)),
        family("low_columns", both(), |isa, key| Tile::new(isa, key).product(0..key.size)),
        family("square_columns", both(), |isa, key| Tile::new(isa, key).square()),
        family("high_columns", adding().collect(), |isa, key| {
            Tile::new(isa, key).product(key.size - GUARD_COLUMNS..2 * key.size)
        }),
    ]
}

/// A register that is derived from the limbs of `a`, four at a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quad {
    /// The limbs from this place on, counting a zero below the first. It is 0 or 1 modulo 4.
    At(usize),
    /// Likewise, with every second one doubled.
    Diagonal(usize),
    /// Twice the limbs from this multiple of 4 on.
    Doubled(usize),
    /// The shifts 0, 1, 0, 1.
    Steps,
}

struct Tile {
    neon: Neon,
    /// The limbs in a block.
    n: usize,
    adds: bool,
    quads: BTreeMap<Quad, Value>,
}

impl Tile {
    fn new(isa: Isa, Key { size: n, option: adds, .. }: Key) -> Self {
        Self { neon: Neon::new(isa), n, adds, quads: BTreeMap::new() }
    }

    /// Computes `columns` of `a·b`.
    fn product(self, columns: Range<usize>) -> Draft {
        let n = self.n;
        self.scan(
            columns,
            |column| rows(n, column),
            |tile, column, i| {
                let limbs = tile.neon.program.input(Class::Vector, Program::B, 16 * (i / 4), 16);
                (tile.window(Quad::At, column + 1 - i), Multiplier::Lane(limbs, i % 4))
            },
        )
    }

    /// Computes `a²`. Columns `2h` and `2h + 1` take twice the rows below `h`, and
    /// `a[h]·(a[h], 2a[h + 1])`.
    fn square(self) -> Draft {
        let n = self.n;
        self.scan(
            0..2 * n,
            |column| rows(n, column).start..column / 2 + 1,
            |tile, column, i| {
                let (window, limbs) = match 2 * i < column {
                    true => (tile.window(Quad::At, column + 1 - i), Quad::Doubled(i & !3)),
                    false => (tile.window(Quad::Diagonal, i + 1), Quad::At((i & !3) + 1)),
                };
                (window, Multiplier::Lane(tile.quad(limbs), i % 4))
            },
        )
    }

    /// Sums the `term` of each of its `rows` into each pair of `columns`.
    ///
    /// AArch64 holds all the operands, and its Cortex-A53 wants one sum at a time. ARMv7 has half the
    /// registers, so there several sums share each operand that is loaded.
    fn scan(
        mut self,
        columns: Range<usize>,
        rows: impl Fn(usize) -> Range<usize>,
        term: impl Fn(&mut Self, usize, usize) -> (Limb, Multiplier),
    ) -> Draft {
        let (together, run) = if self.neon.is_aarch64() { (1, self.n) } else { (4, 1) };
        for group in columns.step_by(2).collect::<Vec<_>>().chunks(together) {
            let mut sums: Vec<_> = group.iter().map(|&column| self.old_sum(column)).collect();
            for first in (0..self.n).step_by(run) {
                for (&column, sum) in group.iter().zip(&mut sums) {
                    let rows = rows(column).filter(|i| (first..first + run).contains(i));
                    let terms: Vec<_> = rows.map(|i| term(&mut self, column, i)).collect();
                    *sum = self.neon.mul_add(*sum, Sign::Plus, &terms);
                }
            }
            for (column, sum) in group.iter().zip(sums) {
                let sum = sum.expect("each column has a term");
                self.neon.program.output(sum, Program::SUM, 8 * column, 16);
            }
        }
        self.neon.finish()
    }

    fn old_sum(&mut self, column: usize) -> Option<Value> {
        self.adds.then(|| self.neon.program.input(Class::Vector, Program::SUM, 8 * column, 16))
    }

    /// The two limbs from `place` on, counting a zero below the first.
    fn window(&mut self, kind: fn(usize) -> Quad, place: usize) -> Limb {
        Limb { pair: self.quad(kind(place & !2)), half: place / 2 % 2 }
    }

    fn quad(&mut self, quad: Quad) -> Value {
        if let Some(&value) = self.quads.get(&quad) {
            return value;
        }
        let value = match quad {
            Quad::At(place) if place > self.n && place % 4 == 1 => self.neon.zero(),
            Quad::At(place) if place % 4 == 1 => {
                self.neon.program.input(Class::Vector, Program::A, 4 * (place - 1), 16)
            }
            Quad::At(place) => {
                let below = match place {
                    0 => self.neon.zero(),
                    _ => self.quad(Quad::At(place - 3)),
                };
                let above = self.quad(Quad::At(place + 1));
                self.neon.shift_lanes(below, above)
            }
            Quad::Diagonal(place) => {
                let (limbs, steps) = (self.quad(Quad::At(place)), self.quad(Quad::Steps));
                self.neon.shift_left_by_lanes(limbs, steps)
            }
            Quad::Doubled(index) => {
                let limbs = self.quad(Quad::At(index + 1));
                self.neon.add(Form::Pair, limbs, Sign::Plus, limbs)
            }
            Quad::Steps => self.neon.alternating_ones(),
        };
        *self.quads.entry(quad).or_insert(value)
    }
}

/// The limbs of one `n`-limb operand that reach `column` or the next.
fn rows(n: usize, column: usize) -> Range<usize> {
    column.saturating_sub(n - 1)..n.min(column + 2)
}
