//! Reading text into nodes. An error goes to the context's handlers.

use ir_core::ir::{DataScope, IsolatedOp, Location, LocationKind, Name, VerifyResult};
use ir_core::stack::with_room;
use ir_core::text::ParseOptions;

use super::{Afterwards, ModuleOp, Op, unpack};
use crate::context::Context;

/// Reads a module, or ops to put in one.
pub(crate) fn parse_module(context: Context, text: &[u8], file: &str) -> Option<ModuleOp> {
    parse(context, text, context.parse_options(file)).map(ModuleOp)
}

pub(crate) fn parse_file(context: Context, path: &str) -> Option<ModuleOp> {
    let text = std::fs::read(path).map_err(|error| format!("cannot read '{path}': {error}"));
    parse_module(context, &context.place(Location::UNKNOWN).check(text)?, path)
}

/// Reads one op of any kind.
pub(crate) fn parse_op(context: Context, text: &[u8], file: &str) -> Option<Op> {
    let mut options = context.parse_options(file);
    options.implicit_module = false;
    let nowhere = Location::new(LocationKind::File(Name::new(&options.file), 0, 0));
    let top = parse(context, text, options)?;
    // An op that is not isolated comes in a module that is not in the text.
    let inner = top.children().next().filter(|_| top.location.get() == nowhere);
    let Some(op) = inner else { return Some(top) };
    op.detach();
    top.destroy();
    Some(op)
}

fn parse(context: Context, text: &[u8], options: ParseOptions) -> Option<Op> {
    let _scope = DataScope::open();
    let parsed = context.threads().install(|| options.parse(text));
    let parsed = parsed.and_then(|ir| load_dialects(context, &ir, &mut None).map(|()| ir));
    let ir = parsed.inspect_err(|error| context.report(error)).ok()?;
    let op = Op::new(context, ir.name(ir.root()), Location::UNKNOWN, []);
    unpack(&ir, op, Afterwards::Nodes);
    if memchr::memmem::find(text, b"dense_resource").is_some() {
        op.move_blobs_to_context(ir.metadata());
    }
    Some(op)
}

/// `latest` is the dialect of the op before, which spares most ops the context's lock.
fn load_dialects(context: Context, ir: &IsolatedOp, latest: &mut Option<&str>) -> VerifyResult {
    ir.root_and_descendants().try_for_each(|op| {
        let dialect = ir.name(op).dialect();
        let is_known = latest.replace(dialect) == Some(dialect)
            || context.load_if_registered(dialect).is_some()
            || context.allows_unregistered.get();
        if !is_known {
            let error =
                format!("is in the dialect '{dialect}', which the context has not registered");
            return Err(ir.error(op, error));
        }
        ir.isolated(op).map_or(Ok(()), |unit| with_room(|| load_dialects(context, unit, latest)))
    })
}
