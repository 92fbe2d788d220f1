//! What follows from the whole API rather than from any one document.

mod built_in;
mod descriptions;
mod edit;
mod groups;
mod hide;
mod merge;
mod naming;
mod owners;
mod recover;
mod relations;
mod select;
mod tidy;

pub use hide::HiddenFields;
pub use relations::{Relations, Use};
pub use select::{names_operation, select, unmatched_selectors};

use crate::diagnostic::Diagnostic;
use crate::load::Loaded;
use crate::model::Api;

/// One finished model of all that was loaded, which is taken out of `loaded`. Warnings are added to it.
pub fn resolve(loaded: &mut Loaded) -> Api {
    let mut api = std::mem::take(&mut loaded.api);
    let is_finished = api == Api::default() && loaded.stored.len() == 1;
    for stored in loaded.stored.drain(..) {
        edit::append(&mut api, stored);
    }
    let warnings: &mut Vec<Diagnostic> = &mut loaded.warnings;
    if !is_finished {
        groups::mark_shared_types(&mut api);
        merge::merge_definitions(&mut api, warnings);
        merge::merge_operations(&mut api, warnings);
        merge::merge_tags(&mut api);
        owners::find_owners(&mut api);
        groups::place_helper_types(&mut api);
        tidy::inline_fragments(&mut api);
        tidy::list_subtypes(&mut api);
        recover::recover_types(&mut api);
        tidy::drop_unused_derived(&mut api);
    }
    descriptions::fill_in(&mut api, std::mem::take(&mut loaded.descriptions), warnings);
    merge::make_full_names_unique(&mut api);
    api
}
