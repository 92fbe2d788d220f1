//! Changes to a model that keep its ids right.

use crate::model::{Api, DefId, Operation, ParamId, Schema};

/// Adds another model's contents.
pub fn append(api: &mut Api, mut other: Api) {
    let (definitions, parameters) = (api.definitions.len(), api.parameters.len());
    retarget(&mut other, |id| DefId(id.0 + definitions));
    other.operations.iter_mut().flat_map(Operation::parameters_mut).for_each(|id| id.0 += parameters);
    api.infos.append(&mut other.infos);
    api.servers.append(&mut other.servers);
    api.security_schemes.append(&mut other.security_schemes);
    api.tags.append(&mut other.tags);
    api.definitions.append(&mut other.definitions);
    api.parameters.append(&mut other.parameters);
    api.operations.append(&mut other.operations);
}

/// Points every reference to a definition at what `new_id` gives.
pub fn retarget(api: &mut Api, new_id: impl Fn(DefId) -> DefId) {
    api.schemas_mut().for_each(|schema| schema.retarget(&new_id));
    for owner in api.operations.iter_mut().filter_map(|operation| operation.owner.as_mut()) {
        owner.kind = new_id(owner.kind);
    }
}

/// The index that each kept item has once the others are gone.
fn new_indexes(keep: &[bool]) -> Vec<usize> {
    keep.iter().scan(0, |next, kept| Some(std::mem::replace(next, *next + usize::from(*kept)))).collect()
}

fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

/// Removes the definitions that are not kept. Nothing that stays may refer to them.
pub fn retain_definitions(api: &mut Api, keep: &[bool]) {
    if keep.contains(&false) {
        let indexes = new_indexes(keep);
        retain(&mut api.definitions, keep);
        retarget(api, |id| DefId(indexes[id.0]));
    }
}

/// Removes the parameters that no operation has.
pub fn drop_unused_parameters(api: &mut Api) {
    let mut used = vec![false; api.parameters.len()];
    api.operations.iter_mut().flat_map(Operation::parameters_mut).for_each(|id| used[id.0] = true);
    let indexes = new_indexes(&used);
    retain(&mut api.parameters, &used);
    api.operations.iter_mut().flat_map(Operation::parameters_mut).for_each(|id| *id = ParamId(indexes[id.0]));
}

/// The definitions that a schema names, at any depth of its own.
pub fn referenced(schema: &Schema) -> Vec<DefId> {
    let mut found = Vec::new();
    schema.walk(&mut |inner| found.extend(inner.targets()));
    found
}

/// For each definition, whether it is one of `roots`, is named by an operation, or is referred to from those.
pub fn reachable(api: &Api, roots: impl IntoIterator<Item = DefId>) -> Vec<bool> {
    let of_operations = api.operations.iter().flat_map(|op| api.request_schemas(op).chain(api.response_schemas(op)));
    let mut queue: Vec<DefId> = roots.into_iter().chain(of_operations.flat_map(referenced)).collect();
    let mut reached = vec![false; api.definitions.len()];
    while let Some(id) = queue.pop() {
        if !std::mem::replace(&mut reached[id.0], true) {
            queue.extend(referenced(&api[id].schema));
        }
    }
    reached
}
