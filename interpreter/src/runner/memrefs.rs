//! The runner's functions on memrefs. Those that only read also take a tensor, as the buffer that it
//! would become.

use std::cmp::Ordering;
use std::io::Write;

use ir_core::ir::{Shape, Type, TypeKind};
use ir_core::stack::with_room;

use super::random::Twister;
use super::stream::Stream;
use crate::host::number_text;
use crate::{
    Datum, FloatFormat, Indices, MemRef, Memory, Number, Result, Shaped, Stop, row_major_strides,
};

/// The type that the end of a function's name stands for.
pub(super) fn type_named(name: &str) -> Option<Type> {
    let text = match name {
        "I8" | "I16" | "I32" | "I64" | "F16" | "BF16" | "F32" | "F64" => &name.to_lowercase(),
        "U64" | "Ind" => "index",
        "C32" => "complex<f32>",
        "C64" => "complex<f64>",
        "Vector4x4xf32" => "vector<4x4xf32>",
        _ => return None,
    };
    text.parse().ok()
}

pub(super) fn suffix(name: &str, prefix: &str) -> Option<Type> {
    type_named(name.strip_prefix(prefix)?)
}

/// Checks that a function for elements of one type can read those of another.
fn expect_elements(found: Type, wanted: Type) -> Result<()> {
    if found == wanted || (found.width().is_some() && found.width() == wanted.width()) {
        return Ok(());
    }
    Err(Stop::cannot_run(format!("a function for elements of '{wanted}' is given '{found}'")))
}

struct Layout {
    address: u64,
    offset: i64,
    sizes: Shape,
    strides: Shape,
}

impl Layout {
    fn of(value: &Datum) -> Result<Self> {
        const ANY_ADDRESS: u64 = 1 << 32;
        if let Datum::Shaped(tensor) = value {
            let sizes = Shape::from_slice(tensor.shape());
            let strides = row_major_strides(&sizes);
            return Ok(Self { address: ANY_ADDRESS, offset: 0, sizes, strides });
        }
        let memref = value.as_memref()?;
        let MemRef { offset, sizes, strides, .. } = memref.clone();
        Ok(Self { address: memref.address(), offset, sizes, strides })
    }

    fn text(&self) -> String {
        let Self { address, offset, sizes, strides } = self;
        let rank = sizes.len();
        format!(
            "base@ = {address:#x} rank = {rank} offset = {offset} sizes = {sizes:?} strides = {strides:?}"
        )
    }
}

fn contents(value: &Datum, memory: &Memory) -> Result<Datum> {
    match value {
        Datum::Shaped(_) => Ok(value.clone()),
        _ => memory.read(value.as_memref()?).map(Datum::from),
    }
}

/// What the name of a `printMemref…` function asks for.
pub(super) struct Print {
    element: Type,
    is_ranked: bool,
    has_data: bool,
}

impl Print {
    pub(super) fn named(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("printMemref")?;
        let (element, is_ranked, has_data) = match rest.as_bytes() {
            [b'0'..=b'4', b'd', ..] => (&rest[2..], true, true),
            _ if let Some(element) = rest.strip_prefix("Shape") => (element, false, false),
            _ => (rest, rest.starts_with("Vector"), true),
        };
        Some(Self { element: type_named(element)?, is_ranked, has_data })
    }

    pub(super) fn write(
        &self,
        value: &Datum,
        declared: Type,
        memory: &Memory,
        output: &mut Stream,
    ) -> Result<()> {
        let layout = Layout::of(value)?;
        let mut text = Vec::from(if self.is_ranked { "Memref " } else { "Unranked Memref " });
        text.extend(layout.text().bytes());
        if self.has_data {
            expect_elements(declared.element().unwrap_or(declared), self.element)?;
            text.extend(b" data = \n");
            // A lone element is printed as a row.
            let shape: &[i64] = if layout.sizes.is_empty() { &[1] } else { &layout.sizes };
            self.rows(shape, 1, contents(value, memory)?.as_shaped()?.elements(), &mut text)?;
        }
        text.push(b'\n');
        output.write(&text)?;
        if self.has_data { output.flush() } else { Ok(()) }
    }

    fn rows(&self, shape: &[i64], depth: usize, all: &[Datum], text: &mut Vec<u8>) -> Result<()> {
        let [count, inner @ ..] = shape else { return element(&all[0], self.element, text) };
        text.push(b'[');
        for (index, row) in all.chunks((all.len() / (*count).max(1) as usize).max(1)).enumerate() {
            if index > 0 {
                text.extend(if inner.is_empty() { ", " } else { ", \n" }.bytes());
                text.resize(text.len() + depth, b' ');
            }
            with_room(|| self.rows(inner, depth + 1, row, text))?;
        }
        text.push(b']');
        Ok(())
    }
}

/// An element as C++ prints it, for which a byte is a character.
fn element(value: &Datum, ty: Type, text: &mut Vec<u8>) -> Result<()> {
    match (value, ty.kind()) {
        (Datum::Complex(parts), &TypeKind::Complex(part)) => {
            let [real, imaginary] = parts.each_ref().map(|it| number_text(it, part));
            text.extend(format!("({},{})", real?, imaginary?).bytes());
        }
        (Datum::Shaped(matrix), _) => {
            let mut rows = Vec::new();
            for row in matrix.elements().chunks(4) {
                let numbers = row.iter().map(|lane| number_text(lane, ty.scalar()));
                rows.push(format!("({})", numbers.collect::<Result<Vec<_>>>()?.join(", ")));
            }
            text.extend(
                format!("({},   {},   {},  {})", rows[0], rows[1], rows[2], rows[3]).bytes(),
            );
        }
        (&Datum::Bits(byte), _) if ty == Type::I8 => text.push(byte as u8),
        (Datum::Poison, _) => return Err(value.mismatch("a printed element")),
        _ => text.extend(number_text(value, ty)?.bytes()),
    }
    Ok(())
}

/// How many elements differ, or -1 if the layouts do. The first few go into the report.
pub(super) fn verify(
    values: [&Datum; 2],
    ty: Type,
    memory: &Memory,
    report: &mut Vec<u8>,
) -> Result<i64> {
    const REPORTED: i64 = 10;
    let [layout, other] = values.map(Layout::of);
    let layout = layout?;
    let other = other?;
    if (layout.offset, &layout.sizes, &layout.strides)
        != (other.offset, &other.sizes, &other.strides)
    {
        report.extend((layout.text() + &other.text()).bytes());
        return Ok(-1);
    }
    for memref in values.iter().filter_map(|value| value.as_memref().ok()) {
        expect_elements(memref.element(), ty)?;
    }
    let actual = contents(values[0], memory)?;
    let expected = contents(values[1], memory)?;
    let mut errors = 0;
    let mut indices = Indices::new(&layout.sizes);
    while let Some(index) = indices.advance() {
        let actual = actual.as_shaped()?.get(index)?;
        let expected = expected.as_shaped()?.get(index)?;
        if agree(actual, expected, ty)? {
            continue;
        }
        errors += 1;
        if errors <= REPORTED {
            element(actual, ty, report)?;
            report.extend(b" != ");
            element(expected, ty, report)?;
            let steps = index.iter().zip(&layout.strides).map(|(index, stride)| index * stride);
            _ = writeln!(report, " offset = {}", layout.offset + steps.sum::<i64>());
        }
    }
    Ok(errors)
}

fn agree(actual: &Datum, expected: &Datum, ty: Type) -> Result<bool> {
    let tolerance = if ty == Type::F32 { 1e-6 } else { 1e-12 };
    Ok(match (actual, expected, ty.kind()) {
        (Datum::Poison, ..) | (_, Datum::Poison, _) => {
            return Err(Datum::Poison.mismatch("a compared element"));
        }
        (Datum::Complex(a), Datum::Complex(b), &TypeKind::Complex(part)) => {
            a.iter().zip(&**b).all(|(a, b)| order(a, b, part) == Some(Ordering::Equal))
        }
        _ if ty == Type::F32 || ty == Type::F64 => {
            let read = |value| FloatFormat::of(ty)?.decode(value).filter(|it| it.is_finite());
            let both = read(actual).zip(read(expected));
            both.is_some_and(|(a, b)| (a - b).abs() <= tolerance * b.abs())
        }
        _ => actual == expected,
    })
}

fn order(a: &Datum, b: &Datum, ty: Type) -> Option<Ordering> {
    match Number::of(ty)? {
        Number::Float(format) => format.compare(a, b),
        Number::Int(format) => Some(format.signed(a.bits()?).cmp(&format.signed(b.bits()?))),
    }
}

/// Sorts the first elements of a row.
pub(super) fn sort(memref: &MemRef, count: i64, ty: Type, memory: &mut Memory) -> Result<()> {
    expect_elements(memref.element(), ty)?;
    if !matches!(memref.sizes[..], [size] if (0..=size).contains(&count)) {
        return Err(Stop::out_of_bounds(&[count], &memref.sizes));
    }
    let mut start = memref.clone();
    start.sizes[0] = count;
    let mut row = memory.read(&start)?;
    if row.elements().iter().any(|it| order(it, it, ty).is_none()) {
        return Err(Stop::undefined("a sorted element is a NaN or poison"));
    }
    row.elements_mut().sort_by(|a, b| order(a, b, ty).unwrap_or(Ordering::Equal));
    memory.write(&start, &row)
}

/// Fills a row with its indices in a random order.
pub(super) fn shuffle(memref: &MemRef, twister: &mut Twister, memory: &mut Memory) -> Result<()> {
    expect_elements(memref.element(), Type::I64)?;
    let count = memory.room_for(&memref.sizes, 1)?;
    let mut numbers: Vec<_> = (0..count as u64).map(Datum::Bits).collect();
    twister.shuffle(&mut numbers);
    memory.write(memref, &Shaped::new(&memref.sizes, numbers))
}

/// The bytes from position 0 up to the first zero, as C reads them through the memref's pointer.
pub(super) fn c_string(memref: &MemRef, memory: &Memory) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let byte = memory.load_at(memref, bytes.len() as i64)?;
        match byte.bits().ok_or_else(|| byte.mismatch("a printed character"))? {
            0 => return Ok(bytes),
            byte => bytes.push(byte as u8),
        }
    }
}
