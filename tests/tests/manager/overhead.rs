//! With no instrument on, running a pass allocates nothing.

use std::cell::Cell;

use ir_core::pass::{PassManager, Pipeline, Threads};

use crate::toy::*;

/// The allocations of a second run of so many passes on each of three functions.
fn allocations(passes: usize) -> u64 {
    let mut inner = Pipeline::new("func");
    for _ in 0..passes {
        inner.add(edit("touch", |node| node.set(1))).unwrap();
    }
    let (mut manager, mut root) = (PassManager::new(on!("module": inner)), abc());
    // The counter is the thread's own, so the run must stay on one.
    Threads::none().unwrap().install(|| {
        manager.run(&mut root).unwrap();
        let is_ok = Cell::new(false);
        let counts = allocation_counter::measure(|| is_ok.set(manager.run(&mut root).is_ok()));
        assert!(is_ok.get());
        counts.count_total
    })
}

#[test]
fn more_passes_allocate_no_more() {
    let few = allocations(1);
    assert!(few > 0, "the counter works, since the list of units is allocated");
    assert_eq!(allocations(1000), few);
}
