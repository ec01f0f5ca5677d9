//! The `{-# ... #-}` section.

use std::iter;
use std::sync::Arc;

use super::{ParseResult, Parser};
use crate::ir::{FileMetadata, Name, Resource};
use crate::text::dialect::is_linked;

impl Parser<'_> {
    /// Takes all that follows `{-#`.
    pub(super) fn metadata_section(&mut self, metadata: &mut FileMetadata) -> ParseResult {
        self.delimited("", "#-}", |parser| {
            let of_dialects = parser.one_of(&["dialect_resources", "external_resources"])? == 0;
            let resources = match of_dialects {
                true => &mut metadata.dialect_resources,
                false => &mut metadata.external_resources,
            };
            parser.expect(":")?;
            parser.delimited("{", "}", |parser| {
                let offset = parser.offset;
                let group = parser.eat_keyword().ok_or_else(|| parser.expected("a name"))?;
                if of_dialects && !is_linked(group) {
                    parser.allow_unknown_dialect(group, offset)?;
                }
                parser.expect(":")?;
                parser.delimited("{", "}", |parser| {
                    let key = parser.key("the key of a resource")?;
                    parser.expect(":")?;
                    let value = parser.resource(of_dialects && group == "builtin")?;
                    resources.insert(group, key, value);
                    Ok(())
                })
            })
        })
    }

    fn resource(&mut self, must_be_blob: bool) -> ParseResult<Resource> {
        if !must_be_blob && self.peek() != b'"' {
            return self.one_of(&["false", "true"]).map(|index| Resource::Bool(index == 1));
        }
        let offset = self.offset;
        let text = self.string()?;
        if !must_be_blob && !text.starts_with(b"0x") {
            return Ok(Resource::String(Name::new(text)));
        }
        let error = |what: &str| self.error_at(offset, format!("expected a blob {what}"));
        let not_hex = || error("of '0x' and pairs of hex digits");
        let no_alignment = || error("whose first four bytes are its alignment, a power of two");
        let digits = text.strip_prefix(b"0x").ok_or_else(not_hex)?;
        let (head, digits) = digits.split_at_checked(8).ok_or_else(no_alignment)?;
        let mut alignment = [0; 4];
        self.decode_hex(head, &mut alignment).ok_or_else(not_hex)?;
        let mut data: Arc<[u8]> = iter::repeat_n(0, digits.len() / 2).collect();
        self.decode_hex(digits, Arc::make_mut(&mut data)).ok_or_else(not_hex)?;
        let alignment = u32::from_le_bytes(alignment);
        if alignment.count_ones() > 1 {
            return Err(no_alignment());
        }
        Ok(Resource::Blob { alignment, data })
    }
}
