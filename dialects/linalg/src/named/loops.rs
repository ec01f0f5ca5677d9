//! The short notation for the iterators and maps of a named op.
//!
//! `"mnK: m K, K n, m n"` is a product of matrices. Before the colon is a letter for each loop, a
//! capital for a reduction. After it come the indices of each operand. Two letters, as in `hY`, are
//! a window that slides: `h * stride + Y * dilation`.

use std::sync::OnceLock;

use ir_core::ir::{AffineExpr, AffineMap};

use crate::IteratorType;
use crate::structured::{IndexingMaps, Iterators};

/// The stride and the dilation for the window's dimension with this number.
pub(super) type Window<'a> = &'a dyn Fn(usize) -> (i64, i64);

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
        self.unit_maps.get_or_init(|| self.maps(&|_| (1, 1)).collect())
    }

    /// The map of each operand, made only when it is asked for.
    pub(super) fn maps<'a>(
        &self,
        window: Window<'a>,
    ) -> impl Iterator<Item = &'static AffineMap> + use<'a> {
        let (letters, operands) = self.notation.split_once(':').unwrap_or_default();
        operands.split(',').map(move |indices| map(letters, indices, window))
    }
}

fn map(letters: &str, indices: &str, window: Window) -> &'static AffineMap {
    let of_loop = |letter: u8| {
        let position = letters.bytes().position(|it| it == letter);
        AffineExpr::dimension(position.expect("each index is a loop") as u32)
    };
    let mut windows = 0;
    let results = indices.split_ascii_whitespace().map(|index| match *index.as_bytes() {
        [position, offset] => {
            let (stride, dilation) = window(windows);
            windows += 1;
            of_loop(position) * AffineExpr::constant(stride)
                + of_loop(offset) * AffineExpr::constant(dilation)
        }
        _ => of_loop(index.as_bytes()[0]),
    });
    AffineMap { dimensions: letters.len() as u32, symbols: 0, results: results.collect() }.intern()
}
