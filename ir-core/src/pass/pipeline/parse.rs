//! Reading pipeline text: first its shape, then what its names mean.
//!
//! ```text
//! pipeline = name "(" elements ")"
//! elements = [element {"," element}]
//! element  = pipeline | name ["{" options "}"]
//! ```

use super::{Element, Nesting, Pipeline};
use crate::diagnostic::Diagnostic;
use crate::pass::{OptionText, PassResult};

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
pub(in crate::pass) fn anchored(text: OptionText<'_>, root: &str) -> Result<Pipeline, Diagnostic> {
    let text = text.trim();
    let nodes = shape(text)?;
    let [Node { name, body: Body::Nested(nodes), .. }] = &nodes[..] else {
        let error = text.fault("a pipeline needs one anchor around all of its passes");
        return Err(error.note(format!("write {root}({})", text.as_str())));
    };
    let mut pipeline = Pipeline::new(name.as_str());
    pipeline.set_registry(&text.source.registry);
    resolve(&mut pipeline, nodes).map(|()| pipeline)
}

/// Reads a list of elements and appends them.
pub(in crate::pass) fn elements_into(pipeline: &mut Pipeline, text: OptionText<'_>) -> PassResult {
    pipeline.set_registry(&text.source.registry);
    resolve(pipeline, &shape(text)?)
}

fn shape(mut text: OptionText<'_>) -> Result<Vec<Node<'_>>, Diagnostic> {
    let nodes = elements(&mut text)?;
    if text.is_empty() { Ok(nodes) } else { Err(text.fault("this ')' closes nothing")) }
}

/// Reads up to a `)` or the end.
fn elements<'a>(text: &mut OptionText<'a>) -> Result<Vec<Node<'a>>, Diagnostic> {
    let mut nodes: Vec<Node<'a>> = Vec::new();
    text.skip_space();
    while !matches!(text.peek(), None | Some(')')) {
        if let Some(last) = nodes.last()
            && !text.eat(',')
        {
            return Err(missing_comma(*text, last));
        }
        nodes.push(element(text)?);
        text.skip_space();
    }
    Ok(nodes)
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
    text.skip_space();
    let name = text.take_name();
    if name.is_empty() {
        return Err(name.fault("expected the name of a pass or an anchor"));
    }
    let mut rest = *text;
    rest.skip_space();
    let open = rest;
    let body = if rest.eat('(') {
        rest = rest.deeper()?;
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

fn resolve(pipeline: &mut Pipeline, nodes: &[Node<'_>]) -> PassResult {
    nodes.iter().try_for_each(|node| match &node.body {
        Body::Nested(nodes) => {
            let mut nested = pipeline.child(node.name.as_str());
            resolve(&mut nested, nodes)?;
            pipeline.elements.push(Element::Nested(nested));
            Ok(())
        }
        Body::Options(options) => resolve_pass(pipeline, node, *options),
    })
}

fn resolve_pass(pipeline: &mut Pipeline, node: &Node<'_>, options: OptionText<'_>) -> PassResult {
    let Node { name, end, .. } = *node;
    let definition =
        name.source.registry.find(name.as_str()).map_err(|error| name.locate(error))?;
    if let Some(anchor) = pipeline.misfit(definition.anchor())
        && pipeline.nesting == Nesting::Explicit
    {
        let text = &*name.source.text;
        let (before, own, after) = (&text[..name.start], &text[name.start..end], &text[end..]);
        let right = format!("{before}{anchor}({own}){after}");
        return Err(name.locate(pipeline.wrong_anchor(name.as_str(), anchor, right.trim())));
    }
    definition.instantiate(pipeline, options).map_err(|error| name.locate(error))
}
