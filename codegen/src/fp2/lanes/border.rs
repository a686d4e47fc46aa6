//! The products of an element's top limbs, on AArch64's scalar multiplier.
//!
//! While NEON multiplies the low limbs of both operands, every second issue slot is idle. The scalar
//! unit fills those with the border of the product: the terms that have one of the few limbs above.
//! Its columns reach the vector unit through the frame.

use super::plan::Operation;
use super::shape::Shape;
use crate::machine::{Class, Isa, Program, Unit, Value};
use crate::neon::Sign;
use crate::prelude::*;
use core::ops::Range;

/// A limb's real and imaginary part.
type Complex = [Value; 2];

/// Returns the first limb of the border.
///
/// The border is as wide as the general registers can hold, and as the idle slots can serve: one for
/// each of NEON's multiplications, and in a product two more a limb, beside its shuffles. If Karatsuba's
/// method is to split what is left, that must be even.
pub fn start(operation: Operation, shape: &Shape) -> usize {
    let n = shape.limbs;
    let (held, shuffles) = if operation == Operation::Multiply { (4, 2 * n) } else { (6, 0) };
    let reduction = shape.digits * shape.row();
    let suits = |&inner: &usize| {
        let scalar = (n * n - inner * inner) * if operation == Operation::Multiply { 4 } else { 2 };
        let vector = operation.direct_multiplications(Isa::AArch64, inner) + reduction + shuffles;
        scalar <= vector && (inner % 2 == 0 || operation.direct_levels(Isa::AArch64, inner) == 0)
    };
    (n.saturating_sub(held).max(1)..n).find(suits).unwrap_or(n)
}

/// Returns, for each column of the product, the sum of its terms that have a limb in `border`.
///
/// The border's limbs stay in registers, and all the others pass by them once.
pub fn columns(
    program: &mut Program,
    operation: Operation,
    border: Range<usize>,
) -> Vec<Option<Value>> {
    let mut sums = Sums { program, parts: vec![[None; 2]; 2 * border.end] };
    let doubled: Vec<(usize, Complex)> = (border.clone())
        .filter(|_| operation == Operation::Square)
        .map(|i| (i, sums.doubled_limb(i)))
        .collect();

    let mut columns = vec![None; border.start];
    for j in (0..border.end).filter(|_| !border.is_empty()) {
        let in_border = j.checked_sub(border.start);
        if operation == Operation::Square {
            // A term off the diagonal stands for its mirror image too.
            sums.add_row(&doubled[in_border.map_or(0, |row| row + 1)..], Program::A, j);
            if let Some(row) = in_border {
                sums.add_diagonal(doubled[row]);
            }
        } else {
            let sides = [[Program::A, Program::B], [Program::B, Program::A]];
            for &[held, passing] in &sides[..if in_border.is_some() { 1 } else { 2 }] {
                let row: Vec<_> = border.clone().map(|i| (i, sums.limb(held, i))).collect();
                sums.add_row(&row, passing, j);
            }
        }
        let last = if j + 1 < border.end { border.start } else { border.end - 1 };
        for parts in &sums.parts[columns.len()..=last + j] {
            columns.push(Some(sums.program.park(parts.map(|sum| sum.expect("a term")))));
        }
    }
    columns
}

/// The real and the imaginary part of each column, so far.
struct Sums<'a> {
    program: &'a mut Program,
    parts: Vec<[Option<Value>; 2]>,
}

impl Sums<'_> {
    fn limb(&mut self, base: Value, index: usize) -> Complex {
        [0, 4].map(|part| self.program.input(Class::General, base, 8 * index + part, 4))
    }

    fn doubled_limb(&mut self, index: usize) -> Complex {
        let parts = self.limb(Program::A, index);
        parts.map(|x| self.program.define(Class::General, Unit::Scalar, "add w%0, w%1, w%1", &[x]))
    }

    /// Adds each limb of `row`, which comes with its index, times limb `j` of the operand at `base`.
    fn add_row(&mut self, row: &[(usize, Complex)], base: Value, j: usize) {
        let y = self.limb(base, j);
        // Going round the sums gives each multiplication time to finish.
        for (x_part, y_part) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let sign = if x_part & y_part == 1 { Sign::Minus } else { Sign::Plus };
            for &(i, x) in row {
                self.mul_add(i + j, x_part ^ y_part, sign, [x[x_part], y[y_part]]);
            }
        }
    }

    /// Adds the square of the limb at `index`, given its double.
    fn add_diagonal(&mut self, (index, [twice_re, _]): (usize, Complex)) {
        let [re, im] = self.limb(Program::A, index);
        self.mul_add(2 * index, 0, Sign::Plus, [re, re]);
        self.mul_add(2 * index, 1, Sign::Plus, [twice_re, im]);
        self.mul_add(2 * index, 0, Sign::Minus, [im, im]);
    }

    /// The first term of each sum must be positive.
    fn mul_add(&mut self, column: usize, part: usize, sign: Sign, factors: [Value; 2]) {
        let (sum, unit) = (&mut self.parts[column][part], Unit::ScalarMultiply);
        let name = if sign == Sign::Plus { "smaddl" } else { "smsubl" };
        *sum = Some(match *sum {
            Some(sum) => {
                self.program.update(sum, unit, format!("{name} x%0, w%1, w%2, x%0"), &factors)
            }
            None => self.program.define(Class::General, unit, "smull x%0, w%1, w%2", &factors),
        });
    }
}
