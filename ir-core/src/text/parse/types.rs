//! Builtin types, and the rules that make them valid.

use super::{ParseResult, Parser};
use crate::ir::interned::Part;
use crate::ir::{
    Attribute, AttributeKind, DYNAMIC, FloatKind, FunctionType, Int, List, MemRefType, Shape,
    Signedness, Type, TypeKind,
};

const KEYWORDS: [&str; 7] = ["index", "none", "complex", "tuple", "vector", "tensor", "memref"];

/// The signedness and the digits of a word such as `ui8`.
fn integer_keyword(word: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match word {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

fn float_keyword(word: &[u8]) -> Option<FloatKind> {
    FloatKind::ALL.iter().copied().find(|kind| kind.name().as_bytes() == word)
}

/// Whether any shaped type can hold it. Only its dialect could say so of a dialect's type.
fn is_scalar(ty: Type) -> bool {
    ty.width().is_some() || matches!(ty.kind(), TypeKind::Dialect(_) | TypeKind::Opaque(_))
}

fn is_tensor_element(ty: Type) -> bool {
    is_scalar(ty) || matches!(ty.kind(), TypeKind::Complex(_) | TypeKind::Vector { .. })
}

impl Parser<'_> {
    /// Takes a type.
    #[inline]
    pub fn ty(&mut self) -> ParseResult<Type> {
        let word = self.peek_keyword();
        let ty = match word {
            b"i1" => Type::I1,
            b"i8" => Type::I8,
            b"i16" => Type::I16,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f32" => Type::F32,
            b"f64" => Type::F64,
            b"index" => Type::INDEX,
            b"none" => Type::NONE,
            _ => return self.other_type(word),
        };
        self.advance(word.len());
        Ok(ty)
    }

    #[inline(never)]
    fn other_type(&mut self, word: &[u8]) -> ParseResult<Type> {
        let parse = |parser: &mut Self| parser.nested(Part::Type, |it| it.uncommon_type(word));
        match word {
            b"memref" | b"tensor" | b"vector" => self.recent_type(parse),
            _ => parse(self),
        }
    }

    /// Whether a type is next.
    pub fn is_at_type(&self) -> bool {
        let word = self.peek_keyword();
        matches!(self.peek(), b'(' | b'!')
            || integer_keyword(word).is_some()
            || float_keyword(word).is_some()
            || KEYWORDS.iter().any(|keyword| keyword.as_bytes() == word)
    }

    fn uncommon_type(&mut self, word: &[u8]) -> ParseResult<Type> {
        let body: fn(&mut Self) -> ParseResult<Type> = match word {
            b"" if self.peek() == b'(' => return self.function_type(),
            b"" if self.peek() == b'!' => return self.dialect_type(),
            b"memref" => Self::memref_body,
            b"tensor" => Self::tensor_body,
            b"vector" => Self::vector_body,
            b"tuple" => Self::tuple_body,
            b"complex" => Self::complex_body,
            _ => return self.number_type(word),
        };
        self.advance(word.len());
        self.expect("<")?;
        let ty = body(self)?;
        self.expect(">")?;
        Ok(ty)
    }

    fn number_type(&mut self, word: &[u8]) -> ParseResult<Type> {
        let kind = if let Some((signedness, digits)) = integer_keyword(word) {
            let width = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
            let Some(width @ ..=Int::MAX_WIDTH) = width else {
                let limit = Int::MAX_WIDTH;
                return Err(self.error(format!("integer bitwidth is limited to {limit} bits")));
            };
            TypeKind::Integer(width, signedness)
        } else if let Some(kind) = float_keyword(word) {
            TypeKind::Float(kind)
        } else {
            return Err(self.expected("a type").suggest(&String::from_utf8_lossy(word), KEYWORDS));
        };
        self.advance(word.len());
        Ok(Type::new(kind))
    }

    fn function_type(&mut self) -> ParseResult<Type> {
        let mut inputs = List::new();
        let mut results = List::new();
        self.delimited("(", ")", |parser| parser.ty().map(|ty| inputs.push(ty)))?;
        self.expect("->")?;
        if self.peek() == b'(' {
            self.delimited("(", ")", |parser| parser.ty().map(|ty| results.push(ty)))?;
        } else {
            results.push(self.ty()?);
        }
        Ok(Type::new(TypeKind::Function(FunctionType { inputs, results })))
    }

    fn tuple_body(&mut self) -> ParseResult<Type> {
        let mut types = Vec::new();
        if self.peek() != b'>' {
            self.separated(|parser| parser.ty().map(|ty| types.push(ty)))?;
        }
        Ok(Type::new(TypeKind::Tuple(types)))
    }

    fn complex_body(&mut self) -> ParseResult<Type> {
        let is_part = |ty: Type| matches!(ty.kind(), TypeKind::Integer(..) | TypeKind::Float(_));
        Ok(Type::new(TypeKind::Complex(self.element_type("complex", is_part)?)))
    }

    fn element_type(&mut self, container: &str, is_valid: fn(Type) -> bool) -> ParseResult<Type> {
        let offset = self.offset;
        let ty = self.ty()?;
        if !is_valid(ty) {
            return Err(self.error_at(offset, format!("invalid {container} element type '{ty}'")));
        }
        Ok(ty)
    }

    /// Takes a size, which is always decimal: `0xf32` is a size of zero and a type.
    fn size(&mut self) -> ParseResult<i64> {
        let digits = &self.text[self.offset..self.end_of_digits(self.offset)];
        let size = digits
            .iter()
            .try_fold(0i64, |size, digit| size.checked_mul(10)?.checked_add((digit - b'0').into()));
        match size {
            _ if digits.is_empty() => Err(self.expected("a size")),
            None => Err(self.error("this size does not fit in 63 bits")),
            Some(size) => {
                self.advance(digits.len());
                Ok(size)
            }
        }
    }

    /// Takes the `x` after a size, which runs into whatever follows it.
    fn times(&mut self) -> ParseResult {
        if self.peek() != b'x' {
            return Err(self.expected("'x' in dimension list"));
        }
        self.advance(1);
        Ok(())
    }

    /// Takes `4x?x` or, for an unknown rank, `*x`.
    pub(in crate::text) fn shape(&mut self) -> ParseResult<Option<Shape>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        let mut shape = Shape::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            shape.push(if self.eat("?") { DYNAMIC } else { self.size()? });
            self.times()?;
        }
        Ok(Some(shape))
    }

    fn vector_body(&mut self) -> ParseResult<Type> {
        let mut shape = Shape::new();
        let mut scalable = Vec::new();
        while matches!(self.peek(), b'[' | b'?' | b'0'..=b'9') {
            let is_scalable = self.eat("[");
            let offset = self.offset;
            let size = if self.peek() == b'?' { 0 } else { self.size()? };
            if size == 0 {
                return Err(self.error_at(offset, "vector types must have positive constant sizes"));
            }
            if is_scalable {
                self.expect("]")?;
            }
            self.times()?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        let element = self.element_type("vector", is_scalar)?;
        Ok(Type::new(TypeKind::Vector { shape, scalable, element }))
    }

    fn tensor_body(&mut self) -> ParseResult<Type> {
        let shape = self.shape()?;
        let element = self.element_type("tensor", is_tensor_element)?;
        let mut encoding = None;
        if self.eat(",") && self.peek() != b'>' {
            if shape.is_none() {
                return Err(self.error("cannot apply encoding to unranked tensor"));
            }
            encoding = Some(self.attribute()?);
        }
        Ok(Type::new(TypeKind::Tensor { shape, element, encoding }))
    }

    fn memref_body(&mut self) -> ParseResult<Type> {
        let shape = self.shape()?;
        let is_element = |ty: Type| is_tensor_element(ty) || ty.as_memref().is_some();
        let element = self.element_type("memref", is_element)?;
        let mut memref = MemRefType { shape, element, layout: None, memory_space: None };
        while self.eat(",") {
            let offset = self.offset;
            let attribute = self.attribute()?;
            let is_last = self.peek() != b',';
            add_to_memref(&mut memref, attribute, is_last)
                .map_err(|message| self.error_at(offset, message))?;
        }
        Ok(Type::new(TypeKind::MemRef(memref)))
    }
}

/// Makes an attribute the layout or the memory space, whichever it can be.
fn add_to_memref(
    memref: &mut MemRefType,
    attribute: Attribute,
    is_last: bool,
) -> Result<(), String> {
    use AttributeKind as Kind;
    if memref.memory_space.is_some() {
        return Err("the memory space must be the last part of a memref type".into());
    }
    let dimensions = match attribute.kind() {
        Kind::AffineMap(map) => Some(map.dimensions as usize),
        Kind::Strided { strides, .. } => Some(strides.len()),
        // Only its place shows that a dialect's attribute is a layout.
        Kind::Dialect(_) | Kind::Opaque(..) if !is_last => None,
        Kind::Integer(..)
        | Kind::String(..)
        | Kind::Dictionary(_)
        | Kind::Dialect(_)
        | Kind::Opaque(..) => {
            memref.memory_space = Some(attribute);
            return Ok(());
        }
        _ => return Err(format!("unsupported memory space {attribute}")),
    };
    match (memref.shape.as_ref().map(Shape::len), dimensions) {
        (None, _) => Err("an unranked memref cannot have a layout".into()),
        (Some(rank), Some(dimensions)) if rank != dimensions => {
            Err(format!("the memref has rank {rank}, but its layout has rank {dimensions}"))
        }
        _ => {
            memref.layout = Some(attribute);
            Ok(())
        }
    }
}
