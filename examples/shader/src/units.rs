//! The adapter: the three stages of a shader, and functions that borrow their module's tables.

use ir_core::pass::{Nested, PassResult, PrintScope, Stage, Unit, View};
use naga::back::{spv, wgsl};
use naga::proc::GlobalCtx;
use naga::valid::{ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Handle};

use crate::errors;

/// The first stage: source text.
pub struct Wgsl(pub String);

/// The stage that passes optimize.
pub struct Module(pub naga::Module);

/// The last stage: the words of the binary.
pub struct SpirV(pub Vec<u32>);

/// A function or an entry point.
#[derive(View)]
pub(crate) struct Function<'a> {
    pub(crate) ir: &'a mut naga::Function,
    /// The module's types, constants and constant expressions, which all threads share.
    pub(crate) tables: GlobalCtx<'a>,
}

impl Stage for Wgsl {
    const ANCHOR: &str = "wgsl";
}

impl Stage for Module {
    const ANCHOR: &str = "module";

    fn holds(anchor: &str) -> bool {
        anchor == "function"
    }
}

impl Stage for SpirV {
    const ANCHOR: &str = "spirv";
}

impl Unit for Wgsl {
    fn anchor(&self) -> &str {
        Self::ANCHOR
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &self.0;
    }
}

impl Module {
    pub(crate) fn validate(&self) -> PassResult<ModuleInfo> {
        let mut validator = Validator::new(ValidationFlags::all(), spv::supported_capabilities());
        validator.validate(&self.0).map_err(|error| errors::invalid(*error))
    }
}

impl Unit for Module {
    fn anchor(&self) -> &str {
        Self::ANCHOR
    }

    fn lend(&mut self, nested: &mut Nested) {
        let module = &mut self.0;
        let tables = GlobalCtx {
            types: &module.types,
            constants: &module.constants,
            overrides: &module.overrides,
            global_expressions: &module.global_expressions,
        };
        let helpers = module.functions.iter_mut().map(|(_, function)| function);
        let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
        let mut functions: Vec<_> =
            helpers.chain(entry_points).map(|ir| Function { ir, tables }).collect();
        nested.all(&mut functions);
    }

    /// Only a valid module can be written as WGSL.
    fn print(&self, out: &mut String, _: PrintScope) {
        let write = |info| wgsl::write_string(&self.0, &info, wgsl::WriterFlags::empty()).ok();
        *out += &self.validate().ok().and_then(write).unwrap_or_else(|| format!("{:#?}", self.0));
    }

    fn verify(&self) -> PassResult {
        self.validate().map(drop)
    }
}

impl Function<'_> {
    fn describe(&self, handle: Handle<Expression>) -> String {
        let expression = &self.ir.expressions[handle];
        if let Expression::Constant(constant) = *expression
            && let Ok(naga::Constant { name: Some(name), .. }) =
                self.tables.constants.try_get(constant)
        {
            return format!("const {name}");
        }
        format!("{expression:?}")
    }
}

impl Unit<View> for Function<'_> {
    fn anchor(&self) -> &str {
        "function"
    }

    fn label(&self) -> Option<String> {
        self.ir.name.clone()
    }

    fn size(&self) -> usize {
        self.ir.expressions.len()
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        for (handle, _) in self.ir.expressions.iter() {
            let name = self.ir.named_expressions.get(&handle).map(|name| format!(" {name}"));
            *out +=
                &format!("{handle:?}{} = {}\n", name.unwrap_or_default(), self.describe(handle));
        }
        out.extend(self.ir.body.iter().map(|statement| format!("{statement:#?}\n")));
    }

    /// naga validates only whole modules, which happens once all functions are done.
    fn verify(&self) -> PassResult {
        for (_, expression) in self.ir.expressions.iter() {
            match *expression {
                Expression::Constant(it) => self.tables.constants.check_contains_handle(it)?,
                Expression::ZeroValue(ty) | Expression::Compose { ty, .. } => {
                    self.tables.types.check_contains_handle(ty)?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Unit for SpirV {
    fn anchor(&self) -> &str {
        Self::ANCHOR
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        out.extend(self.0.chunks(8).map(|words| format!("{words:08x?}\n")));
    }
}
