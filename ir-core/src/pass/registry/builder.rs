//! Definitions that are made while the program runs.

use std::any::TypeId;
use std::panic::Location;

use super::definition::{Definition, Factory, Kind};
use crate::diagnostic::Diagnostic;
use crate::pass::info::PassInfo;
use crate::pass::option::{Label, is_special};
use crate::pass::{DynPass, PassResult};

/// Makes the [`Definition`] of a pass that is only known at run time, such as one of a script.
///
/// ```
/// use ir_core::pass::{DefinitionBuilder, DynPass, Registry};
/// use ir_core::prelude::*;
///
/// #[derive(Clone)]
/// struct Say(String);
///
/// impl DynPass for Say {
///     fn argument(&self) -> &str { "say" }
///     fn name(&self) -> &str { "Say" }
///     fn anchor(&self) -> Option<&str> { None }
///     fn accepts(&self, _: &dyn Unit) -> bool { true }
///     fn options_text(&self) -> String { format!("{{{}}}", self.0) }
///     fn clone_pass(&self) -> Box<dyn DynPass> { Box::new(self.clone()) }
///
///     fn run(&mut self, _: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
///         cx.print(&self.0);
///         Ok(())
///     }
/// }
///
/// let say = DefinitionBuilder::new("say", |options| Ok(Box::new(Say(options.into()))));
/// let mut registry = Registry::new();
/// registry.add(say.help("Prints its options.").build()?)?;
/// assert_eq!(registry.parse("any(say{hello})")?.to_string(), "any(say{hello})");
/// # Ok::<(), Diagnostic>(())
/// ```
#[must_use = "a builder does nothing until it is built"]
pub struct DefinitionBuilder {
    argument: String,
    create: Box<Factory>,
    help: String,
    anchor: Option<String>,
    source: String,
    is_pipeline: bool,
    gives_way: bool,
    site: &'static Location<'static>,
}

impl DefinitionBuilder {
    /// A pass that pipeline text calls `argument`.
    ///
    /// `create` gets the text between the braces as it was written, or "" if there are none. The
    /// pass must have the same [argument](DynPass::argument), and [print](DynPass::options_text)
    /// options that read back.
    #[track_caller]
    pub fn new(
        argument: impl Into<String>,
        create: impl Fn(&str) -> PassResult<Box<dyn DynPass>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            argument: argument.into(),
            create: Box::new(create),
            help: String::new(),
            anchor: None,
            source: "this tool".into(),
            is_pipeline: false,
            gives_way: false,
            site: Location::caller(),
        }
    }

    /// Sets the help, in Markdown. Its first paragraph is the summary.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets the only kind of unit that the pass runs on. A flag nests it there.
    pub fn anchor(self, anchor: impl Into<String>) -> Self {
        Self { anchor: Some(anchor.into()), ..self }
    }

    /// Sets what lists show in place of a crate's name.
    pub fn source(self, source: impl Into<String>) -> Self {
        Self { source: source.into(), ..self }
    }

    /// Chooses whether help calls it a named pipeline. It is one element all the same.
    pub fn pipeline(self, is_pipeline: bool) -> Self {
        Self { is_pipeline, ..self }
    }

    /// Has it give way to a user's pass or a flag of the same name, as a built-in pass does.
    pub fn built_in(self) -> Self {
        Self { gives_way: true, ..self }
    }

    /// The definition, unless pipeline text could not name it.
    ///
    /// Like a derived one it is `Copy` and lasts as long as the process, so build it once.
    pub fn build(self) -> Result<Definition, Diagnostic> {
        let argument = self.argument;
        if argument.is_empty()
            || argument.starts_with('-')
            || argument.contains(|c| is_special(c) || matches!(c, '=' | '#' | '/'))
        {
            return Err(Diagnostic::error(format!("'{argument}' cannot be the name of a pass"))
                .note("use letters, digits and dashes, with no dash first"));
        }
        let argument: &str = argument.leak();
        let label = Label::new(argument, self.help.leak());
        let info = PassInfo {
            anchor: self.anchor.map(|anchor| &*anchor.leak()),
            // Only the pass itself knows which units it accepts.
            has_predicate: true,
            gives_way: self.gives_way,
            site: self.site,
            ..PassInfo::new(label, argument, self.source.leak())
        };
        let kind = Kind::RunTime { create: Box::leak(self.create), is_pipeline: self.is_pipeline };
        Ok(Definition::new(Box::leak(Box::new(info)), kind, TypeId::of::<Self>()))
    }
}
