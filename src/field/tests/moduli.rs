//! The moduli that get the checks.

use super::checks::{conversions, extension, field, powers, ring, roots};

/// Declares one test for each modulus, which runs the listed checks.
macro_rules! moduli {
    ($declare:ident: $($name:ident = ($($declaration:tt)+): $($check:ident),+;)*) => {$(
        #[test]
        fn $name() {
            crate::$declare!(F = $($declaration)+);
            $($check(F::ZERO);)+
        }
    )*};
}

// Primes that are tiny, fill their limbs or barely enter the top one.
moduli! {
    prime_field:
    three = ("3"): ring, conversions, powers, field, extension, roots;
    five = ("5"): ring, field, extension, roots;
    tiny = ("431"): ring, conversions, field, extension, roots;
    full_32 = ("2^32 - 5"): ring, conversions, extension;
    full_64 = ("2^64 - 189"): ring, conversions, extension;
    just_over_128 = ("2^128 + 12451"): ring, conversions, powers, field, extension, roots;
    full_192 = ("2^192 - 2^64 - 1"): ring, extension;
    full_256 = ("2^256 - 2^32 - 977"): ring, conversions, extension;
    nist_p256 = ("2^256 - 2^224 + 2^192 + 2^96 - 1"): ring, extension;
    nist_p384 = ("2^384 - 2^128 - 2^96 + 2^32 - 1"): ring;
    mersenne_521 = ("2^521 - 1"): ring, conversions, extension;
    full_2048 = ("2^2048 - 1557"): ring, extension;
}

// Primes that are 1 modulo 4, or whose Fp2 has a named non-residue.
moduli! {
    prime_field:
    fermat_17 = ("17"): ring, field, extension, roots;
    fermat_65537 = ("65537", non_residue = -5): field, extension, roots;
    goldilocks = ("2^64 - 2^32 + 1"): ring, field, extension, roots;
    three_modulo_four = ("2^61 - 1", non_residue = 3): field, extension, roots;
    secp224r1 = ("2^224 - 2^96 + 1"): ring, field, extension;
    curve25519 = ("2^255 - 19"): ring, conversions, field, extension, roots;
}

// The primes of isogeny schemes.
moduli! {
    prime_field:
    p434 = ("2^216 * 3^137 - 1"): ring, field, extension, roots;
    p503 = ("2^250 * 3^159 - 1"): ring, extension;
    p610 = ("2^305 * 3^192 - 1"): ring, extension;
    p751 = ("2^372 * 3^239 - 1"): ring, extension;
    sqisign_248 = ("5*2^248 - 1"): ring, field, extension, roots;
    sqisign_324 = ("3*2^324 - 1"): ring, extension;
    sqisign_376 = ("65*2^376 - 1"): ring, extension;
    sqisign_500 = ("27*2^500 - 1"): ring, extension;
    sqisign_664 = ("17*2^664 - 1"): ring, extension;
    csidh_512 = ("4 * 3*5*7*11*13*17*19*23*29*31*37*41*43*47*53*59*61*67*71*73*79*83*89*97*101
        *103*107*109*113*127*131*137*139*149*151*157*163*167*173*179*181*191*193*197*199*211*223
        *227*229*233*239*241*251*257*263*269*271*277*281*283*293*307*311*313*317*331*337*347*349
        *353*359*367*373 * 587 - 1"): ring, field, extension;
}

moduli! {
    residue_ring:
    composite_9 = ("9"): ring, conversions, powers;
    all_ones_64 = ("2^64 - 1"): ring;
    all_ones_256 = ("2^256 - 1"): ring, conversions;
    two_primes_1128 = ("(2^521 - 1) * (2^607 - 1)"): ring, powers;
    pseudo_mersenne_511 = ("2^511 - 187"): ring;
    pseudo_mersenne_414 = ("2^414 - 17"): ring, conversions;
    pseudo_mersenne_384 = ("2^384 - 2^100 - 3"): ring;
    dense_381 = ("3^240 + 2"): ring;
    full_864 = ("2^864 - 1"): ring;
    full_3168 = ("2^3168 - 1"): ring;
    zeros_1600 = ("2^1600 - 2^704 - 1"): ring;
    full_4096 = ("2^4096 - 3^2583 - 2"): ring, conversions;
}
