//! Cutting a tensor into tiles, and joining the tiles again.

mod tiling;
pub(crate) mod verify;

use ir_core::ir::{ConstantOperands, Shape, Speculate};
use ir_core::prelude::*;
pub(crate) use tiling::Tiling;

use crate::destination::RANKED_TENSOR;
use crate::patterns::{fill, relayout as patterns};
use ir_tensor::DestinationStyle;

ir_core::op! {
    template Relayout {
        operand source: RANKED_TENSOR;
        operand dest: RANKED_TENSOR;
        result result = dest;
        attribute outer_dims_perm: Option<Shape> = Shape::new();
        attribute inner_dims_pos: Shape;
        attribute static_inner_tiles: Shape;
        traits: NO_EFFECTS;
        implements: Speculate, ConstantOperands, DestinationStyle;
        verify: verify::relayout;
        fold: patterns::fold_splat;
        patterns: patterns::overwrite_dest, patterns::absorb_tiled_casts;
    }

    /// Cuts the dimensions `inner_dims_pos` into tiles. The result's first dimensions count tiles, in
    /// the order of `outer_dims_perm`, and its last ones lie within a tile.
    pub Pack = "linalg.pack": Relayout {
        operand padding_value: Option<ANY>;
        operand inner_tiles: [INDEX];
        syntax: "$source (padding_value($padding_value : type($padding_value)))? \
            (outer_dims_perm = $outer_dims_perm)? inner_dims_pos = $inner_dims_pos \
            inner_tiles = [mixed($inner_tiles, $static_inner_tiles)] \
            into $dest attr-dict : type($source) -> type($dest)";
        result_name: |_: Op, _, _, name: &mut String| name.push_str("pack");
        patterns: patterns::pack_of_unpack, patterns::drop_padding, fill::pack_of_fill;
    }

    /// Undoes a [`Pack`], and drops what lies beyond the shape of `dest`.
    pub UnPack = "linalg.unpack": Relayout {
        operand inner_tiles: [INDEX];
        syntax: "$source (outer_dims_perm = $outer_dims_perm)? inner_dims_pos = $inner_dims_pos \
            inner_tiles = [mixed($inner_tiles, $static_inner_tiles)] \
            into $dest attr-dict : type($source) -> type($dest)";
        result_name: |_: Op, _, _, name: &mut String| name.push_str("unpack");
        patterns: patterns::unpack_of_pack;
    }
}

macro_rules! interfaces {
    ($($op:ident)*) => {$(
        impl Speculate for $op {
            fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
                Tiling::of(ir, self.op()).is_static(ir)
            }
        }

        impl DestinationStyle for $op {
            fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
                Some(self.dest(ir))
            }
        }

        impl ConstantOperands for $op {
            fn accepts(&self, ir: &IsolatedOp, operand: usize, constant: Attribute) -> bool {
                verify::accepts_constant(self.op(), ir, operand, constant)
            }

            fn stand_in(&self, b: &mut Builder, _: usize) -> Value {
                ub::Poison::build(b, Type::INDEX).result(b)
            }
        }
    )*};
}

interfaces!(Pack UnPack);
