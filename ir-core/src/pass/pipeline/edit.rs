//! Inserting, replacing and removing. The result is as if it had been written that way.

use std::mem;

use super::{Element, Nesting, Pipeline, Step};
use crate::diagnostic::Diagnostic;
use crate::pass::PassResult;
use crate::stack::with_room;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
    Instead,
}

struct Edit<'a> {
    side: Side,
    /// Appends what is new.
    add: &'a mut dyn FnMut(&mut Pipeline) -> PassResult,
    /// An empty pipeline with the outermost one's registry, session and nesting.
    settings: Pipeline,
}

impl Pipeline {
    /// Puts `step`, which is anything that [`add`](Self::add) takes, before the element at `place`.
    ///
    /// A place is the argument of a pass or the anchor of a nested pipeline, at any depth. If there
    /// are several, `NAME#2` is the second. An edit that fails leaves the pipeline as it was.
    ///
    /// ```
    /// use ir_core::pass::Pipeline;
    ///
    /// let mut pipeline = Pipeline::parse("module(function(print-ir))")?;
    /// pipeline.insert_before("function", "global(print-ir)")?.remove("print-ir#2")?;
    /// assert_eq!(pipeline, Pipeline::parse("module(global(print-ir))")?);
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn insert_before(&mut self, place: &str, step: impl Step) -> Result<&mut Self, Diagnostic> {
        self.edit(place, Side::Before, &mut adder(step))
    }

    /// As [`insert_before`](Self::insert_before), on the other side.
    pub fn insert_after(&mut self, place: &str, step: impl Step) -> Result<&mut Self, Diagnostic> {
        self.edit(place, Side::After, &mut adder(step))
    }

    /// Puts `step` where the element at [`place`](Self::insert_before) is.
    pub fn replace(&mut self, place: &str, step: impl Step) -> Result<&mut Self, Diagnostic> {
        self.edit(place, Side::Instead, &mut adder(step))
    }

    /// Takes out the element at [`place`](Self::insert_before), and any nested pipeline that this
    /// leaves empty.
    pub fn remove(&mut self, place: &str) -> Result<&mut Self, Diagnostic> {
        self.edit(place, Side::Instead, &mut |_| Ok(()))
    }

    fn edit(
        &mut self,
        place: &str,
        side: Side,
        add: &mut dyn FnMut(&mut Self) -> PassResult,
    ) -> Result<&mut Self, Diagnostic> {
        let mut edit = Edit { side, add, settings: self.sibling() };
        let mut edited = self.clone();
        let place = edited.find(place)?;
        if place.paths.is_empty() && place.inside.len() == 1 {
            edited.edit_inside_options(&place.name, &mut edit)?;
        } else {
            edited.edit_at(place.unique()?, &mut edit)?;
        }
        *self = edited;
        Ok(self)
    }

    fn edit_inside_options(&mut self, name: &str, edit: &mut Edit<'_>) -> PassResult<bool> {
        let session = edit.settings.session.clone();
        self.visit_options(&session, &mut |inner| match inner.paths_of(name).first() {
            Some(path) => inner.edit_at(path, edit).map(|()| true),
            None => inner.edit_inside_options(name, edit),
        })
    }

    fn edit_at(&mut self, path: &[usize], edit: &mut Edit<'_>) -> PassResult {
        let index = path[0];
        match &mut self.elements[index] {
            Element::Nested(nested) if path.len() > 1 => {
                with_room(|| nested.edit_at(&path[1..], edit))?;
                if nested.is_empty() {
                    self.warnings.extend(mem::take(&mut nested.warnings));
                    self.elements.remove(index);
                }
                Ok(())
            }
            _ => self.splice(index, edit),
        }
    }

    /// Builds the elements up again, since those after the edit may now meet another stage.
    fn splice(&mut self, index: usize, edit: &mut Edit<'_>) -> PassResult {
        let mut built = edit.settings.child(self.anchor_name());
        built.stage = self.first_stage();
        let mut old = mem::take(&mut self.elements).into_iter();
        let earlier = index + usize::from(edit.side == Side::After);
        old.by_ref().take(earlier).for_each(|element| built.push(element));
        (edit.add)(&mut built)?;
        built.nesting = Nesting::Explicit;
        for element in old.skip(usize::from(edit.side == Side::Instead)) {
            built.add(element)?;
        }
        self.adopt(built);
        Ok(())
    }
}

fn adder(step: impl Step) -> impl FnMut(&mut Pipeline) -> PassResult {
    let mut step = Some(step);
    move |pipeline| step.take().map_or(Ok(()), |step| step.__add_to(pipeline))
}
