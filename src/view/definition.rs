//! The view of a kind or definition, and of a set of parameters, which is shown like one.

use ecow::eco_format;

use super::rows::{Parent, RowWriter, joined, words_of};
use super::{Block, Callout, Definition, Fact, Head, Mention, Mentions, Span, Style, Tree, Views, facts};
use crate::diagnostic::Diagnostic;
use crate::model::{self, CustomResource, DefId, Keyword, Maturity, OpId, Provenance, Text, maturity};
use crate::plan::Placement;
use crate::resolve::Use;

/// A longer list of places starts folded.
const MENTIONS_SHOWN: usize = 12;

impl Views<'_> {
    /// The view of a type, and its tree.
    pub fn definition(&self, id: DefId, level: usize) -> Result<(Definition, Tree), Diagnostic> {
        let (definition, place, style) = (&self.api[id], &self.plan.types[id.0], self.style_of(id));
        let schema = &definition.schema;
        let samples = self.examples.of_type(id);
        let mut writer = RowWriter::new(self, style, Some(id));
        writer.write(self.inheritance.outer_members(schema), &Parent::Type(id));
        let mut tree = Tree { facts: Vec::new(), rows: writer.rows };
        self.api
            .flatten_where(schema, |_| false)
            .layers
            .iter()
            .for_each(|layer| facts::add(&mut tree.facts, layer, ""));
        self.add_member_facts(&mut tree.facts, schema);
        if schema.keyword(&Keyword::Examples).is_some() && samples.iter().any(|sample| !sample.generated) {
            tree.facts.retain(|fact| fact.label != "example");
        }

        // On the overview, the document's own words stand above it already.
        let is_overview = place.placement == Placement::Overview;
        let title = Some(&schema.title).filter(|title| !title.eq_ignore_ascii_case(&definition.name));
        let own = Some(&schema.description).filter(|_| !is_overview);
        let description = joined([title, own].into_iter().chain(schema.levels().skip(1).flat_map(words_of)));
        let warning = definition
            .custom_resource()
            .map(|custom| &custom.deprecation_warning)
            .filter(|warning| !warning.is_empty());
        let of_server = warning.map(|warning| Callout { is_warning: true, text_markup: self.describe(warning, style) });
        let of_authors = place
            .notes
            .iter()
            .map(|(is_warning, text)| Callout { is_warning: *is_warning, text_markup: self.write_authored(text) });
        let is_page = !matches!(place.placement, Placement::With(_));
        let view = Definition {
            head: Head {
                anchor: place.anchor.clone(),
                title: if is_overview { "The document".into() } else { definition.name.clone() },
                level,
            },
            aliases: place.aliases.clone(),
            qualifier: match place.placement {
                Placement::With(kind) if self.api[kind].group_version == definition.group_version => Text::new(),
                _ => self.qualifier(id),
            },
            badges: self.type_badges(id),
            facts: self.identity(id, style),
            description_markup: self.describe(&description, style),
            notes: of_server.into_iter().chain(of_authors).collect(),
            has_skeleton: (definition.kind.is_some() || definition.provenance == Provenance::Root)
                && !tree.rows.is_empty(),
            samples,
            appears_in: self.mentions(id),
            has_controls: is_page && tree.rows.len() > 1,
            tree_markup: self.paint_tree(&mut tree, style)?,
            blocks: definition
                .custom_resource()
                .and_then(|custom| self.printer_columns(custom))
                .into_iter()
                .chain(self.kind_history(id))
                .collect(),
        };
        Ok((view, tree))
    }

    /// The view of parameters that many operations share.
    pub fn parameter_set(&self, index: usize, level: usize) -> Result<(Definition, Tree), Diagnostic> {
        let set = &self.plan.parameter_sets[index];
        let style = Style::of(self.api.kinds().next().is_some());
        let mut writer = RowWriter::new(self, style, None);
        for parameter in set.parameters.iter().map(|id| &self.api[*id]) {
            writer.field(&parameter.name, parameter.required, &parameter.schema, &Parent::Id(set.anchor.clone()));
        }
        let mut tree = Tree { facts: Vec::new(), rows: writer.rows };
        let head = Head { anchor: set.anchor.clone(), title: set.title.clone(), level };
        Ok((Definition { head, tree_markup: self.paint_tree(&mut tree, style)?, ..Definition::default() }, tree))
    }

    /// A type's group and version, as readers spell them.
    pub fn qualifier(&self, id: DefId) -> Text {
        self.api[id]
            .group_version
            .as_ref()
            .map(|at| eco_format!("{}/{}", at.group_label(), at.version))
            .unwrap_or_default()
    }

    fn type_badges(&self, id: DefId) -> Vec<super::Badge> {
        let definition = &self.api[id];
        let mut badges = facts::marks(definition.schema.is_deprecated(), self.history.types.get(&(id, Text::new())));
        let custom = definition.custom_resource();
        let stage = maturity(definition.version()).filter(|_| definition.kind.is_some());
        let flags = [
            (stage == Some(Maturity::Alpha), "alpha", "changed"),
            (stage == Some(Maturity::Beta), "beta", "changed"),
            (custom.is_some_and(|custom| !custom.served), "not served", "deprecated"),
            (definition.provenance == Provenance::Recognised, "Kubernetes type", "plain"),
            (definition.schema.flag(&Keyword::ReadOnly), "read-only", "plain"),
            (definition.schema.flag(&Keyword::WriteOnly), "write-only", "plain"),
        ];
        badges.extend(
            flags.into_iter().filter(|(applies, ..)| *applies).map(|(_, text, class)| facts::badge(text, class)),
        );
        badges
    }

    /// What a reader types or asks for to get at a type.
    fn identity(&self, id: DefId, style: Style) -> Vec<Fact> {
        let definition = &self.api[id];
        let codes = |texts: &[Text]| texts.iter().cloned().map(Span::code).collect::<Vec<_>>();
        let mut facts = Vec::new();
        if let (Some(kind), Some(at)) = (&definition.kind, &definition.group_version) {
            facts.push(Fact::new("apiVersion", [Span::code(at.api_version())]));
            facts.push(Fact::new("kind", [Span::code(definition.name.clone())]));
            facts.push(Fact::new("Scope", kind.scope.map(|scope| Span::text(<&str>::from(scope)))));
            facts.push(Fact::new("Resource", (!kind.plural.is_empty()).then(|| Span::code(kind.plural.clone()))));
            facts.push(Fact::new("Short names", codes(&self.plan.types[id.0].short_names)));
            facts.push(Fact::new("Categories", codes(&kind.categories)));
        } else if definition.schema.fields.is_empty()
            || !definition.schema.refs.is_empty()
            || definition.schema.types.len() > 1
        {
            let is_extension = !definition.schema.refs.is_empty() && definition.schema.target().is_none();
            facts.push(Fact::new(if is_extension { "Extends" } else { "Type" }, self.label(&definition.schema, style)));
        }
        if definition.group_version.is_none()
            && definition.full_name != definition.name
            && definition.provenance == Provenance::Declared
        {
            facts.push(Fact::new("Full name", [Span::code(definition.full_name.clone())]));
        }
        if let Some(custom) = definition.custom_resource() {
            let yes_or_no = |flag| [Span::text(if flag { "yes" } else { "no" })];
            facts.extend([
                Fact::new("Served", yes_or_no(custom.served)),
                Fact::new("Storage version", yes_or_no(custom.storage)),
            ]);
            facts.push(Fact::new(
                "Subresources",
                [(custom.status, "status"), (custom.scale.is_some(), "scale")]
                    .into_iter()
                    .filter(|(has, _)| *has)
                    .map(|(_, name)| Span::code(name)),
            ));
            let paths = custom.scale.iter().flat_map(|scale| {
                [
                    ("wanted", &scale.spec_replicas),
                    ("observed", &scale.status_replicas),
                    ("selector", &scale.label_selector),
                ]
            });
            facts.push(Fact::new(
                "Scale",
                paths
                    .filter(|(_, path)| !path.is_empty())
                    .flat_map(|(words, path)| [Span::muted(words), Span::code(path.clone())]),
            ));
            facts.push(Fact::new("Selectable fields", codes(&custom.selectable_fields)));
            facts.push(Fact::new(
                "Conversion",
                (!custom.conversion.is_empty()).then(|| Span::text(custom.conversion.clone())),
            ));
        }
        facts.retain(|fact| !fact.values.is_empty());
        facts
    }

    fn mentions(&self, id: DefId) -> Vec<Mentions> {
        let relations = self.subject.relations;
        let own = &self.api[id].group_version;
        let qualifier =
            |other: DefId| if self.api[other].group_version == *own { Text::new() } else { self.qualifier(other) };
        let mention = |name: Text, href: &Text| Mention { name, href: href.clone(), ..Mention::default() };
        let in_type = |Use { holder, path }: &Use| Mention {
            field: path.join(".").into(),
            field_href: if path.is_empty() { Text::new() } else { self.plan.field_href(*holder, path) },
            qualifier: qualifier(*holder),
            ..mention(self.api[*holder].name.clone(), &self.plan.types[holder.0].href)
        };
        let in_operation = |op: &OpId| {
            let place = &self.plan.operations[op.0];
            match self.api[*op].owner.as_ref().map(|owner| owner.kind).filter(|kind| *kind != id) {
                Some(kind) => Mention {
                    qualifier: qualifier(kind),
                    ..mention(eco_format!("{} {}", place.title, self.api[kind].name), &place.href)
                },
                None => mention(place.title.clone(), &place.href),
            }
        };
        let version = |other: &DefId| mention(self.api[*other].version().into(), &self.plan.types[other.0].href);
        let lists = [
            (
                "Other Versions",
                relations.versions[id.0].iter().filter(|other| **other != id).map(version).collect::<Vec<_>>(),
            ),
            ("Appears In", relations.appears_in[id.0].iter().map(in_type).collect()),
            ("Taken By", relations.taken_by[id.0].iter().map(in_operation).collect()),
            ("Returned By", relations.returned_by[id.0].iter().map(in_operation).collect()),
        ];
        let mentions =
            |(label, places): (_, Vec<_>)| Mentions { label, is_folded: places.len() > MENTIONS_SHOWN, places };
        lists.into_iter().filter(|(_, places)| !places.is_empty()).map(mentions).collect()
    }

    fn printer_columns(&self, custom: &CustomResource) -> Option<Block> {
        let row = |column: &model::PrinterColumn| {
            let name =
                [Span::text(column.name.clone())].into_iter().chain(column.wide.then(|| Span::muted(" with -o wide")));
            vec![
                name.collect(),
                vec![Span::text(column.value_type.clone())],
                vec![Span::code(column.json_path.clone())],
                vec![Span::text(column.description.clone())],
            ]
        };
        let mut block = Block {
            title: "Columns of kubectl get".into(),
            columns: ["Column", "Type", "From", "Description"].map(Text::from).into(),
            table: custom.printer_columns.iter().map(row).collect(),
            ..Block::default()
        };
        if custom.printer_columns.iter().all(|column| column.description.is_empty()) {
            block.columns.pop();
            block.table.iter_mut().for_each(|cells| cells.truncate(3));
        }
        (!block.table.is_empty()).then_some(block)
    }
}
