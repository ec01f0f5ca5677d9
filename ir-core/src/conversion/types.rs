//! What each type becomes, and how values cross between the old types and the new.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::ensure;
use crate::ir::{Builder, List, Type, Value, Values};
use crate::stack::with_room;

/// How many types the rules may be asked about for one type. Rules that undo each other reach it.
const MAX_STEPS: usize = 100_000;

type Rule = dyn Fn(Type) -> Option<List<Type>> + Send + Sync;
type Test = dyn Fn(Type) -> bool + Send + Sync;
/// Makes values of these types from those values.
pub(super) type Materialization =
    dyn Fn(&mut Builder, &[Value], &[Type]) -> Option<Values> + Send + Sync;

/// Says what each type becomes: one type, several or none.
///
/// The first rule that answers decides, and the types that it gives are converted in turn. A type
/// with no rule is legal and stays, but a function type has its inputs and results converted.
///
/// ```
/// use ir_core::conversion::TypeConverter;
/// use ir_core::ir::Type;
///
/// let types = TypeConverter::new()
///     .map(|ty| (ty == Type::INDEX).then_some(Type::I32))
///     .expand(|ty| Some(ty.as_tuple()?.to_vec()));
/// assert_eq!(types.convert("tuple<f32, tuple<index>>".parse()?)?[..], [Type::F32, Type::I32]);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
    illegal: Vec<Arc<Test>>,
    pub(super) to_source: Vec<Arc<Materialization>>,
    pub(super) to_target: Vec<Arc<Materialization>>,
}

impl TypeConverter {
    /// A converter that leaves every type as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule that gives one type for another, or `None` for a type that it does not know.
    pub fn map(self, rule: impl Fn(Type) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.expand(move |ty| Some([rule(ty)?]))
    }

    /// Adds a rule that gives any number of types for one.
    pub fn expand<I: IntoIterator<Item = Type>>(
        mut self,
        rule: impl Fn(Type) -> Option<I> + Send + Sync + 'static,
    ) -> Self {
        self.rules.push(Arc::new(move |ty| Some(rule(ty)?.into_iter().collect())));
        self
    }

    /// Makes it an error to convert a type that passes the test and that no rule changes.
    pub fn illegal(mut self, test: impl Fn(Type) -> bool + Send + Sync + 'static) -> Self {
        self.illegal.push(Arc::new(test));
        self
    }

    /// Adds a way to make a value of the old type from the converted values, for a use that
    /// remains. It gives `None`, with nothing changed, for a type that it does not know.
    pub fn source_materialization(
        mut self,
        make: impl Fn(&mut Builder, &[Value], Type) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        self.to_source.push(Arc::new(move |b, values, types| {
            Some(Values::from_slice(&[make(b, values, types[0])?]))
        }));
        self
    }

    /// Adds a way to make the converted values from a value of the old type, whose definition
    /// remains. It gives `None`, with nothing changed, for a type that it does not know.
    pub fn target_materialization<I: IntoIterator<Item = Value>>(
        mut self,
        make: impl Fn(&mut Builder, Value, &[Type]) -> Option<I> + Send + Sync + 'static,
    ) -> Self {
        self.to_target.push(Arc::new(move |b, values, types| {
            Some(make(b, values[0], types)?.into_iter().collect())
        }));
        self
    }

    /// The types that stand for one type.
    ///
    /// # Errors
    ///
    /// If an [illegal](Self::illegal) type would remain, or the rules take over 100,000 steps.
    pub fn convert(&self, ty: Type) -> Result<List<Type>, Diagnostic> {
        self.convert_all(&[ty], &mut 0)
    }

    /// Whether the type stays as it is.
    pub fn is_legal(&self, ty: Type) -> bool {
        self.convert(ty).is_ok_and(|types| types[..] == [ty])
    }

    /// Whether every type is legal.
    pub(super) fn is_identity(&self) -> bool {
        self.rules.is_empty() && self.illegal.is_empty()
    }

    fn convert_all(&self, types: &[Type], steps: &mut usize) -> Result<List<Type>, Diagnostic> {
        let mut converted = List::new();
        let mut pending: List<Type> = types.iter().rev().copied().collect();
        while let Some(ty) = pending.pop() {
            match self.rules.iter().find_map(|rule| rule(ty)) {
                Some(parts) if parts[..] != [ty] => {
                    *steps += parts.len();
                    pending.extend(parts.into_iter().rev());
                }
                answer => {
                    let is_illegal = self.illegal.iter().any(|test| test(ty));
                    ensure!(!is_illegal, "the type '{ty}' is illegal, and no rule converts it");
                    let function = ty.as_function().filter(|_| answer.is_none());
                    converted.push(match function {
                        Some(function) => {
                            *steps += function.inputs.len() + function.results.len();
                            let inputs = with_room(|| self.convert_all(&function.inputs, steps))?;
                            let results = with_room(|| self.convert_all(&function.results, steps))?;
                            Type::function(inputs, results)
                        }
                        None => ty,
                    });
                }
            }
            ensure!(
                *steps <= MAX_STEPS,
                "a type takes over {MAX_STEPS} steps to convert: it is too large, or the rules go in a circle"
            );
        }
        Ok(converted)
    }
}
