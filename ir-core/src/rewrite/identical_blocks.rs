//! Merging blocks that do the same, by turning the operands in which they differ into arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::{branches_to, passing_edges};
use crate::ir::{
    Block, ConstantOperands, Definition, Dictionary, IsolatedOp, Op, OpName, Region, Type, Use,
    Value,
};

/// Blocks can be merged if their lists of these are equal.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    Op(OpName, Dictionary),
    Defines(Type),
    /// An operand that the block defines, by its number there.
    Local(usize),
    Outside(Type),
    /// An operand that must stay what it is, since the op's verifier looks at its definition.
    Fixed(Value),
    Successor(Block),
}

pub(super) fn merge(ir: &mut IsolatedOp, region: Region) {
    let mut groups: Vec<Vec<Block>> = Vec::new();
    let mut by_shape: FxHashMap<Vec<Token>, usize> = FxHashMap::default();
    for block in ir.blocks(region).skip(1) {
        if let Some(shape) = shape(ir, block) {
            let index = *by_shape.entry(shape).or_insert(groups.len());
            groups.resize_with(groups.len().max(index + 1), Vec::new);
            groups[index].push(block);
        }
    }
    // A merge changes the branches into it, so their blocks' shapes wait for the next sweep.
    let mut outdated: FxHashSet<Block> = FxHashSet::default();
    let mut merged = FxHashMap::default();
    for mut group in groups.into_iter().filter(|group| group.len() > 1) {
        let members: FxHashSet<Block> = group.iter().copied().collect();
        group.retain(|&block| {
            let stays = |from| !members.contains(&from) && !merged.contains_key(&from);
            !outdated.contains(&block) && ir.predecessors(block).all(stays)
        });
        if group.len() > 1 {
            outdated.extend(group.iter().flat_map(|&block| ir.predecessors(block)));
            merge_group(ir, &group, &mut merged);
        }
    }
    // Each branch changes once, since changing one edge of a switch rewrites the operands of all.
    let blocks: Vec<Block> = ir.blocks(region).filter(|block| merged.contains_key(block)).collect();
    for branch in branches_to(ir, &blocks) {
        ir.edit_edges(branch, |_, block, values| {
            values.extend(merged.get(&block).into_iter().flat_map(|it| &it.values).copied());
        });
        for index in 0..ir.num_successors(branch) {
            if let Some(Merged { leader, .. }) = merged.get(&ir.successor(branch, index)) {
                ir.set_successor(branch, index, *leader);
            }
        }
    }
    let spare: Vec<Block> = blocks.into_iter().filter(|it| merged[it].leader != *it).collect();
    ir.erase_blocks(&spare);
}

/// What becomes of the edges into a block.
struct Merged {
    /// Where they go.
    leader: Block,
    /// What they pass besides.
    values: Vec<Value>,
}

/// `None` for a block that cannot be merged with any other.
fn shape(ir: &IsolatedOp, block: Block) -> Option<Vec<Token>> {
    passing_edges(ir, block)?;
    let defined = ir.arguments(block).chain(ir.ops(block).flat_map(|op| ir.results(op)));
    let mut numbers = FxHashMap::default();
    let mut tokens = Vec::new();
    for value in defined {
        ir.users(value).all(|user| ir.block_of(user) == Some(block)).then_some(())?;
        numbers.insert(value, numbers.len());
    }
    tokens.extend(ir.argument_types(block).map(Token::Defines));
    for op in ir.ops(block) {
        (ir.name(op).is_registered() && ir.num_regions(op) == 0 && ir.isolated(op).is_none())
            .then_some(())?;
        tokens.push(Token::Op(ir.name(op), ir.attributes(op)));
        tokens.extend(ir.result_types(op).map(Token::Defines));
        tokens.extend(ir.successors(op).map(Token::Successor));
        for operand in ir.operands(op) {
            // A branch cannot pass its own result.
            let from_branch = matches!(ir.definition(operand), Definition::Result(op, _) if ir.num_successors(op) > 0);
            (!from_branch).then_some(())?;
            tokens.push(match numbers.get(&operand) {
                Some(&number) => Token::Local(number),
                None if ir.name(op).implements::<dyn ConstantOperands>() => Token::Fixed(operand),
                None => Token::Outside(ir.type_of(operand)),
            });
        }
    }
    Some(tokens)
}

fn merge_group(ir: &mut IsolatedOp, group: &[Block], merged: &mut FxHashMap<Block, Merged>) {
    let leader = group[0];
    let operands = |block| ir.ops(block).flat_map(|op| ir.operands(op)).collect::<Vec<Value>>();
    let all: Vec<Vec<Value>> = group.iter().map(|&block| operands(block)).collect();
    let of_op = |op: Op| (0..ir.num_operands(op)).map(move |index| Use { op, index });
    let places: Vec<Use> = ir.ops(leader).flat_map(of_op).collect();

    // One new argument serves all places where the blocks have the same values.
    let mut columns: Vec<Vec<Value>> = Vec::new();
    let mut arguments: FxHashMap<Vec<Value>, Value> = FxHashMap::default();
    for (position, place) in places.into_iter().enumerate() {
        let column: Vec<Value> = all.iter().map(|operands| operands[position]).collect();
        let first = column[0];
        if ir.defining_block(first) != Some(leader) && column.iter().any(|&value| value != first) {
            let argument = *arguments.entry(column).or_insert_with_key(|column| {
                columns.push(column.clone());
                ir.add_argument(leader, ir.type_of(first), ir.value_location(first))
            });
            ir.set_operand(place.op, place.index, argument);
        }
    }
    for (member, &block) in group.iter().enumerate() {
        let values = columns.iter().map(|column| column[member]).collect();
        merged.insert(block, Merged { leader, values });
    }
}
