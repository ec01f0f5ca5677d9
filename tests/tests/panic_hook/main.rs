//! The process's panic hook, which is why this test has a process to itself.

use std::panic;
use std::sync::{Mutex, mpsc};

use ir_core::prelude::*;

static HEARD: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Has the host's own rayon work panic meanwhile, catches a panic itself, and then panics.
#[derive(Pass)]
struct Unlucky;

impl Run for Unlucky {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let (done, finished) = mpsc::channel();
        rayon::spawn(move || done.send(panic::catch_unwind(|| panic!("the host's"))).unwrap());
        assert!(finished.recv().unwrap().is_err());
        assert_eq!(*HEARD.lock().unwrap(), ["the host's"]);

        assert!(panic::catch_unwind(|| panic!("handled")).is_err());
        panic!("the pass's");
    }
}

#[test]
fn the_hosts_hook_hears_of_every_panic_but_the_one_that_fails_the_pass() {
    panic::set_hook(Box::new(|info| {
        HEARD.lock().unwrap().push(info.payload_as_str().unwrap().to_owned());
    }));
    let outcome = ir_core::testing::run("", Unlucky);
    drop(panic::take_hook());

    let error = outcome.error().unwrap().message();
    assert!(error.starts_with("panicked at ") && error.ends_with("the pass's"), "{error}");
    let heard = HEARD.lock().unwrap();
    assert!(heard.len() == 2 && heard[1].ends_with("handled"), "{heard:?}");
}
