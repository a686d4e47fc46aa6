//! The vector engine's kernels: Fp2 in a reduced radix, one part in each NEON lane.
//!
//! An element is an array of `(re, im)` limbs. [`Shape`] defines them and proves the bounds.

mod block;
mod border;
mod plan;
mod product;
mod schoolbook;
mod shape;
mod shared;
mod sum;

pub use shape::Shape;

use super::kernel::Kernel;
use crate::machine::{Draft, Isa, Program, Value};
use crate::neon::{Form, Limb, Multiplier, Neon, Sign};
use crate::prelude::*;
use plan::{Operation, Plan, Vectors};
use product::Product;

pub fn generate(isa: Isa, shape: &Shape, kernel: Kernel) -> Option<Draft> {
    let mut neon = Neon::new(isa);
    let mut product = |vectors, operation| {
        montgomery(&mut neon, shape, Plan::new(isa, vectors, operation, shape))
    };
    match kernel {
        Kernel::Mul => product(Vectors::Narrow, Operation::Multiply),
        Kernel::Square => product(Vectors::Narrow, Operation::Square),
        Kernel::WideMul | Kernel::WideSquare if !plan::suits_wide_vectors(isa, shape) => {
            return None;
        }
        Kernel::WideMul => product(Vectors::Wide, Operation::Multiply),
        Kernel::WideSquare => product(Vectors::Wide, Operation::Square),
        Kernel::Add => sum::tight(&mut neon, shape, Sign::Plus),
        Kernel::Sub => sum::tight(&mut neon, shape, Sign::Minus),
        Kernel::LazyAdd => sum::lazy(&mut neon, shape, &[Sign::Plus]),
        Kernel::LazySub => sum::lazy(&mut neon, shape, &[Sign::Minus]),
        Kernel::LazyAddSub => sum::lazy(&mut neon, shape, &[Sign::Plus, Sign::Minus]),
        Kernel::Reduce | Kernel::Product | Kernel::Reduction => return None,
    }
    Some(neon.finish())
}

/// The product divided by `R`, with the reduction fused into its columns.
///
/// If `p ≡ −1` modulo the radix, each digit of the Montgomery quotient `q` is just a column's low
/// bits. Dropping those bits subtracts `q`, and what remains to add is `q·(p + 1)`.
fn montgomery(neon: &mut Neon, shape: &Shape, plan: Plan) {
    let &Shape { radix, limbs, digits, zeros, .. } = shape;
    let mut border =
        border::columns(&mut neon.program, plan.operation, plan.limbs..limbs).into_iter();
    let mut product = Product::new(plan);
    let (mut columns, mut q): (Vec<Value>, Vec<Limb>) = Default::default();
    for k in 0..digits + limbs {
        let sum = product.add_column(neon, k, border.next().flatten(), Sign::Plus);
        let terms: Vec<_> = (1..limbs)
            .rev()
            .filter_map(|j| Some((*q.get(k.checked_sub(j)?)?, multiplier(neon, shape, j)?)))
            .collect();
        let sum = plan.add_terms(neon, sum, &terms);
        if zeros < 2 && k % 2 == 0 && (2..=digits).contains(&k) {
            // Digits that were made one by one now share a register.
            let pair = neon.join(q[k - 2].pair, q[k - 1].pair);
            q.splice(k - 2..k, [0, 1].map(|half| Limb { pair, half }));
        }

        // Digits are not negative. The result's limbs are centred on zero, which halves them.
        let nearest = k > digits;
        columns.push(match (sum, columns.last()) {
            (Some(sum), Some(&below)) => neon.add_shifted(Form::Column, sum, below, radix, nearest),
            (None, Some(&below)) => neon.shift_right(Form::Column, below, radix, nearest),
            (sum, None) => sum.expect("the first column has a product"),
        });

        // Columns are packed in twos, unless the next one already needs this digit.
        let (index, count) = if k < digits { (k, digits) } else { (k - digits, limbs) };
        let (form, packed) = match index % 2 {
            _ if k < digits && zeros < 2 => (Form::Limb, neon.narrow(columns[k], None)),
            0 if index + 1 < count => continue,
            0 => (Form::Limb, neon.narrow(columns[k], None)),
            _ => (Form::Pair, neon.narrow(columns[k - 1], Some(columns[k]))),
        };
        if k >= digits {
            // The top limb has no carry to lose, because the result is tight.
            let result = match form {
                Form::Limb => packed,
                _ => neon.signed_remainder(form, packed, radix),
            };
            neon.program.output(result, Program::RESULT, 16 * (index / 2), form.bytes());
        } else if zeros > 0 {
            let pair = neon.remainder(form, packed, radix);
            q.extend((0..form.bytes() / 8).map(|half| Limb { pair, half }));
        } else {
            let neg_inverse = constant(neon, shape, limbs + 1);
            let digit = neon.mul_low(packed, neg_inverse);
            q.push(Limb { pair: neon.remainder(form, digit, radix), half: 0 });
            let term = (q[k], constant(neon, shape, 0));
            columns[k] = neon.mul_add(Some(columns[k]), Sign::Plus, &[term]).expect("a sum");
        }
    }
    neon.program.spread_scalars();
}

/// The limb of the multiplier at `index`, unless it is zero.
fn multiplier(neon: &mut Neon, shape: &Shape, index: usize) -> Option<Multiplier> {
    (shape.constants[index] != 0).then(|| constant(neon, shape, index))
}

/// One of the shape's constants, above its low zeros.
fn constant(neon: &mut Neon, shape: &Shape, index: usize) -> Multiplier {
    let lane = (index - shape.zeros) % 4;
    Multiplier::Lane(neon.constants(&shape.constants[index - lane..]), lane)
}
