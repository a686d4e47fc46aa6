//! Instantiates the set and the field, for targets that can be compiled here but not linked.

#![no_std]

use guest::rng::Replay;
use guest::{Field, Set};
use sike_arm::kem::SecretKey;

#[inline(never)]
pub fn exchange(coins: &[u8]) -> bool {
    let mut rng = Replay(coins);
    let secret = SecretKey::<Set>::generate(&mut rng);
    let (ciphertext, sent) = secret.public_key().encapsulate(&mut rng);
    secret.decapsulate(&ciphertext) == sent
}

#[inline(never)]
pub fn compute(x: Field, y: Field) -> Option<Field> {
    ((x + y) * (x - y.square())).invert().into()
}

sike_arm::prime_field!(pub Short = "2^255 - 19");

/// On AArch64 these kernels work on registers, and are inlined.
#[inline(never)]
pub fn compute_in_registers(x: Short, y: Short) -> Short {
    (x + y) * (x - y.square())
}

/// A user's own assembly, which needs a larger floating-point unit than the kernels do.
#[cfg(own_assembly)]
#[inline(never)]
pub fn fused_after(x: Field) -> Field {
    let square = x.square();
    // SAFETY: it changes one register, which it names.
    unsafe { core::arch::asm!("vfma.f64 d0, d1, d2", out("d0") _) };
    square
}

#[cfg(own_assembly)]
core::arch::global_asm!("vfma.f64 d0, d1, d2");
