//! The passes that go from one stage to the next. Bisection never skips such a pass.

use ir_core::pass::Stage;
use ir_core::prelude::*;
use naga::back::pipeline_constants::process_overrides;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};

use crate::errors;
use crate::units::{Module, SpirV, Wgsl};

/// Puts passes on the module between the front end and the back end. A pipeline that starts at the
/// source stays as it is.
pub fn from_source_to_binary(chosen: Pipeline) -> PassResult<Pipeline> {
    if chosen.anchor() == Some(Wgsl::ANCHOR) {
        return Ok(chosen);
    }
    let mut pipeline = Pipeline::new(Wgsl::ANCHOR);
    pipeline.add(ParseWgsl)?.extend(chosen)?.add(EmitSpirv)?;
    Ok(pipeline)
}

/// Reads and validates WGSL.
#[derive(Pass)]
#[pass(from = Wgsl, to = Module)]
struct ParseWgsl;

impl Run for ParseWgsl {
    fn run(&mut self, source: &mut Wgsl, _: &mut PassContext) -> PassResult<Module> {
        let module = Module(naga::front::wgsl::parse_str(&source.0).map_err(errors::unreadable)?);
        // An invalid shader is the user's mistake, which the verifier would blame on this pass.
        module.validate()?;
        Ok(module)
    }
}

/// Writes SPIR-V 1.3, with indices kept in bounds and each `override` at its default.
#[derive(Pass)]
#[pass(from = Module, to = SpirV)]
struct EmitSpirv;

impl Run for EmitSpirv {
    fn run(&mut self, module: &mut Module, _: &mut PassContext) -> PassResult<SpirV> {
        let info = module.validate()?;
        let (module, info) = process_overrides(&module.0, &info, None, &Default::default())?;
        let policy = BoundsCheckPolicy::Restrict;
        let mut options = spv::Options {
            lang_version: (1, 3),
            bounds_check_policies: BoundsCheckPolicies {
                index: policy,
                buffer: policy,
                image_load: policy,
                ..Default::default()
            },
            ..Default::default()
        };
        // naga sets this in a debug build of the compiler.
        options.flags.remove(spv::WriterFlags::DEBUG);
        Ok(SpirV(spv::write_vec(&module, &info, &options, None)?))
    }
}
