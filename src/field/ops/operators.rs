//! Operators for every kind of element, and what the public types have in common beyond them.

#[cfg(sike_arm_copies_in_pieces)]
pub use crate::field::armv7::copy::assign;

/// Does `*place = *x`. Cortex-M has a quicker way.
#[cfg(not(sike_arm_copies_in_pieces))]
#[inline(always)]
pub fn assign<T: Copy>(place: &mut T, x: &T) {
    *place = *x;
}

/// Implements `+`, `-`, `*`, their assignments and negation, on values and references, for a
/// type with `Arithmetic`, `ZERO` and the given generic parameters.
macro_rules! operators {
    ([$($generics:tt)*] $field:ty) => {
        $crate::field::operators!(@binary [$($generics)*] $field, Add add AddAssign add_assign Arithmetic plus);
        $crate::field::operators!(@binary [$($generics)*] $field, Sub sub SubAssign sub_assign Arithmetic minus);
        $crate::field::operators!(@binary [$($generics)*] $field, Mul mul MulAssign mul_assign Factor times);
        $crate::field::operators!(@negation [$($generics)*] $field, $field);
        $crate::field::operators!(@negation [$($generics)*] $field, &$field);
    };
    (@negation [$($generics:tt)*] $field:ty, $operand:ty) => {
        impl<$($generics)*> core::ops::Neg for $operand {
            type Output = $field;

            #[inline]
            fn neg(self) -> $field {
                <$field>::ZERO - self
            }
        }
    };
    (@binary $generics:tt $field:ty, $op:ident $method:ident $assign:ident $assign_method:ident $owner:ident $body:ident) => {
        $crate::field::operators!(@one $generics $field, $field, $field, $op $method $owner $body);
        $crate::field::operators!(@one $generics $field, $field, &$field, $op $method $owner $body);
        $crate::field::operators!(@one $generics $field, &$field, $field, $op $method $owner $body);
        $crate::field::operators!(@one $generics $field, &$field, &$field, $op $method $owner $body);
        $crate::field::operators!(@assign $generics $field, $field, $assign $assign_method $op $method);
        $crate::field::operators!(@assign $generics $field, &$field, $assign $assign_method $op $method);
    };
    (@one [$($generics:tt)*] $field:ty, $left:ty, $right:ty, $op:ident $method:ident $owner:ident $body:ident) => {
        impl<$($generics)*> core::ops::$op<$right> for $left {
            type Output = $field;

            #[inline(always)]
            fn $method(self, other: $right) -> $field {
                let (left, right) = (&self, &other);
                #[cfg(sike_arm_copies_in_pieces)]
                $crate::field::armv7::copy::restage!(left, right);
                let (left, right): (&$field, &$field) = (left, right);
                $crate::field::$owner::$body(left, right)
            }
        }
    };
    (@assign [$($generics:tt)*] $field:ty, $right:ty, $assign:ident $assign_method:ident $op:ident $method:ident) => {
        impl<$($generics)*> core::ops::$assign<$right> for $field {
            #[inline(always)]
            fn $assign_method(&mut self, other: $right) {
                let result = &core::ops::$op::$method(&*self, other);
                $crate::field::assign(self, result);
            }
        }
    };
}
pub(crate) use operators;

/// Implements operators, folds, powers and the like for a type with the given generic parameters.
///
/// The type supplies `Arithmetic`, `ZERO`, `ONE`, `try_random` and the `subtle` traits. These are
/// inherent methods, not a trait's, so that a declared field needs no imports.
macro_rules! ring_operations {
    ([$($generics:tt)*] $ring:ty) => {
        $crate::field::operators!([$($generics)*] $ring);
        ring_operations!(@fold [$($generics)*] $ring, Sum sum ZERO +);
        ring_operations!(@fold [$($generics)*] $ring, Product product ONE *);

        impl<$($generics)*> zeroize::DefaultIsZeroes for $ring {}

        impl<$($generics)*> $ring {
            /// Returns whether `self` is zero.
            pub fn is_zero(&self) -> subtle::Choice {
                subtle::ConstantTimeEq::ct_eq(self, &Self::ZERO)
            }

            /// Returns `2·self`.
            #[inline]
            #[must_use]
            pub fn double(&self) -> Self {
                self + self
            }

            /// Returns `self²`.
            #[inline]
            #[must_use]
            pub fn square(&self) -> Self {
                let operand = self;
                #[cfg(sike_arm_copies_in_pieces)]
                $crate::field::armv7::copy::restage!(operand);
                $crate::field::Factor::squared(operand)
            }

            /// Returns `self^exponent`, for an exponent in 64-bit words, least significant first.
            ///
            /// Only the number of words can leak. Here and in the other powers, `0^0` is 1.
            #[must_use]
            pub fn pow(&self, exponent: impl AsRef<[u64]>) -> Self {
                $crate::field::ops::power::by_secret_words(self, &Self::ONE, exponent.as_ref())
            }

            /// Returns `self^exponent`, for little-endian bytes. Only their number can leak.
            #[must_use]
            pub fn pow_le_bytes(&self, exponent: &[u8]) -> Self {
                let mut bytes = exponent.iter().rev().copied();
                $crate::field::ops::power::by_secret_bytes(self, &Self::ONE, &mut bytes)
            }

            /// Returns `self^exponent`, for big-endian bytes. Only their number can leak.
            #[must_use]
            pub fn pow_be_bytes(&self, exponent: &[u8]) -> Self {
                let mut bytes = exponent.iter().copied();
                $crate::field::ops::power::by_secret_bytes(self, &Self::ONE, &mut bytes)
            }

            /// A faster [`pow`](Self::pow), which leaks the exponent but not `self`.
            #[must_use]
            pub fn pow_vartime(&self, exponent: impl AsRef<[u64]>) -> Self {
                $crate::field::ops::power::by_public_words(self, &Self::ONE, exponent.as_ref())
            }

            /// Returns a uniformly random element, as [`try_random`](Self::try_random) does.
            pub fn random<R: rand_core::Rng + ?Sized>(rng: &mut R) -> Self {
                let Ok(element) = Self::try_random(rng);
                element
            }
        }
    };
    (@fold [$($generics:tt)*] $ring:ty, $fold:ident $method:ident $identity:ident $op:tt) => {
        impl<$($generics)*> core::iter::$fold for $ring {
            fn $method<I: Iterator<Item = Self>>(elements: I) -> Self {
                elements.reduce(|total, x| total $op x).unwrap_or(Self::$identity)
            }
        }

        impl<'a, $($generics)*> core::iter::$fold<&'a Self> for $ring {
            fn $method<I: Iterator<Item = &'a Self>>(elements: I) -> Self {
                elements.copied().$method()
            }
        }
    };
}
pub(in crate::field) use ring_operations;
