//! Which crates' definitions are built in, and so give way to a user's own.

/// Marks all that this crate defines as built in: passes, pipelines, dialects, ops, types,
/// attributes and attached interfaces.
///
/// A built-in definition gives way to a user's own of the same name, so a crate that says this can
/// add names without breaking the programs that link it. With `--allow-unregistered-dialect`, its
/// dialects also keep the ops, types and attributes that they do not declare.
#[macro_export]
macro_rules! built_in {
    () => {
        $crate::__private::inventory::submit! {
            $crate::__private::BuiltInCrate(::core::module_path!())
        }
    };
}

/// The path of a module in a crate that says [`built_in!`].
pub struct BuiltInCrate(pub &'static str);

inventory::collect!(BuiltInCrate);

/// The crate in a `module_path!()`.
pub(crate) fn crate_of(module: &str) -> &str {
    &module[..module.bytes().position(|byte| byte == b':').unwrap_or(module.len())]
}

/// Whether the module is in this very crate.
pub(crate) fn is_core(module: &str) -> bool {
    crate_of(module) == crate_of(module_path!())
}

/// Whether what the module defines is built in.
pub(crate) fn is_built_in(module: &str) -> bool {
    let mut marked = inventory::iter::<BuiltInCrate>();
    is_core(module) || marked.any(|marked| crate_of(marked.0) == crate_of(module))
}
