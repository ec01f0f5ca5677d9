//! Structured control flow: conditionals and loops whose bodies are regions.

mod bounds;
mod flow;
mod patterns;
mod syntax;
mod trips;
mod verify;

use self::patterns::{choice, combine, counted, nest, repeat};
use crate::dialects::extent::{Extent, Extents};
use crate::ir::{
    Attribute, Block, Carry, ConstantOperands, IsolatedOp, Loop, Region, RegionFlow, Shape,
    TypeConstraint, TypeKind, Value, Values,
};

crate::dialect!("scf");

const RANKED_TENSOR: TypeConstraint = TypeConstraint::new("a ranked tensor", |ty| {
    matches!(ty.kind(), TypeKind::Tensor { shape: Some(_), .. })
});

crate::op! {
    /// Runs one of two regions. The second may be empty if there are no results.
    pub If = "scf.if" {
        operand condition: I1;
        result results: [ANY];
        region then_region;
        region else_region;
        traits: RECURSIVE_EFFECTS, SPECULATABLE, SINGLE_BLOCK, NO_REGION_ARGUMENTS, SEQUENTIAL;
        implements: RegionFlow, Carry;
        syntax: "$condition arrow-list($results) $then_region (else $else_region)? attr-dict";
        terminator: Yield;
        verify: verify::r#if;
        patterns: choice::inline_known_arm, choice::drop_unused_results, choice::forward_results,
            choice::drop_empty_else, choice::swap_negated_arms, choice::propagate_condition,
            choice::select_results, combine::merge_adjacent_ifs, combine::merge_nested_ifs,
            choice::speculate_tiny_arms;
    }

    /// Runs the region of the case that equals an index, or else the default one.
    pub IndexSwitch = "scf.index_switch" {
        operand index: INDEX;
        attribute cases: Shape;
        result results: [ANY];
        region default_region;
        regions case_regions;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, NO_REGION_ARGUMENTS, SEQUENTIAL;
        implements: RegionFlow, Carry;
        syntax: "$index attr-dict \
            custom<syntax::Cases>(type($results), $cases, $default_region, $case_regions)";
        after_parse: syntax::add_yields;
        verify: verify::index_switch;
        patterns: choice::inline_known_case, choice::drop_unused_results, choice::forward_results;
    }

    /// Runs a region once, which lets several blocks stand where only one may.
    pub ExecuteRegion = "scf.execute_region" {
        result results: [ANY];
        /// Keeps the region from being merged into the one around it.
        flag no_inline;
        region region;
        traits: RECURSIVE_EFFECTS, NO_REGION_ARGUMENTS, SEQUENTIAL;
        implements: RegionFlow, Carry;
        syntax: "arrow-types($results) (no_inline$no_inline)? $region attr-dict";
        verify: verify::execute_region;
        patterns: choice::inline_single_block, choice::inline_blocks, choice::drop_unused_results,
            choice::forward_results;
    }

    /// Counts from a lower bound up to an upper one, which it leaves out, in positive steps.
    ///
    /// The body takes the count and the values that are carried around the loop.
    pub For = "scf.for" {
        operand lower_bound: INTEGER;
        operand upper_bound = lower_bound;
        operand step = lower_bound;
        /// What is carried into the first iteration.
        operand inits: [ANY];
        result results: [ANY];
        /// Whether the bounds and the step are unsigned.
        flag unsigned as "unsignedCmp";
        region region;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, ALLOCATION_SCOPE, SEQUENTIAL;
        implements: RegionFlow, Carry, Loop;
        syntax: "(unsigned$unsigned)? block-args($region, $lower_bound) = $lower_bound \
            to $upper_bound step $step \
            (iter_args(block-inits($region, $inits)) arrow-list($inits, $results))? \
            custom<syntax::CountType>(type($lower_bound)) $region attr-dict";
        terminator: Yield;
        verify: verify::r#for;
        patterns: counted::inline_short_loop, counted::forward_carried_values,
            counted::drop_dead_carried_values;
    }

    /// Runs `before`, which ends in a [`Condition`], and while that holds `after` and `before` again.
    pub While = "scf.while" {
        operand inits: [ANY];
        result results: [ANY];
        region before;
        region after;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, SEQUENTIAL;
        implements: RegionFlow, Carry, Loop;
        syntax: "((block-inits($before, $inits)))? : signature($inits, $results) $before \
            do $after attr-dict-with-keyword";
        verify: verify::r#while;
        patterns: repeat::inline_failing_test, repeat::forward_carried_values,
            repeat::drop_dead_carried_values, repeat::propagate_condition, repeat::sink_guarded_ops;
    }

    /// Passes values on to the `after` region of a [`While`] or, if false, out of the loop.
    pub Condition = "scf.condition" {
        operand condition: I1;
        operand operands: [ANY];
        traits: TERMINATOR, PURE;
        parent: While;
        syntax: "($condition) attr-dict ($operands : type($operands))?";
    }

    /// Hands values to the op around it.
    pub Yield = "scf.yield" {
        operand operands: [ANY];
        traits: RETURN_LIKE, PURE;
        parent: ExecuteRegion, For, If, IndexSwitch, While;
        syntax: "attr-dict ($operands : type($operands))?";
    }

    /// A nest of loops whose iterations may run in any order, or at once.
    pub Parallel = "scf.parallel" {
        operand lower_bounds: [INDEX];
        operand upper_bounds: [INDEX];
        operand steps: [INDEX];
        /// Where each reduction starts.
        operand inits: [ANY];
        result results: [ANY];
        region region;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, ALLOCATION_SCOPE;
        implements: RegionFlow, Loop, ConstantOperands;
        syntax: "`` (block-args($region)) = ($lower_bounds) to ($upper_bounds) step ($steps) \
            (init ($inits) arrow-types($inits, $results))? $region attr-dict";
        after_parse: syntax::add_reduce;
        verify: verify::parallel;
        patterns: nest::drop_short_dimensions, nest::merge_nests;
    }

    /// Ends an iteration of a [`Parallel`], and combines each operand into a result by a region.
    pub Reduce = "scf.reduce" {
        operand operands: [ANY];
        regions reductions;
        traits: TERMINATOR, RECURSIVE_EFFECTS, SINGLE_BLOCK;
        parent: Parallel;
        syntax: "``(($operands^ : type($operands)) $reductions):( )? attr-dict";
        verify: verify::reduce;
    }

    /// Gives the combination of a reduction's two arguments.
    pub ReduceReturn = "scf.reduce.return" {
        operand value: ANY;
        traits: TERMINATOR, PURE;
        parent: Reduce;
        syntax: "$value attr-dict : type($value)";
    }

    /// Runs its body on a grid of threads, which each write a part of the shared tensors.
    ///
    /// [`dimensions`](Self::dimensions) joins the static bounds with the dynamic ones.
    pub Forall = "scf.forall" {
        operand dynamic_lower_bounds: [INDEX];
        operand dynamic_upper_bounds: [INDEX];
        operand dynamic_steps: [INDEX];
        attribute static_lower_bounds as "staticLowerBound": Shape;
        attribute static_upper_bounds as "staticUpperBound": Shape;
        attribute static_steps as "staticStep": Shape;
        operand outputs: [RANKED_TENSOR];
        /// An array that names the processing unit of each dimension.
        attribute mapping: Option<Attribute>;
        result results: [ANY];
        region region;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, ALLOCATION_SCOPE;
        implements: RegionFlow, Loop;
        syntax: "`` (block-args($region)) custom<syntax::Grid>( \
                $dynamic_lower_bounds, $static_lower_bounds, \
                $dynamic_upper_bounds, $static_upper_bounds, $dynamic_steps, $static_steps) \
            (shared_outs(block-inits($region, $outputs)) arrow-list($outputs, $results))? \
            $region attr-dict";
        terminator: InParallel;
        verify: verify::forall;
        patterns: nest::make_bounds_static, nest::drop_short_grid_dimensions,
            nest::drop_unwritten_outputs;
    }

    /// Ends a [`Forall`], and holds the ops that put a thread's part into the shared tensors.
    pub InParallel = "scf.forall.in_parallel" {
        region region;
        traits: TERMINATOR, PURE, GRAPH_REGIONS, NO_TERMINATOR;
        parent: Forall;
        syntax: "$region attr-dict";
        verify: verify::in_parallel;
    }
}

/// An op that may stand in an [`InParallel`], as `tensor.parallel_insert_slice` does.
#[crate::interface]
pub trait WritesShared {
    /// The argument of the [`Forall`]'s body that stands for the tensor that it writes to.
    fn shared_output(&self, ir: &IsolatedOp) -> Value;
}

impl If {
    fn arms(self, ir: &IsolatedOp) -> [Region; 2] {
        [self.then_region(ir), self.else_region(ir)]
    }
}

impl For {
    /// How often the body runs, if that is known.
    pub fn trip_count(self, ir: &IsolatedOp) -> Option<u64> {
        let bounds = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        trips::trip_count(ir, bounds, self.unsigned(ir))
    }

    /// The block that runs in each iteration.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        block(ir, self.region(ir))
    }

    /// The count, as the body sees it.
    pub fn induction_variable(self, ir: &IsolatedOp) -> Value {
        ir.argument(self.body(ir), 0)
    }

    /// The carried values, as the body sees them.
    pub fn carried(self, ir: &IsolatedOp) -> Values {
        ir.arguments(self.body(ir)).skip(1).collect()
    }
}

impl While {
    /// The op that ends the `before` region.
    pub fn condition(self, ir: &IsolatedOp) -> Condition {
        ir.cast(terminator(ir, self.before(ir))).expect("a valid loop has a condition")
    }
}

impl Parallel {
    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, ir: &IsolatedOp) -> [Values; 3] {
        [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)]
    }

    /// The block that runs in each iteration, whose arguments are the counts.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        block(ir, self.region(ir))
    }
}

impl Forall {
    /// The block that each thread runs, whose arguments are the counts and then the shared tensors.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        block(ir, self.region(ir))
    }

    /// The lower bound, upper bound and step of each dimension.
    pub fn dimensions(self, ir: &IsolatedOp) -> Vec<[Extent; 3]> {
        let [lower, upper, step] = self.bound_lists(ir);
        let all = lower.iter().zip(upper.iter()).zip(step.iter());
        all.map(|((lower, upper), step)| [lower, upper, step]).collect()
    }

    fn bound_lists(self, ir: &IsolatedOp) -> [Extents; 3] {
        [
            Extents::new(&self.static_lower_bounds(ir), self.dynamic_lower_bounds(ir)),
            Extents::new(&self.static_upper_bounds(ir), self.dynamic_upper_bounds(ir)),
            Extents::new(&self.static_steps(ir), self.dynamic_steps(ir)),
        ]
    }
}

/// The one block of a region of a valid op.
fn block(ir: &IsolatedOp, region: Region) -> Block {
    ir.entry_block(region).expect("a valid op's region has a block")
}

/// The op that ends that block.
fn terminator(ir: &IsolatedOp, region: Region) -> crate::ir::Op {
    ir.last_op(block(ir, region)).expect("a valid block has a terminator")
}
