//! The section that ends a reproducer and describes its run: writing it, and reading it back.

use std::fmt::{self, Write};

use crate::diagnostic::Diagnostic;
use crate::pass::{PassManager, PassResult, Pipeline};

const OPEN: &str = "{-#";
const CLOSE: &str = "#-}";
const GROUP: &str = "mlir_reproducer:";

/// A reproducer of any IR, taken apart: the input for your parser, and the run to repeat on it.
///
/// ```
/// use ir_core::pass::{PassManager, Pipeline, Replay};
///
/// let file = r#"x = 1
///
/// {-#
///   external_resources: {
///     mlir_reproducer: {
///       pipeline: "program(print-ir)",
///       disable_threading: false,
///       verify_each: true
///     }
///   }
/// #-}"#;
/// let replay = Replay::parse(file)?;
/// assert_eq!(replay.input, "x = 1\n");
///
/// let mut manager = PassManager::new(Pipeline::any());
/// replay.apply(&mut manager)?;
/// assert_eq!(manager.pipeline().anchor(), Some("program"));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay<'a> {
    /// The root's text, as it printed itself.
    pub input: &'a str,
    /// The pipeline's text.
    pub pipeline: String,
    /// Whether each change was verified.
    pub verify_each: bool,
}

impl<'a> Replay<'a> {
    /// The reproducer of a pipeline on a root with this text. It prints as the whole file.
    pub fn new(input: &'a str, pipeline: &Pipeline, verify_each: bool) -> Self {
        Self { input, pipeline: pipeline.to_string(), verify_each }
    }

    /// Takes a reproducer apart, or says that the text is none.
    pub fn parse(text: &'a str) -> Result<Self, Diagnostic> {
        Self::split(text).ok_or_else(|| "the input is no reproducer: it holds no pipeline".into())
    }

    fn split(text: &'a str) -> Option<Self> {
        // The pipeline is on one line, so the last line that opens a section opens ours.
        let start = text.rfind(&format!("\n{OPEN}"))?;
        let (input, section) = text.split_at(start);
        let (_, fields) = section.trim_end().strip_suffix(CLOSE)?.split_once(GROUP)?;
        let field = |name| fields.lines().find_map(|line| line.trim().strip_prefix(name));
        let (pipeline, _) = field("pipeline: \"")?.split_once('"')?;
        Some(Self {
            input: input.strip_suffix('\r').unwrap_or(input),
            pipeline: unescape(pipeline)?,
            verify_each: !field("verify_each: ").is_some_and(|value| value.starts_with("false")),
        })
    }

    /// Gives the manager this run's pipeline and verification. The passes come from the registry of
    /// the pipeline that it had, and the session stays.
    pub fn apply(&self, manager: &mut PassManager) -> PassResult {
        *manager.pipeline_mut() = manager.pipeline().registry()?.parse(&self.pipeline)?;
        manager.pipeline_mut().assume_needs_met()?;
        manager.set_verify_each(self.verify_each);
        Ok(())
    }
}

impl fmt::Display for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.input, trailer(&self.pipeline, self.verify_each))
    }
}

/// What follows the input in a reproducer.
pub(super) fn trailer(pipeline: &str, verify_each: bool) -> String {
    let pipeline = escape(pipeline);
    // Threads never change what a run does, so there is no reason to replay without them.
    format!(
        r#"
{OPEN}
  external_resources: {{
    {GROUP} {{
      pipeline: "{pipeline}",
      disable_threading: false,
      verify_each: {verify_each}
    }}
  }}
{CLOSE}
"#
    )
}

/// The inside of an MLIR string literal.
fn escape(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        if c.is_ascii_control() || c == '"' || c == '\\' {
            let _ = write!(out, "\\{:02X}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('\\');
    let mut out = parts.next()?.to_owned();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        out.push(u8::from_str_radix(code, 16).ok()?.into());
        out.push_str(rest);
    }
    Some(out)
}
