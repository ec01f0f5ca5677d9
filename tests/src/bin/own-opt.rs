//! The driver with a name, a registry and flags of its own, and passes with awkward names.

use ir_core::pass::{Definition, Registry};
use ir_core::prelude::*;
use ir_passes::driver::Driver;

/// Says its word.
#[derive(Pass)]
#[pass(unregistered)]
struct Say {
    #[option(default = "hello")]
    word: String,
}

impl Run for Say {
    fn run(&mut self, _: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        cx.eprint(format!("{}\n", self.word));
        Ok(())
    }
}

#[derive(NamedPipeline)]
#[pipeline(argument = "O1", unregistered)]
struct Optimize;

impl Build for Optimize {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("say{word=fast}").map(drop)
    }
}

#[derive(clap::Args)]
struct Args {
    /// Say this last.
    #[arg(long)]
    farewell: Option<String>,
}

fn main() -> std::process::ExitCode {
    let names = ["say", "x", "o", "threads", "help-pass", "mlir-print-skip-regions"];
    let mut registry = Registry::new();
    registry.add_all(names.map(|name| Definition::pass::<Say>().named(name))).unwrap();
    registry.add(Definition::pipeline::<Optimize>()).unwrap();
    let driver = Driver::new().name("own").version("7.1").about("Talks.").registry(registry);
    let driver = driver.flags(|flags: Args, manager| match flags.farewell {
        Some(word) => manager.pipeline_mut().add(Say { word }).map(drop),
        None => Ok(()),
    });
    driver.run()
}
