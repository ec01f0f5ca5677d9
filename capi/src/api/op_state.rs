//! Making operations and modules, from parts or from text.

use std::ffi::c_void;
use std::{mem, ptr};

use ir_core::diagnostic::Severity;
use ir_core::dialects::builtin::Module;
use ir_core::ir::{OpName, OpType};

use super::attributes::MlirNamedAttribute;
use super::handles::{
    MlirBlock, MlirContext, MlirLocation, MlirModule, MlirOperation, MlirRegion, MlirType,
    MlirValue,
};
use super::support::{MlirStringRef, array};
use crate::graph::{Block, Op, Region, parse_module, parse_op};
use crate::guard::{guard, misuse, require};

// A state's arrays are on C's heap, as in MLIR, since bindings may fill the fields themselves.
/// cbindgen:ignore
#[allow(unused_doc_comments)]
unsafe extern "C" {
    fn realloc(memory: *mut c_void, size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

/// The parts of an operation that is about to be made. `mlirOperationCreate` frees the arrays.
#[repr(C)]
pub struct MlirOperationState {
    name: MlirStringRef,
    location: MlirLocation,
    nResults: isize,
    results: *mut MlirType,
    nOperands: isize,
    operands: *mut MlirValue,
    nRegions: isize,
    regions: *mut MlirRegion,
    nSuccessors: isize,
    successors: *mut MlirBlock,
    nAttributes: isize,
    attributes: *mut MlirNamedAttribute,
    /// Must be false: result types are not inferred.
    enableResultTypeInference: bool,
}

/// # Safety
///
/// `state` is null, or points at a state that nothing else uses for `'a`.
unsafe fn state_at<'a>(state: *mut MlirOperationState) -> &'a mut MlirOperationState {
    // SAFETY: the caller's promise.
    unsafe { state.as_mut() }.unwrap_or_else(|| misuse("the state is null"))
}

/// # Safety
///
/// `items` is null or from `malloc`, and holds `count` items.
unsafe fn append<T: Copy>(items: &mut *mut T, count: &mut isize, more: &[T]) {
    if more.is_empty() {
        return;
    }
    let total = *count as usize + more.len();
    // SAFETY: the caller's promise. The new block has room for `more` after the old items.
    unsafe {
        *items = realloc(items.cast(), total.next_power_of_two() * size_of::<T>()).cast();
        require(!items.is_null(), "out of memory");
        items.offset(*count).copy_from_nonoverlapping(more.as_ptr(), more.len());
    }
    *count = total as isize;
}

/// Empties one of a state's arrays.
///
/// # Safety
///
/// As for [`append`].
unsafe fn drain<T: Copy>(items: &mut *mut T, count: &mut isize) -> std::vec::IntoIter<T> {
    let (items, count) = (mem::take(items), mem::take(count));
    // SAFETY: the caller's promise, and the items are copied before they are freed.
    unsafe {
        let copy = array(items, count).to_vec();
        free(items.cast());
        copy.into_iter()
    }
}

/// The state of an operation that has nothing yet. The name is read by `mlirOperationCreate`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationStateGet(
    name: MlirStringRef,
    location: MlirLocation,
) -> MlirOperationState {
    MlirOperationState {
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
        enableResultTypeInference: false,
    }
}

/// Adds results of these types.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationStateAddResults(
    state: *mut MlirOperationState,
    count: isize,
    results: *const MlirType,
) {
    guard(|| {
        // SAFETY: the caller gives a state from `mlirOperationStateGet`, and `count` items.
        unsafe {
            let state = state_at(state);
            append(&mut state.results, &mut state.nResults, array(results, count));
        }
    })
}

/// Adds operands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationStateAddOperands(
    state: *mut MlirOperationState,
    count: isize,
    operands: *const MlirValue,
) {
    guard(|| {
        // SAFETY: the caller gives a state from `mlirOperationStateGet`, and `count` items.
        unsafe {
            let state = state_at(state);
            append(&mut state.operands, &mut state.nOperands, array(operands, count));
        }
    })
}

/// Adds regions, which the operation will own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationStateAddOwnedRegions(
    state: *mut MlirOperationState,
    count: isize,
    regions: *const MlirRegion,
) {
    guard(|| {
        // SAFETY: the caller gives a state from `mlirOperationStateGet`, and `count` items.
        unsafe {
            let state = state_at(state);
            append(&mut state.regions, &mut state.nRegions, array(regions, count));
        }
    })
}

/// Adds blocks to branch to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationStateAddSuccessors(
    state: *mut MlirOperationState,
    count: isize,
    successors: *const MlirBlock,
) {
    guard(|| {
        // SAFETY: the caller gives a state from `mlirOperationStateGet`, and `count` items.
        unsafe {
            let state = state_at(state);
            append(&mut state.successors, &mut state.nSuccessors, array(successors, count));
        }
    })
}

/// Adds attributes, inherent or discardable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationStateAddAttributes(
    state: *mut MlirOperationState,
    count: isize,
    attributes: *const MlirNamedAttribute,
) {
    guard(|| {
        // SAFETY: the caller gives a state from `mlirOperationStateGet`, and `count` items.
        unsafe {
            let state = state_at(state);
            append(&mut state.attributes, &mut state.nAttributes, array(attributes, count));
        }
    })
}

/// Makes a detached operation, which the caller owns, and empties the state. It is not verified.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationCreate(state: *mut MlirOperationState) -> MlirOperation {
    guard(|| {
        // SAFETY: the caller gives a state that the functions above have filled.
        let (results, operands, regions, successors, attributes, state) = unsafe {
            let state = state_at(state);
            (
                drain(&mut state.results, &mut state.nResults),
                drain(&mut state.operands, &mut state.nOperands),
                drain(&mut state.regions, &mut state.nRegions),
                drain(&mut state.successors, &mut state.nSuccessors),
                drain(&mut state.attributes, &mut state.nAttributes),
                state,
            )
        };
        let (context, location) = state.location.get().parts();
        let op =
            Op::new(context, OpName::new(&state.name.text()), location, results.map(MlirType::get));
        op.set_operands(operands.map(MlirValue::get));
        regions.for_each(|region| op.add_region(region.get()));
        op.successors.set(successors.map(MlirBlock::get).collect());
        op.attributes.set(attributes.map(|it| (it.name.get(), it.attribute.get())).collect());
        if state.enableResultTypeInference {
            op.destroy();
            state.location.get().emit(Severity::Error, b"result types cannot be inferred");
            return None.into();
        }
        op.into()
    })
}

/// Reads and verifies one operation, which the caller owns. On an error, emits that and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationCreateParse(
    context: MlirContext,
    text: MlirStringRef,
    file: MlirStringRef,
) -> MlirOperation {
    guard(|| parse_op(context.get(), text.bytes(), &file.text()).into())
}

/// A module with an empty body, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleCreateEmpty(location: MlirLocation) -> MlirModule {
    guard(|| {
        let (context, location) = location.get().parts();
        let (module, region) =
            (Op::new(context, Module::op_name(), location, []), Region::allocate());
        Block::allocate().move_to(region, None);
        module.add_region(region);
        module.into()
    })
}

/// Reads and verifies a module, or operations to put in one. The caller owns it. On an error, emits
/// that and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleCreateParse(context: MlirContext, text: MlirStringRef) -> MlirModule {
    guard(|| parse_module(context.get(), text.bytes()).into())
}
