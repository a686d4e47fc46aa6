//! The compressed sets through the public API.
//!
//! The digests are of the known-answer files of microsoft/PQCrypto-SIDH at commit be19cd9.

use crate::common::kat;
use crate::common::records::{check_exchanges, check_invalid, parse};
use crate::common::rng::{Drbg, Replay};
use num_bigint::BigUint;
use rand_core::Rng;
use sha3::Shake256;
use sha3::digest::ExtendableOutput;
use sike_arm::params::{P434Compressed, P503Compressed, P610Compressed, P751Compressed};
use sike_arm::sidh::{Alice, Bob, Role};
use sike_arm::{Error, kem, sidh};

#[test]
fn p434_known_answers() {
    kat::check::<P434Compressed>(
        "SIKEp434_compressed",
        "e15889bf6f6449b4e9eb4b148d68560c0c0234f4a99cda91b4780e6f8109a062",
        "266bba7cdf83fe1c8b164f944564d30c018d251e48e5323412e25213d8b6b51e",
    );
}

#[test]
fn p503_known_answers() {
    kat::check::<P503Compressed>(
        "SIKEp503_compressed",
        "3654c6ac4c1d484676c639e6cbd78b8dd8dc1826fe844bd859b184c00b15dcd1",
        "5abf5724446c5b527dc641dce394adda69c2e301c8125179cf40de4a65f3f98e",
    );
}

#[test]
fn p610_known_answers() {
    kat::check::<P610Compressed>(
        "SIKEp610_compressed",
        "42d9466c8b94d534a984444cab35c9c9de648f7414066c4822d1aa69b1b57445",
        "ffd0963c9e5b4250b10ee60e5e9b9807451e4676fba51602694ad68c5ab60665",
    );
}

#[test]
fn p751_known_answers() {
    kat::check::<P751Compressed>(
        "SIKEp751_compressed",
        "17c5de64bb7327e22ba3d821ffa64287aaefdbdbcab9f952564e8a437574a744",
        "e9158d42dbc832a5f352773dc83669508345cb1b5c6803c600633e5030a35b5f",
    );
}

#[test]
fn exchanges_match_the_reference() {
    check_exchanges::<P434Compressed>(include_str!("../data/sidh/p434_compressed.rsp"));
    check_exchanges::<P503Compressed>(include_str!("../data/sidh/p503_compressed.rsp"));
    check_exchanges::<P610Compressed>(include_str!("../data/sidh/p610_compressed.rsp"));
    check_exchanges::<P751Compressed>(include_str!("../data/sidh/p751_compressed.rsp"));
}

#[test]
fn malformed_inputs_give_their_expected_results() {
    check_invalid::<P434Compressed>(include_str!("../data/invalid/p434_compressed.rsp"));
    check_invalid::<P503Compressed>(include_str!("../data/invalid/p503_compressed.rsp"));
    check_invalid::<P610Compressed>(include_str!("../data/invalid/p610_compressed.rsp"));
    check_invalid::<P751Compressed>(include_str!("../data/invalid/p751_compressed.rsp"));
}

#[test]
fn round_trips_match_the_reference_and_rejections_the_specification() {
    check_round_trips::<P434Compressed>(include_str!("../data/kem/p434_compressed.rsp"));
    check_round_trips::<P503Compressed>(include_str!("../data/kem/p503_compressed.rsp"));
    check_round_trips::<P610Compressed>(include_str!("../data/kem/p610_compressed.rsp"));
    check_round_trips::<P751Compressed>(include_str!("../data/kem/p751_compressed.rsp"));
}

fn check_round_trips<P: kem::Parameters>(file: &str) {
    for record in parse(file).iter().take(if crate::common::emulated() { 1 } else { usize::MAX }) {
        let secret = kem::SecretKey::<P>::generate(&mut Replay(&record.bytes("keygen_coins")));
        assert_eq!(secret.as_bytes(), record.bytes("sk"));
        assert_eq!(secret.public_key().as_bytes(), record.bytes("pk"));
        let coins = record.bytes("encaps_coins");
        let (ciphertext, shared) = secret.public_key().encapsulate(&mut Replay(&coins));
        assert_eq!(ciphertext.as_bytes(), record.bytes("ct"));
        assert_eq!(shared.as_bytes(), record.bytes("ss"));
        assert_eq!(secret.decapsulate(&ciphertext), shared);
        let wrong = kem::Ciphertext::from_bytes(&record.bytes("ct_bad")).unwrap();
        assert_eq!(secret.decapsulate(&wrong).as_bytes(), record.bytes("ss_bad_rule"));
    }
}

#[test]
fn every_extreme_of_the_basis_bytes_is_survived() {
    let mut rng = Drbg::of_seeds();
    let secret = kem::SecretKey::<P434Compressed>::generate(&mut rng);
    let (honest, _) = secret.public_key().encapsulate(&mut rng);
    for hints in [[0, 16], [1, 16], [0, 17], [1, 17], [0, 255], [1, 255], [255, 255]] {
        let mut ciphertext = honest.as_bytes().to_vec();
        ciphertext[218..220].copy_from_slice(&hints);
        assert_rejected(&secret, &ciphertext);
    }
}

/// Scaling keeps the kernel and so the message. Re-encryption then differs in the matrix alone.
#[test]
fn another_matrix_for_the_same_kernel_is_rejected() {
    const BYTES: usize = 27;
    let mut rng = Drbg::of_seeds();
    let secret = kem::SecretKey::<P434Compressed>::generate(&mut rng);
    let (honest, _) = secret.public_key().encapsulate(&mut rng);
    let order = &(BigUint::from(1u8) << (8 * BYTES));
    for scale in [order - 1u8, order / 2u8 + 1u8, 3u8.into(), 2u8.into(), BigUint::ZERO] {
        let mut ciphertext = honest.as_bytes().to_vec();
        for entry in ciphertext.chunks_mut(BYTES).take(4) {
            let scaled = BigUint::from_bytes_le(entry) * &scale % order + order;
            entry.copy_from_slice(&scaled.to_bytes_le()[..BYTES]);
        }
        assert_rejected(&secret, &ciphertext);
    }
}

#[test]
fn random_ciphertexts_are_rejected() {
    let mut rng = Drbg::of_seeds();
    let secret = kem::SecretKey::<P434Compressed>::generate(&mut rng);
    for _ in 0..if crate::common::emulated() { 2 } else { 20 } {
        let mut ciphertext = [0; kem::Ciphertext::<P434Compressed>::BYTES];
        rng.fill_bytes(&mut ciphertext);
        assert_rejected(&secret, &ciphertext);
    }
}

fn assert_rejected(secret: &kem::SecretKey<P434Compressed>, ciphertext: &[u8]) {
    let mut expected = [0; 16];
    Shake256::digest_xof([&secret.as_bytes()[..16], ciphertext].concat(), &mut expected);
    let shared = secret.decapsulate(&kem::Ciphertext::from_bytes(ciphertext).unwrap());
    assert_eq!(shared.as_bytes(), expected);
}

#[test]
fn only_small_multiples_of_the_degree_are_secrets() {
    fn check<R: Role>(factor: u8, bits: usize) {
        let parse = |value: BigUint| {
            let mut bytes = value.to_bytes_le();
            bytes.resize(sidh::Secret::<P610Compressed, R>::BYTES, 0);
            sidh::Secret::<P610Compressed, R>::from_bytes(&bytes).err()
        };
        let limit = BigUint::from(factor) << bits;
        for good in [BigUint::ZERO, factor.into(), &limit - factor] {
            assert_eq!(parse(good), None);
        }
        for bad in [1u8.into(), (2 * factor - 1).into(), &limit - 1u8, limit] {
            assert_eq!(parse(bad), Some(Error::ScalarNotMultiple { factor, bits }));
        }
    }
    check::<Alice>(2, 304);
    check::<Bob>(3, 299);
    let error = Error::ScalarNotMultiple { factor: 3, bits: 299 };
    assert_eq!(error.to_string(), "the secret scalar is not 3 times an integer of 299 bits");
}

#[test]
fn each_bad_part_of_a_key_is_located() {
    fn key_with<R: Role>(offset: usize, bytes: &[u8]) -> Option<Error> {
        let mut key = [0; 225];
        key[offset..][..bytes.len()].copy_from_slice(bytes);
        sidh::PublicKey::<P503Compressed, R>::from_bytes(&key).err()
    }
    fn check_numbers<R: Role>(order: &BigUint, p: &BigUint) {
        for offset in [0, 32, 64] {
            let error = Error::CoefficientOutOfRange { offset };
            assert_eq!(key_with::<R>(offset, &order.to_bytes_le()), Some(error));
            assert_eq!(key_with::<R>(offset, &(order - 1u8).to_bytes_le()), None);
        }
        for offset in [96, 159] {
            assert_eq!(key_with::<R>(offset, &p.to_bytes_le()), Some(Error::OutOfRange { offset }));
            assert_eq!(key_with::<R>(offset, &(p - 1u8).to_bytes_le()), None);
        }
    }
    let (two_power, three_power) = (BigUint::from(2u8).pow(250), BigUint::from(3u8).pow(159));
    let p = &two_power * &three_power - 1u8;
    check_numbers::<Alice>(&three_power, &p);
    check_numbers::<Bob>(&two_power, &p);

    assert_eq!(key_with::<Alice>(222, &[0xff, 0xff, 3]), None);
    assert_eq!(key_with::<Alice>(224, &[4]), Some(Error::UnusedBitSet { offset: 224 }));
    assert_eq!(key_with::<Bob>(222, &[0x81, 0xff]), None);
    assert_eq!(key_with::<Bob>(222, &[2]), Some(Error::UnusedBitSet { offset: 222 }));
}

#[test]
fn the_padding_of_bobs_key_is_ignored() {
    let record = &parse(include_str!("../data/sidh/p434_compressed.rsp"))[5];
    let mut key = record.bytes("pk_b");
    key[193..].fill(0xa5);
    let alice = sidh::Secret::<P434Compressed, Alice>::from_bytes(&record.bytes("sk_a")).unwrap();
    let shared = alice.agree(&sidh::PublicKey::from_bytes(&key).unwrap()).unwrap();
    assert_eq!(shared.as_bytes(), record.bytes("ss"));
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_round_trips_agree() {
    let mut rng = Drbg::of_seeds();
    for round in 0..10_000 {
        let secret = kem::SecretKey::<P434Compressed>::generate(&mut rng);
        let public = kem::PublicKey::from_bytes(secret.public_key().as_bytes()).unwrap();
        let (ciphertext, sent) = public.encapsulate(&mut rng);
        assert_eq!(secret.decapsulate(&ciphertext), sent, "round {round}");
    }
}
