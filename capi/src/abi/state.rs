//! `MlirOperationState`, whose arrays are on C's heap, since bindings may fill the fields
//! themselves.

use std::ffi::c_void;
use std::{mem, ptr};

use ir_core::ir::{OpName, Type};

use super::arrays::Array;
use super::convert::{FromC, IntoC};
use super::handles::{MlirBlock, MlirLocation, MlirRegion, MlirType, MlirValue};
use super::structs::{Named, NamedHandles, OperationState, Text};
use crate::context::Place;
use crate::graph::Blueprint;
use crate::guard::{misuse, require};

unsafe extern "C" {
    fn realloc(memory: *mut c_void, size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

impl OperationState {
    pub(crate) fn new(name: Text, location: MlirLocation) -> Self {
        Self {
            name,
            location,
            nResults: 0,
            results: ptr::null_mut(),
            nOperands: 0,
            operands: ptr::null_mut(),
            nRegions: 0,
            regions: ptr::null_mut(),
            nSuccessors: 0,
            successors: ptr::null_mut(),
            nAttributes: 0,
            attributes: ptr::null_mut(),
            enableResultTypeInference: false.into_c(),
        }
    }
}

/// A state in which each array is null or from `malloc`, and holds as many items as its count says.
pub(crate) struct State(*mut OperationState);

impl FromC for State {
    type C = *mut OperationState;

    unsafe fn from_c(state: *mut OperationState) -> Self {
        require(!state.is_null(), "the state is null");
        Self(state)
    }
}

macro_rules! adders {
    ($($add:ident: $item:ty => $items:ident, $count:ident;)*) => {$(
        pub(crate) fn $add(self, more: &[$item]) {
            // SAFETY: what `State` promises.
            unsafe { append(&mut (*self.0).$items, &mut (*self.0).$count, more) }
        }
    )*};
}

impl State {
    adders! {
        add_results: MlirType => results, nResults;
        add_operands: MlirValue => operands, nOperands;
        add_regions: MlirRegion => regions, nRegions;
        add_successors: MlirBlock => successors, nSuccessors;
        add_attributes: NamedHandles => attributes, nAttributes;
    }

    pub(crate) fn enable_inference(self) {
        // SAFETY: what `State` promises.
        unsafe { (*self.0).enableResultTypeInference = true.into_c() }
    }

    /// Empties the state.
    pub(crate) fn take(self) -> Blueprint {
        // SAFETY: what `State` promises, and C has filled it with handles from this library.
        unsafe {
            let state = &mut *self.0;
            let attributes = drain::<Named>(&mut state.attributes, &mut state.nAttributes);
            Blueprint {
                name: OpName::new(&state.name.text()),
                place: Place::from_c(state.location),
                results: drain::<Type>(&mut state.results, &mut state.nResults),
                operands: drain(&mut state.operands, &mut state.nOperands),
                regions: drain(&mut state.regions, &mut state.nRegions),
                successors: drain(&mut state.successors, &mut state.nSuccessors),
                attributes: attributes.into_iter().map(|(name, value)| (*name, *value)).collect(),
                infers_results: state.enableResultTypeInference.is_true(),
            }
        }
    }
}

fn length(count: isize) -> usize {
    count.try_into().unwrap_or_else(|_| misuse("a count in the state is negative"))
}

/// # Safety
///
/// `items` is null or from `malloc`, and holds `count` items.
unsafe fn append<T: Copy>(items: &mut *mut T, count: &mut isize, more: &[T]) {
    if more.is_empty() {
        return;
    }
    let total = length(*count) + more.len();
    // SAFETY: the caller's promise. The new block has room for `more` after the old items.
    unsafe {
        *items = realloc(items.cast(), total.next_power_of_two() * size_of::<T>()).cast();
        require(!items.is_null(), "out of memory");
        items.offset(*count).copy_from_nonoverlapping(more.as_ptr(), more.len());
    }
    *count = total as isize;
}

/// # Safety
///
/// As for [`append`], and each item is as [`FromC::from_c`] needs it.
unsafe fn drain<T: FromC>(items: &mut *mut T::C, count: &mut isize) -> Vec<T> {
    let items = mem::take(items);
    // SAFETY: the caller's promise, and the items are read before they are freed.
    unsafe {
        let read = Array::<T>::from_c(items).with_length(length(mem::take(count)));
        free(items.cast());
        read
    }
}
