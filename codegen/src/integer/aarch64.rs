//! Products on AArch64, a row at a time, for cores with fast multipliers.
//!
//! A row adds its low halves in one carry chain and its high halves in another. That is two
//! additions for each MUL and UMULH, the least possible, and an out-of-order core overlaps the chains.

use super::reducer::Reducer;
use super::scalar::{Carry, Scalar};
use crate::machine::Value;
use crate::prelude::*;

pub fn product(s: &mut Scalar, x: &[Value], y: &[Value]) -> Vec<Value> {
    let mut t = vec![None; x.len() + y.len()];
    for (i, &word) in x.iter().enumerate() {
        add_row(s, &mut t[i..=i + y.len()], word, y, Start::Plain);
    }
    t.into_iter().flatten().collect()
}

pub fn mul_add(s: &mut Scalar, x: &[Value], y: &[Value], a: &[Value], b: &[Value]) -> Vec<Value> {
    // A power of two is a shift, whose words do not overlap.
    if let ([factor], []) = (x, b)
        && let Some(factor @ 2..) = s.program.known(*factor).filter(|x| x.is_power_of_two())
    {
        let start = 64 - factor.ilog2() as usize;
        let word = |i: usize| s.extract([i.checked_sub(1).map(|i| y[i]), y.get(i).copied()], start);
        let shifted: Vec<Value> = (0..=y.len()).map(word).collect();
        return s.add(&shifted, a, y.len() + 1);
    }
    let mut t = window(a, x.len() + y.len());
    for (i, &word) in x.iter().enumerate() {
        let start = b.get(i).copied().map_or(Start::Plain, Start::Adding);
        add_row(s, &mut t[i..=i + y.len()], word, y, start);
    }
    t.into_iter().flatten().collect()
}

pub fn square(s: &mut Scalar, x: &[Value], spare_bit: bool) -> Vec<Value> {
    if spare_bit { square_by_doubled_operand(s, x) } else { square_by_doubled_sum(s, x) }
}

/// Row `i` multiplies `x[i]` by itself and by twice the words above it, so no long chain is left for the
/// end. `2x` must be no longer than `x`.
fn square_by_doubled_operand(s: &mut Scalar, x: &[Value]) -> Vec<Value> {
    let (n, mut t) = (x.len(), vec![None; 2 * x.len()]);
    let doubled: Vec<Value> = (2..n).map(|j| s.extract([Some(x[j - 1]), Some(x[j])], 63)).collect();
    for i in 0..n {
        let next = x.get(i + 1).map(|&word| s.binary("add", word, word));
        let row = [&x[i..=i], next.as_slice(), &doubled[i.min(doubled.len())..]].concat();
        add_row(s, &mut t[2 * i..=i + n], x[i], &row, Start::Plain);
    }
    t.into_iter().flatten().collect()
}

/// Twice the products below the diagonal, plus those on it.
fn square_by_doubled_sum(s: &mut Scalar, x: &[Value]) -> Vec<Value> {
    let n = x.len();
    let mut t = vec![None; 2 * n];
    for i in 0..n - 1 {
        add_row(s, &mut t[2 * i + 1..=i + n], x[i], &x[i + 1..], Start::Plain);
    }
    let cross: Vec<Value> = t.into_iter().flatten().collect();
    let low = s.binary("mul", x[0], x[0]);
    let doubled = s.add(&cross, &cross, 2 * n - 1);
    let upper = doubled.into_iter().zip(1..).map(|(word, place): (Value, usize)| {
        let half = s.binary(["mul", "umulh"][place % 2], x[place / 2], x[place / 2]);
        s.add_word(Some(word), Some(half), Carry { uses: place > 1, sets: true })
    });
    [low].into_iter().chain(upper).collect()
}

pub fn divide(s: &mut Scalar, t: &[Value], digits: usize, reducer: &Reducer) -> [Vec<Value>; 2] {
    let n = reducer.len();
    let mut sum = window(&t[..n], 2 * n);
    let q = (0..digits).map(|i| cancel_word(s, &mut sum[i..=i + n], reducer)).collect();
    let quotient: Vec<Value> = sum[digits..].iter().flatten().copied().collect();
    let (low, high) = quotient.split_at(n - digits);
    [q, if t.len() > n { [low, &s.add(high, &t[n..], digits + 1)].concat() } else { quotient }]
}

/// Product and reduction alternate, which hides the wait for each digit, and keeps `n + 1` words live.
///
/// Those hold less than `R + (B − 1)(y + p + 1)`, where `B` is the range of a word. Unless that
/// `fits`, each row has a top word of its own, and their sum a bit of overflow.
pub fn montgomery(
    s: &mut Scalar,
    [low, high]: [&[Value]; 2],
    [x, y]: [&[Value]; 2],
    reducer: &Reducer,
    fits: bool,
) -> Vec<Value> {
    let n = x.len();
    let (mut t, mut overflow) = (window(low, 2 * n), None);
    for (i, &word) in x.iter().enumerate() {
        add_row(s, &mut t[i..=i + n], word, y, Start::Plain);
        let top = t[i + n].take_if(|_| !fits);
        cancel_word(s, &mut t[i..=i + n], reducer);
        if !fits {
            overflow.inspect(|&bit| s.carry_if_set(bit));
            let carry = Carry { uses: overflow.is_some(), sets: true };
            t[i + n] = Some(s.add_word(t[i + n], top, carry));
            overflow = Some(s.add_word(None, None, Carry { uses: true, sets: false }));
        }
    }
    let quotient: Vec<Value> = t[n..].iter().chain([&overflow]).flatten().copied().collect();
    if high.is_empty() { quotient } else { s.add(&quotient, high, quotient.len()) }
}

/// Adds the multiple of `p` that cancels the first word of `t`, and returns its digit.
fn cancel_word(s: &mut Scalar, t: &mut [Option<Value>], reducer: &Reducer) -> Value {
    let first = t[0].expect("a row fills its words");
    let q = reducer.digit(s, first);
    let start = if reducer.zeros == 0 { Start::Cancelling } else { Start::Plain };
    if q != first {
        // The rest of the row before hides this multiplication.
        s.program.hoist_last();
    }
    add_row(s, &mut t[reducer.zeros..], q, &reducer.words, start);
    q
}

/// The words of `low`, and room up to `len` for those that are yet to come.
fn window(low: &[Value], len: usize) -> Vec<Option<Value>> {
    (0..len).map(|i| low.get(i).copied()).collect()
}

/// What happens in the lowest word of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Plain,
    /// One more word is added there.
    Adding(Value),
    /// The sum there is known to be zero, so it needs no multiplication, and is not written.
    Cancelling,
}

/// Adds `word·y` to `t`, which has one word more than `y` and must hold the sum.
fn add_row(s: &mut Scalar, t: &mut [Option<Value>], word: Value, y: &[Value], start: Start) {
    let (top, cancels) = (y.len(), start == Start::Cancelling);
    if cancels {
        s.carry_if_set(t[0].expect("a word to cancel"));
    }
    let mut carrying = cancels;
    let mut add = |s: &mut Scalar, place: usize, term: Option<Value>| {
        if !carrying && (t[place].is_none() || term.is_none()) {
            t[place] = t[place].or(term);
        } else {
            let carry = Carry { uses: carrying, sets: place < top };
            t[place] = Some(s.add_word(t[place], term, carry));
            carrying = carry.sets;
        }
    };

    for (place, &other) in y.iter().enumerate().skip(usize::from(cancels)) {
        let low = s.low_product(word, other);
        add(s, place, low);
    }
    let high = high_product(s, word, y[top - 1]);
    add(s, top, high);

    if let Start::Adding(addend) = start {
        add(s, 0, Some(addend));
    }
    for place in 1..top {
        let high = high_product(s, word, y[place - 1]);
        add(s, place, high);
    }
    add(s, top, None);
    // Constant factors can leave a word untouched.
    for word in &mut t[..=top] {
        word.get_or_insert_with(|| s.program.constant(0));
    }
}

/// Returns the high word of `x·y`, unless `y` is a constant that leaves none.
fn high_product(s: &mut Scalar, x: Value, y: Value) -> Option<Value> {
    (!matches!(s.program.known(y), Some(0 | 1))).then(|| s.binary("umulh", x, y))
}
