//! What a `syntax` string compiles to.

use syn::Path;

use crate::op::model::{Arity, Field, Kind};

pub(in crate::op) enum Step<'a> {
    Text(String),
    Newline,
    Field(&'a Field),
    Qualified(&'a Field),
    Types(Typed<'a>),
    Arrow { types: Typed<'a>, is_list: bool },
    Signature(Typed<'a>, Typed<'a>),
    Mixed { operands: &'a Field, numbers: &'a Field },
    BlockArguments { region: &'a Field, like: Option<&'a Field> },
    Assignments { region: &'a Field, operands: &'a Field },
    Dictionary { keyword: bool },
    KeyValues(Vec<&'a Field>),
    Group(Group<'a>),
    AnyOrder(Vec<Group<'a>>),
    Custom(Custom<'a>),
}

/// The fields whose types are written.
pub(in crate::op) enum Typed<'a> {
    One(&'a Field),
    /// Two that have the same.
    Both(&'a Field, &'a Field),
    /// All operands, or all results.
    All(Kind, Vec<&'a Field>),
}

pub(in crate::op) struct Group<'a> {
    /// The field whose presence decides which steps are written.
    pub(in crate::op) anchor: Option<&'a Field>,
    pub(in crate::op) then: Vec<Step<'a>>,
    pub(in crate::op) otherwise: Vec<Step<'a>>,
}

pub(in crate::op) struct Custom<'a> {
    pub(in crate::op) path: Path,
    /// Whether a space comes first, if anything is written.
    pub(in crate::op) is_spaced: bool,
    pub(in crate::op) parameters: Vec<Parameter<'a>>,
}

#[derive(Clone, Copy)]
pub(in crate::op) enum Parameter<'a> {
    /// What the directive reads and writes.
    Written(&'a Field, Part),
    /// What is written earlier, and which the directive is told.
    Known(&'a Field, Part),
    Dictionary,
    /// The op, for printing.
    Op,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::op) enum Part {
    Content,
    Types,
    /// The arguments of a region's entry block.
    Arguments,
}

impl<'a> Typed<'a> {
    fn parts(&self) -> Vec<(&'a Field, Part)> {
        let fields = match self {
            Self::One(field) => vec![*field],
            Self::Both(one, other) => vec![*one, *other],
            Self::All(_, fields) => fields.clone(),
        };
        fields.into_iter().map(|field| (field, Part::Types)).collect()
    }
}

impl<'a> Step<'a> {
    /// What the step itself writes, the part that can anchor a group first.
    pub(in crate::op) fn parts(&self) -> Vec<(&'a Field, Part)> {
        match *self {
            Self::Field(field) | Self::Qualified(field) => vec![(field, Part::Content)],
            Self::Types(ref types) | Self::Arrow { ref types, .. } => types.parts(),
            Self::Signature(ref inputs, ref results) => [inputs.parts(), results.parts()].concat(),
            Self::Mixed { operands, numbers } => {
                vec![(numbers, Part::Content), (operands, Part::Content)]
            }
            Self::BlockArguments { region, .. } => vec![(region, Part::Arguments)],
            Self::Assignments { operands, .. } => vec![(operands, Part::Content)],
            Self::KeyValues(ref fields) => fields.iter().map(|&it| (it, Part::Content)).collect(),
            Self::Custom(Custom { ref parameters, .. }) => {
                let written = |parameter: &Parameter<'a>| match *parameter {
                    Parameter::Written(field, part) => Some((field, part)),
                    _ => None,
                };
                parameters.iter().filter_map(written).collect()
            }
            _ => vec![],
        }
    }

    pub(in crate::op) fn writes(&self, field: &Field, part: Part) -> bool {
        self.parts().contains(&(field, part))
    }

    pub(super) fn has_dictionary(&self) -> bool {
        match self {
            Self::Custom(custom) => {
                custom.parameters.iter().any(|it| matches!(it, Parameter::Dictionary))
            }
            other => matches!(other, Self::Dictionary { .. }),
        }
    }

    pub(super) fn groups(&self) -> &[Group<'a>] {
        match self {
            Self::Group(group) => std::slice::from_ref(group),
            Self::AnyOrder(clauses) => clauses,
            _ => &[],
        }
    }

    /// The steps, with the content of each group after the group.
    pub(in crate::op) fn flatten(steps: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            for group in step.groups() {
                all.extend(Self::flatten(&group.then));
                all.extend(Self::flatten(&group.otherwise));
            }
        }
        all
    }

    /// All that these steps and the groups in them write.
    pub(super) fn all_parts(steps: &[Self]) -> Vec<(&'a Field, Part)> {
        Self::flatten(steps).into_iter().flat_map(Self::parts).collect()
    }
}

impl<'a> Group<'a> {
    /// The fields other than the anchor of which one branch has a part that the other lacks.
    pub(super) fn only_in(&self, is_then: bool) -> Vec<&'a Field> {
        let own = Step::all_parts(if is_then { &self.then } else { &self.otherwise });
        let other = Step::all_parts(if is_then { &self.otherwise } else { &self.then });
        let mut fields = Vec::new();
        for (field, part) in own {
            if !other.contains(&(field, part)) && !fields.contains(&field) {
                fields.push(field);
            }
        }
        fields.retain(|&field| Some(field) != self.anchor);
        fields
    }
}

impl Field {
    /// Whether the field can be unset, empty or at its default.
    pub(super) fn may_be_absent(&self) -> bool {
        self.arity != Arity::One || self.default.is_some() || self.kind == Kind::Region
    }
}
