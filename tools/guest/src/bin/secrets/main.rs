//! Runs each operation on several secrets, as regions whose traces must be equal and in which
//! Memcheck must report nothing.
//!
//! For equal traces all runs of an operation must have their data at the same addresses, so each
//! case is one call, from a loop, of a function that is never inlined.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod controls;
mod fields;
mod memcheck;
#[cfg(feature = "papers")]
mod papers;
mod protocols;
mod toolkit;

use core::fmt::Display;
use core::hint::black_box;
use guest::meter::region;
use sha3::digest::{ExtendableOutput, XofReader};

guest::main!(run);

/// Enough bytes for any one operation, and for an element of any field.
type Coins = [u8; 256];

// No spare bit, and p ≡ 1 (mod 4): the other paths to those of the default `guest::Field`.
sike_arm::prime_field!(Full = "2^256 - 435");
// No kernels of their own: tiles or, where it is faster, NEON in one block of limbs and in several.
// On x86-64 the first has unrolled rows in a loop, and the second has plain loops.
sike_arm::prime_field!(Long = concat!("2^1022", " - 1617"));
sike_arm::prime_field!(Longer = "2^1279 - 1");

fn run() {
    #[cfg(all(sike_arm_memcheck, feature = "compressed"))]
    sike_arm::ON_PUBLISHED.get_or_init(|| memcheck::reveal_bytes);

    // Hashing here also gets Keccak's one-time look at the processor out of the regions.
    let mut random = [0; _];
    sha3::Shake256::default().finalize_xof().read(&mut random);
    // Likewise the first job's, for wide vectors.
    #[cfg(target_arch = "aarch64")]
    black_box(sike_arm::kem::SecretKey::<guest::Set>::generate(&mut guest::rng::Replay(&random)));

    let cases: [(Coins, protocols::Forgery); 3] = [
        ([0; _], |ciphertext| ciphertext.fill(0xff)),
        ([0xff; _], |ciphertext| ciphertext.fill(0)),
        (random, |ciphertext| ciphertext[ciphertext.len() - 1] ^= 1),
    ];
    for &(coins, forge) in black_box(&cases[..]) {
        controls::leak(coins[0]);
        protocols::kem(coins, forge);
        protocols::sidh(coins);
        #[cfg(feature = "papers")]
        papers::check(coins);
    }
    if const { !guest::IS_COMPRESSED } {
        fields::check("field", guest::Field::reduce_le_bytes(&random));
        fields::check("2^256-435", Full::reduce_le_bytes(&random));
        fields::check("2^1022-1617", Long::reduce_le_bytes(&random));
        fields::check("2^1279-1", Longer::reduce_le_bytes(&random));
        toolkit::check();
    }
}

/// Runs `work` as a region in which `secret` is secret. Its result is public.
#[inline(never)]
fn with_secret<S, T>(name: impl Display, mut secret: S, work: impl FnOnce(S) -> T) -> T {
    let reports = memcheck::reports();
    memcheck::conceal(&mut secret);
    let mut result = region(name, || work(secret));
    memcheck::reveal(&mut result);
    guest::println!("reports = {}", memcheck::reports() - reports);
    result
}
