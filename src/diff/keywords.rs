//! Compares what two schemas say about a value beside its type and members.

use foldhash::HashSet;
use serde_json::Value;

use super::schemas::Site;
use super::{Comparison, What};
use crate::model::{Flat, Keyword, Rule, literal};

const LOWER_LIMITS: [Keyword; 6] = [
    Keyword::Minimum,
    Keyword::ExclusiveMinimum,
    Keyword::MinLength,
    Keyword::MinItems,
    Keyword::MinProperties,
    Keyword::MinContains,
];
const UPPER_LIMITS: [Keyword; 6] = [
    Keyword::Maximum,
    Keyword::ExclusiveMaximum,
    Keyword::MaxLength,
    Keyword::MaxItems,
    Keyword::MaxProperties,
    Keyword::MaxContains,
];

impl Comparison<'_> {
    pub fn compare_keywords(&mut self, old: &Flat, new: &Flat, site: Site) {
        let words = |flat: &Flat| {
            flat.layers
                .iter()
                .map(|layer| (layer.description.clone(), layer.title.clone()))
                .find(|(description, title)| !description.is_empty() || !title.is_empty())
        };
        let mut is_reworded = words(old) != words(new);
        self.compare_deprecation(
            old.layers[0].is_deprecated() || old.flag(&Keyword::Deprecated),
            new.layers[0].is_deprecated() || new.flag(&Keyword::Deprecated),
            site,
        );
        if old.format() != new.format() {
            let format = |flat: &Flat| Some(flat.format()).filter(|format| !format.is_empty()).map(Value::from);
            let is_wider = matches!((old.format(), new.format()), (_, "") | ("int32", "int64") | ("float", "double"));
            let is_narrower =
                matches!((old.format(), new.format()), ("", _) | ("int64", "int32") | ("double", "float"));
            // Naming the width of an integer only says what always held.
            let is_only_said = matches!((old.format(), new.format()), ("", "int32" | "int64" | "double"));
            let breaking =
                !is_only_said && ((site.direction.sent && !is_wider) || (site.direction.received && !is_narrower));
            self.report_value(
                site,
                What::FormatChanged,
                breaking,
                "format",
                format(old).as_ref(),
                format(new).as_ref(),
            );
        }
        self.compare_enums(old, new, site);
        is_reworded |= self.compare_rules(old, new, site);
        let mut seen = HashSet::default();
        for (keyword, _) in old.layers.iter().chain(&new.layers).flat_map(|layer| layer.keywords.iter()) {
            let (before, after) = (old.keyword(keyword), new.keyword(keyword));
            if !is_same(keyword, before, after) && seen.insert(keyword) {
                is_reworded |= !self.compare_keyword(keyword, before, after, site);
            }
        }
        self.describe(site, is_reworded);
    }

    pub fn compare_deprecation(&mut self, before: bool, after: bool, site: Site) {
        match (before, after) {
            (false, true) => _ = self.report(site, What::DeprecationAdded, false, "is now deprecated"),
            (true, false) => _ = self.report(site, What::DeprecationRemoved, false, "is no longer deprecated"),
            _ => {}
        }
    }

    /// Reports a keyword that differs, unless it only documents; says whether it did more than that.
    fn compare_keyword(
        &mut self,
        keyword: &Keyword,
        before: Option<&Value>,
        after: Option<&Value>,
        site: Site,
    ) -> bool {
        use Keyword::*;
        let number = |value: Option<&Value>, unset: f64| value.and_then(Value::as_f64).unwrap_or(unset);
        let no_minimum = if matches!(keyword, Minimum | ExclusiveMinimum) { f64::MIN } else { 0.0 };
        let (what, is_tighter) = match keyword {
            Enum | Const | Deprecated => return true,
            Examples | JavaType | DiscriminatorValues => return false,
            Other(name) if !["style", "explode", "collectionFormat", "contentType"].contains(&name.as_str()) => {
                return false;
            }
            Default => (What::DefaultChanged, before.is_some()),
            Pattern => (What::PatternChanged, after.is_some()),
            _ if LOWER_LIMITS.contains(keyword) => {
                (What::LimitChanged, number(after, no_minimum) > number(before, no_minimum))
            }
            _ if UPPER_LIMITS.contains(keyword) => {
                (What::LimitChanged, number(after, f64::MAX) < number(before, f64::MAX))
            }
            _ if keyword.is_constraint() => (What::LimitChanged, after.is_some()),
            PreserveUnknownFields => (What::SemanticsChanged, after.is_none()),
            // A list is atomic and a map granular unless it is said otherwise.
            ListType if before.or(after).is_some_and(|said| said == "atomic") && before.and(after).is_none() => {
                return false;
            }
            MapType if before.or(after).is_some_and(|said| said == "granular") && before.and(after).is_none() => {
                return false;
            }
            Unions | MapType | EmbeddedResource => (What::SemanticsChanged, false),
            ListType | ListMapKeys | PatchStrategy | PatchMergeKey => (What::SemanticsChanged, before.is_some()),
            _ => (What::SemanticsChanged, true),
        };
        let breaks_sender = site.direction.sent || *keyword == ReadOnly || *keyword == WriteOnly;
        self.report_value(site, what, is_tighter && breaks_sender, keyword.as_ref(), before, after);
        true
    }

    pub fn report_value(
        &mut self,
        site: Site,
        what: What,
        breaking: bool,
        name: &str,
        before: Option<&Value>,
        after: Option<&Value>,
    ) {
        let summary = match (before.map(literal), after.map(literal)) {
            (Some(before), Some(after)) => format!("{name} changed from {before} to {after}"),
            (None, Some(after)) => format!("{name} is now {after}"),
            (before, None) => format!("{name} removed (was {})", before.unwrap_or_default()),
        };
        let change = self.report(site, what, breaking, summary);
        (change.old, change.new) = (before.cloned(), after.cloned());
    }

    fn compare_enums(&mut self, old: &Flat, new: &Flat, site: Site) {
        fn allowed<'a>(flat: &Flat<'a>) -> Option<&'a [Value]> {
            let listed = || flat.keyword(&Keyword::Enum)?.as_array().map(Vec::as_slice);
            flat.keyword(&Keyword::Const).map(std::slice::from_ref).or_else(listed)
        }
        let without = |all: &[Value], other: &[Value]| {
            let other: HashSet<&Value> = other.iter().collect();
            all.iter().filter(|value| !other.contains(value)).cloned().collect::<Vec<_>>()
        };
        let mut report = |what, breaking, words: &str, values: Vec<Value>| {
            if !values.is_empty() {
                let summary = format!("{words} {}", values.iter().map(literal).collect::<Vec<_>>().join(", "));
                let change = self.report(site, what, breaking, summary);
                *if matches!(what, What::EnumAdded | What::EnumValueAdded) {
                    &mut change.new
                } else {
                    &mut change.old
                } = Some(values.into());
            }
        };
        match (allowed(old), allowed(new)) {
            (None, Some(after)) => report(What::EnumAdded, site.direction.sent, "is now limited to", after.to_vec()),
            (Some(before), None) => report(What::EnumRemoved, false, "is no longer limited to", before.to_vec()),
            (Some(before), Some(after)) => {
                report(What::EnumValueAdded, false, "may now be", without(after, before));
                report(What::EnumValueRemoved, site.direction.sent, "may no longer be", without(before, after));
            }
            (None, None) => {}
        }
    }

    /// Says whether a rule was only given another message.
    fn compare_rules(&mut self, old: &Flat, new: &Flat, site: Site) -> bool {
        fn rules<'a>(flat: &Flat<'a>) -> Vec<&'a Rule> {
            flat.layers.iter().flat_map(|layer| &layer.rules).collect()
        }
        let same = |a: &Rule, b: &Rule| a.rule.split_whitespace().eq(b.rule.split_whitespace());
        let words = |rule: &Rule| if rule.message.is_empty() { rule.rule.clone() } else { rule.message.clone() };
        let (before, after) = (rules(old), rules(new));
        for rule in before.iter().filter(|rule| !after.iter().any(|other| same(rule, other))) {
            let change = self.report(site, What::RuleRemoved, false, format!("rule removed: {}", words(rule)));
            change.old = Some(rule.rule.as_str().into());
            change.implied = after.iter().any(|other| words(other) == words(rule));
        }
        for rule in after.iter().filter(|rule| !before.iter().any(|other| same(rule, other))) {
            let is_rewritten =
                before.iter().any(|other| words(other) == words(rule) && !after.iter().any(|kept| same(kept, other)));
            let summary = format!("rule {}: {}", if is_rewritten { "rewritten" } else { "added" }, words(rule));
            self.report(site, What::RuleAdded, site.direction.sent, summary).new = Some(rule.rule.as_str().into());
        }
        after.iter().any(|rule| before.iter().any(|other| same(rule, other) && rule != other) && !before.contains(rule))
    }
}

fn is_same(keyword: &Keyword, before: Option<&Value>, after: Option<&Value>) -> bool {
    match (before, after) {
        (Some(Value::Number(a)), Some(Value::Number(b))) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Some(Value::Array(a)), Some(Value::Array(b))) if *keyword != Keyword::Default && a.len() < 64 => {
            a.len() == b.len() && a.iter().all(|item| b.contains(item))
        }
        _ => before == after,
    }
}
