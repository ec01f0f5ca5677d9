//! The text of the ops that have been written, by their signatures, with gaps for the operands.

use rustc_hash::FxHashMap;

use super::OpPrinter;
use crate::ir::{List, Op, Signature};
use crate::text::memo::{self, MAX_BYTES};
use crate::text::parse::SUFFIX;

/// It holds for one set of options and aliases.
#[derive(Default)]
pub(in crate::text::print) struct Memo(FxHashMap<Signature, Template>);

struct Template {
    /// What follows the op's name.
    text: Box<str>,
    /// Each offset at which an operand is left out, and which operand.
    gaps: List<(u16, u16)>,
}

impl OpPrinter<'_, '_> {
    /// Writes what `write` would, which must go by the op's signature and operands alone.
    #[inline]
    pub(super) fn memoized(&mut self, op: Op, write: impl FnOnce(&mut Self)) {
        let ir = self.own.ir;
        let is_eligible = !self.is_collecting() && op != ir.root();
        let Some(signature) = ir.view_op(op).signature(ir).filter(|_| is_eligible) else {
            return write(self);
        };
        let Some(Template { text, gaps }) = self.printer.memo.0.get(&signature) else {
            let start = self.printer.out.len();
            let pending = self.printer.pending_hex.as_ref().map(|list| list.len());
            write(self);
            if self.printer.pending_hex.as_ref().map(|list| list.len()) == pending {
                self.remember(op, signature, start);
            }
            return;
        };
        let out = &mut self.printer.out;
        let mut written = 0;
        for &(offset, operand) in gaps {
            out.push_str(&text[written..offset.into()]);
            out.push_str(self.own.names.value(ir.operand(op, operand.into())));
            written = offset.into();
        }
        out.push_str(&text[written..]);
    }

    #[inline(never)]
    fn remember(&mut self, op: Op, signature: Signature, start: usize) {
        let Some(template) = self.template(op, &self.printer.out[start..]) else { return };
        memo::insert(&mut self.printer.memo.0, signature, template);
    }

    /// `None` unless each `%` in the op's text starts the name of another operand, and all are there.
    fn template(&self, op: Op, mut rest: &str) -> Option<Template> {
        let ir = self.own.ir;
        if rest.len() > MAX_BYTES || rest.contains('\n') {
            return None;
        }
        let mut text = String::with_capacity(rest.len());
        let mut gaps = List::new();
        while let Some(start) = rest.find('%') {
            let in_name = |byte: &u8| SUFFIX.contains(*byte) || *byte == b'#';
            let end = start + 1 + rest[start + 1..].bytes().take_while(in_name).count();
            let is_named = |operand| self.own.names.value(operand) == &rest[start..end];
            let operand = ir.operands(op).position(is_named)? as u16;
            if gaps.iter().any(|&(_, earlier)| earlier == operand) {
                return None;
            }
            text.push_str(&rest[..start]);
            gaps.push((text.len() as u16, operand));
            rest = &rest[end..];
        }
        text.push_str(rest);
        (gaps.len() == ir.num_operands(op)).then(|| Template { text: text.into(), gaps })
    }
}
