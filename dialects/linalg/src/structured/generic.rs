//! `linalg.generic`, and the ops that the bodies of all structured ops use.

use ir_core::ensure;
use ir_core::ir::{
    AffineMap, AttributeValue, List, Name, OpState, Speculate, Values, VerifyResult,
};
use ir_core::prelude::*;
use ir_core::text::{Omit, OpParser, OpPrinter, ParseResult};

use super::nest::{IndexingMaps, Iterators, LoopNest, Structured};
use super::{nest_interfaces, syntax, verify};
use crate::IteratorType;
use crate::destination::{RANKED_TENSOR, SHAPED, element_of, result_types};
use crate::patterns::{copies, shapes};
use ir_interpreter::Meaning;
use ir_tensor::DestinationStyle;

ir_core::op! {
    /// A nest of loops whose maps, iterators and body are all written out.
    pub Generic = "linalg.generic" {
        operand inputs: [ANY];
        operand outputs: [SHAPED];
        result results: [RANKED_TENSOR];
        attribute indexing_maps: Vec<&'static AffineMap>;
        attribute iterator_types: Vec<IteratorType>;
        attribute doc: Option<Name>;
        attribute library_call: Option<Name>;
        region region;
        traits: SINGLE_BLOCK, RECURSIVE_EFFECTS, BUFFER_EFFECTS;
        effects: read(inputs), read(outputs), write(outputs);
        implements: Structured, Speculate, DestinationStyle, Meaning;
        parse: parse;
        print: print;
        argument_name: name_argument;
        verify: verify::verify_structured;
        patterns: shapes::erase_empty, shapes::absorb_casts, shapes::static_output, copies::erase_identity;
    }

    /// Ends the body of a structured op, with the new element of each output.
    pub Yield = "linalg.yield" {
        operand values: [ANY];
        traits: RETURN_LIKE, PURE;
        syntax: "($values^)? attr-dict (: type($values)^)?";
        verify: verify_yield;
    }

    /// The index of one loop of the structured op that it is in.
    pub Index = "linalg.index" {
        attribute dim: i64;
        result result: INDEX;
        traits: PURE, PINNED;
        syntax: "$dim attr-dict : type($result)";
        verify: verify_index;
        fold: fold_index;
    }
}

impl Generic {
    /// Makes a nest whose body gets an element of each input and output, and gives the new element
    /// of each output.
    pub fn with_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        inputs: &[Value],
        outputs: &[Value],
        maps: &[&'static AffineMap],
        iterators: &[IteratorType],
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> Self {
        let results = result_types(b, outputs);
        let op = Self::build(b, inputs, outputs, &results, maps.to_vec(), iterators.to_vec());
        Yield::fill_body(b, op.op(), body);
        op
    }
}

impl Yield {
    /// Gives a structured op that is not yet made a body that yields one value.
    pub(crate) fn imply_body<E>(
        ir: &mut IsolatedOp,
        state: &mut OpState,
        body: impl FnOnce(&mut Builder, &[Value]) -> Result<Value, E>,
    ) -> Result<(), E> {
        let region = ir.create_region();
        state.regions.push(region);
        let block = ir.append_block(region, &[]);
        let mut elements = Values::new();
        for &operand in &state.operands {
            elements.push(ir.add_argument(block, element_of(ir, operand), state.location));
        }
        let b = &mut Builder::new(ir, InsertPoint::End(block));
        b.use_location(state.location);
        let element = body(b, &elements)?;
        Self::build(b, &[element]);
        Ok(())
    }

    /// Gives a structured op a body that yields what `body` gives.
    pub(crate) fn fill_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        op: Op,
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) {
        let elements: List<Type> = b.operands(op).map(|operand| element_of(b, operand)).collect();
        b.build_block(b.region(op, 0), &elements, |b, arguments| {
            let values: Values = body(b, arguments).into_iter().collect();
            Self::build(b, &values);
        });
    }
}

impl Structured for Generic {
    fn num_inputs(&self, ir: &IsolatedOp) -> usize {
        ir.operand_group_range(*self, 0).len()
    }

    fn iterators(&self, ir: &IsolatedOp) -> Iterators {
        self.iterator_types(ir).into_iter().collect()
    }

    fn num_loops(&self, ir: &IsolatedOp) -> usize {
        ir.attribute(*self, ITERATORS).and_then(Attribute::as_array).map_or(0, <[_]>::len)
    }

    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
        self.indexing_maps(ir).into()
    }
}

nest_interfaces!(Generic);

const ITERATORS: &str = "iterator_types";

/// The attributes that come before the operands.
const LEADING: &[&str] = &["doc", "indexing_maps", ITERATORS, "library_call"];

fn parse(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let offset = p.offset();
    let leading = p.attribute()?.as_dictionary();
    let leading = leading.ok_or_else(|| p.error_at(offset, "expected a dictionary"))?;
    let iterators = leading.get(ITERATORS).and_then(parse_iterators).ok_or_else(|| {
        p.error_at(offset, r#"expected 'iterator_types', a list of "parallel" and "reduction""#)
    })?;
    state.attributes.extend(leading.iter().filter(|(key, _)| key.as_str() != ITERATORS));
    state.set(ITERATORS, iterators);
    syntax::parse_segments(p, state)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attribute_dictionary(state)?;
    }
    p.region(state, &[])?;
    state.results = p.arrow_types()?;
    Ok(())
}

/// The custom form writes iterators as strings.
fn parse_iterators(list: Attribute) -> Option<Attribute> {
    let iterator = |item: &Attribute| {
        let word = item.as_string()?.as_bytes();
        IteratorType::ALL
            .iter()
            .find(|it| it.keyword().as_bytes() == word)
            .map(|it| it.to_attribute())
    };
    let iterators: Option<List<Attribute>> = list.as_array()?.iter().map(iterator).collect();
    iterators.map(Attribute::array)
}

fn print(op: Generic, ir: &IsolatedOp, p: &mut OpPrinter) {
    let attributes = ir.attributes(op);
    let words = op.iterators(ir).into_iter().map(|it| Attribute::string(it.keyword()));
    let words = Attribute::array(words);
    let leading = attributes.iter().filter(|(key, _)| LEADING.contains(&key.as_str()));
    p.text(" ");
    p.dictionary(
        leading.map(|(key, value)| (key, if key.as_str() == ITERATORS { words } else { value })),
    );
    syntax::print_operands(op.op(), ir, op.num_inputs(ir), p);
    syntax::print_attributes(attributes, LEADING, " attrs =  ", p);
    p.text(" ");
    p.region(op.region(ir), Omit::NOTHING);
    syntax::print_results(op.op(), ir, p);
}

fn name_argument(op: Generic, ir: &IsolatedOp, argument: Value, name: &mut String) {
    name.push_str(if syntax::is_input(&op, ir, argument) { "in" } else { "out" });
}

fn enclosing(op: Op, ir: &IsolatedOp) -> Result<Box<dyn Structured>, Diagnostic> {
    let parent = ir.parent(op).and_then(|parent| ir.interface::<dyn Structured>(parent));
    parent.ok_or_else(|| "must be directly inside a structured op, such as 'linalg.generic'".into())
}

fn verify_yield(op: Op, ir: &IsolatedOp) -> VerifyResult {
    enclosing(op, ir).map(drop)
}

fn verify_index(op: Index, ir: &IsolatedOp) -> VerifyResult {
    let loops = enclosing(op.op(), ir)?.num_loops(ir);
    let dim = op.dim(ir);
    ensure!((0..loops as i64).contains(&dim), "names loop #{dim}, but is inside {loops} loops");
    Ok(())
}

/// A loop of one step has only the index 0.
fn fold_index(op: Index, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Option<Attribute> {
    /// Each index op reads all operands and loops of the nest, so there may be only so many of each.
    const MOST_READ: usize = 64;
    let parent = ir.parent(op)?;
    let loops = ir.interface::<dyn Structured>(parent)?.num_loops(ir);
    (ir.num_operands(parent).max(loops) <= MOST_READ).then_some(())?;
    let sizes = LoopNest::of(ir, parent)?.static_sizes(ir);
    (*sizes.get(op.dim(ir) as usize)? == 1).then(|| Attribute::integer(Type::INDEX, 0))
}
