//! Sets that are declared outside the crate, and compiled sets against their run-time twins.

use crate::common::rng::Drbg;
use crate::common::sets::{P32, P128Round1, P251};
use sike_arm::sidh::{Alice, Bob};
use sike_arm::{kem, sidh};

fn round_trips<P: kem::Parameters>() {
    let mut rng = Drbg::of_seeds();
    for _ in 0..8 {
        let alice = sidh::Secret::<P, Alice>::generate(&mut rng);
        let bob = sidh::Secret::<P, Bob>::generate(&mut rng);
        let (from_alice, from_bob) = (alice.public_key(), bob.public_key());
        assert_eq!(alice.agree(&from_bob).unwrap(), bob.agree(&from_alice).unwrap());

        let secret = kem::SecretKey::<P>::generate(&mut rng);
        let (ciphertext, sent) = secret.public_key().encapsulate(&mut rng);
        assert_eq!(secret.decapsulate(&ciphertext), sent);
    }
}

#[test]
fn declared_sets_run_both_protocols() {
    round_trips::<P32>();
    round_trips::<P128Round1>();
    round_trips::<P251>();
}

#[test]
fn bases_that_are_not_literals_have_the_same_values() {
    const P: [&str; 2] = ["0x10F19F00", "0x2F2ED4F2"];
    sike_arm::parameter_set! {
        Unread {
            name: "p32",
            prime: 2^14 * 3^9 * 7 - 1,
            round: 3,
            alice: [P, ["0x1B795F9F", "0x66494174"], ["0x1CA0586", "0x823ACBDA"]],
            bob: [["0x67C5FE93", "0x0"], ["0x6D91BDE5", "0x0"], ["0x7DC3AF2B", "0x5D225B88"]],
            checksum: 0x4955fdc98d8b044c,
            message_bytes: 16,
            shared_secret_bytes: 16,
        }
    }
    fn bases<S: sidh::Parameters>() -> String {
        format!("{:?}", [S::ALICE.basis, S::BOB.basis])
    }
    assert_eq!(bases::<Unread>(), bases::<P32>());
}

#[cfg(feature = "paramgen")]
mod run_time {
    use super::*;
    use crate::common::emulated;
    use crate::common::records::parse;
    use crate::common::rng::Replay;
    use sike_arm::Error;
    use sike_arm::paramgen::{ParameterSet, Party, Round};
    use sike_arm::params::{P434, P610, P1008};

    fn generate(prime: &str, round: Round) -> ParameterSet {
        ParameterSet::generate(prime.parse().unwrap(), round).unwrap()
    }

    /// Checks that `P` and `set` give the same bytes. Those depend on every constant of the set.
    fn check_twins<P: kem::Parameters>(set: &ParameterSet) {
        assert_eq!(P::NAME, set.name());
        let rng = Drbg::of_seeds;
        let secret = kem::SecretKey::<P>::generate(&mut rng());
        let keys = set.generate_keys_vartime(&mut rng());
        assert_eq!(secret.as_bytes(), keys.secret_key);

        let (ciphertext, shared) = secret.public_key().encapsulate(&mut rng());
        let sent = set.encapsulate_vartime(&keys.public_key, &mut rng()).unwrap();
        assert_eq!(ciphertext.as_bytes(), sent.ciphertext);
        assert_eq!(shared.as_bytes(), sent.shared_secret);
        assert_eq!(secret.decapsulate(&ciphertext), shared);
        let received = set.decapsulate_vartime(&keys.secret_key, &sent.ciphertext);
        assert_eq!(received, Ok(sent.shared_secret));
    }

    #[test]
    fn declarations_are_current_and_match_their_sets() {
        let set = generate("2^14*3^9*7-1", Round::Three);
        assert_eq!(set.to_rust(), include_str!("../data/declared/p32.rs"));
        check_twins::<P32>(&set);
        let set = generate("2^63*3^38*17-1", Round::One);
        assert_eq!(set.to_rust(), include_str!("../data/declared/p128_round1.rs"));
        check_twins::<P128Round1>(&set);
        let set = generate("2^125*3^78*5-1", Round::Three);
        assert_eq!(set.to_rust(), include_str!("../data/declared/p251.rs"));
        check_twins::<P251>(&set);
    }

    #[test]
    fn built_in_sets_are_what_the_generator_makes() {
        check_twins::<P434>(&generate("2^216*3^137-1", Round::Three));
        if !emulated() {
            check_twins::<P610>(&generate("2^305*3^192-1", Round::Three));
        }
        check_twins::<P1008>(&generate("2^501*3^316*41-1", Round::Three));
    }

    #[test]
    fn extreme_secrets_match_the_reference() {
        let set = generate("2^216*3^137-1", Round::Three);
        for record in parse(include_str!("../data/sidh/p434.rsp")) {
            for (party, own, peer) in [(Party::Alice, 'a', 'b'), (Party::Bob, 'b', 'a')] {
                let field = |name: &str, letter: char| record.bytes(&format!("{name}_{letter}"));
                let secret = field("sk", own);
                assert_eq!(set.public_key_vartime(party, &secret), Ok(field("pk", own)));
                let shared = set.agree_vartime(party, &secret, &field("pk", peer));
                assert_eq!(shared, Ok(record.bytes("ss")));
            }
        }
    }

    #[test]
    fn malformed_inputs_give_their_expected_results() {
        let set = generate("2^216*3^137-1", Round::Three);
        let records = parse(include_str!("../data/invalid/p434.rsp"));
        for record in records.iter().step_by(if emulated() { 23 } else { 1 }) {
            let bytes = |name| record.bytes(name);
            let outcome = match record.text("op") {
                "decaps" => set.decapsulate_vartime(&bytes("sk"), &bytes("ct")),
                "encaps" => set
                    .encapsulate_vartime(&bytes("pk"), &mut Replay(&bytes("coins")))
                    .map(|sent| sent.shared_secret),
                "sidh_a" => set.agree_vartime(Party::Alice, &bytes("sk"), &bytes("pk")),
                _ => set.agree_vartime(Party::Bob, &bytes("sk"), &bytes("pk")),
            };
            match (record.text("expect"), outcome) {
                ("unspecified", _) => {}
                (expect, Err(_)) => assert!(expect.ends_with("error"), "{}", record.text("why")),
                ("error", Ok(_)) => panic!("accepted: {}", record.text("why")),
                (_, Ok(shared)) => assert_eq!(shared, bytes("ss"), "{}", record.text("why")),
            }
        }
    }

    #[test]
    fn wrong_lengths_are_named() {
        let set = generate("2^14*3^9*7-1", Round::Three);
        let length = |expected| Some(Error::Length { expected, found: 0 });
        assert_eq!(set.public_key_vartime(Party::Alice, &[]).err(), length(2));
        assert_eq!(set.agree_vartime(Party::Bob, &[0; 2], &[]).err(), length(24));
        assert_eq!(set.encapsulate_vartime(&[], &mut Drbg::of_seeds()).err(), length(24));
        assert_eq!(set.decapsulate_vartime(&[], &[0; 40]).err(), length(42));
        assert_eq!(set.decapsulate_vartime(&[0; 42], &[]).err(), length(40));
    }
}
