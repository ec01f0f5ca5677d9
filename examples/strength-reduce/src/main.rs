//! A complete optimizer: one pass of its own, and all the standard ones.
//!
//! ```sh
//! cargo run -p strength-reduce -- examples/strength-reduce/sample.mlir \
//!   --pass-pipeline='builtin.module(func.func(strength-reduce{max-shift=8 mode=fast skip=a,b},cse))'
//! ```

use ir_core::prelude::*;

/// Turns multiplications by a power of two into shifts.
#[derive(Pass)]
#[pass(argument = "strength-reduce", anchor = "func.func")]
struct StrengthReduce {
    /// Largest shift to emit.
    #[option(default = 16)]
    max_shift: u32,
    /// Which multiplications qualify.
    #[option]
    mode: Mode,
    /// Functions to leave alone.
    #[option]
    skip: Vec<String>,
    /// Multiplications replaced.
    #[statistic]
    replaced: Counter,
}

#[derive(OptionValue, Clone, Debug, Default)]
enum Mode {
    /// Those by a positive power of two, whose overflow flags the shift keeps.
    #[default]
    Safe,
    /// Also those by a negative one, which take a second op and lose their flags.
    Fast,
}

impl Run for StrengthReduce {
    fn run(&mut self, func: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let name = func.symbol_name(func.root());
        if name.is_some_and(|name| self.skip.iter().any(|it| it == name.as_str())) {
            return Ok(());
        }
        for mul in func.ops_of_type::<arith::MulI>().collect::<Vec<_>>() {
            let lhs = mul.lhs(func);
            let rhs = mul.rhs(func);
            let b = &mut Builder::before(func, mul);
            let product = self.shift(b, mul, lhs, rhs).or_else(|| self.shift(b, mul, rhs, lhs));
            if let Some(product) = product {
                b.replace_op(mul, &[product]);
                self.replaced.add(1);
            }
        }
        Ok(())
    }
}

impl StrengthReduce {
    /// Builds `x * factor` from a shift, if the factor is a constant that qualifies.
    fn shift(&self, b: &mut Builder, mul: arith::MulI, x: Value, factor: Value) -> Option<Value> {
        let ty = b.type_of(x);
        let factor = b.constant_of(factor)?.as_i64()?;
        let amount = factor.trailing_zeros();
        let qualifies = factor.unsigned_abs().is_power_of_two()
            && (factor > 0 || matches!(self.mode, Mode::Fast))
            && amount <= self.max_shift
            // An index may have only 32 bits, and a shift by the width or more is poison.
            && (ty != Type::INDEX || amount < 31);
        if !qualifies {
            return None;
        }
        let amount = b.constant(Attribute::integer(ty, amount.into()), ty)?;
        let shift = arith::ShLI::build(b, x, amount);
        let shifted = shift.result(b);
        if factor > 0 {
            let flags = mul.overflow(b);
            shift.set_overflow(b, flags);
            return Some(shifted);
        }
        let zero = b.constant(Attribute::integer(ty, 0), ty)?;
        Some(arith::SubI::build(b, zero, shifted).result(b))
    }
}

fn main() -> std::process::ExitCode {
    ir_passes::driver::main()
}
