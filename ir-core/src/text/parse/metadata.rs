//! The `{-# ... #-}` section.

use super::elements::decode_hex;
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
        let bytes = decode_hex(&text).ok_or_else(|| error("of '0x' and pairs of hex digits"))?;
        let parts = bytes.split_first_chunk().map(|(head, data)| (u32::from_le_bytes(*head), data));
        match parts {
            Some((alignment, data)) if alignment.count_ones() <= 1 => {
                Ok(Resource::Blob { alignment, data: data.into() })
            }
            _ => Err(error("whose first four bytes are its alignment, a power of two")),
        }
    }
}
