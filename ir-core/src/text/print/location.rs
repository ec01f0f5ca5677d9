//! Locations.

use super::Printer;
use crate::ir::interned::Part;
use crate::ir::{Location, LocationKind, Name};
use crate::stack::with_room;

impl Printer<'_> {
    /// Writes ` loc(...)` after an op or (`deferrable` false) an argument, if debug info is printed.
    ///
    /// In a dry run, an op's location must come before all else of the op.
    #[inline]
    pub(super) fn trailing_location(&mut self, location: Location, deferrable: bool) {
        if !self.options.debug_info {
            return;
        }
        if let Some(collector) = &mut self.collector {
            collector.visit(Part::Attribute(location.to_attribute()), deferrable);
        } else if deferrable && !self.options.pretty_debug_info {
            self.text(" loc(");
            self.inner_location(location);
            self.text(")");
        } else {
            self.text(" ");
            self.location_in_full(location);
        }
    }

    /// Writes `loc(...)`, with aliases only for what is nested in it.
    pub(super) fn location_in_full(&mut self, location: Location) {
        self.unless_pretty("loc(");
        self.location_body(location);
        self.unless_pretty(")");
    }

    fn unless_pretty(&mut self, text: &str) {
        if !self.options.pretty_debug_info {
            self.text(text);
        }
    }

    fn inner_location(&mut self, location: Location) {
        if !(self.has_aliases() && self.alias(Part::Attribute(location.to_attribute()))) {
            with_room(|| self.location_body(location));
        }
    }

    fn location_body(&mut self, location: Location) {
        let pretty = self.options.pretty_debug_info;
        match location.kind() {
            LocationKind::Unknown => self.text(if pretty { "[unknown]" } else { "unknown" }),
            LocationKind::File(file, line, column) => self.place(file, line, column),
            LocationKind::Range(file, (line, column), (end_line, end_column)) => {
                self.place(file, line, column);
                self.text(" to ");
                if end_line != line {
                    self.unsigned(end_line.into());
                }
                self.text(":");
                self.unsigned(end_column.into());
            }
            LocationKind::Named(name, inner) => {
                self.string(name.as_bytes());
                if inner != Location::UNKNOWN {
                    self.text("(");
                    self.inner_location(inner);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                let is_short = matches!(
                    (callee.kind(), caller.kind()),
                    (LocationKind::Named(..), LocationKind::File(..))
                );
                self.unless_pretty("callsite(");
                self.inner_location(callee);
                self.text(if pretty && !is_short { "\n at " } else { " at " });
                self.inner_location(caller);
                self.unless_pretty(")");
            }
            LocationKind::Fused(parts, metadata) => {
                self.unless_pretty("fused");
                if let Some(metadata) = metadata {
                    self.text("<");
                    self.attribute(metadata);
                    self.text(">");
                }
                self.text("[");
                self.separated(parts, Self::inner_location);
                self.text("]");
            }
        }
    }

    fn place(&mut self, file: Name, line: u32, column: u32) {
        match self.options.pretty_debug_info {
            true => self.text(file.as_str()),
            false => self.string(file.as_bytes()),
        }
        for number in [line, column] {
            self.text(":");
            self.unsigned(number.into());
        }
    }
}
