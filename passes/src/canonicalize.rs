//! The greedy driver with the patterns that ops declare.

use std::collections::BTreeSet;

use ir_core::prelude::*;
use ir_core::rewrite::{Greedy, Pattern, PatternName, RegionSimplify};

/// Folds constants, erases dead code and rewrites ops into their simplest form.
///
/// It applies the folders and patterns of every linked dialect until none applies, shares constants
/// at the top of each function, and simplifies blocks.
#[derive(Pass)]
#[pass(name = "Canonicalizer", idempotent)]
#[non_exhaustive]
pub struct Canonicalize {
    /// Patterns to leave out, each by its name, its group or its dialect.
    #[option(omit_default)]
    disable_patterns: Vec<String>,
    /// The only patterns to use, named in the same way; all if empty.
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

impl Canonicalize {
    fn chosen_patterns(&self, cx: &InitContext) -> Result<Vec<Pattern>, Diagnostic> {
        let patterns = Pattern::canonical();
        let names = patterns.iter().flat_map(Pattern::names);
        let known: BTreeSet<&str> = names.flat_map(PatternName::spellings).collect();
        let lists = [
            ("disable-patterns", &self.disable_patterns),
            ("enable-patterns", &self.enable_patterns),
        ];
        for (option, names) in lists {
            if let Some(unknown) = names.iter().find(|name| !known.contains(name.as_str())) {
                let error = cx.error(option, format!("names '{unknown}', which is no pattern"));
                return Err(error.suggest(unknown, known));
            }
        }
        let is_on = |name: PatternName| {
            let is_in = |list: &[String]| name.spellings().any(|it| list.iter().any(|x| x == it));
            !is_in(&self.disable_patterns)
                && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns))
        };
        Ok(patterns.into_iter().filter_map(|pattern| pattern.retain(is_on)).collect())
    }
}

impl Run for Canonicalize {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        let takes_all = self.disable_patterns.is_empty() && self.enable_patterns.is_empty();
        self.greedy =
            if takes_all { Greedy::canonical() } else { Greedy::new(self.chosen_patterns(cx)?) };
        let limit = |option, value: i64| match value {
            -1 => Ok(None),
            0.. => Ok(Some(value.unsigned_abs())),
            _ => Err(cx.error(option, "must be a count, or -1 for no limit")),
        };
        let options = &mut self.greedy.options;
        options.max_iterations = limit("max-iterations", self.max_iterations)?;
        options.max_rewrites = limit("max-num-rewrites", self.max_num_rewrites)?;
        options.top_down = self.top_down;
        options.region_simplify = self.region_simplify;
        Ok(())
    }

    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let outcome = self.greedy.run_in(ir, cx);
        self.folded.add(outcome.folded);
        self.rewritten.add(outcome.rewritten);
        self.erased.add(outcome.erased);
        if outcome.hit_limit {
            cx.mark_unfinished();
        }
        if outcome.hit_limit && self.test_convergence {
            return Err(
                ir.error(ir.root(), "was still changing when 'canonicalize' reached a limit")
            );
        }
        Ok(())
    }
}
