//! Writing ops, with their regions and the names of their values.

mod affine;
mod declared;
mod dry_run;
mod file;
#[doc(hidden)]
pub(crate) mod fitting;
mod memo;
mod names;
mod printer;
mod region;
mod stream;
mod users;

pub use file::Subject;
pub(super) use memo::Memo;
pub use printer::OpPrinter;
pub use region::Omit;
