//! The macros that declare a field or a ring.

/// Declares the field of integers modulo an odd prime, as an alias of [`Fp`](crate::field::Fp).
///
/// The prime is a string: hexadecimal after `0x`, decimal, or an expression in `+`, `-`, `*`, `^` or
/// `**`, `<<` and brackets, with plain or typeset signs. It has at most 2048 bits. Beside `Name` the
/// macro declares its marker type, `NameModulus`.
///
/// ```
/// sike_arm::prime_field!(pub Field = "5*2^248 - 1");
///
/// let x = Field::from(3u64);
/// assert_eq!(x * x.invert().unwrap(), Field::from(1u64));
/// ```
///
/// On ARM, a prime that is a string literal also gets kernels of its own, and the engines of
/// [`field::run`](crate::field::run). A `const` or a macro in its place gives the same results, from
/// the kernels for its size.
///
/// # Options
///
/// Either or both may follow the prime, in this order:
///
/// - `generator = g`, a `u32`, names a generator of the multiplicative group, which
///   `ff::PrimeField` needs. It is checked not to be a square; its order is taken on trust.
/// - `non_residue = β`, an `i32`, makes `i² = β` in [`Fp2`](crate::field::Fp2). The default is −1
///   if `p ≡ 3 (mod 4)`, and otherwise the least positive integer that is not a square.
///
/// ```
/// use sike_arm::field::Fp2;
///
/// sike_arm::prime_field!(Goldilocks = "2^64 - 2^32 + 1", generator = 7, non_residue = 11);
///
/// assert_eq!(Fp2::<Goldilocks>::I.square(), Fp2::from(11));
/// ```
///
/// # Errors
///
/// A modulus that is malformed, even or too large is a compile error that says so, and where the
/// text goes wrong.
///
/// ```compile_fail,E0080
/// sike_arm::prime_field!(Malformed = "2^255 - ");
/// ```
/// ```compile_fail,E0080
/// sike_arm::prime_field!(Even = "2^255 - 18");
/// ```
/// ```compile_fail,E0080
/// sike_arm::prime_field!(TooLarge = "2^2203 - 1");
/// ```
///
/// So is a composite. A string literal takes the Baillie-PSW test, which no known composite passes.
///
/// ```compile_fail,E0080
/// sike_arm::prime_field!(Composite = "2^216*3^139 - 1");
/// ```
///
/// A `const` or a macro in its place gets what the compiler can do quickly. Up to 64 bits that is a
/// proof. Up to 384 bits it is trial division below 1000 and a strong probable-prime test to base 3.
/// Above that it is the trial division alone, and primality is the caller's promise.
///
/// ```compile_fail,E0080
/// sike_arm::prime_field!(Composite = concat!("2^67", " - 1"));
/// ```
///
/// So is a square that is named as a generator or a non-residue.
///
/// ```compile_fail,E0080
/// sike_arm::prime_field!(F = "431", generator = 2);
/// ```
/// ```compile_fail,E0080
/// sike_arm::prime_field!(F = "2^255 - 19", non_residue = -1);
/// ```
#[macro_export]
macro_rules! prime_field {
    (
        $(#[$attribute:meta])* $visibility:vis $name:ident = $modulus:expr
        $(, generator = $generator:expr)? $(, non_residue = $non_residue:expr)? $(,)? $(;)?
    ) => {
        $crate::field::__private::paste! {
            $crate::__declare!(
                $(#[$attribute])* $visibility $name = Fp<[<$name Modulus>]>, $modulus,
                // A constant below fails the build otherwise.
                ::core::option::Option::Some(true) $(, $non_residue)?
            );

            const _: () = {
                use $crate::field::__private as private;

                private::generate!(engines, [<$name Modulus>], $modulus);
            };

            #[allow(long_running_const_eval)]
            const _: () = {
                use $crate::field::{Modulus as _, __private};

                __private::check_prime(
                    __private::generate!(is_prime, $modulus),
                    &[<$name Modulus>]::PARAMS,
                );
                $(__private::check_generator($generator, &[<$name Modulus>]::PARAMS);)?
                let _checked = [<$name Modulus>]::NON_RESIDUE;
            };

            $(impl $crate::field::Generator<{ [<$name Modulus>]::LIMBS }> for [<$name Modulus>] {
                const GENERATOR: u32 = $generator;

                #[allow(long_running_const_eval)]
                const SUBGROUPS: $crate::field::__private::Subgroups<{ [<$name Modulus>]::LIMBS }> =
                    $crate::field::__private::Subgroups::new(
                        $generator,
                        &<Self as $crate::field::Modulus<{ [<$name Modulus>]::LIMBS }>>::PARAMS,
                    );
            })?
        }
    };
}

/// Declares the integers modulo any odd number, as an alias of [`Residue`](crate::field::Residue).
///
/// The modulus is public, has at most 4096 bits, and is written as for [`prime_field!`]. The type
/// has all the arithmetic of a field but square roots, and only units have inverses.
///
/// ```
/// sike_arm::residue_ring!(pub Rsa = "(2^127 - 1) * (2^89 - 1)");
///
/// assert_eq!(Rsa::from(2).pow_vartime([127 * 89]), Rsa::ONE);
/// assert!(bool::from(Rsa::from_literal_vartime("2^89 - 1").invert().is_none()));
/// ```
///
/// It is not a [`Field`](crate::field::Field).
///
/// ```compile_fail,E0277
/// sike_arm::residue_ring!(Ring = "15");
///
/// sike_arm::field::batch_invert(&mut [Ring::ONE], &mut []);
/// ```
///
/// Nor does its marker type make one, unless the modulus is prime.
///
/// ```compile_fail,E0080
/// sike_arm::residue_ring!(Ring = "(2^127 - 1) * (2^89 - 1)");
///
/// # use sike_arm::field::{Fp, Modulus};
/// fn root<M: Modulus<N>, const N: usize>() -> Fp<M, N> {
///     Fp::from_u64(4).sqrt().unwrap()
/// }
/// root::<RingModulus, _>();
/// ```
///
/// A modulus that is malformed, even or too large is a compile error that says so.
///
/// ```compile_fail,E0080
/// sike_arm::residue_ring!(Even = "2^2048");
/// ```
/// ```compile_fail,E0080
/// sike_arm::residue_ring!(TooLarge = "2^4096 + 1");
/// ```
#[macro_export]
macro_rules! residue_ring {
    ($(#[$attribute:meta])* $visibility:vis $name:ident = $modulus:expr $(,)? $(;)?) => {
        $crate::field::__private::paste! {
            $crate::__declare!(
                $(#[$attribute])* $visibility $name = Residue<[<$name Modulus>]>, $modulus,
                $crate::field::__private::generate!(is_prime, $modulus)
            );

            impl $crate::field::__private::Generated for [<$name Modulus>] {
                type Engines = $crate::field::__private::NoEngine;
            }
        }
    };
}

/// Declares a marker type for a modulus, and an alias for its elements.
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    (
        $(#[$attribute:meta])* $visibility:vis $name:ident = $element:ident<$marker:ident>,
        $modulus:expr, $is_prime:expr $(, $non_residue:expr)?
    ) => {
        #[doc = concat!("The modulus of [`", stringify!($name), "`].")]
        #[derive(Clone, Copy, Debug)]
        $visibility enum $marker {}

        impl $marker {
            const VALUE: $crate::field::__private::Integer =
                $crate::field::__private::evaluate($modulus);
            const LIMBS: usize = $crate::field::__private::limb_count(&Self::VALUE);
            const BYTES: usize = Self::VALUE.bits().div_ceil(8);
        }

        impl $crate::field::Modulus<{ $marker::LIMBS }> for $marker {
            type Bytes = [u8; $marker::BYTES];
            type PairBytes = [u8; 2 * $marker::BYTES];

            #[allow(long_running_const_eval)]
            const PARAMS: $crate::field::__private::Params<{ $marker::LIMBS }> =
                $crate::field::__private::Params::new($crate::field::__private::limbs(&Self::VALUE));

            const IS_PRIME: ::core::option::Option<bool> = $is_prime;

            const BY_SHAPE: $crate::field::__private::ByShape<{ $marker::LIMBS }> = {
                use $crate::field::__private as private;

                private::generate!(products, $modulus)
            };

            $(const NON_RESIDUE: i32 = $crate::field::__private::choose_non_residue(
                ::core::option::Option::Some($non_residue),
                &Self::PARAMS,
            );)?
        }

        $(#[$attribute])*
        $visibility type $name = $crate::field::$element<$marker, { $marker::LIMBS }>;

        // Associated constants are lazy: without this, `cargo check` accepts a bad modulus.
        const _: $name = $name::ONE;
    };
}
