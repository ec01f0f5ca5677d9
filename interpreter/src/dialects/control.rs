//! Calls, branches and the ops that pick a region: func, cf, ub and part of scf.

use ir_core::dialects::{cf, func, scf, ub};
use ir_core::ir::{Op, Region};
use rustc_hash::FxHashMap;

use crate::{Compiler, Datum, Machine, Meaning, Result, Step, Stop, StopKind};

#[ir_core::attach]
impl Meaning for func::Call {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.call(symbol(cx, "callee")?))
    }
}

/// The symbol that one of the op's attributes names.
pub(super) fn symbol(cx: &Compiler, attribute: &str) -> Result<ir_core::ir::Name> {
    let path = cx.ir().attribute(cx.op(), attribute).and_then(|it| it.as_symbol_ref());
    path.map(|path| path.root).ok_or_else(|| Stop::cannot_run("it names no symbol"))
}

#[ir_core::attach]
impl Meaning for func::Constant {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let name = symbol(cx, "value")?;
        Ok(cx.evaluate(move |_, _| Ok([Datum::Function(name)])))
    }
}

#[ir_core::attach]
impl Meaning for func::CallIndirect {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let signature = cx.operand_type(0).as_function().expect("a valid callee is a function");
        Ok(cx.evaluate(move |m, mut operands| match operands.remove(0) {
            Datum::Function(name) => m.call_as(name, signature, operands),
            other => Err(other.mismatch("a function")),
        }))
    }
}

#[ir_core::attach]
impl Meaning for ub::Poison {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        Ok(cx.evaluate(move |m, _| Ok([m.poison(ty)?])))
    }
}

#[ir_core::attach]
impl Meaning for ub::Unreachable {
    fn compile(&self, _: &mut Compiler) -> Result<Step> {
        Err(Stop::undefined("unreachable code is reached"))
    }
}

#[ir_core::attach]
impl Meaning for cf::Assert {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let condition = cx.operand(0);
        let message = self.message(cx.ir());
        Ok(Step::new(move |m| match m.get(condition).as_bool()? {
            true => Ok(()),
            false => Err(Stop::new(StopKind::Assertion, message.to_string())),
        }))
    }
}

#[ir_core::attach]
impl Meaning for cf::Br {
    fn compile(&self, _: &mut Compiler) -> Result<Step> {
        Ok(Step::branch(|_| Ok(0)))
    }
}

#[ir_core::attach]
impl Meaning for cf::CondBr {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let condition = cx.operand(0);
        Ok(Step::branch(move |m| Ok(usize::from(!m.get(condition).as_bool()?))))
    }
}

#[ir_core::attach]
impl Meaning for cf::Switch {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let cases = self.cases(cx.ir()).map(|(value, _)| cx.constant(value));
        let cases = cases.collect::<Result<_>>()?;
        Ok(Step::branch(switch(cx, cases)))
    }
}

/// Picks 0 for the default, or else 1 more than the place of the first case that the flag equals.
fn switch(cx: &mut Compiler, cases: Vec<Datum>) -> impl Fn(&mut Machine) -> Result<usize> + use<> {
    let flag = cx.operand(0);
    let narrow = cases.iter().enumerate().filter_map(|(place, it)| Some((it.bits()?, place)));
    let narrow: FxHashMap<_, _> = narrow.rev().collect();
    move |m| {
        let place = match m.get(flag) {
            Datum::Bits(bits) => narrow.get(bits).copied(),
            wide @ Datum::Wide(_) => cases.iter().position(|case| case == wide),
            other => return Err(other.mismatch("the flag")),
        };
        Ok(place.map_or(0, |place| place + 1))
    }
}

impl Compiler<'_> {
    /// The step that runs one of the op's regions, and has what that yields as results.
    pub fn one_region(
        &mut self,
        choose: impl Fn(&mut Machine) -> Result<usize> + Send + Sync + 'static,
    ) -> Step {
        let regions: Vec<Region> = self.ir().regions(self.op()).collect();
        let arms: Vec<_> = regions.into_iter().map(|region| self.arm(region)).collect();
        let results = self.results();
        Step::new(move |m| {
            let yielded = arms[choose(m)?].run(m)?;
            m.pass(yielded, &results);
            Ok(())
        })
    }
}

#[ir_core::attach]
impl Meaning for scf::If {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let condition = cx.operand(0);
        Ok(cx.one_region(move |m| Ok(usize::from(!m.get(condition).as_bool()?))))
    }
}

#[ir_core::attach]
impl Meaning for scf::IndexSwitch {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.int_format(cx.operand_type(0))?;
        let cases = self.cases(cx.ir()).iter().map(|&case| format.datum(case.into())).collect();
        let choose = switch(cx, cases);
        Ok(cx.one_region(choose))
    }
}

struct OnlyRegion(#[expect(dead_code, reason = "`attach` fills it in")] Op);

#[ir_core::attach(ops(scf::ExecuteRegion, scf::InParallel))]
impl Meaning for OnlyRegion {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.one_region(|_| Ok(0)))
    }
}
