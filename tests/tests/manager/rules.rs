//! What every run guarantees.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{PassManager, Threads};

use crate::toy::*;

#[test]
fn invalid_input_is_no_fault_of_a_pass() {
    let mut root = module("top", [func("a", -1)]);
    let log = run(on!("module": on!("func": double())), &mut root, &[]);
    assert_eq!(log, "error: a is negative\n=> a is negative\n");
    assert_eq!(root.values(), [-1]);
}

#[test]
fn passes_are_initialized_once_and_before_any_clone() {
    let probe = idle("probe");
    let calls = probe.calls.clone();
    let mut manager = manager(on!("module": on!("func": probe)), &[]).unwrap();
    manager.run(&mut abc()).unwrap();
    manager.run(&mut abc()).unwrap();
    assert_eq!(*calls.lock().unwrap(), ["initialize", "clone", "clone"]);

    manager.pipeline_mut().add(idle("more")).unwrap();
    manager.run(&mut abc()).unwrap();
    assert_eq!(calls.lock().unwrap()[3..], ["initialize", "clone", "clone"]);
}

#[test]
fn without_threads_nothing_is_cloned() {
    let probe = pass("probe", |_, cx| {
        cx.print(format!("{}{} ", cx.threads(), ir_core::pass::thread_count()));
        Ok(())
    });
    let calls = probe.calls.clone();
    let log = run(on!("module": on!("func": probe)), &mut abc(), &["--mlir-disable-threading"]);
    assert_eq!(log, "11 11 11 ");
    assert_eq!(*calls.lock().unwrap(), ["initialize"]);
}

#[test]
fn the_callers_own_pool_is_used() {
    let pool = rayon::ThreadPoolBuilder::new().thread_name(|_| "mine".into()).build().unwrap();
    let probe = edit("probe", |node| node.name += thread::current().name().unwrap());
    let (mut manager, mut root) = (PassManager::new(on!("module": on!("func": probe))), abc());
    manager.set_threads(Threads::from(Arc::new(pool))).run(&mut root).unwrap();
    assert!(root.children.iter().all(|child| child.name.ends_with("mine")));
}

#[test]
fn nothing_runs_if_a_pass_fails_to_initialize() {
    let mut root = abc();
    let log = run(on!("module": on!("func": double()), idle("unready")), &mut root, &[]);
    assert_eq!(
        log,
        "error: no licence\nnote: pass 'unready' failed to initialize\n=> no licence\n"
    );
    assert_eq!(root.values(), [1, 2, 3]);
}

#[test]
fn only_what_changed_is_verified() {
    let change_b = || {
        edit("change-b", |node| {
            if node.name == "b" {
                node.set(7)
            }
        })
    };
    // The root's own rules are checked again too, since they may be about what is nested in it.
    let cases = [("--verify-each", 2, [1, 2, 1]), ("--verify-each=false", 1, [1, 1, 1])];
    for (flag, of_root, expected) in cases {
        let mut root = abc();
        assert_eq!(
            run(on!("module": on!("func": change_b(), idle("idle"))), &mut root, &[flag]),
            ""
        );
        let counts: Vec<_> = root.children.iter().map(|it| it.verified.load(Relaxed)).collect();
        assert_eq!((root.verified.load(Relaxed), counts), (of_root, expected.to_vec()));
    }
}

#[test]
fn the_parents_own_rules_are_verified_after_a_nested_pipeline() {
    let rename = edit("rename", |node| {
        node.name = "same".into();
        node.set(1);
    });
    assert_eq!(
        run(on!("module": on!("func": rename)), &mut abc(), &[]),
        "error: two are called same\n\
         => pipeline 'func(rename)' left invalid IR in 'module' @top: two are called same\n"
    );
}

#[test]
fn a_failure_stops_its_unit_and_not_the_siblings() {
    let emits = pass("picky", |node, cx| {
        if node.name == "b" {
            cx.emit(Diagnostic::error("not b"));
        }
        Ok(())
    });
    let panics = edit("picky", |node| assert!(node.name != "b", "not b"));
    let spoils = edit("picky", |node| {
        if node.name == "b" {
            node.set(-2)
        }
    });
    for (picky, blame, cause) in [
        (fail_on_b(), "failed on 'func' @b: ", "not b"),
        (emits, "failed on 'func' @b: ", "not b"),
        (panics, "panicked on 'func' @b: panicked at tests/tests/manager/rules.rs:", "not b"),
        (spoils, "left invalid IR in 'func' @b: ", "b is negative"),
    ] {
        let mut root = abc();
        let log = run(on!("module": on!("func": picky, double()), double()), &mut root, &[]);
        assert!(log.contains(&format!("=> pass 'picky' {blame}")), "{log}");
        assert_eq!((log.matches("error: ").count(), log.matches(cause).count()), (1, 2), "{log}");
        assert_eq!(root.values().iter().map(|it| it.abs()).collect::<Vec<_>>(), [2, 2, 6]);
    }
}

#[test]
fn the_first_of_several_failures_is_blamed() {
    let mut manager =
        PassManager::new(on!("module": on!("func": pass("no", |_, _| Err("no".into())))));
    let blame = manager.run_with(&mut abc(), drop).unwrap_err().blame().unwrap();
    assert_eq!(
        blame.to_string(),
        "error: pass 'no' failed on 'func' @a\nnote: 2 more units failed"
    );
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let outcome = |count| {
        let slow = pass("slow", |node, cx| {
            thread::sleep(Duration::from_millis((12 - node.value as u64) % 5 * 3));
            cx.print(format!("out {}\n", node.name));
            cx.emit(Diagnostic::warning(node.name.clone()));
            if node.value % 5 == 4 { Err(node.name.clone().into()) } else { Ok(()) }
        });
        let funcs = |from, to| (from..to).map(|value: i64| func(&format!("f{value}"), value));
        let mut root =
            module("top", funcs(0, 4).chain([module("in", funcs(4, 8))]).chain(funcs(8, 12)));
        let inner = on!("func": slow, double());
        let pipeline = on!("module": inner.clone(), on!("module": inner));
        let mut manager = manager(pipeline, &["--mlir-print-ir-after-all"]).unwrap();
        (log_of(manager.set_threads(threads(count)), &mut root), root.values())
    };
    let alone = outcome(1);
    let printed: Vec<_> = alone.0.lines().filter_map(|line| line.strip_prefix("out f")).collect();
    assert_eq!(printed.join(" "), "0 1 2 3 4 5 6 7 8 9 10 11");
    assert_eq!(outcome(2), alone);
    assert_eq!(outcome(8), alone);
}

#[test]
fn a_large_unit_starts_first_and_holds_up_no_other() {
    let (done, finished) = mpsc::channel();
    let (finished, order) = (Mutex::new(finished), Arc::new(Mutex::new(Vec::new())));
    let started = order.clone();
    let probe = edit("probe", move |node| {
        started.lock().unwrap().push(thread::current().id());
        if node.name == "large" {
            let earlier =
                started.lock().unwrap().iter().filter(|&&id| id == thread::current().id()).count();
            assert_eq!(earlier, 1);
            let finished = finished.lock().unwrap();
            (0..50).for_each(|_| finished.recv_timeout(Duration::from_secs(60)).unwrap());
        } else {
            done.send(()).unwrap();
        }
    });
    let small = (0..50).map(|index| func(&index.to_string(), 1));
    let mut root = module("top", small.chain([func("large", 1000)]));
    assert_eq!(run(on!("module": on!("func": probe)), &mut root, &[]), "");
    assert_eq!(order.lock().unwrap().len(), 51);
}
