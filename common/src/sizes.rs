//! The sizes in which the generator writes kernels and tables, and the library expects them.

use core::ops::{Range, RangeInclusive};

/// The longest modulus of a field.
pub const MAX_PRIME_BITS: usize = 2048;

/// The longest operands of a scalar tile, and of a kernel that skips the zero words of `p + 1`.
pub const MAX_TILE_BITS: usize = 512;

/// The longest operands of any other Montgomery product. Its code then takes about 10 KiB.
pub const MAX_UNROLLED_WORDS: usize = 16;

/// The longest operands that an AArch64 kernel for Fp takes and gives in registers.
pub const MAX_REGISTER_WORDS: usize = 8;

/// The longest operands of an addition or subtraction.
pub const MAX_LINEAR_BITS: usize = 2048;

/// The lengths of a block of limbs that NEON multiplies, of which only the even ones exist. Any
/// longer run splits into such blocks.
pub const BLOCK_LIMBS: RangeInclusive<usize> = 14..=38;

/// How many columns of a product's low half decide its carry, when that half is known to cancel.
pub const GUARD_COLUMNS: usize = 2;

/// The most fingerprints in a table of logarithms. With more, longer searches cost what fewer
/// halvings save.
pub const LEAF_ENTRIES: usize = 256;

/// How far the carry that a vector engine's sum leaves in a limb may take it beyond its radix.
pub const LIMB_SLACK: i32 = 8;

/// Returns the limbs of a vector engine's factor that are no larger than a tight element's.
///
/// A column has room for 15 terms in a radix of 29 bits. Each limb that is halved in both factors makes
/// room for one more. Beyond 18 limbs, a smaller radix gains more from Karatsuba's method.
pub const fn carried_limbs(limbs: usize, radix: usize) -> Range<usize> {
    let top = limbs - 1;
    if radix == 29 && matches!(limbs, 16..=18) { 14..top } else { top..top }
}
