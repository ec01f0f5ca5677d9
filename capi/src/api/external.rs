//! Defining passes in C.

use std::ffi::c_void;

use super::handles::{
    MlirContext, MlirDialectHandle, MlirExternalPass, MlirOperation, MlirPass, MlirTypeID,
};
use super::support::{MlirLogicalResult, MlirStringRef, UserData, array};
use crate::context::Context;
use crate::external::{Callbacks, Description, Execution};
use crate::graph::Op;
use crate::guard::{guard, misuse, require};
use crate::manager::{Pass, PassKind};

/// The code of an external pass. Each callback gets the user data of one instance.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MlirExternalPassCallbacks {
    /// Called when an instance is made, the original or a clone. May be null.
    construct: Option<extern "C" fn(*mut c_void)>,
    /// Called when an instance is destroyed. May be null.
    destruct: Option<extern "C" fn(*mut c_void)>,
    /// Called on the original before the first run, and after the pipeline has changed. May be null.
    initialize: Option<extern "C" fn(MlirContext, *mut c_void) -> MlirLogicalResult>,
    /// Gives the user data of a clone for another thread.
    clone: Option<extern "C" fn(*mut c_void) -> *mut c_void>,
    /// Does the work on one operation.
    run: Option<extern "C" fn(MlirOperation, MlirExternalPass, *mut c_void)>,
}

struct Instance(MlirExternalPassCallbacks, UserData);

impl Instance {
    fn construct(callbacks: MlirExternalPassCallbacks, user_data: *mut c_void) -> Box<Self> {
        callbacks.construct.inspect(|construct| construct(user_data));
        Box::new(Self(callbacks, UserData::new(user_data)))
    }
}

impl Callbacks for Instance {
    fn initialize(&self, context: Context) -> bool {
        self.0.initialize.is_none_or(|call| call(context.into(), self.1.get()).is_success())
    }

    fn run(&self, op: Op, execution: Execution) {
        self.0.run.inspect(|run| run(op.into(), execution.into(), self.1.get()));
    }

    fn duplicate(&self) -> Box<dyn Callbacks> {
        let clone = self.0.clone.unwrap_or_else(|| misuse("the pass has no `clone` callback"));
        Self::construct(self.0, clone(self.1.get()))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.0.destruct.inspect(|destruct| destruct(self.1.get()));
    }
}

/// A new pass, for a manager to own. An empty `anchor` lets it run on any isolated operation. The
/// dialects are loaded before it runs. Nothing in this API reads the id or the description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirCreateExternalPass(
    _id: MlirTypeID,
    name: MlirStringRef,
    argument: MlirStringRef,
    _description: MlirStringRef,
    anchor: MlirStringRef,
    dialect_count: isize,
    dialects: *mut MlirDialectHandle,
    callbacks: MlirExternalPassCallbacks,
    user_data: *mut c_void,
) -> MlirPass {
    guard(|| {
        require(callbacks.run.is_some(), "the pass has no `run` callback");
        // SAFETY: the caller gives `dialect_count` dialects.
        let dialects = unsafe { array(dialects, dialect_count) };
        let given =
            |text: MlirStringRef| Some(text.text().into_owned()).filter(|it| !it.is_empty());
        let description = Description {
            name: name.text().into_owned(),
            argument: given(argument).unwrap_or_else(|| format!("unknown<{}>", name.text())),
            anchor: given(anchor),
            dialects: dialects.iter().map(|dialect| dialect.get().name()).collect(),
        };
        Pass::new(PassKind::External(description, Instance::construct(callbacks, user_data))).into()
    })
}

/// Makes the pass fail when its `run` callback returns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExternalPassSignalFailure(pass: MlirExternalPass) {
    guard(|| pass.get().has_failed.set(true))
}
