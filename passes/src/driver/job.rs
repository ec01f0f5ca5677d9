//! Taking each chunk of the input through parsing, passes and printing.

use std::io::{self, Write};
use std::mem;

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::IsolatedOp;
use ir_core::pass::{Output, PassManager, PassResult, PrintScope, Unit};
use ir_core::text::{ParseOptions, PrintOptions};

use super::args::Args;
use super::console::{Console, check_written};
use super::expected::Expectations;
use super::input::Text;
use super::output::OutputFile;
use super::replay::Replay;
use super::round_trip;
use super::split::{Chunk, split};

pub(super) struct Job<'a> {
    args: &'a Args,
    file: &'a str,
    manager: PassManager,
    console: Console<'a>,
    output: OutputFile,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        args: &'a Args,
        file: &'a str,
        mut manager: PassManager,
        console: Console<'a>,
    ) -> Self {
        let options = args.printing.options();
        manager.set_printer(move |unit, out, scope| print_dump(unit, out, scope, options));
        manager.set_verify_input(false).set_replay_hint(match args.passes_from[..] {
            [] => "--run-reproducer replays it",
            _ => "--run-reproducer replays it, with the same --passes-from",
        });
        Self { args, file, manager, console, output: OutputFile::new(&args.output) }
    }

    /// Whether every chunk succeeded. If one fails, the others are still processed.
    pub(super) fn run(mut self, text: Text) -> Result<bool, Diagnostic> {
        if self.args.reduce.is_on() {
            return Ok(self.reduce(text));
        }
        let mut is_success = true;
        let mut written = Ok(());
        let mut last = None;
        for (index, chunk) in
            split(text, self.args.split_input_file.as_deref()).into_iter().enumerate()
        {
            drop(last);
            if self.args.running.is_on() {
                // The program prints while its chunk is processed, so the marker comes first.
                written = self.write(index, None);
                last = self.check(chunk, &mut is_success);
            } else {
                last = self.check(chunk, &mut is_success);
                written = self.write(index, last.as_ref());
            }
            if written.is_err() {
                break;
            }
        }
        // Freeing a large module piece by piece takes longer than leaving it to the exit.
        mem::forget(last);

        is_success &= self.manager.report(|output| self.console.say(output)).is_ok();
        self.console.written?;
        let written = written.and_then(|()| if is_success { self.output.commit() } else { Ok(()) });
        check_written(written, &self.output.name()).map(|()| is_success)
    }

    /// Processes a chunk and judges the outcome, by its errors or by what it expects.
    fn check(&mut self, chunk: Chunk, is_success: &mut bool) -> Option<IsolatedOp> {
        let strictness = self.args.verify_diagnostics;
        self.console.expectations = strictness.map(|it| Expectations::new(self.file, &chunk, it));
        let root = self.process(chunk).unwrap_or_else(|error| {
            self.console.say(Output::Diagnostic(error));
            None
        });
        *is_success &= match self.console.expectations.take().map(Expectations::into_faults) {
            Some(faults) => {
                faults.iter().for_each(|fault| self.console.show(fault));
                faults.is_empty()
            }
            None => root.is_some(),
        };
        root
    }

    /// Whether a reproducer has been written.
    fn reduce(&mut self, text: Text) -> bool {
        let Args { reduce, running, output, .. } = self.args;
        let said = self.read(split(text, None).remove(0)).and_then(|(root, parser)| {
            reduce.run(root, &mut self.manager, &parser, running, output)
        });
        let is_success = said.is_ok();
        self.console.say(Output::Diagnostic(said.unwrap_or_else(|error| error)));
        is_success
    }

    /// The valid root, and how it was read. The manager then has its pipeline.
    fn read(&mut self, chunk: Chunk) -> Result<(IsolatedOp, ParseOptions), Diagnostic> {
        let mut options = ParseOptions::default();
        options.allow_unregistered = self.args.allow_unregistered_dialect;
        options.implicit_module = !self.args.no_implicit_module;
        options.file = self.file.to_owned();
        options.first_line = chunk.first_line;
        options.keep_names = self.args.printing.keep_names;
        options.quote_ops = self.args.diagnostics.quote_ops;
        let mut root = self.manager.phase("Parser", || chunk.parse(&options))?;
        drop(chunk);
        if self.args.verify_roundtrip {
            self.manager.phase("Round trip", || round_trip::check(&root, &options))?;
        }
        self.choose_pipeline(&mut root)?;
        Ok((root, options))
    }

    /// The result, or nothing if the passes failed and have said why.
    fn process(&mut self, chunk: Chunk) -> Result<Option<IsolatedOp>, Diagnostic> {
        let (mut root, _) = self.read(chunk)?;
        let result = self.manager.run_unreported(&mut root, |output| self.console.say(output));
        let Err(failure) = result else {
            return self.args.running.execute(&root, &mut self.output).map(|()| Some(root));
        };
        // A test expects the cause, and should not have to expect the summary too.
        if let (Some(blame), None) = (failure.blame(), &self.console.expectations) {
            self.console.show(&blame);
        }
        Ok(None)
    }

    /// Sets the pipeline, where it depends on the input.
    fn choose_pipeline(&mut self, root: &mut IsolatedOp) -> PassResult {
        if self.args.run_reproducer {
            let Replay { mut pipeline, verify_each } =
                Replay::take_from(root, self.args.passes.registry()?)?;
            pipeline.assume_needs_met()?;
            if self.args.passes.has_passes() {
                let further = self.args.passes.uncut_pipeline(root.anchor())?;
                if let Some(anchor) = further.anchor().filter(|&anchor| anchor != root.anchor()) {
                    let found = root.anchor();
                    return Err(
                        format!("the pipeline runs on '{anchor}', but got '{found}'").into()
                    );
                }
                further.warnings().for_each(|it| self.console.say(Output::Diagnostic(it.clone())));
                for element in &further {
                    pipeline.add(element.clone())?;
                }
            }
            self.args.passes.cut(&mut pipeline)?;
            *self.manager.pipeline_mut() = pipeline;
            self.manager.set_verify_each(self.args.switches.verify_each.unwrap_or(verify_each));
        } else if self.args.no_implicit_module {
            *self.manager.pipeline_mut() = self.args.passes.pipeline(root.anchor())?;
        }
        if let Some(dump) = self.args.passes.dump(self.manager.pipeline()) {
            self.console.say(Output::Stderr(dump));
        }
        Ok(())
    }

    fn write(&mut self, index: usize, root: Option<&IsolatedOp>) -> io::Result<()> {
        if index > 0 && !self.args.output_split_marker.is_empty() {
            writeln!(self.output, "{}", self.args.output_split_marker)?;
        }
        let Some(root) = root else { return Ok(()) };
        self.manager.phase("Output", || {
            self.args.printing.options().write(root, &mut self.output)?;
            self.output.write_all(b"\n")?;
            self.output.flush()
        })
    }
}

/// Prints for an instrument, as the user wants to see IR. A reproducer must lose nothing.
fn print_dump(unit: &dyn Unit, out: &mut String, scope: PrintScope, mut options: PrintOptions) {
    match unit.downcast_ref::<IsolatedOp>() {
        Some(op) if scope != PrintScope::Reproducer => {
            options.local_scope |= scope == PrintScope::Local;
            *out += &options.print(op);
        }
        _ => unit.print(out, scope),
    }
}
