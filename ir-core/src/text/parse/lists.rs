//! Lists with commas, for any parser whose items need more than the cursor.

use super::{ParseResult, Parser};

/// Something that reads through a [`Parser`], and is handed to each item of a list.
pub(super) trait Lists<'a>: Sized {
    fn cursor(&mut self) -> &mut Parser<'a>;

    #[inline]
    fn separated(&mut self, mut item: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
        loop {
            item(self)?;
            if !self.cursor().eat(",") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn delimited(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        self.cursor().expect(open)?;
        if !self.cursor().is_at(close) {
            self.separated(item)?;
        }
        self.cursor().close_list(close)
    }
}

impl<'a> Lists<'a> for Parser<'a> {
    #[inline]
    fn cursor(&mut self) -> &mut Self {
        self
    }
}
