//! The names that ops and locations suggest for values.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::Names;
use crate::ir::{IsolatedOp, Location, LocationKind, Name, Op, Region, Value};
use crate::text::format::Syntax;
use crate::text::parse::SUFFIX;

/// Writes an op's name for its result of this index.
type Suggester = fn(Op, &IsolatedOp, usize, &mut String);

impl Names {
    #[inline]
    pub(super) fn suggester(&self, ir: &IsolatedOp, op: Op) -> Option<Suggester> {
        ir.name(op).extension::<Syntax>().filter(|_| !self.options.generic)?.result_name
    }

    /// Sets the suggestion for a result, and gives whether the op has a name of its own for it.
    #[inline]
    pub(super) fn suggest(
        &mut self,
        suggester: Option<Suggester>,
        ir: &IsolatedOp,
        op: Op,
        index: usize,
    ) -> bool {
        self.suggestion.clear();
        suggester.inspect(|suggest| suggest(op, ir, index, &mut self.suggestion));
        self.avoid_numbered_arguments();
        let is_named = !self.suggestion.is_empty();
        self.suggest_by_location(ir, ir.result(op, index));
        is_named
    }

    /// Sets the suggestion for an argument of an entry block, if the region's op has one.
    #[inline]
    pub(super) fn suggest_for_argument(
        &mut self,
        ir: &IsolatedOp,
        region: Region,
        argument: Value,
    ) -> bool {
        let Some(op) = ir.region_owner(region).filter(|_| !self.options.generic) else {
            return false;
        };
        let suggest = ir.name(op).extension::<Syntax>().and_then(|syntax| syntax.argument_name);
        let Some(suggest) = suggest else { return false };
        self.suggestion.clear();
        suggest(op, ir, argument, &mut self.suggestion);
        self.avoid_numbered_arguments();
        !self.suggestion.is_empty()
    }

    /// Numbered arguments are not looked up among the names that are taken.
    #[inline]
    fn avoid_numbered_arguments(&mut self) {
        if self.suggestion.strip_prefix("arg").is_some_and(starts_with_digit) {
            self.suggestion.insert(0, '_');
        }
    }

    /// Makes the name in the value's location the suggestion, if that is asked for and it has one.
    #[inline]
    pub(super) fn suggest_by_location(&mut self, ir: &IsolatedOp, value: Value) -> bool {
        if !self.options.name_locations_as_prefix {
            return false;
        }
        let Some(name) = first_name(ir.value_location(value)) else { return false };
        self.suggestion.clear();
        for (index, &byte) in name.as_bytes().iter().enumerate() {
            if index == 0 && !is_valid(byte) {
                self.suggestion.push('_');
            }
            match byte {
                b' ' => self.suggestion.push('_'),
                _ if is_valid(byte) => self.suggestion.push(char::from(byte)),
                _ => _ = write!(self.suggestion, "{byte:X}"),
            }
        }
        true
    }
}

#[cold]
fn first_name(location: Location) -> Option<Name> {
    let mut pending = vec![location];
    let mut seen = FxHashSet::default();
    while let Some(location) = pending.pop() {
        if seen.insert(location) {
            match location.kind() {
                LocationKind::Named(name, _) => return Some(name),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused(parts, _) => pending.extend(parts.into_iter().rev()),
                _ => {}
            }
        }
    }
    None
}

fn is_valid(byte: u8) -> bool {
    SUFFIX.contains(byte)
}

/// Writes a valid name, which cannot be mistaken for a number.
#[inline]
pub(super) fn write_as_name(suggestion: &str, out: &mut String) {
    out.push_str(if starts_with_digit(suggestion) { "%_" } else { "%" });
    if suggestion.bytes().all(is_valid) {
        return out.push_str(suggestion);
    }
    out.extend(suggestion.bytes().map(|byte| if is_valid(byte) { char::from(byte) } else { '_' }));
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
