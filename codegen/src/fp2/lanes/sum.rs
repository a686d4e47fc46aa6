//! Sums and differences, tight or lazy.

use super::shape::Shape;
use super::{constant, multiplier};
use crate::machine::{Program, Value};
use crate::neon::{Form, Neon, Sign};
use crate::prelude::*;

/// `a ± b`, less the nearest multiple of `p`, with its carries done.
///
/// A carry takes four cycles to pass a limb, so it ripples only within a [run](Shape::run), and the
/// runs advance together. A run's last limb gives up its own carry first, and keeps the one it gets.
pub fn tight(neon: &mut Neon, shape: &Shape, sign: Sign) {
    let (&Shape { radix, limbs, .. }, run) = (shape, shape.run(neon.program.isa));
    let top = limb_sum(neon, sign, limbs - 1);
    let quotient = quotient(neon, shape, sign, top);
    let mut known = vec![None; limbs];
    let mut uncarried = |neon: &mut Neon, index: usize| {
        *known[index].get_or_insert_with(|| {
            let sum = if index == limbs - 1 { top } else { limb_sum(neon, sign, index) };
            multiplier(neon, shape, index).map_or(sum, |limb| neon.mul_sub(sum, quotient, limb))
        })
    };

    let mut ripples = vec![None; limbs.div_ceil(run)];
    for index in (0..run).flat_map(|place| (place..limbs).step_by(run)) {
        let (is_top, is_last) = (index + 1 == limbs, (index + 1) % run == 0);
        let below = ripples[index / run].or_else(|| Some(uncarried(neon, index.checked_sub(1)?)));
        let mut limb = uncarried(neon, index);
        if is_last && !is_top {
            limb = neon.signed_remainder(Form::Limb, limb, radix);
        }
        limb = match below {
            Some(below) => neon.add_shifted(Form::Limb, limb, below, radix, true),
            None if shape.zeros > 0 => neon.add(Form::Limb, limb, Sign::Plus, quotient),
            None => limb,
        };
        if !is_last && !is_top {
            ripples[index / run] = Some(limb);
            limb = neon.signed_remainder(Form::Limb, limb, radix);
        }
        neon.program.output(limb, Program::RESULT, 8 * index, 8);
    }
}

fn limb_sum(neon: &mut Neon, sign: Sign, index: usize) -> Value {
    let [a, b] = [Program::A, Program::B].map(|base| neon.limb(base, index));
    neon.add(Form::Limb, a, sign, b)
}

/// Returns about how many times the sum holds `p`, given its `top` limb.
fn quotient(neon: &mut Neon, shape: &Shape, sign: Sign, top: Value) -> Value {
    let &Shape { radix, limbs, fraction_bits, .. } = shape;
    let mut estimate = top;
    if fraction_bits > 0 {
        let raised = neon.shift_left(Form::Limb, top, fraction_bits);
        let next = limb_sum(neon, sign, limbs - 2);
        estimate = neon.add_shifted(Form::Limb, raised, next, radix - fraction_bits, true);
    }
    let reciprocal = constant(neon, shape, limbs);
    neon.mul_high(estimate, reciprocal)
}

/// One element `a ± b` for each sign, limb by limb. Only the [carried](Shape::carried) limbs pass
/// anything on.
pub fn lazy(neon: &mut Neon, shape: &Shape, signs: &[Sign]) {
    let (&Shape { radix, limbs, .. }, carried) = (shape, shape.carried());
    let stride = (8 * limbs).next_multiple_of(16);
    let paired = if carried.is_empty() { limbs } else { carried.start } / 2 * 2;
    for index in (0..paired).step_by(2) {
        let [a, b] = [Program::A, Program::B].map(|base| neon.pair(base, index));
        for (element, &sign) in signs.iter().enumerate() {
            let sum = neon.add(Form::Pair, a, sign, b);
            neon.program.output(sum, Program::RESULT, element * stride + 8 * index, 16);
        }
    }
    for (element, &sign) in signs.iter().enumerate() {
        let mut below = None;
        for index in paired..limbs {
            let sum = limb_sum(neon, sign, index);
            let carries = carried.contains(&index);
            let mut limb =
                if carries { neon.signed_remainder(Form::Limb, sum, radix) } else { sum };
            if let Some(below) = below {
                limb = neon.add_shifted(Form::Limb, limb, below, radix, true);
            }
            below = carries.then_some(sum);
            neon.program.output(limb, Program::RESULT, element * stride + 8 * index, 8);
        }
    }
}
