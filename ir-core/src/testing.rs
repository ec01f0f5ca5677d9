//! Testing a pass in one call.
//!
//! The passes to run are anything that [`Pipeline::add`] takes: a pass, a named pipeline, a
//! pipeline, or text such as `"cse,sccp"`. They nest implicitly, and the root's anchor is optional.

use crate::diagnostic::{Diagnostic, Renderer, Severity, diff};
use crate::ir::IsolatedOp;
use crate::pass::{Element, Nesting, Output, PassManager, Pipeline, Step, Unit};
use crate::text::ParseOptions;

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
#[track_caller]
pub fn check(input: &str, passes: impl Step, expected: &str) -> Outcome {
    let expected = parse("<expected>", expected).to_string();
    let outcome = run(input, passes);
    let shown = render("<input>", input, &outcome.diagnostics);
    let is_bad = |it: &Diagnostic| matches!(it.severity(), Severity::Error | Severity::Warning);
    assert!(!outcome.diagnostics.iter().any(is_bad), "the run was not clean:\n{shown}");

    let actual = outcome.ir.to_string();
    assert!(
        actual == expected,
        "the IR is not as expected after {}:\n--- expected\n+++ actual\n{}{shown}",
        outcome.pipeline,
        diff(&expected, &actual),
    );
    outcome
}

/// Runs passes on `input`, for a test that looks at failures, diagnostics or output.
///
/// Panics if the input is not valid IR. Ops of unknown dialects are allowed.
#[track_caller]
pub fn run(input: &str, passes: impl Step) -> Outcome {
    let mut outcome = Outcome {
        ir: parse("<input>", input),
        diagnostics: Vec::new(),
        printed: String::new(),
        pipeline: Pipeline::any(),
    };
    let Outcome { ir, diagnostics, printed, pipeline } = &mut outcome;
    match pipeline_on(ir.anchor(), passes) {
        Err(error) => diagnostics.push(error),
        Ok(built) => {
            let mut manager = PassManager::new(built);
            let result = manager.run_with(ir, |output| match output {
                Output::Diagnostic(diagnostic) => diagnostics.push(diagnostic),
                Output::Stdout(text) | Output::Stderr(text) => printed.push_str(&text),
            });
            diagnostics.extend(result.err().and_then(|failure| failure.blame()));
            *pipeline = manager.pipeline().clone();
        }
    }
    outcome
}

/// What a run left behind.
#[non_exhaustive]
pub struct Outcome {
    /// The IR afterwards.
    pub ir: IsolatedOp,
    /// Errors, warnings and remarks, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What the passes printed through their context.
    pub printed: String,
    pipeline: Pipeline,
}

impl Outcome {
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
        pipeline.elements = whole.elements;
    }
    Ok(pipeline)
}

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
