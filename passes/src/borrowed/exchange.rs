//! Sending IR through a program, as generic text with locations.

use std::mem;
use std::process::ExitStatus;
use std::sync::Arc;

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{FileMetadata, IsolatedOp, Resources};
use ir_core::pass::{PassContext, Unit};
use ir_core::text::{ParseOptions, PrintOptions};

use super::messages::{Messages, with_log};
use super::process::Executable;

const FLAGS: [&str; 3] =
    ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-print-debuginfo"];

/// The program that runs a borrowed pass.
#[derive(Debug, PartialEq)]
pub(super) struct Lender {
    pub(super) executable: Executable,
    /// It is built on MLIR, and not on our driver.
    pub(super) is_mlir: bool,
}

/// What has come of one run of the program.
pub(super) struct Reply {
    /// The new IR; or nothing, and then an error is among the messages.
    pub(super) ir: Option<IsolatedOp>,
    messages: Messages,
    /// What the passes printed on standard output.
    printed: String,
}

impl Lender {
    /// Runs pipeline elements on a copy of `ir`. `passes` is what errors call them.
    pub(super) fn exchange(
        &self,
        ir: &mut IsolatedOp,
        elements: &str,
        passes: &str,
        cx: &PassContext,
    ) -> Result<Reply, Diagnostic> {
        let mut words = Vec::from(FLAGS.map(String::from));
        words.push(format!("--pass-pipeline={}({elements})", ir.anchor()));
        words.extend((ir.anchor() != "builtin.module").then(|| "--no-implicit-module".into()));
        words.extend((cx.threads() == 1).then(|| "--mlir-disable-threading".into()));
        let sent = Sent(Arc::new(self.text_of(ir)));
        let output = self.executable.filter(&words, sent.clone(), &|| cx.check_cancelled())?;

        let context = format!("'{passes}' of {}", self.executable);
        let messages = Messages::read(&String::from_utf8_lossy(&output.stderr), &sent.0, &context);
        let mut reply = Reply { ir: None, messages, printed: String::new() };
        if !output.status.success() || reply.messages.first_error().is_some() {
            reply.explain_failure(output.status, &context);
            return Ok(reply);
        }
        match read(&output.stdout, ir, &mut reply.printed) {
            Ok(new) => reply.ir = Some(new),
            Err(cause) => {
                let error = Diagnostic::error(format!("{context} gave back no valid IR"));
                let error = error.note_at(cause.position().cloned(), cause.message());
                reply.messages.diagnostics.push(error);
            }
        }
        Ok(reply)
    }

    fn text_of(&self, ir: &mut IsolatedOp) -> String {
        let mut options = PrintOptions::default();
        options.generic = true;
        options.debug_info = true;
        // MLIR refuses the resources of a dialect that it does not know, so those stay here.
        let resources = ir.metadata().into_iter().flat_map(|it| it.dialect_resources.iter());
        let mut withheld: Vec<_> = resources.map(|(dialect, ..)| dialect).collect();
        withheld.retain(|dialect| self.is_mlir && dialect.as_str() != "builtin");
        withheld.dedup();
        if withheld.is_empty() {
            return options.print(ir);
        }
        let whole = ir.metadata_mut().clone();
        withheld.into_iter().for_each(|it| ir.metadata_mut().dialect_resources.remove_group(it));
        let text = options.print(ir);
        *ir.metadata_mut() = whole;
        text
    }
}

/// The program's input, which the thread that writes it shares.
#[derive(Clone)]
struct Sent(Arc<String>);

impl AsRef<[u8]> for Sent {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Reply {
    /// Adds what the program's own diagnostics leave unsaid.
    fn explain_failure(&mut self, status: ExitStatus, context: &str) {
        let first_error = self.messages.first_error();
        let Messages { diagnostics, log } = &mut self.messages;
        match (first_error, status.code()) {
            (Some(first), Some(0 | 1)) if diagnostics[first].position().is_some() => {}
            (Some(first), Some(0 | 1)) => {
                diagnostics[first] = with_log(diagnostics[first].clone(), &mem::take(log));
            }
            (_, code) => {
                let deed = if code.is_some() { "failed" } else { "crashed" };
                let error = Diagnostic::error(format!("{context} {deed} with {status}"));
                diagnostics.push(with_log(error, &mem::take(log)));
            }
        }
    }

    /// Says what the program has said, as the pass's own words, and gives the new IR.
    pub(super) fn pass_on(self, cx: &mut PassContext) -> Option<IsolatedOp> {
        if !self.printed.is_empty() {
            cx.print(self.printed);
        }
        if !self.messages.log.is_empty() {
            cx.eprint(self.messages.log);
        }
        self.messages.diagnostics.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
        self.ir
    }
}

/// Reads what should take the place of `old`, and leaves in `printed` what came before it.
fn read(stdout: &[u8], old: &IsolatedOp, printed: &mut String) -> Result<IsolatedOp, Diagnostic> {
    let mut options = ParseOptions::default();
    options.file = "<output>".into();
    options.allow_unregistered = true;
    options.implicit_module = false;
    let (before, text) = stdout.split_at(start_of_ir(stdout, old.anchor()));
    let mut new = options.parse(text)?;
    if new.anchor() != old.anchor() {
        return Err(format!("expected '{}', found '{}'", old.anchor(), new.anchor()).into());
    }
    if let Some(FileMetadata { dialect_resources, external_resources, .. }) = old.metadata() {
        let kept = new.metadata_mut();
        restore(dialect_resources, &mut kept.dialect_resources);
        restore(external_resources, &mut kept.external_resources);
    }
    *printed = String::from_utf8_lossy(before).into_owned();
    Ok(new)
}

/// The offset of the last root op, or of the aliases in front of it.
fn start_of_ir(stdout: &[u8], root: &str) -> usize {
    let opening = format!("\n\"{root}\"(");
    let Some(newline) = memchr::memmem::rfind(stdout, opening.as_bytes()) else { return 0 };
    let is_alias = |line: &&[u8]| {
        matches!(line, [b'#' | b'!', ..]) && memchr::memmem::find(line, b" = ").is_some()
    };
    let before = stdout[..=newline].split_inclusive(|&byte| byte == b'\n');
    newline + 1 - before.rev().take_while(is_alias).map(<[u8]>::len).sum::<usize>()
}

/// Puts back the resources that the program has dropped. Those of `builtin` go with their users.
fn restore(old: &Resources, new: &mut Resources) {
    for (group, key, value) in old.iter() {
        if group.as_str() != "builtin" && new.get(group, key).is_none() {
            new.insert(group, key, value.clone());
        }
    }
}
