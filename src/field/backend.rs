//! Which back end is in use.

/// Returns the name of the back end in use on this processor.
///
/// It is `aarch64-neon` or `aarch64`, `armv7-neon` or `armv7`, `cortex-m4f` or `cortex-m4`, or
/// `portable`. `docs/platforms.md` says which processors get which.
///
/// On Linux and Android the processor is asked once, at run time. To fix the choice instead, build
/// with `--cfg sike_arm_backend="NAME"` in `RUSTFLAGS`; the build fails if the target cannot run it.
/// Only so, and with the feature `papers`, does a build get `aarch64-comba` or `armv7-unified`.
pub fn backend() -> &'static str {
    [env!("SIKE_ARM_BASE_BACKEND"), env!("SIKE_ARM_DETECTED_BACKEND")][usize::from(uses_vector())]
}

/// Returns whether the back end in use is a vector one. If so, the processor has NEON.
#[cfg(sike_arm_detects)]
#[inline]
pub(crate) fn uses_vector() -> bool {
    static ANSWER: super::hwcap::Cached = super::hwcap::Cached::new();
    ANSWER.get(super::arch::prefers_vector)
}

/// This build has one back end.
#[cfg(not(sike_arm_detects))]
#[inline(always)]
pub(crate) fn uses_vector() -> bool {
    cfg!(sike_arm_vector)
}

/// Fails unless a kernel was made for the scalar or the `vector` part of this target's back end. Anyone
/// can call the procedural macros with any back end's name.
pub const fn check_platform(vector: bool, backend: &str, rules: &str) {
    let names = [env!("SIKE_ARM_SCALAR_BACKEND"), env!("SIKE_ARM_DETECTED_BACKEND")];
    assert!(backend.eq_ignore_ascii_case(names[vector as usize]), "wrong back end");
    assert!(rules.eq_ignore_ascii_case(env!("SIKE_ARM_RULES")), "wrong rules");
}

/// Defines `generate!`, which calls a procedural macro with what the build script chose.
macro_rules! target {
    ($d:tt $($choices:tt)*) => {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! __generate {
            ($d name:ident, $d($d rest:tt)*) => {
                $crate::field::__private::macros::$d name! { $($choices)*, $d($d rest)* }
            };
        }
        // This crate cannot use the exported path of a macro that a macro defined.
        pub use __generate as generate;
    };
}
include!(concat!(env!("OUT_DIR"), "/target.rs"));
