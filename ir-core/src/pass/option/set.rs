//! A struct's options as text sees them: one list, with flattened structs spread out.

use std::any::Any;
use std::borrow::Cow;
use std::cell::OnceCell;

use super::{Fields, OptionInfo, Options, Printed, StructType};

/// One option of a set.
pub(super) struct Slot {
    /// With the prefix.
    pub(super) name: Cow<'static, str>,
    pub(super) info: &'static OptionInfo,
    pub(super) is_hidden: bool,
    /// The flattened fields that lead to its struct.
    path: Vec<(usize, &'static StructType)>,
    /// Its place in that struct.
    index: usize,
}

impl Slot {
    pub(super) fn prefix(&self) -> &str {
        &self.name[..self.name.len() - self.info.label.name.len()]
    }

    pub(super) fn get<'a>(&self, mut owner: &'a dyn Fields) -> &'a dyn Any {
        for (index, flattened) in &self.path {
            owner = (flattened.fields)(owner.__field(*index));
        }
        owner.__field(self.index)
    }

    pub(super) fn get_mut<'a>(&self, mut owner: &'a mut dyn Fields) -> &'a mut dyn Any {
        for (index, flattened) in &self.path {
            owner = (flattened.fields_mut)(owner.__field_mut(*index));
        }
        owner.__field_mut(self.index)
    }

    pub(super) fn print(&self, owner: &dyn Fields) -> Printed {
        self.info.value_type.print(self.get(owner), None)
    }

    /// Whether `other` is one of these fields of this option's struct.
    fn names(&self, fields: &[usize], other: &Self) -> bool {
        let indices = |slot: &Self| slot.path.iter().map(|step| step.0).collect::<Vec<_>>();
        fields.contains(&other.index) && indices(self) == indices(other)
    }

    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.names(self.info.conflicts_with, other) || other.names(other.info.conflicts_with, self)
    }

    pub(super) fn requires(&self, other: &Self) -> bool {
        self.names(self.info.requires, other)
    }
}

/// The options of one struct, and the defaults that its values are read over.
pub(crate) struct OptionSet<'a> {
    pub(super) options: Options,
    pub(super) slots: Vec<Slot>,
    base: Option<&'a dyn Fields>,
    own_default: OnceCell<Option<Box<dyn Fields>>>,
}

impl<'a> OptionSet<'a> {
    pub(crate) fn new(options: Options) -> Self {
        let mut set = Self { options, slots: Vec::new(), base: None, own_default: OnceCell::new() };
        set.spread(options, "", &[], false);
        set
    }

    /// The same, with `base` in place of the struct's own defaults.
    pub(crate) fn over(options: Options, base: Option<&'a dyn Fields>) -> Self {
        Self { base, ..Self::new(options) }
    }

    fn spread(
        &mut self,
        options: Options,
        prefix: &str,
        path: &[(usize, &'static StructType)],
        is_hidden: bool,
    ) {
        for (index, info) in options.fields.iter().enumerate() {
            let is_hidden = is_hidden || info.label.is_hidden;
            let name = match prefix {
                "" => Cow::Borrowed(info.label.name),
                _ => Cow::Owned(format!("{prefix}{}", info.label.name)),
            };
            match info.flattened {
                None => self.slots.push(Slot { name, info, is_hidden, path: path.into(), index }),
                Some(inner) => {
                    let dash = if Options::needs_dash(info.label.name) { "-" } else { "" };
                    let path = [path, &[(index, inner)]].concat();
                    self.spread(inner.options, &format!("{name}{dash}"), &path, is_hidden);
                }
            }
        }
    }

    /// The index of the option that has or had this name.
    pub(super) fn position(&self, word: &str) -> Option<usize> {
        self.slots.iter().position(|slot| {
            word.strip_prefix(slot.prefix()).is_some_and(|rest| slot.info.label.answers_to(rest))
        })
    }

    pub(super) fn visible(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(|slot| !slot.is_hidden)
    }

    pub(super) fn defaults(&self) -> Option<&dyn Fields> {
        let create = || self.options.default.map(|create| create());
        self.base.or_else(|| self.own_default.get_or_init(create).as_deref())
    }

    /// Whether the option is known to have its default.
    pub(super) fn is_default(&self, slot: &Slot, value: &dyn Fields) -> bool {
        self.defaults().is_some_and(|defaults| slot.print(defaults) == slot.print(value))
    }

    /// Whether an option counts for the rules between options: it is on, and someone chose that.
    pub(super) fn is_used(&self, slot: &Slot, value: &dyn Fields, is_given: bool) -> bool {
        let is_changed = || self.defaults().is_some() && !self.is_default(slot, value);
        !slot.print(value).is_off() && (is_given || is_changed())
    }
}

impl Options {
    /// Whether a `-` goes between this prefix and the names after it.
    pub(crate) const fn needs_dash(prefix: &str) -> bool {
        !matches!(prefix.as_bytes(), [] | [.., b'-' | b'_'])
    }
}
