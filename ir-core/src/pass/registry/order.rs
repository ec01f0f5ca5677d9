//! What definitions say about their place in a pipeline: properties and extension points.

use super::{Definition, Registry};

impl Definition {
    /// The properties that its unit must have.
    pub fn needs(&self) -> &[&str] {
        self.info.needs
    }

    /// The properties that its unit has afterwards.
    pub fn establishes(&self) -> &[&str] {
        self.info.establishes
    }

    /// The properties that its unit may lose.
    pub fn destroys(&self) -> &[&str] {
        self.info.destroys
    }

    /// The [extension points](crate::pass::Pipeline::extension_point) of a named pipeline.
    pub fn offers(&self) -> &[&str] {
        self.info.offers
    }

    /// The extension points at which it runs.
    pub fn extends(&self) -> &[&str] {
        self.info.extends
    }

    /// Its place among the others at an extension point, lowest first.
    pub fn rank(&self) -> i32 {
        self.info.rank
    }

    /// All of that as sentences, with names between two `quote`s.
    pub(super) fn order_facts(&self, quote: &str) -> Vec<String> {
        let rank = format!(", at rank {}", self.rank());
        let lists = [
            ("Needs", self.needs(), ""),
            ("Establishes", self.establishes(), ""),
            ("Destroys", self.destroys(), ""),
            ("Can be extended at", self.offers(), ""),
            ("Extends", self.extends(), &rank),
        ];
        let separator = format!("{quote}, {quote}");
        let given = lists.into_iter().filter(|(_, names, _)| !names.is_empty());
        given
            .map(|(verb, names, end)| {
                format!("{verb} {quote}{}{quote}{end}.", names.join(&separator))
            })
            .collect()
    }
}

impl Registry {
    /// The definitions that extend some point, sorted by argument.
    pub(in crate::pass) fn contributors(&self) -> impl Iterator<Item = &Definition> {
        // The defaults of a pass that Rust code has made are read with no registry of the host's.
        let is_global = self.is_over_global && self.unsorted().next().is_none();
        let registry = if is_global { Self::global_unchecked() } else { self };
        let contributes = |it: &&Definition| !it.extends().is_empty() && !registry.is_shadowed(it);
        let mut found: Vec<_> = registry.unsorted().filter(contributes).collect();
        found.sort_by(|a, b| a.argument().cmp(b.argument()));
        found.into_iter()
    }

    /// The points that its named pipelines offer, in no order.
    pub(in crate::pass) fn extension_points(&self) -> impl Iterator<Item = &str> {
        self.unsorted().flat_map(Definition::offers).copied()
    }

    fn unsorted(&self) -> impl Iterator<Item = &Definition> {
        self.table.users.definitions.iter().chain(&self.table.built_in.definitions)
    }
}
