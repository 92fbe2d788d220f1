//! What several documents each describe becomes one, and what they describe differently stays two.

use ecow::eco_format;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::edit;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Api, DefId, Definition, Operation, ParamId, Provenance, Tag, Text};

pub fn merge_definitions(api: &mut Api, warnings: &mut Vec<Diagnostic>) {
    let mut by_name: IndexMap<&Text, Vec<DefId>, foldhash::fast::RandomState> = IndexMap::default();
    for (id, definition) in api.each_definition() {
        by_name.entry(&definition.full_name).or_default().push(id);
    }
    let mut namesakes: Vec<Vec<DefId>> = by_name.into_values().filter(|ids| ids.len() > 1).collect();
    if namesakes.is_empty() {
        return;
    }
    let mut survivor: Vec<DefId> = (0..api.definitions.len()).map(DefId).collect();
    for ids in &mut namesakes {
        ids.sort_by_key(|id| authority(&api[*id]));
        ids.iter().for_each(|id| survivor[id.0] = ids[0]);
        let best = authority(&api[ids[0]]);
        ids.retain(|id| authority(&api[*id]) == best);
    }
    split_until_alike(api, &namesakes, &mut survivor);
    for ids in &namesakes {
        let first = &api[ids[0]];
        let differing = ids[1..].iter().filter(|id| survivor[id.0] == **id).map(|id| &api[*id]);
        // Files of one name in different folders are ordinary.
        for other in differing.filter(|other| other.provenance == Provenance::Declared && other.origin != first.origin)
        {
            let message =
                format!("`{}` is also defined, differently, in {}; both are shown", other.full_name, first.origin);
            warnings.push(Diagnostic::warning("conflicting-definition", message).at(Place::file(&other.origin)));
        }
    }
    let keep: Vec<bool> = survivor.iter().enumerate().map(|(index, id)| id.0 == index).collect();
    edit::retarget(api, |id| survivor[id.0]);
    edit::retain_definitions(api, &keep);
}

/// Lower wins outright. A CRD says more than the server's digest of it, and anything real more than what is derived.
fn authority(definition: &Definition) -> u8 {
    match definition.provenance {
        _ if definition.custom_resource().is_some() => 0,
        Provenance::Derived => 2,
        _ => 1,
    }
}

/// Starts from "all namesakes are the same", and splits those that differ until none does. Recursive types thus merge.
fn split_until_alike(api: &Api, namesakes: &[Vec<DefId>], survivor: &mut [DefId]) {
    loop {
        let mut next = survivor.to_vec();
        for ids in namesakes.iter().filter(|ids| ids.len() > 1) {
            let mut first_alike = HashMap::default();
            for &id in ids {
                let mut schema = api[id].schema.clone();
                schema.retarget(&|target| survivor[target.0]);
                next[id.0] = *first_alike.entry((survivor[id.0], &api[id].kind, schema)).or_insert(id);
            }
        }
        if next == survivor {
            return;
        }
        survivor.copy_from_slice(&next);
    }
}

pub fn merge_operations(api: &mut Api, warnings: &mut Vec<Diagnostic>) {
    // Parameters that named two copies of a definition are the same now.
    let mut first_alike = HashMap::default();
    let survivor: Vec<ParamId> =
        api.each_parameter().map(|(id, found)| *first_alike.entry(found).or_insert(id)).collect();
    api.operations.iter_mut().flat_map(Operation::parameters_mut).for_each(|id| *id = survivor[id.0]);

    let key = |operation: &Operation| (operation.method.clone(), operation.path.clone(), operation.trigger.clone());
    let stated: HashSet<_> = api.operations.iter().filter(|operation| !operation.derived).map(key).collect();
    api.operations.retain(|operation| !operation.derived || !stated.contains(&key(operation)));
    let mut earlier: HashMap<_, Vec<usize>> = HashMap::default();
    let mut kept: Vec<Operation> = Vec::with_capacity(api.operations.len());
    for operation in std::mem::take(&mut api.operations) {
        let namesakes = earlier.entry(key(&operation)).or_default();
        if namesakes.iter().any(|at| kept[*at] == Operation { origin: kept[*at].origin.clone(), ..operation.clone() }) {
            continue;
        }
        let is_rival = |other: &&Operation| other.origin != operation.origin && other.servers == operation.servers;
        if let Some(other) = namesakes.iter().map(|at| &kept[*at]).find(is_rival).filter(|other| !other.derived) {
            let message = format!(
                "`{} {}` is also described, differently, in {}; both are shown",
                other.method, other.path, other.origin
            );
            warnings.push(Diagnostic::warning("conflicting-operation", message).at(Place::file(&operation.origin)));
        }
        namesakes.push(kept.len());
        kept.push(operation);
    }
    api.operations = kept;
    edit::drop_unused_parameters(api);
}

/// Leaves one tag for each name that is declared or used, with all that was said about it.
pub fn merge_tags(api: &mut Api) {
    let used = api.operations.iter().flat_map(|operation| &operation.tags);
    let undeclared = used.map(|name| Tag { name: name.clone(), ..Tag::default() });
    let mut merged: IndexMap<Text, Tag, foldhash::fast::RandomState> = IndexMap::default();
    for tag in std::mem::take(&mut api.tags).into_iter().chain(undeclared) {
        let known = merged.entry(tag.name.clone()).or_insert_with(|| tag.clone());
        if !known.description.contains(tag.description.as_str()) {
            known.description = eco_format!("{}\n\n{}", known.description, tag.description).trim_start().into();
        }
        for (own, theirs) in [(&mut known.title, tag.title), (&mut known.group, tag.group)] {
            if own.is_empty() {
                *own = theirs;
            }
        }
        let new_links: Vec<_> = tag.links.into_iter().filter(|link| !known.links.contains(link)).collect();
        known.links.extend(new_links);
    }
    api.tags = merged.into_values().collect();
}

/// Numbers the namesakes that are left, in the order of the inputs. Declared names come before made-up ones.
pub fn make_full_names_unique(api: &mut Api) {
    let mut order: Vec<&mut Definition> = api.definitions.iter_mut().collect();
    order.sort_by_key(|definition| definition.provenance != Provenance::Declared);
    let mut counts: HashMap<Text, usize> = HashMap::default();
    for definition in order {
        let name = definition.full_name.clone();
        while counts.contains_key(&definition.full_name) {
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_default();
            definition.full_name = eco_format!("{name} ({count})");
        }
        counts.insert(definition.full_name.clone(), 1);
    }
}
