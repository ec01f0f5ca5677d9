//! Reading pipeline text: first its shape, then what its names mean.
//!
//! ```text
//! pipeline = name "(" elements ")"
//! elements = [element {"," element} [","]]
//! element  = pipeline | name ["{" options "}"]
//! ```
//!
//! A `//` comment counts as white space. Inside options there is neither that nor the last comma.

use super::named::expand;
use super::{Element, Nesting, Pipeline, Step};
use crate::diagnostic::Diagnostic;
use crate::pass::derived::Derived;
use crate::pass::option::{OptionSet, cast};
use crate::pass::registry::Kind;
use crate::pass::{Definition, OptionText, PassResult, Registry};

const COMMENT: &str = "//";

/// An element whose name has not been looked up yet.
struct Node<'a> {
    name: OptionText<'a>,
    body: Body<'a>,
    end: usize,
}

enum Body<'a> {
    /// What is in the braces; empty text at the name if there are none.
    Options(OptionText<'a>),
    Nested(Vec<Node<'a>>),
}

/// Reads one pipeline with its anchor. `root` is the anchor to advise if there is none.
pub(super) fn anchored(text: OptionText<'_>, root: &str) -> Result<Pipeline, Diagnostic> {
    let text = text.trim();
    let nodes = shape(text)?;
    let [Node { name, body: Body::Nested(nodes), .. }] = &nodes[..] else {
        let error = text.fault("a pipeline needs one anchor around all of its passes");
        let is_quotable = text.source.file.is_none() && !text.as_str().contains(COMMENT);
        let passes = if is_quotable { text.as_str() } else { "..." };
        return Err(error.note(format!("write {root}({passes})")));
    };
    let mut pipeline = Pipeline::new(name.as_str());
    pipeline.set_registry(registry_of(text));
    resolve(&mut pipeline, nodes, None).map(|()| pipeline)
}

/// Reads a list of elements and appends them.
pub(super) fn elements_into(pipeline: &mut Pipeline, text: OptionText<'_>) -> PassResult {
    pipeline.set_registry(registry_of(text));
    resolve(pipeline, &shape(text)?, None)
}

fn shape(mut text: OptionText<'_>) -> Result<Vec<Node<'_>>, Diagnostic> {
    let nodes = elements(&mut text)?;
    if text.is_empty() { Ok(nodes) } else { Err(text.fault("this ')' closes nothing")) }
}

/// Reads up to a `)` or the end.
fn elements<'a>(text: &mut OptionText<'a>) -> Result<Vec<Node<'a>>, Diagnostic> {
    let mut nodes: Vec<Node<'a>> = Vec::new();
    let is_at_end = |text: &OptionText<'_>| matches!(text.peek(), None | Some(')'));
    skip_blanks(text);
    while !is_at_end(text) {
        if let Some(last) = nodes.last() {
            if !text.eat(',') {
                return Err(missing_comma(*text, last));
            }
            skip_blanks(text);
            if is_at_end(text) && !text.is_in_option() {
                break;
            }
        }
        nodes.push(element(text)?);
        skip_blanks(text);
    }
    Ok(nodes)
}

/// Skips white space and comments.
fn skip_blanks(text: &mut OptionText<'_>) {
    text.skip_space();
    while !text.is_in_option() && text.as_str().starts_with(COMMENT) {
        text.take_until(|c| matches!(c, '\n' | '\r'));
        text.skip_space();
    }
}

/// Takes a name, which a comment may follow at once.
fn take_name<'a>(text: &mut OptionText<'a>) -> OptionText<'a> {
    let mut name = text.take_name();
    if let Some(length) = name.as_str().find(COMMENT).filter(|_| !text.is_in_option()) {
        name.end = name.start + length;
        text.start = name.end;
    }
    name
}

fn missing_comma(text: OptionText<'_>, last: &Node<'_>) -> Diagnostic {
    let name = last.name.as_str();
    let error = text.fault(format!("expected ',' or ')' after '{name}'"));
    match (text.peek(), &last.body) {
        (Some('{'), Body::Nested(_)) => error.note("an anchor takes no options"),
        (Some('(' | '{'), Body::Options(_)) => {
            error.note("a pass takes one pair of braces; only an anchor takes parentheses")
        }
        (Some('='), _) => error.note("options go in braces: pass{name=value name=value}"),
        _ => error,
    }
}

fn element<'a>(text: &mut OptionText<'a>) -> Result<Node<'a>, Diagnostic> {
    let name = take_name(text);
    if name.is_empty() {
        return Err(name.fault("expected the name of a pass or an anchor"));
    }
    let mut rest = *text;
    skip_blanks(&mut rest);
    let open = rest;
    let body = if rest.eat('(') {
        rest = rest.deeper_within(Pipeline::MAX_DEPTH)?;
        let nodes = elements(&mut rest)?;
        if !rest.eat(')') {
            return Err(open.fault("this '(' is never closed"));
        }
        text.start = rest.start;
        Body::Nested(nodes)
    } else if rest.peek() == Some('{') {
        let options = rest.take_braces()?.deeper()?;
        text.start = rest.start;
        Body::Options(options)
    } else {
        let mut nothing = name;
        nothing.end = name.start;
        Body::Options(nothing)
    };
    Ok(Node { name, body, end: text.start })
}

/// A list of elements that is being resolved, and the lists around it.
struct Scope<'s, 'a> {
    anchor: Option<String>,
    nodes: &'s [Node<'a>],
    /// The current element.
    index: usize,
    outer: Option<&'s Scope<'s, 'a>>,
}

fn resolve(
    pipeline: &mut Pipeline,
    nodes: &[Node<'_>],
    outer: Option<&Scope<'_, '_>>,
) -> PassResult {
    let mut scope = Scope { anchor: pipeline.anchor.clone(), nodes, index: 0, outer };
    for (index, Node { name, body, .. }) in nodes.iter().enumerate() {
        scope.index = index;
        match body {
            Body::Nested(nodes) => {
                let mut nested = pipeline.child(name.as_str());
                resolve(&mut nested, nodes, Some(&scope))?;
                pipeline.elements.push(Element::Nested(nested));
            }
            Body::Options(options) => {
                resolve_pass(pipeline, &scope, *options).map_err(|error| name.locate(error))?;
            }
        }
    }
    Ok(())
}

fn resolve_pass(
    pipeline: &mut Pipeline,
    scope: &Scope<'_, '_>,
    options: OptionText<'_>,
) -> PassResult {
    let node = scope.current();
    let definition = registry_of(node.name).find(node.name.as_str())?;
    let kind = if definition.is_pipeline() { "pipeline" } else { "pass" };
    definition.label().warn_if_outdated(kind, "", node.name);
    let change = definition.info.stage_change;
    if let Some(anchor) = pipeline.misfit(definition.anchor())
        && pipeline.nesting == Nesting::Explicit
        && !pipeline.is_wrong_stage(anchor, change.is_some_and(|it| it.replaces_unit))
    {
        let is_file = options.source.file.is_some();
        let advice = match scope.hoisted(anchor) {
            // A file is too long to be shown again.
            Some(_) if is_file => format!("move it out to {anchor}(...)"),
            None if is_file => format!("nest it: {anchor}({})", node.text()),
            Some(right) => format!("move it out: {right}"),
            None => format!("nest it: {}", node.replaced(&format!("{anchor}({})", node.text()))),
        };
        return Err(pipeline.wrong_anchor(definition.argument(), anchor).note(advice));
    }
    instantiate(definition, options, pipeline)
}

fn registry_of(text: OptionText<'_>) -> &Registry {
    cast(&*text.source.registry)
}

/// Appends an instance with these options.
fn instantiate(
    definition: &Definition,
    options: OptionText<'_>,
    pipeline: &mut Pipeline,
) -> PassResult {
    let info = definition.info;
    let registry = registry_of(options);
    let owner = info.owner(definition.argument(), registry);
    let set = OptionSet::new(info.options);
    match definition.kind {
        Kind::Pass { create } => {
            let mut pass = create();
            let given = set.read(&mut *pass, &owner, options)?;
            Derived::boxed(pass, registry.spelling(definition), info, given).__add_to(pipeline)
        }
        Kind::RunTime { create, .. } => {
            let pass = create(options.as_str())?;
            let anchor = definition.anchor().or(pass.anchor()).map(str::to_owned);
            pipeline.add_under(definition.argument(), anchor.as_deref(), vec![Element::Pass(pass)])
        }
        Kind::Pipeline { create, build } => {
            let mut named = create();
            set.read(&mut *named, &owner, options)?;
            expand(pipeline, info, &*named, build)
        }
    }
}

impl<'a> Scope<'_, 'a> {
    fn current(&self) -> &Node<'a> {
        &self.nodes[self.index]
    }

    /// The whole string with the current pass moved out to the pipeline on `anchor`, if there is
    /// one. The pipelines in between are split around the pass, which keeps the order.
    fn hoisted(&self, anchor: &str) -> Option<String> {
        let mut before = None;
        let mut after = None;
        let mut scope = self;
        loop {
            let outer = scope.outer?;
            let wrap = |parts: Vec<&str>| {
                let name = outer.current().name.as_str();
                (!parts.is_empty()).then(|| format!("{name}({})", parts.join(",")))
            };
            let earlier = scope.nodes[..scope.index].iter().map(Node::text);
            let later = scope.nodes[scope.index + 1..].iter().map(Node::text);
            before = wrap(earlier.chain(before.as_deref()).collect());
            after = wrap(after.as_deref().into_iter().chain(later).collect());
            if outer.anchor.as_deref() == Some(anchor) {
                let parts = [before.as_deref(), Some(self.current().text()), after.as_deref()];
                let parts: Vec<_> = parts.into_iter().flatten().collect();
                return Some(outer.current().replaced(&parts.join(",")));
            }
            scope = outer;
        }
    }
}

impl Node<'_> {
    fn text(&self) -> &str {
        &self.name.source.text[self.name.start..self.end]
    }

    /// The whole string with `text` in place of this element.
    fn replaced(&self, text: &str) -> String {
        let whole = &self.name.source.text;
        [whole[..self.name.start].trim_start(), text, whole[self.end..].trim_end()].concat()
    }
}
