//! Writing an attribute in the way that its Rust type asks for, and the parameters of a type or
//! attribute by following the steps of its declared syntax.

use super::Printer;
use crate::ir::definition::fields::Arity;
use crate::ir::{Attribute, AttributeSyntax, AttributeValue, Type};
use crate::text::format::{Parameter, ValueFormat, ValueStep};

impl Printer<'_> {
    /// Writes an attribute of this Rust type, as `$field` does in a declared syntax.
    pub fn attribute_value<T: AttributeValue>(&mut self, value: T) {
        self.attribute_as(value.to_attribute(), T::SYNTAX);
    }

    /// Writes an attribute in this way, or in full if it is not of the kind that the way is for.
    pub(super) fn attribute_as(&mut self, value: Attribute, syntax: AttributeSyntax) {
        let keyword = |keywords: &[&'static str]| {
            let number = value.as_bool().map(i64::from).or(value.as_i64())?;
            keywords.get(usize::try_from(number).ok()?).copied()
        };
        match syntax {
            AttributeSyntax::Flag => {}
            AttributeSyntax::OfType(_) => self.attribute_without_type(value),
            AttributeSyntax::Body(_) => self.attribute_body(value),
            AttributeSyntax::Keyword(_, keywords) if let Some(word) = keyword(keywords) => {
                self.text(word)
            }
            AttributeSyntax::SymbolName if let Some(name) = value.as_string() => {
                self.symbol_name(name)
            }
            AttributeSyntax::IntegerList if let Some(all) = value.as_dense_array(Type::I64) => {
                self.integer_list(&all)
            }
            AttributeSyntax::NarrowIntegerList
                if let Some(all) = value.as_dense_array(Type::I32) =>
            {
                self.integer_list(&all)
            }
            _ => self.attribute(value),
        }
    }

    fn integer_list(&mut self, values: &[i64]) {
        self.text("[");
        self.separated(values, |p, &value| p.integer(value));
        self.text("]");
    }

    /// Writes a space, and gives where that ends, for [`drop_space`](Self::drop_space).
    pub(super) fn tentative_space(&mut self) -> usize {
        self.text(" ");
        self.out.len()
    }

    /// Takes the space back if nothing has followed it.
    pub(super) fn drop_space(&mut self, end: usize) {
        if self.out.len() == end && self.out.ends_with(' ') {
            self.out.pop();
        }
    }

    fn parameter(&mut self, parameter: &Parameter, value: Attribute, is_qualified: bool) {
        let syntax = if is_qualified { AttributeSyntax::Full } else { parameter.field.syntax };
        match value.as_array().filter(|_| parameter.arity != Arity::One) {
            Some(items) => self.separated(items, |p, &item| p.attribute_as(item, syntax)),
            None => self.attribute_as(value, syntax),
        }
    }
}

impl ValueFormat {
    /// Writes the parameters.
    pub fn print(&self, p: &mut Printer, values: &[Attribute]) {
        crate::stack::with_room(|| self.write(self.steps, p, values));
    }

    fn write(&self, steps: &[ValueStep], p: &mut Printer, values: &[Attribute]) {
        let is_present = |index: usize| self.parameters[index].absent() != Some(values[index]);
        for step in steps {
            match *step {
                ValueStep::Text(text, _) => p.text(text),
                ValueStep::Parameter { index, is_qualified } => {
                    p.parameter(&self.parameters[index], values[index], is_qualified);
                }
                ValueStep::KeyValues(indices) => {
                    let present = indices.iter().copied().filter(|&index| is_present(index));
                    p.separated(present, |p, index| {
                        p.text(self.parameters[index].field.name);
                        p.text(" = ");
                        p.parameter(&self.parameters[index], values[index], false);
                    });
                }
                ValueStep::Group { anchor, then, otherwise } => {
                    self.write(if is_present(anchor) { then } else { otherwise }, p, values);
                }
                ValueStep::Custom { is_spaced, print, .. } => {
                    let space = is_spaced.then(|| p.tentative_space());
                    print(p, values);
                    space.into_iter().for_each(|end| p.drop_space(end));
                }
            }
        }
    }
}
