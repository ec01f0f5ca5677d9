//! Dense arrays, and dense, sparse and resource elements.
//!
//! The type of elements follows them. So they are read twice, first for their shape and then for
//! their values, and nothing is stored per token.

use super::{ParseResult, Parser};
use crate::ir::interned::{DenseArrayBuilder, ElementLayout, append_number};
use crate::ir::{
    Attribute, AttributeKind, DenseElements, Int, Shape, Signedness, SparseElements, Type, TypeKind,
};
use crate::pass::parallel_map;

/// How many numbers of a long list one thread reads at a time.
const NUMBERS_PER_TASK: usize = 1 << 14;

/// What the first reading learns about a list of elements, or a lone one.
#[derive(Default)]
struct Outline {
    start: usize,
    /// Empty for a lone element.
    shape: Shape,
    /// How many numbers and strings there are.
    scalars: usize,
    /// Where each task after the first starts.
    task_starts: Vec<usize>,
}

fn tensor(shape: Shape, element: Type) -> Type {
    Type::new(TypeKind::Tensor { shape: Some(shape), element, encoding: None })
}

impl Parser<'_> {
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
            self.separated(|parser| {
                if width == 1 && !matches!(parser.peek_keyword(), b"true" | b"false") {
                    return Err(parser.expected("'true' or 'false'"));
                }
                // The text of a narrower number pays for it.
                if width > 64 {
                    parser.spend_budget(parser.offset, (width / 8).into())?;
                }
                parser.element_number(read_as).map(|number| array.push(&number))
            })?;
            self.close_list(">")?;
        }
        Ok(Attribute::new(AttributeKind::DenseArray(array.finish())))
    }

    /// Counts data that the text at `offset` stands for against the budget of the whole text.
    ///
    /// Syntax that makes much data from little text calls this first.
    pub fn spend_budget(&self, offset: usize, bytes: u64) -> ParseResult {
        let budget = self.definitions.budget();
        if budget.spend(bytes) {
            return Ok(());
        }
        let limit = budget.limit() >> 20;
        let message = format!("the data in this input exceeds the limit of {limit} MiB in memory");
        Err(self.error_at(offset, message).note(format!("this takes {bytes} bytes more")))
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
        let sizes = ty.shape().unwrap_or(&[]);
        let element = ty.element().unwrap_or(ty);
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
        let mut outline = Outline { start: self.offset, ..Outline::default() };
        outline.shape = self.skip_elements(&mut outline)?;
        outline.shape.reverse();
        Ok(outline)
    }

    /// Steps over an element or a list, and gives its shape with the innermost size first.
    #[inline]
    fn skip_elements(&mut self, outline: &mut Outline) -> ParseResult<Shape> {
        if self.peek() == b'[' {
            return self.deeper(|parser| parser.skip_list(outline));
        }
        let is_complex = self.eat("(");
        self.skip_scalar(outline)?;
        if is_complex {
            self.expect(",")?;
            self.skip_scalar(outline)?;
            self.expect(")")?;
        }
        Ok(Shape::new())
    }

    fn skip_list(&mut self, outline: &mut Outline) -> ParseResult<Shape> {
        let mut shape = Shape::new();
        let mut length = 0;
        self.delimited("[", "]", |parser| {
            let offset = parser.offset;
            let item = parser.skip_elements(outline)?;
            if length == 0 {
                shape = item;
            } else if !item.iter().eq(&shape) {
                let message = "this differs in shape from the item before it";
                return Err(parser.error_at(offset, message));
            }
            length += 1;
            Ok(())
        })?;
        shape.push(length);
        Ok(shape)
    }

    fn skip_scalar(&mut self, outline: &mut Outline) -> ParseResult {
        if outline.scalars > 0 && outline.scalars.is_multiple_of(NUMBERS_PER_TASK) {
            outline.task_starts.push(self.offset);
        }
        outline.scalars += 1;
        match self.peek() {
            b'"' => self.string().map(drop),
            b't' | b'f' if self.eat("true") || self.eat("false") => Ok(()),
            _ => self.literal("a number, a string, 'true' or 'false'").map(drop),
        }
    }

    /// Reads again what `outline` describes, now that its type is known.
    fn elements(&mut self, outline: &Outline, ty: Type) -> ParseResult<DenseElements> {
        let offset = std::mem::replace(&mut self.offset, outline.start);
        let previous_end = std::mem::replace(&mut self.previous_end, outline.start);
        let elements = self.element_data(outline, ty)?;
        self.offset = offset;
        self.previous_end = previous_end;
        Ok(elements)
    }

    fn element_data(&mut self, outline: &Outline, ty: Type) -> ParseResult<DenseElements> {
        let Outline { shape, scalars, .. } = outline;
        let layout = ElementLayout::of(ty);
        let count = ty.element_count().unwrap_or(0);
        if let Some(layout) = layout
            && self.peek() == b'"'
        {
            return Ok(DenseElements::from_numbers(ty, self.hex_elements(layout, ty)?));
        }
        if !shape.is_empty() && Some(&shape[..]) != ty.shape() {
            return Err(self.error(format!("the elements have shape {shape:?}, unlike '{ty}'")));
        }
        let parts = 1 + u64::from(layout.is_some_and(|layout| layout.is_complex));
        let found = *scalars as u64;
        if found != count.saturating_mul(parts) && !(shape.is_empty() && found == parts) {
            return Err(self.error(format!("wrong number of values for '{ty}': {found}")));
        }
        let Some(layout) = layout else {
            let strings = (0..*scalars).map(|_| self.at_next_scalar().string());
            return Ok(DenseElements::from_strings(ty, strings.collect::<ParseResult<_>>()?));
        };
        self.listed_numbers(outline, layout).map(|bytes| DenseElements::from_numbers(ty, bytes))
    }

    fn listed_numbers(&mut self, outline: &Outline, layout: ElementLayout) -> ParseResult<Vec<u8>> {
        let size = layout.number_size();
        self.spend_budget(outline.start, outline.scalars as u64 * size as u64)?;
        let mut bytes = vec![0; outline.scalars * size];
        if outline.task_starts.is_empty() {
            return self.fill_with_numbers(&mut bytes, layout).map(|()| bytes);
        }
        let starts = std::iter::once(&outline.start).chain(&outline.task_starts);
        let tasks = starts.zip(bytes.chunks_mut(NUMBERS_PER_TASK * size));
        let read = |(&offset, bytes): (&usize, &mut [u8])| {
            Parser { offset, previous_end: offset, ..self.clone() }.fill_with_numbers(bytes, layout)
        };
        parallel_map(tasks, 1, read).into_iter().collect::<ParseResult>()?;
        Ok(bytes)
    }

    fn fill_with_numbers(&mut self, bytes: &mut [u8], layout: ElementLayout) -> ParseResult {
        let mut number = Vec::new();
        for place in bytes.chunks_mut(layout.number_size()) {
            number.clear();
            append_number(&self.at_next_scalar().element_number(layout.number)?, &mut number);
            place.copy_from_slice(&number);
        }
        Ok(())
    }

    /// Steps over punctuation, which the first reading has checked.
    fn at_next_scalar(&mut self) -> &mut Self {
        while matches!(self.peek(), b'[' | b']' | b'(' | b')' | b',') {
            self.advance(1);
        }
        self
    }
}
