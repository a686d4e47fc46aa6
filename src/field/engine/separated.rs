//! Fp2's products as "SIDH on ARM" has them: Karatsuba over whole integer products, with one lazy
//! reduction for each part.
//!
//! The parts of a factor are below `4p`, and `R ≥ 48p`. So no sum carries, and what is reduced is below
//! `36p² < p·R`.
#![allow(unsafe_code)]

use super::kernels::Kernels;
use crate::field::Modulus;
use crate::field::integer::limb::{Carry, Limb};
use crate::field::integer::montgomery;
use crate::field::integer::uint::{wrapping_add as sum, wrapping_sub};
use core::mem::transmute_copy;
use core::ptr;

/// The parts of an element, or the halves of a double-length integer.
type Pair<const N: usize> = [[Limb; N]; 2];

/// Returns `a·b`, by three products.
///
/// # Safety
/// As for [`Kernels::mul`], and `M` has the kernels `product` and `reduction`.
#[inline(never)]
pub unsafe fn mul<M: Modulus<N> + Kernels<false>, const N: usize, T, R>(a: &T, b: &T) -> R {
    // SAFETY: the form of a scalar engine is a pair, and the kernels get the lengths that they take.
    unsafe {
        let [[a0, a1], [b0, b1]] = [a, b].map(|x| &*ptr::from_ref(x).cast::<Pair<N>>());
        let mut re: Pair<N> = M::product(a0, b0);
        let high: Pair<N> = M::product(a1, b1);
        let mut im: Pair<N> = M::product(&sum(a0, a1), &sum(b0, b1));
        subtract(&mut im, &re);
        subtract(&mut im, &high);
        let is_negative = subtract(&mut re, &high);
        re[1] = montgomery::add_back(&re[1], is_negative, &M::PARAMS.p);
        transmute_copy::<Pair<N>, R>(&[M::reduction(&re, &re), M::reduction(&im, &im)])
    }
}

/// Returns `a²`, as `(a0 + a1)(a0 − a1 + 4p)` and `2a0·a1`.
///
/// # Safety
/// As for [`mul`].
#[inline(never)]
pub unsafe fn square<M: Modulus<N> + Kernels<false>, const N: usize, T, R>(a: &T, _: &T) -> R {
    let offset = const {
        let twice = sum(&M::PARAMS.p, &M::PARAMS.p);
        &sum(&twice, &twice)
    };
    // SAFETY: as in `mul`.
    unsafe {
        let [a0, a1] = &*ptr::from_ref(a).cast::<Pair<N>>();
        let difference = sum(&wrapping_sub(a0, a1), montgomery::opaque(offset));
        let re: Pair<N> = M::product(&sum(a0, a1), &difference);
        let im: Pair<N> = M::product(&sum(a0, a0), a1);
        transmute_copy::<Pair<N>, R>(&[M::reduction(&re, &re), M::reduction(&im, &im)])
    }
}

/// Takes `b` from `a`, and returns the borrow.
#[inline(always)]
fn subtract<const N: usize>(a: &mut Pair<N>, b: &Pair<N>) -> bool {
    let mut borrow = Carry::new(false);
    for (a, &b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
        *a = borrow.sub(*a, b);
    }
    borrow.is_set()
}
