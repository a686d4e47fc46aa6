//! Fp, the public Fp2, and the engine that `field::run` gives it.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(not(target_os = "none"))]
mod harness;

use core::hint::black_box;
#[cfg(target_os = "none")]
use guest::harness;
use harness::Bench;
use sike_arm::field::{self, Declared, Engine, Field, Fp2, Job, PrimeField, SquareRoot};
use sike_arm::params::{P434, P503, P610, P751, P964Round1, P1008};
use sike_arm::prime_field;
use sike_arm::sidh::Parameters;
use sike_arm_common::meter::Chains;

harness::main!(run);

fn run(bench: &mut Bench) {
    macro_rules! built_in {
        ($($name:literal = $set:ty),*) => {$(
            extension(bench, $name, <$set as Parameters>::Fp2::ONE);
        )*};
    }
    built_in!("p434" = P434, "p503" = P503, "p610" = P610, "p751" = P751);
    built_in!("p964" = P964Round1, "p1008" = P1008);

    macro_rules! sqisign {
        ($($prime:literal),*) => {$({
            prime_field!(F = $prime);
            extension(bench, $prime, Fp2::<F>::ONE);
        })*};
    }
    sqisign!("5*2^248-1", "3*2^324-1", "27*2^500-1");

    macro_rules! in_fp {
        ($measure:ident: $($name:literal = $prime:literal),*) => {$({
            prime_field!(F = $prime);
            $measure::<F>(bench, "fp", $name);
        })*};
    }
    in_fp!(operations:
        "sgcm" = "2^128+12451",
        "secp192r1" = "2^192-2^64-1",
        "secp256k1" = "2^256-2^32-977",
        // Primes that fill their limbs and have no shape for a reduction to use.
        "256" = "2^255+3^160+698",
        "512" = "2^511+3^322+642",
        "768" = "2^767+3^483+588",
        "1024" = "2^1023+3^645+1416",
        "2048" = "2^2047+3^1291+8364"
    );
    in_fp!(products:
        "17*2^664-1" = "17*2^664-1",
        "curve25519" = "2^255-19",
        "nist-p521" = "2^521-1",
        "nist-p256" = "2^256-2^224+2^192+2^96-1",
        "nist-p384" = "2^384-2^128-2^96+2^32-1",
        "csidh-512" = "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b"
    );

    prime_field!(
        Bls = "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"
    );
    products::<Bls>(bench, "fp", "bls12-381");
    products::<Fp2<Bls>>(bench, "fp2", "bls12-381");
}

/// The last argument serves only to name its type.
fn extension<F: PrimeField>(bench: &mut Bench, prime: &str, _: Fp2<F>) {
    operations::<F>(bench, "fp", prime);
    products::<Fp2<F>>(bench, "fp2", prime);
    field::run::<Fp2<F>, _>(InEngine(bench, prime));
}

struct InEngine<'a>(&'a mut Bench, &'a str);

impl<F: Declared> Job<F> for InEngine<'_> {
    type Output = ();

    fn run<E: Engine<Plain = F>>(self) {
        operations::<E>(self.0, "engine", self.1);
    }
}

/// All of these are constant time, so any operands will do.
fn operations<F: SquareRoot>(bench: &mut Bench, form: &str, prime: &str) {
    products::<F>(bench, form, prime);
    let [x, y] = black_box([F::from(3), F::from(5)]);
    bench.chain(format_args!("{form}/{prime}/add"), x, |x| x.plus(&y));
    bench.chain(format_args!("{form}/{prime}/sub"), x, |x| x.minus(&y));
    bench.chain(format_args!("{form}/{prime}/invert"), x, |x| x.invert().unwrap());
    bench.chain(format_args!("{form}/{prime}/is_square"), x, |x| {
        F::conditional_select(&y, x, x.is_square())
    });
}

fn products<F: Field>(bench: &mut Bench, form: &str, prime: &str) {
    let [x, y] = black_box([F::from(3), F::from(5)]);
    bench.chain(format_args!("{form}/{prime}/mul"), x, |x| F::mul_factors(x, &y));
    bench.chain(format_args!("{form}/{prime}/square"), x, |x| x.square());
}
