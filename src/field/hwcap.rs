//! The processor's capabilities, as Linux reports them, and answers that are asked for only once.
#![allow(unsafe_code)]

use core::ffi::c_ulong;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const AT_HWCAP: c_ulong = 16;

// SAFETY: this is the function's signature in glibc, musl and Bionic, and it accepts any key.
unsafe extern "C" {
    safe fn getauxval(key: c_ulong) -> c_ulong;
}

pub fn read() -> usize {
    getauxval(AT_HWCAP) as usize
}

/// The answer to a question about the processor. Threads that race may each ask it.
pub struct Cached(AtomicU8);

impl Cached {
    const UNKNOWN: u8 = 2;

    pub const fn new() -> Self {
        Self(AtomicU8::new(Self::UNKNOWN))
    }

    #[inline(always)]
    pub fn get(&self, ask: fn() -> bool) -> bool {
        match self.0.load(Relaxed) {
            Self::UNKNOWN => self.learn(ask),
            answer => answer == 1,
        }
    }

    #[cold]
    fn learn(&self, ask: fn() -> bool) -> bool {
        let answer = ask();
        self.0.store(answer.into(), Relaxed);
        answer
    }
}
