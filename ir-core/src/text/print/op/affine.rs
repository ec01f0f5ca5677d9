//! Affine expressions that name values in place of dimensions and symbols.

use super::OpPrinter;
use crate::ir::{AffineExpr, Value};

impl OpPrinter<'_, '_> {
    /// Writes an affine expression with these values as its inputs, as in `%i + symbol(%n)`.
    pub fn affine_expr_of(
        &mut self,
        expression: AffineExpr,
        dimensions: &[Value],
        symbols: &[Value],
    ) {
        // The usual printer knows where parentheses go, so its names are replaced afterwards.
        let start = self.out.len();
        self.affine_expr(expression);
        let plain = self.out.split_off(start);
        for piece in plain.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            let input = |letter: char, values: &[Value]| {
                values.get(word.strip_prefix(letter)?.parse::<usize>().ok()?).copied()
            };
            if let Some(value) = input('d', dimensions) {
                self.value(value);
            } else if let Some(value) = input('s', symbols) {
                self.text("symbol(");
                self.value(value);
                self.text(")");
            } else {
                self.text(word);
            }
            self.text(&piece[word.len()..]);
        }
    }
}
