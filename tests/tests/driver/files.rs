//! Reading and writing files without losing any.

use std::fs;

use crate::tool::*;

#[test]
fn a_failed_run_leaves_the_earlier_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.mlir");
    fs::write(&file, "precious").unwrap();
    for input in ["?".to_owned(), format!("{FUNCTION}// -----\n?")] {
        err(&input, &["--split-input-file", "-o", file.to_str().unwrap()]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn the_output_may_be_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.mlir"), FUNCTION).unwrap();
    assert_eq!(finish(command("", &["a.mlir", "-o", "a.mlir"]).current_dir(&folder)).code, 0);
    assert_eq!(fs::read_to_string(folder.path().join("a.mlir")).unwrap(), PRINTED);
}

#[test]
fn an_error_after_weights_shows_its_line_when_the_output_is_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let digits = "AB01".repeat(300_000);
    let text = format!("#a = dense<\"0x{digits}\"> : tensor<600000xi8>\nfunc.return // here\n");
    fs::write(folder.path().join("a.mlir"), &text).unwrap();
    let run = finish(command("", &["a.mlir", "-o", "a.mlir"]).current_dir(&folder));
    assert_has(&run.err, &["a.mlir:2:1: error:", "func.return // here"]);
    assert!(fs::read_to_string(folder.path().join("a.mlir")).unwrap() == text);
}

#[test]
fn a_path_that_leads_nowhere_is_named() {
    assert_has(&err("", &["no/such.mlir"]), &["error: cannot read 'no/such.mlir'"]);
    assert_has(&err("", &["-o", "no/such.mlir"]), &["error: cannot write 'no/such.mlir'"]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["soft-target", "hard-target"] {
        fs::write(path(name), "old").unwrap();
    }
    fs::set_permissions(path("soft-target"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("soft-target", path("soft")).unwrap();
    symlink("dangling-target", path("dangling")).unwrap();
    fs::hard_link(path("hard-target"), path("hard")).unwrap();
    for name in ["soft", "dangling", "hard"] {
        out(FUNCTION, &["-o", path(name).to_str().unwrap()]);
        assert_eq!(fs::read_to_string(path(&format!("{name}-target"))).unwrap(), PRINTED);
    }
    assert_eq!(fs::metadata(path("soft")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    assert_has(&err(FUNCTION, &["-o", "/dev/full"]), &["error: cannot write '/dev/full'"]);
    for flags in [&[][..], &["--list-passes"]] {
        let run = finish(command(FUNCTION, flags).stdout(fs::File::create("/dev/full").unwrap()));
        assert_eq!(run.code, 1);
        assert_has(&run.err, &["error: cannot write standard output"]);
    }
}

#[test]
fn a_closed_pipe_is_silent() {
    let (_, writer) = std::io::pipe().unwrap();
    let run = finish(command(FUNCTION, &[]).stdout(writer));
    assert_eq!((run.code, &*run.err), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_dump_that_is_lost_to_a_full_disk_fails_the_run() {
    let mut command = command(FUNCTION, &["--cse", "--mlir-print-ir-after-all"]);
    assert_eq!(finish(command.stderr(fs::File::create("/dev/full").unwrap())).code, 1);
}

#[test]
fn parts_locations_and_errors_are_the_same_with_any_line_ending() {
    // So many functions are read in parallel.
    let long: String = (0..3000).map(|n| format!("func.func @f{n}() {{\n  return\n}}\n")).collect();
    let parts = [FUNCTION, &long, "\n// expected-error @+1 {{expected}}\n?\n", "\nmodule {\n"];
    let text = parts.join("// -----\n");
    for flag in ["--mlir-print-debuginfo", "--verify-diagnostics"] {
        let [clean, others @ ..] = ["\n", "\r\n", "\r"]
            .map(|ending| run(&text.replace('\n', ending), &["--split-input-file", flag]));
        assert_has(&clean.out, &["@f2999"]);
        assert_has(&clean.err, &["<stdin>:9009:9: error: ", "\nmodule {\n"]);
        assert!(others.iter().all(|other| *other == clean), "with {flag}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_is_added_to_and_a_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    for (path, kept) in
        [("/dev/stdout", "old"), ("/proc/self/fd/1", "old"), ("/proc/self/cwd/log", "")]
    {
        fs::write(&log, "old").unwrap();
        let stdout = fs::File::options().append(true).open(&log).unwrap();
        let mut command = command(FUNCTION, &["-o", path]);
        assert_eq!(finish(command.current_dir(&folder).stdout(stdout)).code, 0);
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("{kept}{PRINTED}"), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.mlir");
    fs::write(&file, "precious").unwrap();
    // The dumps fill a pipe that is read no further, so the run stops with some parts written.
    let input = [FUNCTION; 5000].join("// -----\n");
    let flags = ["--split-input-file", "--print-ir", "-o", file.to_str().unwrap()];
    let mut child = command(&input, &flags).stderr(Stdio::piped()).spawn().unwrap();
    let mut dumps = BufReader::new(child.stderr.take().unwrap()).lines();
    dumps.nth(100).unwrap().unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn running_out_of_room_leaves_the_old_content() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let input: String = (0..1000).map(|n| format!("func.func private @f{n}()\n")).collect();
    fs::write(path("input"), input).unwrap();
    for old in ["precious".to_owned(), "precious".repeat(10_000)] {
        // A file with two names is changed in place.
        for is_linked in [false, true] {
            _ = fs::remove_file(path("link"));
            fs::write(path("out"), &old).unwrap();
            if is_linked {
                fs::hard_link(path("out"), path("link")).unwrap();
            }
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" input -o out"]);
            let run = finish(shell.arg(env!("CARGO_BIN_EXE_test-opt")).current_dir(&folder));
            assert_has(&run.err, &["error: cannot write 'out'"]);
            assert!(fs::read_to_string(path("out")).unwrap() == old);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 + usize::from(is_linked));
        }
    }
}

#[cfg(unix)]
#[test]
fn the_owner_stays_also_in_a_sticky_folder() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const OWNER: u32 = 65_533;
    const OTHER: u32 = 65_534;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.mlir");
    fs::write(&file, "old").unwrap();
    if chown(&file, Some(OWNER), Some(OWNER)).is_err() {
        return eprintln!("only root can give a file away");
    }
    fs::set_permissions(&file, PermissionsExt::from_mode(0o666)).unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o1777)).unwrap();
    // Another user may not be let into the folder that holds the tool.
    let tool = folder.path().join("tool");
    let mut copy = std::process::Command::new("cp");
    assert!(copy.arg(env!("CARGO_BIN_EXE_test-opt")).arg(&tool).status().unwrap().success());
    for user in [0, OTHER] {
        fs::write(&file, FUNCTION).unwrap();
        let mut command = std::process::Command::new(&tool);
        assert_eq!(finish(command.uid(user).arg(&file).arg("-o").arg(&file)).err, "");
        assert_eq!(fs::read_to_string(&file).unwrap(), PRINTED);
        let metadata = fs::metadata(&file).unwrap();
        assert_eq!([metadata.uid(), metadata.gid()], [OWNER; 2]);
    }
}
