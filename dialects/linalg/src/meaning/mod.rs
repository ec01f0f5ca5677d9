//! What the ops do when they run.

mod complex;
mod relayout;
mod softmax;
pub(crate) mod structured;
mod winograd;

use ir_interpreter::{Result, Stop};

fn expect_shape(what: &str, shape: &[i64], wanted: &[i64]) -> Result<()> {
    match shape == wanted {
        true => Ok(()),
        false => Err(Stop::undefined(format!("{what} has the sizes {shape:?}, not {wanted:?}"))),
    }
}
