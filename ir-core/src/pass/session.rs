//! What the host shares with passes, analyses and named pipelines, such as its target.

use std::any::{self, Any};
use std::fmt;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;

/// At most one value of each type. It is cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Session(Vec<Arc<dyn Any + Send + Sync>>);

impl Session {
    pub(super) fn set<T: Any + Send + Sync>(&mut self, value: Arc<T>) {
        self.extend(&Self(vec![value]));
    }

    /// Adds the other's values, in the place of those of the same type.
    pub(super) fn extend(&mut self, other: &Self) {
        for value in &other.0 {
            self.0.retain(|own| (**own).type_id() != (**value).type_id());
            self.0.push(value.clone());
        }
    }

    pub(super) fn get<T: Any>(&self) -> Result<&T, Diagnostic> {
        self.0.iter().find_map(|value| value.downcast_ref()).ok_or_else(|| {
            let name = any::type_name::<T>();
            Diagnostic::error(format!("the host has set no session of the type `{name}`")).note(
                "`set_session` gives one; a named pipeline needs it before it is read or added",
            )
        })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        let mut pairs = self.0.iter().zip(&other.0);
        self.0.len() == other.0.len() && pairs.all(|(one, other)| Arc::ptr_eq(one, other))
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
