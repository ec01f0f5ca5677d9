//! A pass may make only what the parser would have accepted.

use ir_core::ir::{Location, OpName, OpState};
use ir_core::prelude::*;
use ir_core::text::ParseOptions;

/// Puts an op at the start of a function.
#[derive(Pass, Clone)]
#[pass(anchor = func::Func, unregistered)]
struct Create {
    /// The op's name.
    #[option]
    name: String,
    /// Its result's type.
    #[option]
    ty: String,
    /// An attribute for it.
    #[option]
    tag: String,
}

impl Run for Create {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let mut state = OpState::new(OpName::new(&self.name), Location::UNKNOWN);
        state.results.push(self.ty.parse()?);
        state.set("my.tag", self.tag.parse()?);
        let first = ir.children(ir.root()).next().unwrap();
        let op = ir.create_op(state);
        ir.insert(op, InsertPoint::Before(first));
        Ok(())
    }
}

const CAST: &str = "builtin.unrealized_conversion_cast";

fn read(allow_unregistered: bool) -> IsolatedOp {
    let mut options = ParseOptions::default();
    options.allow_unregistered = allow_unregistered;
    options.parse(b"func.func @f() { return }").unwrap()
}

/// All that the run says.
fn create(mut module: IsolatedOp, [name, ty, tag]: [&str; 3]) -> String {
    let pass = Create { name: name.into(), ty: ty.into(), tag: tag.into() };
    let pipeline = pipeline!("builtin.module" => ["func.func" => [pass]]).unwrap();
    let mut manager = PassManager::new(pipeline);
    manager.run(&mut module).err().map(|failure| failure.to_string()).unwrap_or_default()
}

#[test]
fn what_is_unknown_needs_leave_and_the_pass_is_blamed() {
    for (parts, cause) in [
        (["arth.addi", "i8", "1"], "is of the unknown dialect 'arth'"),
        ([CAST, "tuple<!a.b>", "1"], "not linked in the type 'tuple<!a.b>'"),
        ([CAST, "i8", "[#a.b]"], "not linked in the attribute 'my.tag = [#a.b]'"),
    ] {
        let said = create(read(false), parts);
        assert!(said.contains(cause) && said.contains("'create'"), "{said}");
        assert_eq!(create(read(true), parts), "");
    }
}

#[test]
fn a_linked_dialect_has_no_unknown_ops() {
    assert!(create(read(true), ["arith.adi", "i8", "1"]).contains("not an op of the dialect"));
}

#[test]
fn ir_built_by_hand_may_hold_anything_until_it_joins_ir_that_was_read() {
    let mut unit = IsolatedOp::new(builtin::Module::op_name(), Location::UNKNOWN, 1);
    let body = unit.append_block(unit.region(unit.root(), 0), &[]);
    let op = unit.create_op(OpState::new(OpName::new("other.op"), Location::UNKNOWN));
    unit.insert(op, InsertPoint::End(body));
    unit.verify().unwrap();

    let mut module = read(false);
    let function = module.children(module.root()).next().unwrap();
    let op = module.adopt(unit, &[], &[]);
    module.insert(op, InsertPoint::After(function));
    assert!(module.verify().is_err());
    module.set_allow_unregistered(true);
    module.verify().unwrap();
}
