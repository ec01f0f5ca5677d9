//! The header of each dialect: its handle, and its own passes.

macro_rules! dialects {
    ($($header:ident $name:literal: $handle:ident $({ $($passes:tt)* })?;)*) => {$(
        mod $header {
            use crate::context::DialectName;

            crate::abi::export! {
                #[doc = concat!("The `", $name, "` dialect.")]
                fn $handle() -> DialectName = DialectName::new($name);
            }

            $(crate::api::passes! { $($passes)* })?
        }
    )*};
}

dialects! {
    Affine "affine": mlirGetDialectHandle__affine__;
    Arith "arith": mlirGetDialectHandle__arith__ {
        "int-range-optimizations":
            mlirCreateArithArithIntRangeOpts mlirRegisterArithArithIntRangeOpts;
    };
    Bufferization "bufferization": mlirGetDialectHandle__bufferization__;
    ControlFlow "cf": mlirGetDialectHandle__cf__;
    Func "func": mlirGetDialectHandle__func__;
    Index "index": mlirGetDialectHandle__index__;
    Linalg "linalg": mlirGetDialectHandle__linalg__ {
        "convert-linalg-to-loops":
            mlirCreateLinalgConvertLinalgToLoopsPass mlirRegisterLinalgConvertLinalgToLoopsPass;
    };
    Math "math": mlirGetDialectHandle__math__;
    MemRef "memref": mlirGetDialectHandle__memref__;
    SCF "scf": mlirGetDialectHandle__scf__;
    Tensor "tensor": mlirGetDialectHandle__tensor__;
    UB "ub": mlirGetDialectHandle__ub__;
    Vector "vector": mlirGetDialectHandle__vector__;
}
