//! Modules, and making operations from parts or from text.

use crate::api::prelude::*;
use crate::graph::{ModuleOp, parse_file, parse_module, parse_op};
use crate::support::hash;

export! {
    /// A module with an empty body, which the caller owns.
    fn mlirModuleCreateEmpty(location: Place) -> ModuleOp = ModuleOp::empty(location);
    /// Reads and verifies a module, or operations to put in one. The caller owns it. On an error,
    /// emits that and gives null.
    fn mlirModuleCreateParse(context: Context, text: Text) -> Option<ModuleOp> =
        parse_module(context, text.bytes(), "");
    /// The same for the text in a file.
    fn mlirModuleCreateParseFromFile(context: Context, path: Text) -> Option<ModuleOp> =
        parse_file(context, &path.text());
    /// Frees the module and all that is in it.
    fn mlirModuleDestroy(module: Option<ModuleOp>) = module.map_or((), |module| module.0.erase());
    /// The context of the module's location.
    fn mlirModuleGetContext(module: ModuleOp) -> Context = module.0.context();
    /// The block that holds the module's operations.
    fn mlirModuleGetBody(module: ModuleOp) -> Option<Block> = module.0.blocks().next();
    /// The module as an operation.
    fn mlirModuleGetOperation(module: Option<ModuleOp>) -> Option<Op> =
        module.map(|module| module.0);
    /// The operation as a module, or null if it is none.
    fn mlirModuleFromOperation(op: Option<Op>) -> Option<ModuleOp> = op.and_then(ModuleOp::cast);
    /// Whether the two are the same module.
    fn mlirModuleEqual(one: MlirModule, other: MlirModule) -> bool = one == other;
    /// A hash of the module's identity, the same as that of its operation.
    fn mlirModuleHashValue(module: ModuleOp) -> Size = Size(hash(module.0));

    /// The state of an operation that has nothing yet. The name is read by `mlirOperationCreate`.
    fn mlirOperationStateGet(name: Text, location: MlirLocation) -> OperationState =
        OperationState::new(name, location);
    /// Adds results of these types.
    fn mlirOperationStateAddResults(state: State, count: usize, results: Array<MlirType> [count]) =
        state.add_results(&results);
    /// Adds operands.
    fn mlirOperationStateAddOperands(
        state: State, count: usize, operands: Array<MlirValue> [count],
    ) =
        state.add_operands(&operands);
    /// Adds regions, which the operation will own.
    fn mlirOperationStateAddOwnedRegions(
        state: State, count: usize, regions: Array<MlirRegion> [count],
    ) =
        state.add_regions(&regions);
    /// Adds blocks to branch to.
    fn mlirOperationStateAddSuccessors(
        state: State, count: usize, successors: Array<MlirBlock> [count],
    ) =
        state.add_successors(&successors);
    /// Adds attributes, inherent or discardable.
    fn mlirOperationStateAddAttributes(
        state: State, count: usize, attributes: Array<NamedHandles> [count],
    ) =
        state.add_attributes(&attributes);
    /// Has the result types worked out from the operands and the attributes.
    fn mlirOperationStateEnableResultTypeInference(state: State) = state.enable_inference();
    /// Makes a detached operation, which the caller owns, and empties the state. It is not
    /// verified. If its result types are to be inferred and cannot be, emits an error and gives
    /// null.
    fn mlirOperationCreate(state: State) -> Option<Op> = state.take().build();
    /// Reads and verifies one operation, which the caller owns. On an error, emits that and gives
    /// null.
    fn mlirOperationCreateParse(context: Context, text: Text, file: Text) -> Option<Op> =
        parse_op(context, text.bytes(), &file.text());
}
