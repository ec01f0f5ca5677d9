//! Running `pack` and `unpack`.

use ir_core::ir::{DYNAMIC, Op, Shape};
use ir_interpreter::{Compiler, Datum, Indices, Meaning, Result, Step, Stop};

use super::expect_shape;
use crate::relayout::Tiling;
use crate::{Pack, UnPack};

struct Relayout(Op);

#[ir_core::attach(ops(Pack, UnPack))]
impl Meaning for Relayout {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        if cx.operand_type(0).element() != cx.operand_type(1).element() {
            return Err(Stop::cannot_run("its operands have different types of element"));
        }
        let tiling = Tiling::of(cx.ir(), self.0);
        Ok(cx.evaluate(move |m, mut operands| {
            let ([source, dest], rest) = operands.split_first_chunk_mut().expect("the op is valid");
            let (padding, sizes) = rest.split_at(usize::from(tiling.padding.is_some()));
            let tiles = tile_sizes(&tiling, sizes)?;
            let source = source.as_shaped()?;
            m.reserve(dest.as_shaped()?.shape())?;
            let result = dest.as_shaped_mut()?;
            let (plain, tiled) =
                if tiling.is_pack { (source, &*result) } else { (&*result, source) };
            expect_shape(
                "the tiled tensor",
                tiled.shape(),
                &tiling.tiled_shape(plain.shape(), &tiles),
            )?;
            let bounds = Shape::from_slice(plain.shape());
            m.pay(tiled.elements().len() as u64)?;

            let mut indices = Indices::new(tiled.shape());
            while let Some(in_tiles) = indices.advance() {
                let place = plain_place(&tiling, &tiles, in_tiles);
                let is_inside = place.iter().zip(&bounds).all(|(index, size)| index < size);
                match (tiling.is_pack, is_inside) {
                    (true, true) => *result.get_mut(in_tiles)? = source.get(&place)?.clone(),
                    (true, false) => {
                        *result.get_mut(in_tiles)? = padding.first().ok_or_else(unpadded)?.clone()
                    }
                    (false, true) => *result.get_mut(&place)? = source.get(in_tiles)?.clone(),
                    (false, false) => {}
                }
            }
            Ok([std::mem::take(dest)])
        }))
    }
}

fn unpadded() -> Stop {
    Stop::undefined("a tile is partial, and there is no padding value")
}

fn tile_sizes(tiling: &Tiling, dynamic: &[Datum]) -> Result<Shape> {
    let mut tiles = tiling.static_tiles.clone();
    for (tile, size) in tiles.iter_mut().filter(|tile| **tile == DYNAMIC).zip(dynamic) {
        *tile = size.as_index()?;
    }
    match tiles.iter().all(|&size| size > 0) {
        true => Ok(tiles),
        false => Err(Stop::undefined(format!("the tile sizes {tiles:?} are not all positive"))),
    }
}

fn plain_place(tiling: &Tiling, tiles: &[i64], in_tiles: &[i64]) -> Shape {
    let (outer, inner) = in_tiles.split_at(tiling.outer.len());
    let mut place = Shape::from_slice(outer);
    for (&dimension, &index) in tiling.outer.iter().zip(outer) {
        place[dimension as usize] = index;
    }
    for ((&dimension, tile), offset) in tiling.inner.iter().zip(tiles).zip(inner) {
        place[dimension as usize] = place[dimension as usize] * tile + offset;
    }
    place
}
