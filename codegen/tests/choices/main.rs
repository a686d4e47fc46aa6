//! What each target and each modulus gets. `proof/` shows that the kernels are right.

mod engines;
mod methods;
mod targets;
