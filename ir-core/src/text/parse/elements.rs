//! Dense arrays, and dense, sparse and resource elements.
//!
//! The type of elements follows them. So they are read twice, first for their shape and then for
//! their values, and nothing is stored per token.

use std::borrow::Cow;

use super::{ParseResult, Parser};
use crate::ir::interned::{DenseArrayBuilder, ElementLayout, append_number};
use crate::ir::{
    Attribute, AttributeKind, DenseElements, Int, Shape, Signedness, SparseElements, Type, TypeKind,
};
use crate::pass::parallel_map;
use crate::stack::with_room;

/// The most bytes that the numbers written out in one attribute may take in memory.
const MAX_BYTES: usize = 1 << 30;

/// What the first reading learns about a list of elements, or a lone one.
#[derive(Default)]
struct Outline {
    start: usize,
    /// Empty for a lone element.
    shape: Shape,
    /// How many numbers and strings there are.
    scalars: usize,
}

/// Fills `bytes` from twice as many hex digits, on all threads if they are many.
pub(super) fn decode_hex(digits: &[u8], bytes: &mut [u8]) -> Option<()> {
    const BYTES_PER_TASK: usize = 1 << 18;
    (digits.len() == 2 * bytes.len()).then_some(())?;
    let tasks = digits.chunks(2 * BYTES_PER_TASK).zip(bytes.chunks_mut(BYTES_PER_TASK));
    let decode = |(digits, bytes)| const_hex::decode_to_slice(digits, bytes).ok();
    parallel_map(tasks, 1, decode).into_iter().collect()
}

fn tensor(shape: Shape, element: Type) -> Type {
    Type::new(TypeKind::Tensor { shape: Some(shape), element, encoding: None })
}

impl<'a> Parser<'a> {
    /// Takes the rest of `array<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> ParseResult<Attribute> {
        self.expect("<")?;
        let offset = self.offset;
        let element = self.ty()?;
        let width = element.width().filter(|_| element != Type::INDEX);
        let Some(width) = width.filter(|width| *width == 1 || width % 8 == 0) else {
            let message = "expected i1, or an integer or float type of a whole number of bytes";
            return Err(self.error_at(offset, format!("{message}, found '{element}'")));
        };
        // Unlike anywhere else, an unsigned number of a machine's width may be written as negative.
        let is_unsigned = matches!(element.kind(), TypeKind::Integer(_, Signedness::Unsigned));
        let read_as = if is_unsigned && width <= 128 { Type::integer(width) } else { element };
        let mut array = DenseArrayBuilder::new(element);
        if !self.eat(">") {
            self.expect(":")?;
            let mut count = 0;
            self.separated(|parser| {
                if width == 1 && !matches!(parser.peek_keyword(), b"true" | b"false") {
                    return Err(parser.expected("'true' or 'false'"));
                }
                count += 1;
                parser.check_data_size(count, width as usize / 8)?;
                parser.element_number(read_as).map(|number| array.push(&number))
            })?;
            self.close_list(">")?;
        }
        Ok(Attribute::new(AttributeKind::DenseArray(array.finish())))
    }

    fn check_data_size(&self, count: usize, size: usize) -> ParseResult {
        if count.saturating_mul(size) > MAX_BYTES {
            return Err(self.error(format!("the elements exceed the limit of {MAX_BYTES} bytes")));
        }
        Ok(())
    }

    fn element_number(&mut self, ty: Type) -> ParseResult<AttributeKind> {
        let word = self.peek_keyword();
        if matches!(word, b"true" | b"false") && ty.width() == Some(1) {
            self.advance(word.len());
            return Ok(AttributeKind::Integer(Int::from_i64(1, (word == b"true").into()), ty));
        }
        let literal = self.literal("a number of the element type")?;
        self.number(literal, ty)
    }

    /// Takes the rest of `dense<[1, 2]> : tensor<2xi32>`.
    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        self.expect("<")?;
        let outline = match self.peek() {
            b'>' => Outline { start: self.offset, ..Outline::default() },
            _ => self.outline()?,
        };
        self.expect(">")?;
        let ty = self.elements_type(ty, true)?;
        self.elements(&outline, ty).map(Attribute::from)
    }

    /// Takes the rest of `dense_resource<key> : tensor<2xi32>`.
    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        self.expect("<")?;
        let key = self.key("the key of a resource")?;
        self.expect(">")?;
        Ok(Attribute::new(AttributeKind::DenseResource(key, self.elements_type(ty, false)?)))
    }

    /// Takes the rest of `sparse<[[0, 1]], [7]> : tensor<2x2xi32>`.
    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        self.expect("<")?;
        let start = self.offset;
        let mut outlines = [(); 2].map(|()| Outline { start, ..Outline::default() });
        if self.peek() != b'>' {
            outlines[0] = self.outline()?;
            self.expect(",")?;
            outlines[1] = self.outline()?;
        }
        self.expect(">")?;
        let ty = self.elements_type(ty, true)?;
        let (sizes, element) = (ty.shape().unwrap_or(&[]), ty.element().unwrap_or(ty));
        let [indices, values] = &outlines;
        let rank = sizes.len() as i64;
        let shape_or = |outline: &Outline, lone: &[i64]| match &outline.shape[..] {
            [] => Shape::from(lone),
            shape => shape.into(),
        };
        let indices_shape = shape_or(indices, &[indices.scalars.min(1) as i64, rank]);
        let count = indices_shape[0];
        let values_shape = shape_or(values, &[count]);
        let indices = self.elements(indices, tensor(indices_shape, Type::I64))?;
        let values = self.elements(values, tensor(values_shape, element))?;
        let elements = SparseElements::new(ty, indices, values);
        let elements = elements.map_err(|message| self.error_at(start, message))?;
        Ok(Attribute::new(AttributeKind::SparseElements(Box::new(elements))))
    }

    fn elements_type(&mut self, known: Option<Type>, is_static: bool) -> ParseResult<Type> {
        let offset = self.offset;
        let ty = self.type_suffix(known)?.ok_or_else(|| self.expected("':' and a shaped type"))?;
        if ty.element().is_none() {
            return Err(self.error_at(offset, format!("elements need a shaped type, not '{ty}'")));
        }
        if is_static && ty.element_count().is_none() {
            return Err(self.error_at(offset, format!("elements need a static shape, not '{ty}'")));
        }
        Ok(ty)
    }

    fn outline(&mut self) -> ParseResult<Outline> {
        let (start, mut scalars) = (self.offset, 0);
        let mut shape = self.skip_elements(&mut scalars)?;
        shape.reverse();
        Ok(Outline { start, shape, scalars })
    }

    /// Steps over an element or a list, and gives its shape with the innermost size first.
    fn skip_elements(&mut self, scalars: &mut usize) -> ParseResult<Shape> {
        if self.peek() != b'[' {
            let is_complex = self.eat("(");
            self.skip_scalar()?;
            if is_complex {
                self.expect(",")?;
                self.skip_scalar()?;
                self.expect(")")?;
            }
            *scalars += 1 + usize::from(is_complex);
            return Ok(Shape::new());
        }
        self.descend()?;
        let (mut shape, mut length) = (Shape::new(), 0);
        self.delimited("[", "]", |parser| {
            let offset = parser.offset;
            let item = with_room(|| parser.skip_elements(scalars))?;
            if length > 0 && item != shape {
                return Err(
                    parser.error_at(offset, "this differs in shape from the item before it")
                );
            }
            (shape, length) = (item, length + 1);
            Ok(())
        })?;
        self.depth -= 1;
        shape.push(length);
        Ok(shape)
    }

    fn skip_scalar(&mut self) -> ParseResult {
        match self.peek() {
            b'"' => self.string().map(drop),
            b't' | b'f' if self.eat("true") || self.eat("false") => Ok(()),
            _ => self.literal("a number, a string, 'true' or 'false'").map(drop),
        }
    }

    /// Reads again what `outline` describes, now that its type is known.
    fn elements(&mut self, outline: &Outline, ty: Type) -> ParseResult<DenseElements> {
        let place = (self.offset, self.previous_end);
        (self.offset, self.previous_end) = (outline.start, outline.start);
        let elements = self.element_data(outline, ty)?;
        (self.offset, self.previous_end) = place;
        Ok(elements)
    }

    fn element_data(&mut self, outline: &Outline, ty: Type) -> ParseResult<DenseElements> {
        let Outline { shape, scalars, .. } = outline;
        let layout = ElementLayout::of(ty);
        let count = ty.element_count().unwrap_or(0);
        if let Some(layout) = layout
            && self.peek() == b'"'
        {
            return self
                .hex_data(layout, ty, count)
                .map(|bytes| DenseElements::from_numbers(ty, bytes));
        }
        if !shape.is_empty() && Some(&shape[..]) != ty.shape() {
            return Err(self.error(format!("the elements have shape {shape:?}, unlike '{ty}'")));
        }
        let parts = 1 + u64::from(layout.is_some_and(|layout| layout.is_complex));
        let found = *scalars as u64;
        if found != count.saturating_mul(parts) && !(shape.is_empty() && found == parts) {
            return Err(self.error(format!("wrong number of values for '{ty}': {found}")));
        }
        let size = layout.map_or(0, |layout| layout.size);
        self.check_data_size(*scalars, size)?;
        let mut bytes = Vec::with_capacity(scalars * size / parts as usize);
        let mut strings = Vec::new();
        for _ in 0..*scalars {
            while matches!(self.peek(), b'[' | b']' | b'(' | b')' | b',') {
                self.advance(1);
            }
            match layout {
                Some(layout) => append_number(&self.element_number(layout.number)?, &mut bytes),
                None => strings.push(self.string()?),
            }
        }
        Ok(if layout.is_some() {
            DenseElements::from_numbers(ty, bytes)
        } else {
            DenseElements::from_strings(ty, strings)
        })
    }

    fn hex_data(&mut self, layout: ElementLayout, ty: Type, count: u64) -> ParseResult<Vec<u8>> {
        let offset = self.offset;
        let text: Cow<'a, [u8]> = self.string()?;
        let mut bytes = vec![0; text.len().saturating_sub(2) / 2];
        text.strip_prefix(b"0x").and_then(|digits| decode_hex(digits, &mut bytes)).ok_or_else(
            || self.error_at(offset, "expected a string of '0x' and pairs of hex digits"),
        )?;
        let length = bytes.len() as u64;
        let size = layout.size as u64;
        let is_packed = layout.number.width() == Some(1) && !layout.is_complex;
        match bytes[..] {
            [all @ (0 | 0xFF)] if is_packed => Ok(vec![all & 1]),
            _ if is_packed && length == count.div_ceil(8) => {
                Ok((0..count as usize).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect())
            }
            _ if !is_packed && [size, size.saturating_mul(count)].contains(&length) => Ok(bytes),
            _ => Err(self.error_at(offset, format!("wrong number of bytes for '{ty}': {length}"))),
        }
    }
}
