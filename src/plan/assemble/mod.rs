//! Puts the pages together in reading order, and issues every anchor.

mod links;
mod types;

use ecow::eco_format;
use foldhash::HashMap;
use indexmap::IndexMap;

use super::anchors::Issuer;
use super::placement::{self, Placed};
use super::sections::{self, LinksToCheck, Written};
use super::{
    Brief, Chapter, Content, Entry, OperationPlace, Page, ParameterSet, Placement, Plan, Section, operations, slug,
};
use crate::config::{Config, preset};
use crate::diagnostic::Diagnostic;
use crate::model::{DefId, OpId, Provenance, Text, Trigger};

struct Assembly<'a> {
    brief: Brief<'a>,
    plan: Plan,
    issuer: Issuer,
    guests: HashMap<DefId, Vec<DefId>>,
    /// The user's and the preset's sections, by anchor, until each finds its page.
    written: IndexMap<Text, Written>,
    links: LinksToCheck,
}

pub fn assemble(brief: Brief, warnings: &mut Vec<Diagnostic>) -> Result<Plan, Diagnostic> {
    let Brief { api, config, markup, .. } = brief;
    let Placed { placements, categories, guests } = placement::place(brief, warnings);
    let mut issuer = Issuer::new(&sections::FIXED);
    let plan = Plan {
        title: site_title(brief),
        layout: config.layout,
        markup,
        pages: Vec::new(),
        chapters: Vec::new(),
        sections: Vec::new(),
        types: types::places(brief, &placements, &mut issuer),
        operations: operations::are_kubernetes(api)
            .into_iter()
            .map(|is_kubernetes| OperationPlace { is_kubernetes, ..Default::default() })
            .collect(),
        parameter_sets: Vec::new(),
        anchors: HashMap::default(),
        foreign_targets: HashMap::default(),
    };
    let mut assembly =
        Assembly { brief, plan, issuer, guests, written: IndexMap::new(), links: LinksToCheck::default() };
    let presets = if api.kinds().next().is_some() { &[&*preset::KUBERNETES][..] } else { &[] };
    assembly.read_sections(presets.iter().copied().filter(|_| placement::has_built_in_kinds(api)))?;
    assembly.annotate_types(presets, warnings);

    let with_placement = |wanted: Placement| {
        let mut ids: Vec<DefId> = (0..placements.len()).map(DefId).filter(|id| placements[id.0] == wanted).collect();
        placement::by_name(api, &mut ids);
        ids
    };
    assembly.opening_chapters(&with_placement(Placement::Overview));
    for (category, ids) in categories.into_iter().filter(|(_, ids)| !ids.is_empty()) {
        let is_users = config.categories.iter().any(|own| own.name == category.name);
        let written = sections::read(
            config,
            category.text.as_deref(),
            category.file.as_deref(),
            is_users.then_some(&mut assembly.links),
        )?;
        let anchor = assembly.issuer.issue(slug(&category.name), &category.name);
        assembly.written.insert(anchor.clone(), Written { title: None, ..written });
        assembly.type_chapter(&anchor, &category.name, ids, false);
    }
    assembly.tag_chapters();
    assembly.other_operations();
    assembly.common_parameters();
    let has_groups = api.definitions.iter().any(|definition| definition.group_version.is_some());
    let title = if has_groups || api.operations.is_empty() { "Definitions" } else { "Schemas" };
    assembly.type_chapter(sections::DEFINITIONS, title, with_placement(Placement::Definitions), true);
    assembly.type_chapter(sections::OLD_VERSIONS, "Old API Versions", with_placement(Placement::OldVersions), true);
    Ok(assembly.finish(warnings))
}

fn site_title(Brief { api, config, .. }: Brief) -> Text {
    let of_spec = || api.infos.iter().map(|info| info.title.clone()).find(|title| !title.is_empty());
    let groups: foldhash::HashSet<&str> = api.kinds().map(|(_, kind)| kind.group_label()).collect();
    // `acme.example.com` is a part of `example.com`.
    let of_group = || {
        groups.iter().find(|root| groups.iter().all(|group| group.ends_with(**root))).map(|group| Text::from(*group))
    };
    let of_preset = || placement::has_built_in_kinds(api).then(|| "Kubernetes".into());
    config
        .title
        .as_deref()
        .map(Text::from)
        .or_else(of_spec)
        .or_else(of_preset)
        .or_else(of_group)
        .unwrap_or("API Reference".into())
}

impl Assembly<'_> {
    fn read_sections<'c>(&mut self, presets: impl Iterator<Item = &'c Config>) -> Result<(), Diagnostic> {
        let config = self.brief.config;
        for section in presets.flat_map(|preset| &preset.sections) {
            self.written.extend([sections::read_section(config, section, None)?]);
        }
        for section in &config.sections {
            let (wanted, written) = sections::read_section(config, section, Some(&mut self.links))?;
            let anchor = if sections::FIXED.contains(&wanted.as_str()) {
                wanted
            } else {
                self.issuer.issue(wanted.clone(), &wanted)
            };
            self.written.insert(anchor, written);
        }
        Ok(())
    }

    fn add_page(&mut self, anchor: Text, title: Text, entries: Vec<Entry>) {
        let chapter = self.plan.chapters.len() - 1;
        self.plan.pages.push(Page { anchor, title, qualifier: Text::new(), chapter, entries });
        self.plan.chapters[chapter].children.end = self.plan.pages.len();
    }

    fn section_page(&mut self, anchor: &str, title: &str, content: Content, mut entries: Vec<Entry>) {
        let written = self.written.shift_remove(anchor).unwrap_or_default();
        let title = written.title.unwrap_or(title.into());
        entries.insert(0, Entry::Section(self.plan.sections.len()));
        self.plan.sections.push(Section {
            anchor: anchor.into(),
            title: title.clone(),
            introduction: written.body,
            content,
        });
        self.add_page(anchor.into(), title, entries);
    }

    fn chapter(&mut self, anchor: &str, title: &str, content: Content, entries: Vec<Entry>) {
        let page = self.plan.pages.len();
        self.plan.chapters.push(Chapter { page, children: page + 1..page + 1, is_appendix: false });
        self.section_page(anchor, title, content, entries);
    }

    fn opening_chapters(&mut self, roots: &[DefId]) {
        let title = self.plan.title.clone();
        self.chapter(sections::OVERVIEW, &title, Content::Overview, roots.iter().copied().map(Entry::Type).collect());
        self.plan.pages[0].title = "Overview".into();
        let own_pages: Vec<Text> =
            self.written.keys().filter(|anchor| !sections::FIXED.contains(&anchor.as_str())).cloned().collect();
        own_pages.iter().for_each(|anchor| self.chapter(anchor, anchor, Content::Prose, Vec::new()));
        if self.brief.has_changes {
            self.chapter(sections::CHANGES, "What Changed", Content::Changes, Vec::new());
        }
        if self.brief.api.kinds().next().is_some() {
            self.chapter(sections::GROUPS, "API Groups", Content::Groups, Vec::new());
        }
    }

    fn type_chapter(&mut self, anchor: &str, title: &str, ids: Vec<DefId>, is_appendix: bool) {
        if ids.is_empty() && !self.written.contains_key(anchor) {
            return;
        }
        self.chapter(anchor, title, Content::Types(ids.clone()), Vec::new());
        self.plan.chapters.last_mut().expect("it was just added").is_appendix = is_appendix;
        let api = self.brief.api;
        let mut namesakes: HashMap<&Text, usize> = HashMap::default();
        ids.iter().for_each(|id| *namesakes.entry(&api[*id].name).or_default() += 1);
        for id in ids {
            self.type_page(id);
            let is_plain = namesakes[&api[id].name] == 1 && self.plan.types[id.0].placement != Placement::OldVersions;
            let qualifier = api[id].group_version.as_ref().filter(|_| !is_plain).map(|at| at.api_version());
            self.plan.pages.last_mut().expect("it was just added").qualifier = qualifier.unwrap_or_default();
        }
    }

    fn heading(&mut self, title: &str, owner: &str) -> Entry {
        Entry::Heading { anchor: self.issuer.issue(eco_format!("{}-{owner}", slug(title)), owner), title: title.into() }
    }

    fn type_page(&mut self, id: DefId) {
        let Brief { api, relations, .. } = self.brief;
        let anchor = self.plan.types[id.0].anchor.clone();
        let guests = self.guests.get(&id).cloned().unwrap_or_default();
        let (built_in, own): (Vec<DefId>, Vec<DefId>) =
            guests.into_iter().partition(|guest| api[*guest].provenance == Provenance::Recognised);
        let mut entries: Vec<Entry> = [id].into_iter().chain(own).map(Entry::Type).collect();
        if !built_in.is_empty() {
            entries.push(self.heading("Kubernetes Types", &anchor));
            entries.extend(built_in.into_iter().map(Entry::Type));
        }
        for (heading, operations) in operations::of_kind(self.brief, &relations.operations[id.0]) {
            entries.push(self.heading(heading, &anchor));
            entries.extend(
                operations
                    .into_iter()
                    .map(|(op, title)| self.operation(op, eco_format!("{}-{anchor}", slug(&title)), title)),
            );
        }
        self.add_page(anchor, api[id].name.clone(), entries);
    }

    fn operation(&mut self, id: OpId, wanted: Text, title: Text) -> Entry {
        let operation = &self.brief.api[id];
        let place = &mut self.plan.operations[id.0];
        place.anchor = self.issuer.issue(wanted, &format!("{} {}", operation.method, operation.path));
        place.title = title;
        Entry::Operation(id)
    }

    fn plain_operations(&mut self, ids: &[OpId]) -> Vec<Entry> {
        let entry = |&id: &OpId| {
            let operation = &self.brief.api[id];
            let wanted = match &operation.trigger {
                _ if !operation.id.is_empty() => slug(&operation.id),
                Trigger::Callback { name, .. } => slug(&format!("callback {name}")),
                _ => slug(&format!("{} {}", operation.method, operation.path)),
            };
            self.operation(id, wanted, operations::plain_title(operation))
        };
        ids.iter().map(entry).collect()
    }

    fn tag_chapters(&mut self) {
        let is_kubernetes: Vec<bool> = self.plan.operations.iter().map(|place| place.is_kubernetes).collect();
        let mut groups: IndexMap<Text, Vec<operations::TagPage>> = IndexMap::new();
        operations::by_tag(self.brief.api, &is_kubernetes)
            .into_iter()
            .for_each(|page| groups.entry(page.group.clone()).or_default().push(page));
        for (group, pages) in groups {
            if group.is_empty() {
                self.chapter(sections::OPERATIONS, "Operations", Content::Children, Vec::new());
            } else {
                let anchor = self.issuer.issue(slug(&format!("group {group}")), &group);
                self.chapter(&anchor, &group, Content::Children, Vec::new());
            }
            for page in pages {
                let anchor = self.issuer.issue(slug(&format!("tag {}", page.name)), &page.name);
                self.plan.foreign_targets.entry(format!("tag {}", slug(&page.name))).or_insert(anchor.clone());
                let entries = self.plain_operations(&page.described);
                self.section_page(&anchor, &page.title, Content::Tag(page.tag, page.listed), entries);
            }
        }
    }

    fn other_operations(&mut self) {
        let api = self.brief.api;
        let others: Vec<OpId> = api
            .each_operation()
            .filter(|(id, found)| found.owner.is_none() && self.plan.operations[id.0].is_kubernetes)
            .map(|(id, _)| id)
            .collect();
        if !others.is_empty() {
            let entries = self.plain_operations(&others);
            self.chapter(sections::OTHER_OPERATIONS, "Other Operations", Content::Prose, entries);
        }
    }

    fn common_parameters(&mut self) {
        let api = self.brief.api;
        for (parameters, users) in operations::repeated_parameters(api) {
            let verb =
                |id: &OpId| self.plan.operations[id.0].title.split(' ').next().filter(|_| api[*id].owner.is_some());
            let verbs: std::collections::BTreeSet<&str> = users.iter().filter_map(verb).collect();
            let title = match verbs.into_iter().collect::<Vec<_>>().join(", ") {
                verbs if verbs.is_empty() => eco_format!("As in {}", self.plan.operations[users[0].0].title),
                verbs => verbs.into(),
            };
            let names: Vec<&str> = parameters.iter().map(|id| api[*id].name.as_str()).collect();
            let anchor = self.issuer.issue(slug(&format!("parameters {title}")), &names.join(" "));
            users.iter().for_each(|id| self.plan.operations[id.0].parameter_set = Some(self.plan.parameter_sets.len()));
            self.plan.parameter_sets.push(ParameterSet { anchor, title, parameters });
        }
        if !self.plan.parameter_sets.is_empty() {
            let entries = (0..self.plan.parameter_sets.len()).map(Entry::ParameterSet).collect();
            self.chapter(sections::PARAMETERS, "Common Parameters", Content::Prose, entries);
        }
    }
}
