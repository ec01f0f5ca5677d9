//! Pipelines as text.

use std::fmt::{self, Debug, Display, Formatter};

use super::{Element, Pipeline};

impl Pipeline {
    /// The elements with no anchor around them.
    pub(super) fn elements_text(&self) -> String {
        self.elements.iter().map(Element::to_string).collect::<Vec<_>>().join(",")
    }

    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        write!(f, "{}(", self.anchor_name())?;
        for (index, element) in self.elements.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            new_line(f, depth + 1)?;
            element.write(f, depth + 1)?;
        }
        new_line(f, depth)?;
        f.write_str(")")
    }
}

impl Element {
    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        match self {
            Self::Pass(pass) => write!(f, "{}{}", pass.argument(), pass.options_text()),
            Self::Nested(nested) => nested.write(f, depth),
        }
    }
}

fn new_line(f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
    if f.alternate() { write!(f, "\n{:1$}", "", 2 * depth) } else { Ok(()) }
}

macro_rules! show_as_text {
    ($($format:ident for $type:ty),*) => {$(
        impl $format for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                self.write(f, 0)
            }
        }
    )*};
}

show_as_text!(Display for Pipeline, Debug for Pipeline, Display for Element, Debug for Element);
