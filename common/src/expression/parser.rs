//! The grammar, in which underscores and spaces, typeset ones too, are ignored:
//!
//! ```text
//! signed  = "-" product | shift
//! shift   = sum [ "<<" sum ]
//! sum     = [ "-" product "+" ] product { ("+" | "-") product }
//! product = power { [ "*" ] power }
//! power   = atom [ ("^" | "**") atom | superscript ]
//! atom    = number | "(" shift ")" | "{" shift "}" | "[" shift "]" | "pow(" shift "," shift ")"
//! number  = decimal | "0x" hexadecimal
//! ```
//!
//! Each sign may also be typeset, or written as in LaTeX.

use super::{Error, Integer, MAX_BITS, Signed, WORDS};

/// The message of the commonest syntax error.
pub const EXPECTED_DIGIT: &str = "expected a digit";

pub(super) const MINUS: &[&str] = &["-", "−", "–", "‐", "‑"];
const TIMES: &[&str] = &["*", "·", "×", "⋅", "∙", "•", "∗", "\\cdot", "\\times"];
const RAISED: &[&str] = &["^", "**", "ˆ"];

/// The most open parentheses. It bounds the parser's stack.
const MAX_DEPTH: usize = 64;

impl Integer {
    /// Evaluates a `shift`.
    pub const fn parse(text: &str) -> Result<Self, Error> {
        match attempt!(Self::parse_signed(text)) {
            Signed { negative: true, .. } => Err(Error::Syntax("the number is negative", 0)),
            Signed { size, .. } => Ok(size),
        }
    }

    /// Evaluates a `signed`.
    pub const fn parse_signed(text: &str) -> Result<Signed, Error> {
        let mut parser = Parser::new(text, Dialect::Declared);
        let negative = parser.accept_any(MINUS);
        let size = attempt!(if negative { parser.product() } else { parser.shift() });
        if negative && parser.peek().is_some() {
            return parser.fail("a sum after a minus sign needs parentheses");
        }
        Ok(Signed { negative, size: attempt!(parser.finish(size)) })
    }

    /// Evaluates a `shift` as a paper prints it: a space or a full stop between digits multiplies,
    /// as in `2^4 3^3 5 - 1`.
    pub const fn parse_printed(text: &str) -> Result<Self, Error> {
        let mut parser = Parser::new(text, Dialect::Printed);
        let value = attempt!(parser.shift());
        parser.finish(value)
    }

    /// Reads one `number`. Returns whether it has a minus sign, and its size.
    pub const fn parse_number(text: &str) -> Result<(bool, Self), Error> {
        let mut parser = Parser::new(text, Dialect::Declared);
        let (negative, size) = (parser.accept("-"), attempt!(parser.number()));
        if parser.peek().is_some() { parser.fail(EXPECTED_DIGIT) } else { Ok((negative, size)) }
    }
}

/// What is being read, which settles the signs that could mean two things.
#[derive(Clone, Copy)]
pub(super) enum Dialect {
    /// A modulus or a constant in a program.
    Declared,
    /// See [`Integer::parse_printed`].
    Printed,
    /// An element of Fp. An `x` in it is a mistyped `0x` sooner than a product, so it is refused.
    Real,
    /// Likewise, an element of Fp2.
    Complex,
}

pub(super) struct Parser<'a> {
    text: &'a [u8],
    pub(super) at: usize,
    depth: usize,
    dialect: Dialect,
    /// The position of the last space between two digits.
    space_in_number: Option<usize>,
    has_unsigned_product: bool,
}

impl<'a> Parser<'a> {
    pub(super) const fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            text: text.as_bytes(),
            at: 0,
            depth: 0,
            dialect,
            space_in_number: None,
            has_unsigned_product: false,
        }
    }

    /// Returns `value`, if it is that of the whole text.
    const fn finish(&mut self, value: Integer) -> Result<Integer, Error> {
        if self.peek().is_some() {
            return self.fail("expected one of + - * ^ or the end of the number");
        }
        attempt!(self.check_spacing());
        if value.bits() > MAX_BITS { Err(Error::TooLarge) } else { Ok(value) }
    }

    /// Whoever writes `2^{4} 3^3 5` does not mean `3^35`.
    pub(super) const fn check_spacing(&self) -> Result<(), Error> {
        match self.space_in_number {
            Some(at) if self.has_unsigned_product => {
                Err(Error::Syntax("products need a *, since there is a space between digits", at))
            }
            _ => Ok(()),
        }
    }

    pub(super) const fn fail<T>(&self, message: &'static str) -> Result<T, Error> {
        Err(Error::Syntax(message, self.at))
    }

    /// Skips what is ignored, and returns the next byte.
    pub(super) const fn peek(&mut self) -> Option<u8> {
        while self.at < self.text.len() {
            self.at += match self.text[self.at] {
                b'_' | b' ' | b'\t' | b'\n' | b'\x0c' | b'\r' => 1,
                byte @ ..0x80 => return Some(byte),
                // The UTF-8 of the no-break spaces, those of U+2000 to U+200B, and a byte order mark.
                byte => match *self.text.split_at(self.at).1 {
                    [0xc2, 0xa0, ..] => 2,
                    [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
                    _ => return Some(byte),
                },
            };
        }
        None
    }

    /// Consumes `token`, in either letter case, if it comes next.
    pub(super) const fn accept(&mut self, token: &str) -> bool {
        let (start, mut token) = (self.at, token.as_bytes());
        while let [wanted, rest @ ..] = token {
            if !matches!(self.peek(), Some(byte) if byte.eq_ignore_ascii_case(wanted)) {
                self.at = start;
                return false;
            }
            (self.at, token) = (self.at + 1, rest);
        }
        true
    }

    pub(super) const fn accept_any(&mut self, mut tokens: &[&str]) -> bool {
        let Some(next) = self.peek() else { return false };
        while let [token, rest @ ..] = tokens {
            // Calls are slow at compile time, and the first byte rules out most tokens.
            if token.as_bytes()[0] == next && self.accept(token) {
                return true;
            }
            tokens = rest;
        }
        false
    }

    /// Consumes a sign of multiplication, if one comes next.
    pub(super) const fn accept_times(&mut self) -> bool {
        self.accept_any(TIMES)
            || self.accept_any(match self.dialect {
                Dialect::Declared => &["x"],
                Dialect::Printed => &["x", "."],
                Dialect::Real | Dialect::Complex => &[],
            })
    }

    /// Consumes the imaginary unit, if it is allowed and comes next.
    pub(super) const fn accept_unit(&mut self) -> bool {
        matches!(self.dialect, Dialect::Complex) && self.accept_any(&["i", "I", "j"])
    }

    const fn shift(&mut self) -> Result<Integer, Error> {
        let value = attempt!(self.sum());
        if !self.accept("<<") {
            return Ok(value);
        }
        value.mul(&attempt!(Integer::small(2).raised_to(&attempt!(self.sum()))))
    }

    const fn sum(&mut self) -> Result<Integer, Error> {
        let starts_negative = self.accept_any(MINUS);
        let mut value = attempt!(self.product());
        if starts_negative {
            if !self.accept("+") {
                return self.fail("the number is negative");
            }
            value = attempt!(attempt!(self.product()).add(-1, &value));
        }
        loop {
            let is_minus = self.accept_any(MINUS);
            if !is_minus && !self.accept("+") {
                return Ok(value);
            }
            value = attempt!(value.add(if is_minus { -1 } else { 1 }, &attempt!(self.product())));
        }
    }

    /// It stops before an imaginary unit and its sign.
    pub(super) const fn product(&mut self) -> Result<Integer, Error> {
        let mut value = attempt!(self.power());
        loop {
            let (next, end) = (self.peek(), self.at);
            if matches!(next, Some(b'0'..=b'9' | b'(' | b'{' | b'[')) {
                self.has_unsigned_product = true;
            } else if !self.accept_times() || self.accept_unit() {
                self.at = end;
                return Ok(value);
            }
            value = attempt!(value.mul(&attempt!(self.power())));
        }
    }

    const fn power(&mut self) -> Result<Integer, Error> {
        let base = attempt!(self.atom());
        if self.accept_any(RAISED) {
            return base.raised_to(&attempt!(self.atom()));
        }
        match self.superscript() {
            Some(exponent) => base.raised_to(&Integer::small(exponent)),
            None => Ok(base),
        }
    }

    /// Consumes a run of the digits `⁰` to `⁹`, and returns its value, which saturates.
    const fn superscript(&mut self) -> Option<u64> {
        let (start, mut value) = (self.at, 0u64);
        loop {
            // Their UTF-8: `¹`, `²` and `³` come from Latin-1, and the others lie apart.
            let (digit, length) = match *self.text.split_at(self.at).1 {
                [0xc2, 0xb9, ..] => (1, 2),
                [0xc2, last @ (0xb2 | 0xb3), ..] => (last - 0xb0, 2),
                [0xe2, 0x81, last @ (0xb0 | 0xb4..=0xb9), ..] => (last - 0xb0, 3),
                _ => return if self.at == start { None } else { Some(value) },
            };
            value = value.saturating_mul(10).saturating_add(digit as u64);
            self.at += length;
        }
    }

    const fn atom(&mut self) -> Result<Integer, Error> {
        let closer = match self.peek() {
            Some(b'(') => ")",
            Some(b'{') => "}",
            Some(b'[') => "]",
            Some(b'p') if self.accept("pow(") => {
                let base = attempt!(self.enclosed(","));
                return base.raised_to(&attempt!(self.enclosed(")")));
            }
            _ => return self.number(),
        };
        self.at += 1;
        self.enclosed(closer)
    }

    const fn enclosed(&mut self, closer: &str) -> Result<Integer, Error> {
        if self.depth == MAX_DEPTH {
            return self.fail("there are more than 64 open parentheses");
        }
        self.depth += 1;
        let value = attempt!(self.shift());
        self.depth -= 1;
        if self.accept(closer) { Ok(value) } else { self.fail("expected a closing parenthesis") }
    }

    const fn number(&mut self) -> Result<Integer, Error> {
        let radix = if self.accept("0x") { 16 } else { 10 };
        if self.digit(radix).is_none() {
            return self.fail(EXPECTED_DIGIT);
        }
        let (mut words, mut used, mut end) = ([0; WORDS], 0, self.at);
        loop {
            // The compiler interprets each pass over the words, so one pass takes many digits.
            let (mut sum, mut scale) = (0, 1);
            while scale <= u64::MAX as u128 / radix {
                let Some(digit) = self.digit(radix) else { break };
                if self.at != end && self.text[self.at - 1] != b'_' {
                    if matches!(self.dialect, Dialect::Printed) {
                        break;
                    }
                    self.space_in_number = Some(end);
                }
                self.at += 1;
                (sum, scale, end) = (sum * radix + digit, scale * radix, self.at);
            }
            if scale == 1 {
                return Ok(Integer(words));
            }
            let mut i = 0;
            while i < used || sum != 0 {
                if i == WORDS {
                    return Err(Error::TooLarge);
                }
                sum += words[i] as u128 * scale;
                (words[i], sum, i) = (sum as u64, sum >> 64, i + 1);
            }
            used = i;
        }
    }

    /// Returns the next digit in a `radix` of 10 or 16. `char::to_digit` is slow to interpret.
    const fn digit(&mut self, radix: u128) -> Option<u128> {
        match self.peek() {
            Some(byte @ b'0'..=b'9') => Some((byte & 0xf) as u128),
            Some(byte @ (b'a'..=b'f' | b'A'..=b'F')) if radix == 16 => {
                Some((byte & 0xf) as u128 + 9)
            }
            _ => None,
        }
    }
}
