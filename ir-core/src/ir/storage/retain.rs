//! A unit holds the large data in the attributes, types and locations of its ops.

use super::IsolatedOp;
use super::table::Slot;
use crate::ir::handle::sealed::Tag;
use crate::ir::{DataScope, Dictionary, Location, Retained, Type};

/// Below this much data for each slot, a search for what is no longer used costs more than it frees.
const MIN_BYTES_PER_SLOT: usize = 256;

#[derive(Clone, Default)]
pub(super) struct UnitData {
    retained: Retained,
    /// What was in use at the last search.
    live_bytes: usize,
    /// What the products of runs on this unit may refer to.
    of_products: Retained,
}

fn add_op(attributes: Dictionary, location: Location, retained: &mut Retained) {
    attributes.iter().for_each(|(_, value)| retained.add(value));
    retained.add_location(location);
}

/// Each of these is called after the change, so that a search finds what is new.
impl IsolatedOp {
    /// Holds what is in the op's attributes, properties and location.
    #[inline(never)]
    pub(super) fn retain_op(&mut self, op: Slot) {
        let data = self.ops[op];
        let location = self.unpack_location(data.location);
        self.contents.note(data.attributes.summary());
        if let Some(properties) = self.extra(&data).properties {
            self.contents.note(properties.summary());
        }
        if data.attributes.summary().has_large_data || location.has_large_data() {
            self.retain(&|retained| add_op(data.attributes, location, retained));
        }
        if let Some(properties) = self.extra(&data).properties
            && properties.summary().has_large_data
        {
            self.retain(&|retained| retained.add(properties));
        }
    }

    /// The same for an op that has no properties yet.
    #[inline]
    pub(super) fn retain_new_op(&mut self, op: Slot, attributes: Dictionary, location: Location) {
        self.contents.note(attributes.summary());
        if attributes.summary().has_large_data || location.has_large_data() {
            self.retain_op(op);
        }
    }

    #[inline]
    pub(super) fn retain_type(&mut self, ty: Type) {
        self.contents.note(ty.summary());
        self.contents.has_symbol_ref_in_type |= ty.summary().has_symbol_ref;
        if ty.summary().has_large_data {
            self.retain(&|retained| retained.add_type(ty));
        }
    }

    #[inline]
    pub(super) fn retain_location(&mut self, location: Location) {
        if location.has_large_data() {
            self.retain(&|retained| retained.add_location(location));
        }
    }

    #[cold]
    fn retain(&mut self, add: &dyn Fn(&mut Retained)) {
        let slack = (self.ops.items.len() + self.values.items.len()) * MIN_BYTES_PER_SLOT;
        self.contents.has_large_data = true;
        let data = self.rare_mut().data.get_or_insert_default();
        add(&mut data.retained);
        // Only in a scope, which keeps what is let go for the work that may still use it.
        if data.retained.bytes() > 2 * data.live_bytes + slack && DataScope::is_open() {
            let mut retained = Retained::default();
            self.add_live_data(&mut retained);
            let data = self.rare_mut().data.get_or_insert_default();
            data.live_bytes = retained.bytes();
            data.retained = retained;
        }
    }

    fn unit_data(&self) -> Option<&UnitData> {
        self.rare.as_ref()?.data.as_deref()
    }

    /// Makes the open scope keep the data that the unit has now, whatever becomes of its ops.
    pub(crate) fn keep_data_in_scope(&self) {
        if let Some(data) = self.unit_data() {
            data.retained.keep_in_scope();
        }
    }

    /// Takes over what a run has made and replaced, if its passes have handed the host a product.
    /// Nobody can look into that, and the host expects it to be valid while the unit lasts.
    pub(crate) fn keep_data_of_products(&mut self) {
        if let Some(retained) = Retained::for_products() {
            self.rare_mut().data.get_or_insert_default().of_products.append(retained);
        }
    }

    /// The size of the distinct data in use here and in nested units.
    #[inline]
    pub(crate) fn data_bytes(&self) -> usize {
        if self.contents().has_large_data { self.count_data() } else { 0 }
    }

    /// The same without what is in nested units.
    pub(crate) fn local_data_bytes(&self) -> usize {
        if !self.contents.has_large_data {
            return 0;
        }
        let mut retained = Retained::default();
        self.add_live_data(&mut retained);
        retained.into_bytes()
    }

    #[cold]
    fn count_data(&self) -> usize {
        let mut retained = Retained::default();
        let mut pending = vec![self];
        while let Some(unit) = pending.pop() {
            if unit.contents.has_large_data {
                unit.add_live_data(&mut retained);
            }
            let nested = unit.nested.iter().map(|nested| &*nested.unit);
            pending.extend(nested.filter(|unit| unit.contents().has_large_data));
        }
        retained.into_bytes()
    }

    fn add_live_data(&self, retained: &mut Retained) {
        for op in self.stored_ops() {
            let data = self.op(op);
            add_op(data.attributes, self.unpack_location(data.location), retained);
            self.properties(op).into_iter().for_each(|value| retained.add(value));
        }
        for (slot, value) in self.values.items.iter().enumerate() {
            if value.tag != Tag::VACANT {
                retained.add_type(value.ty);
                retained.add_location(self.value_location(self.handle(slot as Slot)));
            }
        }
    }
}
