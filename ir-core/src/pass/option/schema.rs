//! Options as a JSON Schema.

use std::ops::Bound;

use serde_json::{Map, Value, json};

use super::set::Slot;
use super::validation::Limits;
use super::{Form, OptionSet, OptionText, Options, Source};
use crate::pass::doc;

impl OptionSet<'_> {
    /// The schema of an object that has a property for each option that is not hidden.
    pub(crate) fn schema(&self) -> Value {
        let mut schema = self.object(&mut Vec::new());
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        schema
    }

    /// `outer` has the structs that enclose this one, since a struct may hold a list of itself.
    fn object(&self, outer: &mut Vec<Vec<&'static str>>) -> Value {
        let names: Vec<_> = self.slots.iter().map(|slot| slot.info.label.name).collect();
        if outer.iter().filter(|enclosing| **enclosing == names).count() > 1 {
            return json!({ "type": "object" });
        }
        outer.push(names);
        let properties: Map<_, _> = self
            .visible()
            .map(|slot| (slot.name.to_string(), self.property(slot, outer)))
            .collect();
        outer.pop();

        let mut schema =
            json!({ "type": "object", "properties": properties, "additionalProperties": false });
        let required = self.names(|slot| slot.info.must_be_given());
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        let rules: Vec<_> = self.visible().flat_map(|slot| self.rules(slot)).collect();
        if !rules.is_empty() {
            schema["allOf"] = rules.into();
        }
        schema
    }

    fn property(&self, slot: &Slot, outer: &mut Vec<Vec<&'static str>>) -> Value {
        let label = &slot.info.label;
        let form = slot.info.value_type.form();
        let mut schema = of_form(form, self.limits(slot).as_ref(), outer);
        if !label.help.is_empty() {
            schema["description"] = doc::plain(label.help).into();
        }
        if label.deprecated.is_some() {
            schema["deprecated"] = true.into();
        }
        let default = self.default_text(slot).map(|text| Source::new(&text, ()));
        if let Some(default) = default.and_then(|source| to_json(form, source.whole())) {
            schema["default"] = default;
        }
        schema
    }

    fn rules(&self, slot: &Slot) -> Vec<Value> {
        let is_used = |name: &str| {
            let is_on = json!({ "not": { "enum": [false, null, "", [], {}] } });
            json!({ "required": [name], "properties": { name: is_on } })
        };
        let conflicts = self.names(|other| slot.name < other.name && slot.conflicts_with(other));
        let conflicts = conflicts.iter().map(|other| json!({ "not": is_used(other) }));
        let is_on_anyway = |other| self.default_text(other).is_some_and(|text| text == "true");
        let needs = self.visible().filter(|other| slot.requires(other)).map(|other| {
            if is_on_anyway(other) {
                json!({ "properties": { &*other.name: { "const": true } } })
            } else {
                is_used(&other.name)
            }
        });
        conflicts
            .chain(needs)
            .map(|then| json!({ "if": is_used(&slot.name), "then": then }))
            .collect()
    }
}

fn of_form(form: Form, limits: Option<&Limits>, outer: &mut Vec<Vec<&'static str>>) -> Value {
    let mut of = |part: fn() -> Form| of_form(part(), limits, outer);
    match form {
        Form::Text => json!({ "type": "string" }),
        Form::Bool => json!({ "type": "boolean" }),
        Form::Float => limited(json!({ "type": "number" }), limits),
        Form::Integer { min, max, has_zero } => {
            let mut schema = json!({ "type": "integer" });
            // Most readers of JSON would round the limits of wider types.
            if let Ok(min) = i32::try_from(min) {
                schema["minimum"] = min.into();
            }
            if let Ok(max) = u32::try_from(max) {
                schema["maximum"] = max.into();
            }
            if !has_zero {
                schema["not"] = json!({ "const": 0 });
            }
            limited(schema, limits)
        }
        Form::Enum(variants) => {
            let names = variants.iter().filter(|it| !it.is_hidden).map(|it| it.name);
            json!({ "type": "string", "enum": names.collect::<Vec<_>>() })
        }
        Form::Optional(inner) => json!({ "anyOf": [of(inner), { "type": "null" }] }),
        Form::List(item) => json!({ "type": "array", "items": of(item) }),
        Form::Set(item) => json!({ "type": "array", "items": of(item), "uniqueItems": true }),
        Form::Array(item, length) => {
            json!({ "type": "array", "items": of(item), "minItems": length, "maxItems": length })
        }
        Form::Map(value) => json!({ "type": "object", "additionalProperties": of(value) }),
        Form::Struct(options) => OptionSet::new(options).object(outer),
    }
}

fn limited(mut schema: Value, limits: Option<&Limits>) -> Value {
    let Some(Limits { start, end, .. }) = limits else { return schema };
    let sides = [(start, "minimum", "exclusiveMinimum"), (end, "maximum", "exclusiveMaximum")];
    for (bound, inclusive, exclusive) in sides {
        let (key, limit) = match bound {
            Bound::Included(limit) => (inclusive, limit),
            Bound::Excluded(limit) => (exclusive, limit),
            Bound::Unbounded => continue,
        };
        if let Ok(number) = limit.parse() {
            schema[key] = Value::Number(number);
        }
    }
    schema
}

/// A printed value as JSON, unless JSON has no way to say it.
fn to_json(form: Form, text: OptionText<'_>) -> Option<Value> {
    let word = text.unquoted();
    match form {
        Form::Text => Some(word.into()),
        Form::Enum(variants) => {
            variants.iter().any(|it| it.name == word && !it.is_hidden).then(|| word.into())
        }
        Form::Bool | Form::Integer { .. } | Form::Float => word.parse().ok(),
        Form::Optional(_) if text.is_empty() => Some(Value::Null),
        Form::Optional(inner) => to_json(inner(), text),
        Form::List(item) | Form::Set(item) | Form::Array(item, _) => {
            text.items().ok()?.into_iter().map(|text| to_json(item(), text)).collect()
        }
        Form::Map(value) => {
            let entries = text.entries().ok()?.into_iter();
            entries.map(|(key, text)| Some((key.unquoted(), to_json(value(), text)?))).collect()
        }
        Form::Struct(options) => struct_to_json(options, text),
    }
}

fn struct_to_json(options: Options, text: OptionText<'_>) -> Option<Value> {
    let set = OptionSet::new(options);
    let field = |(name, text): (OptionText<'_>, _)| {
        let slot = set.visible().find(|slot| slot.name == name.as_str())?;
        Some((slot.name.to_string(), to_json(slot.info.value_type.form(), text)?))
    };
    Some(text.entries().ok()?.into_iter().filter_map(field).collect())
}
