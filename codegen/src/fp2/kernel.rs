//! The operations of an engine.

/// An operation in Fp2. The library's `Kernels` trait states each one's contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "that trait has a method for each")]
pub enum Kernel {
    Mul,
    Square,
    Add,
    Sub,
    LazyAdd,
    LazySub,
    LazyAddSub,
    Reduce,
    Product,
    Reduction,
    WideMul,
    WideSquare,
}

impl Kernel {
    /// Each kernel, with the name of its method.
    pub const ALL: [(&str, Self); 12] = [
        ("mul", Self::Mul),
        ("square", Self::Square),
        ("add", Self::Add),
        ("sub", Self::Sub),
        ("lazy_add", Self::LazyAdd),
        ("lazy_sub", Self::LazySub),
        ("lazy_add_sub", Self::LazyAddSub),
        ("reduce", Self::Reduce),
        ("product", Self::Product),
        ("reduction", Self::Reduction),
        ("wide_mul", Self::WideMul),
        ("wide_square", Self::WideSquare),
    ];
}
