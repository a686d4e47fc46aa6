//! Random programs on words so small that every operand can be tried. No false claim may be proved.

use super::{Claim, Goal, prove};
use crate::algebra::{Algebra, Dyadic, Interval, Logic, Point, Polynomial};
use fastrand::Rng;

const BITS: i32 = 3;
const PROGRAMS: usize = 4000;

/// A kernel in the small: an odd modulus, two operands below it, and the steps that kernels take.
struct Program {
    algebra: Algebra,
    p: Polynomial,
    words: Vec<Polynomial>,
    carry: Polynomial,
}

impl Program {
    fn new(rng: &mut Rng) -> Self {
        let mut algebra = Algebra::new();
        let p = algebra.odd_input(Interval { low: 3.into(), high: Dyadic::ones(BITS) });
        let [a, b] = [(); 2].map(|()| algebra.input_below(&p));
        let (inverse, constant) = (algebra.negated_inverse(&p, BITS), rng.i128(0..1 << BITS));
        let words = vec![inverse, constant.into(), Polynomial::ZERO, p.clone(), a, b];
        let mut program = Self { algebra, p, words, carry: Polynomial::ZERO };
        (0..rng.usize(1..10)).for_each(|_| program.step(rng));
        program
    }

    /// Any word, but more often a late one.
    fn word(&self, rng: &mut Rng) -> Polynomial {
        self.words[rng.usize(..self.words.len()).max(rng.usize(..self.words.len()))].clone()
    }

    fn step(&mut self, rng: &mut Rng) {
        let [x, y, z] = [(); 3].map(|()| self.word(rng));
        let (Self { algebra, words, carry, .. }, ones) = (self, Dyadic::ones(BITS).into());
        let word = match rng.usize(..8) {
            kind @ 0..3 => {
                let addend = if kind == 0 { y } else { -y + &ones };
                let carry_in = if rng.bool() { carry.clone() } else { i128::from(kind > 0).into() };
                let (high, low) = algebra.divide(&(x + &addend + &carry_in), BITS);
                *carry = high;
                low
            }
            3 => {
                let sum = algebra.tight_product(&x, &y) + &z;
                let (high, low) = algebra.divide(&sum, BITS);
                words.push(high);
                low
            }
            4 => algebra.choose(carry, [x, y]),
            5 => {
                let mask = if rng.bool() { carry.clone() - &1.into() } else { y };
                let logic = [Logic::And, Logic::Or, Logic::Xor][rng.usize(..3)];
                algebra.bitwise(logic, [&x, &mask], BITS)
            }
            6 => {
                // As EXTR does.
                let (high, by) = (algebra.settled(&(x - &z), BITS), rng.i32(0..BITS));
                algebra.cut(&high, by).1.scaled(BITS - by) + &algebra.cut(&y, by).0
            }
            _ => algebra.divide(&x, rng.i32(1..BITS)).0,
        };
        words.push(word);
    }

    /// The values of `x` and of the modulus, for all operands.
    fn values(&self, x: &Polynomial) -> Vec<[i128; 2]> {
        let mut values = Vec::new();
        for p in (3..1 << BITS).step_by(2) {
            let inverse = (0..1 << BITS).find(|i| (i * p + 1) % (1 << BITS) == 0).unwrap();
            for (a, b) in (0..p * p).map(|pair| (pair / p, pair % p)) {
                let point =
                    Point::new(&self.algebra, |atom| [p, a, b, inverse][atom.index()].into());
                values.push([point.value(x).integer().try_into().unwrap(), p]);
            }
        }
        values
    }
}

#[test]
fn only_true_claims_are_proved() {
    let (rng, mut proved) = (&mut Rng::with_seed(0x51ce), [0; 5]);
    for index in 0..PROGRAMS {
        let program = Program::new(rng);
        let other = [Polynomial::ZERO, program.word(rng), program.carry.clone().scaled(BITS)];
        let x = program.words.last().unwrap().clone() - &other[rng.usize(..3)];
        let x = if rng.bool() { x } else { -x };
        let values = program.values(&x);
        let least = values.iter().map(|[x, _]| *x).min().unwrap();
        let holds = |claim: &dyn Fn(i128, i128) -> bool| values.iter().all(|&[x, p]| claim(x, p));
        let claims = [
            (least, Claim::NotNegative, true),
            (least, Claim::Zero, holds(&|x, _| x == least)),
            (0, Claim::MultipleOfOdd(program.p.clone()), holds(&|x, p| x % p == 0)),
            (0, Claim::MultipleOfPower(BITS - 1), holds(&|x, _| x % (1 << (BITS - 1)) == 0)),
            (least + 1, Claim::NotNegative, false),
        ];
        for ((offset, claim, is_true), proved) in claims.into_iter().zip(&mut proved) {
            let claims = vec![(String::new(), x.clone() - &offset.into(), claim)];
            let is_proved = prove(&program.algebra, &Goal { line: 0, claims }).is_ok();
            assert!(is_true || !is_proved, "program {index} has a false proof");
            *proved += usize::from(is_proved);
        }
    }
    // Otherwise a prover that proves nothing would pass.
    assert!(proved[..4].iter().all(|&count| count > PROGRAMS / 20), "{proved:?}");
}
