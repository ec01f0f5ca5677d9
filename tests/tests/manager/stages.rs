//! Passes that turn one IR into another.

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::IsolatedOp;
use ir_core::pass::*;

use crate::toy::{Node, func, log_of, manager, module};

#[derive(View)]
struct Source<'a>(&'a str);

#[derive(Debug)]
struct Total(i64);

impl Unit<View> for Source<'_> {
    fn anchor(&self) -> &str {
        Source::ANCHOR
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += self.0;
    }
}

impl Unit for Total {
    fn anchor(&self) -> &str {
        Self::ANCHOR
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &self.0.to_string();
    }
}

impl Stage for Source<'static> {
    const ANCHOR: &str = "source";
}

impl Stage for Node {
    const ANCHOR: &str = "module";

    fn holds(anchor: &str) -> bool {
        anchor == "func"
    }
}

impl Stage for Total {
    const ANCHOR: &str = "total";
}

#[derive(Pass)]
#[pass(from = Source<'_>, to = Node)]
struct Read;

impl Run for Read {
    fn run(&mut self, source: &mut Source, _: &mut PassContext) -> PassResult<Node> {
        let mut functions = Vec::new();
        for word in source.0.split(' ') {
            functions.push(func(word, word.parse()?));
        }
        Ok(module("top", functions))
    }
}

#[derive(Pass)]
#[pass(unit = Node, anchor = "func")]
struct Square;

impl Run for Square {
    fn run(&mut self, node: &mut Node, _: &mut PassContext) -> PassResult {
        node.set(node.value * node.value);
        Ok(())
    }
}

#[derive(Pass)]
#[pass(from = Node, to = Total)]
struct AddUp;

impl Run for AddUp {
    fn run(&mut self, node: &mut Node, _: &mut PassContext) -> PassResult<Total> {
        Ok(Total(node.values().iter().sum()))
    }
}

#[derive(Pass)]
#[pass(unit = Total, required)]
struct Negate;

impl Run for Negate {
    fn run(&mut self, total: &mut Total, _: &mut PassContext) -> PassResult {
        total.0 = -total.0;
        Ok(())
    }
}

#[derive(Pass)]
#[pass(from = Total, to = IsolatedOp)]
struct EmitConstant;

impl Run for EmitConstant {
    fn run(&mut self, total: &mut Total, _: &mut PassContext) -> PassResult<IsolatedOp> {
        ir_core::text::parse(format!(
            "func.func @f() -> i64 {{ %a = arith.constant {} : i64
             %b = arith.addi %a, %a : i64  return %b : i64 }}",
            total.0
        ))
    }
}

#[derive(NamedPipeline)]
struct MiddleEnd;

impl Build for MiddleEnd {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("func(square),add-up").map(drop)
    }
}

fn compile(pipeline: Pipeline, flags: &[&str]) -> (String, Result<Total, Diagnostic>) {
    let text = String::from("1 2 3");
    let mut root = Staged::new(Source(&text));
    (log_of(&mut manager(pipeline, flags).unwrap(), &mut root), root.into_inner())
}

#[test]
fn a_pipeline_takes_its_root_through_the_stages() {
    let mut by_flags = Pipeline::new("source");
    for flag in ["read", "square", "add-up", "negate"] {
        by_flags.set_nesting(Nesting::Implicit).append(flag).unwrap();
    }
    let texts = ["source(read,func(square),add-up,negate)", "any(read,middle-end,negate)"];
    for pipeline in texts.map(|text| text.parse().unwrap()).into_iter().chain([by_flags]) {
        let (log, total) = compile(pipeline, &[]);
        assert_eq!((&*log, total.unwrap().0), ("", -14));
    }
}

#[test]
fn dumps_name_the_present_stage() {
    let (log, _) = compile("source(read,add-up)".parse().unwrap(), &["--mlir-print-ir-before-all"]);
    assert!(log.contains("read on 'source'\n1 2 3") && log.contains("add-up on 'module' @top\n"));
}

#[test]
fn bisection_skips_neither_a_change_of_stage_nor_a_required_pass() {
    let group = "composite-fixed-point-pass{pipeline=negate max-iterations=2}";
    for last in ["negate", group] {
        let pipeline = format!("source(read,func(square),add-up,{last})").parse().unwrap();
        let (log, total) = compile(pipeline, &["--pass-bisect-limit=0"]);
        assert!(log.contains("bisect: ran 0 of 3"), "{log}");
        assert_eq!(total.unwrap().0, -6);
    }
}

#[test]
fn a_front_end_lowers_to_our_ir() {
    let mut root = Staged::new(Total(21));
    let pipeline = "total(emit-constant,func.func(canonicalize))".parse().unwrap();
    PassManager::new(pipeline).run(&mut root).unwrap();
    assert!(root.into_inner::<IsolatedOp>().unwrap().to_string().contains("constant 42"));
}

#[test]
fn stages_that_do_not_fit_are_refused_before_anything_runs() {
    for (pipeline, expected) in [
        ("source(add-up)", "'add-up' runs on 'module', but the stage here is 'source'"),
        ("source(read,read)", "'read' runs on 'source', but the stage here is 'module'"),
        ("source(read,add-up,square)", "'square' runs on 'func', but the stage here is 'total'"),
        ("source(func(square),read)", "is 'source'\nnote: it belongs after 'read'"),
        ("source(read,add-up,func(square))", "but the stage there is 'total'"),
        ("source(read,negate,add-up)", "runs on 'total', but the stage there is 'module'"),
        ("source(read,module(add-up))", "pass 'add-up' runs on 'module' as the root"),
        ("source(composite-fixed-point-pass{pipeline=read})", "another pass cannot run it"),
    ] {
        let log = match pipeline.parse() {
            Err(error) => format!("{error}"),
            Ok(pipeline) => compile(pipeline, &["--mlir-print-ir-before-all"]).0,
        };
        assert!(log.contains(expected) && !log.contains("IR Dump"), "{pipeline}: {log}");
    }
}

#[test]
fn a_root_that_cannot_be_replaced_is_refused() {
    let log = log_of(&mut PassManager::new("source(read)".parse().unwrap()), &mut Source("1"));
    assert!(log.contains("note: run the pipeline on `Staged::new(root)`"), "{log}");
}

#[test]
fn a_pipeline_that_stops_early_says_where() {
    let (_, total) = compile("source(read)".parse().unwrap(), &[]);
    assert_eq!(total.unwrap_err().message(), "the pipeline ends at 'module', not at 'total'");
}

/// Stages that borrow from one arena are variants of the root, which the pass swaps itself.
#[derive(View)]
enum Program<'ir> {
    Line(&'ir str),
    Words(Vec<&'ir str>),
}

struct Line;
struct Words;

impl Stage for Line {
    const ANCHOR: &str = "line";
}

impl Stage for Words {
    const ANCHOR: &str = "words";
}

impl Unit<View> for Program<'_> {
    fn anchor(&self) -> &str {
        if matches!(self, Self::Line(_)) { Line::ANCHOR } else { Words::ANCHOR }
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        match self {
            Self::Line(line) => *out += line,
            Self::Words(words) => *out += &words.join("|"),
        }
    }
}

#[derive(Pass)]
#[pass(unit = Program<'_>, from = Line, to = Words)]
struct Split;

impl Run for Split {
    fn run(&mut self, program: &mut Program, _: &mut PassContext) -> PassResult {
        if let Program::Line(line) = *program
            && !line.is_empty()
        {
            *program = Program::Words(line.split(' ').collect());
        }
        Ok(())
    }
}

#[test]
fn a_root_of_the_hosts_changes_its_own_stage() {
    let line = String::from("a b");
    let outcome = ir_core::testing::run_on(Program::Line(&line), "split,print-ir");
    assert!(outcome.printed.ends_with("a|b\n"), "{}", outcome.printed);

    let outcome = ir_core::testing::run_on(Program::Line(""), Split);
    assert_eq!(outcome.error().unwrap().message(), "the stage is 'line', not 'words'");
}

#[test]
fn a_cut_pipeline_starts_and_ends_at_the_right_stage() {
    let whole: Pipeline = "source(read,func(square,square),add-up,negate)".parse().unwrap();
    for place in ["read", "square#1", "square#2", "add-up", "negate"] {
        let mut root = Staged::new(Source("1 2 3"));
        for cut in [Pipeline::stop_after, Pipeline::start_after] {
            let mut half = whole.clone();
            cut(&mut half, place).unwrap();
            assert_eq!(half, half.to_string().parse().unwrap());
            assert_eq!(log_of(&mut PassManager::new(half), &mut root), "", "{place}");
        }
        assert_eq!(root.into_inner::<Total>().unwrap().0, -98);
    }
    let mut front = whole.clone();
    front.stop_after("read").unwrap().add(AddUp).unwrap();
    assert!(front.disable("read").unwrap_err().message().contains("it is required"));
}

#[test]
fn an_edit_keeps_the_stages_fitting() {
    let mut pipeline: Pipeline = "source(read,add-up)".parse().unwrap();
    assert!(pipeline.remove("read").is_err());
    assert!(pipeline.insert_before("read", AddUp).is_err());
    assert!(pipeline.insert_after("read", AddUp).is_err());
    pipeline.remove("add-up").unwrap().insert_after("read", MiddleEnd).unwrap();
    assert!(pipeline.add(AddUp).is_err());
    assert_eq!(compile(pipeline, &[]).1.unwrap().0, 14);
}
