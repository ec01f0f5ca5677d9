//! The rules of a syntax, so that text which would lose something is a compile error.

use super::compile::tokens;
use super::step::{Custom, Group, Parameter, Part, Step};
use crate::op::model::{Arity, Body, Field, Kind};

struct Checker<'s, 'a> {
    body: &'a Body,
    all: Vec<&'s Step<'a>>,
    mistakes: &'s mut Vec<String>,
}

pub(in crate::op) fn check_op<'a>(body: &'a Body, steps: &[Step<'a>], mistakes: &mut Vec<String>) {
    let mut checker = Checker { body, all: Step::flatten(steps), mistakes };
    let dictionaries = checker.all.iter().filter(|step| step.has_dictionary()).count();
    let is_once = dictionaries == 1 && steps.iter().any(Step::has_dictionary);
    checker.require(is_once, "write `attr-dict` once, where further attributes go");
    body.fields.iter().for_each(|field| checker.field(field));
    checker.order();
    checker.branch(steps, None);
    for (place, step) in checker.all.clone().into_iter().enumerate() {
        checker.op_step(place, step);
    }
}

pub(in crate::op) fn check_value<'a>(
    body: &'a Body,
    steps: &[Step<'a>],
    mistakes: &mut Vec<String>,
) {
    let mut checker = Checker { body, all: Step::flatten(steps), mistakes };
    for field in &body.fields {
        let is_written = checker.place(field, Part::Content).is_some();
        checker.require(is_written, format!("`${}` is missing", field.name()));
    }
    checker.branch(steps, None);
    for step in checker.all.clone() {
        checker.value_step(step);
    }
}

impl<'a> Checker<'_, 'a> {
    fn require(&mut self, holds: bool, message: impl Into<String>) {
        self.mistakes.extend((!holds).then(|| message.into()));
    }

    fn place(&self, field: &Field, part: Part) -> Option<usize> {
        self.all.iter().position(|step| step.writes(field, part))
    }

    /// All that the op has must be in its text, or follow from it.
    fn field(&mut self, field: &Field) {
        let name = field.name();
        let content = self.place(field, Part::Content);
        let types = self.place(field, Part::Types);
        let is_completed = self.body.after_parse.is_some();
        match field.kind {
            Kind::Result => self.require(content.is_none(), format!("write `type(${name})`")),
            Kind::Attribute => {}
            Kind::Region if is_completed => {}
            _ => self.require(content.is_some(), format!("`${name}` is missing")),
        }
        if !field.is_value() {
            return self.require(types.is_none(), format!("`{name}` is no operand or result"));
        }
        let may_be_known =
            field.derived.is_some() || field.has_fixed_type() || field.own_constraint().is_some();
        let is_implied = match field.kind {
            Kind::Operand => may_be_known,
            _ => (may_be_known && field.arity == Arity::One) || self.body.computes_results(),
        };
        self.require(types.is_some() || is_implied, format!("`type(${name})` is missing"));
        if field.kind == Kind::Operand && field.arity != Arity::One && types.is_some() {
            self.require(content <= types, format!("put `${name}` before its types"));
        }
    }

    fn order(&mut self) {
        let places = |kind, part| -> Vec<_> {
            self.body.of_kind(kind).map(|field| self.place(field, part)).collect()
        };
        let regions = places(Kind::Region, Part::Content);
        let successors = places(Kind::Successor, Part::Content);
        let results = places(Kind::Result, Part::Types);
        // `after_parse` can only add regions at the end.
        let is_sorted = regions.is_sorted_by_key(|place| place.unwrap_or(self.all.len()))
            && successors.into_iter().flatten().is_sorted();
        self.require(is_sorted, "write regions and successors in the order that they are declared");
        let is_uniform = results.iter().all(|place| place.is_some() == results[0].is_some());
        let message = "with `infer`, write the types of all results or of none";
        self.require(is_uniform || self.body.infer.is_none(), message);
    }

    /// Steps that are written together, if the anchor is there.
    fn branch(&mut self, steps: &[Step<'a>], anchor: Option<&Field>) {
        for step in steps {
            if let Step::Field(field) | Step::Qualified(field) = step {
                let has_text = field.arity != Arity::Optional || field.default.is_some();
                let holds = has_text || !field.is_attribute() || anchor == Some(field);
                self.require(
                    holds,
                    format!("`${}` may be absent, so put it in `(…)?`", field.name()),
                );
            }
            step.groups().iter().for_each(|group| self.group(group));
            if let Step::AnyOrder(clauses) = step {
                self.clauses(clauses);
            }
        }
    }

    fn group(&mut self, group: &Group<'a>) {
        let Some(anchor) = group.anchor.filter(|anchor| anchor.may_be_absent()) else {
            let message = "the first field in `(…)?`, or the one with `^`, must be optional, a list \
                or have a default";
            return self.require(false, message);
        };
        let name = anchor.name();
        let keeps = |is_then| group.only_in(is_then).iter().all(|field| field.may_be_absent());
        let message =
            format!("without `${name}` the rest of its `(…)?` would be lost; move that out");
        self.require(keeps(true), message);
        let message = format!("with `${name}` what is only in the other branch would be lost");
        self.require(keeps(false), message);
        let has_region =
            Step::all_parts(&group.otherwise).iter().any(|it| it.0.kind == Kind::Region);
        self.require(!has_region, "a region cannot be in the second branch of a group");
        let is_blank = |step: &&Step| match step {
            Step::Text(text) => text.trim().is_empty(),
            other => matches!(other, Step::Newline),
        };
        let is_unknown = matches!(
            group.then.iter().find(|step| !is_blank(step)),
            Some(Step::Custom(_) | Step::Group(_) | Step::AnyOrder(_) | Step::KeyValues(_))
        );
        self.require(!is_unknown, "start a group with text or a field, by which it is recognized");
        self.branch(&group.then, Some(anchor));
        self.branch(&group.otherwise, None);
    }

    fn clauses(&mut self, clauses: &[Group<'a>]) {
        let mut starts = Vec::new();
        for clause in clauses {
            let start = match clause.then.first() {
                Some(Step::Text(text)) => tokens(text).first().copied(),
                _ => None,
            };
            let message = "start each clause of `any-order` with a keyword of its own";
            self.require(start.is_some() && !starts.contains(&start), message);
            starts.push(start);
            let is_ordered = |it: &(&Field, _)| matches!(it.0.kind, Kind::Region | Kind::Successor);
            let has_ordered = Step::all_parts(&clause.then).iter().any(is_ordered);
            self.require(!has_ordered, "regions and successors cannot come in any order");
        }
    }

    fn op_step(&mut self, place: usize, step: &Step<'a>) {
        match *step {
            Step::BlockArguments { region, like } => self.arguments(place, region, like, true),
            Step::Assignments { region, operands } => {
                self.arguments(place, region, Some(operands), false);
            }
            Step::Custom(ref custom) => self.custom(place, custom),
            Step::KeyValues(_) => self.require(false, "`key-values` is for types and attributes"),
            _ => {}
        }
    }

    /// A region's arguments and their types must be known when it is read.
    fn arguments(&mut self, place: usize, region: &Field, like: Option<&Field>, is_first: bool) {
        let name = region.name();
        let content = self.place(region, Part::Content);
        let is_plain = content.is_some_and(|at| matches!(self.all[at], Step::Field(_)));
        let types = like.and_then(|like| self.place(like, Part::Types));
        let message = format!("put `${name}` by itself after its arguments and their types");
        self.require(is_plain && Some(place) < content && types < content, message);
        let names_some = |step: &&Step| match step {
            Step::Assignments { region: other, .. } => *other == region,
            other => other.writes(region, Part::Arguments),
        };
        let is_late = is_first && self.all[..place].iter().any(names_some);
        self.require(!is_late, format!("put one `block-args(${name})` before any `block-inits`"));
    }

    fn custom(&mut self, place: usize, custom: &Custom<'a>) {
        for parameter in &custom.parameters {
            match *parameter {
                Parameter::Known(field, part) => {
                    let is_known = self.place(field, part).is_some_and(|at| at < place);
                    self.require(is_known, format!("write `${}` before its `ref`", field.name()));
                }
                Parameter::Written(region, Part::Arguments) => {
                    let is_one = region.kind == Kind::Region && region.arity == Arity::One;
                    self.require(is_one, "write `block-args($region)`");
                    self.arguments(place, region, None, true);
                }
                Parameter::Written(field, Part::Content) if !field.is_attribute() => {
                    let message = "a directive of an isolated op takes only attributes and types";
                    self.require(!self.body.has_trait("ISOLATED"), message);
                }
                _ => {}
            }
        }
    }

    /// A type or attribute has no generic form to fall back on.
    fn value_step(&mut self, step: &Step<'a>) {
        let is_allowed = match step {
            Step::Text(_) | Step::Field(_) | Step::Qualified(_) => true,
            Step::KeyValues(fields) => {
                let has_list = fields.iter().any(|field| field.arity == Arity::Many);
                self.require(!has_list, "a list cannot be in `key-values`; make it a `Vec`");
                true
            }
            Step::Group(group) => {
                let is_alone = group.only_in(true).is_empty() && group.only_in(false).is_empty();
                self.require(is_alone, "only its anchor may be in one branch of a group");
                true
            }
            Step::Custom(custom) => custom
                .parameters
                .iter()
                .all(|it| matches!(it, Parameter::Written(_, Part::Content))),
            _ => false,
        };
        let message = "a type or attribute takes text, `$x`, `qualified`, `key-values`, groups, \
            and `custom` of `$x`";
        self.require(is_allowed, message);
    }
}
