//! Runs each `.mlir` file under `tests/golden` and compares the result with the `.out` beside it.
//!
//! A file holds cases with `// -----` between them, and may start with `// pipeline: …`. A case's
//! result is its output or its errors. After `// run: ENTRY` in place of a pipeline, it is what that
//! function prints. `BLESS=1` rewrites the `.out` files.

mod meaning;

use std::fs;
use std::path::{Path, PathBuf};

use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::ir::IsolatedOp;
use ir_core::pass::{Output, PassManager, Pipeline};
use ir_core::text::{ParseOptions, PrintOptions};
use ir_interpreter::{Limits, Runner};
use ir_passes as _;
use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

const SEPARATOR: &str = "// -----\n";
const FILE: &str = "case";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    let trials = inputs(&root).into_iter().map(|path| {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        Trial::test(name, move || check_file(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let expand = |path: PathBuf| if path.is_dir() { inputs(&path) } else { vec![path] };
    paths
        .into_iter()
        .flat_map(expand)
        .filter(|path| path.extension().is_some_and(|e| e == "mlir"))
        .collect()
}

fn check_file(path: &Path) -> Result<(), Failed> {
    let text = fs::read_to_string(path)?;
    let pipeline = text.lines().next().and_then(|line| line.strip_prefix("// pipeline: "));
    let entry = text.lines().next().and_then(|line| line.strip_prefix("// run: "));
    let results = text.split(SEPARATOR).map(|case| match entry {
        Some(entry) => run_program(case, entry),
        None => run_case(case, pipeline),
    });
    let actual = results.collect::<Result<Vec<_>, _>>()?.join(SEPARATOR);
    let path = path.with_extension("out");
    if std::env::var_os("BLESS").is_some() {
        return Ok(fs::write(path, actual)?);
    }
    same(&fs::read_to_string(path)?, &actual, "the result differs; BLESS=1 accepts it")
}

fn parse(text: &str) -> Result<IsolatedOp, Diagnostic> {
    let mut options = ParseOptions::default();
    (options.file, options.allow_unregistered) = (FILE.into(), true);
    options.parse(text.as_bytes())
}

fn run_program(case: &str, entry: &str) -> Result<String, Failed> {
    let mut output = Vec::new();
    let outcome =
        Runner::new(&mut output, &mut std::io::sink()).run(&parse(case)?, entry, Limits::default());
    let error = outcome.err().map(|it| Renderer::new().source(FILE, case.as_bytes()).render(&it));
    Ok(String::from_utf8(output)? + &error.unwrap_or_default())
}

fn run_case(case: &str, pipeline: Option<&str>) -> Result<String, Failed> {
    let renderer = Renderer::new().source(FILE, case.as_bytes());
    let mut module = match parse(case) {
        Ok(module) => module,
        Err(error) => return Ok(renderer.render(&error)),
    };
    let mut result = String::new();
    if let Some(pipeline) = pipeline {
        meaning::check(&module, pipeline, &renderer)?;
        let mut manager = PassManager::new(pipeline.parse::<Pipeline>()?);
        let outcome = manager.run_with(&mut module, |output| match output {
            Output::Diagnostic(diagnostic) => result += &renderer.render(&diagnostic),
            Output::Stdout(text) | Output::Stderr(text) => result += &text,
            other => panic!("{other:?}"),
        });
        if outcome.is_err() {
            return Ok(result);
        }
    }
    let (custom, mut generic) = (module.to_string(), PrintOptions::default());
    generic.generic = true;
    same(&custom, &parse(&custom)?.to_string(), "the custom form does not read back")?;
    same(
        &custom,
        &parse(&generic.print(&module))?.to_string(),
        "the generic form does not read back",
    )?;
    Ok(result + &custom)
}

fn same(expected: &str, actual: &str, problem: &str) -> Result<(), Failed> {
    if expected == actual {
        return Ok(());
    }
    Err(format!("{problem}\n{}", TextDiff::from_lines(expected, actual).unified_diff()).into())
}
