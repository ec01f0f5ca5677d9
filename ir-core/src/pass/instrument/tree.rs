//! The tree that timing and statistics both fill: a row for each place in the pipeline, shared by
//! all the units and workers that come by it.

use super::Event;
use crate::pass::Pipeline;

/// A row's index. It is stashed on an execution for the executions inside to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RowId(usize);

pub(super) struct Tree<T> {
    rows: Vec<Row<T>>,
}

#[derive(Default)]
pub(super) struct Row<T> {
    pub(super) name: String,
    pub(super) data: T,
    pub(super) children: Vec<RowId>,
    position: usize,
}

impl<T: Default> Default for Tree<T> {
    fn default() -> Self {
        Self { rows: vec![Row::default()] }
    }
}

impl<T: Default> Tree<T> {
    const ROOT: RowId = RowId(0);

    /// Finds or adds the row of the execution that is starting.
    pub(super) fn enter(&mut self, name: &str, event: &mut Event) -> &mut T {
        let parent = event.stashed().copied().unwrap_or(Self::ROOT);
        let siblings = &self.row(parent).children;
        let position = event.position();
        let order =
            |&id: &RowId| (self.row(id).position, &*self.row(id).name).cmp(&(position, name));
        // The outermost rows come in turn. Further in, their order of arrival is chance.
        let found = match parent {
            Self::ROOT => siblings.iter().position(|id| order(id).is_eq()).ok_or(siblings.len()),
            _ => siblings.binary_search_by(order),
        };
        let id = found.map(|index| siblings[index]).unwrap_or_else(|index| {
            let id = RowId(self.rows.len());
            self.rows.push(Row { name: name.to_owned(), position, ..Row::default() });
            self.rows[parent.0].children.insert(index, id);
            id
        });
        event.stash(id);
        &mut self.rows[id.0].data
    }

    /// The data of the execution that is ending.
    pub(super) fn leave(&mut self, event: &mut Event) -> Option<&mut T> {
        event.unstash().map(|RowId(id)| &mut self.rows[id].data)
    }

    pub(super) fn root(&self) -> &Row<T> {
        self.row(Self::ROOT)
    }

    pub(super) fn row(&self, id: RowId) -> &Row<T> {
        &self.rows[id.0]
    }
}

pub(super) fn pipeline_title(pipeline: &Pipeline) -> String {
    format!("'{}' Pipeline", pipeline.anchor.as_deref().unwrap_or("any"))
}

/// The lines that open a report.
pub(super) fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{:25}... {title} ...\n{rule}\n", "")
}
