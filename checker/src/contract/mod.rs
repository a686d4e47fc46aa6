//! What each kind of kernel must do. These are the theorems, so they are trusted: they repeat what the
//! library's callers say that they rely on.
//!
//! `B` is the range of a word, and `R` is `B^n` for a modulus of `n` words.

mod engine;
mod field;
mod paper;
mod statement;
mod tile;

pub use engine::{EngineForm, EngineOperation};
pub use field::FieldOperation;
pub use paper::PaperOperation;
pub use tile::Tile;

use crate::algebra::Algebra;
use crate::machine::Kernel;
use crate::prover::Goal;
use crate::refusal::Refusal;
use num_bigint::BigUint;
use statement::Statement;

/// A kernel's operands, and what holds of its result. A modulus is odd and above 1.
#[derive(Clone, Debug)]
pub enum Contract {
    /// An operation in Fp2, for one modulus.
    Engine(EngineOperation, BigUint, EngineForm),
    /// The product in Fp, for one modulus. Its operands and its result are below that.
    Product {
        /// The modulus.
        p: BigUint,
        /// There is one operand.
        squares: bool,
        /// The product is not divided by `R`.
        folds: bool,
    },
    /// An operation in Fp, for every modulus of so many words for which so many low words of `p + 1`
    /// are zero.
    Field(FieldOperation, usize, usize),
    /// A step of a long product, on blocks of so many words or limbs.
    Tile(Tile, usize),
    /// One of the papers' operations.
    Paper(PaperOperation),
}

impl Contract {
    /// Runs `kernel` on all operands, and returns what is left to prove.
    pub(crate) fn goals(
        &self,
        algebra: &mut Algebra,
        kernel: &Kernel,
    ) -> Result<Vec<Goal>, Refusal> {
        let mut statement = Statement::new(algebra, kernel);
        match self {
            Self::Engine(operation, p, form) => statement.engine(*operation, p, *form),
            Self::Product { p, squares, folds } => statement.product(p, *squares, *folds),
            Self::Field(operation, words, zeros) => statement.field(*operation, *words, *zeros),
            Self::Tile(tile, size) => statement.tile(*tile, *size),
            Self::Paper(operation) => statement.paper(operation),
        }
    }
}
