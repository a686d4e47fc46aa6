//! The macros that declare a parameter set, here or in another crate.

use crate::field::integer::uint::each;
use crate::sidh::Parameters;

/// Declares your own parameter set, for [`sidh`](crate::sidh) and [`kem`](crate::kem).
///
/// Do not write the call by hand: `ParameterSet::to_rust` (feature `paramgen`) prints it. The set
/// needs no feature and no heap. It is constant time, and the built-in sets are declared in just this
/// way: up to 1024 bits it gets the same engines and, with the feature `tables`, the same tables.
///
/// ```
/// use sike_arm::kem;
/// # let mut rng = rand_core::UnwrapErr(getrandom::SysRng);
///
/// sike_arm::parameter_set! {
///     pub P32 {
///         name: "p32",
///         prime: 2^14 * 3^9 * 7 - 1,
///         round: 3,
///         alice: [
///             ["0x10F19F00", "0x2F2ED4F2"],
///             ["0x1B795F9F", "0x66494174"],
///             ["0x1CA0586", "0x823ACBDA"],
///         ],
///         bob: [
///             ["0x67C5FE93", "0x0"],
///             ["0x6D91BDE5", "0x0"],
///             ["0x7DC3AF2B", "0x5D225B88"],
///         ],
///         checksum: 0x4955fdc98d8b044c,
///         message_bytes: 16,
///         shared_secret_bytes: 16,
///     }
/// }
///
/// let secret = kem::SecretKey::<P32>::generate(&mut rng);
/// let (ciphertext, sent) = secret.public_key().encapsulate(&mut rng);
/// assert_eq!(secret.decapsulate(&ciphertext), sent);
/// ```
///
/// # What is checked
///
/// The generator proves the prime and checks the bases; at compile time that would take minutes.
/// It then writes a checksum of the prime, the round and the bases, and a declaration that does
/// not match its checksum fails to compile. So an edit cannot bring in a composite `p` or a point
/// of the wrong order unnoticed. To use other bases, put them in a parameter file:
/// `ParameterSet::from_toml` names any fault in them. The names and the two lengths may be edited.
///
/// ```compile_fail,E0080
/// # sike_arm::parameter_set! {
/// #     pub P32 {
/// #         name: "p32",
///         prime: 2^14 * 3^9 * 11 - 1, // edited from 7
/// #         round: 3,
/// #         alice: [
/// #             ["0x10F19F00", "0x2F2ED4F2"],
/// #             ["0x1B795F9F", "0x66494174"],
/// #             ["0x1CA0586", "0x823ACBDA"],
/// #         ],
/// #         bob: [
/// #             ["0x67C5FE93", "0x0"],
/// #             ["0x6D91BDE5", "0x0"],
/// #             ["0x7DC3AF2B", "0x5D225B88"],
/// #         ],
/// #         checksum: 0x4955fdc98d8b044c,
/// #         message_bytes: 16,
/// #         shared_secret_bytes: 16,
/// #     }
/// # }
/// ```
///
/// The clause `@on` is internal to this crate, and may change.
#[macro_export]
macro_rules! parameter_set {
    (
        $(#[$attribute:meta])*
        $visibility:vis $set:ident $(@on $base:ident)? {
            name: $name:literal,
            prime: 2^$e2:literal * 3^$e3:literal * $cofactor:literal - 1,
            round: $round:tt,
            alice: $alice:expr,
            bob: $bob:expr,
            checksum: $checksum:literal,
            message_bytes: $message_bytes:literal,
            shared_secret_bytes: $shared_secret_bytes:literal $(,)?
        }
    ) => {
        $crate::__implement_set! {
            $(#[$attribute])* $visibility $set,
            items: {
                assert!(
                    private::checksum([$e2, $e3, $cofactor, $round], &[$alice, $bob]) == $checksum,
                    "this parameter set is not the one that the generator checked, so its p may be \
                     composite or a basis may have the wrong order: generate it again, from the \
                     prime or from a parameter file"
                );
                $crate::__implement_set!(@fp2 $e2, $e3, $cofactor $(, $base)?);
            },
            field: DeclaredFp2,
            format: private::Uncompressed,
            hash: $round,
            stored_bases: private::generate!(bases, $e2, $e3, $cofactor, $round, $alice, $bob),
            multiples: private::generate!(multiples, $e2, $e3, $cofactor, $round, $alice, $bob),
            definition: private::Definition {
                name: $name, e2: $e2, e3: $e3, cofactor: $cofactor, round: $round,
                alice: $alice, bob: $bob,
                bob_third_bits: ::core::option::Option::None,
                message_bytes: $message_bytes,
                shared_secret_bytes: $shared_secret_bytes,
            },
        }
    };
}

/// Declares a set in either format, with both protocols' `Parameters`. Its `items` come first.
#[doc(hidden)]
#[macro_export]
macro_rules! __implement_set {
    (@fp2 $e2:literal, $e3:literal, $cofactor:literal) => {
        $crate::prime_field! {
            /// The set's prime field.
            pub DeclaredFp = ::core::concat!("2^", $e2, "*3^", $e3, "*", $cofactor, "-1")
        }
        type DeclaredFp2 = $crate::field::Fp2<DeclaredFp>;
    };
    (@fp2 $e2:literal, $e3:literal, $cofactor:literal, $base:ident) => {
        assert!(
            $crate::params::__private::has_prime::<$base>($e2, $e3, $cofactor),
            "sets that share a field must have the same prime"
        );
        type DeclaredFp2 = <$base as $crate::sidh::Parameters>::Fp2;
    };
    (@hash 1) => {
        $crate::params::__private::CShake
    };
    (@hash 3) => {
        $crate::params::__private::Shake
    };
    (
        $(#[$attribute:meta])* $visibility:vis $set:ident,
        items: { $($items:tt)* },
        field: $field:ty,
        format: $format:ty,
        hash: $round:tt,
        stored_bases: $stored_bases:expr,
        multiples: $multiples:expr,
        definition: $definition:expr,
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $set {}

        #[allow(long_running_const_eval)]
        const _: () = {
            use $crate::params::__private as private;

            $($items)*

            const DEFINITION: private::Definition = $definition;
            const SET_LENGTHS: private::Lengths = DEFINITION.lengths(<$field>::ZERO);
            // A constant would be evaluated again in each crate that uses the set.
            static SET_BASES: [[$field; 3]; 2] = DEFINITION.bases($stored_bases);
            const SET_MULTIPLES: [::core::option::Option<private::Table>; 2] = $multiples;

            impl $crate::sidh::Parameters for $set {
                const NAME: &'static str = DEFINITION.name;

                type Fp2 = $field;
                type Format = $format;
                type AliceScalar = [u8; SET_LENGTHS.alice_scalar];
                type BobScalar = [u8; SET_LENGTHS.bob_scalar];
                type PublicKey = [u8; SET_LENGTHS.public_key];
                type Invariant = [u8; SET_LENGTHS.invariant];

                const COFACTOR: u32 = DEFINITION.cofactor;
                const START: $field = DEFINITION.start_a24();
                const ALICE: private::Torsion<$field> = DEFINITION.alice(&SET_BASES[0], SET_MULTIPLES[0]);
                const BOB: private::Torsion<$field> = DEFINITION.bob(&SET_BASES[1], SET_MULTIPLES[1]);
            }

            impl $crate::kem::Parameters for $set {
                type Hash = $crate::__implement_set!(@hash $round);
                type Encryption = $format;
                type Message = [u8; DEFINITION.message_bytes];
                type SecretKey = [u8; SET_LENGTHS.secret_key];
                type Ciphertext = [u8; SET_LENGTHS.ciphertext];
                type SharedSecret = [u8; DEFINITION.shared_secret_bytes];
            }
        };
    };
}

/// Returns whether `P` was declared on `2^e2·3^e3·cofactor − 1`.
pub const fn has_prime<P: Parameters>(e2: usize, e3: usize, cofactor: u32) -> bool {
    P::ALICE.exponent == e2 && P::BOB.exponent == e3 && P::COFACTOR == cofactor
}

/// Returns the 64-bit FNV-1a hash of `[e2, e3, cofactor, round]` and of both bases as written.
///
/// It detects edits, not forgery. Declarations in other crates store it, so it must never change.
pub const fn checksum(numbers: [usize; 4], bases: &[[[&str; 2]; 3]; 2]) -> u64 {
    const fn absorb(mut hash: u64, bytes: &[u8]) -> u64 {
        each!(i in 0, bytes.len() => {
            hash = (hash ^ bytes[i] as u64).wrapping_mul(0x100_0000_01b3);
        });
        hash
    }
    let parts = bases.as_flattened().as_flattened();
    let mut hash = 0xcbf2_9ce4_8422_2325;
    each!(i in 0, numbers.len() => {
        hash = absorb(hash, &(numbers[i] as u64).to_le_bytes());
    });
    each!(i in 0, parts.len() => {
        hash = absorb(absorb(hash, parts[i].as_bytes()), b",");
    });
    hash
}

#[cfg(test)]
mod tests {
    use super::has_prime;
    use crate::params::P1008;

    #[test]
    fn a_field_is_shared_only_if_every_factor_agrees() {
        assert!(has_prime::<P1008>(501, 316, 41));
        for (e2, e3, cofactor) in [(500, 316, 41), (501, 315, 41), (501, 316, 1)] {
            assert!(!has_prime::<P1008>(e2, e3, cofactor));
        }
    }
}
