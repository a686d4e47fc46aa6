//! Writes a parameter set's tables as expressions.

use crate::arguments::{self, Arguments};
use proc_macro::Literal;
use sike_arm_codegen::fp2::{Engine, Form, MAX_BITS};
use sike_arm_codegen::tables::{self, Compression, Logarithms, Pairing, Set};
use sike_arm_common::heap::Fp2;

/// Returns the set, and the real and imaginary part of each of its coordinates.
fn read(arguments: &Arguments) -> Option<(Set, Vec<[String; 2]>)> {
    let values = arguments::values(&arguments.rest)?;
    let (numbers, parts) = values.split_first_chunk()?;
    let set = Set::new(numbers.each_ref().map(|number| number.parse().unwrap_or(0)))?;
    Some((set, parts.as_chunks().0.into()))
}

/// Returns the limbs of the real and the imaginary part of each coordinate.
pub fn bases(arguments: &Arguments) -> Option<Vec<Vec<Vec<u64>>>> {
    let (set, coordinates) = read(arguments)?;
    let limb = |bytes: &[u8]| bytes.iter().rfold(0, |limb, &byte| limb << 8 | u64::from(byte));
    let part = |bytes: &[u8]| bytes.chunks(arguments.limb_bits / 8).map(limb).collect();
    let stored = |text| {
        let bytes = set.words(&[set.element(text)?], arguments.limb_bits);
        Some(bytes.chunks(bytes.len() / 2).map(part).collect())
    };
    coordinates.iter().map(stored).collect()
}

/// A set has no tables if they would be large and slow to make, or if its bases are not literals.
pub fn multiples(arguments: &Arguments) -> Option<String> {
    let wanted = |(set, _): &(Set, _)| arguments.wants_tables && set.modulus.bits() <= MAX_BITS;
    let (set, coordinates) = read(arguments).filter(wanted)?;
    let [_, alice_q, _, _, bob_q, _] = &coordinates[..] else { return None };
    let engine = Engine::new(arguments.backend, &set.modulus);
    let tables =
        tables::multiples(&set, &[set.element(alice_q)?, set.element(bob_q)?]).map(|table| {
            let lanes = match &engine {
                Ok(Engine { form: Form::Lanes(shape), .. }) => set.lanes(&table, shape),
                _ => Vec::new(),
            };
            let [words, lanes] =
                [set.words(&table, arguments.limb_bits), lanes].map(|b| Literal::byte_string(&b));
            format!(
                "::core::option::Option::Some(private::Table {{ words: {words}, lanes: {lanes} }})"
            )
        });
    Some(format!("[{}]", tables.join(", ")))
}

pub fn compression(arguments: &Arguments) -> Option<String> {
    let (set, coordinates) = read(arguments)?;
    let elements: Vec<_> =
        coordinates.iter().map(|parts| set.element(parts)).collect::<Option<_>>()?;
    let tables = Compression::new(&set, elements.as_chunks().0.try_into().ok()?);
    let list = |elements: &[Fp2]| {
        format!("Elements({})", Literal::byte_string(&set.words(elements, arguments.limb_bits)))
    };
    let pairing = |Pairing { point, bits, addends, weights }: &Pairing| {
        let [point, addends, weights] = [&point[..], addends, weights].map(list);
        format!(
            "Pairing {{ point: {point}, bits: &{bits:?}, addends: {addends}, weights: {weights} }}"
        )
    };
    let logarithms = |Logarithms { fingerprints, inverse_generators }: &Logarithms| {
        let generators = list(inverse_generators);
        format!(
            "Logarithms {{ fingerprints: &{fingerprints:?}, inverse_generators: {generators} }}"
        )
    };
    Some(format!(
        "Tables {{ alice_pairings: [{}], bob_pairing: {}, alice_logarithms: {}, bob_logarithms: {}, \
         small_order: {}, entangled_r: {:?} }}",
        tables.alice_pairings.each_ref().map(pairing).join(", "),
        pairing(&tables.bob_pairing),
        logarithms(&tables.alice_logarithms),
        logarithms(&tables.bob_logarithms),
        list(&tables.small_order),
        tables.entangled_r,
    ))
}
