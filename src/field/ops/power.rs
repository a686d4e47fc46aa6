//! Powers. The base is always secret; the exponent may be.

use crate::field::{Arithmetic, Factor};
use subtle::{ConditionallySelectable, ConstantTimeEq};

/// The bits of an exponent that one product serves.
const WINDOW: usize = 4;

/// Up to this many bits, as in 65537, a table of powers costs more than it saves.
const SHORT_EXPONENT: usize = 24;

/// Returns `x^(2^count)`.
pub fn square_times<F: Arithmetic>(x: &F, count: usize) -> F {
    (0..count).fold(*x, |x, _| x.squared())
}

/// Returns `base^e`, given the words of a secret `e` from the least significant up.
pub fn by_secret_words<F: Arithmetic + ConditionallySelectable>(
    base: &F,
    one: &F,
    words: &[u64],
) -> F {
    by_secret_bytes(base, one, &mut words.iter().rev().flat_map(|word| word.to_be_bytes()))
}

/// Returns `base^e`, given the words of a public `e` from the least significant up.
pub fn by_public_words<F: Arithmetic>(base: &F, one: &F, words: &[u64]) -> F {
    by_public_bits(base, one, 64 * words.len(), &|i| words[i / 64] >> (i % 64) & 1 == 1)
}

/// Returns `base^e`, given the bytes of a secret `e` from the most significant down.
///
/// Each half of a byte costs four squarings, one product and a scan of the whole table.
pub fn by_secret_bytes<F: Arithmetic + ConditionallySelectable>(
    base: &F,
    one: &F,
    bytes: &mut dyn Iterator<Item = u8>,
) -> F {
    let mut table = [*one; 1 << WINDOW];
    for i in 1..table.len() {
        table[i] = table[i - 1].times(base);
    }
    let mut power = *one;
    for byte in bytes {
        for digit in [byte >> WINDOW, byte & 0xf] {
            let mut factor = *one;
            for index in 0..1 << WINDOW {
                factor.conditional_assign(&table[usize::from(index)], digit.ct_eq(&index));
            }
            power = square_times(&power, WINDOW).times(&factor);
        }
    }
    power
}

/// Returns `base^e`, for a public `e < 2^bits` whose digit of weight `2^i` is `bit(i)`.
pub fn by_public_bits<F: Arithmetic>(
    base: &F,
    one: &F,
    bits: usize,
    bit: &dyn Fn(usize) -> bool,
) -> F {
    let mut windows = Windows::new(bits, bit);
    let mut odd_powers = [*base; 1 << (WINDOW - 1)];
    if windows.width > 1 {
        let square = base.squared();
        for i in 1..odd_powers.len() {
            odd_powers[i] = odd_powers[i - 1].times(&square);
        }
    }

    // `power` is base^⌊e/2^done⌋.
    let Some((digit, mut done)) = windows.next() else { return *one };
    let mut power = odd_powers[digit / 2];
    for (digit, position) in windows {
        power = square_times(&power, done - position).times(&odd_powers[digit / 2]);
        done = position;
    }
    square_times(&power, done)
}

/// The digits of a public exponent and their positions, from the top down. Windows slide so that each
/// starts and ends with a set bit, so every digit is odd.
struct Windows<'a> {
    bit: &'a dyn Fn(usize) -> bool,
    width: usize,
    /// The highest set bit that is left.
    top: Option<usize>,
}

impl<'a> Windows<'a> {
    fn new(bits: usize, bit: &'a dyn Fn(usize) -> bool) -> Self {
        let top = (0..bits).rfind(|&i| bit(i));
        Self { bit, width: if top < Some(SHORT_EXPONENT) { 1 } else { WINDOW }, top }
    }
}

impl Iterator for Windows<'_> {
    type Item = (usize, usize);

    fn next(&mut self) -> Option<(usize, usize)> {
        let (bit, top) = (self.bit, self.top?);
        let bottom = ((top + 1).saturating_sub(self.width)..top).find(|&i| bit(i)).unwrap_or(top);
        self.top = (0..bottom).rfind(|&i| bit(i));
        Some(((bottom..=top).rev().fold(0, |digit, i| 2 * digit + usize::from(bit(i))), bottom))
    }
}
