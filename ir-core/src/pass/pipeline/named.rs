//! Named pipelines: a name and options that stand for a sequence of passes.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use super::Pipeline;
use crate::diagnostic::Diagnostic;
use crate::pass::info::PassInfo;
use crate::pass::option::{Fields, Given, OptionSet, Source, cast, cast_mut};
use crate::pass::registry::{BuildFn, Kind};
use crate::pass::{Definition, PassResult};

/// The description of a named pipeline. Derive it, and implement [`Build`].
///
/// ```
/// use ir_core::prelude::*;
/// # #[derive(Pass)]
/// # #[pass(unit = dyn Unit)]
/// # struct Simplify;
/// # impl Run for Simplify {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// /// Cleans up after a lowering.
/// #[derive(NamedPipeline)]
/// struct Tidy {
///     /// How often to simplify.
///     #[option(default = 1)]
///     rounds: u32,
/// }
///
/// impl Build for Tidy {
///     fn build(&self, pipeline: &mut Pipeline) -> PassResult {
///         for _ in 0..self.rounds {
///             pipeline.add(Simplify)?;
///         }
///         Ok(())
///     }
/// }
///
/// assert_eq!(Pipeline::parse("any(tidy{rounds=2})")?.to_string(), "any(simplify,simplify)");
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait NamedPipeline: Fields + Sized {
    #[doc(hidden)]
    const INFO: &'static PassInfo;
}

/// What a named pipeline stands for. [`NamedPipeline`](trait@NamedPipeline) has an example.
#[diagnostic::on_unimplemented(
    message = "the pipeline `{Self}` has no `build` method",
    label = "`Build` is not implemented",
    note = "write `impl Build for {Self}`, with `fn build(&self, pipeline: &mut Pipeline) -> PassResult`"
)]
pub trait Build: NamedPipeline {
    /// Adds the passes to an empty pipeline, whose elements then take the place of the name.
    fn build(&self, pipeline: &mut Pipeline) -> PassResult;
}

fn build<P: Build>(named: &dyn Any, pipeline: &mut dyn Any) -> PassResult {
    cast::<P>(named).build(cast_mut(pipeline))
}

impl Definition {
    /// The definition of a named pipeline.
    pub const fn pipeline<P: Build + Default>() -> Self {
        let kind = Kind::Pipeline { create: || Box::new(P::default()), build: build::<P> };
        Self::new(P::INFO, kind, TypeId::of::<P>())
    }
}

/// [`Step::__add_to`](super::Step::__add_to) for a named pipeline.
pub fn add_named<P: Build>(mut named: P, pipeline: &mut Pipeline) -> PassResult {
    let info = P::INFO;
    let mut registry = pipeline.registry.clone().unwrap_or_default();
    registry.session = pipeline.session.clone();
    let owner = info.owner(info.label.name, &registry);
    OptionSet::new(info.options).check(&mut named, &owner, &Given::none(info.options))?;
    expand(pipeline, info, &named, build::<P>)
}

/// Appends what a named pipeline stands for.
pub(super) fn expand(
    pipeline: &mut Pipeline,
    info: &PassInfo,
    named: &dyn Fields,
    build: BuildFn,
) -> PassResult {
    let argument = info.label.name;
    let mut built = pipeline.child(info.anchor.unwrap_or(pipeline.present_anchor()));
    built.stage = pipeline.stage.filter(|stage| built.anchor() == Some(stage.anchor));
    built.points.extend(info.offers);
    if info.is_built_in() || built.registry.is_some() {
        built.registry = Some(built.registry()?.for_author(info.is_built_in()));
    }
    let options = OptionSet::new(info.options).suffix(named, &Given::none(info.options));
    let expanded = expanding(format!("{argument}{options}"), (named as &dyn Any).type_id(), || {
        build(named, &mut built)
    });
    expanded.map_err(|error| match error.position() {
        // The caret is in the author's text, which the user has never seen.
        Some(_) => error.note(format!("in the named pipeline '{argument}'")),
        None => error,
    })?;
    let took_any_unit = pipeline.anchor.is_none() && pipeline.stage.is_none();
    pipeline.add_under(argument, built.anchor.as_deref(), built.elements)?;
    // It now fits only that anchor, though the passes alone may not say so.
    if took_any_unit {
        pipeline.anchor = built.anchor;
    }
    pipeline.warnings.append(&mut built.warnings);
    pipeline.points.append(&mut built.points);
    Ok(())
}

thread_local! {
    /// What is being expanded, outermost first. It belongs to the thread because an author's
    /// `build` can come back here by any route, such as parsing a pipeline of its own.
    static EXPANDING: RefCell<Vec<(String, TypeId)>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work`, which expands `text` for the type `owner`, unless that would never end.
pub(super) fn expanding<T>(
    text: String,
    owner: TypeId,
    work: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            EXPANDING.with_borrow_mut(Vec::pop);
        }
    }

    EXPANDING.with_borrow_mut(|outer| {
        if let Some(first) =
            outer.iter().position(|earlier| earlier.0 == text && earlier.1 == owner)
        {
            let error = Diagnostic::error(format!("the pipeline '{text}' contains itself"));
            let chain: Vec<_> = outer[first..].iter().map(|(text, _)| &**text).collect();
            return Err(error.note(format!("{} -> {text}", chain.join(" -> "))));
        }
        if outer.len() == Pipeline::MAX_DEPTH {
            return Err(Source::too_deep().note(format!("it was expanding '{text}'")));
        }
        outer.push((text, owner));
        Ok(())
    })?;
    let _leave = Leave;
    work()
}
