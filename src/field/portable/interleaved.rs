//! Products, each interleaved with its reduction, in the best rows that the processor has.
//!
//! Only these three functions are compiled once for each kind of row.

use crate::field::Modulus;
use crate::field::integer::limb::Limb;
use crate::field::integer::montgomery::Wide;
use crate::field::integer::uint::{self, each};
use crate::field::integer::unrolled::{self, rows};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Up to this many limbs, a call costs more than better rows save.
pub const INLINED: usize = 2;

/// Whether the rows are those of `adx.rs` and `adc.rs`.
pub const IS_X86_64: bool = cfg!(all(target_arch = "x86_64", target_pointer_width = "64"));

/// Returns whether these products serve integers of this many limbs.
///
/// Longer ones than are unrolled have their rows in a loop. That beats plain loops on x86-64, and
/// mostly loses to them on AArch64.
pub const fn suits(limbs: usize) -> bool {
    unrolled::suits(limbs) || IS_X86_64 && limbs <= 16
}

/// Where a product is to be written. Returned by value, two of them would be copied into an element
/// by vector loads, which stall on limbs that were just stored one by one.
pub type Place<const N: usize> = MaybeUninit<[Limb; N]>;

/// How many low limbs of a row's long operand are known to be zero. As a type, it lets a row choose
/// its instructions even in a build that folds no constants.
pub trait Zeros {
    const COUNT: usize;
}

/// Those of any operand.
pub enum NoZeros {}

impl Zeros for NoZeros {
    const COUNT: usize = 0;
}

/// Those of the multiplier of a reduction.
struct MultiplierZeros<M, const N: usize>(PhantomData<M>);

impl<M: Modulus<N>, const N: usize> Zeros for MultiplierZeros<M, N> {
    const COUNT: usize = M::PARAMS.zero_limbs;
}

/// A way to compute one row of a product.
pub trait Rows: Copy {
    /// Whether all the rows of a product are spelled out, if it is short enough.
    const ARE_SPELLED_OUT: bool = true;

    /// Does what [`unrolled::add_row`] does, starting above the zeros.
    fn add_row<Z: Zeros, const N: usize>(
        self,
        t: &mut [Limb],
        row: usize,
        factor: Limb,
        b: &[Limb; N],
    ) -> Limb;
}

/// The rows that any processor has.
#[derive(Clone, Copy)]
pub struct Compiled;

impl Rows for Compiled {
    #[inline(always)]
    fn add_row<Z: Zeros, const N: usize>(
        self,
        t: &mut [Limb],
        row: usize,
        factor: Limb,
        b: &[Limb; N],
    ) -> Limb {
        unrolled::add_row(t, row, factor, b, Z::COUNT)
    }
}

/// Calls `kernel` with the best rows before its other arguments.
macro_rules! in_best_rows {
    ($kernel:expr, $($argument:expr),*) => {{
        #[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
        match super::adx::Adx::detect() {
            Some(rows) => $kernel(rows, $($argument),*),
            None => $kernel(super::adc::Adc, $($argument),*),
        }
        #[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64")))]
        $kernel(Compiled, $($argument),*)
    }};
}

/// Runs `body` for each row of a product of `N` limbs.
macro_rules! each_row {
    ($row:ident of $rows:ty => $body:block) => {
        if const { <$rows>::ARE_SPELLED_OUT && unrolled::suits(N) } {
            rows!($row in 0, N => $body);
        } else {
            each!($row in 0, N => $body);
        }
    };
}

/// Returns the integer `a·b`.
#[inline(always)]
pub fn mul_wide<const N: usize>(a: &[Limb; N], b: &[Limb; N]) -> Wide<N> {
    #[inline(never)]
    fn kernel<const N: usize, R: Rows>(rows: R, a: &[Limb; N], b: &[Limb; N]) -> Wide<N> {
        let mut wide = [[0; N]; 2];
        let t = wide.as_flattened_mut();
        each_row!(i of R => {
            t[i + N] = rows.add_row::<NoZeros, N>(t, i, a[i], b);
        });
        wide
    }
    in_best_rows!(kernel, a, b)
}

/// Writes `(a·b + t + q·p)/R mod R`, for the `q < R` that makes the division exact. Needs `b + p < R`.
#[inline(always)]
pub fn mul_add<'r, M: Modulus<N>, const N: usize>(
    result: &'r mut Place<N>,
    a: &[Limb; N],
    b: &[Limb; N],
    t: &Wide<N>,
) -> &'r [Limb; N] {
    #[inline(never)]
    fn kernel<'r, M: Modulus<N>, const N: usize>(
        rows: impl Rows,
        result: &'r mut Place<N>,
        a: &[Limb; N],
        b: &[Limb; N],
        [low, high]: &Wide<N>,
    ) -> &'r [Limb; N] {
        result.write(interleave::<M, N, _>(rows, a, b, low, Some(high)))
    }
    if const { N <= INLINED } {
        return result.write(interleave::<M, N, _>(Compiled, a, b, &t[0], Some(&t[1])));
    }
    in_best_rows!(kernel::<M, N>, result, a, b, t)
}

/// [`mul_add`] for `t = high·R`, or for none.
#[inline(always)]
pub fn mul_add_high<'r, M: Modulus<N>, const N: usize>(
    result: &'r mut Place<N>,
    a: &[Limb; N],
    b: &[Limb; N],
    high: Option<&[Limb; N]>,
) -> &'r [Limb; N] {
    #[inline(never)]
    fn kernel<'r, M: Modulus<N>, const N: usize>(
        rows: impl Rows,
        result: &'r mut Place<N>,
        a: &[Limb; N],
        b: &[Limb; N],
        high: Option<&[Limb; N]>,
    ) -> &'r [Limb; N] {
        result.write(interleave::<M, N, _>(rows, a, b, &[0; N], high))
    }
    if const { N <= INLINED } {
        return result.write(interleave::<M, N, _>(Compiled, a, b, &[0; N], high));
    }
    in_best_rows!(kernel::<M, N>, result, a, b, high)
}

/// Since `b + p < R`, a running sum below `R` stays below `R + (B − 1)(b + p + 1) ≤ B·R` in the next
/// two rows, so their top limbs add without a carry.
#[inline(always)]
fn interleave<M: Modulus<N>, const N: usize, R: Rows>(
    rows: R,
    a: &[Limb; N],
    b: &[Limb; N],
    low: &[Limb; N],
    high: Option<&[Limb; N]>,
) -> [Limb; N] {
    let k = const { &M::PARAMS };
    let mut wide = [*low, [0; N]];
    let t = wide.as_flattened_mut();
    each_row!(i of R => {
        let top = rows.add_row::<NoZeros, N>(t, i, a[i], b);
        let q = t[i].wrapping_mul(k.neg_inverse);
        t[i + N] = top + rows.add_row::<MultiplierZeros<M, N>, N>(t, i, q, &k.multiplier);
    });
    match high {
        Some(high) => uint::wrapping_add(&wide[1], high),
        None => wide[1],
    }
}

#[cfg(all(test, target_arch = "x86_64", target_pointer_width = "64"))]
mod tests {
    use super::*;
    use crate::field::portable::{adc::Adc, adx::Adx};
    use num_bigint::BigUint;
    use proptest::array::uniform;
    use sike_arm_common::operands::{below, check};

    const N: usize = 12;

    impl<const COUNT: usize> Zeros for [(); COUNT] {
        const COUNT: usize = COUNT;
    }

    fn check_row<Z: Zeros>(rows: impl Rows, [t, a, b]: [[Limb; N]; 3]) {
        let (mut found, mut expected, factor) = (t, t, a[Z::COUNT]);
        let top = rows.add_row::<Z, N>(&mut found, 0, factor, &b);
        assert_eq!(top, Compiled.add_row::<Z, N>(&mut expected, 0, factor, &b));
        assert_eq!(found, expected);
    }

    /// The products are generic over their rows, so this extends their tests to the kinds not in use.
    #[test]
    fn rows_of_every_length_equal_the_compiled_ones() {
        let radix = BigUint::from(1u8) << (N * 64);
        check(512, uniform(below(&radix)), |operands: [_; 3]| {
            let operands = operands.map(|x| uint::from_le_bytes::<N>(&x.to_bytes_le()));
            macro_rules! with_zeros {
                ($($count:literal)*) => {$(
                    check_row::<[(); $count]>(Adc, operands);
                    if let Some(adx) = Adx::detect() {
                        check_row::<[(); $count]>(adx, operands);
                    }
                )*};
            }
            with_zeros!(0 1 2 3 4 5 6 7 8 9 10 11);
        });
    }
}
