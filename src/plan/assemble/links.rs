//! The last step of laying out: the link to everything that has an anchor.

use super::Assembly;
use crate::diagnostic::Diagnostic;
use crate::model::{DefId, Text};
use crate::plan::{Brief, Entry, Placement, Plan, anchors, sections};
use crate::text::Markup;

impl Assembly<'_> {
    /// Now that every page stands, works out the links.
    pub fn finish(self, warnings: &mut Vec<Diagnostic>) -> Plan {
        let Self { brief: Brief { api, config, markup, .. }, mut plan, mut issuer, guests, links, .. } = self;
        for page in 0..plan.pages.len() {
            for entry in plan.pages[page].entries.clone() {
                let anchor = plan.anchor_of(&entry).clone();
                let href = plan.id_href(page, &anchor);
                plan.anchors.insert(anchor.clone(), (page, anchor.clone()));
                match entry {
                    Entry::Type(id) => {
                        let aliases: Vec<Text> = anchors::aliases_of_type(&api[id])
                            .into_iter()
                            .filter(|alias| issuer.claim(alias))
                            .collect();
                        plan.anchors.extend(aliases.iter().map(|alias| (alias.clone(), (page, anchor.clone()))));
                        plan.foreign_targets.insert(format!("type {}", api[id].full_name), anchor);
                        (plan.types[id.0].href, plan.types[id.0].aliases) = (href, aliases);
                    }
                    Entry::Operation(id) => {
                        plan.foreign_targets.entry(format!("operation {}", api[id].id)).or_insert(anchor);
                        plan.operations[id.0].href = href;
                    }
                    Entry::Section(index) => {
                        let Some(text) = &mut plan.sections[index].introduction else { continue };
                        for id in text.ids().map(Text::from).collect::<Vec<_>>() {
                            if issuer.claim(&id) {
                                // Markdown keeps no ids inside a text, so a link to one leads to its page.
                                plan.anchors
                                    .insert(id.clone(), (page, if markup == Markup::Html { id } else { Text::new() }));
                            } else {
                                text.drop_id(&id);
                            }
                        }
                    }
                    Entry::Heading { .. } | Entry::ParameterSet(_) => {}
                }
            }
        }
        for index in 0..plan.types.len() {
            if !matches!(plan.types[index].placement, Placement::With(_) | Placement::External) {
                plan.name_fields(api, DefId(index), guests.get(&DefId(index)).map_or(&[], Vec::as_slice));
            }
        }
        for (anchor, file) in links.0.iter().filter(|(anchor, _)| plan.resolve(api, &format!("#{anchor}")).is_none()) {
            warnings.push(sections::dead_link(
                config,
                anchor,
                file.as_deref(),
                plan.anchors_by_page().into_iter().flatten(),
            ));
        }
        plan
    }
}
