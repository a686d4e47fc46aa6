//! What the instructions compute.

use super::Fault;
use super::cell::{self, Cell};
use super::forms::{Lane, Reading, Sign};
use super::state::{State, place};
use super::syntax::Operand;
use crate::algebra::{Algebra, Dyadic, Logic, Polynomial};
use std::ops::RangeInclusive;

impl Sign {
    fn apply(self, x: Polynomial, y: &Polynomial) -> Polynomial {
        if self == Self::Plus { x + y } else { x - y }
    }
}

/// A count of bits, which must be a constant in `range`.
fn count(x: &Polynomial, range: RangeInclusive<i32>) -> Result<i32, Fault> {
    let count = x.constant().and_then(|count| i32::try_from(count.integer()).ok());
    count.filter(|count| range.contains(count)).ok_or("a shift is not a constant in range".into())
}

impl State<'_> {
    /// One lane of the first of `operands`, modulo `2^bits`, with any shift that follows it.
    fn source(
        &mut self,
        operands: &[Operand],
        lane: usize,
        bits: i32,
    ) -> Result<Polynomial, Fault> {
        let len = bits as usize / 32;
        let x = match operands[0] {
            Operand::Immediate(value) if u128::from(value) >> bits == 0 => i128::from(value).into(),
            Operand::Immediate(_) => return Err("an immediate is too large".into()),
            Operand::Element(at) => cell::number(self.algebra, &self.registers[at..=at])?,
            ref register => {
                cell::number(self.algebra, &self.registers[place(register)][lane * len..][..len])?
            }
        };
        match operands.get(1) {
            Some(&Operand::Shift(by)) => Ok(x.scaled(count(&i128::from(by).into(), 0..=bits - 1)?)),
            _ => Ok(x),
        }
    }

    /// The same, as the integer that it stands for.
    fn integer(
        &mut self,
        operands: &[Operand],
        lane: usize,
        (reading, bits): (Reading, i32),
    ) -> Result<Polynomial, Fault> {
        let x = self.source(operands, lane, bits)?;
        Ok(match reading {
            Reading::Signed => self.algebra.signed(&x, bits),
            Reading::Unsigned => self.algebra.unsigned(&x, bits),
        })
    }

    pub fn lanes(
        &mut self,
        lane: Lane,
        bits: i32,
        operands: &[Operand],
    ) -> Result<Vec<Cell>, Fault> {
        if let (Lane::Sum(sign), [_, base, Operand::Immediate(bytes)]) = (lane, operands)
            && let (Some(pointer), Ok(bytes)) =
                (cell::pointer(self.cells(base)), u16::try_from(*bytes))
        {
            let bytes = if sign == Sign::Plus { bytes.into() } else { -i64::from(bytes) };
            return Ok(Cell::of_pointer(pointer.plus(bytes), bits).collect());
        }
        let mut cells = Vec::new();
        for index in 0..place(&operands[0]).len() * 32 / bits as usize {
            cells.extend(Cell::of_number(self.lane(lane, bits, operands, index)?, bits));
        }
        Ok(cells)
    }

    fn lane(
        &mut self,
        lane: Lane,
        bits: i32,
        operands: &[Operand],
        index: usize,
    ) -> Result<Polynomial, Fault> {
        let source = |state: &mut Self, i: usize| state.source(&operands[i..], index, bits);
        let integer = |state: &mut Self, i: usize, reading| {
            state.integer(&operands[i..], index, (reading, bits))
        };
        let unsigned = |state: &mut Self, i: usize| integer(state, i, Reading::Unsigned);
        Ok(match lane {
            Lane::Copy => source(self, 1)?,
            Lane::Not => -source(self, 1)? - &1.into(),
            Lane::Negate => -source(self, 1)?,
            Lane::Sum(sign) => sign.apply(source(self, 1)?, &source(self, 2)?),
            Lane::Bitwise(logic) => {
                let (x, y) = (source(self, 1)?, source(self, 2)?);
                self.algebra.bitwise(logic, [&x, &y], bits)
            }
            Lane::Clear => {
                let (x, kept) = (source(self, 0)?, -source(self, 1)? - &1.into());
                self.algebra.bitwise(Logic::And, [&x, &kept], bits)
            }
            Lane::SetTop => {
                let old = source(self, 0)?;
                self.algebra.unsigned(&old, 16) + &source(self, 1)?.scaled(16)
            }
            Lane::ShiftLeft => source(self, 1)?.scaled(count(&unsigned(self, 2)?, 0..=bits - 1)?),
            Lane::ShiftRight { reading, rounds, accumulates } => {
                let (x, by) = (integer(self, 1, reading)?, count(&source(self, 2)?, 1..=bits)?);
                let x = if rounds { x + &Dyadic::power(by - 1).into() } else { x };
                let quotient = self.algebra.divide(&x, by).0;
                if accumulates { source(self, 0)? + &quotient } else { quotient }
            }
            Lane::Product(sum) => {
                // Any reading has the same low bits. This one keeps a negative constant small.
                let y = match (&operands[2], sum) {
                    (Operand::Element(_), _) | (_, Some(_)) => integer(self, 2, Reading::Signed)?,
                    _ => source(self, 2)?,
                };
                let x = source(self, 1)?;
                let product = self.algebra.wrapping_product([&x, &y], bits);
                match sum {
                    Some(sign) => sign.apply(source(self, 0)?, &product),
                    None => product,
                }
            }
            Lane::HighProduct => {
                let (x, y) = (unsigned(self, 1)?, unsigned(self, 2)?);
                let product = self.algebra.tight_product(&x, &y);
                self.algebra.divide(&product, bits).0
            }
            Lane::RoundedHighProduct => {
                let (x, y) =
                    (integer(self, 1, Reading::Signed)?, integer(self, 2, Reading::Signed)?);
                let product = self.algebra.product(&x, &y) + &Dyadic::power(bits - 2).into();
                let high = self.algebra.divide(&product, bits - 1).0;
                // Only the square of the least number saturates, and by 1.
                let raised = high.clone() + &Dyadic::power(bits - 1).into();
                high - &self.algebra.divide(&raised, bits).0
            }
            Lane::Extract => {
                let (high, low) = (source(self, 1)?, unsigned(self, 2)?);
                let high = self.algebra.settled(&high, bits);
                let by = count(&source(self, 3)?, 0..=bits - 1)?;
                self.algebra.cut(&high, by).1.scaled(bits - by) + &self.algebra.cut(&low, by).0
            }
            Lane::BitField => {
                let start = count(&source(self, 2)?, 0..=bits - 1)?;
                let len = count(&source(self, 3)?, 1..=bits - start)?;
                // Bits above the register's do not reach the field.
                let x = source(self, 1)?;
                let x = self.algebra.settled(&x, bits);
                let shifted = self.algebra.cut(&x, start).0;
                self.algebra.cut(&shifted, len).1
            }
            Lane::TopField(reading) => {
                let (x, start) =
                    (integer(self, 1, reading)?, count(&source(self, 2)?, 1..=bits - 1)?);
                self.algebra.cut(&x, start).0
            }
            Lane::Select => {
                let branches = [unsigned(self, 1)?, unsigned(self, 2)?];
                self.algebra.choose(&self.carry, branches)
            }
        })
    }

    /// Subtraction adds the complement, so its flag is 1 where there is no borrow.
    pub fn chain(
        &mut self,
        sign: Sign,
        takes: bool,
        sets: bool,
        operands: &[Operand],
    ) -> Result<Vec<Cell>, Fault> {
        let bits = self.architecture.word_bits();
        let mut word = |i: usize| match sets {
            true => self.integer(&operands[i..], 0, (Reading::Unsigned, bits)),
            false => self.source(&operands[i..], 0, bits),
        };
        let (x, y) = (word(0)?, word(1)?);
        // A doubling is a shift, so its carry is a field of its operand.
        let divide = if x == y { Algebra::cut } else { Algebra::divide };
        let mut sum = sign.apply(x, &y);
        if takes {
            sum = sum + &self.carry - &i128::from(sign == Sign::Minus).into();
        }
        if sets {
            let offset = if sign == Sign::Minus { Dyadic::power(bits) } else { Dyadic::ZERO };
            (self.carry, sum) = divide(self.algebra, &(sum + &offset.into()), bits);
        }
        Ok(Cell::of_number(sum, bits).collect())
    }

    pub fn compare(&mut self, operands: &[Operand]) -> Result<(), Fault> {
        self.chain(Sign::Minus, false, true, operands).map(drop)
    }

    pub fn widening(
        &mut self,
        reading: Reading,
        first_lane: usize,
        sum: Option<Sign>,
        operands: &[Operand],
    ) -> Result<Vec<Cell>, Fault> {
        let (mut cells, addend) = (Vec::new(), if operands.len() > 3 { 3 } else { 0 });
        for lane in 0..place(&operands[0]).len() / 2 {
            let x = self.integer(&operands[1..], first_lane + lane, (reading, 32))?;
            let y = self.integer(&operands[2..], first_lane + lane, (reading, 32))?;
            // Signed limbs are Karatsuba's differences, whose terms must cancel.
            let mut result = match reading {
                Reading::Signed => self.algebra.product(&x, &y),
                Reading::Unsigned => self.algebra.tight_product(&x, &y),
            };
            if let Some(sign) = sum {
                result = sign.apply(self.source(&operands[addend..], lane, 64)?, &result);
            }
            cells.extend(Cell::of_number(result, 64));
        }
        Ok(cells)
    }

    pub fn long_product(&mut self, accumulates: bool, operands: &[Operand]) -> Result<(), Fault> {
        if place(&operands[0]) == place(&operands[1]) {
            return Err("one register for both words of a product is unpredictable".into());
        }
        let word = |state: &mut Self, i| state.integer(&operands[i..], 0, (Reading::Unsigned, 32));
        let (x, y) = (word(self, 2)?, word(self, 3)?);
        let mut sum = self.algebra.tight_product(&x, &y);
        if accumulates {
            sum = sum + &word(self, 0)? + &word(self, 1)?;
        }
        let (high, low) = self.algebra.divide(&sum, 32);
        self.write(place(&operands[0]), Cell::of_number(low, 32).collect())?;
        self.write(place(&operands[1]), Cell::of_number(high, 32).collect())
    }
}
