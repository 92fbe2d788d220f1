//! The titles of operations, and how they are grouped: by category on a kind's page, and otherwise by tag.

use ecow::eco_format;
use foldhash::{HashMap, HashSet};
use heck::ToTitleCase;
use indexmap::IndexMap;

use super::Brief;
use crate::config::{OperationCategory, preset};
use crate::model::{Action, Api, Location, OpId, Operation, Owner, ParamId, Text, Trigger};

const WRITE: &str = "Write Operations";
const READ: &str = "Read Operations";
const MISC: &str = "Misc Operations";

/// A kind's operations under their headings, each with its title.
pub fn of_kind<'a>(brief: Brief<'a>, ids: &[OpId]) -> Vec<(&'a str, Vec<(OpId, Text)>)> {
    let configured = || brief.config.operation_categories.iter().chain(&preset::KUBERNETES.operation_categories);
    let mut titled: Vec<(usize, &str, &Owner, OpId, Text)> = Vec::new();
    for &id in ids {
        let operation = &brief.api[id];
        let Some(owner) = &operation.owner else { continue };
        let subresource = owner.subresource.split('/').next().unwrap_or_default();
        let spelling = |category: &'a OperationCategory| {
            category.subresources.iter().find(|known| known.eq_ignore_ascii_case(subresource))
        };
        let (heading, word) =
            match configured().find_map(|category| Some((category.name.as_str(), spelling(category)?.clone()))) {
                Some(known) => known,
                None if !subresource.is_empty() => (MISC, subresource.to_title_case()),
                None if owner.action <= Action::DeleteCollection => (WRITE, String::new()),
                None => (if owner.action == Action::Connect { MISC } else { READ }, String::new()),
            };
        let rank = [WRITE, READ]
            .into_iter()
            .chain(configured().map(|category| category.name.as_str()))
            .position(|known| known == heading);
        titled.push((
            rank.filter(|_| heading != MISC).unwrap_or(usize::MAX),
            heading,
            owner,
            id,
            title(operation, owner, &word),
        ));
    }
    titled.sort_by_key(|(rank, heading, owner, ..)| {
        (*rank, (*heading != WRITE).then_some(&owner.subresource), owner.action, &owner.subresource)
    });
    titled
        .chunk_by(|a, b| a.1 == b.1)
        .map(|same| (same[0].1, same.iter().map(|(.., id, title)| (*id, title.clone())).collect()))
        .collect()
}

/// As the official reference has it, since the anchor is made from it.
fn title(operation: &Operation, owner: &Owner, subresource: &str) -> Text {
    let verb = match (owner.action, operation.method.as_str()) {
        (Action::Connect, "POST") => "Create Connect".into(),
        (Action::Connect, "PUT") => "Replace Connect".into(),
        (Action::Connect, method) => format!("{} Connect", method.to_title_case()),
        (action, _) => <&str>::from(action).to_owned(),
    };
    eco_format!("{verb} {subresource}{}", if owner.subresource.contains('{') { " Path" } else { "" }).trim_end().into()
}

/// The heading of an operation that is on no kind.
pub fn plain_title(operation: &Operation) -> Text {
    let by_trigger = match &operation.trigger {
        Trigger::Callback { name, .. } => name.clone(),
        Trigger::Webhook => operation.path.clone(),
        Trigger::Client => eco_format!("{} {}", operation.method, operation.path),
    };
    let summary = Some(&operation.summary).filter(|summary| is_title(summary));
    let first = summary.into_iter().chain([&operation.id]).find(|title| !title.is_empty());
    first.map_or(by_trigger, |title| title.trim().trim_end_matches('.').into())
}

/// Generators put whole comments in `summary`, and those are shown as descriptions instead.
pub fn is_title(summary: &str) -> bool {
    summary.len() <= 120 && !summary.trim().contains('\n')
}

/// For each operation, whether it is on a kind or is one of the other calls of such an API, as discovery is.
pub fn are_kubernetes(api: &Api) -> Vec<bool> {
    let servers: HashSet<_> = api
        .operations
        .iter()
        .filter(|found| found.owner.is_some() && !found.derived)
        .map(|found| &found.servers)
        .collect();
    let is_machinery = |path: &str| {
        matches!(path.split('/').nth(1), Some("api" | "apis" | "oapi" | "version" | "logs" | "openid" | ".well-known"))
    };
    api.operations
        .iter()
        .map(|found| found.owner.is_some() || (servers.contains(&found.servers) && is_machinery(&found.path)))
        .collect()
}

/// A page of operations.
pub struct TagPage {
    /// Its index among the API's tags, unless it is made from a path.
    pub tag: Option<usize>,
    pub name: Text,
    pub title: Text,
    pub group: Text,
    /// The operations that it is the first tag of.
    pub described: Vec<OpId>,
    pub listed: Vec<OpId>,
}

/// Operations without a tag are grouped by the first word of their path that tells them apart.
pub fn by_tag(api: &Api, is_kubernetes: &[bool]) -> Vec<TagPage> {
    let page = |tag, name: &Text, title: &Text, group: Text| TagPage {
        tag,
        name: name.clone(),
        title: if title.is_empty() { name.clone() } else { title.clone() },
        group,
        described: Vec::new(),
        listed: Vec::new(),
    };
    let is_parent = |name: &Text| api.tags.iter().any(|tag| tag.group == *name);
    let group_of = |tag: &crate::model::Tag| {
        if tag.group.is_empty() && is_parent(&tag.name) { tag.name.clone() } else { tag.group.clone() }
    };
    let declared = api
        .tags
        .iter()
        .enumerate()
        .map(|(index, tag)| (tag.name.clone(), page(Some(index), &tag.name, &tag.title, group_of(tag))));
    let mut pages: IndexMap<Text, TagPage> = declared.collect();
    let plain = || api.each_operation().filter(|(id, _)| !is_kubernetes[id.0]);
    let words = |operation: &Operation| -> Vec<Text> {
        let path = if let Trigger::Callback { after, .. } = &operation.trigger {
            after.split_once(' ').map_or("", |(_, path)| path)
        } else {
            &operation.path
        };
        path.split('/').filter(|step| !step.is_empty() && !step.starts_with('{')).map(Text::from).collect()
    };
    let untagged: Vec<_> = plain()
        .filter(|(_, found)| found.tags.is_empty() && found.trigger == Trigger::Client)
        .map(|(_, found)| words(found))
        .collect();
    let is_common = |at: &usize| {
        untagged.iter().all(|own| own.len() > at + 1 && own[*at] == untagged[0][*at]) && !untagged.is_empty()
    };
    let common = (0..).take_while(is_common).count();
    for (id, operation) in plain() {
        let by_path = match operation.trigger {
            Trigger::Webhook => "Webhooks".into(),
            _ => words(operation).get(common).cloned().unwrap_or("Root".into()),
        };
        let names = if operation.tags.is_empty() { std::slice::from_ref(&by_path) } else { &operation.tags };
        for (position, name) in names.iter().enumerate() {
            let own = pages
                .entry(name.clone())
                .or_insert_with(|| page(None, name, &name.to_title_case().into(), Text::new()));
            own.listed.push(id);
            own.described.extend((position == 0).then_some(id));
        }
    }
    // A tag may be there for its description alone, unless it is only how Kubernetes files its operations.
    let of_kubernetes: HashSet<&Text> =
        api.each_operation().filter(|(id, _)| is_kubernetes[id.0]).flat_map(|(_, found)| &found.tags).collect();
    let has_words = |page: &TagPage| {
        page.tag.is_some_and(|index| !api.tags[index].description.is_empty()) && !of_kubernetes.contains(&page.name)
    };
    pages.into_values().filter(|page| !page.listed.is_empty() || has_words(page)).collect()
}

/// The lists of query parameters that are repeated enough to drown their operations, each with those operations.
pub fn repeated_parameters(api: &Api) -> Vec<(Vec<ParamId>, Vec<OpId>)> {
    let mut positions: HashMap<Vec<ParamId>, usize> = HashMap::default();
    let mut sets: Vec<(Vec<ParamId>, Vec<OpId>)> = Vec::new();
    for (id, operation) in api.each_operation() {
        let mut query: Vec<ParamId> =
            operation.parameters.iter().copied().filter(|id| api[*id].location == Location::Query).collect();
        query.sort_by_key(|id| &api[*id].name);
        let is_routine = match &operation.owner {
            Some(owner) => owner.action != Action::Connect && query.len() >= 3,
            None => query.len() >= 6,
        };
        if is_routine && query.iter().all(|id| !api[*id].required) {
            let position = *positions.entry(query).or_insert_with_key(|query| {
                sets.push((query.clone(), Vec::new()));
                sets.len() - 1
            });
            sets[position].1.push(id);
        }
    }
    sets.retain(|(_, users)| users.len() >= if api[users[0]].owner.is_some() { 2 } else { 5 });
    sets
}
