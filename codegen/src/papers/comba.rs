//! The AArch64 kernels of section 3.2 and section 6: Comba's product under Karatsuba levels, and
//! the shifted wide-radix reduction of Bos and Friedberger (ARITH 2017).

use crate::integer::{Carry, Scalar};
use crate::machine::{Program, Value};
use crate::modulus::Modulus;
use crate::prelude::*;

/// The longest operands that Comba's method multiplies directly.
const COMBA_WORDS: usize = 3;

/// Spreads the multiplications among the carry chains. On Cortex-A53 each keeps the multiplier busy
/// for three or four cycles, in which other instructions are free.
pub fn pace(program: &mut Program) {
    const GAP: usize = 4;
    // Any further, and their results would be spilled.
    const REACH: usize = 48;
    program.pace(GAP, REACH, |text| text.starts_with("mul ") || text.starts_with("umulh "));
}

/// Returns `a·b` by additive Karatsuba, for operands of one length.
pub fn product(s: &mut Scalar, a: &[Value], b: &[Value]) -> Vec<Value> {
    let (n, half) = (a.len(), a.len().div_ceil(2));
    if n <= COMBA_WORDS {
        return comba(s, a, b);
    }
    let low = product(s, &a[..half], &b[..half]);
    let [(a_sum, a_carry), (b_sum, b_carry)] = [a, b].map(|x| {
        let mut sum = s.add(&x[..half], &x[half..], half + 1);
        let carry = sum.pop().expect("the carry's word");
        (sum, carry)
    });

    // The sums have a carry bit each, whose terms are added under masks.
    let mut middle = product(s, &a_sum, &b_sum);
    middle.push(s.binary("and", a_carry, b_carry));
    for (carry, other) in [(a_carry, &b_sum), (b_carry, &a_sum)] {
        let mask = s.op("neg", &[Some(carry)], "");
        let upper = s.add_masked(&middle[half..], other, mask);
        middle.splice(half.., upper);
    }

    let middle = s.sub(&middle, &low);
    let high = product(s, &a[half..], &b[half..]);
    let middle = s.sub(&middle, &high);
    let upper = s.add(&[&low[half..], &high].concat(), &middle, 2 * n - half);
    [&low[..half], &upper].concat()
}

/// Returns `a·b`, a column at a time.
fn comba(s: &mut Scalar, a: &[Value], b: &[Value]) -> Vec<Value> {
    let column = |k: usize| {
        (k.saturating_sub(b.len() - 1)..a.len().min(k + 1)).map(|i| (a[i], b[k - i])).collect()
    };
    scan_columns(s, &(0..a.len() + b.len() - 1).map(column).collect::<Vec<_>>())
}

/// Sums columns of products in a three-word accumulator. The total must fit in one word more than
/// there are columns.
///
/// Each MUL and UMULH comes before the additions of the product before it, which so cost nothing.
fn scan_columns(s: &mut Scalar, columns: &[Vec<(Value, Value)>]) -> Vec<Value> {
    let mut pairs = columns.iter().flatten();
    let mut multiply = |s: &mut Scalar| {
        pairs.next().map(|&(x, y)| ["mul", "umulh"].map(|name| Some(s.binary(name, x, y))))
    };
    let mut ahead = multiply(s);
    let (mut words, mut sum) = (Vec::new(), [None; 3]);
    for (k, column) in columns.iter().enumerate() {
        for _ in column {
            let [low, high] = core::mem::replace(&mut ahead, multiply(s)).expect("a product");
            if sum[0].is_none() {
                sum = [low, high, None];
                continue;
            }
            // A high half is at most 2^64 − 2, so alone with a carry it cannot overflow.
            let overflows = sum[1].is_some() && k + 1 < columns.len();
            sum[0] = Some(s.add_word(sum[0], low, Carry { uses: false, sets: true }));
            sum[1] = Some(s.add_word(sum[1], high, Carry { uses: true, sets: overflows }));
            if overflows {
                sum[2] = Some(s.add_word(sum[2], None, Carry { uses: true, sets: false }));
            }
        }
        words.extend(sum[0]);
        sum = [sum[1], sum[2], None];
    }
    words.extend(sum[0]);
    words
}

/// Returns `t/R` modulo `p`, below `2p`, for `t < p·R`.
///
/// With `p + 1 = m·2^e2`, each block of digits is multiplied by the odd `m` alone, and the product
/// is shifted into place. That skips the zero bits of `p + 1`, and not just its zero words.
pub fn shifted_reduction(s: &mut Scalar, modulus: &Modulus) -> Vec<Value> {
    let n = modulus.bits().div_ceil(64);
    let (zeros, shift) = (modulus.zero_bits() / 64, modulus.zero_bits() % 64);
    let odd = (&modulus.p + 1u8) >> modulus.zero_bits();
    let m = s.constant(&odd, odd.bits().div_ceil(64) as usize);

    let mut t = s.input(Program::A, 0, 2 * n);
    for start in (0..n).step_by(zeros + 1) {
        let mut q = t[start..n.min(start + zeros + 1)].to_vec();
        if let [first, .., last] = &mut q[..]
            && start + zeros < n
        {
            // The first digit's product reaches into the last digit's word.
            let low = s.binary("mul", *first, m[0]);
            *last = s.op("add", &[Some(*last), Some(low)], &format!(", lsl #{shift}"));
        }
        let unshifted = if q.len() == m.len() { product(s, &q, &m) } else { comba(s, &q, &m) };
        let at = start + zeros;
        let shifted: Vec<Value> = (0..(unshifted.len() + 1).min(2 * n - at))
            .map(|i| {
                let (above, below) =
                    (unshifted.get(i).copied(), i.checked_sub(1).map(|i| unshifted[i]));
                match above {
                    Some(word) if shift == 0 => word,
                    _ if shift == 0 => s.program.constant(0),
                    _ => s.extract([below, above], 64 - shift),
                }
            })
            .collect();
        let upper = s.add(&t[at..], &shifted, 2 * n - at);
        t.splice(at.., upper);
    }
    t.split_off(n)
}
