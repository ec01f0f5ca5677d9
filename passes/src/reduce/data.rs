//! Fewer locations, attributes and constant data.

use ir_core::ir::{DenseElements, FileMetadata, Location, Name};
use ir_core::pass::Selection;
use ir_core::prelude::*;

use super::{edit_places, for_each_unit, inner_ops};
use crate::relocate::relocate;

pub(super) fn forget_locations(ir: &mut IsolatedOp, selection: &mut Selection) {
    if selection.takes_next() {
        for_each_unit(ir, &mut |unit| relocate(unit, unit.root(), &|_| Location::UNKNOWN));
    }
}

pub(super) fn erase_attributes(ir: &mut IsolatedOp, selection: &mut Selection) {
    edit_places(ir, selection, attributes, |ir, (op, name, _)| {
        ir.set_attribute(op, name.as_str(), ir.name(op).default_attribute(name.as_str()));
    });
}

/// Makes all elements of dense data equal to the first.
pub(super) fn flatten_elements(ir: &mut IsolatedOp, selection: &mut Selection) {
    let flatten = |(op, name, value): (Op, Name, Attribute)| {
        let elements = value.as_dense_elements().filter(|it| !it.is_splat())?;
        Some((op, name, DenseElements::splat(elements.ty(), elements.get(0)?)?))
    };
    let places = |ir: &IsolatedOp| attributes(ir).into_iter().filter_map(flatten).collect();
    edit_places(ir, selection, places, |ir, (op, name, splat): (Op, Name, DenseElements)| {
        ir.set_attribute(op, name.as_str(), Attribute::from(splat));
    });
}

pub(super) fn erase_resources(ir: &mut IsolatedOp, selection: &mut Selection) {
    if selection.takes_next() {
        *ir.metadata_mut() = FileMetadata::default();
    }
}

/// The attributes that differ from their defaults. A nested isolated op lists its own.
fn attributes(ir: &IsolatedOp) -> Vec<(Op, Name, Attribute)> {
    let ops = [ir.root()].into_iter().chain(inner_ops(ir).filter(|&op| ir.isolated(op).is_none()));
    let all = ops.flat_map(|op| ir.attributes(op).iter().map(move |(name, it)| (op, name, it)));
    all.filter(|&(op, name, it)| ir.name(op).default_attribute(name.as_str()) != Some(it)).collect()
}
