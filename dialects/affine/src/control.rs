//! Loops and conditionals.

use std::ops::Range;

use ir_core::dialects::memref::AtomicKind;
use ir_core::ensure;
use ir_core::ir::{
    AffineMap, AttributeValue, Carry, DenseElements, IntegerSet, Loop, RegionFlow, Signedness,
    TypeKind, Values, VerifyResult,
};
use ir_core::prelude::*;

use crate::maps::{slots, value_map, verify_inputs};
use crate::simplify::{regions, simplify_maps};
use crate::{ValueMap, syntax};

ir_core::op! {
    template Structured {
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK, PLACED_OPERANDS;
        implements: RegionFlow;
        patterns: simplify_maps;
    }

    /// Counts from the greatest result of one map up to the least of another, which it leaves out.
    ///
    /// The body takes the count and the values that are carried around the loop.
    pub For = "affine.for": Structured {
        attribute lower_map as "lowerBoundMap": &'static AffineMap;
        operand lower_operands: [INDEX];
        attribute upper_map as "upperBoundMap": &'static AffineMap;
        operand upper_operands: [INDEX];
        attribute step: Step;
        /// What is carried into the first iteration.
        operand inits: [ANY];
        result results: [ANY];
        region region;
        traits: ALLOCATION_SCOPE, SEQUENTIAL;
        implements: Carry, Loop;
        syntax: "block-args($region) = custom<syntax::LowerBound>($lower_map, $lower_operands) \
            to custom<syntax::UpperBound>($upper_map, $upper_operands) custom<Step>($step) \
            (iter_args(block-inits($region, $inits)) arrow-list($inits, $results))? \
            $region attr-dict";
        terminator: Yield;
        verify: verify_for;
        patterns: regions::drop_idle_loop, regions::inline_single_trip,
            regions::forward_carried_values;
    }

    /// Runs the first region if its operands are in a set, or else the second, which may be empty
    /// if there are no results.
    pub If = "affine.if": Structured {
        attribute condition: &'static IntegerSet;
        /// The dimensions, and then the symbols.
        operand operands: [INDEX];
        result results: [ANY];
        region then_region;
        region else_region;
        traits: NO_REGION_ARGUMENTS, SEQUENTIAL;
        implements: Carry;
        syntax: "custom<syntax::Condition>($condition, $operands) arrow-types($results) \
            $then_region (else $else_region)? attr-dict";
        terminator: Yield;
        verify: verify_if;
        patterns: regions::inline_known_arm, regions::drop_empty_else;
    }

    /// A nest of loops whose iterations may run in any order, or at once. Each result combines
    /// what all of them yield.
    ///
    /// [`bounds`](Self::bounds) gives the maps of each loop.
    pub Parallel = "affine.parallel": Structured {
        attribute lower_map as "lowerBoundsMap": &'static AffineMap;
        attribute lower_groups as "lowerBoundsGroups": Groups;
        attribute upper_map as "upperBoundsMap": &'static AffineMap;
        attribute upper_groups as "upperBoundsGroups": Groups;
        /// Those of the lower map, and then those of the upper one.
        operand operands: [INDEX];
        attribute steps: Vec<i64>;
        attribute reductions: Vec<AtomicKind>;
        result results: [ANY];
        region region;
        traits: ALLOCATION_SCOPE;
        implements: Loop;
        parse: syntax::parse_parallel;
        print: syntax::print_parallel;
        verify: verify_parallel;
    }

    /// Hands values to the op around it.
    pub Yield = "affine.yield" {
        operand operands: [ANY];
        traits: RETURN_LIKE, PURE;
        parent: For, If, Parallel;
        syntax: "attr-dict ($operands : type($operands))?";
    }
}

/// What a [`For`] adds to its count in each iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub i64);

impl AttributeValue for Step {
    const DESCRIPTION: &str = "an index that is not negative";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.as_i64().filter(|&it| it >= 0 && attribute.ty() == Some(Type::INDEX)).map(Self)
    }

    fn to_attribute(self) -> Attribute {
        Attribute::integer(Type::INDEX, self.0)
    }
}

/// For each loop of a [`Parallel`], how many results of a map make up its bound.
#[derive(Clone, Copy, Debug)]
pub struct Groups(&'static DenseElements);

impl Groups {
    /// Groups of these sizes.
    pub fn new(sizes: &[usize]) -> Self {
        let ty = Type::tensor(&[sizes.len() as i64], Type::I32);
        let bytes = sizes.iter().flat_map(|&size| (size as i32).to_le_bytes()).collect();
        let sizes = DenseElements::from_bytes(ty, bytes).expect("each size has four bytes");
        Self(Attribute::from(sizes).as_dense_elements().expect("they are dense"))
    }

    /// The size of each group.
    pub fn sizes(self) -> impl Iterator<Item = usize> {
        self.0.values().map(|size| size.as_i64().and_then(|it| it.try_into().ok()).unwrap_or(0))
    }

    /// Which results are in the group at a position, unless that is costly to find.
    pub(crate) fn range(self, position: usize) -> Option<Range<usize>> {
        /// Only so many groups of unequal sizes are added up, since each user of a count may ask.
        const MAX_SUMMED: usize = 32;
        if self.0.is_splat() {
            let size = self.sizes().next()?;
            return Some(position * size..(position + 1) * size);
        }
        let size = self.sizes().take(MAX_SUMMED).nth(position)?;
        let start = self.sizes().take(position).sum();
        Some(start..start + size)
    }
}

impl AttributeValue for Groups {
    const DESCRIPTION: &str = "dense elements of i32";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.as_dense_elements().filter(|it| it.ty().element() == Some(Type::I32)).map(Self)
    }

    fn to_attribute(self) -> Attribute {
        self.0.to_attribute()
    }
}

impl For {
    /// Makes a loop over `[lower, upper]`. The body gets the induction variable and the
    /// loop-carried values, which start as `inits`, and gives those of the next iteration.
    pub fn with_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        [lower, upper]: [ValueMap; 2],
        step: i64,
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> R,
    ) -> Self {
        let mut types = b.types_of(inits);
        let [from, to] = [lower.map, upper.map].map(AffineMap::intern);
        let op =
            Self::build(b, from, &lower.operands, to, &upper.operands, Step(step), inits, &types);
        types.insert(0, Type::INDEX);
        b.build_block(op.region(b), &types, |b, arguments| {
            let next: Values = body(b, arguments[0], &arguments[1..]).into_iter().collect();
            Yield::build(b, &next);
        });
        op
    }

    /// The lower and the upper bound.
    pub fn bounds(self, ir: &IsolatedOp) -> [ValueMap; 2] {
        [0, 1].map(|side| value_map(ir, self, side))
    }

    /// The block that runs in each iteration.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        ir.entry_block(self.region(ir)).expect("a valid loop has a body")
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

impl Parallel {
    /// The lower and the upper bound of each loop, as a [`For`] has them. Each has only the operands
    /// that it uses.
    pub fn bounds(self, ir: &IsolatedOp) -> Vec<[ValueMap; 2]> {
        let slots = slots(ir, self);
        let split = |side: usize, groups: Groups| {
            let mut end = 0;
            let group = |size| {
                end += size;
                slots[side].part(ir, self.op(), end - size..end)
            };
            groups.sizes().map(group).collect::<Vec<_>>()
        };
        let lower = split(0, self.lower_groups(ir));
        lower.into_iter().zip(split(1, self.upper_groups(ir))).map(Into::into).collect()
    }

    /// The block that runs in each iteration, whose arguments are the counts.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        ir.entry_block(self.region(ir)).expect("a valid loop has a body")
    }
}

/// Checks that the region has these arguments, and yields the op's results.
fn verify_region(ir: &IsolatedOp, op: Op, region: Region, arguments: &[Type]) -> VerifyResult {
    let block = ir.entry_block(region).ok_or("needs a block in its region")?;
    let given: Vec<Type> = ir.argument_types(block).collect();
    ensure!(given == arguments, "needs a body that takes {arguments:?}, but it takes {given:?}");
    let end = ir.last_op(block).filter(|&end| ir.is::<Yield>(end));
    let end = end.ok_or("needs a region that ends in 'affine.yield'")?;
    let given: Vec<Type> = ir.operand_types(end).collect();
    let results: Vec<Type> = ir.result_types(op).collect();
    ensure!(given == results, "has the results {results:?}, but yields {given:?}");
    Ok(())
}

fn verify_for(op: For, ir: &IsolatedOp) -> VerifyResult {
    let mut types = ir.types_of(&op.inits(ir));
    verify_inputs(ir, op.op(), types.len())?;
    ensure!(
        op.lower_operands(ir).len() == op.lower_map(ir).num_inputs(),
        "needs an operand for each dimension and symbol of its lower bound"
    );
    let are_bounds = [op.lower_map(ir), op.upper_map(ir)].iter().all(|it| !it.results.is_empty());
    ensure!(are_bounds, "needs at least one result in the map of each bound");
    ensure!(
        ir.result_types(op.op()).eq(types.iter().copied()),
        "needs a result of the type of each loop-carried value"
    );
    types.insert(0, Type::INDEX);
    verify_region(ir, op.op(), op.region(ir), &types)
}

fn verify_if(op: If, ir: &IsolatedOp) -> VerifyResult {
    verify_inputs(ir, op.op(), 0)?;
    verify_region(ir, op.op(), op.then_region(ir), &[])?;
    if ir.entry_block(op.else_region(ir)).is_some() {
        return verify_region(ir, op.op(), op.else_region(ir), &[]);
    }
    ensure!(ir.num_results(op) == 0, "has results, and so needs an 'else'");
    Ok(())
}

fn verify_parallel(op: Parallel, ir: &IsolatedOp) -> VerifyResult {
    verify_inputs(ir, op.op(), 0)?;
    let loops = op.steps(ir).len();
    let lower = ("lower", op.lower_map(ir), op.lower_groups(ir));
    for (side, map, groups) in [lower, ("upper", op.upper_map(ir), op.upper_groups(ir))] {
        let given = groups.0.len();
        ensure!(given == loops as u64, "has {given} {side} bounds for {loops} steps");
        ensure!(groups.sizes().all(|size| size > 0), "needs a result in each {side} bound");
        let needed: usize = groups.sizes().sum();
        let given = map.results.len();
        ensure!(given == needed, "has {given} results in its {side} map, but needs {needed}");
    }
    let reductions = op.reductions(ir);
    ensure!(reductions.len() == ir.num_results(op), "needs a reduction for each result");
    for (kind, ty) in reductions.into_iter().zip(ir.result_types(op.op())) {
        ensure!(can_reduce(kind, ty), "cannot reduce '{ty}' with '{}'", kind.keyword());
    }
    verify_region(ir, op.op(), op.region(ir), &vec![Type::INDEX; loops])
}

fn can_reduce(kind: AtomicKind, ty: Type) -> bool {
    use AtomicKind::*;
    let sign = if let TypeKind::Integer(_, sign) = ty.kind() { Some(*sign) } else { None };
    match kind {
        Assign => true,
        AddF | MulF | MaximumF | MinimumF => ty.is_float(),
        AddI | MulI | AndI | OrI => sign.is_some(),
        MaxS | MinS => sign == Some(Signedness::Signed),
        MaxU | MinU => sign == Some(Signedness::Unsigned),
        _ => false,
    }
}
