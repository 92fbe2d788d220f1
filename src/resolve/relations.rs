//! How the parts of a finished model refer to each other, looked at from the other end.

use foldhash::HashMap;

use crate::model::{Api, DefId, OpId, Provenance, Schema, Text, compare_versions};

/// Cross-references, computed once. Each list is indexed by [`DefId`].
#[derive(Debug)]
pub struct Relations {
    /// Where each definition appears, by the name and version of what holds it.
    pub appears_in: Vec<Vec<Use>>,
    /// The operations that take each definition.
    pub taken_by: Vec<Vec<OpId>>,
    /// The operations that return each definition.
    pub returned_by: Vec<Vec<OpId>>,
    /// The operations of each kind.
    pub operations: Vec<Vec<OpId>>,
    /// Every version of each definition within its group, itself included, the one to prefer first.
    pub versions: Vec<Vec<DefId>>,
}

/// One place where a definition is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// The definition that names it.
    pub holder: DefId,
    /// The fields that lead there. None, when the holder extends it or is a list or a choice of it.
    pub path: Vec<Text>,
}

impl Relations {
    /// Works them out.
    pub fn of(api: &Api) -> Self {
        let count = api.definitions.len();
        let mut holders: Vec<DefId> = (0..count).map(DefId).collect();
        holders.sort_by(|a, b| {
            let (a, b) = (&api[*a], &api[*b]);
            a.name
                .cmp(&b.name)
                .then_with(|| compare_versions(a.version(), b.version()))
                .then_with(|| a.group_label().cmp(b.group_label()))
        });
        let mut appears_in = vec![Vec::new(); count];
        for &holder in &holders {
            record_uses(&api[holder].schema, &mut Use { holder, path: Vec::new() }, &mut appears_in);
        }
        let (mut taken_by, mut returned_by, mut operations) =
            (vec![Vec::new(); count], vec![Vec::new(); count], vec![Vec::new(); count]);
        for (id, operation) in api.each_operation() {
            let record = |lists: &mut Vec<Vec<OpId>>, outermost: &Schema| {
                outermost.walk(&mut |schema| schema.targets().for_each(|target| push_new(&mut lists[target.0], &id)));
            };
            api.request_schemas(operation).for_each(|schema| record(&mut taken_by, schema));
            api.response_schemas(operation).for_each(|schema| record(&mut returned_by, schema));
            if let Some(owner) = &operation.owner {
                operations[owner.kind.0].push(id);
            }
        }
        Self { appears_in, taken_by, returned_by, operations, versions: versions(api, &holders) }
    }
}

fn push_new<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) {
    if list.last() != Some(item) {
        list.push(item.clone());
    }
}

fn record_uses(schema: &Schema, at: &mut Use, appears_in: &mut [Vec<Use>]) {
    schema.targets().for_each(|target| push_new(&mut appears_in[target.0], at));
    for field in &schema.fields {
        at.path.push(field.name.clone());
        record_uses(&field.schema, at, appears_in);
        at.path.pop();
    }
    schema.children().skip(schema.fields.len()).for_each(|child| record_uses(child, at, appears_in));
}

/// `sorted` has namesakes in the order of their versions.
fn versions(api: &Api, sorted: &[DefId]) -> Vec<Vec<DefId>> {
    let mut families: HashMap<(&str, &str), Vec<DefId>> = HashMap::default();
    for &id in sorted {
        if api[id].group_version.is_some() && api[id].provenance != Provenance::Recognised {
            families.entry((api[id].group_label(), &api[id].name)).or_default().push(id);
        }
    }
    let mut versions: Vec<Vec<DefId>> = (0..sorted.len()).map(|index| vec![DefId(index)]).collect();
    for mut family in families.into_values() {
        family.sort_by_key(|id| api[*id].custom_resource().is_some_and(|custom| !custom.served));
        family.iter().for_each(|id| versions[id.0].clone_from(&family));
    }
    versions
}
