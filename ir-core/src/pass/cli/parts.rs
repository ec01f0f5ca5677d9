//! The flags that run a part of the pipeline, and say what its input has.

use clap::{Arg, ArgAction, ArgMatches};

use crate::pass::pipeline::Cuts;
use crate::pass::{PassResult, Pipeline};

const DISABLE: &str = "passes:disable";
const START: &str = "passes:start-after";
const STOP: &str = "passes:stop-after";
const PROPERTY: &str = "passes:input-property";

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    cuts: Cuts,
    properties: Vec<String>,
}

impl Parts {
    pub(super) fn flags() -> [Arg; 4] {
        let one = |id, long| Arg::new(id).long(long).value_name("NAME");
        let many = |id, long| one(id, long).action(ArgAction::Append).value_delimiter(',');
        [
            many(DISABLE, "disable-pass")
                .help("Leave out every such pass, or with NAME#2 only the second"),
            one(START, "start-after").help("Run only what follows this pass: NAME or NAME#2"),
            one(STOP, "stop-after").help("Run nothing after this pass: NAME or NAME#2"),
            many(PROPERTY, "input-property")
                .help("Take the input to have this property, which a pass needs"),
        ]
    }

    pub(super) fn from_matches(matches: &ArgMatches) -> Self {
        let mut parts = Self::default();
        parts.update(matches);
        parts
    }

    pub(super) fn update(&mut self, matches: &ArgMatches) {
        let values = |id| matches.get_many::<String>(id).into_iter().flatten().cloned();
        let cuts = &mut self.cuts;
        cuts.disabled.extend(values(DISABLE));
        cuts.start_after = values(START).next().or(cuts.start_after.take());
        cuts.stop_after = values(STOP).next().or(cuts.stop_after.take());
        self.properties.extend(values(PROPERTY));
    }

    pub(super) fn apply(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.cut(&self.cuts)?;
        self.properties.iter().for_each(|property| pipeline.assume(property));
        Ok(())
    }
}
