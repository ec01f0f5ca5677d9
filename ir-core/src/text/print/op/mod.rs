//! Writing ops, with their regions and the names of their values.

mod declared;
mod file;
mod names;
mod printer;
mod region;
mod stream;
mod users;

pub use file::Subject;
pub use printer::OpPrinter;
pub use region::Omit;
