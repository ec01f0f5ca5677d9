//! Whether the definitions that are linked into the program fit together.

use super::{Dialect, OpName, attach, dialect, name, origin, values};
use crate::diagnostic::Diagnostic;

impl Dialect {
    /// Checks that no dialect, op, type, attribute or interface of an op has two definitions of
    /// which neither wins. The error names every such pair. Reading IR text checks this first.
    pub fn check_definitions() -> Result<(), Diagnostic> {
        let clashes = [dialect::clashes(), name::clashes(), values::clashes(), attach::clashes()];
        origin::report(clashes.into_iter().flatten())?;
        let has_module = OpName::registered("builtin.module").is_some();
        crate::ensure!(has_module, "a dialect named 'builtin' must declare 'builtin.module'");
        Ok(())
    }
}
