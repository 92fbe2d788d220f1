//! The group and version of the Kubernetes types that do not state their own.
//!
//! A definition's full name is its Go package and its name. It takes the group of the kinds in that package.

use foldhash::{HashMap, HashSet};

use super::edit::referenced;
use crate::model::{Api, DefId, Definition, GroupVersion, Provenance, Text, Type, maturity};

/// A full name as its package, the version in that package if there is one, and the type's name.
fn split(definition: &Definition) -> (&str, Option<&str>, &str) {
    let full = definition.full_name.as_str();
    // fabric8 joins with underscores, and its reader has cut the name out already.
    let by_underscore = full.strip_suffix(definition.name.as_str()).and_then(|package| package.strip_suffix('_'));
    if let Some(package) = by_underscore {
        return (package, package.rsplit('_').next().filter(|last| maturity(last).is_some()), &definition.name);
    }
    let packages = full.rmatch_indices('.').map(|(dot, _)| &full[..dot]);
    let versioned = packages.map(|package| (package, package.rsplit('.').next().unwrap_or(package)));
    match versioned.into_iter().find(|(_, last)| maturity(last).is_some()) {
        Some((package, version)) => (package, Some(version), &full[package.len() + 1..]),
        None => full.rsplit_once('.').map_or(("", None, full), |(package, name)| (package, None, name)),
    }
}

/// apimachinery's types belong to every group, so they are `meta`, whatever kind they claim to be.
pub fn mark_shared_types(api: &mut Api) {
    for definition in &mut api.definitions {
        let (package, version, name) = split(definition);
        if !package.contains("apimachinery") {
            continue;
        }
        let group_version = match (version, package.rsplit(['.', '_']).next()) {
            (Some(version), _) => Some(GroupVersion::new(GroupVersion::META, version)),
            (None, Some("apimachinery")) => Some(GroupVersion::new(GroupVersion::META, "v1")),
            // The official reference reads `api.resource.Quantity` as group and version.
            (None, Some("resource")) => Some(GroupVersion::new("", "resource")),
            (None, _) => None,
        };
        (definition.name, definition.group_version, definition.kind) = (name.into(), group_version, None);
        // Swagger 2.0 cannot say that a quantity may be written as a number too, as Kubernetes' OpenAPI 3 does.
        if definition.version() == "resource" && definition.schema.types == [Type::String] {
            definition.schema.types.push(Type::Number);
        }
    }
}

pub fn place_helper_types(api: &mut Api) {
    let is_kubernetes =
        |definition: &Definition| definition.group_version.is_some() || definition.full_name.starts_with("io.k8s.");
    let origins: HashSet<&Text> =
        api.definitions.iter().filter(|found| is_kubernetes(found)).map(|found| &found.origin).collect();
    let mut by_package: HashMap<&str, Vec<&GroupVersion>> = HashMap::default();
    for definition in &api.definitions {
        if let Some(own) = &definition.group_version {
            let groups = by_package.entry(split(definition).0).or_default();
            if !groups.contains(&own) {
                groups.push(own);
            }
        }
    }
    let users = first_users(api);
    let mut placed = Vec::new();
    for (id, definition) in api.each_definition() {
        let (package, version, name) = split(definition);
        let is_named = matches!(definition.provenance, Provenance::Declared | Provenance::Derived);
        if definition.group_version.is_some()
            || !is_named
            || !origins.contains(&definition.origin)
            || package.is_empty()
        {
            continue;
        }
        let group_version = match by_package.get(package).map(Vec::as_slice) {
            _ if package.contains("apimachinery") => None,
            Some([only]) => Some((*only).clone()),
            // Early specs name only the version, so one package may span groups.
            Some(several) => Some(users[id.0].filter(|user| several.contains(user)).unwrap_or(several[0]).clone()),
            None => version.map(|version| GroupVersion::new(group_from_package(package), version)),
        };
        placed.push((id, Text::from(name), group_version));
    }
    for (id, name, group_version) in placed {
        (api[id].name, api[id].group_version) = (name, group_version);
    }
}

/// For each definition, the group of the first kind that reaches it, the core group's kinds coming first.
fn first_users(api: &Api) -> Vec<Option<&GroupVersion>> {
    let mut kinds: Vec<(&GroupVersion, DefId)> =
        api.kinds().filter_map(|(id, kind)| Some((kind.group_version.as_ref()?, id))).collect();
    kinds.sort_by_key(|(at, _)| &at.group);
    let mut users = vec![None; api.definitions.len()];
    for (user, kind) in kinds {
        let mut queue = vec![kind];
        while let Some(id) = queue.pop() {
            if users[id.0].is_none() {
                users[id.0] = Some(user);
                queue.extend(referenced(&api[id].schema));
            }
        }
    }
    users
}

/// For a package without kinds: `io.k8s.api.core.v1` is core, and `com.example.v1` is `example.com`.
fn group_from_package(package: &str) -> Text {
    let mut steps: Vec<&str> = package.rsplit(['.', '_']).skip(1).collect();
    if let Some(api) = steps.iter().position(|step| matches!(*step, "api" | "apis" | "kubernetes")) {
        steps.truncate(api);
    }
    match steps[..] {
        ["core"] => Text::new(),
        _ => steps.join(".").into(),
    }
}
