//! Which kind each operation works on, told from the shape of Kubernetes' paths.
//!
//! Paths serve where extensions cannot: early specs have none, and a subresource's names another kind.

use foldhash::HashMap;

use crate::model::{Action, Api, Content, DefId, GroupVersion, Kind, Operation, Owner, Scope, Text, Trigger, maturity};

/// `/apis/GROUP/VERSION[/watch][/namespaces/{namespace}]/PLURAL[/{name}[/SUBRESOURCE]]`
#[derive(Debug, PartialEq)]
struct ResourcePath<'a> {
    resource: Resource<'a>,
    /// `watch`, or in early releases `proxy` or `redirect`.
    prefix: &'a str,
    namespaced: bool,
    named: bool,
    subresource: &'a str,
}

/// Group, version and plural.
type Resource<'a> = (&'a str, &'a str, &'a str);

fn parse(path: &str) -> Option<ResourcePath<'_>> {
    fn step<'a>(rest: &mut &'a str) -> &'a str {
        let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
        *rest = after;
        first
    }
    let rest = &mut path.trim_matches('/');
    let group = match step(rest) {
        "apis" => step(rest),
        "api" | "oapi" | "osapi" => "",
        _ => return None,
    };
    let version = Some(step(rest)).filter(|version| maturity(version).is_some())?;
    let has_prefix = ["watch/", "proxy/", "redirect/"].iter().any(|prefix| rest.starts_with(prefix));
    let prefix = if has_prefix { step(rest) } else { "" };
    let namespaced = match rest.splitn(3, '/').collect::<Vec<_>>()[..] {
        ["namespaces" | "ns", parameter, inside] if parameter != "{name}" => {
            *rest = inside;
            true
        }
        _ => false,
    };
    let plural = Some(step(rest)).filter(|plural| !plural.is_empty() && !plural.starts_with('{'))?;
    let name = step(rest);
    let path = ResourcePath {
        resource: (group, version, plural),
        prefix,
        namespaced,
        named: !name.is_empty(),
        subresource: rest,
    };
    (name.is_empty() || name.starts_with('{')).then_some(path)
}

pub fn find_owners(api: &mut Api) {
    let routes: Vec<(Text, bool)> =
        api.operations.iter().map(|op| (op.path.clone(), op.trigger == Trigger::Client)).collect();
    let paths: Vec<_> = routes.iter().map(|(path, from_client)| parse(path).filter(|_| *from_client)).collect();
    // Where kinds are marked, nothing else is taken for one.
    let marked: foldhash::HashSet<Text> = api.kinds().map(|(_, kind)| kind.origin.clone()).collect();
    let mut resources: HashMap<Resource, (Option<DefId>, bool)> = HashMap::default();
    for (operation, path) in api.operations.iter().zip(&paths) {
        let Some(path) = path else { continue };
        let (kind, namespaced) = resources.entry(path.resource).or_default();
        // The earliest releases take the namespace in the query.
        *namespaced |= path.namespaced || operation.parameters.iter().any(|id| api[*id].name == "namespace");
        if kind.is_none() && path.subresource.is_empty() && path.prefix.is_empty() {
            let is_kind = |id: &DefId| {
                api[*id].kind.is_some() || (!marked.contains(&api[*id].origin) && looks_like_kind(api, *id, path))
            };
            *kind = subject(api, operation, path).filter(is_kind);
        }
    }
    for (index, path) in paths.iter().enumerate() {
        let Some(path) = path else { continue };
        let (Some(id), namespaced) = resources[&path.resource] else { continue };
        let (group, version, plural) = path.resource;
        let definition = &mut api[id];
        if definition.kind.is_none() {
            definition.name = definition.name.rsplit('.').next().unwrap_or_default().into();
            definition.group_version = Some(GroupVersion::new(group, version));
        }
        let kind = definition.kind.get_or_insert_with(Kind::default);
        if kind.plural.is_empty() {
            kind.plural = plural.into();
            kind.scope = Some(if namespaced { Scope::Namespaced } else { Scope::Cluster });
        }
        let across_namespaces = namespaced
            && !path.namespaced
            && !api.operations[index].parameters.iter().any(|id| api[*id].name == "namespace");
        let subresource = match (path.prefix, path.subresource) {
            ("proxy" | "redirect", rest) => format!("{}/{rest}", path.prefix).trim_end_matches('/').into(),
            (_, subresource) => Text::from(subresource),
        };
        let action = action(&api.operations[index], path, across_namespaces);
        api.operations[index].owner = Some(Owner { kind: id, action, subresource });
    }
}

/// The type that an operation on a resource itself creates, replaces, reads or lists.
fn subject(api: &Api, operation: &Operation, path: &ResourcePath) -> Option<DefId> {
    let first = |contents: &[Content]| contents.iter().find_map(|content| content.schema.as_ref()?.target());
    let returned = || operation.responses.iter().filter(|r| r.status.starts_with('2')).find_map(|r| first(&r.contents));
    match (operation.method.as_str(), path.named) {
        ("POST", false) | ("PUT", true) => first(&operation.body.as_ref()?.contents),
        ("GET", true) => returned(),
        ("GET", false) => api[returned()?].schema.field("items")?.items.as_ref()?.target(),
        _ => None,
    }
}

/// Without the extension, a kind is known by its `kind` field and by having the path's version as its package.
fn looks_like_kind(api: &Api, id: DefId, path: &ResourcePath) -> bool {
    api[id].full_name.rsplit('.').nth(1) == Some(path.resource.1) && api[id].schema.field("kind").is_some()
}

fn action(operation: &Operation, path: &ResourcePath, across_namespaces: bool) -> Action {
    let connects = matches!(path.prefix, "proxy" | "redirect") || operation.id.starts_with("connect");
    match (operation.method.as_str(), path.prefix, path.named) {
        _ if connects => Action::Connect,
        (_, "watch", true) => Action::Watch,
        (_, "watch", false) if across_namespaces => Action::WatchListAllNamespaces,
        (_, "watch", false) => Action::WatchList,
        ("GET", _, true) => Action::Read,
        ("GET", _, false) if across_namespaces => Action::ListAllNamespaces,
        ("GET", _, false) => Action::List,
        ("POST", ..) => Action::Create,
        ("PUT", ..) => Action::Replace,
        ("PATCH", ..) => Action::Patch,
        ("DELETE", _, true) => Action::Delete,
        ("DELETE", _, false) => Action::DeleteCollection,
        _ => Action::Connect,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_namespace_is_told_from_what_is_in_one() {
        let parts = |path| parse(path).map(|found| (found.resource, found.namespaced, found.subresource));
        assert_eq!(parts("/api/v1/namespaces/{name}/status"), Some((("", "v1", "namespaces"), false, "status")));
        assert_eq!(parts("/api/v1/namespaces/{namespace}/pods"), Some((("", "v1", "pods"), true, "")));
        assert_eq!(
            parts("/apis/a.io/v2/nodes/{name}/proxy/{path}"),
            Some((("a.io", "v2", "nodes"), false, "proxy/{path}"))
        );
        assert_eq!(parts("/apis/apps/v1/"), None);
    }
}
