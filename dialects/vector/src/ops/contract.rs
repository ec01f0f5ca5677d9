//! Sums of products: contractions and outer products.

use ir_core::ensure;
use ir_core::ir::{
    AffineKind, AffineMap, Attribute, AttributeValue, Dictionary, IsolatedOp, List, Name, OpState,
    Type, VerifyResult,
};
use ir_core::text::{OpParser, OpPrinter, ParseResult};

use super::{CombiningKind, IteratorType};
use crate::types::{
    Dim, NOT_0D, dims, element, gives, is_integer, is_scalable, is_vector, rank, same_element,
    vector_of,
};

const ITERATOR_TYPES: &str = "iterator_types";

/// The attributes that a contraction has before its operands.
const LEADING: [&str; 3] = ["indexing_maps", ITERATOR_TYPES, "kind"];

ir_core::op! {
    /// Runs a nest of loops, and combines each product of an element of `lhs` and one of `rhs`
    /// with an element of `acc`. Narrower operands are extended first, integers with their sign.
    pub Contract = "vector.contract" {
        operand lhs: NOT_0D;
        operand rhs: NOT_0D;
        operand acc: ANY;
        /// For `lhs`, `rhs` and `acc`, the loop that each dimension follows.
        attribute indexing_maps: Vec<&'static AffineMap>;
        attribute iterator_types: Vec<IteratorType>;
        attribute kind: CombiningKind = CombiningKind::Add;
        result result = acc;
        traits: PURE;
        parse: parse_contract;
        print: print_contract;
        verify: verify_contract;
    }

    /// The product of each element of `lhs` and each of `rhs`, which may be a scalar, combined
    /// with `acc` if that is given.
    pub OuterProduct = "vector.outerproduct" {
        operand lhs: NOT_0D;
        operand rhs: ANY;
        operand acc: Option<NOT_0D>;
        attribute kind: CombiningKind = CombiningKind::Add;
        result result: NOT_0D;
        traits: PURE;
        parse: parse_outer_product;
        print: print_outer_product;
        verify: verify_outer_product;
    }
}

impl Contract {
    /// For `lhs`, `rhs` and `acc`, the number of the loop that each dimension follows.
    pub fn loops(self, ir: &IsolatedOp) -> Vec<Vec<usize>> {
        self.indexing_maps(ir).into_iter().filter_map(loops_of).collect()
    }

    /// The extent of each loop.
    pub(crate) fn extents(self, ir: &IsolatedOp) -> List<Dim> {
        let mut extents = List::from_elem(Dim::UNIT, self.iterator_types(ir).len());
        for (loops, ty) in self.loops(ir).into_iter().zip(ir.operand_types(self.op())).take(2) {
            loops.into_iter().zip(dims(ty)).for_each(|(at, dim)| extents[at] = dim);
        }
        extents
    }
}

/// The results of a map, if they are distinct dimensions.
fn loops_of(map: &AffineMap) -> Option<Vec<usize>> {
    let mut seen = vec![false; map.dimensions as usize];
    let mut loops = Vec::new();
    for result in &map.results {
        let AffineKind::Dimension(at) = result.kind() else { return None };
        if std::mem::replace(seen.get_mut(at as usize)?, true) {
            return None;
        }
        loops.push(at as usize);
    }
    (map.symbols == 0).then_some(loops)
}

fn parse_contract(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let start = p.offset();
    let leading = p.attribute()?.as_dictionary();
    let leading = leading.ok_or_else(|| p.error_at(start, "expected a dictionary"))?;
    let words = leading.get(ITERATOR_TYPES).and_then(Vec::<Name>::from_attribute);
    let named =
        |word: Name| IteratorType::ALL.iter().copied().find(|it| it.keyword() == word.as_str());
    let iterators: Option<Vec<_>> = words.and_then(|words| words.into_iter().map(named).collect());
    let message = r#"expected 'iterator_types', an array of "parallel" and "reduction""#;
    let iterators = iterators.ok_or_else(|| p.error_at(start, message))?;
    state.attributes.extend(leading.with(ITERATOR_TYPES, iterators.to_attribute()).iter());
    let operands = p.operands()?;
    p.attribute_dictionary(state)?;
    p.expect(":")?;
    let mut types = p.types()?;
    p.expect("into")?;
    let result = p.ty()?;
    types.push(result);
    state.results.push(result);
    p.resolve_all(&operands, &types, state)
}

fn print_contract(op: Contract, ir: &IsolatedOp, p: &mut OpPrinter) {
    let words = op.iterator_types(ir).into_iter().map(|it| Attribute::string(it.keyword()));
    let maps = op.indexing_maps(ir).to_attribute();
    let values = [maps, Attribute::array(words), op.kind(ir).to_attribute()];
    p.text(" ");
    p.dictionary(LEADING.map(Name::new).into_iter().zip(values));
    p.text(" ");
    p.values(ir.operands(op.op()));
    p.attribute_dictionary(op, &LEADING);
    p.text(" : ");
    p.types_of([op.lhs(ir), op.rhs(ir)]);
    p.text(" into ");
    p.types_of([op.result(ir)]);
}

fn verify_contract(op: Contract, ir: &IsolatedOp) -> VerifyResult {
    let types = ir.types_of(&[op.lhs(ir), op.rhs(ir), op.acc(ir)]);
    same_element(types[0], types[1])?;
    let scalar = types[0].scalar();
    let has_sign = is_integer(scalar) && scalar != Type::INDEX && !scalar.is_signless_integer();
    ensure!(!has_sign, "needs signless integers, but has '{scalar}'");
    let maps = op.indexing_maps(ir);
    let iterators = op.iterator_types(ir);
    ensure!(maps.len() == 3, "needs 3 indexing maps, but has {}", maps.len());
    // For each loop, its size in each operand that follows it.
    let mut sizes = vec![[None; 3]; iterators.len()];
    for (index, (map, &ty)) in maps.into_iter().zip(&types).enumerate() {
        let fits = map.dimensions as usize == iterators.len();
        ensure!(fits, "indexing map #{index} must take one dimension for each iterator");
        let loops = loops_of(map).filter(|loops| loops.len() == rank(ty)).ok_or_else(|| {
            format!("indexing map #{index} must give another loop for each dimension of '{ty}'")
        })?;
        loops.into_iter().zip(dims(ty)).for_each(|(at, dim)| sizes[at][index] = Some(dim.size));
    }
    let mut contracted = 0;
    let mut kept = 0;
    for (index, (&iterator, [lhs, rhs, acc])) in iterators.iter().zip(sizes).enumerate() {
        let size = lhs.or(rhs).ok_or_else(|| format!("loop #{index} is in neither factor"))?;
        let agree = [rhs, acc].into_iter().flatten().all(|other| other == size);
        ensure!(agree, "needs one size in all dimensions that follow loop #{index}");
        if iterator == IteratorType::Reduction && lhs == rhs {
            contracted += 1;
        } else {
            kept += 1;
        }
    }
    ensure!(contracted > 0, "needs a reduction loop that both factors follow");
    let wanted = if kept > 0 { "a vector" } else { "a scalar" };
    ensure!(is_vector(types[2]) == (kept > 0), "must give {wanted}, but gives '{}'", types[2]);
    op.kind(ir).verify(if kept > 0 { element(types[2]) } else { types[2] })
}

fn outer_product_type(lhs: Type, rhs: Type) -> Result<Type, String> {
    if rank(lhs) != 1 || rank(rhs) != usize::from(is_vector(rhs)) {
        return Err(format!("needs vectors of rank 1, but has '{lhs}' and '{rhs}'"));
    }
    Ok(vector_of(&[&dims(lhs)[..], &dims(rhs)[..]].concat(), lhs.scalar()))
}

fn parse_outer_product(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let operands = p.operands()?;
    p.attribute_dictionary(state)?;
    p.expect(":")?;
    let start = p.offset();
    let lhs = p.ty()?;
    p.expect(",")?;
    let rhs = p.ty()?;
    let result = outer_product_type(lhs, rhs).map_err(|message| p.error_at(start, message))?;
    state.results.push(result);
    p.resolve_all(&operands, &[lhs, rhs, result][..operands.len().clamp(2, 3)], state)
}

fn print_outer_product(op: OuterProduct, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.values(ir.operands(op.op()));
    if op.acc(ir).is_some() {
        let all: Dictionary = ir.attributes(op).with("kind", op.kind(ir).to_attribute());
        p.text(" ");
        p.dictionary(all.iter());
    } else {
        p.attribute_dictionary(op, &[]);
    }
    p.text(" : ");
    p.types_of([op.lhs(ir), op.rhs(ir)]);
}

fn verify_outer_product(op: OuterProduct, ir: &IsolatedOp) -> VerifyResult {
    let lhs = ir.type_of(op.lhs(ir));
    let rhs = ir.type_of(op.rhs(ir));
    let result = ir.type_of(op.result(ir));
    same_element(lhs, rhs)?;
    gives(result, outer_product_type(lhs, rhs)?)?;
    let fits = !is_scalable(lhs) || !is_vector(rhs) || is_scalable(rhs);
    ensure!(fits, "needs a scalable 'rhs' for the scalable 'lhs', but has '{rhs}'");
    if let Some(acc) = op.acc(ir) {
        gives(result, ir.type_of(acc))?;
    }
    op.kind(ir).verify(result.scalar())
}
