//! The greedy driver with the patterns that ops declare.

use ir_core::prelude::*;
use ir_core::rewrite::{Greedy, Pattern, RegionSimplify};

/// Folds constants, erases dead code and rewrites ops into their simplest form.
///
/// It applies the folders and patterns of every linked dialect until none applies, shares constants
/// at the top of each function, and simplifies blocks.
#[derive(Pass)]
#[pass(name = "Canonicalizer")]
#[non_exhaustive]
pub struct Canonicalize {
    /// Patterns to leave out, by name.
    #[option(omit_default)]
    disable_patterns: Vec<String>,
    /// The only patterns to use, by name; all if empty.
    #[option(omit_default)]
    enable_patterns: Vec<String>,
    /// The most sweeps over each function; -1 for no limit.
    #[option(default = 10)]
    max_iterations: i64,
    /// The most patterns to apply in one sweep; -1 for no limit.
    #[option(default = -1)]
    max_num_rewrites: i64,
    /// How far to simplify blocks.
    #[option]
    region_simplify: RegionSimplify,
    /// Fail if a limit is reached before the IR stops changing.
    #[option]
    test_convergence: bool,
    /// Start each sweep with the first op, not with the last.
    #[option(default = true)]
    top_down: bool,
    /// Ops folded.
    #[statistic]
    folded: Counter,
    /// Patterns applied.
    #[statistic]
    rewritten: Counter,
    /// Dead ops erased.
    #[statistic]
    erased: Counter,
    greedy: Greedy,
}

impl Run for Canonicalize {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        let mut patterns = Pattern::canonical();
        let lists = [
            ("disable-patterns", &self.disable_patterns),
            ("enable-patterns", &self.enable_patterns),
        ];
        for (option, names) in lists {
            let known = || patterns.iter().map(Pattern::name);
            if let Some(unknown) = names.iter().find(|&name| !known().any(|other| other == name)) {
                let error = cx.error(option, format!("names '{unknown}', which is no pattern"));
                return Err(error.suggest(unknown, known()));
            }
        }
        patterns.retain(|pattern| {
            let is_in = |names: &[String]| names.iter().any(|name| name == pattern.name());
            !is_in(&self.disable_patterns)
                && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns))
        });
        let limit = |option, value: i64| match value {
            -1 => Ok(None),
            0.. => Ok(Some(value.unsigned_abs())),
            _ => Err(cx.error(option, "must be a count, or -1 for no limit")),
        };
        self.greedy = Greedy::new(patterns);
        let options = &mut self.greedy.options;
        options.max_iterations = limit("max-iterations", self.max_iterations)?;
        options.max_rewrites = limit("max-num-rewrites", self.max_num_rewrites)?;
        (options.top_down, options.region_simplify) = (self.top_down, self.region_simplify);
        Ok(())
    }

    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let outcome = self.greedy.run_in(ir, cx);
        self.folded.add(outcome.folded);
        self.rewritten.add(outcome.rewritten);
        self.erased.add(outcome.erased);
        if outcome.hit_limit && self.test_convergence {
            return Err(
                ir.error(ir.root(), "was still changing when 'canonicalize' reached a limit")
            );
        }
        Ok(())
    }
}
