//! The passes and named pipelines that text can name.

mod definition;
mod reference;

use std::any::TypeId;
use std::sync::{Arc, LazyLock};

pub use definition::{Definition, OptionHelp};
pub(super) use reference::options_help;

use super::{PassResult, Pipeline};
use crate::diagnostic::Diagnostic;

inventory::collect!(Definition);

/// The global registry, with the first definition of each argument, and the first clash.
static GLOBAL: LazyLock<(Registry, Option<Diagnostic>)> = LazyLock::new(|| {
    // The linker decides inventory's order, which must not decide the error.
    let mut definitions: Vec<_> = inventory::iter::<Definition>().collect();
    definitions.sort_by_key(|definition| definition.order());
    let mut registry = Registry::new();
    let added = definitions.into_iter().map(|definition| registry.add(*definition));
    let clash = added.fold(Ok(()), Result::and).err();
    (registry, clash)
});

/// A set of passes and named pipelines, sorted by argument. It is cheap to clone.
///
/// The [global](Self::global) one has every definition in the program. A host that wants its own
/// set fills an empty one:
///
/// ```
/// use ir_core::pass::{Definition, Registry};
/// use ir_core::prelude::*;
///
/// /// Does nothing.
/// #[derive(Pass)]
/// #[pass(unregistered, unit = dyn Unit)]
/// struct Idle;
/// # impl Run for Idle {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// let mut registry = Registry::new();
/// registry.add(Definition::pass::<Idle>())?;
/// assert_eq!(registry.find("idle")?.summary(), "Does nothing.");
/// assert!(registry.parse("any(idle)").is_ok() && Pipeline::parse("any(idle)").is_err());
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registry {
    definitions: Arc<Vec<Definition>>,
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every definition linked into the program, or an error if two have one argument.
    ///
    /// A crate that nothing names is not linked; `use that_crate as _;` is enough.
    pub fn global() -> Result<&'static Self, Diagnostic> {
        let (registry, clash) = &*GLOBAL;
        clash.clone().map_or(Ok(registry), Err)
    }

    /// The global registry, for a caller that reports a clash at a better time.
    pub(super) fn global_unchecked() -> &'static Self {
        &GLOBAL.0
    }

    /// Adds a definition, unless another has its argument. Adding one twice does no harm.
    pub fn add(&mut self, definition: Definition) -> PassResult {
        let argument = definition.argument();
        match self.search(argument).map(|index| &self.definitions[index]) {
            Err(place) => Arc::make_mut(&mut self.definitions).insert(place, definition),
            Ok(earlier) if earlier.is_same(&definition) => {}
            Ok(earlier) => {
                return Err(Diagnostic::error(format!("'{argument}' is defined twice"))
                    .at(definition.position())
                    .note_at(earlier.position(), "the other definition is here")
                    .note("give one of them another `argument`"));
            }
        }
        Ok(())
    }

    /// The definition with this argument.
    pub fn get(&self, argument: &str) -> Option<&Definition> {
        self.search(argument).ok().map(|index| &self.definitions[index])
    }

    fn search(&self, argument: &str) -> Result<usize, usize> {
        self.definitions.binary_search_by(|definition| definition.argument().cmp(argument))
    }

    /// The definition with this argument, or an error with the nearest one.
    pub fn find(&self, argument: &str) -> Result<&Definition, Diagnostic> {
        self.get(argument).ok_or_else(|| {
            let error = Diagnostic::error(format!("unknown pass or pipeline '{argument}'"));
            if argument.contains('.') || argument == "any" {
                return error
                    .note(format!("an anchor takes its passes in parentheses: {argument}(…)"));
            }
            // People also write a pass as its struct or as its flag.
            match self.iter().find(|definition| definition.name().eq_ignore_ascii_case(argument)) {
                Some(meant) => error.note(format!("did you mean '{}'?", meant.argument())),
                None => error.suggest(
                    argument.trim_start_matches('-'),
                    self.iter().map(Definition::argument),
                ),
            }
        })
    }

    /// The definitions, sorted by argument.
    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter()
    }

    /// Reads `anchor(element, …)`. Text that is appended to the result uses this registry too.
    pub fn parse(&self, text: &str) -> Result<Pipeline, Diagnostic> {
        Pipeline::parse_in(text, self, "any")
    }

    /// This registry, with the global one's definitions for the arguments that it lacks.
    pub(super) fn over_global(&self) -> Self {
        let mut both = self.clone();
        for definition in Self::global_unchecked().iter() {
            if let Err(place) = both.search(definition.argument()) {
                Arc::make_mut(&mut both.definitions).insert(place, *definition);
            }
        }
        both
    }
}

/// The argument that an instance of a generic pass was registered under.
pub(super) fn instance_argument(instance: TypeId) -> Option<&'static str> {
    let mut all = Registry::global_unchecked().iter();
    all.find(|definition| definition.type_id() == instance).map(Definition::argument)
}

/// The summary in a doc comment.
pub(super) fn first_paragraph(help: &'static str) -> &'static str {
    help.split_once("\n\n").map_or(help, |(first, _)| first).trim()
}
