//! Builds the C programs in `c/` and the examples, runs them, and compares what they print with the
//! `.out` file of each. Those in `c/own/` show what is particular to this library.
//!
//! | Variable | Effect |
//! |---|---|
//! | `BLESS=1` | Rewrites the `.out` files |
//! | `CAPI_VALGRIND=1` | Runs the programs under valgrind, with leak checks |
//! | `CAPI_MLIR=prefix` | Also builds the others against the MLIR 22 installed there |
//! | `CAPI_RACES=prefix` | Also runs those with threads under ThreadSanitizer, with the LLVM there |

mod build;
mod command;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use build::{Library, ROOT, SCRATCH, build, library_folder};
use command::{Outcome, run, succeed};
use libtest_mimic::{Arguments, Trial};
use similar::TextDiff;

/// The programs that run passes in parallel, or start threads of their own.
const THREADED: [&str; 4] =
    ["c/threads.c", "c/external.c", "c/pipelines.c", "c/own/shared_values.c"];

fn main() {
    let tests = Path::new(ROOT).join("tests");
    let examples = programs_in(&Path::new(ROOT).join("../examples/c"));
    let portable = [programs_in(&tests.join("c")), examples.clone()].concat();
    let ours = [portable.clone(), programs_in(&tests.join("c/own"))].concat();

    let mut trials = Vec::new();
    let mut add = |sources: &[PathBuf], library: Library| {
        for source in sources {
            let name = format!("{}::{}", library.name(), build::stem(source));
            let source = source.clone();
            let library = library.clone();
            trials.push(Trial::test(name, move || prints_as_expected(&source, &library)));
        }
    };
    add(&ours, Library::Shared);
    add(&examples[..1], Library::Static);
    if let Ok(prefix) = env::var("CAPI_MLIR") {
        add(&portable, Library::Mlir(prefix));
    }
    if env::var_os("CAPI_RACES").is_some() {
        add(&THREADED.map(|name| tests.join(name)), Library::Sanitized);
        trials.push(Trial::test("races::are_found", races_are_found));
    }
    trials.push(Trial::test("misuse", misuse));
    trials.push(Trial::test("host", host));
    trials.push(Trial::test("every_function_is_called", move || all_are_called(&portable)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).expect("the folder exists").flatten().map(|it| it.path());
    let mut programs: Vec<_> = files.filter(|it| it.extension() == Some("c".as_ref())).collect();
    programs.sort();
    programs
}

fn compare(file: &Path, actual: &str, may_bless: bool) -> Outcome {
    if may_bless && env::var_os("BLESS").is_some() {
        return Ok(fs::write(file, actual)?);
    }
    let expected = fs::read_to_string(file).unwrap_or_default();
    let diff = TextDiff::from_lines(expected.as_str(), actual).unified_diff().to_string();
    if diff.is_empty() { Ok(()) } else { Err(format!("{}:\n{diff}", file.display()).into()) }
}

/// A command that has several threads on any machine, and a folder of its own to write in.
fn launcher(program: impl AsRef<Path>, folder: &str) -> Outcome<Command> {
    let folder = Path::new(SCRATCH).join(format!("{folder}.files"));
    fs::create_dir_all(&folder)?;
    let mut command = Command::new(program.as_ref());
    command.env("RAYON_NUM_THREADS", "4").current_dir(folder);
    command.env("TSAN_OPTIONS", format!("suppressions={ROOT}/tests/races.supp"));
    Ok(command)
}

fn prints_as_expected(source: &Path, library: &Library) -> Outcome {
    let program = build(source, library)?;
    let folder = build::stem(&program);
    let is_shared = matches!(library, Library::Shared);
    let mut command = launcher(&program, &folder)?;
    if is_shared && env::var_os("CAPI_VALGRIND").is_some() {
        command = launcher("valgrind", &folder)?;
        command.args(["--error-exitcode=1", "--leak-check=full", "--fair-sched=yes", "--quiet"]);
        // Hash tables point into the middle of their memory, which counts as possibly lost.
        command.args([
            "--errors-for-leak-kinds=definite,indirect",
            "--show-leak-kinds=definite,indirect",
        ]);
        command.arg(&program);
    }
    compare(&source.with_extension("out"), &succeed(&mut command)?, is_shared)
}

/// Each case of `misuse.c` must stop the program, with a message that names the function.
fn misuse() -> Outcome {
    let source = Path::new(ROOT).join("tests/misuse.c");
    let program = build(&source, &Library::Shared)?;
    let mut messages = String::new();
    for case in 0.. {
        let Output { status, stderr, .. } =
            run(launcher(&program, "misuse")?.arg(case.to_string()))?;
        if status.success() {
            break;
        }
        messages += &format!("{case}: {}", String::from_utf8_lossy(&stderr));
    }
    compare(&source.with_extension("out"), &messages, true)
}

fn host() -> Outcome {
    let source = Path::new(ROOT).join("tests/host.c");
    let output = succeed(&mut launcher(build(&source, &Library::Shared)?, "host")?)?;
    compare(&source.with_extension("out"), &output, true)
}

/// The detector sees into the library: it writes a number on one thread and reads it on another.
fn races_are_found() -> Outcome {
    let program = build(&Path::new(ROOT).join("tests/race.c"), &Library::Sanitized)?;
    let report = String::from_utf8(run(&mut launcher(program, "race")?)?.stderr)?;
    if report.contains("ThreadSanitizer: data race") { Ok(()) } else { Err(report.into()) }
}

/// The dynamic linker binds a function when a program first calls it, and can say so.
fn all_are_called(programs: &[PathBuf]) -> Outcome {
    let library = library_folder()?.join("libir_capi.so");
    let exported = succeed(Command::new("nm").args(["-D", "-j", "--defined-only"]).arg(library))?;
    let mut uncalled: BTreeSet<&str> = exported.lines().collect();
    assert!(uncalled.len() >= 743, "only {} functions are exported", uncalled.len());
    for source in programs {
        let program = build(source, &Library::Lazy)?;
        let mut command = launcher(&program, "lazy")?;
        command
            .env("LD_DEBUG", "bindings")
            .env("LD_DEBUG_OUTPUT", &program)
            .env_remove("LD_BIND_NOW");
        let child = command
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()?;
        let log_file = format!("{}.{}", program.display(), child.id());
        assert!(child.wait_with_output()?.status.success(), "{command:?} failed");
        let log = fs::read_to_string(&log_file)?;
        fs::remove_file(log_file)?;
        let (_, since_start) =
            log.split_once("transferring control").ok_or("the program did not start")?;
        let by_program = format!("binding file {} ", program.display());
        for line in since_start.lines().filter(|line| line.contains(&by_program)) {
            uncalled.remove(line.split(['`', '\'']).nth(1).unwrap_or_default());
        }
    }
    if uncalled.is_empty() { Ok(()) } else { Err(format!("never called: {uncalled:?}").into()) }
}
