//! Binds a modulus's engines to the library's `Kernels`.

use crate::arguments::{self, Arguments};
use sike_arm_codegen::fp2::{Engine, Form, Kernel};
use sike_arm_codegen::{Assembly, Backend, Modulus, Rules};

/// A modulus that is malformed gets no engine here, and its error from the library.
pub fn implement(arguments: &Arguments) -> String {
    let [marker, _comma, expression @ ..] = &arguments.rest[..] else {
        panic!("expected a type and a modulus")
    };
    let modulus = arguments::modulus(expression);
    let bind = |backend| kernels(&marker.to_string(), backend, arguments.rules, modulus.as_ref()?);
    let engines: Vec<String> = arguments.backend.parts().into_iter().map_while(bind).collect();
    let choice = ["NoEngine", "ScalarEngine", "BothEngines"][engines.len()];
    format!(
        "impl private::Generated for {marker} {{ type Engines = private::{choice}; }} {}",
        engines.concat()
    )
}

/// The `unsafe` here rests on the generator alone: the form, the back end's name and the text all
/// come from one engine, whatever the macro was called with.
fn kernels(marker: &str, backend: Backend, rules: Rules, modulus: &Modulus) -> Option<String> {
    let engine = Engine::new(backend, modulus).ok()?;
    let n = modulus.words(backend.isa()?.word_bits());
    let form = match &engine.form {
        Form::Words(bounds) => format!("Words<Self, {n}, {}>", bounds.tight),
        Form::Lanes(shape) => {
            format!("Lanes<Self, {n}, {}, {}, {}>", shape.limbs, shape.radix, shape.digits)
        }
    };
    let kernels =
        Kernel::ALL.map(|(name, kernel)| Some((name, engine.generate(kernel)?.compile(rules))));
    // Instruction counts stand in for cycles: they only weigh the choice of a strategy.
    let cost = |kernel: Kernel| {
        kernels[kernel as usize].as_ref().map_or(0, |(_, kernel)| kernel.text.lines().count())
    };
    let [product, reduction, add] = [Kernel::Product, Kernel::Reduction, Kernel::LazySub].map(cost);
    let mul = cost(Kernel::Mul) + 3 * product + 2 * reduction;
    let square = cost(Kernel::Square) + 2 * product + 2 * reduction;
    let label = format!("{}_{}", modulus.bits(), backend.name().replace('-', "_"));
    let mut methods: String =
        kernels.iter().flatten().map(|(name, kernel)| method(name, &label, kernel)).collect();
    if engine.separated.is_some() {
        methods.extend(["mul", "square"].map(|name| separated_method(name, n)));
    }
    Some(format!(
        "unsafe impl private::Kernels<{}> for {marker} {{
            type Form = private::{form};
            const BACKEND: &'static str = {:?};
            const RULES: &'static str = {:?};
            const COSTS: private::Costs = private::Costs {{ mul: {mul}, square: {square}, add: {add} }};
            const SUITS_WIDE_VECTORS: bool = {};
            {methods}
        }}",
        matches!(backend, Backend::Vector(_)),
        backend.name(),
        rules.names(),
        kernels[Kernel::WideMul as usize].is_some(),
    ))
}

/// A constant of the user's would capture an argument of the same name, so these are unlikely ones.
const SIGNATURE: &str = "<T, R>(kernel_a: &T, kernel_b: &T) -> R";

fn separated_method(name: &str, n: usize) -> String {
    format!(
        "#[inline(always)]
        unsafe fn {name}{SIGNATURE} {{
            unsafe {{ private::separated::{name}::<Self, {n}, T, R>(kernel_a, kernel_b) }}
        }}"
    )
}

/// The inner function is what a profile shows.
fn method(name: &str, label: &str, kernel: &Assembly) -> String {
    format!(
        "#[inline(always)]
        unsafe fn {name}{SIGNATURE} {{
            #[inline(never)]
            unsafe fn fp2_{name}_{label}{SIGNATURE} {{
                unsafe {{ private::returning!(kernel_a, kernel_b, {}) }}
            }}
            unsafe {{ fp2_{name}_{label}(kernel_a, kernel_b) }}
        }}",
        arguments::of_kernel(kernel),
    )
}
