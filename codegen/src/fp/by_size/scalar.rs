//! Scalar kernels for any modulus: whole operations for short ones, and tiles for long ones.
//!
//! A whole operation's constants are `p`, then `p + 1` in as many words, then `−1/p` modulo a word.

use super::family::{Family, Key};
use crate::fp::start;
use crate::integer::{Carry, Reducer, Scalar};
use crate::machine::{Draft, Isa, Program, Signature, Value};
use crate::prelude::*;
use sike_arm_common::sizes::{MAX_LINEAR_BITS, MAX_TILE_BITS, MAX_UNROLLED_WORDS};

pub fn families(isa: Isa) -> Vec<Family> {
    let (linear, tiles) =
        (up_to(MAX_LINEAR_BITS / isa.word_bits()), up_to(MAX_TILE_BITS / isa.word_bits()));
    let shaped = tiles.iter().flat_map(|&key| (1..key.size).map(move |shape| Key { shape, ..key }));
    let products: Vec<Key> = up_to(MAX_UNROLLED_WORDS).into_iter().chain(shaped).collect();
    // Only UMAAL's squaring gains from a spare bit.
    let squares = |keys: &[Key]| -> Vec<Key> {
        let spare = keys.iter().filter(|_| isa != Isa::AArch64).map(|key| key.with_option());
        keys.iter().copied().chain(spare).collect()
    };
    let both_widths: Vec<Key> = tiles.iter().flat_map(|&key| [key, key.with_option()]).collect();
    let family = |name: &'static str, keys: &[Key], generate| Family {
        name,
        is_tile: name.ends_with("tile"),
        keys: keys.into(),
        generate,
    };
    vec![
        family("add", &linear, |isa, key| whole(isa, key, add)),
        family("sub", &linear, |isa, key| whole(isa, key, sub)),
        family("mul", &products, |isa, key| whole(isa, key, mul)),
        family("square", &squares(&products), |isa, key| whole(isa, key, square)),
        family("mul_tile", &both_widths, |isa, key| tile(isa, key, mul_tile)),
        family("square_tile", &tiles, |isa, key| tile(isa, key, square_tile)),
        family("digit_tile", &tiles, |isa, key| tile(isa, key, digit_tile)),
    ]
}

/// The last subtraction of a product on NEON.
pub fn settle_family(isa: Isa) -> Family {
    let keys = up_to(MAX_LINEAR_BITS / isa.word_bits());
    Family { name: "settle", is_tile: false, keys, generate: |isa, key| whole(isa, key, settle) }
}

fn up_to(size: usize) -> Vec<Key> {
    (1..=size).map(Key::plain).collect()
}

fn whole(isa: Isa, key: Key, body: fn(&mut Scalar, Key) -> Vec<Value>) -> Draft {
    let mut s = start(isa, key.size);
    let result = body(&mut s, key);
    s.output(Program::RESULT, 0, &result);
    s.finish()
}

fn tile(isa: Isa, key: Key, body: fn(&mut Scalar, Key) -> [Vec<Value>; 2]) -> Draft {
    let mut s = Scalar::new(isa, Signature::InMemory);
    let [sum, carry] = body(&mut s, key);
    s.output(Program::SUM, 0, &sum);
    s.output(Program::CARRY, 0, &carry);
    s.finish()
}

fn inputs<const COUNT: usize>(
    s: &mut Scalar,
    bases: [Value; COUNT],
    n: usize,
) -> [Vec<Value>; COUNT] {
    bases.map(|base| s.input(base, 0, n))
}

fn add(s: &mut Scalar, Key { size: n, .. }: Key) -> Vec<Value> {
    let [a, b] = inputs(s, [Program::A, Program::B], n);
    let sum = s.add(&a, &b, n + 1);
    reduce_once(s, &sum)
}

/// Returns `a + b[0]·R` modulo `p`, for a value below `2p`.
fn settle(s: &mut Scalar, Key { size: n, .. }: Key) -> Vec<Value> {
    let words = [s.input(Program::A, 0, n), s.input(Program::B, 0, 1)].concat();
    reduce_once(s, &words)
}

fn sub(s: &mut Scalar, Key { size: n, .. }: Key) -> Vec<Value> {
    let [a, b, p] = inputs(s, [Program::A, Program::B, Program::CONSTANTS], n);
    s.sub_modulo(&a, &b, &p)
}

fn mul(s: &mut Scalar, Key { size: n, shape: zeros, .. }: Key) -> Vec<Value> {
    let ([a, b], reducer) = (inputs(s, [Program::A, Program::B], n), reducer(s, n, zeros));
    let quotient = s.montgomery(&[], [&a, &b], &reducer, false);
    reduce_once(s, &quotient)
}

fn square(s: &mut Scalar, Key { size: n, shape: zeros, option }: Key) -> Vec<Value> {
    let (square, reducer) = (square_operand(s, n, option), reducer(s, n, zeros));
    let [_, quotient] = s.divide(&square, n, &reducer);
    reduce_once(s, &quotient)
}

fn square_operand(s: &mut Scalar, n: usize, spare_bit: bool) -> Vec<Value> {
    let a = s.input(Program::A, 0, n);
    s.square(&a, spare_bit)
}

fn reducer(s: &mut Scalar, n: usize, zeros: usize) -> Reducer {
    let start = if zeros == 0 { 0 } else { n + zeros };
    Reducer {
        zeros,
        words: s.input(Program::CONSTANTS, start, n - zeros),
        neg_inverse: s.input(Program::CONSTANTS, 2 * n, 1)[0],
    }
}

/// Returns `x mod p`, for an `x < 2p` that has a word more than `p`.
fn reduce_once(s: &mut Scalar, x: &[Value]) -> Vec<Value> {
    let p = s.input(Program::CONSTANTS, 0, x.len() - 1);
    s.reduce_once(x, &p)
}

fn mul_tile(s: &mut Scalar, Key { size, option, .. }: Key) -> [Vec<Value>; 2] {
    let n = size << usize::from(option);
    let [carry, a] = inputs(s, [Program::CARRY, Program::A], size);
    let [sum, b] = inputs(s, [Program::SUM, Program::B], n);
    let mut low = s.mul_add(&a, &b, &sum, &carry);
    let high = low.split_off(n);
    [low, high]
}

/// The doubling and the addition each hand one bit of carry to the next tile.
fn square_tile(s: &mut Scalar, Key { size: n, .. }: Key) -> [Vec<Value>; 2] {
    let (square, sum) = (square_operand(s, n, false), s.input(Program::SUM, 0, 2 * n));
    let (mut total, mut carries) = (sum.clone(), s.input(Program::CARRY, 0, 2));
    for (addend, carry) in [sum, square].iter().zip(&mut carries) {
        s.carry_if_set(*carry);
        total = s.add_with_carry(&total, addend, 2 * n);
        *carry = s.add_word(None, None, Carry { uses: true, sets: false });
    }
    [total, carries]
}

/// Rows of two blocks are long enough to hide the wait for each digit.
fn digit_tile(s: &mut Scalar, Key { size: n, .. }: Key) -> [Vec<Value>; 2] {
    let [low, words] = inputs(s, [Program::SUM, Program::A], 2 * n);
    let reducer = Reducer { zeros: 0, words, neg_inverse: s.input(Program::B, 0, 1)[0] };
    let [q, quotient] = s.divide(&low, n, &reducer);
    [[&q, &quotient[..n]].concat(), quotient[n..].into()]
}
