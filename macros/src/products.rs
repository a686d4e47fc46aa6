//! Binds a modulus's kernels by shape to the library's `ByShape`.

use crate::arguments::{self, Arguments};
use sike_arm_codegen::fp::by_shape::{Method, Operation, folds};
use sike_arm_codegen::{Backend, Modulus, Rules, Signature};

/// A modulus that is malformed gets no kernel here, and its error from the library.
pub fn by_shape(arguments: &Arguments) -> String {
    let (modulus, parts) = (arguments::modulus(&arguments.rest), arguments.backend.parts());
    let [words, limbs] = [0, 1].map(|index| {
        let part = parts.get(index).zip(modulus.as_ref());
        let method = part.and_then(|(&part, modulus)| method(part, arguments.rules, modulus));
        format!(
            "::core::option::Option::{}",
            method.map_or("None".into(), |x| format!("Some({x})"))
        )
    });
    let folds = modulus.is_some_and(|modulus| folds(arguments.backend, &modulus));
    format!("private::ByShape {{ words: {words}, limbs: {limbs}, folds: {folds} }}")
}

/// The `unsafe` here rests on the generator alone: the length, the back end's name and the text all
/// come from one method.
fn method(part: Backend, rules: Rules, modulus: &Modulus) -> Option<String> {
    let (method, word_bits) = (Method::new(part, modulus)?, part.isa()?.word_bits());
    let n = modulus.words(word_bits);
    let field = |(name, operation): (&str, Operation)| {
        let kernel = method.generate(operation).compile(rules);
        let (inline, call) = match kernel.signature {
            Signature::InRegisters => ("always", "in_registers"),
            Signature::InMemory => ("never", "returning"),
        };
        // Being generic, the function is assembled only into programs that use it.
        let function = format!("fp_{name}_{}_in_{}", modulus.bits(), method.radix());
        format!(
            "{name}: {{
                #[inline({inline})]
                fn {function}<T>(kernel_a: &[u{word_bits}; {n}], kernel_b: &[u{word_bits}; {}]) -> [u{word_bits}; {n}] {{
                    const {{ private::check_platform({}, {:?}, {:?}) }};
                    unsafe {{ private::{call}!(kernel_a, kernel_b, {}) }}
                }}
                {function}::<()>
            }},",
            if operation == Operation::Mul { n } else { 0 },
            matches!(part, Backend::Vector(_)),
            part.name(),
            rules.names(),
            arguments::of_kernel(&kernel),
        )
    };
    let (kernels, digits) =
        (Operation::ALL.map(field).concat(), modulus.bits().div_ceil(method.radix()));
    Some(format!("private::Method {{ {kernels} digits: {digits}, row: {} }}", method.row()))
}
