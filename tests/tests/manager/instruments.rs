//! The hooks, and the reports, reproducers and bisection that are built on them.

use std::fs;

use ir_core::pass::*;
use serde_json::Value;

use crate::analyses::show;
use crate::dynamic::host;
use crate::toy::*;

#[test]
fn hooks_nest_and_can_veto() {
    struct Spy;
    fn say(text: &str, event: &mut Event) {
        event.emit(Output::Stderr(format!("{text} ")));
    }
    impl Instrument for Spy {
        fn before_pipeline(&self, _: &Pipeline, unit: &dyn Unit, event: &mut Event) {
            say(&format!("{}(", unit.label().unwrap()), event);
        }
        fn after_pipeline(
            &self,
            _: &Pipeline,
            _: &dyn Unit,
            failure: Option<&Failure>,
            event: &mut Event,
        ) {
            say(if failure.is_some() { ")!" } else { ")" }, event);
        }
        fn allows_pass(&self, pass: &dyn DynPass, _: &dyn Unit, _: &mut Event) -> bool {
            pass.argument() != "double"
        }
        fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
            say(&format!("{}[", pass.argument()), event);
        }
        fn after_pass(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
            say("]", event);
        }
        fn after_failure(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
            say("]!", event);
        }
        fn before_analysis(&self, name: &str, _: &dyn Unit, event: &mut Event) {
            say(&format!("{name}<"), event);
        }
        fn after_analysis(&self, _: &str, _: &dyn Unit, event: &mut Event) {
            say(">", event);
        }
    }
    let pipeline = on!("module": on!("func": double(), host(on!("any": show())), fail_on_b()));
    let log =
        log_of(PassManager::new(pipeline).add_instrument(Spy), &mut module("m", [func("b", 2)]));
    let expected = "@m( @b( host[ @b( show[ Sum< > 2 ] ) ] picky[ error: not b\n]! )! )! =>";
    assert!(log.starts_with(expected), "{log}");
}

fn timed(flag: &str) -> String {
    let pipeline = on!("module": on!("func": double(), host(on!("any": show()))), double());
    run(pipeline, &mut abc(), &[flag])
}

fn row_names(report: &str) -> Vec<&str> {
    report.lines().filter_map(|line| Some(line.rsplit_once("%)  ")?.1)).collect()
}

#[test]
fn timing_has_a_row_for_each_place() {
    let expected = [
        "Verifier",
        "'module' Pipeline",
        "  'func' Pipeline",
        "    double",
        "      Verifier",
        "    host",
        "      'any' Pipeline",
        "        show",
        "          (A) Sum",
        "  Verifier",
        "  double",
        "    Verifier",
        "Rest",
        "Total",
    ];
    assert_eq!(row_names(&timed("--mlir-timing")), expected);

    let list = timed("--mlir-timing-display=list");
    let (mut listed, mut expected) = (row_names(&list), expected.map(str::trim).to_vec());
    listed.sort();
    expected.sort();
    expected.dedup();
    assert_eq!(listed, expected);
}

#[test]
fn timing_tells_wall_time_from_cpu_time() {
    let nap = edit("nap", |_| std::thread::sleep(std::time::Duration::from_millis(20)));
    let report = run(on!("module": on!("func": nap)), &mut abc(), &["--mlir-output-format=json"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    let row = &report[1]["passes"][0]["passes"][0];
    assert_eq!(row["name"], "nap");
    assert!(row["wall"]["duration"].as_f64().unwrap() >= 0.04, "{row}");
    assert!(row["user"]["duration"].as_f64().unwrap() < 0.02, "{row}");
}

/// Counts.
#[derive(Pass)]
#[pass(unit = Node)]
struct Tally {
    /// Values added up.
    #[statistic]
    total: Counter,
}

impl Run for Tally {
    fn run(&mut self, node: &mut Node, _: &mut PassContext) -> PassResult {
        self.total.add(node.value as u64);
        Ok(())
    }
}

#[test]
fn statistics_add_up_over_workers_and_dynamic_pipelines() {
    let report = |flag| {
        let anew = pass("anew", |node, cx| {
            cx.run_pipeline(&mut Plan::new(on!("any": Tally::default())), node)
        });
        let pipeline = on!("module": on!("func": Tally::default(), double(), anew));
        let mut manager = manager(pipeline, &[flag]).unwrap();
        let log = log_of(&mut manager, &mut abc());
        assert_eq!(log_of(&mut manager, &mut abc()), log, "each report starts from zero");
        log.rsplit_once("===\n").unwrap().1.to_owned()
    };
    let tree = "\
'module' Pipeline
  'func' Pipeline
    Tally
      (S) 6 total - Values added up.
    double
    anew
      'any' Pipeline
        Tally
          (S) 12 total - Values added up.

";
    assert_eq!(report("--mlir-pass-statistics"), tree);
    assert_eq!(
        report("--mlir-pass-statistics-display=list"),
        "Tally\n  (S) 18 total - Values added up.\n\n"
    );
}

/// The file that `flag` is told to write, if it does.
fn file_from(flag: &str, more: &[&str], pipeline: Pipeline, mut root: Node) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    run(pipeline, &mut root, &[&[&*format!("{flag}={}", file.display())], more].concat());
    fs::read_to_string(file).ok()
}

#[test]
fn a_trace_has_a_slice_for_each_execution_on_a_named_track() {
    let root = module("top", [func("a\"\n", 1), func("b", 2)]);
    let trace = file_from("--pass-trace", &[], on!("module": on!("func": double())), root).unwrap();
    let trace: Value = serde_json::from_str(&trace).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let slices = || events.iter().filter(|event| event["name"] == "double");
    let mut units: Vec<_> = slices().map(|slice| slice["args"]["unit"].as_str().unwrap()).collect();
    units.sort();
    assert_eq!(units, ["'func' @a\"\n", "'func' @b"]);
    let is_named =
        |slice: &Value| events.iter().any(|it| it["ph"] == "M" && it["tid"] == slice["tid"]);
    assert!(slices().all(is_named));
}

#[test]
fn reproducers_hold_the_ir_and_the_pipeline() {
    const CRASH: &str = "--mlir-pass-pipeline-crash-reproducer";
    let check = |flag, more: &[&str], last: Closure, ir: &str, pipeline: &str| {
        let text = file_from(flag, more, on!("any": on!("func": double(), last)), abc()).unwrap();
        assert!(text.starts_with(&format!("top = 0\n{ir}\n{{-#")), "{text}");
        assert!(text.contains(&format!("pipeline: \"module(func({pipeline}))\",")), "{text}");
    };
    let (input, halfway) = ("a = 1\nb = 2\nc = 3\n", "a = 2\nb = 4\nc = 3\n");
    let local = &["--mlir-pass-pipeline-local-reproducer"];
    let panics = || edit("panics", |node| assert!(node.name != "b"));
    check("--mlir-generate-reproducer", &[], idle("a\"b"), input, "double,a\\22b");
    check(CRASH, &[], fail_on_b(), input, "double,picky");
    check(CRASH, &[], panics(), input, "double,panics");
    check(CRASH, local, panics(), halfway, "panics");
    check(CRASH, local, host(on!("any": double(), fail_on_b())), "a = 4\nb = 4\nc = 3\n", "host");
    assert_eq!(file_from(CRASH, &[], on!("module": double()), abc()), None);
}

#[test]
fn a_file_that_cannot_be_written_fails_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--pass-trace", "--mlir-generate-reproducer"] {
        let flag = format!("{flag}={}", folder.path().display());
        assert!(run(on!("module": double()), &mut abc(), &[&flag]).contains("=> cannot write"));
    }
}

#[test]
fn bisection_runs_a_prefix_and_names_its_end() {
    let mut root = abc();
    let pipeline = on!("module": on!("func": double(), double()));
    let log = run(pipeline, &mut root, &["--pass-bisect-limit=3", "--threads=8"]);
    assert_eq!(log, "bisect: ran 3 of 6 pass executions; the last was 'double' on 'func' @b\n");
    assert_eq!(root.values(), [4, 4, 3]);
}
