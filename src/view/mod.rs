//! Typed structs that are the whole contract with templates, and how they are made from a plan.
//!
//! Ids, links and order arrive finished. Only a value named `*_markup`, or a sample's `code`, is
//! markup that Rust has made safe; everything else is plain text, which templates escape.

mod changes;
mod contract;
mod definition;
mod facts;
mod members;
mod navigation;
mod operation;
mod overview;
mod paint;
mod rows;
mod section;

pub use contract::*;
pub use paint::Paint;
use rayon::prelude::*;

use crate::diff::{History, Step};
use crate::examples::{AuthoredExamples, Examples};
use crate::memo::Memo;
use crate::model::{Api, DefId, LabelPart, Notation, Schema, Text};
use crate::plan::Plan;
use crate::resolve::Relations;
use crate::text::{self, Dialect};

/// All that views are made from.
pub struct Subject<'a> {
    /// The API.
    pub api: &'a Api,
    /// Its cross-references.
    pub relations: &'a Relations,
    /// Where everything goes.
    pub plan: &'a Plan,
    /// The user's own examples.
    pub authored: &'a AuthoredExamples,
    /// Descriptions as markup.
    pub descriptions: &'a text::Descriptions,
    /// The release's name, on a site of releases.
    pub release: Option<&'a str>,
    /// The changes that led to this release, oldest first.
    pub steps: &'a [Step<'a>],
}

/// Makes the views of one release, from any thread.
pub struct Views<'a> {
    api: &'a Api,
    plan: &'a Plan,
    subject: &'a Subject<'a>,
    examples: Examples<'a>,
    history: History<'a>,
    paint: Paint<'a>,
    /// By [`DefId`]: what opening a field of that type shows, in words, if it shows anything.
    contents: Vec<Text>,
    inheritance: members::Inheritance<'a>,
    summaries: Memo<DefId, Text>,
    painted: paint::Painted,
    operation_pieces: Memo<operation::Piece<'a>, Markup>,
}

/// How the types and descriptions around a place are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Style {
    dialect: Dialect,
    notation: Notation,
}

impl Style {
    fn of(is_kubernetes: bool) -> Self {
        let (dialect, notation) =
            if is_kubernetes { (Dialect::GoComment, Notation::Go) } else { (Dialect::Markdown, Notation::Words) };
        Self { dialect, notation }
    }
}

impl<'a> Views<'a> {
    /// Prepares what all views share.
    pub fn new(subject: &'a Subject<'a>, paint: Paint<'a>) -> Self {
        let Subject { api, plan, relations, steps, .. } = *subject;
        let inheritance = members::Inheritance::new(api);
        Self {
            api,
            plan,
            subject,
            examples: Examples::new(api, subject.authored, plan.markup),
            history: History::of(api, relations, steps),
            paint,
            contents: api.definitions.par_iter().map(|definition| inheritance.contents(&definition.schema)).collect(),
            inheritance,
            summaries: Memo::default(),
            painted: paint::Painted::new(),
            operation_pieces: Memo::default(),
        }
    }

    /// How many files the fields of all types are spread over, for pages to load on demand.
    pub fn chunk_count(&self) -> usize {
        (self.api.definitions.len() / 32).next_power_of_two()
    }

    /// The file that has a type's fields. It follows from the anchor, so that few pages change when types come and go.
    pub fn chunk_of(&self, anchor: &str) -> usize {
        xxhash_rust::xxh3::xxh3_64(anchor.as_bytes()) as usize % self.chunk_count()
    }

    fn style_of(&self, id: DefId) -> Style {
        Style::of(self.api[id].group_version.is_some() || self.api[id].full_name.starts_with("io.k8s."))
    }

    fn write_authored(&self, text: &text::Authored) -> Markup {
        text.write(self.plan.markup, &|target| self.plan.resolve(self.api, target)).into()
    }

    fn label(&self, schema: &Schema, style: Style) -> Vec<Span> {
        let span = |part| match part {
            LabelPart::Words(text) => Span::text(text),
            LabelPart::Name(id) => self.type_link(id),
            LabelPart::Unresolved(text) => Span { text, class: "unresolved", ..Span::default() },
        };
        self.api.label(schema, style.notation).into_iter().map(span).collect()
    }

    fn type_link(&self, id: DefId) -> Span {
        let is_borrowed =
            matches!(self.api[id].provenance, crate::model::Provenance::Recognised | crate::model::Provenance::Derived);
        Span {
            class: if is_borrowed { "builtin" } else { "" },
            ..Span::link(self.api[id].name.clone(), self.plan.types[id.0].href.clone())
        }
    }
}
