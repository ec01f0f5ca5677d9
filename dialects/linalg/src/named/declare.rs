//! Turns the rows of the table into ops. What it writes for each only hands the row on.

macro_rules! named_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal: $template:ident, $body:ident $(($($of:expr),*))?, $loops:literal;)*) => {
        ir_core::op! {
            template Plain {
                operand inputs: [ANY];
                operand outputs: [SHAPED];
                result results: [RANKED_TENSOR];
                region region;
                traits: SINGLE_BLOCK, RECURSIVE_EFFECTS, BUFFER_EFFECTS;
                effects: read(inputs), read(outputs), write(outputs);
                implements: Structured, Speculate, DestinationStyle, Meaning;
                patterns: shapes::erase_empty, shapes::absorb_casts, shapes::static_output;
                parse: |p, state| syntax::parse(Self::row(), p, state);
                print: |op, ir, p| syntax::print(Self::row(), op, ir, p);
                generic_attributes: |op, ir| Self::row().generic_attributes(ir, op);
                verify: |op, ir| verify::named(Self::row(), op, ir);
                omit: build;
            }

            template Window1: Plain {
                attribute strides: Option<Steps<1>> = Steps([1]);
                attribute dilations: Option<Steps<1>> = Steps([1]);
            }

            template Window2: Plain {
                attribute strides: Option<Steps<2>> = Steps([1; 2]);
                attribute dilations: Option<Steps<2>> = Steps([1; 2]);
            }

            template Window3: Plain {
                attribute strides: Option<Steps<3>> = Steps([1; 3]);
                attribute dilations: Option<Steps<3>> = Steps([1; 3]);
            }

            // The body follows from `cast` and `kind`, so they cannot be set afterwards.
            template Casting: Plain {
                attribute cast: Option<TypeFn> = CastSigned;
                omit: set_cast;
            }

            template Copying: Casting {
                patterns: copies::erase_self_copy, fill::fill_destination, fill::overwrite_fill;
            }

            template Remappable: Casting {
                attribute indexing_maps: Option<Vec<&'static AffineMap>>;
            }

            template AnyMaps: Casting {
                attribute indexing_maps: Vec<&'static AffineMap>;
            }

            template AnyKind: Plain {
                attribute kind: ElementwiseKind;
                attribute indexing_maps: Option<Vec<&'static AffineMap>>;
                omit: set_kind;
            }

            $($(#[$doc])* pub $op = $name: $template {})*
        }

        $(
            impl $op {
                fn row() -> &'static Row {
                    static ROW: Row = Row {
                        name: $op::op_name,
                        loops: Loops::new($loops),
                        body: Body::$body $(($($of),*))?,
                    };
                    &ROW
                }

                named_ops!(@builders $template);
            }

            impl Structured for $op {
                fn num_inputs(&self, ir: &IsolatedOp) -> usize {
                    ir.operand_group_range(self.op(), 0).len()
                }

                fn iterators(&self, ir: &IsolatedOp) -> Iterators {
                    Self::row().iterators(ir, self.op())
                }

                fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
                    Self::row().maps(ir, self.op())
                }
            }

            nest_interfaces!($op);
        )*
    };
    (@builders AnyMaps) => {};
    (@builders AnyKind) => {};
    (@builders Remappable) => { named_ops!(@builders Casting); };
    (@builders Copying) => { named_ops!(@builders Casting); };
    (@builders Casting) => {
        named_ops!(@builders Plain);

        /// As [`build`](Self::build), with a choice of how integers are converted.
        #[inline]
        #[track_caller]
        pub fn with_cast(b: &mut Builder, inputs: &[Value], output: Value, cast: TypeFn) -> Self {
            let cast = Some(("cast", cast.to_attribute()));
            Self::from_op_unchecked(Self::row().build(b, inputs, output, cast))
        }
    };
    (@builders $template:ident) => {
        /// Makes the op with its body, and with a result if the output is a tensor.
        ///
        /// # Panics
        ///
        /// If the op takes another number of inputs, or has no meaning for their elements.
        #[inline]
        #[track_caller]
        pub fn build(b: &mut Builder, inputs: &[Value], output: Value) -> Self {
            Self::from_op_unchecked(Self::row().build(b, inputs, output, None))
        }
    };
}

pub(super) use named_ops;
