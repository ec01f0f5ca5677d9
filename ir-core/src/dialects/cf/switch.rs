//! The branch with any number of edges.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Counts, first_edge_end, patterns, syntax};
use crate::ensure;
use crate::ir::{
    Attribute, AttributeKind, Block, Branch, Builder, DenseElements, IsolatedOp, OpState, OpType,
    Type, TypeConstraint, TypeKind, Value, Values, VerifyResult,
};

const ANY_INTEGER: TypeConstraint =
    TypeConstraint::new("an integer", |ty| matches!(ty.kind(), TypeKind::Integer(..)));

crate::op! {
    /// Goes to the block of the first case that equals the flag, or else to the default one.
    ///
    /// [`with_cases`](Self::with_cases) makes one, and [`cases`](Self::cases) reads it.
    pub Switch = "cf.switch" {
        operand flag: ANY_INTEGER;
        successor default_destination;
        operand default_operands: [ANY];
        successors case_destinations;
        /// The operands of all cases, one case after another.
        operand case_operands: [ANY];
        /// How many operands each case has.
        attribute case_operand_segments: Counts;
        /// Dense integers of the flag's type, one for each case.
        attribute case_values: Option<Attribute>;
        traits: TERMINATOR, PURE;
        implements: Branch;
        parse: syntax::parse_switch;
        print: syntax::print_switch;
        verify: verify;
        patterns: patterns::take_known_edge, patterns::follow_earlier_case,
            patterns::skip_empty_cases, patterns::drop_needless_cases;
    }
}

/// A block to go to, and the values for its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Where control goes.
    pub block: Block,
    /// What it takes along.
    pub values: Values,
}

impl From<Block> for Edge {
    fn from(block: Block) -> Self {
        Self { block, values: Values::new() }
    }
}

impl Switch {
    /// Makes a switch and inserts it. Each case is an integer of the flag's type, and its edge.
    #[track_caller]
    pub fn with_cases(
        b: &mut Builder,
        flag: Value,
        default: &Edge,
        cases: &[(Attribute, Edge)],
    ) -> Self {
        let mut state = b.state(Self::op_name());
        describe(&mut state, flag, b.type_of(flag), default, cases);
        Self::from_op_unchecked(b.create(state))
    }

    /// The edge that is taken if no case is.
    pub fn default(self, ir: &IsolatedOp) -> Edge {
        Edge { block: self.default_destination(ir), values: self.default_operands(ir) }
    }

    /// The value and the edge of each case.
    pub fn cases(self, ir: &IsolatedOp) -> impl Iterator<Item = (Attribute, Edge)> {
        let mut operands = ir.operands(self.op()).skip(self.cases_start(ir));
        let counts = self.case_operand_segments(ir).as_slice();
        let edges = ir.successors(self.op()).skip(1).enumerate();
        self.values(ir).zip(edges.map(move |(case, block)| Edge {
            block,
            values: operands.by_ref().take(counts[case] as usize).collect(),
        }))
    }

    fn cases_start(self, ir: &IsolatedOp) -> usize {
        first_edge_end(ir, self.op())
    }

    pub(super) fn values(self, ir: &IsolatedOp) -> impl Iterator<Item = Attribute> + use<> {
        let values = self.case_values(ir).and_then(Attribute::as_dense_elements);
        values.into_iter().flat_map(|values| (0..).map_while(|index| values.get(index)))
    }
}

/// Gives the state of a switch its operands, successors and attributes.
#[track_caller]
pub(super) fn describe(
    state: &mut OpState,
    flag: Value,
    ty: Type,
    default: &Edge,
    cases: &[(Attribute, Edge)],
) {
    state.operands.push(flag);
    for edge in std::iter::once(default).chain(cases.iter().map(|(_, edge)| edge)) {
        state.successors.push(edge.block);
        state.operands.extend_from_slice(&edge.values);
    }
    let counts = cases.iter().map(|(_, edge)| edge.values.len());
    state.set_operand_segments([1, default.values.len(), counts.clone().sum()]);
    let counts = Attribute::dense_array(Type::I32, counts.map(|count| count as i64));
    state.set("case_operand_segments", counts);
    if !cases.is_empty() {
        let shape = [cases.len() as i64][..].into();
        let scalable = [false][..].into();
        let vector = Type::new(TypeKind::Vector { shape, scalable, element: ty });
        let values = DenseElements::new_unlimited(vector, cases.iter().map(|(value, _)| *value));
        let values = values.expect("a case's value must be an integer of the flag's type");
        state.set("case_values", Attribute::new(AttributeKind::DenseElements(values)));
    }
}

impl Branch for Switch {
    fn successor_operands(&self, ir: &IsolatedOp, successor: usize) -> Range<usize> {
        let all = self.cases_start(ir)..ir.num_operands(*self);
        if successor == 0 {
            return 1..all.start;
        }
        if all.is_empty() {
            return all;
        }
        let counts = self.case_operand_segments(ir);
        let start = all.start + sum_before(counts, successor - 1);
        start..start + counts.as_slice()[successor - 1] as usize
    }

    fn set_successor_operands(&self, ir: &mut IsolatedOp, successor: usize, values: &[Value]) {
        if successor == 0 {
            return self.set_default_operands(ir, values);
        }
        let old = self.successor_operands(ir, successor);
        let first = self.cases_start(ir);
        let mut operands = self.case_operands(ir).into_vec();
        operands.splice(old.start - first..old.end - first, values.iter().copied());
        self.set_case_operands(ir, &operands);
        let mut counts = self.case_operand_segments(ir).as_slice().to_vec();
        counts[successor - 1] = values.len() as i64;
        self.set_case_operand_segments(ir, counts.into_iter().collect());
    }

    fn set_all_successor_operands(&self, ir: &mut IsolatedOp, lists: &[Values]) {
        self.set_default_operands(ir, &lists[0]);
        self.set_case_operands(ir, &lists[1..].iter().flatten().copied().collect::<Values>());
        let counts = lists[1..].iter().map(|values| values.len() as i64);
        self.set_case_operand_segments(ir, counts.collect());
    }

    fn taken_successor(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Option<usize> {
        let flag = operands[0].filter(|flag| flag.as_int().is_some())?;
        Some(self.values(ir).position(|value| value == flag).map_or(0, |case| case + 1))
    }
}

/// Passes ask about each edge of a switch, so the sums of the latest long lists are kept.
fn sum_before(list: Counts, index: usize) -> usize {
    const SHORT: usize = 64;
    const MAX_KEPT: usize = 16;
    thread_local!(static SUMS: RefCell<FxHashMap<Counts, Vec<i64>>> = RefCell::default());
    let counts = list.as_slice();
    if index < SHORT {
        return counts[..index].iter().sum::<i64>() as usize;
    }
    SUMS.with_borrow_mut(|known| {
        if known.len() > MAX_KEPT {
            known.clear();
        }
        let sums = known.entry(list).or_insert_with(|| {
            counts.iter().scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect()
        });
        sums[index] as usize
    })
}

fn verify(switch: Switch, ir: &IsolatedOp) -> VerifyResult {
    let cases = ir.num_successors(switch) - 1;
    let counts = switch.case_operand_segments(ir).as_slice();
    let operands = ir.num_operands(switch) - switch.cases_start(ir);
    ensure!(
        counts.len() == cases
            && counts.iter().all(|&count| count >= 0)
            && counts.iter().sum::<i64>() == operands as i64,
        "needs 'case_operand_segments' to share {operands} operands among {cases} cases"
    );
    let Some(values) = switch.case_values(ir) else {
        ensure!(cases == 0, "has {cases} cases, but no 'case_values'");
        return Ok(());
    };
    let flag = ir.type_of(switch.flag(ir));
    let Some(dense) = values.as_dense_elements().filter(|all| all.ty().element() == Some(flag))
    else {
        return Err(
            format!("needs dense '{flag}' case values like its flag, but has {values}").into()
        );
    };
    ensure!(dense.len() == cases as u64, "has {cases} cases, but {} case values", dense.len());
    Ok(())
}
