//! Products on 32-bit ARM, from UMAAL.
//!
//! With `B = 2³²`, UMAAL gives `x·y + a + b ≤ (B − 1)² + 2(B − 1) = B² − 1`, in two registers. So it
//! can absorb any two words of a column and never loses a carry, in whatever order products come.

use super::reducer::Reducer;
use super::scalar::{Carry, Scalar};
use crate::machine::{Class, Operand, Unit, Value};
use crate::prelude::*;

/// Rows in a strip. Five multipliers, five sums, a carry and a word of the other operand leave two
/// of the fourteen registers for pointers.
const STRIP: usize = 5;

/// Rows in a strip of a kernel that needs more pointers.
const NARROW_STRIP: usize = 4;

/// The most words of `p + 1`, other than zeros, that a reduction holds all at once.
const SPARSE_WORDS: usize = 3;

/// Returns the low and the high word of `x·y` plus the `addends`, whose registers those take.
pub fn mul_add_word(s: &mut Scalar, [x, y]: [Value; 2], addends: [Option<Value>; 2]) -> [Value; 2] {
    let accumulates = addends != [None; 2];
    let [low, high] = addends.map(|addend| Operand {
        read: accumulates.then(|| addend.unwrap_or_else(|| s.program.constant(0))),
        write: Some(s.program.fresh(Class::General)),
    });
    let text = format!("{} r%0, r%1, r%2, r%3", if accumulates { "umaal" } else { "umull" });
    s.program.push(
        Unit::ScalarMultiply,
        text,
        vec![low, high, Operand::reading(x), Operand::reading(y)],
    );
    [low, high].map(|operand| operand.write.expect("it is written"))
}

/// An integer in the making: for each weight, the words that have yet to be added.
pub struct Columns(Vec<Vec<Value>>);

impl Columns {
    /// Starts `len` columns from the words of `initial`.
    pub fn new(initial: &[Value], len: usize) -> Self {
        Self((0..len).map(|i| initial.get(i).copied().into_iter().collect()).collect())
    }

    /// Adds `x·y` at `column`, absorbing its two newest words, which are likely in registers.
    pub fn mul_add(&mut self, s: &mut Scalar, column: usize, x: Value, y: Value) {
        let (newest, next) = (self.0[column].pop(), self.0[column].pop());
        let [low, high] = mul_add_word(s, [x, y], [next, newest]);
        self.0[column].push(low);
        self.0[column + 1].push(high);
    }

    /// Adds `held·streamed` at `column`, reading each word of `streamed` once.
    ///
    /// This is operand caching (Hutter and Wenger, CHES 2011): each step loads one word of the
    /// operand and one of the sum, and stores one, for as many products as `held` has words.
    pub fn add_strip(&mut self, s: &mut Scalar, column: usize, held: &[Value], streamed: &[Value]) {
        let head = s.program.code.len();
        for (j, &y) in streamed.iter().enumerate() {
            for (i, &x) in held.iter().enumerate() {
                self.mul_add(s, column + i + j, x, y);
            }
        }
        // Cortex-M4 overlaps adjacent loads.
        if !streamed.is_empty() {
            s.program.preload(head, held.iter().copied());
        }
    }

    /// Adds `x·y`, in strips of `x`.
    pub fn add_product(&mut self, s: &mut Scalar, x: &[Value], y: &[Value]) {
        for rows in strips(x.len(), STRIP) {
            self.add_strip(s, rows.start, &x[rows], y);
        }
    }

    /// Adds the multiple of `p` that cancels the first `digits` columns, and returns its digits.
    fn cancel(&mut self, s: &mut Scalar, digits: usize, reducer: &Reducer) -> Vec<Value> {
        let nonzero = reducer.words.iter().filter(|&&word| s.program.known(word) != Some(0));
        if reducer.zeros > 0 && nonzero.count() <= SPARSE_WORDS {
            return self.cancel_by_columns(s, digits, reducer);
        }
        let needs_pointer = s.program.is_in_memory(reducer.words[0]);
        let mut q = Vec::new();
        for rows in strips(digits, if needs_pointer { NARROW_STRIP } else { STRIP }) {
            // The first words of the multiplier reach the strip's own digits, and go row by row.
            let (near, far) = reducer.words.split_at(rows.len().saturating_sub(reducer.zeros));
            for row in rows.clone() {
                q.push(reducer.digit(s, self.word(row)));
                self.add_strip(s, row + reducer.zeros, &q[row..], near);
            }
            self.add_strip(s, rows.start + reducer.zeros + near.len(), &q[rows], far);
        }
        q
    }

    /// The same for a sparse `p + 1`, whose few words stay in registers, each with its carry.
    fn cancel_by_columns(
        &mut self,
        s: &mut Scalar,
        digits: usize,
        reducer: &Reducer,
    ) -> Vec<Value> {
        let mut q = Vec::new();
        for column in 0..digits + reducer.len() - 1 {
            for (&word, place) in reducer.words.iter().zip(reducer.zeros..=column) {
                if let Some(&digit) = q.get(column - place)
                    && s.program.known(word) != Some(0)
                {
                    self.mul_add(s, column, digit, word);
                }
            }
            q.extend((column < digits).then(|| self.word(column)));
        }
        q
    }

    /// The value of a column in which all products and carries have been absorbed.
    pub fn word(&self, column: usize) -> Value {
        let [word] = self.0[column][..] else { panic!("column {column} is not finished") };
        word
    }

    /// Adds `words` from `column` on.
    pub fn add_words(&mut self, column: usize, words: &[Value]) {
        self.0[column..].iter_mut().zip(words).for_each(|(column, &word)| column.insert(0, word));
    }

    /// Adds up what is left in the columns from `start` on, and drops any carry out of the last.
    pub fn resolve(mut self, s: &mut Scalar, start: usize) -> Vec<Value> {
        let (columns, chains) = (&mut self.0[start..], s.program.code.len());
        let zero = s.program.constant(0);
        while let Some(first) = columns.iter().position(|column| column.len() > 1) {
            let [a, b] = [(); 2].map(|()| -> Vec<Value> {
                columns[first..].iter_mut().map(|column| column.pop().unwrap_or(zero)).collect()
            });
            let sum = s.add(&a, &b, columns.len() - first);
            columns[first..].iter_mut().zip(sum).for_each(|(column, word)| column.push(word));
        }
        s.program.hoist_chains(chains);
        columns.concat()
    }
}

/// Splits `rows` rows into the fewest strips of at most `width`, as evenly as possible.
fn strips(rows: usize, width: usize) -> impl Iterator<Item = core::ops::Range<usize>> {
    let count = rows.div_ceil(width);
    (0..count).map(move |i| (i * rows).div_ceil(count)..((i + 1) * rows).div_ceil(count))
}

pub fn product(s: &mut Scalar, x: &[Value], y: &[Value]) -> Vec<Value> {
    let mut t = Columns::new(&[], x.len() + y.len());
    t.add_product(s, x, y);
    t.resolve(s, 0)
}

pub fn mul_add(s: &mut Scalar, x: &[Value], y: &[Value], a: &[Value], b: &[Value]) -> Vec<Value> {
    let mut t = Columns::new(a, x.len() + y.len());
    for rows in strips(x.len(), NARROW_STRIP) {
        // Each row's first product has room for one more word.
        t.add_words(rows.start, b.get(rows.clone()).unwrap_or_default());
        t.add_strip(s, rows.start, &x[rows], y);
    }
    t.resolve(s, 0)
}

/// Returns `x·y + a`, for a short constant `x` and an `a` as long as `y`. No product takes the high word
/// of another in its row, for which Cortex-A15 would wait longer than an addition takes.
pub fn mul_add_apart(s: &mut Scalar, x: &[Value], y: &[Value], a: &[Value]) -> Vec<Value> {
    let mut t = Columns::new(a, x.len() + y.len());
    for (row, &factor) in x.iter().enumerate().rev() {
        if s.program.known(factor) == Some(1) {
            t.add_words(row, y);
            continue;
        }
        let mut highs = Vec::new();
        for (column, &word) in (row..).zip(y) {
            t.mul_add(s, column, factor, word);
            highs.extend(t.0[column + 1].pop());
        }
        t.add_words(row + 1, &highs);
    }
    t.resolve(s, 0)
}

/// Returns `a + (b & mask)`, in as many words as each has. On Cortex-M one UMAAL, by the mask's top bit, does
/// the work of an AND and an addition.
pub fn add_masked(s: &mut Scalar, a: &[Value], b: &[Value], mask: Value) -> Vec<Value> {
    let (bit, mut carry) = (s.op("lsr", &[Some(mask)], ", #31"), None);
    let word = |(&a, &b): (&Value, &Value)| {
        let [low, high] = mul_add_word(s, [bit, b], [Some(a), carry]);
        carry = Some(high);
        low
    };
    a.iter().zip(b).map(word).collect()
}

/// Row `i` multiplies `x[i]` by itself and by twice the words above it.
/// Doubling the operand, and not the sum, spares a pass over the result. With a `spare_bit` at the
/// top of `x`, the double is no longer than `x`.
pub fn square(s: &mut Scalar, x: &[Value], spare_bit: bool) -> Vec<Value> {
    let n = x.len();
    let (mut t, mut doubled) = (Columns::new(&[], 2 * n), vec![None; n + 1]);
    for rows in strips(n, STRIP) {
        for j in rows.start..n + usize::from(!spare_bit) {
            for i in rows.clone().filter(|&i| i <= j && (i, j) != (n - 1, n)) {
                // The first row doubles all but the lowest word, in one chain.
                if i == 0 && j > 0 {
                    let word = x.get(j).copied();
                    doubled[j] = Some(s.add_word(word, word, Carry { uses: j > 1, sets: true }));
                }
                let word = match j - i {
                    0 => x[j],
                    1 if i > 0 => s.binary("add", x[j], x[j]),
                    _ => doubled[j].expect("the first row has passed it"),
                };
                t.mul_add(s, i + j, x[i], word);
            }
        }
    }
    t.resolve(s, 0)
}

pub fn divide(s: &mut Scalar, t: &[Value], digits: usize, reducer: &Reducer) -> [Vec<Value>; 2] {
    let mut t = Columns::new(t, digits + reducer.len() + usize::from(t.len() > reducer.len()));
    [t.cancel(s, digits, reducer), t.resolve(s, digits)]
}

/// Returns `t/R mod p`, for `t < p·R`.
pub fn reduce(s: &mut Scalar, t: &[Value], reducer: &Reducer, p: &[Value]) -> Vec<Value> {
    // UMAAL leaves the flags alone, so the high half loses p as its words are made.
    let (n, chain) = (p.len(), s.program.code.len());
    let (high, sign) = (s.sub(&t[n..], p), s.borrow_mask());
    s.program.hoist_chains(chain);
    let mut t = Columns::new(&[&t[..n], &high, &[sign]].concat(), 2 * n + 1);
    t.cancel(s, n, reducer);
    let quotient = t.resolve(s, n);
    s.add_masked(&quotient[..n], p, quotient[n])
}

pub fn montgomery(
    s: &mut Scalar,
    [low, high]: [&[Value]; 2],
    [x, y]: [&[Value]; 2],
    reducer: &Reducer,
    fits: bool,
) -> Vec<Value> {
    let n = x.len();
    let mut t = Columns::new(low, 2 * n + usize::from(!fits));
    t.add_product(s, x, y);
    t.cancel(s, n, reducer);
    t.add_words(n, high);
    t.resolve(s, n)
}
