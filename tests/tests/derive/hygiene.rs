//! Generated code compiles with no prelude, beside shadowed names, under a renamed `ir-core` and
//! under strict lints.

#![deny(warnings, clippy::pedantic, clippy::nursery, unused_qualifications, unused_results)]

#[no_implicit_prelude]
#[allow(non_camel_case_types, dead_code, unused_macros)]
mod shadowed {
    use ::ir_core as renamed;

    struct Result;
    struct Option;
    struct Box;
    struct String;
    struct Vec;
    struct Default;
    struct Send;
    struct Ok;
    struct Some;
    struct None;
    struct bool;
    struct u64;
    mod core {}
    mod std {}
    mod ir_core {}
    macro_rules! line {
        () => {};
    }

    /// A mode.
    #[derive(renamed::pass::OptionValue, ::core::clone::Clone)]
    #[option(crate = renamed)]
    enum Mode {
        /// The only one.
        Only,
    }

    #[derive(renamed::pass::OptionValue, ::core::clone::Clone)]
    #[option(crate = renamed)]
    struct Shape {
        #[option(default = Mode::Only)]
        mode: Mode,
    }

    #[doc = ::core::concat!("From ", "a macro.")]
    #[derive(renamed::pass::Pass)]
    #[pass(crate = renamed, unregistered, unit = crate::passes::Node, accepts = |_| true)]
    #[pass(anchor = crate::passes::Function)]
    struct Strict<const N: usize> {
        #[option(default = "a")]
        text: ::std::string::String,
        #[option(validate = ..9)]
        value: u8,
        #[option]
        shape: Shape,
        #[statistic]
        hits: renamed::pass::Counter,
        #[scratch]
        unit: u8,
        this: u8,
    }

    impl renamed::pass::Run for Strict<1> {
        fn run(
            &mut self,
            _: &mut Self::Unit,
            _: &mut renamed::pass::PassContext,
        ) -> renamed::pass::PassResult {
            ::core::result::Result::Ok(())
        }
    }

    renamed::register_pass!(Strict<1>, "strict");

    #[derive(renamed::pass::NamedPipeline)]
    #[pipeline(crate = renamed)]
    struct AllStrict;

    impl renamed::pass::Build for AllStrict {
        fn build(&self, pipeline: &mut renamed::pass::Pipeline) -> renamed::pass::PassResult {
            let pass = <Strict<1> as ::core::default::Default>::default();
            pipeline.add(renamed::pipeline!("function" => [pass])?).map(|_| ())
        }
    }
}

#[test]
fn generated_code_works_in_a_hostile_scope() {
    let registry = ir_core::pass::Registry::global().unwrap();
    let expected = "any(function(strict{text=a value=0 shape={mode=only}}))";
    assert_eq!(registry.parse("any(all-strict)").unwrap().to_string(), expected);
    assert_eq!(registry.find("strict").unwrap().summary(), "From a macro.");
}
