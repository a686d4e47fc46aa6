//! The kernels on the board, against num-bigint, on operands up to the very edge of their bounds.

#![no_std]
#![no_main]

extern crate alloc;

mod engines;
mod fields;
mod operands;

use embedded_alloc::LlffHeap;
use sike_arm::field::Fp2;
use sike_arm::params::{P434, P503, P610, P751, P964Round1, P1008};
use sike_arm::sidh::Parameters;

const HEAP_BYTES: usize = 64 * 1024;

/// For num-bigint alone.
#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

sike_arm::prime_field!(Shaped = "5*2^248 - 1");
sike_arm::prime_field!(Full = "2^256 - 2^64 - 449");
sike_arm::prime_field!(Folded = "2^255 - 19");
sike_arm::prime_field!(Mersenne = "2^521 - 1");
sike_arm::prime_field!(Long = "2^1279 - 1");

#[board::entry]
fn main() -> ! {
    let memory = cortex_m::singleton!(: [u8; HEAP_BYTES] = [0; HEAP_BYTES]).expect("the first use");
    // SAFETY: nothing has allocated yet, and the memory is static and has no other user.
    unsafe { HEAP.init(memory.as_mut_ptr() as usize, HEAP_BYTES) };

    let expected = if cfg!(target_abi = "eabihf") { "cortex-m4f" } else { "cortex-m4" };
    assert_eq!(sike_arm::backend(), expected);

    engines::check(<P434 as Parameters>::Fp2::ONE, 2);
    engines::check(<P503 as Parameters>::Fp2::ONE, 2);
    engines::check(<P610 as Parameters>::Fp2::ONE, 2);
    engines::check(<P751 as Parameters>::Fp2::ONE, 2);
    engines::check(<P964Round1 as Parameters>::Fp2::ONE, 2);
    engines::check(<P1008 as Parameters>::Fp2::ONE, 2);
    engines::check(Fp2::<Shaped>::ONE, 2);
    engines::check(Fp2::<Full>::ONE, 1);

    fields::check(Shaped::ONE);
    fields::check(Full::ONE);
    fields::check(Folded::ONE);
    fields::check(Mersenne::ONE);
    fields::check(Long::ONE);
    board::finish()
}
