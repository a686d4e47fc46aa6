//! The scalar engine's kernels: Fp2 in full words, as lazily as the modulus's spare bits allow.
//!
//! An element is its real part and then its imaginary part, each `x·R` modulo `p` in `n` words,
//! with `R` the range of `n` words.

use super::kernel::Kernel;
use crate::integer::{Reducer, Scalar};
use crate::machine::{Draft, Isa, Program, Signature, Value};
use crate::modulus::Modulus;
use crate::prelude::*;

/// The multiples of `p` below which an engine keeps its values.
///
/// | `R/p` is at least | Tight | Factor | Sums inside a product | It is reduced to below |
/// |---|---|---|---|---|
/// | 48 | `2p` | `4p` | `8p` | `2p` |
/// | 12 | `p` | `2p` | `4p` | `2p`, and loses `p` once |
/// | 3 | `p` | `p` | `2p` | likewise |
/// | 1 | `p` | `p` | `p` | `3p`, and loses `p` twice |
#[derive(Clone, Copy)]
pub struct Bounds {
    /// For a part of an element.
    pub tight: u8,
    /// For a part of a factor. If it is above `tight`, the lazy kernels do not reduce.
    pub factor: u8,
    /// Whether `R ≥ 3·factor²·p`, so that the sums inside a product need no reduction.
    has_room: bool,
}

impl Bounds {
    pub(super) fn new(isa: Isa, modulus: &Modulus) -> Self {
        let radix_bits = modulus.bits().next_multiple_of(isa.word_bits());
        let has_room =
            |factor: u8| (&modulus.p * (3 * factor * factor)).bits() <= radix_bits as u64;
        let factor = [4, 2].into_iter().find(|&factor| has_room(factor)).unwrap_or(1);
        Self { tight: factor.div_ceil(2), factor, has_room: has_room(factor) }
    }
}

pub fn generate(isa: Isa, modulus: &Modulus, bounds: Bounds, kernel: Kernel) -> Option<Draft> {
    let n = modulus.words(isa.word_bits());
    let mut field = Field { s: Scalar::new(isa, Signature::InMemory), modulus, bounds, n };
    let [lazy_add, lazy_sub]: [PartOperation; 2] = match bounds.factor > bounds.tight {
        true => [Field::lazy_add, Field::lazy_sub],
        false => [Field::add, Field::sub],
    };
    match kernel {
        Kernel::Mul => field.mul(),
        Kernel::Square => field.square(),
        Kernel::Add => field.by_parts(&[Field::add]),
        Kernel::Sub => field.by_parts(&[Field::sub]),
        Kernel::LazyAdd => field.by_parts(&[lazy_add]),
        Kernel::LazySub => field.by_parts(&[lazy_sub]),
        Kernel::LazyAddSub => field.by_parts(&[lazy_add, lazy_sub]),
        Kernel::Reduce if bounds.tight > 1 => field.by_parts(&[|f, a, _| f.lose_once(a, 1)]),
        Kernel::Reduce | Kernel::Product | Kernel::Reduction => return None,
        Kernel::WideMul | Kernel::WideSquare => return None,
    }
    Some(field.s.finish_overlapped())
}

struct Field<'a> {
    s: Scalar,
    modulus: &'a Modulus,
    bounds: Bounds,
    n: usize,
}

/// An operation on one part of each operand.
type PartOperation<'a> = fn(&mut Field<'a>, &[Value], &[Value]) -> Vec<Value>;

impl<'a> Field<'a> {
    fn parts(&mut self, base: Value) -> [Vec<Value>; 2] {
        [0, self.n].map(|start| self.s.input(base, start, self.n))
    }

    fn multiple_of_p(&mut self, multiple: u8) -> Vec<Value> {
        self.s.constant(&(&self.modulus.p * multiple), self.n)
    }

    /// Writes one element for each of `operations`.
    fn by_parts(&mut self, operations: &[PartOperation<'a>]) {
        let (a, b) = (self.parts(Program::A), self.parts(Program::B));
        for part in 0..2 {
            for (element, operation) in operations.iter().enumerate() {
                let result = operation(self, &a[part], &b[part]);
                self.s.output(Program::RESULT, (2 * element + part) * self.n, &result);
            }
        }
    }

    /// Returns `x`, less `multiple·p` if that leaves it positive, in `n` words.
    fn lose_once(&mut self, x: &[Value], multiple: u8) -> Vec<Value> {
        let modulus = self.multiple_of_p(multiple);
        self.s.reduce_once(x, &modulus)
    }

    fn lazy_add(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        self.s.add(a, b, self.n)
    }

    fn lazy_sub(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        let (difference, offset) = (self.s.sub(a, b), self.multiple_of_p(self.bounds.tight));
        self.lazy_add(&difference, &offset)
    }

    fn add(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        let sum = self.s.add(a, b, self.n + usize::from(!self.bounds.has_room));
        self.lose_once(&sum, self.bounds.tight)
    }

    fn sub(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        let modulus = self.multiple_of_p(self.bounds.tight);
        self.s.sub_modulo(a, b, &modulus)
    }

    /// Returns `factor·p − a`, for a factor `a`.
    fn negate(&mut self, a: &[Value]) -> Vec<Value> {
        let offset = self.multiple_of_p(self.bounds.factor);
        self.s.sub(&offset, a)
    }

    /// Returns `a + b` inside a product.
    fn inner_sum(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        if self.bounds.has_room { self.lazy_add(a, b) } else { self.add(a, b) }
    }

    /// Returns `a − b` inside a product.
    fn inner_difference(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        if !self.bounds.has_room {
            return self.sub(a, b);
        }
        let negated = self.negate(b);
        self.lazy_add(&negated, a)
    }

    /// Three products and two reductions. With `c = b0(a0 + a1)`, the parts are
    /// `c + (−a1)(b0 + b1)` and `c + a0(b1 − b0)`: both sums, so `c` is simply accumulated onto and
    /// no double-length subtraction is needed.
    ///
    /// With `F = factor·p` they are `a0·b0 − a1·b1 + F(b0 + b1)` and `a0·b1 + a1·b0 + F·a0`, both
    /// below `3F²`. If the inner sums are reduced, they are below `2p²`.
    fn mul(&mut self) {
        let ([a0, a1], [b0, b1]) = (self.parts(Program::A), self.parts(Program::B));
        let sum = self.inner_sum(&a0, &a1);
        let common = self.s.product(&b0, &sum);

        let (negated, sum) = (self.negate(&a1), self.inner_sum(&b0, &b1));
        self.write_reduced(0, &common, [&negated, &sum]);
        let difference = self.inner_difference(&b1, &b0);
        self.write_reduced(1, &common, [&a0, &difference]);
    }

    /// `a1·2a0` and `(a0 + a1)(a0 − a1)`. The two sums add up to `2a0 + F`, so their product is below
    /// `(3F/2)²`. If they are reduced, it is below `p²`.
    fn square(&mut self) {
        let [a0, a1] = self.parts(Program::A);
        let double = self.inner_sum(&a0, &a0);
        self.write_reduced(1, &[], [&a1, &double]);
        let (sum, difference) = (self.inner_sum(&a0, &a1), self.inner_difference(&a0, &a1));
        self.write_reduced(0, &[], [&sum, &difference]);
    }

    /// Writes `(addend + x·y)/R` as one part of the result. The reduction adds less than `p`.
    fn write_reduced(&mut self, part: usize, addend: &[Value], factors: [&[Value]; 2]) {
        let reducer = Reducer::of(&mut self.s, self.modulus);
        let mut result = self.s.montgomery(addend, factors, &reducer, self.bounds.has_room);
        if !self.bounds.has_room && !addend.is_empty() {
            let p = self.s.constant(&self.modulus.p, self.n + 1);
            result = self.s.reduce_once(&result, &p);
        }
        if self.bounds.tight == 1 {
            result = self.lose_once(&result, 1);
        }
        self.s.output(Program::RESULT, part * self.n, &result);
    }
}
