//! `--passes-from`, with our own driver and with shell scripts as the other program.

use std::fs;
use std::process::Command;

use ir_core::pass::{Cancellation, Output, PassManager, Registry};
use ir_passes::borrowed::Program;
use tempfile::TempDir;

use crate::tool::{FUNCTION, assert_has, err, out, run};

const OURS: &str = env!("CARGO_BIN_EXE_test-opt");
const FROM_OURS: &str = concat!("--passes-from=x=", env!("CARGO_BIN_EXE_test-opt"));
const TWO: &str = "\
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}
func.func private @g() { return loc(\"model.py\":7:3) }
";

/// Answers questions in the layout of `mlir-opt`.
const LIKE_MLIR: &str = "case $1 in
--list-passes) echo 'Passes:
  --good       -   Does well
    --how=<value>  - The way
    =fast        -   Quickly
  --bad        -   Does badly
  --timing     -   Has the name of a flag'; exit;;
--help) echo '  Compiler passes to run
    Pass Pipelines:
      --all        -   Does it all
        --level=<int>  - How much
  --threads=<int>  - Is no pipeline'; exit;;
esac";

/// A shell script that records the words of each start. Its path would not survive a shell.
pub(crate) struct Script(TempDir);

impl Script {
    pub(crate) fn new(body: &str) -> Self {
        let script = Self(tempfile::tempdir().unwrap());
        let text = format!("#!/bin/sh\nprintf '%s\\n' \"$*\" >> \"$0.log\"\n{body}\n");
        fs::write(script.file("text"), text).unwrap();
        // A file that this process has written may still be open in another test's fork.
        let words = ["-m755", &script.file("text"), &script.path()];
        assert!(Command::new("install").args(words).status().unwrap().success());
        script
    }

    pub(crate) fn like_mlir(run: &str) -> Self {
        Self::new(&format!("{LIKE_MLIR}\n{run}"))
    }

    fn like_ours() -> Self {
        Self::new(&format!("exec '{OURS}' \"$@\""))
    }

    pub(crate) fn file(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub(crate) fn path(&self) -> String {
        self.file("my $opt; =")
    }

    pub(crate) fn flag(&self, prefix: &str) -> String {
        format!("--passes-from={prefix}={}", self.path())
    }

    /// The pipeline of each start that had one.
    fn pipelines(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path() + ".log").unwrap();
        let pipelines = log.lines().filter_map(|line| line.split_once("--pass-pipeline="));
        pipelines.map(|(_, text)| text.replace(" --mlir-disable-threading", "")).collect()
    }

    fn manager(&self, passes: &str) -> PassManager {
        let mut registry = Registry::new();
        Program::open(self.path()).unwrap().lend("m", &mut registry).unwrap();
        PassManager::new(registry.parse(&format!("builtin.module({passes})")).unwrap())
    }
}

fn on_module(passes: &str) -> String {
    format!("--pass-pipeline=builtin.module({passes})")
}

#[test]
fn they_mix_with_ours_and_neighbours_share_a_start() {
    let script = Script::like_ours();
    let passes = "func.func(sccp,x-cse,x-canonicalize{top-down=false}),x-symbol-dce,cse,any(x-cse)";
    let own = out(TWO, &[&on_module(&passes.replace("x-", "")), "--mlir-print-debuginfo"]);
    assert_eq!(out(TWO, &[&script.flag("x"), &on_module(passes), "--mlir-print-debuginfo"]), own);
    let first = "builtin.module(func.func(cse),func.func(canonicalize{top-down=false}),symbol-dce)";
    assert_eq!(script.pipelines(), [first, "builtin.module(any(cse))"]);
}

#[test]
fn they_are_flags_that_nest_where_the_program_would() {
    let run = run(TWO, &["--x-cse", "-passes-from", &format!("x={OURS}"), "--x-test-complain"]);
    assert_eq!(run.out, out(TWO, &["--cse"]));
    assert_has(&run.err, &["<stdin>:1:1: remark: about @f\nfunc.func @f(%a: i32)", "about @g"]);
    let twice = [FROM_OURS, &format!("--passes-from=y={OURS}"), "--x-cse", "--y-canonicalize"];
    assert_eq!(out(TWO, &twice), out(TWO, &["--cse", "--canonicalize"]));
}

#[test]
fn a_pipeline_can_be_cut_at_them() {
    let passes = on_module("func.func(x-cse,x-canonicalize)");
    for flag in ["--stop-after=x-cse", "--disable-pass=x-canonicalize"] {
        assert_eq!(out(TWO, &[FROM_OURS, &passes, flag]), out(TWO, &["--cse"]));
    }
    // The pass that is gone still chooses the units, which the program would not know.
    let narrowed = [FROM_OURS, &on_module("any(symbol-dce,x-cse)"), "--disable-pass=symbol-dce"];
    assert_has(&err(TWO, &narrowed), &["'x-cse' cannot share a pipeline with 'symbol-dce'"]);
}

#[test]
fn they_are_listed_explained_and_suggested() {
    let script = Script::like_mlir("cat");
    let flag = script.flag("m");
    let list = out("", &[&flag, "--list-passes"]);
    assert_has(&list, &["--m-good", "Does well", "--m-all", "Does it all [pipeline]", "--cse"]);
    assert!(!["m-how", "m-level", "m-threads"].iter().any(|name| list.contains(name)), "{list}");
    assert_has(&out("", &[&flag, "--help=m-good"]), &["how=<value>", "The way", "Quickly"]);
    assert_has(&out("", &[FROM_OURS, "--help=x-cse"]), &["test-opt --help=cse"]);
    assert_has(&err("", &[&flag, &on_module("m-god")]), &["did you mean 'm-good'"]);
    assert_has(&err("", &[&flag, "--m-god"]), &["did you mean 'm-good'"]);
    let idle = run(FUNCTION, &[&flag, &on_module("func.fun(m-good)")]).err;
    assert_has(&idle, &["warning: 'func.fun(...)' ran on nothing", "did you mean 'func.func'"]);
    out(FUNCTION, &[&flag, &on_module("gpu.binary(m-good)")]);
}

#[test]
fn they_shadow_no_flag_and_no_pass() {
    let script = Script::like_mlir("cat");
    assert_has(&run(FUNCTION, &[&script.flag("mlir"), "--mlir-timing"]).err, &["time report"]);
    assert_eq!(script.pipelines(), [""; 0]);

    let script = Script::new("echo '  --complain  Is taken.'; echo '  --patterns  Too.'");
    let flags =
        [&script.flag("test"), &script.flag("trace"), "--test-complain", "--trace-patterns"];
    assert_has(&run(FUNCTION, &flags).err, &["remark: about @f", "Patterns and folds that fired"]);
}

#[test]
fn locations_resources_and_unknown_ops_survive() {
    let input = r#"
        func.func private @f() attributes {w = dense_resource<w> : tensor<1xi8>} loc("model.py":7:3)
        {-#
          dialect_resources: { builtin: { w: "0x0100000007" }, mine: { key: "text" } },
          external_resources: { tool: { on: true } }
        #-}"#;
    let flags = ["--mlir-print-debuginfo", "--allow-unregistered-dialect"];
    let script = Script::like_mlir("cat");
    for lender in [FROM_OURS, &script.flag("x")] {
        let pass = if lender == FROM_OURS { "x-cse" } else { "x-good" };
        assert_eq!(out(input, &[flags[0], flags[1], lender, &on_module(pass)]), out(input, &flags));
    }

    let script = Script::like_mlir("sed s/arith.subi/far.minus/");
    let lowered =
        out(TWO, &[&script.flag("m"), "--keep-names", &on_module("m-good,func.func(cse)")]);
    assert_has(&lowered, &["\"far.minus\"(%0, %0)"]);
}

#[test]
fn the_root_need_not_be_a_module() {
    let function = TWO.split_inclusive("}\n").next().unwrap();
    let own = out(function, &["--no-implicit-module", "--cse"]);
    assert_eq!(out(function, &["--no-implicit-module", FROM_OURS, "--x-cse"]), own);
}

#[test]
fn large_text_blocks_no_pipe() {
    let input: String = (0..2000).map(|n| format!("func.func private @f{n}(i32)\n")).collect();
    let script = Script::like_mlir("yes chatter | head -n 20000 >&2; echo counted; cat");
    let run = run(&input, &[&script.flag("m"), &on_module("m-good")]);
    assert_eq!(run.out, "counted\n".to_owned() + &out(&input, &[]));
    assert_eq!(run.err, "chatter\n".repeat(20000));

    let deaf = Script::like_mlir("exit 3");
    assert_has(&err(&input, &[&deaf.flag("m"), &on_module("m-good")]), &["exit status: 3"]);
}

#[test]
fn its_diagnostics_become_ours() {
    let input = "// expected-error @below {{about @f}}\nfunc.func @f() { return }";
    let passes = on_module("func.func(x-cse,x-test-complain{how=error})");
    out(input, &[FROM_OURS, &passes, "--verify-diagnostics"]);
    assert_has(&err(input, &[FROM_OURS, &passes]), &["pass 'x-test-complain' failed on"]);

    let script = Script::like_mlir(
        r#"cat; cat >&2 <<END
c:/a.py:3:4: warning: slow
and large
x = 1 # error: none
   ^
b.py:1:1: note: see current operation: 
"func.func"() ({
}) : () -> ()
b.py:1:2: note: because
<stdin>:99:1: remark: in the text that was sent
END"#,
    );
    let said = run(FUNCTION, &[&script.flag("m"), &on_module("m-good")]).err;
    let ours = "c:/a.py:3:4: warning: slow\nand large\nb.py:1:2: note: because\n\
        remark: in the text that was sent\n";
    assert_eq!(said, ours);
}

#[test]
fn a_bad_option_names_its_pass() {
    let said = err(TWO, &[FROM_OURS, &on_module("x-cse,x-canonicalize{no-such=1},x-sccp")]);
    assert_has(&said, &["error: 'x-canonicalize' of '", "no-such", "pass 'x-canonicalize' failed"]);
    assert!(!said.contains("<pipeline>"), "{said}");
}

#[test]
fn a_failure_names_its_pass_and_leaves_the_ir() {
    for (deed, words) in [
        ("echo last words >&2; kill -KILL $$", &["crashed with signal: 9", "last words"][..]),
        ("exit 1", &["failed with exit status: 1"]),
        ("echo 'module {'", &["gave back no valid IR"]),
        ("true", &["gave back no valid IR", "found 0"]),
        ("echo 'func.func private @h()'", &["expected 'builtin.module', found 'func.func'"]),
        ("sed s/arith.addi/func.return/", &["gave back no valid IR"]),
        ("cat; echo '<unknown>:0: error: no' >&2", &[": no"]),
    ] {
        let script =
            Script::like_mlir(&format!("case $* in *bad*) {deed};; *) sed s/subi/muli/;; esac"));
        let mut module = ir_core::text::parse(TWO).unwrap();
        let before = module.to_string();
        let mut said = String::new();
        let failure =
            script.manager("m-good,func.func(m-bad),m-good").run_with(&mut module, |it| {
                if let Output::Diagnostic(diagnostic) = it {
                    said += &diagnostic.to_string();
                }
            });
        assert!(failure.unwrap_err().to_string().starts_with("pass 'm-bad' failed on"), "{deed}");
        assert_has(&said, &["error: 'm-bad' of '"]);
        assert_has(&said, words);
        assert_eq!(module.to_string(), before);
    }
}

#[test]
fn cancelling_stops_the_program() {
    let script = Script::like_mlir("exec sleep 600");
    let cancellation = Cancellation::default();
    let mut manager = script.manager("m-good");
    manager.set_cancellation(cancellation.clone());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while script.pipelines().is_empty() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            cancellation.cancel();
        });
        let mut module = ir_core::text::parse(TWO).unwrap();
        assert!(manager.run_with(&mut module, drop).unwrap_err().is_cancelled());
    });
}

#[test]
fn instruments_show_them_as_passes() {
    let passes = on_module("func.func(x-cse,x-canonicalize)");
    let said = |flag| run(TWO, &[FROM_OURS, &passes, flag]).err;
    assert_has(
        &said("--mlir-print-ir-after-all"),
        &["After x-cse (x-cse)", "After x-canonicalize"],
    );
    assert_has(&said("--mlir-timing"), &["  x-cse\n", "  x-canonicalize\n"]);
    assert_eq!(run(TWO, &[FROM_OURS, &passes, "--pass-bisect-limit=1"]).out, out(TWO, &["--cse"]));
}

#[test]
fn reproducers_keep_the_options_and_name_no_program() {
    let script = Script::like_mlir("case $* in *bad*) exit 1;; *) cat;; esac");
    let flag = script.flag("m");
    let file = script.file("crash.mlir");
    let write = format!("--mlir-pass-pipeline-crash-reproducer={file}");
    let options = r#"{a="x, y"  b={c//d,e} 'f\'}"#;
    let passes = on_module(&format!("func.func(cse,m-good,m-bad{options})"));
    let bad = format!("func.func(bad{options}))");
    for (local, first_start) in [
        ("false", format!("builtin.module(func.func(good),{bad}")),
        ("true", format!("builtin.module({bad}")),
    ] {
        let local = format!("--mlir-pass-pipeline-local-reproducer={local}");
        assert_has(&err(TWO, &[&flag, &passes, &write, &local]), &["the same --passes-from"]);
        assert!(!fs::read_to_string(&file).unwrap().contains("$opt"));
        let starts = script.pipelines().len();
        assert_has(&err("", &[&file, "--run-reproducer"]), &["unknown pass or pipeline 'm-"]);
        assert_has(&err("", &[&file, "--run-reproducer", &flag]), &["pass 'm-bad' failed"]);
        assert_eq!(script.pipelines()[starts], first_start);
    }
}

#[test]
fn another_pass_runs_them_on_the_root_or_not_at_all() {
    let group = "composite-fixed-point-pass{pipeline=func.func(x-cse,canonicalize)}";
    assert_eq!(out(TWO, &[FROM_OURS, &on_module(group)]), out(TWO, &["--cse", "--canonicalize"]));
    let script = Script::like_ours();
    for passes in
        ["inline{default-pipeline=x-cse}", "func.func(composite-fixed-point-pass{pipeline=x-cse})"]
    {
        let said = err(TWO, &[&script.flag("x"), &on_module(passes)]);
        assert_eq!(said.matches("error: 'x-cse' takes the whole input").count(), 1, "{said}");
    }
    assert_eq!(script.pipelines(), [""; 0]);
}

#[test]
fn a_wrong_flag_is_an_error_at_once() {
    let silent = Script::new("echo no licence >&2; exit 2");
    let absent = format!("--passes-from=m={}", silent.file("absent"));
    assert_has(&err("not IR", &[&absent]), &["cannot run '", "absent'"]);
    assert_has(&err("", &[&silent.flag("m")]), &["lists no passes", "no licence"]);
    assert_has(&err("", &["--passes-from=mlir-opt"]), &["takes PREFIX=PATH"]);
    assert_has(&err("", &[&silent.flag("a b")]), &["'a b' cannot be the prefix"]);
    assert_has(&err("", &[FROM_OURS, FROM_OURS]), &["the prefix 'x' twice"]);
}
