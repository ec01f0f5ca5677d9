//! Inferring the types of an op's results from its operands and attributes.

use std::ops::Range;

use super::fields::{Arity, FieldRef, even_range};
use super::{AttributeValue, OpName};
use crate::diagnostic::Diagnostic;
use crate::ensure;
use crate::ir::{Attribute, Dictionary, IsolatedOp, List, Op, Type, VerifyResult};

/// What the types of an op's results follow from. An op's `infer` function gets this.
///
/// ```
/// use ir_core::ir::{Inputs, Type};
///
/// ir_core::op! {
///     /// Gives back each operand.
///     pub Echo = "relay.echo" {
///         operand inputs: [ANY];
///         result outputs: [ANY];
///         infer: |op: &Inputs| Some(op.types("inputs").to_vec());
///     }
/// }
///
/// let name = ir_core::ir::OpName::new("relay.echo");
/// let types = name.infer_result_types(&[Type::I8, Type::F32], Default::default())?;
/// assert_eq!(types[..], [Type::I8, Type::F32]);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub struct Inputs<'a> {
    name: OpName,
    operands: &'a [Type],
    /// Which operands each field has.
    groups: List<Range<usize>>,
    attributes: Dictionary,
}

impl<'a> Inputs<'a> {
    fn new(name: OpName, operands: &'a [Type], attributes: Dictionary) -> Option<Self> {
        let definition = name.definition();
        let fields = definition.operands;
        let mut groups: List<Range<usize>> = List::new();
        if definition.segmented {
            for &size in attributes.get(OpName::SEGMENTS)?.as_dense_array(Type::I32)?.iter() {
                let start = groups.last().map_or(0, |group| group.end);
                groups.push(start..start + usize::try_from(size).ok()?);
            }
        } else {
            groups.extend((0..fields.len()).map(|at| even_range(fields, operands.len(), at)));
        }
        let mut sizes = fields.iter().zip(&groups).map(|(it, group)| (it.field.arity, group.len()));
        let fits = groups.len() == fields.len()
            && groups.last().map_or(0, |group| group.end) == operands.len()
            && sizes.all(|(arity, size)| arity.allows(size));
        fits.then_some(Self { name, operands, groups, attributes })
    }

    /// The types of all operands.
    pub fn operands(&self) -> &'a [Type] {
        self.operands
    }

    /// The types of one operand field.
    ///
    /// # Panics
    ///
    /// If the op declares no operand of this name.
    #[track_caller]
    pub fn types(&self, field: &str) -> &'a [Type] {
        let index = self.name.definition().operands.iter().position(|it| it.field.name == field);
        let index = index.unwrap_or_else(|| panic!("'{}' has no operand '{field}'", self.name));
        &self.operands[self.groups[index].clone()]
    }

    /// An attribute or its default, by its name in the IR, if it is a `T`.
    pub fn attribute<T: AttributeValue>(&self, name: &str) -> Option<T> {
        T::from_attribute(self.attributes.get(name).or_else(|| self.name.default_attribute(name))?)
    }

    fn type_of(&self, field: FieldRef) -> Option<Type> {
        let definition = self.name.definition();
        match field {
            FieldRef::Operand(index) => self.operands[self.groups[index].clone()].first().copied(),
            FieldRef::Attribute(index) => {
                self.attribute::<Attribute>(definition.attributes[index].name)?.ty()
            }
            FieldRef::Result(index) => {
                let result = &definition.results[index];
                let derived = result.derived.and_then(|rule| rule.apply(self.type_of(rule.from)?));
                derived.or(result.constraint.exact()).or_else(|| self.shared_with_operand(field))
            }
            FieldRef::Region(_) | FieldRef::Successor(_) => None,
        }
    }

    /// The type of an operand that is declared to have the type of this result.
    fn shared_with_operand(&self, result: FieldRef) -> Option<Type> {
        self.name.definition().operands.iter().enumerate().find_map(|(index, operand)| {
            operand.derived.filter(|rule| rule.from == result && rule.map.is_none())?;
            self.type_of(FieldRef::Operand(index))
        })
    }
}

impl OpName {
    /// The types of the results of such an op, if its declaration says how they follow from the
    /// types of its operands and from its attributes.
    ///
    /// ```
    /// use ir_core::ir::{Dictionary, OpName, Type};
    ///
    /// let infer = |name| OpName::new(name).infer_result_types(&[Type::I8; 2], Dictionary::EMPTY);
    /// assert_eq!(infer("arith.addui_extended")?[..], [Type::I8, Type::I1]);
    /// assert!(infer("func.call").is_err());
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn infer_result_types(
        self,
        operands: &[Type],
        attributes: Dictionary,
    ) -> Result<List<Type>, Diagnostic> {
        let failure = |why: &str| {
            Diagnostic::error(format!("the result types of '{self}' cannot be inferred: {why}"))
        };
        let definition = self.definition();
        if !self.is_registered() {
            return Err(failure("it is not registered"));
        }
        if definition.results.is_empty() {
            return Ok(List::new());
        }
        let inputs = Inputs::new(self, operands, attributes);
        let inputs = inputs.ok_or_else(|| failure("the number of operands does not fit"))?;
        if let Some(infer) = definition.infer {
            return infer(&inputs).ok_or_else(|| failure("its operands or attributes do not fit"));
        }
        let results = definition.results.iter().enumerate().map(|(index, result)| {
            let ty = inputs.type_of(FieldRef::Result(index));
            ty.filter(|_| result.field.arity == Arity::One).ok_or_else(|| {
                failure(&format!("nothing given says what '{}' is", result.field.name))
            })
        });
        results.collect()
    }
}

/// Verifies that an op has the results that its `infer` function gives.
#[doc(hidden)]
pub fn check_inferred(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let operands: List<Type> = ir.operand_types(op).collect();
    let wanted = ir.name(op).infer_result_types(&operands, ir.attributes(op))?;
    let given: List<Type> = ir.result_types(op).collect();
    ensure!(given == wanted, "must have the result types {wanted:?}, but has {given:?}");
    Ok(())
}
