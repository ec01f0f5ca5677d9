//! Generated programs, run before and after each `i32` that flows anywhere is split in two.

use ir_core::conversion::{Conversion, Target, TypeConverter};
use ir_core::prelude::*;
use ir_interpreter::Datum;
use ir_interpreter::generator;
use libtest_mimic::Failed;

use crate::effort;
use crate::running::Program;

fn split(b: &mut Builder, whole: Value, _: &[Type]) -> Option<[Value; 2]> {
    let width = arith::Constant::integer(b, Type::I32, 16);
    let high = arith::ShRUI::build(b, whole, width).result(b);
    Some([whole, high].map(|half| arith::TruncI::build(b, half, Type::I16).output(b)))
}

fn merge(b: &mut Builder, halves: &[Value], ty: Type) -> Option<Value> {
    let [low, high] = [0, 1].map(|index| arith::ExtUI::build(b, halves[index], ty).output(b));
    let width = arith::Constant::integer(b, ty, 16);
    let high = arith::ShLI::build(b, high, width).result(b);
    Some(arith::OrI::build(b, low, high).result(b))
}

pub(crate) fn converted_types_keep_meaning() -> Result<(), Failed> {
    let types = TypeConverter::new()
        .expand(|ty| (ty == Type::I32).then_some([Type::I16; 2]))
        .source_materialization(merge)
        .target_materialization(split);
    let target = Target::new().legal_dialects(["arith", "cf", "func", "memref", "scf", "ub"]);
    let conversion = Conversion::new(target).with_types(types);
    for seed in 0..effort(30) as u64 {
        let mut ir = ir_core::text::parse(generator::program(seed, 2, 36))?;
        let passes = ["", "mem2reg", "mem2reg,convert-scf-to-cf"][seed as usize % 3];
        PassManager::new(format!("builtin.module(func.func({passes}))").parse()?).run(&mut ir)?;
        let argument = fastrand::Rng::with_seed(seed).u64(..1 << 32);
        let expected = Program::new(&ir, 64).run("main", &[seed, argument].map(Datum::Bits));

        let conversion = conversion.clone();
        let conversion = if seed % 2 == 0 { conversion } else { conversion.last_op_first() };
        conversion.apply_full(&mut ir)?;
        ir.verify()?;
        let mut branches = ir.descendants_deep(ir.root()).filter(|(ir, op)| ir.is::<cf::Br>(*op));
        assert!(branches.all(|(ir, op)| ir.operand_types(op).all(|ty| ty != Type::I32)));
        let arguments = [seed, argument & 0xFFFF, argument >> 16].map(Datum::Bits);
        assert!(expected.is_ok(), "seed {seed}");
        assert_eq!(Program::new(&ir, 64).run("main", &arguments), expected, "seed {seed}");
    }
    Ok(())
}
