//! Reading an op in the generic form.

use super::OpParser;
use crate::ir::{Attribute, Dialect, List, Name, OpName, OpState};
use crate::text::{ParseResult, Parser};

impl OpParser<'_> {
    pub(super) fn generic_name(&mut self) -> ParseResult<OpName> {
        let offset = self.offset();
        let bytes = self.string()?;
        if let Some(name) = OpName::registered(&bytes) {
            return Ok(name);
        }
        let text = str::from_utf8(&bytes).ok().filter(|t| !t.is_empty() && !t.contains('\0'));
        let text = text.ok_or_else(|| self.error_at(offset, "this is not a valid op name"))?;
        let dialect = text.split('.').next().unwrap_or_default();
        let linked = Dialect::find(dialect);
        let allowed = self.allow_unregistered;
        if linked.map_or(allowed, |dialect| dialect.accepts_undeclared(allowed)) {
            return Ok(OpName::new(text));
        }
        let error = self.error_at(offset, format!("unknown operation '{}'", text.escape_debug()));
        let error = error.suggest(text, OpName::all().into_iter().map(OpName::as_str));
        let hint = match linked {
            None => "is not linked; --allow-unregistered-dialect keeps its ops as they are",
            Some(linked) if linked.accepts_undeclared(true) => {
                "does not declare it; --allow-unregistered-dialect keeps it as it is"
            }
            Some(_) => return Err(error),
        };
        Err(error.note(format!("the dialect '{dialect}' {hint}")))
    }

    pub(super) fn generic_op(&mut self, state: &mut OpState) -> ParseResult {
        self.expect("(")?;
        let operands = self.operands()?;
        self.close_list(")")?;
        if self.eat("[") {
            self.separated(|p| p.successor().map(|block| state.successors.push(block)))?;
            self.close_list("]")?;
        }
        let offset = self.offset();
        let mut inherent = List::new();
        if self.eat("<") {
            if state.name.is_registered() {
                inherent = self.inherent_attributes(offset)?;
            } else {
                state.properties = Some(self.attribute()?);
            }
            self.expect(">")?;
        }
        if self.eat("(") {
            self.separated(|p| p.region(state, &[]))?;
            self.close_list(")")?;
        }
        self.attribute_dictionary(state)?;
        self.merge_properties(&inherent, offset, state)?;
        let definition = state.name.definition();
        let has_segments = |(key, _): &(Name, _)| key.as_str() == OpName::SEGMENTS;
        if definition.segmented && !state.attributes.iter().any(has_segments) {
            // Older files have the sizes under another name.
            let has_old_name = |(key, _): &&mut (Name, _)| key.as_str() == "operand_segment_sizes";
            match state.attributes.iter_mut().find(has_old_name) {
                Some((key, _)) => *key = Name::new(OpName::SEGMENTS),
                None => state.set_operand_segments(definition.operands.iter().map(|_| 0)),
            }
        }
        self.expect(":")?;
        let (inputs, results) = self.signature()?;
        state.results.extend(results);
        self.resolve_all(&operands, &inputs, state)
    }

    /// Takes the properties of a registered op, which are not interned as a whole.
    fn inherent_attributes(&mut self, at: usize) -> ParseResult<List<(Name, Attribute)>> {
        if self.peek() == b'{' {
            return self.parser.deeper(Parser::entries);
        }
        let entries = self.attribute()?.as_dictionary();
        Ok(entries.ok_or_else(|| self.error_at(at, "expected a dictionary"))?.iter().collect())
    }

    /// A registered op keeps its properties among its attributes.
    fn merge_properties(
        &self,
        entries: &[(Name, Attribute)],
        at: usize,
        state: &mut OpState,
    ) -> ParseResult {
        let name = state.name;
        for &(key, value) in entries {
            if !name.declares_attribute(key.as_str()) {
                let known = name.definition().attributes.iter().map(|field| field.name);
                let error = self.error_at(at, format!("'{name}' has no property '{key}'"));
                return Err(error.suggest(key.as_str(), known));
            }
            state.attributes.push((key, value));
        }
        Ok(())
    }
}
