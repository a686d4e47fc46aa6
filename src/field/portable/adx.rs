//! One row of a product by MULX, ADCX and ADOX, for the x86-64 processors that have them.
//!
//! ADCX and ADOX each use one flag, and MULX none, so a row's two carry chains run side by side.
//! The compiler emits neither addition. It does allocate the registers, and joins the rows.
#![allow(unsafe_code)]

use super::interleaved::{Rows, Zeros};
use crate::field::integer::limb::Limb;
use core::arch::asm;
use core::ops::Range;

cpufeatures::new!(extensions, "adx", "bmi2");

/// Proof that the processor has ADX and BMI2.
#[derive(Clone, Copy)]
pub struct Adx(());

/// A block needs five registers besides its limbs, and can count on thirteen.
const BLOCK_LIMBS: usize = 8;

impl Adx {
    /// Asks the processor, once. A build that names the portable back end gets Rust alone.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        (!cfg!(sike_arm_backend = "portable") && extensions::get()).then_some(Self(()))
    }

    /// Adds one block of the row `factor·b` to `t`, and returns the limb carried out. The `SECOND` block
    /// also adds `carry`.
    ///
    /// With `n` limbs in the block, the sum is at most `Bⁿ − 1 + (B − 1)(Bⁿ − 1) + B − 1 = Bⁿ⁺¹ − 1`,
    /// so that limb takes both flags without a carry.
    #[inline(always)]
    fn add_block<Z: Zeros, const N: usize, const SECOND: bool>(
        self,
        t: &mut [Limb],
        row: usize,
        factor: Limb,
        b: &[Limb; N],
        mut carry: Limb,
    ) -> Limb {
        let first = const { block_limbs(Z::COUNT, N, SECOND).start };
        macro_rules! block {
            ($($j:literal)*) => {
                // SAFETY: `self` proves the instructions. The block reads `b[first + j]` for each `j`
                // listed, which its range bounds by `N`, and writes only its operands and the flags.
                unsafe {
                    asm!(
                        "xor {zero:e}, {zero:e}",
                        $(
                            concat!(".if {carries} + ", $j),
                            concat!("adox {", $j, "}, {high}"),
                            ".endif",
                            concat!("mulx {high}, {low}, [{b} + 8*({first} + ", $j, ")]"),
                            concat!("adcx {", $j, "}, {low}"),
                        )*
                        "adox {high}, {zero}",
                        "adcx {high}, {zero}",
                        $(inout(reg) t[row + first + $j],)*
                        high = inout(reg) carry,
                        low = out(reg) _,
                        zero = out(reg) _,
                        b = in(reg) b,
                        first = const block_limbs(Z::COUNT, N, SECOND).start,
                        carries = const SECOND as u8,
                        in("rdx") factor,
                        options(pure, readonly, nostack),
                    )
                }
            };
        }
        match const {
            let limbs = block_limbs(Z::COUNT, N, SECOND);
            limbs.end - limbs.start
        } {
            0 => {}
            1 => block!(0),
            2 => block!(0 1),
            3 => block!(0 1 2),
            4 => block!(0 1 2 3),
            5 => block!(0 1 2 3 4),
            6 => block!(0 1 2 3 4 5),
            7 => block!(0 1 2 3 4 5 6),
            BLOCK_LIMBS => block!(0 1 2 3 4 5 6 7),
            _ => unreachable!("a row is one block or two"),
        }
        carry
    }
}

impl Rows for Adx {
    #[inline(always)]
    fn add_row<Z: Zeros, const N: usize>(
        self,
        t: &mut [Limb],
        row: usize,
        factor: Limb,
        b: &[Limb; N],
    ) -> Limb {
        let carry = self.add_block::<Z, N, false>(t, row, factor, b, 0);
        self.add_block::<Z, N, true>(t, row, factor, b, carry)
    }
}

/// Returns the limbs of the first or the `second` block of the row from `start` to `end`. A short row
/// has an empty second block.
const fn block_limbs(start: usize, end: usize, second: bool) -> Range<usize> {
    let middle = if end - start <= BLOCK_LIMBS { end } else { start.midpoint(end) };
    if second { middle..end } else { start..middle }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_used_where_the_processor_has_it() {
        let has_both =
            std::is_x86_feature_detected!("adx") && std::is_x86_feature_detected!("bmi2");
        assert_eq!(Adx::detect().is_some(), has_both && !cfg!(sike_arm_backend = "portable"));
    }
}
