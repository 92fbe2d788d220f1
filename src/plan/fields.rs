//! The ids of fields. A field's id is its path from its page's type, which makes it a permalink.

use std::collections::VecDeque;

use ecow::eco_format;

use super::{Plan, field_key};
use crate::config::Layout;
use crate::model::{Api, DefId, Text, concat};
use crate::text::Markup;

impl Plan {
    /// Gives each type on a page the shortest path to it from the page's own type. Others go by their anchor.
    pub(super) fn name_fields(&mut self, api: &Api, root: DefId, guests: &[DefId]) {
        if self.layout == Layout::Pages {
            self.types[root.0].field_prefix = Text::new();
        }
        let mut unreached: foldhash::HashSet<DefId> = guests.iter().copied().collect();
        let mut queue = VecDeque::from([root]);
        while let Some(holder) = queue.pop_front().filter(|_| !unreached.is_empty()) {
            for field in &api[holder].schema.fields {
                if let Some(guest) = field.schema.held_type().filter(|held| unreached.remove(held)) {
                    self.types[guest.0].field_prefix = eco_format!("{}.", self.field_id(holder, &field.name));
                    queue.push_back(guest);
                }
            }
        }
    }

    /// The id of one of a type's own fields.
    pub fn field_id(&self, holder: DefId, name: &Text) -> Text {
        let (place, key) = (&self.types[holder.0], field_key(name));
        match place.field_prefix.as_str() {
            // A type `error` may have a field `error`.
            "" if self.page_of(&key).is_some_and(|page| Some(page) == self.page_of(&place.anchor)) => {
                eco_format!("{}.{key}", place.anchor)
            }
            "" => key,
            prefix => concat([prefix, &key]),
        }
    }

    /// The link to a field, through the anonymous objects of one type. Markdown has anchors only for types.
    pub fn field_href(&self, holder: DefId, path: &[Text]) -> Text {
        let place = &self.types[holder.0];
        match (path.split_first(), self.page_of(&place.anchor)) {
            (Some((first, rest)), Some(page)) if self.markup == Markup::Html => self.id_href(
                page,
                &rest.iter().fold(self.field_id(holder, first), |id, name| concat([&id, ".", &field_key(name)])),
            ),
            _ => place.href.clone(),
        }
    }

    /// The link to the field at a path from a type, wherever its own type is described.
    pub fn path_href(&self, api: &Api, start: DefId, path: &[&str]) -> Option<Text> {
        let (holder, rest) = api.holder_of(start, path)?;
        Some(self.field_href(holder, &rest.iter().copied().map(Text::from).collect::<Vec<_>>()))
    }

    /// Reads `anchor.field.path`.
    pub(super) fn resolve_field(&self, api: &Api, fragment: &str) -> Option<Text> {
        let (anchor, path) = fragment.split_once('.')?;
        let own = &self.anchors.get(anchor)?.1;
        let start = self.types.iter().position(|place| place.anchor == *own)?;
        self.path_href(api, DefId(start), &path.split('.').collect::<Vec<_>>())
    }
}
