//! Times `pass-opt` as a whole process on generated programs, beside `mlir-opt` where that is
//! installed, and prints the tables of `docs/performance.md`.
//!
//! `MLIR_OPT` names the peer if it is not Debian's. GNU `time` measures the peak memory.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, thread};

use ir_interpreter::generator::program;

const OPTIMIZE: &str =
    "inline,symbol-dce,func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion,sccp)";
const IN_FUNCTION: &str = "func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion)";
const RUNS: usize = 3;

/// An input file, and the passes to run on it.
struct Work {
    file: PathBuf,
    lines: usize,
    passes: String,
}

/// The best of several runs.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

impl Work {
    fn new(folder: &Path, name: &str, text: &str, passes: &str) -> Self {
        let file = folder.join(name);
        fs::write(&file, text).expect("the temporary folder can be written");
        Self { file, lines: text.lines().count(), passes: passes.to_owned() }
    }

    /// Time is taken in runs of its own, so that it does not include starting GNU `time`.
    fn cost(&self, tool: &Path, flags: &[&str]) -> Cost {
        let run = |command: &mut Command| {
            let pipeline = format!("--pass-pipeline=builtin.module({})", self.passes);
            command.arg(&self.file).arg(pipeline).args(flags);
            let start = Instant::now();
            let output = command.arg("-o").arg(self.file.with_extension("out")).output();
            let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
            let log = String::from_utf8_lossy(&output.stderr).into_owned();
            assert!(output.status.success(), "{command:?} failed: {log}");
            (start.elapsed().as_secs_f64(), log)
        };
        // The peer hangs on some programs.
        let (_, log) = run(Command::new("timeout").args(["120", "time", "-f", "%M"]).arg(tool));
        let kibibytes: f64 = log.trim().parse().expect("GNU time prints the peak memory");
        let runs = if self.lines == 1 { 10 * RUNS } else { RUNS };
        let seconds = (0..runs).map(|_| run(&mut Command::new(tool)).0).fold(f64::MAX, f64::min);
        Cost { seconds, mebibytes: kibibytes / 1024.0 }
    }
}

fn build_driver() -> PathBuf {
    let arguments = ["build", "--release", "--package", "ir-passes"];
    let status = Command::new(env!("CARGO")).args(arguments).status().expect("cargo starts");
    assert!(status.success(), "the driver does not build");
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("pass-opt")
}

fn main() {
    let driver = build_driver();
    let peer = env::var_os("MLIR_OPT").unwrap_or("/usr/lib/llvm-22/bin/mlir-opt".into());
    let peer = Some(PathBuf::from(peer)).filter(|path| path.exists());
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let work = |name, text: &str, passes: &str| Work::new(folder.path(), name, text, passes);

    let wide = program(1, 2000, 48);
    let tiny = |number| format!("func.func @f{number}(%a: i32) -> i32 {{ return %a : i32 }}\n");
    let many: String = (0..20_000).map(tiny).collect();
    let hundred = format!("func.func({})", ["cse"; 100].join(","));
    let optimize = work("optimize", &wide, OPTIMIZE);
    let rows = [
        ("Read, verify and print 2,500 functions", &work("read", &wide, "")),
        ("The same with inlining and the function passes", &optimize),
        ("Optimize one long function", &work("long", &program(1, 1, 20_000), IN_FUNCTION)),
        ("100 passes on each of 20,000 tiny functions", &work("tiny", &many, &hundred)),
        ("Start, optimize one line, exit", &work("line", &tiny(0), OPTIMIZE)),
    ];

    println!(
        "| Work | Lines | `pass-opt` | `mlir-opt` | Speed | Memory |\n|---|---|---|---|---|---|"
    );
    let show = |cost: Cost| format!("{:.1} ms, {:.0} MiB", cost.seconds * 1e3, cost.mebibytes);
    for (title, work) in rows {
        let ours = work.cost(&driver, &[]);
        let theirs = peer.as_ref().map(|peer| work.cost(peer, &[]));
        let comparison = theirs.map_or("not installed | |".to_owned(), |theirs| {
            let (speed, memory) =
                (theirs.seconds / ours.seconds, ours.mebibytes / theirs.mebibytes);
            format!("{} | {speed:.1}× | {memory:.2}×", show(theirs))
        });
        println!("| {title} | {} | {} | {comparison} |", work.lines, show(ours));
    }

    println!("\n| Threads | Inlining and the function passes | Gain |\n|---|---|---|");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut alone = None;
    for threads in [1, 2, 4, 8, 16].into_iter().filter(|&threads| threads <= cores) {
        let cost = optimize.cost(&driver, &[&format!("--threads={threads}")]);
        let gain = *alone.get_or_insert(cost.seconds) / cost.seconds;
        println!("| {threads} | {} | {gain:.2}× |", show(cost));
    }
}
