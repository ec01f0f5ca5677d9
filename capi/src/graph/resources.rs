//! Moving the blobs of `dense_resource` attributes between a file's metadata and a context.

use std::sync::Arc;

use ir_core::ir::{FileMetadata, IsolatedOp, Name};
use rustc_hash::FxHashMap;

use super::Op;
use crate::builtin::{Substitution, with_resource_keys};
use crate::context::Blob;

const GROUP: &str = "builtin";

impl Op {
    /// Keeps all of the storage's metadata but its blobs.
    pub(super) fn take_metadata(self, ir: &IsolatedOp) {
        let mut metadata = ir.metadata().cloned();
        metadata.iter_mut().for_each(|it| it.dialect_resources.remove_group(GROUP));
        self.metadata.set(metadata.map(Arc::new));
    }

    /// Gives the context the blobs of an op that was just read, under keys that are new to it.
    pub(super) fn move_blobs_to_context(self, file: Option<&FileMetadata>) {
        let mut keys = FxHashMap::default();
        self.map_resource_keys(&mut |key| {
            *keys.entry(key).or_insert_with(|| {
                let resource = file.and_then(|file| file.dialect_resources.get(GROUP, key));
                self.context().add_blob(key, resource.cloned().map(Blob::Owned))
            })
        });
    }

    /// Gives a storage the blobs that this op uses, so that they are printed with it.
    pub(crate) fn copy_blobs_to(self, ir: &mut IsolatedOp) {
        if !self.context().has_blobs() {
            return;
        }
        self.map_resource_keys(&mut |key| {
            let resources = &mut ir.metadata_mut().dialect_resources;
            if let Some(blob) =
                self.context().blob(key).filter(|_| resources.get(GROUP, key).is_none())
            {
                resources.insert(GROUP, key, blob.into_resource());
            }
            key
        });
    }

    fn map_resource_keys(self, map: &mut dyn FnMut(Name) -> Name) {
        let replace = &mut |attribute| with_resource_keys(attribute, map);
        let mut substitution = Substitution::new(replace);
        self.for_each_op(&mut |op| {
            op.substitute_attributes(&mut substitution);
            for value in op.defined_values() {
                let ty = substitution.ty(value.ty.get());
                if ty != value.ty.get() {
                    value.change_type(ty);
                }
            }
        });
    }
}
