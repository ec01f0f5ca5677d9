//! Printing as MLIR's runtime library does.

use ir_core::ir::Type;
use ir_interpreter::{Compiler, Datum, Machine, Meaning, Result, Step};

use super::lanes::for_each_lane;
use crate::types::{is_vector, shape};
use crate::{Print, Punctuation};

fn text(punctuation: Punctuation) -> &'static str {
    match punctuation {
        Punctuation::None => "",
        Punctuation::Newline => "\n",
        Punctuation::Comma => ", ",
        Punctuation::Open => "( ",
        Punctuation::Close => " )",
    }
}

/// `( ( 1, 2 ), ( 3, 4 ) )`. A vector of rank 0 is shown as one of length 1.
fn print_vector(m: &mut Machine, vector: &Datum, ty: Type) -> Result<()> {
    let sizes = if shape(ty).is_empty() { &[1] } else { shape(ty) };
    for_each_lane(m, sizes, &mut |m, lane, index| {
        let opened = index.iter().rev().take_while(|&&index| index == 0).count();
        let closed =
            index.iter().zip(sizes).rev().take_while(|&(&at, &size)| at + 1 == size).count();
        if lane > 0 {
            m.print(text(Punctuation::Comma))?;
        }
        (0..opened).try_for_each(|_| m.print(text(Punctuation::Open)))?;
        m.print_number(vector.lane(lane), ty.scalar())?;
        (0..closed).try_for_each(|_| m.print(text(Punctuation::Close)))
    })
}

#[ir_core::attach]
impl Meaning for Print {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let source = self.source(ir).map(|source| (cx.register(source), ir.type_of(source)));
        let end = match self.string(ir) {
            // A string ends at its first zero byte, as in C.
            Some(string) => {
                let string = String::from_utf8_lossy(string.as_bytes());
                string.split('\0').next().unwrap_or_default().to_owned()
            }
            None => text(self.punctuation(ir)).to_owned(),
        };
        Ok(Step::new(move |m| {
            match source.map(|(source, ty)| (m.take(source), ty)) {
                Some((vector, ty)) if is_vector(ty) => print_vector(m, &vector, ty)?,
                Some((number, ty)) => m.print_number(&number, ty)?,
                None => {}
            }
            m.print(&end)
        }))
    }
}
