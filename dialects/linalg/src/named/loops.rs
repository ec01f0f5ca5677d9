//! The short notation for the iterators and maps of a named op.
//!
//! `"mnK: m K, K n, m n"` is a product of matrices. Before the colon is a letter for each loop, a
//! capital for a reduction. After it come the indices of each operand. Two letters, as in `hY`, are
//! a window that slides: `h * stride + Y * dilation`.

use std::ops::Add;
use std::sync::OnceLock;

use ir_core::ir::{AffineExpr, AffineKind, AffineMap};

use crate::IteratorType;
use crate::structured::{IndexingMaps, Iterators};

pub(super) struct Loops {
    notation: &'static str,
    unit_maps: OnceLock<IndexingMaps>,
}

impl Loops {
    /// With an empty notation, the op has a parallel loop for each dimension of its output.
    pub(super) const fn new(notation: &'static str) -> Self {
        Self { notation, unit_maps: OnceLock::new() }
    }

    pub(super) fn follow_output(&self) -> bool {
        self.notation.is_empty()
    }

    pub(super) fn iterators(&self) -> Iterators {
        let kind = |letter: u8| match letter.is_ascii_uppercase() {
            true => IteratorType::Reduction,
            false => IteratorType::Parallel,
        };
        self.notation.bytes().take_while(|&byte| byte != b':').map(kind).collect()
    }

    /// The maps if all strides and dilations are 1.
    pub(super) fn unit_maps(&self) -> &IndexingMaps {
        self.unit_maps.get_or_init(|| {
            let (letters, operands) = self.notation.split_once(':').unwrap_or_default();
            operands.split(',').map(|indices| map(letters, indices)).collect()
        })
    }

    /// The maps, given the stride and the dilation for each dimension of the window.
    pub(super) fn windowed_maps(&self, mut steps: impl Iterator<Item = [i64; 2]>) -> IndexingMaps {
        let mut maps = self.unit_maps().clone();
        let mut image = maps[0].clone();
        for index in &mut image.results {
            if let AffineKind::Binary(_, position, offset) = index.kind()
                && let Some(steps) = steps.next().filter(|&steps| steps != [1, 1])
            {
                let [stride, dilation] = steps.map(AffineExpr::constant);
                *index = position * stride + offset * dilation;
            }
        }
        if image != *maps[0] {
            maps[0] = image.intern();
        }
        maps
    }
}

fn map(letters: &str, indices: &str) -> &'static AffineMap {
    let of_loop = |letter: u8| {
        let position = letters.bytes().position(|it| it == letter);
        AffineExpr::dimension(position.expect("each index is a loop") as u32)
    };
    let sums = indices
        .split_ascii_whitespace()
        .filter_map(|index| index.bytes().map(of_loop).reduce(Add::add));
    AffineMap { dimensions: letters.len() as u32, symbols: 0, results: sums.collect() }.intern()
}
