//! Builds the C programs in `c/` and the example, runs them, and compares what they print with the
//! `.out` file of each. Those in `c/own/` show what is particular to this library.
//!
//! | Variable | Effect |
//! |---|---|
//! | `BLESS=1` | Rewrites the header and the `.out` files |
//! | `CAPI_VALGRIND=1` | Runs the programs under valgrind, with leak checks |
//! | `CAPI_MLIR=prefix` | Also builds the others against the MLIR 22 installed there |

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;

type Outcome<T = ()> = Result<T, Failed>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder with the two libraries, which `cargo test` does not build by itself.
static LIBRARIES: LazyLock<Outcome<PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    let messages = succeed(cargo.args(["build", "-p", "ir-capi", "--message-format=json"]))?;
    let mut built = messages.lines().filter_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let file = Path::new(message["filenames"][0].as_str()?);
        file.parent().filter(|_| message["target"]["name"] == "ir_capi").map(Path::to_owned)
    });
    Ok(built.next_back().ok_or("cargo built no library")?)
});

#[derive(Clone)]
enum Library {
    Shared,
    Static,
    Mlir(String),
}

fn main() {
    let (root, example) = (Path::new(ROOT), Path::new(ROOT).join("../examples/c/fold_zero.c"));
    let portable = [programs_in(&root.join("tests/c")), vec![example.clone()]].concat();
    let ours = [portable.clone(), programs_in(&root.join("tests/c/own"))].concat();

    let mut trials = vec![Trial::test("header", header), Trial::test("misuse", misuse)];
    let mut add = |group: &str, source: &PathBuf, library: Library| {
        let (name, source) = (format!("{group}::{}", stem(source)), source.clone());
        trials.push(Trial::test(name, move || prints_as_expected(&source, &library)));
    };
    ours.iter().for_each(|source| add("shared", source, Library::Shared));
    add("static", &example, Library::Static);
    if let Ok(prefix) = env::var("CAPI_MLIR") {
        portable.iter().for_each(|source| add("mlir", source, Library::Mlir(prefix.clone())));
    }
    trials.push(Trial::test("every_function_is_called", move || all_are_called(&portable)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).expect("the folder exists").flatten().map(|it| it.path());
    let mut programs: Vec<_> = files.filter(|it| it.extension() == Some("c".as_ref())).collect();
    programs.sort();
    programs
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn run(command: &mut Command) -> Outcome<Output> {
    Ok(command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?)
}

/// The standard output of a command that must succeed.
fn succeed(command: &mut Command) -> Outcome<String> {
    let Output { status, stdout, stderr } = run(command)?;
    let [stdout, stderr] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
    match status.success() {
        true => Ok(stdout.into_owned()),
        false => Err(format!("{command:?}: {status}\n{stdout}{stderr}").into()),
    }
}

fn compare(file: &Path, actual: &str, may_bless: bool) -> Outcome {
    if may_bless && env::var_os("BLESS").is_some() {
        return Ok(fs::write(file, actual)?);
    }
    let expected = fs::read_to_string(file).unwrap_or_default();
    let diff = TextDiff::from_lines(expected.as_str(), actual).unified_diff().to_string();
    if diff.is_empty() { Ok(()) } else { Err(format!("{}:\n{diff}", file.display()).into()) }
}

fn build(source: &Path, library: &Library) -> Outcome<PathBuf> {
    let ours = |query: &[&str]| -> Outcome<_> {
        let folder = LIBRARIES.clone()?.display().to_string();
        let mut command = Command::new("pkg-config");
        command.env("PKG_CONFIG_PATH", ROOT).arg(format!("--define-variable=libdir={folder}"));
        Ok((succeed(command.args(query).args(["--cflags", "--libs", "ir-capi"]))?, folder))
    };
    let (suffix, flags) = match library {
        Library::Shared => ours(&[]).map(|(it, at)| ("shared", format!("{it} -Wl,-rpath,{at}")))?,
        Library::Static => {
            let whole = "-Wl,--whole-archive -l:libir_capi.a -Wl,--no-whole-archive";
            ("static", ours(&["--static"])?.0.replace("-lir_capi", whole))
        }
        Library::Mlir(prefix) => {
            let parts = ["Transforms", "Arith", "ControlFlow", "Func", "MemRef", "SCF", "IR"];
            let parts = parts.map(|part| format!("-lMLIRCAPI{part}")).join(" ");
            let paths = format!("-I{prefix}/include -L{prefix}/lib -Wl,-rpath,{prefix}/lib");
            ("mlir", format!("{paths} {parts} -lMLIR -l:libLLVM.so.22.1 -lstdc++"))
        }
    };
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{suffix}", stem(source)));
    let mut cc = Command::new("cc");
    cc.args(["-std=gnu11", "-g", "-Wall", "-Wextra", "-Werror", "-pthread", "-o"]);
    succeed(cc.arg(&program).arg(source).args(flags.split_whitespace()))?;
    Ok(program)
}

fn prints_as_expected(source: &Path, library: &Library) -> Outcome {
    let (program, is_shared) = (build(source, library)?, matches!(library, Library::Shared));
    let mut command = Command::new(&program);
    if is_shared && env::var_os("CAPI_VALGRIND").is_some() {
        command = Command::new("valgrind");
        // Hash tables point into the middle of their memory, which counts as possibly lost.
        command.args(["--error-exitcode=1", "--leak-check=full", "--fair-sched=yes", "--quiet"]);
        command.args(
            ["--errors-for-leak-kinds", "--show-leak-kinds"]
                .map(|flag| format!("{flag}=definite,indirect")),
        );
        command.arg(&program);
    }
    command.env("RAYON_NUM_THREADS", "4").current_dir(env!("CARGO_TARGET_TMPDIR"));
    compare(&source.with_extension("out"), &succeed(&mut command)?, is_shared)
}

fn header() -> Outcome {
    let config = cbindgen::Config::from_file(format!("{ROOT}/cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config);
    let mut text = Vec::new();
    builder.with_src(format!("{ROOT}/src/api/mod.rs")).generate()?.write(&mut text);
    let file = Path::new(ROOT).join("include/ir_capi.h");
    compare(&file, &String::from_utf8(text)?, true)?;
    succeed(Command::new("c++").args(["-fsyntax-only", "-Wall", "-Werror", "-xc++"]).arg(file))
        .map(drop)
}

/// Each case of `misuse.c` must stop the program, with a message that names the function.
fn misuse() -> Outcome {
    let source = Path::new(ROOT).join("tests/misuse.c");
    let (program, mut messages) = (build(&source, &Library::Shared)?, String::new());
    for case in 0.. {
        let Output { status, stderr, .. } = run(Command::new(&program).arg(case.to_string()))?;
        if status.success() {
            break;
        }
        messages += &format!("{case}: {}", String::from_utf8_lossy(&stderr));
    }
    compare(&source.with_extension("out"), &messages, true)
}

fn all_are_called(programs: &[PathBuf]) -> Outcome {
    let library = LIBRARIES.clone()?.join("libir_capi.so");
    let exported = succeed(Command::new("nm").args(["-D", "-j", "--defined-only"]).arg(library))?;
    let mut uncalled: Vec<&str> = exported.lines().collect();
    assert_eq!(uncalled.len(), 185);
    for source in programs.iter().chain([&Path::new(ROOT).join("tests/c/common.h")]) {
        let text = fs::read_to_string(source)?;
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        uncalled.retain(|name| !words.contains(name));
    }
    if uncalled.is_empty() { Ok(()) } else { Err(format!("never called: {uncalled:?}").into()) }
}
