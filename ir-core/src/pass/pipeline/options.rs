//! Reaching the pipelines that passes hold in their options.

use std::any::Any;
use std::cell::{Cell, RefCell};

use super::{Element, Pipeline};
use crate::pass::derived::Derived;
use crate::pass::option::cast_mut;
use crate::pass::session::Session;
use crate::pass::{DynPass, PassResult};
use crate::stack::with_room;

/// Looks at a pipeline, and says whether it has changed it.
pub(super) type Visit<'a> = dyn FnMut(&mut Pipeline) -> PassResult<bool> + 'a;

/// Visits each pipeline in the options of a pass, defaults included. Says whether any has changed.
pub(super) fn visit_options(
    pass: &mut dyn DynPass,
    session: &Session,
    visit: &mut Visit<'_>,
) -> PassResult<bool> {
    let Some(derived) = (pass as &mut dyn Any).downcast_mut::<Derived>() else { return Ok(false) };
    let has_changed = Cell::new(false);
    let visit = RefCell::new(visit);
    let visit_one = |pipeline: &mut dyn Any| {
        let changed = with_room(|| visit.borrow_mut()(cast_mut(pipeline)))?;
        has_changed.set(has_changed.get() || changed);
        Ok(changed)
    };
    derived.check_options(session, Some(&visit_one))?;
    Ok(has_changed.get())
}

impl Pipeline {
    /// The passes at every depth of nesting, in order.
    pub(super) fn passes_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn DynPass>> {
        let mut pending: Vec<_> = self.elements.iter_mut().rev().collect();
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Element::Pass(pass) => return Some(pass),
                    Element::Nested(nested) => pending.extend(nested.elements.iter_mut().rev()),
                }
            }
        })
    }

    /// [`visit_options`] for each of the passes.
    pub(super) fn visit_options(
        &mut self,
        session: &Session,
        visit: &mut Visit<'_>,
    ) -> PassResult<bool> {
        let mut has_changed = false;
        for pass in self.passes_mut() {
            has_changed |= visit_options(&mut **pass, session, visit)?;
        }
        Ok(has_changed)
    }
}
