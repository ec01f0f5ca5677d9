//! Writing regions and blocks.

use super::OpPrinter;
use super::printer::{Style, View};
use super::stream::Batch;
use crate::ir::interned::Part;
use crate::ir::{Block, Dictionary, List, Op, Region, Traits, Value};
use crate::stack::with_room;
use crate::text::format::Syntax;

/// What [`OpPrinter::region`] leaves out, because the op's syntax has said it or implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omit {
    /// The entry block's label and arguments.
    pub arguments: bool,
    /// The terminator of each block, unless it has attributes.
    pub terminators: bool,
}

impl Omit {
    /// Nothing.
    pub const NOTHING: Self = Self { arguments: false, terminators: false };
    /// The entry block's label and arguments.
    pub const ARGUMENTS: Self = Self { arguments: true, terminators: false };

    /// The same, and the terminators exactly if `implied`.
    #[must_use]
    pub const fn terminators_if(self, implied: bool) -> Self {
        Self { terminators: implied, ..self }
    }
}

impl<'p> OpPrinter<'_, 'p> {
    /// Writes `%name: type`, then any attributes, and the location if those are printed.
    pub fn argument(&mut self, argument: Value, attributes: Dictionary) {
        let ir = self.own.ir;
        self.value(argument);
        self.text(": ");
        self.ty(ir.type_of(argument));
        if let Some(collector) = &mut self.collector {
            // MLIR gives no alias to what only an argument's attributes hold.
            attributes.iter().for_each(|(_, value)| collector.pass_over(Part::Attribute(value)));
        } else if !attributes.is_empty() {
            self.text(" ");
            self.dictionary(attributes.iter());
        }
        if self.options.debug_info {
            self.trailing_location(ir.value_location(argument), false);
        }
    }

    /// Writes a region in braces.
    pub fn region(&mut self, region: Region, omit: Omit) {
        let ir = self.own.ir;
        let labelled = |entry| !omit.arguments && ir.num_arguments(entry) > 0;
        self.blocks(region, ir.entry_block(region).is_some_and(labelled), omit.terminators);
    }

    pub(super) fn generic_region(&mut self, region: Region) {
        let ir = self.own.ir;
        let labelled = |entry| ir.num_arguments(entry) > 0 || ir.first_op(entry).is_none();
        self.blocks(region, ir.entry_block(region).is_some_and(labelled), false);
    }

    fn blocks(&mut self, region: Region, label_entry: bool, omit_terminators: bool) {
        if self.options.skip_regions {
            return self.text("{...}");
        }
        let ir = self.own.ir;
        let outer = self.style;
        let syntax = ir.region_owner(region).and_then(|op| ir.name(op).extension::<Syntax>());
        self.style = Style { default_dialect: syntax.map_or("", |s| s.default_dialect), ..outer };
        self.text("{\n");
        for (index, block) in ir.blocks(region).enumerate() {
            with_room(|| self.block(block, index > 0 || label_entry, omit_terminators));
        }
        self.style = outer;
        self.indent(outer.indent);
        self.text("}");
    }

    pub(super) fn block(&mut self, block: Block, labelled: bool, omit_terminator: bool) {
        let ir = self.own.ir;
        if labelled {
            self.block_header(block);
        }
        let is_plain = |op| ir.has(op, Traits::TERMINATOR) && ir.attributes(op).is_empty();
        let omitted = ir.last_op(block).filter(|&op| omit_terminator && is_plain(op));
        let mut batch = Batch::default();
        self.style.indent += 2;
        if self.options.value_users {
            self.users_of_arguments(block);
        }
        for op in ir.ops(block).take_while(|&op| Some(op) != omitted) {
            if self.is_collecting() && self.has_nothing_to_collect(op) {
                continue;
            }
            self.indent(self.style.indent);
            self.op(op, &mut batch);
            self.text("\n");
            self.flush_if_full(&mut batch);
        }
        self.style.indent -= 2;
    }

    fn has_nothing_to_collect(&self, op: Op) -> bool {
        let is_leaf = self.own.ir.num_regions(op) == 0 && self.own.ir.isolated(op).is_none();
        is_leaf && !self.options.op_needs_definitions(self.own.ir, op)
    }

    #[inline]
    pub(super) fn op(&mut self, op: Op, batch: &mut Batch<'p>) {
        self.result_names(op);
        match self.own.ir.isolated(op) {
            Some(_) => self.isolated_op(op, batch),
            None => self.op_body(op),
        }
        if self.options.value_users {
            self.users_of_op(op);
        }
    }

    fn block_header(&mut self, block: Block) {
        let View { ir, names } = self.own;
        self.indent(self.style.indent);
        self.successor(block);
        if ir.num_arguments(block) > 0 {
            self.text("(");
            self.separated(ir.arguments(block), |p, value| p.argument(value, Dictionary::EMPTY));
            self.text(")");
        }
        let mut predecessors: List<Block> = ir.predecessors(block).collect();
        predecessors.sort_unstable_by_key(|&predecessor| names.block(predecessor));
        match predecessors.len() {
            0 if ir.previous_block(block).is_none() => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => {
                self.text(":  // ");
                self.integer(count as i64);
                self.text(" preds: ");
            }
        }
        self.separated(predecessors, Self::successor);
        self.text("\n");
    }
}
