//! The procedural macros behind the declarations of `sike-arm`. Use that crate's macros instead.
//!
//! Each takes the target's widest back end, its rules, its limb width and whether it wants tables, and
//! then arguments of its own. Its output names the library's items through a module called `private`.

mod arguments;
mod engines;
mod primality;
mod products;
mod tables;

use arguments::Arguments;
use proc_macro::TokenStream;

/// Takes a modulus's marker type and its expression, and implements `Generated` for the type. A
/// literal modulus gets `Kernels` too.
#[proc_macro]
pub fn engines(input: TokenStream) -> TokenStream {
    expand(input, engines::implement)
}

/// Takes a modulus's expression, and gives its `ByShape`, which for a literal may hold kernels.
#[proc_macro]
pub fn products(input: TokenStream) -> TokenStream {
    expand(input, products::by_shape)
}

/// Takes a modulus's expression, and gives an `Option<bool>` that says whether it is prime.
#[proc_macro]
pub fn is_prime(input: TokenStream) -> TokenStream {
    expand(input, primality::verdict)
}

/// Takes `e2`, `e3`, the cofactor and the round, then both bases. If those are literals, it gives `Some`
/// array of each coordinate's limbs, in Montgomery's form.
#[proc_macro]
pub fn bases(input: TokenStream) -> TokenStream {
    expand(input, |arguments| format!("::core::option::Option::{:?}", tables::bases(arguments)))
}

/// Takes the same, and gives each party's optional table for the fixed-base ladder.
#[proc_macro]
pub fn multiples(input: TokenStream) -> TokenStream {
    expand(input, |arguments| {
        tables::multiples(arguments).unwrap_or("[::core::option::Option::None; 2]".into())
    })
}

/// Takes the same and three y-coordinates, and gives the `Tables` of a compressed set.
#[proc_macro]
pub fn compression(input: TokenStream) -> TokenStream {
    expand(input, |arguments| {
        tables::compression(arguments).expect("a built-in set is all literals")
    })
}

fn expand(input: TokenStream, write: fn(&Arguments) -> String) -> TokenStream {
    write(&Arguments::new(input)).parse().expect("the output is Rust")
}
