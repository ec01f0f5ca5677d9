//! Constant propagation and dead code, on which the other analyses build.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lattice::Flat;
use super::propagate::propagate;
use super::solver::{Edge, Graph, Node, Place, Solution, edges_from};
use super::transfer::{ForwardFacts, SparseForward};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Attribute, Folded, Folds, IsolatedOp, LargeFold, List, Op, Retained, Traits, Value,
};
use crate::pass::{Analyses, Analysis};

/// Which values are constant, and which ops can run: sparse conditional constant propagation.
///
/// It covers an op and all isolated ops in it. Each method takes the one that has the handle.
///
/// ```
/// use ir_core::dataflow::Constants;
/// use ir_core::prelude::*;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%x: i8) -> i8 {
///        %no = arith.constant false
///        %one = arith.constant 1 : i8
///        %r = scf.if %no -> i8 { scf.yield %x : i8 } else { scf.yield %one : i8 }
///        return %r : i8
///      }",
/// )?;
/// let constants = Constants::new(&module);
/// let (_, f) = module.isolated_ops().next().unwrap();
/// let choice = f.ops_of_type::<scf::If>().next().unwrap();
/// assert_eq!(constants.get(f, f.result(choice, 0)), Some(Attribute::integer(Type::I8, 1)));
/// assert!(!constants.can_run(f, f.ops_of_type::<scf::Yield>().next().unwrap().op()));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Constants {
    pub(super) solution: Solution<Flat<Attribute>>,
    /// Folded data that no op has, since an analysis may outlast the run that computed it.
    retained: Retained,
}

impl Constants {
    /// Solves the analysis through branches, regions and calls.
    pub fn new(ir: &IsolatedOp) -> Self {
        Self::solve(&Folding { follows_calls: true, ..Folding::default() }, ir)
    }

    /// The same, but as if every function could be called with anything and return anything.
    pub fn within_functions(ir: &IsolatedOp) -> Self {
        Self::solve(&Folding::default(), ir)
    }

    fn solve(folding: &Folding, ir: &IsolatedOp) -> Self {
        Self { solution: propagate(folding, ir, None), retained: Retained::default() }
    }

    /// The constant that the value is on every path that can run.
    pub fn get(&self, ir: &IsolatedOp, value: Value) -> Option<Attribute> {
        self.solution.fact(ir, Node::Value(value))?.known().copied()
    }

    /// Whether control may get to the op.
    pub fn can_run(&self, ir: &IsolatedOp, op: Op) -> bool {
        self.solution.of(ir).is_some_and(|graph| graph.worklist.states[op].can_run)
    }

    /// The constant values of one storage, other than the results of ops with [`Traits::CONSTANT`].
    /// The order depends on the content of the IR alone, and a value may come more than once.
    pub fn discovered(&self, ir: &IsolatedOp) -> Vec<(Value, Attribute)> {
        let Some(graph) = self.solution.of(ir) else { return Vec::new() };
        let with_constant = |&value: &Value| {
            let &constant = graph.fact(Node::Value(value))?.known()?;
            let is_plain = ir.defining_op(value).is_some_and(|op| ir.has(op, Traits::CONSTANT));
            (!is_plain).then_some((value, constant))
        };
        graph.informed.iter().filter_map(with_constant).collect()
    }

    /// The code of one storage that can run.
    pub(super) fn code<'a>(&'a self, ir: &'a IsolatedOp) -> Code<'a> {
        Code { ir, graph: self.solution.of(ir).expect("the constants are those of another op") }
    }
}

impl Analysis for Constants {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, _: &mut Analyses) -> Result<Self, Diagnostic> {
        let mut constants = Self::new(ir);
        for graph in constants.solution.graphs() {
            let facts = graph.informed.iter().filter_map(|&value| graph.fact(Node::Value(value)));
            facts.filter_map(Flat::known).for_each(|&constant| constants.retained.add(constant));
        }
        Ok(constants)
    }
}

/// The control flow of one storage, less what cannot run.
#[derive(Clone, Copy)]
pub(super) struct Code<'a> {
    ir: &'a IsolatedOp,
    graph: &'a Graph<Flat<Attribute>>,
}

impl Code<'_> {
    pub(super) fn can_run(self, op: Op) -> bool {
        self.graph.worklist.states[op].can_run
    }

    /// The ops, as far as possible each after those that run before it.
    pub(super) fn ops(self) -> Vec<Op> {
        self.graph.worklist.ops.iter().copied().filter(|&op| self.can_run(op)).collect()
    }

    /// The edges that control can take from an op.
    pub(super) fn edges(self, op: Op) -> Vec<Edge> {
        let constant = |value| self.graph.fact(Node::Value(value))?.known().copied();
        let constants: List<_> = self.ir.operands(op).map(constant).collect();
        let mut edges = Vec::new();
        edges_from(self.ir, op, &constants, &mut edges);
        edges
    }

    /// Whether an edge leads to code that comes earlier, as one edge of each loop does.
    pub(super) fn goes_back(self, from: Op, edge: &Edge) -> bool {
        let position = |op| self.graph.worklist.states[op].position;
        let Place::Block(block) = edge.to else { return false };
        self.ir.first_op(block).is_some_and(|first| position(first) <= position(from))
    }
}

/// An op with more results than this is folded again only so often, and then has no constants. In
/// a loop each of its results may change the next operand, and each fold reads them all.
const MANY_RESULTS: usize = 64;
const MAX_WIDE_REVISITS: u8 = 16;

#[derive(Default)]
struct Folding {
    follows_calls: bool,
    /// What each fold of large constants gave. The key has the id of the storage, since each has a
    /// budget of its own, and no thread's timing may decide which of them pays.
    large_folds: Mutex<FxHashMap<(u64, LargeFold), Option<Attribute>>>,
}

impl Folding {
    #[inline]
    fn fold(&self, ir: &IsolatedOp, op: Op, constants: &[Option<Attribute>]) -> Option<Folds> {
        match LargeFold::of(ir, op, constants) {
            Some(key) => self.fold_once(key, ir, op, constants),
            None => ir.fold(op, constants),
        }
    }

    #[cold]
    fn fold_once(
        &self,
        key: LargeFold,
        ir: &IsolatedOp,
        op: Op,
        constants: &[Option<Attribute>],
    ) -> Option<Folds> {
        let known = || self.large_folds.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (ir.id(), key);
        if let Some(outcome) = known().get(&key) {
            return outcome.map(Folds::from);
        }
        let folds = ir.fold(op, constants);
        let outcome = match folds.as_deref() {
            None => None,
            Some(&[Folded::Constant(constant)]) => Some(constant),
            Some(_) => return folds,
        };
        known().insert(key, outcome);
        folds
    }
}

impl SparseForward for Folding {
    type Fact = Flat<Attribute>;

    #[inline]
    fn unknown(&self, _: &IsolatedOp, _: Value) -> Self::Fact {
        Flat::Unknown
    }

    #[inline(always)]
    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Self::Fact>) {
        let results = ir.results(op);
        if ir.has(op, Traits::CONSTANT) {
            return results.for_each(|result| facts.set(result, ir.constant_of(result).into()));
        }
        let is_hopeless = |result| facts.graph.fact(Node::Value(result)) == Some(&Flat::Unknown);
        if facts.is_revisit && results.clone().all(is_hopeless) {
            return;
        }
        if results.len() > MANY_RESULTS
            && facts.graph.worklist.states[op].revisits > MAX_WIDE_REVISITS
        {
            return;
        }
        let constant = |fact: &Self::Fact| fact.known().copied();
        let folds = match facts.operands() {
            [one] => self.fold(ir, op, &[constant(one)]),
            [one, two] => self.fold(ir, op, &[constant(one), constant(two)]),
            all => self.fold(ir, op, &all.iter().map(constant).collect::<List<_>>()),
        };
        let Some(folds) = folds else { return };
        // With several results, a search of the operands for each could take long.
        let operands: Option<FxHashSet<Value>> =
            (results.len() > 2).then(|| ir.operands(op).collect());
        let is_operand = |value| match &operands {
            Some(operands) => operands.contains(&value),
            None => ir.operands(op).any(|it| it == value),
        };
        for (result, &folded) in results.zip(folds.iter()) {
            let fact = match folded {
                Folded::Constant(constant) => Flat::Known(constant),
                Folded::Value(value) if is_operand(value) => facts[value],
                // The op is not visited again when the fact of any other value grows.
                Folded::Value(value) => ir.constant_of(value).into(),
            };
            facts.set(result, fact);
        }
    }

    #[inline]
    fn constant(&self, _: &IsolatedOp, _: Value, fact: &Self::Fact) -> Option<Attribute> {
        fact.known().copied()
    }

    fn follows_calls(&self, _: &IsolatedOp) -> bool {
        self.follows_calls
    }
}
