//! A schema's keywords, in plain words.

use ecow::eco_format;
use serde_json::Value;

use super::{Badge, Fact, Span};
use crate::diff::Mark;
use crate::model::{ExternalLink, Keyword, Keywords, Part, Role, Rule, Schema, Text, literal, unquoted};
use crate::text::is_safe_url;

/// A longer example or extension would push the fields out of view.
const UNFOLDED_BYTES: usize = 400;

/// A value as it would be typed. A string has quotes only where it could be taken for something else.
pub fn value(value: &Value) -> Span {
    let is_clear = |text: &str| {
        let could_be_other = text.starts_with(|c: char| c.is_ascii_digit() || "-[{\"tfn".contains(c))
            && serde_json::from_str::<Value>(text).is_ok();
        !text.is_empty() && text.trim() == text && !could_be_other && !text.contains(char::is_control)
    };
    Span::code(value.as_str().filter(|text| is_clear(text)).map_or_else(|| literal(value), str::to_owned))
}

fn values(list: &Value) -> Vec<Span> {
    list.as_array().map_or_else(|| vec![value(list)], |items| items.iter().map(value).collect())
}

/// A link if it is safe to follow, and otherwise its words and its URL as text.
pub fn external(link: &ExternalLink) -> Fact {
    let label = if link.label.is_empty() { &link.url } else { &link.label };
    let spans = match () {
        () if is_safe_url(&link.url) => vec![Span::link(label.clone(), link.url.clone())],
        () if link.url.is_empty() || link.label.is_empty() => vec![Span::text(label.clone())],
        () => vec![Span::text(label.clone()), Span::code(link.url.clone())],
    };
    Fact::new(link.relation.clone(), spans)
}

pub fn badge(text: impl Into<Text>, class: &'static str) -> Badge {
    Badge { text: text.into(), class }
}

/// Deprecation and history, for anything that can have them.
pub fn marks(is_deprecated: bool, mark: Option<&Mark>) -> Vec<Badge> {
    let mark = mark.copied().unwrap_or_default();
    let deprecated = is_deprecated
        .then(|| mark.deprecated.map_or("deprecated".into(), |release| eco_format!("deprecated in {release}")));
    let badges = [
        deprecated.map(|text| badge(text, "deprecated")),
        mark.added.map(|release| badge(eco_format!("added in {release}"), "new")),
        mark.changed.map(|release| badge(eco_format!("changed in {release}"), "changed")),
    ];
    badges.into_iter().flatten().collect()
}

/// The fields that each alternative requires, if that is all that the alternatives say.
pub fn only_requirements(part: &Part) -> Option<Vec<&[Text]>> {
    let says_no_more = |option: &Schema| {
        let is_stub =
            |field: &crate::model::Field| field.schema == Schema::default() && option.required.contains(&field.name);
        !option.required.is_empty()
            && option.fields.iter().all(is_stub)
            && *option
                == Schema { required: option.required.clone(), fields: option.fields.clone(), ..Schema::default() }
    };
    let is_choice = matches!(part.role, Role::OneOf | Role::AnyOf | Role::Not);
    (is_choice && part.schemas.iter().all(says_no_more))
        .then(|| part.schemas.iter().map(|option| &option.required[..]).collect())
}

/// Adds what one schema says for itself. `prefix` says whose it is, as in `item `.
pub fn add(facts: &mut Vec<Fact>, schema: &Schema, prefix: &str) {
    let first = facts.len();
    if !schema.format.is_empty() {
        facts.push(Fact::new("format", [Span::code(schema.format.clone())]));
    }
    facts.extend(schema.keywords.iter().filter_map(|(keyword, said)| of_keyword(keyword, said, &schema.keywords)));
    for part in &schema.parts {
        if let Some(required) = only_requirements(part) {
            let label = match part.role {
                Role::OneOf => "needs exactly one of",
                Role::AnyOf => "needs at least one of",
                _ => "must not have",
            };
            facts.push(Fact::new(label, required.into_iter().map(|names| Span::code(names.join(" + ")))));
        }
    }
    facts.extend(schema.rules.iter().map(of_rule));
    if !prefix.is_empty() {
        facts[first..].iter_mut().for_each(|fact| fact.label = eco_format!("{prefix}{}", fact.label));
    }
}

fn of_rule(rule: &Rule) -> Fact {
    let message = (!rule.message.is_empty()).then(|| Span::text(rule.message.clone()));
    let options = rule.options.iter().flat_map(|(name, said)| [Span::muted(name.as_ref()), Span::code(unquoted(said))]);
    Fact { wide: true, ..Fact::new("rule", message.into_iter().chain([Span::code(rule.rule.trim())]).chain(options)) }
}

/// Nothing for a keyword that is shown as a badge, in the type's label, or with another.
pub fn of_keyword(keyword: &Keyword, said: &Value, all: &Keywords) -> Option<Fact> {
    use Keyword::*;
    let words = |label: &str, words: &str| Some(Fact::new(label, [Span::text(words)]));
    let explained = |label: &str, meaning: &str| Some(Fact::new(label, [value(said), Span::muted(meaning)]));
    let label = match (keyword, said.as_str()) {
        (Deprecated | ReadOnly | WriteOnly | Never, _) => return None,
        (Enum, _) if said.as_array().is_some_and(Vec::is_empty) => return words("one of", "no values"),
        (Enum, _) => return Some(Fact::new("one of", values(said))),
        (Examples, _) => return Some(folded_if_long("example", values(said))),
        (DiscriminatorValues, _) => return Some(Fact::new("chosen by", values(said))),
        (Pattern, Some(pattern)) => return Some(Fact::new("pattern", [Span::code(pattern)])),
        (UniqueItems, _) => return words("items", "unique"),
        (AdditionalProperties, _) => return words("other fields", "not allowed"),
        (AdditionalItems, _) => return words("further items", "not allowed"),
        (PreserveUnknownFields, _) => return words("unknown fields", "are kept, not pruned"),
        (EmbeddedResource, _) => {
            return words("embedded resource", "a whole object with its own apiVersion, kind and metadata");
        }
        (DependentRequired, _) => {
            let needs = |(name, others): (&String, &Value)| {
                [Span::code(name.as_str()), Span::text("needs")].into_iter().chain(values(others))
            };
            return Some(Fact::new("together", said.as_object().into_iter().flatten().flat_map(needs)));
        }
        (ListType, Some("atomic")) => return explained("list type", "replaced as a whole"),
        (ListType, Some("set")) => return explained("list type", "unique values, merged one by one"),
        (ListType, Some("map")) => {
            let keys = all.get(&ListMapKeys).map(values).unwrap_or_default();
            return Some(Fact::new(
                "list type",
                [value(said), Span::muted("items are merged by")].into_iter().chain(keys),
            ));
        }
        (ListMapKeys, _) if all.get(&ListType).is_some_and(|list_type| list_type == "map") => return None,
        (MapType, Some("atomic")) => return explained("map type", "replaced as a whole"),
        (MapType, Some("granular")) => return explained("map type", "merged key by key"),
        (Unions, _) => return Some(Fact::new("union", said.as_array().into_iter().flatten().flat_map(union))),
        (Other(name), _) if name == "externalDocs" => {
            let text = |key: &str| said[key].as_str().unwrap_or_default().into();
            return Some(external(&ExternalLink {
                relation: "see also".into(),
                label: text("description"),
                url: text("url"),
            }));
        }
        (Other(name), _) => return Some(folded_if_long(name, vec![value(said)])),
        (Default, _) => "default",
        (Const, _) => "always",
        (ExclusiveMinimum, _) => "greater than",
        (ExclusiveMaximum, _) => "less than",
        (MultipleOf, _) => "multiple of",
        (MinLength, _) => "min length",
        (MaxLength, _) => "max length",
        (MinItems, _) => "min items",
        (MaxItems, _) => "max items",
        (MinContains, _) => "min matching items",
        (MaxContains, _) => "max matching items",
        (MinProperties, _) => "min keys",
        (MaxProperties, _) => "max keys",
        (Discriminator, _) => "told apart by",
        (JavaType, _) => "Java type",
        (ListType, _) => "list type",
        (ListMapKeys, _) => "list keys",
        (MapType, _) => "map type",
        (PatchStrategy, _) => "patch strategy",
        (PatchMergeKey, _) => "patch merge key",
        (Minimum | Maximum | Pattern, _) => keyword.as_ref(),
    };
    Some(Fact::new(label, [value(said)]))
}

fn folded_if_long(label: &str, values: Vec<Span>) -> Fact {
    let is_folded = values.iter().map(|value| value.text.len()).sum::<usize>() > UNFOLDED_BYTES;
    Fact { is_folded, ..Fact::new(label, values) }
}

fn union(union: &Value) -> Vec<Span> {
    let members =
        union["fields-to-discriminateBy"].as_object().into_iter().flatten().map(|(name, _)| Span::code(name.as_str()));
    let chosen_by = union["discriminator"].as_str().map(|field| [Span::muted("as chosen by"), Span::code(field)]);
    [Span::muted("at most one of")].into_iter().chain(members).chain(chosen_by.into_iter().flatten()).collect()
}
