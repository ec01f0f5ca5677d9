//! Affine maps.

use ir_core::ir::{AffineExpr, AffineMap};

use super::prelude::*;
use crate::affine::{self, MapAttribute};

super::interned!("map": Map, MapAttribute, AffineMap::to_string =>
    mlirAffineMapEqual mlirAffineMapPrint mlirAffineMapDump mlirAffineMapGetContext);

export! {
    /// `() -> ()`.
    fn mlirAffineMapEmptyGet(context: Context) -> Map = context.with(affine::map(0, 0, vec![]));
    /// A map that has no results.
    fn mlirAffineMapZeroResultGet(context: Context, dimensions: usize, symbols: usize) -> Map =
        context.with(affine::map(dimensions, symbols, vec![]));
    /// A map with these results.
    fn mlirAffineMapGet(
        context: Context, dimensions: usize, symbols: usize, count: usize,
        results: ArrayMut<AffineExpr> [count],
    ) -> Map = context.with(affine::map(dimensions, symbols, results));
    /// `() -> (value)`.
    fn mlirAffineMapConstantGet(context: Context, value: i64) -> Map =
        context.with(affine::map(0, 0, vec![AffineExpr::constant(value)]));
    /// The map that gives its dimensions in order.
    fn mlirAffineMapMultiDimIdentityGet(context: Context, dimensions: usize) -> Map =
        context.with(affine::minor_identity(dimensions, dimensions));
    /// The map that gives the last `results` of its dimensions.
    fn mlirAffineMapMinorIdentityGet(context: Context, dimensions: usize, results: usize) -> Map =
        context.with(affine::minor_identity(dimensions, results));
    /// The map that gives its dimensions in this order.
    fn mlirAffineMapPermutationGet(
        context: Context, count: usize, order: ArrayMut<u32> [count],
    ) -> Map =
        context.with(affine::permutation(order));

    /// Whether the map gives its dimensions in order.
    fn mlirAffineMapIsIdentity(map: MapAttribute) -> bool = map.is_identity();
    /// Whether the map gives its last dimensions in order.
    fn mlirAffineMapIsMinorIdentity(map: MapAttribute) -> bool = map.is_minor_identity();
    /// Whether the map is `() -> ()`.
    fn mlirAffineMapIsEmpty(map: MapAttribute) -> bool = map == affine::map(0, 0, vec![]);
    /// Whether the map has one result, which is a number.
    fn mlirAffineMapIsSingleConstant(map: MapAttribute) -> bool = map.as_constant().is_some();
    /// That number.
    fn mlirAffineMapGetSingleConstantResult(map: MapAttribute) -> i64 =
        expect(&*map, "one constant", map.as_constant());
    /// Whether the map has no symbols, and gives some of its dimensions, each at most once.
    fn mlirAffineMapIsProjectedPermutation(map: MapAttribute) -> bool =
        map.is_projected_permutation();
    /// Whether the map only reorders its dimensions.
    fn mlirAffineMapIsPermutation(map: MapAttribute) -> bool = map.as_permutation().is_some();

    /// How many dimensions the map takes.
    fn mlirAffineMapGetNumDims(map: MapAttribute) -> usize = map.dimensions as usize;
    /// How many symbols the map takes.
    fn mlirAffineMapGetNumSymbols(map: MapAttribute) -> usize = map.symbols as usize;
    /// How many dimensions and symbols the map takes.
    fn mlirAffineMapGetNumInputs(map: MapAttribute) -> usize =
        map.dimensions as usize + map.symbols as usize;
    /// How many results the map has.
    fn mlirAffineMapGetNumResults(map: MapAttribute) -> usize = map.results.len();
    /// One result.
    fn mlirAffineMapGetResult(map: Map, position: isize) -> Expr =
        map.with(nth(&map.results, position, "result"));

    /// The map with only the results at these positions.
    fn mlirAffineMapGetSubMap(map: Map, count: usize, positions: ArrayMut<isize> [count]) -> Map = {
        let results: Vec<_> =
            positions.into_iter().map(|it| nth(&map.results, it, "result")).collect();
        map.with(map.with_results(&results))
    };
    /// The map with at most its first `count` results, or null if `count` is zero.
    fn mlirAffineMapGetMajorSubMap(map: Map, count: usize) -> Option<Map> =
        map.truncated(count, false).map(|it| map.with(it));
    /// The map with at most its last `count` results, or null if `count` is zero.
    fn mlirAffineMapGetMinorSubMap(map: Map, count: usize) -> Option<Map> =
        map.truncated(count, true).map(|it| map.with(it));
    /// The map with `to` wherever it has `from`, and with these numbers of inputs.
    fn mlirAffineMapReplace(
        map: Map, from: AffineExpr, to: AffineExpr, dimensions: usize, symbols: usize,
    ) -> Map = {
        let replace = |part| (part == from).then_some(to);
        let results = map.results.iter().map(|&it| it.rewrite(&replace));
        map.with(affine::map(dimensions, symbols, results.collect()))
    };
    /// Gives `receive` each map, with its position, without the symbols that none of them uses.
    fn mlirAffineMapCompressUnusedSymbols(
        maps: ArrayMut<Map> [count], count: usize, data: Data, receive: MapReceiver,
    ) = {
        let plain: Vec<_> = maps.iter().map(|map| **map).collect();
        let compressed = affine::without_unused_symbols(&plain);
        for (position, (old, new)) in (0..).zip(maps.into_iter().zip(compressed)) {
            required(receive)(data.get(), position, old.with(new).into_c());
        }
    };
}
