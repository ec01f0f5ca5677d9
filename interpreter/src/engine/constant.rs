//! Attributes as values.

use ir_core::ir::{
    Attribute, AttributeKind, Element, Name, Resource, SparseElements, Type, TypeKind,
};
use num_bigint::BigUint;

use super::Program;
use crate::memory::from_bytes;
use crate::{Datum, Memory, Number, Result, Shaped, Stop};

impl Program<'_> {
    /// A number, or elements that fit in the memory.
    pub(super) fn constant(&self, attribute: Attribute, memory: &Memory) -> Result<Datum> {
        let unknown = || Stop::cannot_run("its constant is not made of numbers");
        let ty = attribute.ty().ok_or_else(unknown)?;
        let Some((shape, scalar)) = ty.shape().zip(ty.element()) else {
            let element = Element::try_from(attribute).ok();
            return element.and_then(|it| self.element(&it, ty)).ok_or_else(unknown);
        };
        let count = memory.room_for(shape, 1)?;
        let elements = match attribute.kind() {
            AttributeKind::DenseElements(dense) => match dense.element(0) {
                Some(all) if dense.is_splat() => {
                    self.element(&all, scalar).map(|it| vec![it; count])
                }
                _ => dense.values().map(|element| self.element(&element, scalar)).collect(),
            },
            AttributeKind::SparseElements(sparse) => self.sparse(sparse, shape, scalar, count),
            AttributeKind::DenseResource(key, _) => Some(self.resource(*key, scalar, count)?),
            _ => None,
        };
        Ok(Shaped::new(shape, elements.ok_or_else(unknown)?).into())
    }

    fn element(&self, element: &Element, ty: Type) -> Option<Datum> {
        Some(match (element, self.number(ty), ty.kind()) {
            (Element::Integer(value), Some(Number::Int(format)), _) => match value.to_i64() {
                Some(small) => format.datum(small.into()),
                None => format.wrap_big(value.to_string().parse().ok()?),
            },
            (Element::Float(value), ..) => match u64::try_from(value.bits()) {
                Ok(bits) => Datum::Bits(bits),
                Err(_) => BigUint::from(value.bits()).into(),
            },
            (Element::Complex(parts), _, &TypeKind::Complex(part)) => {
                Datum::complex(self.element(&parts[0], part)?, self.element(&parts[1], part)?)
            }
            _ => return None,
        })
    }

    fn sparse(
        &self,
        sparse: &SparseElements,
        shape: &[i64],
        scalar: Type,
        count: usize,
    ) -> Option<Vec<Datum>> {
        let mut elements = vec![None; count];
        let mut indices = sparse.indices.values();
        for value in sparse.values.values() {
            let mut position = 0;
            for size in shape {
                position = position * size + indices.next()?.as_i64()?;
            }
            // Of several values for one place, the first counts.
            elements.get_mut(position as usize)?.get_or_insert(self.element(&value, scalar)?);
        }
        let zero = Datum::zero(scalar);
        Some(elements.into_iter().map(|it| it.unwrap_or_else(|| zero.clone())).collect())
    }

    fn resource(&self, key: Name, scalar: Type, count: usize) -> Result<Vec<Datum>> {
        let resource = self.root.metadata().and_then(|it| it.dialect_resources.get("builtin", key));
        let Some(Resource::Blob { data, .. }) = resource else {
            return Err(Stop::cannot_run(format!("the resource '{key}' has no data")));
        };
        let size = crate::memory::byte_size(scalar).filter(|size| size * count == data.len());
        let Some(size) = size else {
            let message = format!("the resource '{key}' does not hold {count} of '{scalar}'");
            return Err(Stop::cannot_run(message));
        };
        Ok(data.chunks(size).map(|bytes| from_bytes(bytes, scalar)).collect())
    }
}
