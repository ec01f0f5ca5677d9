//! The types in a new op with one result, from those that are known and the op's declaration.

use super::Head;
use crate::ir::definition::fields::{FieldRef, ValueField, even_range};
use crate::ir::{List, OpDefinition, OpName, Type};

const RESULT: FieldRef = FieldRef::Result(0);

struct Known<'a> {
    definition: &'static OpDefinition,
    operands: &'a [Option<Type>],
    result: Option<Type>,
}

impl Known<'_> {
    fn declared(&self, field: FieldRef) -> Option<&'static ValueField> {
        match field {
            FieldRef::Operand(index) => self.definition.operands.get(index),
            FieldRef::Result(index) => self.definition.results.get(index),
            _ => None,
        }
    }

    /// The field that the operand at this place belongs to.
    fn field_at(&self, place: usize) -> Option<FieldRef> {
        let OpDefinition { operands: fields, fixed, segmented, .. } = *self.definition;
        if fixed {
            return Some(FieldRef::Operand(place));
        }
        let holds =
            |&index: &usize| even_range(fields, self.operands.len(), index).contains(&place);
        (0..fields.len()).find(holds).filter(|_| !segmented).map(FieldRef::Operand)
    }

    /// The field that stands for all which are declared to have the same type.
    fn leader(&self, field: FieldRef) -> FieldRef {
        let same = self.declared(field).and_then(|it| it.derived).filter(|rule| rule.map.is_none());
        same.map_or(field, |rule| self.leader(rule.from))
    }

    /// The type of a field as other fields say it. A list's own items may differ from each other.
    fn shared_type(&self, field: FieldRef) -> Option<Type> {
        let leader = self.leader(field);
        let of_operand = |(place, ty): (usize, &Option<Type>)| {
            ty.filter(|_| self.field_at(place).is_some_and(|it| self.leader(it) == leader))
        };
        let of_result = self.result.filter(|_| self.leader(RESULT) == leader);
        of_result.or_else(|| self.operands.iter().enumerate().find_map(of_operand)).or_else(|| {
            let declared = self.declared(leader)?;
            let derived =
                declared.derived.and_then(|rule| rule.apply(self.shared_type(rule.from)?));
            derived.or(declared.constraint.exact())
        })
    }
}

/// The type of the result, if the operands that have one say it.
pub(super) fn result(head: &Head, operands: &[Option<Type>]) -> Option<Type> {
    let definition = head.name.definition();
    if definition.infer.is_some() {
        let operands: List<Type> = operands.iter().copied().collect::<Option<_>>()?;
        return head.name.infer_result_types(&operands, head.attributes).ok()?.first().copied();
    }
    Known { definition, operands, result: None }.shared_type(RESULT)
}

/// The types of all operands. One about which nothing is known has the result's.
pub(super) fn operands(name: OpName, operands: &[Option<Type>], result: Type) -> List<Type> {
    let known = Known { definition: name.definition(), operands, result: Some(result) };
    let shared = |place| known.shared_type(known.field_at(place)?);
    let complete = |(place, own): (usize, &Option<Type>)| own.or_else(|| shared(place));
    operands.iter().enumerate().map(|entry| complete(entry).unwrap_or(result)).collect()
}

/// Whether the declaration allows these types.
pub(super) fn allows(name: OpName, operands: &[Type], result: Type) -> bool {
    let types: List<Option<Type>> = operands.iter().copied().map(Some).collect();
    let known = Known { definition: name.definition(), operands: &types, result: Some(result) };
    let first_type = |field| match field {
        RESULT => Some(result),
        _ => {
            (0..operands.len()).find(|&at| known.field_at(at) == Some(field)).map(|at| operands[at])
        }
    };
    let fits = |field: Option<FieldRef>, ty: Type| {
        field.and_then(|field| known.declared(field)).is_none_or(|declared| {
            let source = declared.derived.and_then(|rule| Some((rule, first_type(rule.from)?)));
            declared.constraint.accepts(ty)
                && source.is_none_or(|(rule, from)| rule.apply(from) == Some(ty))
        })
    };
    fits(Some(RESULT), result)
        && (0..operands.len()).all(|at| fits(known.field_at(at), operands[at]))
}
