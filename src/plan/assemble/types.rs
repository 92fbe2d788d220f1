//! What each type has wherever it stands: its anchor, its notes and its short names.

use ecow::eco_format;

use super::Assembly;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::model::{DefId, Provenance, Text};
use crate::plan::anchors::{self, Issuer};
use crate::plan::{Brief, Placement, TypePlace};
use crate::text::Authored;

/// Types get their anchors before anything else does, so that theirs are the ones that never move.
pub fn places(Brief { api, relations, .. }: Brief, placements: &[Placement], issuer: &mut Issuer) -> Vec<TypePlace> {
    let mut order: Vec<DefId> = (0..placements.len()).map(DefId).collect();
    order.sort_by_key(|id| {
        let uses = if api[*id].provenance == Provenance::Recognised { relations.appears_in[id.0].len() } else { 0 };
        (anchors::precedence(&api[*id]), std::cmp::Reverse(uses), &api[*id].full_name)
    });
    let mut issued = vec![Text::new(); order.len()];
    order.into_iter().for_each(|id| issued[id.0] = issuer.issue(anchors::of_type(&api[id]), &api[id].full_name));
    let place = |((id, definition), anchor): ((DefId, &crate::model::Definition), Text)| {
        let url = definition
            .external_url
            .replace("{anchor}", &anchors::of_type(definition))
            .replace("{name}", &definition.name);
        TypePlace {
            placement: placements[id.0],
            href: if crate::text::is_safe_url(&url) || url.starts_with(['/', '.']) { url } else { Text::new() },
            field_prefix: eco_format!("{anchor}."),
            anchor,
            aliases: Vec::new(),
            notes: Vec::new(),
            short_names: definition.kind.iter().flat_map(|kind| kind.short_names.clone()).collect(),
        }
    };
    api.each_definition().zip(issued).map(place).collect()
}

impl Assembly<'_> {
    /// Adds notes and short names. The user's notes on a type replace the preset's.
    pub fn annotate_types(&mut self, presets: &[&Config], warnings: &mut Vec<Diagnostic>) {
        let Brief { api, config, .. } = self.brief;
        let kinds: Vec<_> = api.kinds().collect();
        for (source, is_users) in [(config, true)].into_iter().chain(presets.iter().map(|preset| (*preset, false))) {
            let is_eligible = |id: DefId| is_users || (api[id].custom_resource().is_none() && !api[id].is_recovered());
            let annotated: Vec<bool> = self.plan.types.iter().map(|place| !place.notes.is_empty()).collect();
            for note in &source.notes {
                let matching: Vec<DefId> = api
                    .each_definition()
                    .filter(|(id, found)| note.kind.matches(found) && is_eligible(*id))
                    .map(|(id, _)| id)
                    .collect();
                warnings
                    .extend((is_users && matching.is_empty()).then(|| config.unmatched("notes", note.kind.as_str())));
                for (is_warning, text) in [(true, &note.warning), (false, &note.note)] {
                    let Some(text) = text.as_deref().filter(|_| !matching.is_empty()).map(Authored::from_markdown)
                    else {
                        continue;
                    };
                    if is_users {
                        self.links.add(&text, None);
                    }
                    matching
                        .iter()
                        .filter(|id| !annotated[id.0])
                        .for_each(|id| self.plan.types[id.0].notes.push((is_warning, text.clone())));
                }
            }
            for (selector, names) in &source.short_names {
                let matching: Vec<DefId> = kinds
                    .iter()
                    .filter(|(id, kind)| selector.matches(kind) && is_eligible(*id))
                    .map(|(id, _)| *id)
                    .collect();
                warnings.extend(
                    (is_users && matching.is_empty()).then(|| config.unmatched("short_names", selector.as_str())),
                );
                matching
                    .into_iter()
                    .for_each(|id| self.plan.types[id.0].short_names.extend(names.iter().map(Text::from)));
            }
        }
    }
}
