//! Naming a place in a pipeline: `NAME`, or `NAME#2` for the second of that name.

use std::num::NonZero;

use super::options::visit_options;
use super::{Element, Pipeline};
use crate::diagnostic::{Diagnostic, nearest};
use crate::pass::derived::Derived;
use crate::pass::session::Session;
use crate::pass::{DynPass, Registry};
use crate::stack::with_room;

/// The index of an element at each level of nesting. Paths sort in the order of the text.
pub(super) type Path = Vec<usize>;

/// What a name stands for, which is at least one element.
pub(super) struct Place {
    /// The present name, without its number.
    pub(super) name: String,
    /// Those outside options.
    pub(super) paths: Vec<Path>,
    /// Those inside options, which a number never names.
    pub(super) inside: Vec<Mention>,
}

/// A pass at any depth of nesting and of options.
pub(super) struct Mention {
    pub(super) argument: String,
    aliases: &'static [&'static str],
    /// The outermost pass that has it in an option.
    holder: Option<String>,
    /// The pass that cannot be done without: this one, or one in its options.
    pub(super) required: Option<String>,
}

impl Place {
    /// The one element outside options that it names.
    pub(super) fn unique(&self) -> Result<&Path, Diagnostic> {
        let name = &self.name;
        match &self.paths[..] {
            [path] => Ok(path),
            [] => Err(only_inside(name, &self.inside)),
            all => {
                let count = all.len();
                let error = Diagnostic::error(format!("'{name}' is in the pipeline {count} times"));
                Err(error.note(format!("say which: '{name}#1' to '{name}#{count}'")))
            }
        }
    }
}

impl Pipeline {
    /// Finds a pass by its argument or an old one, or else a nested pipeline by its anchor.
    pub(super) fn find(&mut self, text: &str) -> Result<Place, Diagnostic> {
        let (written, number) = split_number(text.trim())?;
        let session = self.session.clone();
        let mut mentions = self.mentions(&session);
        let registry = self.registry().unwrap_or_default();
        let name = self.present_name(written, &mentions, &registry);
        if !mentions.iter().any(|it| it.argument == name) && self.paths_of(&name).is_empty() {
            return Err(absent(written, &mentions, &registry));
        }

        mentions.retain(|it| it.argument == name && it.holder.is_some());
        let mut place = Place { paths: self.paths_of(&name), inside: mentions, name };
        if let Some(number) = number {
            let Some(path) = place.paths.get(number.get() - 1) else {
                return Err(too_few(&place, number));
            };
            place.paths = vec![path.clone()];
            place.inside.clear();
        }
        Ok(place)
    }

    fn present_name(&mut self, written: &str, mentions: &[Mention], registry: &Registry) -> String {
        if mentions.iter().any(|it| it.argument == written) {
            return written.to_owned();
        }
        let unregistered = || mentions.iter().find(|it| it.aliases.contains(&written));
        let name = match registry.get(written) {
            Some(definition) => registry.spelling(definition).into_owned(),
            None => unregistered().map_or(written, |it| &it.argument).to_owned(),
        };
        if name != written && !written.ends_with(&format!(".{name}")) {
            let warning = format!("pass '{written}' is now called '{name}'");
            self.warnings.push(Diagnostic::warning(warning));
        }
        name
    }

    /// Where the passes with this argument are, or else the nested pipelines with this anchor.
    pub(super) fn paths_of(&self, name: &str) -> Vec<Path> {
        let is_pass = self.passes().any(|pass| pass.argument() == name);
        let is_wanted = |element: &Element| match element {
            Element::Pass(pass) => pass.argument() == name,
            Element::Nested(nested) => !is_pass && nested.anchor_name() == name,
        };
        let mut paths = Vec::new();
        self.collect_paths(&is_wanted, &mut Path::new(), &mut paths);
        paths
    }

    fn collect_paths(
        &self,
        is_wanted: &dyn Fn(&Element) -> bool,
        path: &mut Path,
        paths: &mut Vec<Path>,
    ) {
        for (index, element) in self.elements.iter().enumerate() {
            path.push(index);
            if is_wanted(element) {
                paths.push(path.clone());
            }
            if let Element::Nested(nested) = element {
                with_room(|| nested.collect_paths(is_wanted, path, paths));
            }
            path.pop();
        }
    }

    /// The passes of the element at `path`, and those in their options.
    pub(super) fn mentions_at(&mut self, path: &[usize], session: &Session) -> Vec<Mention> {
        match (&mut self.elements[path[0]], &path[1..]) {
            (Element::Pass(pass), _) => mentions_of(&mut **pass, session),
            (Element::Nested(nested), []) => nested.mentions(session),
            (Element::Nested(nested), rest) => with_room(|| nested.mentions_at(rest, session)),
        }
    }

    /// The argument of each pass that another has in its options.
    pub(in crate::pass) fn arguments_inside_options(&mut self) -> Vec<String> {
        let mentions = self.mentions(&self.session.clone());
        mentions.into_iter().filter(|it| it.holder.is_some()).map(|it| it.argument).collect()
    }

    fn mentions(&mut self, session: &Session) -> Vec<Mention> {
        self.passes_mut().flat_map(|pass| mentions_of(&mut **pass, session)).collect()
    }
}

/// The pass itself, and then those in its options.
fn mentions_of(pass: &mut dyn DynPass, session: &Session) -> Vec<Mention> {
    let argument = pass.argument().to_owned();
    let mut inside = Vec::new();
    // A pass with bad options can still be named, if only to replace it. A run reports them.
    let _ = visit_options(pass, session, &mut |pipeline| {
        inside.extend(pipeline.mentions(session));
        Ok(false)
    });
    inside.iter_mut().for_each(|mention| mention.holder = Some(argument.clone()));

    let is_required = pass.is_required() || pass.stage_change().is_some();
    let required_inside = inside.iter().filter_map(|it| it.required.clone()).min();
    let required = required_inside.or_else(|| is_required.then(|| argument.clone()));
    let aliases = Derived::info_of(pass).map_or(&[][..], |info| info.label.aliases);
    inside.insert(0, Mention { argument, aliases, holder: None, required });
    inside
}

fn split_number(text: &str) -> Result<(&str, Option<NonZero<usize>>), Diagnostic> {
    let parts = match text.rsplit_once('#') {
        Some((name, number)) => number.parse().ok().map(|number| (name, Some(number))),
        None => Some((text, None)),
    };
    parts.filter(|(name, _)| !name.is_empty()).ok_or_else(|| {
        Diagnostic::error(format!("'{text}' does not name a pass"))
            .note("write NAME, or NAME#2 for the second such pass; the first is #1")
    })
}

fn absent(name: &str, mentions: &[Mention], registry: &Registry) -> Diagnostic {
    let error = Diagnostic::error(format!("'{name}' is not in the pipeline"));
    let meant = nearest(name, mentions.iter().map(|it| &*it.argument));
    match (registry.get(name), meant) {
        (Some(definition), _) if definition.is_pipeline() => {
            error.note("a named pipeline is replaced by its passes; name one of those")
        }
        (_, Some(meant)) => error.note(format!("did you mean '{meant}'?")),
        (Some(_), None) => error,
        (None, None) if name.contains('.') => error,
        (None, None) => registry.hints(name).into_iter().fold(error, Diagnostic::note),
    }
}

fn too_few(place: &Place, number: NonZero<usize>) -> Diagnostic {
    let name = &place.name;
    let error = Diagnostic::error(format!("'{name}#{number}' is not in the pipeline"));
    match place.paths.len() {
        0 => error.note("it is only inside options, and those passes are not counted"),
        count => error.note(format!("the last one is '{name}#{count}'")),
    }
}

fn only_inside(name: &str, inside: &[Mention]) -> Diagnostic {
    let holder = inside.iter().find_map(|it| it.holder.as_deref()).unwrap_or_default();
    Diagnostic::error(format!("'{name}' is only inside options, such as those of '{holder}'"))
        .note(format!("name '{holder}' itself"))
}
