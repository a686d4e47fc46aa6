//! Reads the literals in a macro's input, and writes those of a kernel's.

use litrs::Literal;
use proc_macro::{Delimiter, TokenStream, TokenTree};
use sike_arm_codegen::{Assembly, Backend, Modulus, Rules};

pub struct Arguments {
    pub backend: Backend,
    pub rules: Rules,
    pub limb_bits: usize,
    pub wants_tables: bool,
    /// The macro's own.
    pub rest: Vec<TokenTree>,
}

impl Arguments {
    pub fn new(input: TokenStream) -> Self {
        let mut tokens = flatten(input);
        let rest = tokens.split_off(8);
        let value = |index: usize| value(&tokens[index]).expect("the build script wrote a literal");
        Self {
            backend: Backend::named(&value(0)).expect("the build script named a back end"),
            rules: Rules::named(&value(2)),
            limb_bits: value(4).parse().expect("the build script wrote a width"),
            wants_tables: value(6) == "true",
            rest,
        }
    }
}

/// Removes the invisible groups that `macro_rules!` puts round its fragments.
fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let open = |tree| match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        _ => vec![tree],
    };
    stream.into_iter().flat_map(open).collect()
}

/// Returns a string, integer or boolean literal as `concat!` spells it.
fn value(token: &TokenTree) -> Option<String> {
    match Literal::try_from(token).ok()? {
        Literal::String(text) => Some(text.value().into()),
        Literal::Integer(number) => Some(number.value::<u64>()?.to_string()),
        Literal::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// Returns the values in a list of literals and of arrays of them, if it holds nothing else.
pub fn values(tokens: &[TokenTree]) -> Option<Vec<String>> {
    let read = |token: &TokenTree| match token {
        TokenTree::Punct(comma) if *comma == ',' => Some(Vec::new()),
        TokenTree::Group(array) if array.delimiter() == Delimiter::Bracket => {
            values(&flatten(array.stream()))
        }
        _ => Some(vec![value(token)?]),
    };
    Some(tokens.iter().map(read).collect::<Option<Vec<_>>>()?.concat())
}

/// Returns the text of one literal, or of the `::core::concat!` that `parameter_set!` writes. Any
/// other macro's name could mean anything.
pub fn text(tokens: &[TokenTree]) -> Option<String> {
    let spell = |path: &[TokenTree]| path.iter().map(TokenTree::to_string).collect::<String>();
    match tokens {
        [literal] => value(literal),
        [path @ .., TokenTree::Group(pieces)] if spell(path) == "::core::concat!" => {
            Some(values(&flatten(pieces.stream()))?.concat())
        }
        _ => None,
    }
}

/// Returns the modulus in that text, unless it is malformed.
pub fn modulus(tokens: &[TokenTree]) -> Option<Modulus> {
    text(tokens)?.parse().ok()
}

/// What the library's macros take of a kernel, after its operands.
pub fn of_kernel(kernel: &Assembly) -> String {
    let Assembly { text, constants, .. } = kernel;
    format!("const {{ &private::Aligned({constants:?}) }}, {text:?}, {}", kernel.needs())
}
