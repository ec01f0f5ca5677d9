//! Named pipelines: a name and options that stand for a sequence of passes.

use std::any::Any;
use std::cell::RefCell;

use super::Pipeline;
use crate::diagnostic::Diagnostic;
use crate::pass::PassResult;
use crate::pass::derived::PassInfo;
use crate::pass::option::{Given, cast};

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
pub trait NamedPipeline: Sized + 'static {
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

/// [`Build::build`] on an erased value.
pub(in crate::pass) type BuildFn = fn(&dyn Any, &mut Pipeline) -> PassResult;

/// [`Step::__add_to`](super::Step::__add_to) for a named pipeline.
pub fn add_named<P: Build>(mut named: P, pipeline: &mut Pipeline) -> PassResult {
    let registry = pipeline.registry.clone().unwrap_or_default();
    P::INFO.options.finish(&mut named, P::INFO.argument, &Given::default(), &registry)?;
    expand(pipeline, P::INFO, &named, |named, pipeline| cast::<P>(named).build(pipeline))
}

/// Appends what a named pipeline stands for.
pub(in crate::pass) fn expand(
    pipeline: &mut Pipeline,
    info: &PassInfo,
    named: &dyn Any,
    build: BuildFn,
) -> PassResult {
    let mut built = pipeline.child(info.anchor.unwrap_or(pipeline.anchor_name()));
    let call = format!("{}{}", info.argument, info.options.suffix(named, &Given::default()));
    expanding(call, || build(named, &mut built)).map_err(|error| match error.position() {
        // The caret is in the author's text, which the user has never seen.
        Some(_) => error.note(format!("in the named pipeline '{}'", info.argument)),
        None => error,
    })?;
    pipeline.add_under(info.argument, built.anchor.as_deref(), built.elements)?;
    // An `any` pipeline now fits only that anchor, though the passes alone may not say so.
    pipeline.anchor = pipeline.anchor.take().or(built.anchor);
    pipeline.warnings.append(&mut built.warnings);
    Ok(())
}

thread_local! {
    /// What is being expanded, outermost first. It belongs to the thread because an author's
    /// `build` can come back here by any route, such as parsing a pipeline of its own.
    static EXPANDING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work`, which expands `text`, unless that would never end.
pub(in crate::pass) fn expanding<T>(
    text: String,
    work: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            EXPANDING.with_borrow_mut(Vec::pop);
        }
    }

    EXPANDING.with_borrow_mut(|outer| {
        if let Some(first) = outer.iter().position(|earlier| *earlier == text) {
            let error = Diagnostic::error(format!("the pipeline '{text}' contains itself"));
            return Err(error.note(format!("{} -> {text}", outer[first..].join(" -> "))));
        }
        if outer.len() == Pipeline::MAX_DEPTH {
            return Err(Pipeline::too_deep().note(format!("it was expanding '{text}'")));
        }
        outer.push(text);
        Ok(())
    })?;
    let _leave = Leave;
    work()
}
