//! Building the library in each of its forms, and a C program against one.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::command::{Outcome, succeed};

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

const MLIR_PARTS: &str = "RegisterEverything Conversion Transforms Affine Arith Bufferization \
                          ControlFlow Func Index Linalg Math MemRef SCF Tensor UB Vector IR";

#[derive(Clone)]
pub(crate) enum Library {
    Shared,
    /// The same, with each function bound only when it is called.
    Lazy,
    Static,
    Sanitized,
    /// With the prefix of its installation.
    Mlir(String),
}

impl Library {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Lazy => "lazy",
            Self::Static => "static",
            Self::Sanitized => "races",
            Self::Mlir(_) => "mlir",
        }
    }

    fn flags(&self) -> Outcome<String> {
        static SANITIZED: LazyLock<Outcome<String>> = LazyLock::new(sanitize);
        Ok(match self {
            Self::Shared => {
                format!("{} -Wl,-rpath,{}", pkg_config(&[])?, library_folder()?.display())
            }
            Self::Lazy => Self::Shared.flags()? + " -Wl,-z,lazy",
            Self::Static => {
                pkg_config(&["--static"])?.replace("-lir_capi", &whole("-l:libir_capi.a"))
            }
            Self::Sanitized => SANITIZED.clone()?,
            Self::Mlir(prefix) => {
                let parts: String =
                    MLIR_PARTS.split(' ').map(|it| format!("-lMLIRCAPI{it} ")).collect();
                let paths = format!("-I{prefix}/include -L{prefix}/lib -Wl,-rpath,{prefix}/lib");
                format!("-DWITH_MLIR {paths} {parts} -lMLIR -l:libLLVM.so.22.1 -lstdc++")
            }
        })
    }
}

fn whole(archive: &str) -> String {
    format!("-Wl,--whole-archive {archive} -Wl,--no-whole-archive")
}

/// The folder with the two libraries, which `cargo test` does not build by itself.
pub(crate) fn library_folder() -> Outcome<PathBuf> {
    static FOLDER: LazyLock<Outcome<PathBuf>> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        let messages = succeed(cargo.args(["build", "-p", "ir-capi", "--message-format=json"]))?;
        let mut built = messages.lines().filter_map(|line| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            let file = Path::new(message["filenames"][0].as_str()?);
            file.parent().filter(|_| message["target"]["name"] == "ir_capi").map(Path::to_owned)
        });
        Ok(built.next_back().ok_or("cargo built no library")?)
    });
    FOLDER.clone()
}

fn pkg_config(query: &[&str]) -> Outcome<String> {
    let mut command = Command::new("pkg-config");
    command.env("PKG_CONFIG_PATH", ROOT);
    command.arg(format!("--define-variable=libdir={}", library_folder()?.display()));
    succeed(command.args(query).args(["--cflags", "--libs", "ir-capi"]))
}

/// Builds the library for ThreadSanitizer, and gives the flags that link it.
///
/// Stable Rust ships the sanitizer's runtime but cannot instrument code, and a detector that does
/// not see into the standard library's locks reports all that they guard. So the whole library is
/// made one module of bitcode, the standard library with it, and LLVM's tools instrument that.
fn sanitize() -> Outcome<String> {
    let tool = |name| {
        Command::new(
            Path::new(&env::var_os("CAPI_RACES").unwrap_or_default()).join("bin").join(name),
        )
    };
    let [plain, checked, object] =
        ["plain.bc", "checked.bc", "checked.o"].map(|it| format!("{SCRATCH}/{it}"));

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "-p", "ir-capi", "--lib", "--crate-type=staticlib", "--profile=bitcode"]);
    // This makes rayon's queues do without fences, which the sanitizer does not understand.
    cargo.env("CARGO_CFG_SANITIZE", "thread");
    succeed(cargo.args(["--", &format!("--emit=llvm-bc={plain}")]))?;
    let passes =
        ["-force-attribute=sanitize_thread", "-passes=forceattrs,tsan-module,function(tsan)"];
    succeed(tool("opt").args(passes).args([&plain, "-o", &checked]))?;
    succeed(tool("llc").args([
        "-O0",
        "-filetype=obj",
        "-relocation-model=pic",
        &checked,
        "-o",
        &object,
    ]))?;

    let rust = succeed(Command::new("rustc").arg("--print=target-libdir"))?;
    let runtime = whole(&format!("{}/librustc-stable_rt.tsan.a", rust.trim()));
    // The archive has what is not bitcode, such as the assembly that switches stacks.
    let rest = library_folder()?.join("libir_capi.a");
    let wrapped = ["atomic64_fetch_sub", "atomic64_compare_exchange_val", "atomic_thread_fence"];
    let wraps = wrapped.map(|name| format!("-Wl,--wrap=__tsan_{name}")).join(" ");
    let fences = format!("{ROOT}/tests/fences.c {wraps}");
    Ok(format!("-I{ROOT}/include {fences} {object} {runtime} {} -ldl -lm", rest.display()))
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn build(source: &Path, library: &Library) -> Outcome<PathBuf> {
    let program = Path::new(SCRATCH).join(format!("{}-{}", stem(source), library.name()));
    let mut cc = Command::new("cc");
    cc.args(["-std=gnu11", "-g", "-Wall", "-Wextra", "-Werror", "-pthread", "-o"]);
    succeed(cc.arg(&program).arg(source).args(library.flags()?.split_whitespace()))?;
    Ok(program)
}
