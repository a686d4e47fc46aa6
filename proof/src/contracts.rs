//! Which contract each kernel is held to. Only the numbers that the library is given go into it.

use sike_arm_checker::Contract;
use sike_arm_checker::contract::{
    EngineForm, EngineOperation, FieldOperation, PaperOperation, Tile,
};
use sike_arm_codegen::Modulus;
use sike_arm_codegen::fp::by_shape::Operation;
use sike_arm_codegen::fp::by_size::{Family, Key};
use sike_arm_codegen::fp2::{Engine, Form, Kernel};
use sike_arm_codegen::papers::Task;
use sike_arm_common::sizes::GUARD_COLUMNS;

pub fn of_engine(kernel: Kernel, modulus: &Modulus, engine: &Engine) -> Contract {
    let separated =
        |index: usize| of_task(&engine.separated.as_ref().expect("it has them")[index].task);
    let operation = match kernel {
        Kernel::Mul | Kernel::WideMul => EngineOperation::Mul,
        Kernel::Square | Kernel::WideSquare => EngineOperation::Square,
        Kernel::Add => EngineOperation::Add,
        Kernel::Sub => EngineOperation::Sub,
        Kernel::LazyAdd => EngineOperation::LazyAdd,
        Kernel::LazySub => EngineOperation::LazySub,
        Kernel::LazyAddSub => EngineOperation::LazyAddSub,
        Kernel::Reduce => EngineOperation::Reduce,
        Kernel::Product => return separated(0),
        Kernel::Reduction => return separated(1),
    };
    let form = match &engine.form {
        Form::Words(bounds) => EngineForm::Words { tight: bounds.tight, factor: bounds.factor },
        Form::Lanes(s) => EngineForm::Lanes {
            limbs: s.limbs,
            radix: s.radix as i32,
            digits: s.digits as i32,
            carried: s.carried().len(),
        },
    };
    Contract::Engine(operation, modulus.p.clone(), form)
}

pub fn of_product(operation: Operation, modulus: &Modulus, folds: bool) -> Contract {
    Contract::Product { p: modulus.p.clone(), squares: operation == Operation::Square, folds }
}

pub fn of_family(family: &Family, Key { size, shape, option }: Key) -> Contract {
    let any = |operation| Contract::Field(operation, size, shape);
    let columns = |start, end, squares| {
        Contract::Tile(Tile::Columns { start, end, adds: option, squares }, size)
    };
    match family.name {
        "add" => any(FieldOperation::Add),
        "sub" => any(FieldOperation::Sub),
        "settle" => any(FieldOperation::Settle),
        "mul" => any(FieldOperation::Mul),
        "square" => any(FieldOperation::Square { spare_bit: option }),
        "mul_tile" => Contract::Tile(Tile::Mul { blocks: 1 + usize::from(option) }, size),
        "square_tile" => Contract::Tile(Tile::Square, size),
        "digit_tile" => Contract::Tile(Tile::Digits, size),
        "columns" => columns(0, 2 * size, false),
        "low_columns" => columns(0, size, false),
        "high_columns" => columns(size - GUARD_COLUMNS, 2 * size, false),
        "square_columns" => columns(0, 2 * size, true),
        other => panic!("the family {other} has no contract"),
    }
}

pub fn of_task(task: &Task) -> Contract {
    Contract::Paper(match task.clone() {
        Task::Product(n) => PaperOperation::Product(n),
        Task::Reduction(n) => PaperOperation::Reduction(n),
        Task::SidhReduction(modulus) => PaperOperation::SidhReduction(modulus.p),
        Task::ModularProduct(modulus) => PaperOperation::ModularProduct(modulus.p),
        Task::ProductStrip(n) => PaperOperation::ProductStrip(n),
        Task::MontgomeryStrip(n) => PaperOperation::MontgomeryStrip(n),
        Task::FinalSubtraction(n) => PaperOperation::FinalSubtraction(n),
    })
}
