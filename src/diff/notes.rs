//! Changes as a maintainer would list them: each once, with the places where it shows.

use indexmap::IndexMap;

use super::{Change, What};

const PLACES_NAMED: usize = 3;
/// This many notes that say the same of one type's fields, or of one method's operations, become one.
const WORTH_JOINING: usize = 4;
const JOINED_NAMED: usize = 24;

/// The part of the notes that a change goes in, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[allow(missing_docs, reason = "each is the heading of its name")]
pub enum Heading {
    #[strum(serialize = "Breaking changes")]
    Breaking,
    #[strum(serialize = "Breaking changes in alpha APIs")]
    BreakingAlpha,
    Added,
    Deprecated,
    #[strum(serialize = "Other changes")]
    Changed,
    Descriptions,
}

/// One entry of the notes.
#[derive(Debug)]
pub struct Note<'a> {
    /// Where it goes.
    pub heading: Heading,
    /// The change, at the first place where it shows.
    pub change: &'a Change,
    /// What it happened to, as code: `PodSpec.resources`, `GET /pets`.
    pub subject: String,
    /// The API version, or the part of the operation.
    pub context: String,
    /// What happened.
    pub summary: String,
    /// The words that lead to the places: `seen in` for the kinds that hold it, `also` for changes like it.
    pub relation: &'static str,
    /// A few more places where it shows, as code.
    pub places: Vec<String>,
    /// How many places there are beside those.
    pub unnamed: usize,
}

/// The notes for these changes, by heading. Those that a larger change implies are left out.
pub fn notes<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Vec<Note<'a>> {
    let mut alike: IndexMap<_, Vec<&Change>> = IndexMap::new();
    for change in changes.into_iter().filter(|change| !change.implied) {
        let leaf = change.field.rsplit('.').next().unwrap_or_default();
        let likeness = match change.change {
            _ if change.wholesale => String::new(),
            What::OperationAdded | What::OperationRemoved | What::DescriptionChanged => {
                format!("{} {}", subject(change), context(change))
            }
            _ if !change.path.is_empty() => {
                format!("operation {} {} {}", change.parameter, change.field, change.summary)
            }
            // A CRD repeats a type at many paths and in many kinds.
            _ if change.field.contains('.') => format!("field {:?} {leaf} {}", change.group, change.summary),
            _ => format!(
                "type {:?} {} {leaf} {} {}",
                change.group,
                change.definition,
                change.summary,
                change.version.repeat(change.definition.is_empty().into())
            ),
        };
        alike.entry((heading(change), change.change, likeness)).or_default().push(change);
    }
    let mut notes = join_neighbours(alike.into_iter().map(|((heading, ..), same)| note(heading, same)));
    notes.sort_by_key(|note| {
        (
            note.heading,
            !note.change.definition.is_empty() || !note.change.path.is_empty(),
            note.change.change > What::KindRemoved,
            !note.change.path.is_empty(),
        )
    });
    notes
}

fn join_neighbours<'a>(notes: impl Iterator<Item = Note<'a>>) -> Vec<Note<'a>> {
    let mut alike: IndexMap<_, Vec<Note>> = IndexMap::new();
    for note in notes {
        let Change { change, definition, method, .. } = note.change;
        // New fields are the news, so each keeps its line.
        let own = (*change == What::FieldAdded || *change == What::DescriptionChanged).then(|| note.subject.clone());
        alike
            .entry((note.heading, *change, definition, method, note.context.clone(), note.summary.clone(), own))
            .or_default()
            .push(note);
    }
    let join = |mut same: Vec<Note<'a>>| {
        if same.len() >= WORTH_JOINING {
            let others: Vec<String> = same
                .drain(1..)
                .flat_map(|note| {
                    [note.subject].into_iter().chain(note.places.into_iter().filter(move |_| note.relation == "also"))
                })
                .collect();
            let first = &mut same[0];
            let holder = first
                .subject
                .rsplit_once('.')
                .filter(|_| first.change.path.is_empty())
                .map(|(holder, _)| format!("{holder}."));
            let short = |place: String| {
                holder.as_ref().and_then(|holder| place.strip_prefix(holder)).map_or(place.clone(), str::to_owned)
            };
            let own = std::mem::take(&mut first.places).into_iter().filter(|_| first.relation == "also");
            let mut places: Vec<String> = others.into_iter().chain(own).map(short).collect();
            let named = if first.change.breaking {
                places.len()
            } else if first.change.path.is_empty() {
                JOINED_NAMED
            } else {
                PLACES_NAMED
            };
            first.unnamed = places.len().saturating_sub(named);
            places.truncate(named);
            (first.relation, first.places) = ("also", places);
        }
        same
    };
    alike.into_values().flat_map(join).collect()
}

fn heading(change: &Change) -> Heading {
    use What::*;
    match change.change {
        _ if change.breaking && change.alpha => Heading::BreakingAlpha,
        _ if change.breaking => Heading::Breaking,
        DescriptionChanged => Heading::Descriptions,
        DeprecationAdded => Heading::Deprecated,
        VersionAdded | KindAdded | DefinitionAdded | FieldAdded | OperationAdded | ParameterAdded | BodyAdded => {
            Heading::Added
        }
        ResponseAdded | HeaderAdded | MediaTypeAdded | AlternativeAdded | EnumValueAdded => Heading::Added,
        _ => Heading::Changed,
    }
}

fn note(heading: Heading, mut same: Vec<&Change>) -> Note<'_> {
    same.sort_by(|a, b| {
        a.field
            .matches('.')
            .count()
            .cmp(&b.field.matches('.').count())
            .then(crate::model::compare_versions(&a.version, &b.version))
    });
    let change = same[0];
    let own = subject(change);
    let mut note = Note {
        heading,
        change,
        context: context(change),
        summary: change.summary.clone(),
        subject: own.clone(),
        relation: if change.affects.is_empty() { "also" } else { "seen in" },
        places: Vec::new(),
        unnamed: 0,
    };
    if change.wholesale {
        let verb = if change.change == What::EnumAdded { "now list" } else { "no longer list" };
        note.summary = format!(
            "and {} other fields {verb} their allowed values; the other release's spec lists none",
            same.len() - 1
        );
        return note;
    }
    if change.path.is_empty() && !change.definition.is_empty() {
        let mut versions: Vec<&str> =
            same.iter().filter(|other| subject(other) == own).map(|other| other.version.as_str()).collect();
        versions.dedup();
        note.context =
            [note.context.as_str()].into_iter().chain(versions.into_iter().skip(1)).collect::<Vec<_>>().join(", ");
    }
    let affected = same.iter().flat_map(|other| &other.affects).map(|found| format!("{}.{}", found.kind, found.field));
    let places: indexmap::IndexSet<String> = same
        .iter()
        .map(|other| subject(other))
        .chain(affected)
        .map(|place| place.trim_end_matches('.').to_owned())
        .filter(|place| *place != own)
        .collect();
    note.unnamed = places.len().saturating_sub(PLACES_NAMED);
    note.places = places.into_iter().take(PLACES_NAMED).collect();
    note
}

fn subject(change: &Change) -> String {
    match (change.path.is_empty(), change.definition.is_empty(), change.field.is_empty()) {
        (false, ..) => format!("{} {}", change.method, change.path),
        (_, true, _) => change.api_version().into(),
        (_, _, true) => change.definition.to_string(),
        _ => format!("{}.{}", change.definition, change.field),
    }
}

fn context(change: &Change) -> String {
    if change.path.is_empty() {
        return if change.definition.is_empty() { String::new() } else { change.api_version().into() };
    }
    let is_in_body = change.response.is_empty() && change.parameter.is_empty() && !change.field.is_empty();
    let parts = [
        (!change.response.is_empty()).then(|| format!("response {}", change.response)),
        (!change.parameter.is_empty()).then(|| change.parameter.to_string()),
        is_in_body.then(|| "request".to_owned()),
        (!change.field.is_empty()).then(|| change.field.trim_matches(['(', ')']).to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
