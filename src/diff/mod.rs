//! What changed between two models, and whom it breaks.
//!
//! Things are matched by group, version, name and field path, never by id, so order and the way
//! that a schema is split into references mean nothing. `docs/diff.md` has the rules.

mod change;
mod definitions;
mod direction;
mod history;
mod keywords;
mod notes;
mod operations;
pub mod report;
mod schemas;

pub use change::{Affected, Change, OperationKey, TypeKey, What};
use foldhash::HashMap;
pub use history::{History, Mark, Step};
pub use notes::{Heading, Note, notes};

use crate::model::{Api, DefId};

/// How many enums have to come or go at once, with none on the other side, to count as the generator's doing.
const WHOLESALE_ENUMS: usize = 10;

/// Every change from one API to another, description-only ones included, in a fixed order.
pub fn diff(old: &Api, new: &Api) -> Vec<Change> {
    crate::threads::run(|| compare(old, new))
}

fn compare(old: &Api, new: &Api) -> Vec<Change> {
    let mut comparison = Comparison {
        old: Side::of(old),
        new: Side::of(new),
        counterparts: vec![None; old.definitions.len()],
        visits: HashMap::default(),
        changes: Vec::new(),
    };
    comparison.pair_definitions();
    comparison.compare_definitions();
    comparison.compare_operations();
    comparison.report_unpaired();
    let mut changes = comparison.changes;
    excuse_wholesale_enums(&mut changes, old, What::EnumAdded);
    excuse_wholesale_enums(&mut changes, new, What::EnumRemoved);
    definitions::add_affected(&mut changes, new);
    changes.sort_by(|a, b| a.order().cmp(&b.order()));
    changes.dedup_by(|a, b| a.order() == b.order());
    changes
}

struct Comparison<'a> {
    old: Side<'a>,
    new: Side<'a>,
    /// For each old definition, the new one of its name. Such a pair is compared once, not at each use.
    counterparts: Vec<Option<DefId>>,
    /// How often each pair of other schemas has been entered, by their addresses.
    visits: HashMap<(usize, usize, direction::Direction), usize>,
    changes: Vec<Change>,
}

struct Side<'a> {
    api: &'a Api,
    /// For each definition, whether something on the other side was compared with it.
    paired: Vec<bool>,
}

impl<'a> Side<'a> {
    fn of(api: &'a Api) -> Self {
        Self { api, paired: vec![false; api.definitions.len()] }
    }
}

/// Where one side has no enum at all and the other has many, the values were always fixed and are only now listed.
fn excuse_wholesale_enums(changes: &mut [Change], without: &Api, what: What) {
    if changes.iter().filter(|change| change.change == what).count() < WHOLESALE_ENUMS {
        return;
    }
    let mut has_enum = false;
    for definition in &without.definitions {
        definition.schema.walk(&mut |schema| has_enum |= schema.keyword(&crate::model::Keyword::Enum).is_some());
    }
    for change in changes.iter_mut().filter(|change| !has_enum && change.change == what) {
        change.breaking = false;
        change.wholesale = true;
    }
}
