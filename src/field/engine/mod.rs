//! Engines: the forms in which a field computes fastest, and [`run`], the only way to them.

mod choice;
mod element;
#[cfg(sike_arm_assembly)]
mod generated;
mod kernels;
#[cfg(sike_arm_vector)]
mod lanes;
#[cfg(not(sike_arm_assembly))]
mod lazy;
#[cfg(sike_arm_paper)]
pub mod separated;
#[cfg(all(test, any(sike_arm_assembly, sike_arm_limb = "64")))]
mod tests;
#[cfg(all(sike_arm_detects, target_arch = "aarch64"))]
mod wide;
mod words;

pub use choice::{Engines, Generated, NoEngine};
#[cfg(sike_arm_vector)]
pub use {generated::BothEngines, lanes::Lanes};
#[cfg(sike_arm_assembly)]
pub use {generated::ScalarEngine, kernels::Kernels, words::Words};

use super::integer::limb::{LIMB_BYTES, Limb};
use super::{Declared, SquareRoot};

/// Runs `job` in the fastest form that this processor has for its field.
///
/// An [`Fp2`](super::Fp2) holds full, reduced words. On ARM an engine holds the same element in NEON's
/// lanes, or with its reductions put off, and so spares each product a conversion or a correction. The
/// portable back end puts off reductions too. Converting can cost a product or two, so convert once for
/// a whole computation.
///
/// ```
/// use sike_arm::field::{self, Engine, Fp2, Job};
///
/// sike_arm::prime_field!(F = "3*2^324 - 1");
///
/// struct Cube(Fp2<F>);
///
/// impl Job<Fp2<F>> for Cube {
///     type Output = Fp2<F>;
///
///     fn run<E: Engine<Plain = Fp2<F>>>(self) -> Fp2<F> {
///         let x = E::import(&self.0);
///         (x.square() * x).export()
///     }
/// }
///
/// assert_eq!(field::run(Cube(Fp2::I)), -Fp2::I);
/// ```
///
/// Fp2 has an engine on ARM if its prime is a string literal of at most 1024 bits and `i² = −1`. On
/// the portable back end it needs `i² = −1`, 64-bit limbs, six bits spare, and at most 768 bits or, on
/// x86-64, 1024. Otherwise, and for every [`Fp`](super::Fp), the job runs on the type itself. The result
/// is the same in any form, and so is what is constant time.
#[inline(always)]
pub fn run<F: Declared, J: Job<F>>(job: J) -> J::Output {
    F::run_job(job)
}

/// Work that can be done in any form of the field `F`. [`run`] picks the form.
pub trait Job<F: Declared> {
    /// The work's result. It cannot name the form, so [export](Engine::export) its elements.
    type Output;

    /// Does the work in `E`.
    fn run<E: Engine<Plain = F>>(self) -> Self::Output;
}

/// An element of a field in one of its forms. Only this crate implements it.
///
/// It is a [`Field`](super::Field) with square roots, so curves, isogenies and your own generic
/// formulas all work in it. Its roots and its non-square are those of [`Self::Plain`].
pub trait Engine: SquareRoot + Tabled + Send + Sync + 'static {
    /// The same field's public type.
    type Plain: Declared;

    /// Converts to this form.
    fn import(x: &Self::Plain) -> Self;

    /// Converts back.
    fn export(&self) -> Self::Plain;
}

/// Precomputed elements, in each form that the target may need.
#[derive(Clone, Copy)]
pub struct Table {
    /// The limbs of [`Fp2`](super::Fp2) in Montgomery's form, little-endian.
    pub words: &'static [u8],
    /// The limbs of the vector engine, little-endian.
    pub lanes: &'static [u8],
}

/// How one form reads a [`Table`].
pub trait Tabled {
    /// The bytes of one element.
    const TABLE_STRIDE: usize;

    /// Picks this form's bytes.
    #[inline(always)]
    fn table_bytes(table: &Table) -> &'static [u8] {
        table.words
    }

    /// Reads one element of those.
    fn from_table(entry: &[u8]) -> Self;
}

/// Reads the first `N` limbs of an `entry` of [`Table::words`].
#[inline(always)]
pub(super) fn table_limbs<const N: usize>(entry: &[u8]) -> [Limb; N] {
    let limbs = entry[..N * LIMB_BYTES].as_chunks().0;
    core::array::from_fn(|i| Limb::from_le_bytes(limbs[i]))
}
