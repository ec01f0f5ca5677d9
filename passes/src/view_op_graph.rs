//! Drawing the IR with Graphviz.
//!
//! An op or a block argument is a node. A block, and an op that has regions, is a cluster; such an
//! op has a node inside its cluster for edges to end at.

use std::fmt::{Display, Write};

use ir_core::ir::{Definition, Handle, OpName};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

/// Prints the unit to standard error as a Graphviz graph.
#[derive(Pass)]
#[non_exhaustive]
pub struct ViewOpGraph {
    /// The most characters to show of an attribute or a type.
    #[option(default = 20)]
    max_label_len: u32,
    /// Show attributes.
    #[option(default = true)]
    print_attrs: bool,
    /// Draw a dashed edge from each op to the next, and from each branch to its successors.
    #[option]
    print_control_flow_edges: bool,
    /// Draw an edge from each value to its users.
    #[option(default = true)]
    print_data_flow_edges: bool,
    /// Show the types of results.
    #[option(default = true)]
    print_result_types: bool,
}

impl Run for ViewOpGraph {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let mut graph = Graph {
            options: self,
            nodes: String::new(),
            edges: Vec::new(),
            depth: 1,
            numbers: FxHashMap::default(),
            hues: FxHashMap::default(),
        };
        graph.op(ir, ir.root());
        let Graph { nodes, edges, .. } = graph;
        let style = "node [shape = box, style = filled];";
        cx.eprint(format!("digraph G {{\n  {style}\n{nodes}{}}}\n", edges.concat()));
        Ok(())
    }
}

struct Graph<'a> {
    options: &'a ViewOpGraph,
    nodes: String,
    /// They come last, since an edge would pull a node into the cluster that it is written in.
    edges: Vec<String>,
    depth: usize,
    /// By storage, kind of handle and index, in the order of first mention.
    numbers: FxHashMap<(u64, char, usize), usize>,
    /// The order in which names were first met, which gives each its colour.
    hues: FxHashMap<OpName, usize>,
}

impl Graph<'_> {
    fn op(&mut self, ir: &IsolatedOp, op: Op) {
        let id = self.id(ir, 'o', op);
        let (inside, owner) = ir.enter(op);
        let has_blocks = inside.regions(owner).any(|region| inside.entry_block(region).is_some());
        if has_blocks {
            self.open(&id);
        }
        let known = self.hues.len();
        // Steps of the golden ratio keep any number of hues apart.
        let hue = (*self.hues.entry(ir.name(op)).or_insert(known) as f64 * 0.618_034).fract();
        let label = label(self.describe(ir, op));
        self.line(format_args!("{id} [label = {label}, fillcolor = \"{hue:.3} 0.3 0.95\"];"));
        for block in inside.regions(owner).flat_map(|region| inside.blocks(region)) {
            with_room(|| self.block(inside, block));
        }
        if has_blocks {
            self.close();
        }
        if self.options.print_data_flow_edges {
            self.data_flow(ir, op, &id);
        }
        if self.options.print_control_flow_edges {
            let successors = ir.successors(op).filter_map(|block| ir.first_op(block));
            for next in ir.next_op(op).into_iter().chain(successors) {
                let next = self.id(ir, 'o', next);
                self.edges.push(format!("  {id} -> {next} [style = dashed];\n"));
            }
        }
    }

    fn block(&mut self, ir: &IsolatedOp, block: Block) {
        let id = self.id(ir, 'b', block);
        self.open(&id);
        for (index, argument) in ir.arguments(block).enumerate() {
            let id = self.id(ir, 'a', argument);
            let label = label([format!("arg{index}{}", self.types([ir.type_of(argument)]))]);
            self.line(format_args!("{id} [label = {label}, shape = ellipse];"));
        }
        ir.ops(block).for_each(|op| self.op(ir, op));
        self.close();
    }

    /// An end of an edge is numbered if its op has several results or operands.
    fn data_flow(&mut self, ir: &IsolatedOp, op: Op, id: &str) {
        for (operand, value) in ir.operands(op).enumerate() {
            let (source, result) = match ir.definition(value) {
                Definition::Result(op, index) => {
                    (self.id(ir, 'o', op), (ir.num_results(op) > 1).then_some(index))
                }
                Definition::Argument(..) => (self.id(ir, 'a', value), None),
            };
            let ends = [("tail", result), ("head", (ir.num_operands(op) > 1).then_some(operand))];
            let number =
                |(end, index): (&str, Option<usize>)| Some(format!(" [{end}label = {}]", index?));
            let numbers: String = ends.into_iter().filter_map(number).collect();
            self.edges.push(format!("  {source} -> {id}{numbers};\n"));
        }
    }

    fn describe(&self, ir: &IsolatedOp, op: Op) -> Vec<String> {
        let mut lines = vec![format!("{}{}", ir.name(op), self.types(ir.result_types(op)))];
        if self.options.print_attrs {
            let properties = ir.properties(op);
            let entries = properties.and_then(Attribute::as_dictionary);
            lines.extend(properties.filter(|_| entries.is_none()).map(|it| self.shorten(it)));
            let all = entries.into_iter().chain([ir.attributes(op)]).flat_map(|it| it.iter());
            lines.extend(all.map(|(name, value)| format!("{name}: {}", self.shorten(value))));
        }
        lines
    }

    fn types(&self, types: impl IntoIterator<Item = Type>) -> String {
        let shown = types.into_iter().filter(|_| self.options.print_result_types).enumerate();
        shown
            .map(|(i, ty)| format!("{}{}", if i == 0 { " : " } else { ", " }, self.shorten(ty)))
            .collect()
    }

    fn shorten(&self, value: impl Display) -> String {
        let mut text = value.to_string();
        if let Some((end, _)) = text.char_indices().nth(self.options.max_label_len as usize) {
            text.replace_range(end.., "...");
        }
        text
    }

    fn id(&mut self, ir: &IsolatedOp, kind: char, handle: impl Handle) -> String {
        let next = self.numbers.len();
        format!("v{}", self.numbers.entry((ir.id(), kind, handle.index())).or_insert(next))
    }

    fn open(&mut self, id: &str) {
        self.line(format_args!("subgraph cluster_{id} {{"));
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn line(&mut self, text: impl Display) {
        _ = writeln!(self.nodes, "{}{text}", "  ".repeat(self.depth));
    }
}

/// A quoted label of left-aligned lines, in which Graphviz finds no escape, entity or markup.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    // Graphviz refuses a node that is too wide, and a long string unless it comes in pieces.
    const COLUMNS: usize = 500;
    const PIECE: usize = 8000;
    let (mut label, mut piece_start) = (String::from('"'), 0);
    for line in lines {
        for (column, character) in line.chars().enumerate() {
            if column > 0 && column % COLUMNS == 0 {
                label.push_str("\\l");
            }
            if label.len() > piece_start + PIECE {
                label.push_str("\" + \"");
                piece_start = label.len();
            }
            match character {
                '"' | '\\' => label.extend(['\\', character]),
                '&' => label.push_str("&amp;"),
                _ if character.is_control() => {
                    label.extend(['\\'].into_iter().chain(character.escape_default()))
                }
                _ => label.push(character),
            }
        }
        label.push_str("\\l");
    }
    label + "\""
}
