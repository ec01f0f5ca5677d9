//! Contexts and dialects.

use ir_core::ir::OpName;

use crate::api::prelude::*;
use crate::context::{DialectName, Registry};
use crate::support::ThreadPool;

export! {
    /// A new context, which the caller owns. Its passes run in parallel.
    fn mlirContextCreate() -> Context = Context::new(true);
    /// A new context, which the caller owns.
    fn mlirContextCreateWithThreading(is_threaded: bool) -> Context = Context::new(is_threaded);
    /// A new context, which the caller owns, with the registry's dialects registered.
    fn mlirContextCreateWithRegistry(registry: Registry, is_threaded: bool) -> Context = {
        let context = Context::new(is_threaded);
        context.register_all_of(registry);
        context
    };
    /// Frees the context with its locations, its handlers and the large data of its attributes.
    fn mlirContextDestroy(context: Option<Context>) = context.map_or((), Context::destroy);
    /// Whether the two are the same context.
    fn mlirContextEqual(one: MlirContext, other: MlirContext) -> bool = one == other;

    /// Chooses whether work is spread over threads, or all done on the calling thread.
    fn mlirContextEnableMultithreading(context: Context, enable: bool) =
        context.is_threaded.set(enable);
    /// How many threads the context's work is spread over.
    fn mlirContextGetNumThreads(context: Context) -> u32 =
        context.threads().install(ir_core::pass::thread_count) as u32;
    /// Turns multithreading on, with these threads.
    fn mlirContextSetThreadPool(context: Context, pool: ThreadPool) = {
        context.pool.set(Some(pool));
        context.is_threaded.set(true);
    };
    /// The context's threads, which the caller does not own.
    fn mlirContextGetThreadPool(context: Context) -> ThreadPool = context.thread_pool();

    /// Chooses whether operations, types and attributes of unknown dialects are accepted.
    fn mlirContextSetAllowUnregisteredDialects(context: Context, allow: bool) =
        context.allows_unregistered.set(allow);
    /// Whether operations, types and attributes of unknown dialects are accepted.
    fn mlirContextGetAllowUnregisteredDialects(context: Context) -> bool =
        context.allows_unregistered.get();
    /// Registers the registry's dialects, so that the parser can load them.
    fn mlirContextAppendDialectRegistry(context: Context, registry: Registry) =
        context.register_all_of(registry);
    /// How many dialects are registered, `builtin` among them.
    fn mlirContextGetNumRegisteredDialects(context: Context) -> usize = context.registered_count();
    /// How many dialects are loaded, `builtin` among them.
    fn mlirContextGetNumLoadedDialects(context: Context) -> usize = context.loaded_count();
    /// Loads every registered dialect.
    fn mlirContextLoadAllAvailableDialects(context: Context) = context.load_all();
    /// Loads a registered dialect, or gives a loaded one. For any other, gives null.
    fn mlirContextGetOrLoadDialect(context: Context, name: Text) -> Option<Dialect> =
        context.load_if_registered(&name.text()).map(|name| context.with(DialectName::new(name)));
    /// Whether a dialect that the context has loaded has an operation of this name.
    fn mlirContextIsRegisteredOperation(context: Context, name: Text) -> bool =
        OpName::registered(name.bytes()).is_some_and(|name| context.is_loaded(name.dialect()));

    /// The context that has loaded the dialect.
    fn mlirDialectGetContext(dialect: Dialect) -> Context = dialect.context();
    /// Whether the two are the same dialect in the same context.
    fn mlirDialectEqual(one: MlirDialect, other: MlirDialect) -> bool = one == other;
    /// What comes before the dot in the names of the dialect's operations.
    fn mlirDialectGetNamespace(dialect: Dialect) -> Name = dialect.0;
    /// What comes before the dot in the names of the dialect's operations.
    fn mlirDialectHandleGetNamespace(dialect: DialectName) -> Name = dialect.0;
    /// Adds the dialect to a registry.
    fn mlirDialectHandleInsertDialect(dialect: DialectName, registry: Registry) =
        registry.insert(dialect);
    /// Lets the parser load the dialect when it meets it.
    fn mlirDialectHandleRegisterDialect(dialect: DialectName, context: Context) =
        context.register(dialect);
    /// Loads the dialect and those that it needs.
    fn mlirDialectHandleLoadDialect(dialect: DialectName, context: Context) -> Dialect =
        context.with(context.load(dialect));
    /// An empty registry, which the caller owns.
    fn mlirDialectRegistryCreate() -> Registry = Registry::allocate();
    /// Frees the registry.
    fn mlirDialectRegistryDestroy(registry: Option<Registry>) = registry.map_or((), Registry::free);
}
