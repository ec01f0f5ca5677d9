//! Types and attributes with typed parameters.

use ir_core::ir::{DYNAMIC, Name, Shape, VerifyResult};
use ir_core::prelude::*;
use ir_core::text::directives::Dimensions;

use crate::{error, round_trip};

ir_core::define_type! {
    Token = "typed.token" {}

    Grid = "typed.grid" {
        parameter shape: Shape;
        parameter element: Type;
        parameter layout: Option<Layout>;
        syntax: "<custom<Dimensions>($shape)$element(, $layout)?>";
        verify: verify_grid;
    }

    Record = "typed.record" {
        parameter name: Name;
        parameter fields: [Type];
    }
}

ir_core::define_attribute! {
    Layout = "typed.layout" {
        parameter tile: i64;
        parameter packed: bool = false;
        parameter inner: Option<Self>;
    }
}

ir_core::op! {
    Tile = "typed.tile" {
        operand grid: Grid::CONSTRAINT;
        attribute layout: Layout;
        syntax: "$grid as $layout attr-dict : type($grid)";
    }
}

fn verify_grid(grid: Grid) -> VerifyResult {
    ir_core::ensure!(grid.element().is_float(), "holds floats, not '{}'", grid.element());
    Ok(())
}

#[test]
fn each_kind_of_parameter_reads_back() {
    round_trip(
        r#"%arg0: !typed.token, %arg1: !typed.grid<4x?xf32, <tile = 2, packed = true>>, %arg2: !typed.record<"pair", i8, !typed.grid<f16>>"#,
        "typed.tile %arg1 as <tile = 8, inner = <tile = 1>> : !typed.grid<4x?xf32, <tile = 2, packed = true>>",
    );
}

#[test]
fn what_is_made_equals_what_is_read() {
    let grid =
        Grid::new(Shape::from_slice(&[DYNAMIC]), Type::F32, Some(Layout::new(2, false, None)));
    assert_eq!("!typed.grid<?xf32, <packed = false, tile = 2>>".parse(), Ok(grid.ty()));
    assert_eq!(grid.layout().map(Layout::tile), Some(2));
    assert_eq!(Record::of(grid.ty()), None);
    let empty = Record::new("none".into(), []);
    assert_eq!(empty.to_string().parse::<Type>().map(Record::of), Ok(Some(empty)));
    assert_eq!(Token::new().to_string(), "!typed.token");
}

#[test]
fn wrong_parameters_are_errors() {
    let of_type = |text: &str| text.parse::<Type>().unwrap_err().message().to_owned();
    let refused = "'!typed.grid' holds floats, not 'i8'";
    assert_eq!(of_type("!typed.grid<i8>"), refused);
    assert_eq!(Grid::try_new(Shape::new(), Type::I8, None).unwrap_err().message(), refused);
    assert_eq!(of_type("!typed.record<1, i8>"), "'name' must be a string");
    assert_eq!(of_type("!typed.grid<f32, <packed = true>>"), "'tile' is missing");
    assert_eq!(of_type("!typed.grid<f32, <tile = 1, tile = 2>>"), "'tile' is given twice");
    let deep = format!("!typed.grid<f32, {}", "<inner = ".repeat(100_000));
    assert!(of_type(&deep).contains("deeper than the limit"));
    let plain = "%0 = arith.constant 1 : i8  typed.tile %0 as <tile = 1> : i8";
    assert!(error(plain).ends_with("must be a !typed.grid, but is 'i8'"));
}
