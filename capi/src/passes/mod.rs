//! Pass managers, and passes that are written in C.

mod external;
mod manager;

pub(crate) use external::{Callbacks, Description, Execution};
pub(crate) use manager::{Level, Manager, Pass, PassKind, register};
