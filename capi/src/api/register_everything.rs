//! All that the library links.

use super::prelude::*;
use crate::context::Registry;

export! {
    /// Inserts every dialect that the library has.
    fn mlirRegisterAllDialects(registry: Registry) = registry.insert_all();
    /// Lets pipeline text name every pass that the library has.
    fn mlirRegisterAllPasses() = crate::passes::register(|_| true);
}
