//! The macros that take passes as Rust values and types.

/// Builds a nested [`Pipeline`](crate::pass::Pipeline) from pass values, and refuses a pass under
/// the wrong anchor at compile time.
///
/// An anchor is a string, an op's type or `any`. An element is anything that
/// [`Pipeline::add`](crate::pass::Pipeline::add) takes. The result is an error only for what is
/// not known at compile time, such as text or a named pipeline that fails to build.
///
/// ```
/// use ir_core::prelude::*;
///
/// #[derive(Pass)]
/// #[pass(anchor = "func.func", unit = dyn Unit, unregistered)]
/// struct Unroll {
///     #[option(default = 4)]
///     factor: u32,
/// }
/// # impl Run for Unroll {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// let pipeline = pipeline!("builtin.module" => ["func.func" => [Unroll { factor: 2 }]])?;
/// assert_eq!(pipeline.to_string(), "builtin.module(func.func(unroll{factor=2}))");
/// # Ok::<(), Diagnostic>(())
/// ```
#[macro_export]
macro_rules! pipeline {
    ($($tokens:tt)*) => {
        $crate::__private::pass::pipeline!($crate; $($tokens)*)
    };
}

/// Puts one instance of a generic pass into the global registry, under an argument of its own.
/// `alias = "old"` may follow that.
///
/// ```
/// use ir_core::prelude::*;
///
/// #[derive(Pass)]
/// #[pass(unit = dyn Unit)]
/// struct Vectorize<const LANES: usize>;
/// # impl<const LANES: usize> Run for Vectorize<LANES> {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// ir_core::register_pass!(Vectorize<4>, "vectorize-4");
///
/// assert_eq!(pipeline!(any => [Vectorize::<4>])?, Pipeline::parse("any(vectorize-4)")?);
/// # Ok::<(), Diagnostic>(())
/// ```
#[macro_export]
macro_rules! register_pass {
    ($($tokens:tt)*) => {
        $crate::__private::pass::register!($crate; pass; $($tokens)*);
    };
}

/// As [`register_pass!`], for an instance of a generic named pipeline.
#[macro_export]
macro_rules! register_pipeline {
    ($($tokens:tt)*) => {
        $crate::__private::pass::register!($crate; pipeline; $($tokens)*);
    };
}
