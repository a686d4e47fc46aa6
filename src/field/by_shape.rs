//! The products that the procedural macro writes for one modulus.

use super::integer::limb::Limb;

/// A modulus's own products in Fp. Only a literal on ARM has any.
pub struct ByShape<const N: usize> {
    /// In whole words.
    pub words: Option<Method<N>>,
    /// In short limbs, for AArch64's slow multipliers.
    pub limbs: Option<Method<N>>,
    /// They fold their products and divide by nothing, so elements store `x` and not `x·R`.
    pub folds: bool,
}

/// One method's kernels. Operands and results are below `p`. They are safe to call: each checks its
/// platform as it is compiled, and needs no more than the target's scalar instructions.
pub struct Method<const N: usize> {
    /// Returns the product of two stored forms.
    pub mul: fn(&[Limb; N], &[Limb; N]) -> [Limb; N],
    /// Returns the square of one.
    pub square: fn(&[Limb; N], &[Limb; 0]) -> [Limb; N],
    /// The words or limbs in an operand.
    pub digits: usize,
    /// The multiplications that the reduction takes for each of those.
    pub row: usize,
}
