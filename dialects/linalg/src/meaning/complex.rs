//! Running the ops on complex numbers, by the schoolbook formulas.

use ir_core::ir::{Op, Type};
use ir_interpreter::{Arithmetic, Choice, Compiler, Datum, Meaning, Operator, Result, Step};

use crate::complex::{Add, Create, Div, Im, Mul, Re, Sub, part_type};

fn parts(number: &Datum) -> [Datum; 2] {
    if let Datum::Complex(parts) = number { (**parts).clone() } else { Default::default() }
}

#[ir_core::attach]
impl Meaning for Create {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.binary(|_, real, imaginary| Ok(Datum::complex(real.clone(), imaginary.clone()))))
    }
}

struct Part(Op);

#[ir_core::attach(ops(Re, Im))]
impl Meaning for Part {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let index = usize::from(cx.ir().is::<Im>(self.0));
        Ok(cx.unary(move |_, number| Ok(parts(number)[index].clone())))
    }
}

struct Binary(Op);

#[ir_core::attach(ops(Add, Sub, Mul, Div))]
impl Meaning for Binary {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let number = cx.number(part_type(cx.result_type(0)).unwrap_or(Type::NONE))?;
        let add = Arithmetic::new(Operator::AddF, number)?;
        let sub = Arithmetic::new(Operator::SubF, number)?;
        let mul = Arithmetic::new(Operator::MulF, number)?;
        let div = Arithmetic::new(Operator::DivF, number)?;
        let is_product = ir.is::<Mul>(self.0);
        let is_quotient = ir.is::<Div>(self.0);
        let partwise = if ir.is::<Add>(self.0) { add } else { sub };
        Ok(cx.binary(move |m, lhs, rhs| {
            let [a, b] = &parts(lhs);
            let [c, d] = &parts(rhs);
            let products = |join: Arithmetic, [p, q, r, s]: [&Datum; 4]| {
                join.apply(m, &mul.apply(m, p, q)?, &mul.apply(m, r, s)?)
            };
            if is_product {
                return Ok(Datum::complex(
                    products(sub, [a, c, b, d])?,
                    products(add, [a, d, b, c])?,
                ));
            }
            if is_quotient {
                m.choose(Choice::Approximation);
                let norm = products(add, [c, c, d, d])?;
                let real = div.apply(m, &products(add, [a, c, b, d])?, &norm)?;
                let imaginary = div.apply(m, &products(sub, [b, c, a, d])?, &norm)?;
                return Ok(Datum::complex(real, imaginary));
            }
            Ok(Datum::complex(partwise.apply(m, a, c)?, partwise.apply(m, b, d)?))
        }))
    }
}
