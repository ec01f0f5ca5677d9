//! Making ops at an insertion point.

mod types;

use std::ops::{Deref, DerefMut};

use super::{
    Attribute, Dialect, InsertPoint, IsolatedOp, List, Location, Op, OpName, OpState, Region, Type,
    Value, Values,
};

/// A place in the IR and a location, at which new ops are made one after another.
///
/// It dereferences to the [`IsolatedOp`], so it is also what rewrite patterns work with.
///
/// ```
/// use ir_core::dialects::arith;
/// use ir_core::ir::{Attribute, Builder, InsertPoint, Type};
///
/// let mut module = ir_core::text::parse("module {}")?;
/// let body = module.entry_block(module.region(module.root(), 0)).unwrap();
/// let mut b = Builder::new(&mut module, InsertPoint::End(body));
/// let two = arith::Constant::build(&mut b, Attribute::integer(Type::I32, 2)).result(&b);
/// arith::AddI::build(&mut b, two, two);
/// assert!(module.to_string().contains("arith.addi %c2_i32, %c2_i32 : i32"));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub struct Builder<'a> {
    ir: &'a mut IsolatedOp,
    /// Always `Before` or `End`, so that new ops come in the order they are made.
    point: InsertPoint,
    location: Location,
    /// The op that the builder was made for, whose dialect is asked first for constants.
    model: Option<OpName>,
}

impl<'a> Builder<'a> {
    /// A builder at a point, with the location of the op or block that the point names.
    #[inline]
    pub fn new(ir: &'a mut IsolatedOp, point: InsertPoint) -> Self {
        let model = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => Some(op),
            InsertPoint::Start(block) | InsertPoint::End(block) => ir.block_owner(block),
        };
        let location = model.map_or(Location::UNKNOWN, |op| ir.location(op));
        let model = model.map(|op| ir.name(op));
        let mut builder = Self { ir, point, location, model };
        builder.move_to(point);
        builder
    }

    /// A builder just before an op, with its location.
    #[inline]
    pub fn before(ir: &'a mut IsolatedOp, op: impl Into<Op>) -> Self {
        let op = op.into();
        let location = ir.location(op);
        let model = Some(ir.name(op));
        Self { ir, point: InsertPoint::Before(op), location, model }
    }

    /// Where the next op goes.
    pub fn point(&self) -> InsertPoint {
        self.point
    }

    /// Moves to another point, and keeps the location.
    #[inline]
    #[track_caller]
    pub fn move_to(&mut self, point: InsertPoint) {
        let before =
            |op: Option<Op>, block| op.map_or(InsertPoint::End(block), InsertPoint::Before);
        self.point = match point {
            InsertPoint::After(op) => {
                before(self.next_op(op), self.block_of(op).expect("the op is not in a block"))
            }
            InsertPoint::Start(block) => before(self.first_op(block), block),
            InsertPoint::Before(_) | InsertPoint::End(_) => point,
        };
    }

    /// Sets the location of the ops that are made from now on.
    pub fn use_location(&mut self, location: Location) {
        self.location = location;
    }

    /// A second builder at another point, with this one's location. This one stays where it is.
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_> {
        let mut builder =
            Builder { ir: self.ir, point, location: self.location, model: self.model };
        builder.move_to(point);
        builder
    }

    /// Appends a block to a region, and calls `fill` with a builder in it and with its arguments.
    pub fn build_block<R>(
        &mut self,
        region: Region,
        arguments: &[Type],
        fill: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> R {
        let block = self.append_block(region, arguments);
        let arguments: Values = self.arguments(block).collect();
        fill(&mut self.at(InsertPoint::End(block)), &arguments)
    }

    /// An empty state for an op with this builder's location.
    #[inline]
    pub fn state(&self, name: OpName) -> OpState {
        OpState::new(name, self.location)
    }

    /// Makes an op and inserts it.
    #[track_caller]
    pub fn create(&mut self, mut state: OpState) -> Op {
        let op = self.ir.create_from(&mut state);
        self.ir.insert(op, self.point);
        op
    }

    /// Makes a constant, with an op of whichever dialect has one for this value and type. That
    /// of the op at which the builder was made comes first.
    pub fn constant(&mut self, value: Attribute, ty: Type) -> Option<Value> {
        let own = self.model.and_then(|name| Dialect::find(name.dialect()));
        own.iter()
            .chain(Dialect::all())
            .find_map(|dialect| dialect.materializer()?(self, value, ty))
    }

    /// As [`IsolatedOp::erase_op`], but also for the op that the builder stands before.
    #[track_caller]
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = self.step_past(op.into());
        self.ir.erase_op(op);
    }

    /// As [`IsolatedOp::replace_op`], but also for the op that the builder stands before.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = self.step_past(op.into());
        self.ir.replace_op(op, values);
    }

    /// Replaces an op with the results of another.
    #[track_caller]
    pub fn replace_with(&mut self, op: impl Into<Op>, new: impl Into<Op>) {
        let values: Values = self.results(new.into()).collect();
        self.replace_op(op, &values);
    }

    fn step_past(&mut self, op: Op) -> Op {
        if self.point == InsertPoint::Before(op) {
            self.move_to(InsertPoint::After(op));
        }
        op
    }
}

impl IsolatedOp {
    /// The type of each value.
    pub fn types_of(&self, values: &[Value]) -> List<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }
}

impl Deref for Builder<'_> {
    type Target = IsolatedOp;

    #[inline]
    fn deref(&self) -> &IsolatedOp {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut IsolatedOp {
        self.ir
    }
}
