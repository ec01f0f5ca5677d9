//! What a crate of 985 passes costs its author: the rebuild after an edit, and the tool's start.
//!
//! `cargo bench -p ir-tests --bench many_passes` writes the crate under `target/tmp` and builds it
//! with Cargo's default profile. It needs GNU `time`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const MANY: usize = 985;
const FEW: usize = 15;
const EDITS: usize = 5;
const STARTS: usize = 100;

/// Fields in the mix of real passes: half have none, and a few have many.
const FIELDS: [&str; 6] = [
    "/// The largest size to handle.\n#[option(default = 16, validate = 1..)]\nlimit: u32,\n",
    "/// Whether to go on after a failure.\n#[option]\nkeep_going: bool,\n",
    "/// The chip to compile for.\n#[option(default = \"generic\")]\nchip: String,\n",
    "/// The tile sizes, outermost first.\n#[option]\nsizes: Vec<i64>,\n",
    "/// Ops rewritten.\n#[statistic]\nrewritten: Counter,\n",
    "/// How hard to try.\n#[option]\neffort: Effort,\n",
];
const FIELD_COUNTS: [usize; 10] = [0, 1, 0, 2, 0, 3, 0, 1, 0, 6];

const HEAD: &str = "\
use ir_core::prelude::*;

#[derive(OptionValue, Clone, Default)]
enum Effort { #[default] Low, High }

fn main() -> std::process::ExitCode { ir_passes::driver::main() }
";

fn pass(index: usize, number: usize) -> String {
    let fields = FIELDS[..FIELD_COUNTS[index % FIELD_COUNTS.len()]].concat();
    let anchor = if index.is_multiple_of(3) { "#[pass(anchor = \"func.func\")]\n" } else { "" };
    format!(
        "
/// Rewrites the ops of kind {index}.
///
/// It looks at each op once, and leaves alone those whose operands
/// are not known yet.
#[derive(Pass)]
{anchor}struct Rewrite{index} {{
{fields}}}

impl Run for Rewrite{index} {{
    fn run(&mut self, _: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {{
        cx.print(\"{number}\");
        Ok(())
    }}
}}
"
    )
}

/// A tool with so many passes, of which the first prints `edit`.
fn source(passes: usize, edit: usize) -> String {
    let passes = (0..passes).map(|index| pass(index, if index == 0 { edit } else { index }));
    HEAD.to_owned() + &passes.collect::<String>()
}

/// The user and system time of a shell command and its children.
fn cpu_seconds(folder: &Path, command: &str) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%U %S", "-o", "seconds", "sh", "-c", command]).current_dir(folder);
    assert!(time.stdout(Stdio::null()).status().unwrap().success(), "{command} failed");
    let seconds = fs::read_to_string(folder.join("seconds")).unwrap();
    seconds.split_whitespace().map(|part| part.parse::<f64>().unwrap()).sum()
}

fn main() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("many-passes");
    let manifest = format!(
        "[package]\nname = \"many\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n\
         ir-core.path = {:?}\nir-passes = {{ path = {:?}, default-features = false }}\n",
        project.join("ir-core"),
        project.join("passes"),
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(project.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();

    for passes in [FEW, MANY] {
        let build = |edit| {
            fs::write(folder.join("src/main.rs"), source(passes, edit)).unwrap();
            cpu_seconds(&folder, "cargo build -q --target-dir target")
        };
        build(0);
        let mut edits: Vec<_> = (1..=EDITS).map(build).collect();
        edits.sort_by(f64::total_cmp);
        let starts =
            format!("for _ in $(seq {STARTS}); do target/debug/many --cse </dev/null; done");
        let start = 1000.0 * cpu_seconds(&folder, &starts) / STARTS as f64;
        println!(
            "{passes} passes: {:.2} s for an edit, {start:.1} ms for a start",
            edits[EDITS / 2]
        );
    }
}
