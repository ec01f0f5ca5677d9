//! The work behind `#[derive(OptionValue)]` on a newtype, which is written as its field is.

use super::validation::{Holds, Validation};
use super::{Choice, Form, OptionText, OptionValue, Printed, Scope};
use crate::diagnostic::Diagnostic;

/// A struct with one unnamed field. The derive writes the first four methods.
#[allow(missing_docs)]
pub trait Newtype: Sized {
    type Inner: OptionValue;

    const HOLDS_PASSES: bool = Self::Inner::__HOLDS_PASSES;
    const OPTIONAL: bool = Self::Inner::__OPTIONAL;

    fn wrap(inner: Self::Inner) -> Self;
    fn inner(&self) -> &Self::Inner;
    fn inner_mut(&mut self) -> &mut Self::Inner;
    fn validate(_inner: &Self::Inner, _validation: &mut Validation) {}

    fn inner_name() -> String {
        Self::Inner::type_name()
    }

    fn inner_choices() -> Vec<Choice> {
        Self::Inner::choices()
    }

    fn inner_form() -> Form {
        Self::Inner::__form()
    }

    fn implied_inner() -> Option<Self> {
        Self::Inner::implied().map(Self::wrap)
    }

    fn accumulate_inner(&mut self, later: Self) -> Option<Self> {
        self.inner_mut().accumulate(later.inner().clone()).map(Self::wrap)
    }

    fn parse_inner(text: OptionText<'_>, base: Option<&Self>) -> Result<Self, Diagnostic> {
        let inner = match base {
            Some(base) => Self::Inner::__parse_over(text, base.inner())?,
            None => Self::Inner::parse(text)?,
        };
        fault::<Self>(&inner).map_or(Ok(Self::wrap(inner)), |fault| Err(text.error(fault)))
    }

    fn print_inner(&self, base: Option<&Self>) -> Printed {
        base.map_or_else(|| self.inner().print(), |base| self.inner().__print_over(base.inner()))
    }

    fn finish_inner(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
        self.inner_mut().__finish(scope)?;
        let Some(fault) = fault::<Self>(self.inner()) else { return Ok(()) };
        let name = std::any::type_name::<Self>();
        Err(Diagnostic::error(format!("a default or Rust code made an invalid `{name}`: {fault}")))
    }
}

fn fault<T: Newtype>(inner: &T::Inner) -> Option<String> {
    let mut validation = Validation::default();
    T::validate(inner, &mut validation);
    validation.error
}

/// The path into a newtype.
pub struct Wrapped<Path>(Path);

#[diagnostic::do_not_recommend]
impl<N, Path, T: Newtype<Inner: Holds<N, Path>>> Holds<N, Wrapped<Path>> for T {
    fn for_each(&self, visit: &mut dyn FnMut(&N)) {
        self.inner().for_each(visit);
    }
}
