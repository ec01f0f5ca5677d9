//! Testing a pass in one call.
//!
//! The passes to run are anything that [`Pipeline::add`] takes: a pass, a named pipeline, a
//! pipeline, or text such as `"cse,sccp"`. They nest implicitly, and the root's anchor is optional.
//! `check` and `run` are for the MLIR-compatible IR, and [`check_with`] and [`run_on`] for any.

use std::any::Any;

use crate::__private::DefaultUnit;
use crate::diagnostic::{Diagnostic, Renderer, Severity, diff};
use crate::pass::{
    Element, Nesting, Output, PassManager, Pipeline, PrintScope, Product, Step, Unit,
};
#[cfg(feature = "ir")]
use crate::{ir::IsolatedOp, pass::Instrument, text::ParseOptions};

/// Runs passes on `input`, and panics with a diff unless the result is `expected`.
///
/// Both sides are printed before they are compared, so layout and the names of values do not
/// matter. A warning fails the check too, since it may mean that the pass never ran.
///
/// ```
/// use ir_core::prelude::*;
///
/// #[derive(Pass)]
/// #[pass(unregistered)]
/// struct Idle;
///
/// impl Run for Idle {
///     fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
///         Ok(())
///     }
/// }
///
/// ir_core::testing::check(r#"%a = "my.op"() : () -> i8"#, Idle, r#"%b = "my.op"() : () -> i8"#);
/// ```
#[cfg(feature = "ir")]
#[track_caller]
pub fn check(input: &str, passes: impl Step, expected: &str) -> Outcome {
    let expected = parse("<expected>", expected);
    compare(input, run(input, passes), &expected)
}

/// Runs passes on `input`, for a test that looks at failures, diagnostics or output.
///
/// Panics if the input is not valid IR. Ops of unknown dialects are allowed.
#[cfg(feature = "ir")]
#[track_caller]
pub fn run(input: &str, passes: impl Step) -> Outcome {
    run_on(parse("<input>", input), passes)
}

/// The same under an instrument.
#[cfg(feature = "ir")]
#[track_caller]
pub fn run_watched(input: &str, passes: impl Step, instrument: impl Instrument) -> Outcome {
    let mut manager = PassManager::new(Pipeline::any());
    manager.add_instrument(instrument);
    run_under(manager, parse("<input>", input), passes)
}

/// Runs passes on what `parse` makes of `input`, and panics with a diff unless the result prints as
/// what it makes of `expected` does. A warning fails the check too.
///
/// ```
/// use ir_core::pass::PrintScope;
/// use ir_core::prelude::*;
///
/// struct Words(Vec<String>);
/// # impl Unit for Words {
/// #     fn anchor(&self) -> &str { "words" }
/// #     fn print(&self, out: &mut String, _: PrintScope) { *out += &self.0.join("\n") }
/// # }
///
/// #[derive(Pass)]
/// #[pass(unit = Words)]
/// struct SortWords;
///
/// impl Run for SortWords {
///     fn run(&mut self, words: &mut Words, _: &mut PassContext) -> PassResult {
///         words.0.sort();
///         Ok(())
///     }
/// }
///
/// let parse = |text: &str| Words(text.split_whitespace().map(String::from).collect());
/// ir_core::testing::check_with(parse, "b a", SortWords, "a  b");
/// ```
#[track_caller]
pub fn check_with<'a, Shape, U: Unit<Shape>>(
    mut parse: impl FnMut(&'a str) -> U,
    input: &'a str,
    passes: impl Step,
    expected: &'a str,
) -> Outcome<U> {
    let expected = parse(expected);
    compare(input, run_on(parse(input), passes), &expected)
}

/// Runs passes on a unit of any IR, for a test that looks at failures, diagnostics or output.
pub fn run_on<Shape, U: Unit<Shape>>(unit: U, passes: impl Step) -> Outcome<U> {
    run_under(PassManager::new(Pipeline::any()), unit, passes)
}

fn run_under<Shape, U: Unit<Shape>>(
    mut manager: PassManager,
    mut unit: U,
    passes: impl Step,
) -> Outcome<U> {
    let mut diagnostics = Vec::new();
    let mut printed = String::new();
    let mut products = Vec::new();
    manager.set_verify_idempotence(true);
    match pipeline_on(unit.anchor(), passes) {
        Err(error) => diagnostics.push(error),
        Ok(pipeline) => {
            *manager.pipeline_mut() = pipeline;
            let result = manager.run_with(&mut unit, |output| match output {
                Output::Diagnostic(diagnostic) => diagnostics.push(diagnostic),
                Output::Stdout(text) | Output::Stderr(text) => printed.push_str(&text),
                Output::Product(product) => products.push(product),
            });
            diagnostics.extend(result.err().and_then(|failure| failure.blame()));
        }
    }
    Outcome { ir: unit, diagnostics, printed, products, pipeline: manager.pipeline().clone() }
}

#[track_caller]
fn compare<Shape, U: Unit<Shape>>(input: &str, outcome: Outcome<U>, expected: &U) -> Outcome<U> {
    let shown = render("<input>", input, &outcome.diagnostics);
    let is_bad = |it: &Diagnostic| matches!(it.severity(), Severity::Error | Severity::Warning);
    assert!(!outcome.diagnostics.iter().any(is_bad), "the run was not clean:\n{shown}");

    let expected = text_of(expected);
    let actual = text_of(&outcome.ir);
    assert!(
        actual == expected,
        "the IR is not as expected after {}:\n--- expected\n+++ actual\n{}{shown}",
        outcome.pipeline,
        diff(&expected, &actual),
    );
    outcome
}

fn text_of<Shape>(unit: &impl Unit<Shape>) -> String {
    let mut text = String::new();
    unit.print(&mut text, PrintScope::File);
    text
}

/// What a run left behind.
#[non_exhaustive]
pub struct Outcome<U = DefaultUnit> {
    /// The IR afterwards.
    pub ir: U,
    /// Errors, warnings and remarks, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What the passes printed through their context.
    pub printed: String,
    products: Vec<Product>,
    pipeline: Pipeline,
}

impl<U> Outcome<U> {
    /// The values of this type that the passes produced, in order.
    pub fn products<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.products.iter().filter_map(Product::downcast_ref)
    }

    /// The first error, if the run failed.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// The sum of the statistics of this name. Panics if no pass has one.
    #[track_caller]
    pub fn statistic(&self, name: &str) -> u64 {
        let all = self.pipeline.passes().flat_map(|pass| pass.statistics());
        let values: Vec<_> = all.filter(|it| it.name == name).map(|it| it.value).collect();
        assert!(!values.is_empty(), "no pass of {} has the statistic '{name}'", self.pipeline);
        values.iter().sum()
    }
}

fn pipeline_on(root: &str, passes: impl Step) -> Result<Pipeline, Diagnostic> {
    let mut pipeline = Pipeline::new(root);
    pipeline.set_nesting(Nesting::Implicit).add(passes)?;
    if matches!(pipeline.elements(), [Element::Nested(whole)] if whole.anchor() == Some(root))
        && let Some(Element::Nested(whole)) = pipeline.elements.pop()
    {
        pipeline = whole;
    }
    Ok(pipeline)
}

#[cfg(feature = "ir")]
#[track_caller]
fn parse(file: &str, text: &str) -> IsolatedOp {
    let options =
        ParseOptions { file: file.into(), allow_unregistered: true, ..ParseOptions::default() };
    match options.parse(text.as_bytes()) {
        Ok(ir) => ir,
        Err(error) => panic!("the test's IR is not valid:\n{}", render(file, text, &[error])),
    }
}

fn render(file: &str, text: &str, diagnostics: &[Diagnostic]) -> String {
    let renderer = Renderer::new().source(file, text.as_bytes());
    diagnostics.iter().map(|diagnostic| renderer.render(diagnostic)).collect()
}
