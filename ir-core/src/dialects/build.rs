//! Short ways to build constants, functions and structured control flow.
//!
//! Each body is a closure. It gets a builder inside the new block and that block's arguments, and
//! gives the values that the terminator passes on: `[]` for none.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Extent, arith, func, memref, scf};
use crate::ir::{
    Attribute, Builder, DYNAMIC, FlatSymbolRef, InsertPoint, IsolatedOp, List, Name, Region,
    SymbolName, Type, Value, Values, Visibility,
};
use crate::stack::with_room;

impl arith::Constant {
    /// Makes a constant of type `index`, and gives its value.
    pub fn index(b: &mut Builder, value: i64) -> Value {
        Self::integer(b, Type::INDEX, value)
    }

    /// Makes an integer constant, and gives its value.
    pub fn integer(b: &mut Builder, ty: Type, value: i64) -> Value {
        Self::build(b, Attribute::integer(ty, value)).result(b)
    }

    /// Makes a floating-point constant, and gives its value.
    pub fn float(b: &mut Builder, ty: Type, value: f64) -> Value {
        Self::build(b, Attribute::float(ty, value)).result(b)
    }
}

impl func::Func {
    /// Makes a function whose body gets the arguments, and gives what it returns.
    ///
    /// ```
    /// use ir_core::prelude::*;
    ///
    /// let mut module = ir_core::text::parse("module {}")?;
    /// let body = module.entry_block(module.region(module.root(), 0)).unwrap();
    /// let b = &mut Builder::new(&mut module, InsertPoint::End(body));
    /// func::Func::with_body(b, "twice", &[Type::I32], |b, arguments| {
    ///     [arith::AddI::build(b, arguments[0], arguments[0]).result(b)]
    /// });
    /// assert!(module.to_string().contains("@twice(%arg0: i32) -> i32"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn with_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        name: impl Into<Name>,
        inputs: &[Type],
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> Self {
        let function = Self::without_body(b, name.into(), inputs, &[]);
        let ir = b.isolated_mut(function).expect("a function is isolated");
        let entry = ir.append_block(ir.region(ir.root(), 0), inputs);
        let arguments: Values = ir.arguments(entry).collect();
        let inner = &mut Builder::new(ir, InsertPoint::End(entry));
        let results: Values = body(inner, &arguments).into_iter().collect();
        func::Return::build(inner, &results);
        let ty = Type::function(inputs.iter().copied(), inner.types_of(&results));
        function.set_function_type(b, ty.as_function().expect("it was made as one"));
        function
    }

    /// [Requests](IsolatedOp::request_symbol) the private declaration of a function in the module.
    pub fn request(
        ir: &mut IsolatedOp,
        name: impl Into<Name>,
        inputs: &[Type],
        results: &[Type],
    ) -> FlatSymbolRef {
        FlatSymbolRef(ir.request_symbol(|b| {
            let function = Self::without_body(b, name.into(), inputs, results);
            b.set_visibility(function, Visibility::Private);
            function
        }))
    }

    fn without_body(b: &mut Builder, name: Name, inputs: &[Type], results: &[Type]) -> Self {
        let ty = Type::function(inputs.iter().copied(), results.iter().copied());
        Self::build(b, SymbolName(name), ty.as_function().expect("it was made as one"))
    }
}

impl func::Call {
    /// Makes a call of a function that is defined elsewhere, and
    /// [requests](func::Func::request) its declaration.
    pub fn external(
        b: &mut Builder,
        name: impl Into<Name>,
        arguments: &[Value],
        results: &[Type],
    ) -> Self {
        let inputs = b.types_of(arguments);
        let callee = func::Func::request(b, name, &inputs, results);
        Self::build(b, callee, arguments, results)
    }
}

impl memref::GetGlobal {
    /// Makes a read-only buffer with these dense elements, and [requests](IsolatedOp::request_symbol)
    /// its global. That is named after the elements, so equal constants share one.
    ///
    /// # Panics
    ///
    /// If the attribute has no type of static shape.
    #[track_caller]
    pub fn constant(b: &mut Builder, elements: Attribute) -> Self {
        let ty = elements.ty().and_then(|ty| Some(Type::memref(ty.static_shape()?, ty.element()?)));
        let ty = ty.expect("the elements have a static shape");
        let name = format!("constant_{:016x}", FxBuildHasher.hash_one(elements.to_string()));
        let name = b.request_symbol(|b| {
            let global = memref::Global::build(b, SymbolName(name.as_str().into()), ty);
            global.set_initial_value(b, Some(elements));
            global.set_constant(b, true);
            b.set_visibility(global, Visibility::Private);
            global
        });
        Self::build(b, FlatSymbolRef(name), ty)
    }
}

impl scf::For {
    /// Makes a loop over `[lower, upper, step]`. The body gets the induction variable and the
    /// loop-carried values, which start as `inits`, and gives those of the next iteration.
    pub fn with_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        [lower, upper, step]: [Value; 3],
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> R,
    ) -> Self {
        let mut types = b.types_of(inits);
        let op = Self::build(b, lower, upper, step, inits, &types);
        types.insert(0, b.type_of(lower));
        fill(b, op.region(b), &types, |b, arguments| body(b, arguments[0], &arguments[1..]));
        op
    }

    /// Makes one loop for each `[lower, upper, step]`, the outermost first, and gives what the
    /// loop-carried values end as. The body gets all induction variables.
    pub fn nest<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        bounds: &[[Value; 3]],
        inits: &[Value],
        body: impl FnOnce(&mut Builder, &[Value], &[Value]) -> R,
    ) -> Values {
        nest(b, bounds, &mut Values::new(), inits, body)
    }

    /// Makes a nest that visits each index of a shape. A size is a number or a value.
    ///
    /// ```
    /// use ir_core::prelude::*;
    ///
    /// let mut module = ir_core::text::parse("%0 = memref.alloc() : memref<2x3xf32>")?;
    /// let alloc = module.ops_of_type::<memref::Alloc>().next().unwrap().op();
    /// let buffer = module.result(alloc, 0);
    /// let b = &mut Builder::new(&mut module, InsertPoint::After(alloc));
    /// let zero = arith::Constant::float(b, Type::F32, 0.0);
    /// scf::For::over(b, [2, 3], |b, indices| {
    ///     memref::Store::build(b, zero, buffer, indices);
    /// });
    /// module.verify()?;
    /// assert_eq!(module.ops_of_type::<scf::For>().count(), 2);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a number is [`DYNAMIC`].
    #[track_caller]
    pub fn over(
        b: &mut Builder,
        sizes: impl IntoIterator<Item: Into<Extent>>,
        body: impl FnOnce(&mut Builder, &[Value]),
    ) {
        let sizes: List<Extent> = sizes.into_iter().map(Into::into).collect();
        assert!(!sizes.contains(&Extent::Static(DYNAMIC)), "a dynamic size needs a value");
        if sizes.is_empty() {
            return body(b, &[]);
        }
        let zero = arith::Constant::index(b, 0);
        let one = arith::Constant::index(b, 1);
        let bounds: List<_> = sizes.iter().map(|size| [zero, size.value(b), one]).collect();
        Self::nest(b, &bounds, &[], |b, indices, _| {
            body(b, indices);
            []
        });
    }
}

impl scf::If {
    /// Makes a conditional with one arm and no results.
    pub fn with_body(b: &mut Builder, condition: Value, body: impl FnOnce(&mut Builder)) -> Self {
        let op = Self::build(b, condition, &[]);
        fill(b, op.then_region(b), &[], |b, _| {
            body(b);
            []
        });
        op
    }

    /// Makes a conditional whose arms each give its results.
    pub fn with_arms<T: IntoIterator<Item = Value>, E: IntoIterator<Item = Value>>(
        b: &mut Builder,
        condition: Value,
        then: impl FnOnce(&mut Builder) -> T,
        otherwise: impl FnOnce(&mut Builder) -> E,
    ) -> Self {
        let op = Self::build(b, condition, &[]);
        let results = fill(b, op.then_region(b), &[], |b, _| then(b));
        fill(b, op.else_region(b), &[], |b, _| otherwise(b));
        let types = b.types_of(&results);
        b.add_results(op, &types);
        op
    }
}

impl scf::While {
    /// Makes a loop whose `test` gets the loop-carried values and gives the condition, and whose
    /// body gives the values for the next test. Its results are those that failed the test.
    pub fn with_body<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        inits: &[Value],
        test: impl FnOnce(&mut Builder, &[Value]) -> Value,
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> Self {
        let types = b.types_of(inits);
        let op = Self::build(b, inits, &types);
        b.build_block(op.before(b), &types, |b, carried| {
            let condition = test(b, carried);
            scf::Condition::build(b, condition, carried);
        });
        fill(b, op.after(b), &types, body);
        op
    }
}

impl From<Value> for Extent {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl From<i64> for Extent {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<&i64> for Extent {
    fn from(number: &i64) -> Self {
        Self::Static(*number)
    }
}

/// Gives the region a block that yields what `body` gives, and gives the same.
fn fill<R: IntoIterator<Item = Value>>(
    b: &mut Builder,
    region: Region,
    arguments: &[Type],
    body: impl FnOnce(&mut Builder, &[Value]) -> R,
) -> Values {
    b.build_block(region, arguments, |b, arguments| {
        let values: Values = body(b, arguments).into_iter().collect();
        scf::Yield::build(b, &values);
        values
    })
}

fn nest<R: IntoIterator<Item = Value>>(
    b: &mut Builder,
    bounds: &[[Value; 3]],
    indices: &mut Values,
    inits: &[Value],
    body: impl FnOnce(&mut Builder, &[Value], &[Value]) -> R,
) -> Values {
    let Some((&outer, inner)) = bounds.split_first() else {
        return body(b, indices, inits).into_iter().collect();
    };
    let op = scf::For::with_body(b, outer, inits, |b, index, carried| {
        indices.push(index);
        with_room(|| nest(b, inner, indices, carried, body))
    });
    op.results(b)
}
