//! The custom form of named ops, which leaves out the body.

use ir_core::ir::{AttributeValue, IsolatedOp, Op, OpState, Values};
use ir_core::text::{OpParser, OpPrinter, ParseResult};

use super::body::Body;
use super::row::{MAPS, MEMOIZED_MAPS, Row};
use crate::ElementwiseKind;
use crate::structured::syntax::{parse_segments, print_attributes, print_operands, print_results};

pub(super) fn parse(row: &Row, p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let offset = p.offset();
    if row.body == Body::OfKind {
        p.expect("kind")?;
        p.expect("=")?;
        let kind = p.attribute()?;
        if ElementwiseKind::from_attribute(kind).is_none() {
            return Err(
                p.error_at(offset, format!("'kind' must be {}", ElementwiseKind::DESCRIPTION))
            );
        }
        state.set("kind", kind);
    }
    if row.takes_maps() && p.eat(MAPS) {
        p.expect("=")?;
        state.set(MAPS, p.attribute()?);
    } else if row.needs_maps() {
        return Err(p.expected("'indexing_maps'"));
    }
    parse_segments(p, state)?;
    p.attribute_dictionary(state)?;
    state.results = p.arrow_types()?;
    let completed = row.complete(p.ir(), state);
    completed.map_err(|problem| {
        p.error_at(offset, format!("'{}' has no meaning here: {problem}", state.name))
    })
}

pub(super) fn print(row: &Row, op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    let kind = ir.attribute(op, "kind").filter(|_| row.body == Body::OfKind);
    if let Some(kind) = kind {
        p.text(" kind=");
        p.attribute(kind);
    }
    let has_default_maps =
        || row.maps(ir, op) == row.default_maps(ir, &ir.operands(op).collect::<Values>());
    if let Some(maps) = ir.attribute(op, MAPS).filter(|_| row.takes_maps())
        && (row.needs_maps() || !has_default_maps())
    {
        p.text(" indexing_maps = ");
        p.attribute(maps);
    }
    let written = [MEMOIZED_MAPS, MAPS, "kind"];
    let written = &written[..1 + usize::from(row.takes_maps()) + usize::from(kind.is_some())];
    print_attributes(ir.attributes(op), written, " ", p);
    print_operands(op, ir, ir.operand_group_range(op, 0).len(), p);
    print_results(op, ir, p);
}
