//! Yes-or-no facts about a kind of op.

/// A set of facts about a kind of op, which the verifier enforces and passes rely on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(u32);

impl Traits {
    /// No facts.
    pub const NONE: Self = Self(0);
    /// Ends a block.
    pub const TERMINATOR: Self = Self(1);
    /// A terminator that hands all its operands to whatever entered its region.
    pub const RETURN_LIKE: Self = Self(1 << 1).and(Self::TERMINATOR);
    /// Its regions use no value from outside, so it is an [`IsolatedOp`](crate::ir::IsolatedOp).
    pub const ISOLATED: Self = Self(1 << 2);
    /// Its regions' blocks need no terminator.
    pub const NO_TERMINATOR: Self = Self(1 << 3);
    /// Each of its regions has at most one block.
    pub const SINGLE_BLOCK: Self = Self(1 << 4);
    /// In its regions a value may be used before it is defined.
    pub const GRAPH_REGIONS: Self = Self(1 << 5).and(Self::SINGLE_BLOCK);
    /// The entry blocks of its regions have no arguments.
    pub const NO_REGION_ARGUMENTS: Self = Self(1 << 6);
    /// Defines the symbol that its `sym_name` names, if it has one.
    pub const SYMBOL: Self = Self(1 << 7);
    /// The symbols directly in it have distinct names, and references are resolved there.
    pub const SYMBOL_TABLE: Self = Self(1 << 8).and(Self::SINGLE_BLOCK);
    /// Has no operands, and one result that is its first declared attribute.
    pub const CONSTANT: Self = Self(1 << 9).and(Self::PURE);
    /// The order of its operands does not matter.
    pub const COMMUTATIVE: Self = Self(1 << 10);
    /// Does not touch memory or the world, though it may have undefined behaviour.
    pub const NO_EFFECTS: Self = Self(1 << 11);
    /// Always ends and never has undefined behaviour, provided the same holds of the ops in it.
    pub const SPECULATABLE: Self = Self(1 << 12);
    /// May be dropped, shared or hoisted freely.
    pub const PURE: Self = Self::NO_EFFECTS.and(Self::SPECULATABLE);
    /// Has the effects of the ops in its regions, and only those that it declares besides.
    pub const RECURSIVE_EFFECTS: Self = Self(1 << 13);
    /// Works on each element by itself: all its vectors and tensors have one shape.
    pub const ELEMENTWISE: Self = Self(1 << 14);
    /// Has the fields of the template `FunctionLike`, and so is [`Callable`](crate::ir::Callable).
    pub const FUNCTION_LIKE: Self = Self(1 << 30).and(Self::SYMBOL);
    /// Passes all its operands to the symbol in its `callee`, and so is a [`Call`](crate::ir::Call).
    pub const CALL_LIKE: Self = Self(1 << 31);
    /// Frees, when control leaves it, what was allocated on the stack in its regions.
    pub const ALLOCATION_SCOPE: Self = Self(1 << 15);
    /// Allocates on the stack, for as long as the nearest allocation scope runs.
    pub const STACK_ALLOCATION: Self = Self(1 << 16);
    /// Runs its regions one at a time, as plain control flow that could be written with branches.
    pub const SEQUENTIAL: Self = Self(1 << 17);
    /// Changes what the ops in its regions compute, as a mask does, so none of them equals a like op
    /// outside.
    pub const PREDICATED: Self = Self(1 << 22);
    /// Its `index` operands must be defined in certain places, as its dialect's
    /// [`PlacementRule`](crate::ir::PlacementRule) says.
    pub const PLACED_OPERANDS: Self = Self(1 << 27);
    /// Its declared effects are only on those values that are memrefs, so it has none on tensors.
    pub const BUFFER_EFFECTS: Self = Self(1 << 24);
    /// Its results depend on the region that it is directly in, as the index of an implicit loop
    /// does. So it stays there, and stands for no op of another region.
    pub const PINNED: Self = Self(1 << 25);

    /// The facts of both sets.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `other`'s facts are among these.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
