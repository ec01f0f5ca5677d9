//! Times `pass-opt` as a whole process on generated programs, beside `mlir-opt` where that is
//! installed, and prints the tables of `docs/performance.md`.
//!
//! `MLIR_OPT` names the peer if it is not Debian's, and `PASS_OPT` a driver that is built already.
//! GNU `time` measures the peak memory.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, thread};

use ir_core::text::{PrintOptions, parse};
use ir_interpreter::generator::program;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

const OPTIMIZE: &str =
    "inline,symbol-dce,func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion,sccp)";
const IN_FUNCTION: &str = "func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion)";
const EACH_MODULE: &str = "builtin.module(func.func(canonicalize,cse))";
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
    if let Some(driver) = env::var_os("PASS_OPT") {
        return driver.into();
    }
    let arguments = ["build", "--release", "--package", "ir-passes"];
    let status = Command::new(env!("CARGO")).args(arguments).status().expect("cargo starts");
    assert!(status.success(), "the driver does not build");
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("pass-opt")
}

/// The golden cases for the syntax of the further dialects, each as a module, repeated to 20 MB.
fn small_modules() -> String {
    let mut printer = PrintOptions::default();
    printer.local_scope = true;
    let mut once = String::new();
    for dialect in ["affine", "linalg", "tensor", "vector"] {
        let file = format!("{}/golden/{dialect}/syntax.mlir", env!("CARGO_MANIFEST_DIR"));
        let cases = fs::read_to_string(file).expect("the file is there");
        // Those with unregistered ops are left out.
        for module in cases.split("// -----").flat_map(parse) {
            once += &printer.print(&module);
            once.push('\n');
        }
    }
    once.repeat(20_000_000 / once.len())
}

/// A model's constants: 96 MB in hex, and a million floats in decimal.
fn weights() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for number in 0..25 {
        let data = if number < 24 {
            let digits: String = (0..8_000_000).map(|_| random.digit(16)).collect();
            format!("\"0x{digits}\"")
        } else {
            let floats: Vec<_> = (0..1_000_000).map(|_| format!("{:.6}", random.f32())).collect();
            format!("[{}]", floats.join(", "))
        };
        text +=
            &format!("memref.global constant @w{number} : memref<1000000xf32> = dense<{data}>\n");
    }
    text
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
        (
            "Clean up 20 MB of small modules in the further dialects",
            &work("modules", &small_modules(), EACH_MODULE),
        ),
        ("Read and print 100 MB of weights", &work("weights", &weights(), "")),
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
