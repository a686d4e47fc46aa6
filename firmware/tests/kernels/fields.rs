//! The arithmetic of a declared field.

use crate::operands::{CASES, Operands};
use num_bigint::BigUint;
use sike_arm::field::{Fp, Modulus};

/// Checks the field that `one` belongs to.
pub fn check<M: Modulus<N>, const N: usize>(one: Fp<M, N>) {
    let value = |x: Fp<M, N>| BigUint::from_bytes_le(x.to_le_bytes().as_ref());
    let p = &BigUint::from_bytes_le(Fp::<M, N>::modulus_le_bytes().as_ref());
    // One of these puts an operand's extreme limbs in the stored form, which is `x·R` or `x`.
    let factors = [32 * N, 0].map(|bits| (BigUint::from(1u8) << bits).modinv(p).expect("p is odd"));

    let mut operands = Operands::new();
    for factor in factors.iter().cycle().take(2 * CASES) {
        let [x, y] = &[(); 2].map(|()| operands.below(p) * factor % p);
        let [a, b] = [x, y].map(|x| Fp::<M, N>::reduce_le_bytes(&x.to_bytes_le()));
        assert_eq!(value(a + b), (x + y) % p);
        assert_eq!(value(a - b), (x + p - y) % p);
        assert_eq!(value(a * b), x * y % p);
        assert_eq!(value(a.square()), x * x % p);
        let unit = Option::from(a.invert()).map(|inverse: Fp<M, N>| inverse * a);
        assert_eq!(unit, (*x != BigUint::ZERO).then_some(one));
    }
    board::println!(
        "a field of {} bits on {}: the arithmetic is right",
        p.bits(),
        sike_arm::backend()
    );
}
