//! The spelling of anchors, and the one issuer that keeps them unique.

use ecow::eco_format;
use foldhash::HashSet;
use heck::ToKebabCase;

use super::{Entry, Placement, Plan};
use crate::model::{Api, Definition, Provenance, Text};

/// An anchor is also a file's name, which has a limit.
const MAX_SLUG_BYTES: usize = 160;

/// Names that the site has other uses for, and those that Windows gives no file.
const RESERVED: [&str; 11] = ["index", "404", "readme", "con", "prn", "aux", "nul", "com1", "com2", "lpt1", "lpt2"];

/// Lower-case letters and digits, with one hyphen for each run of anything else.
pub fn slug(text: &str) -> Text {
    let mut slug = String::with_capacity(text.len());
    let mut needs_hyphen = false;
    for c in text.to_lowercase().chars() {
        if !c.is_alphanumeric() {
            needs_hyphen = !slug.is_empty();
        } else if slug.len() < MAX_SLUG_BYTES {
            if std::mem::take(&mut needs_hyphen) {
                slug.push('-');
            }
            slug.push(c);
        }
    }
    slug.into()
}

/// A field's name as one step of an id. Any odd character is `~` and its code, so steps can be split at dots.
pub fn field_key(name: &Text) -> Text {
    let is_plain = |c: char| c.is_alphanumeric() || "_-$@/".contains(c);
    match name.as_str() {
        "" => "~".into(),
        _ if name.chars().all(is_plain) => name.clone(),
        _ => name
            .chars()
            .map(|c| if is_plain(c) { c.to_string() } else { format!("~{:02X}", c as u32) })
            .collect::<String>()
            .into(),
    }
}

/// The anchor of the official Kubernetes reference or, for a type without a group, its name.
pub fn of_type(definition: &Definition) -> Text {
    slug(&format!("{} {} {}", definition.name, definition.version(), definition.group_label()))
}

/// The anchors that tools make from a type's Go package, which has the short form of its group.
pub fn aliases_of_type(definition: &Definition) -> Vec<Text> {
    let Some(at) = definition.group_version.as_ref().filter(|_| !definition.is_recovered()) else { return Vec::new() };
    let of_package = definition
        .full_name
        .rsplit('.')
        .nth(2)
        .filter(|_| definition.full_name.starts_with("io.k8s.") && definition.custom_resource().is_none());
    let short = of_package.or(at.group.split('.').next().filter(|short| !short.is_empty()));
    short.map(|short| slug(&format!("{} {} {short}", definition.name, at.version))).into_iter().collect()
}

/// Redoc's and Swagger UI's link targets, and JSON pointers, cut down to what they have in common.
pub fn foreign_form(fragment: &str) -> String {
    let steps: Vec<&str> = fragment.split('/').filter(|step| !step.is_empty()).collect();
    match steps[..] {
        [.., "operation", id] | ["operations", _, id] => format!("operation {id}"),
        [.., "definitions" | "schemas" | "$defs" | "schema", name] => format!("type {name}"),
        ["tag", name, ..] | [name] => format!("tag {}", slug(name)),
        [_, id] if fragment.starts_with('/') => format!("operation {id}"),
        _ => String::new(),
    }
}

pub struct Issuer {
    taken: HashSet<Text>,
}

impl Issuer {
    pub fn new(fixed: &[&str]) -> Self {
        Self { taken: RESERVED.iter().chain(fixed).map(|name| Text::from(*name)).collect() }
    }

    /// Takes this very anchor, and says whether it was free. Case is ignored, as some file systems ignore it.
    pub fn claim(&mut self, anchor: &Text) -> bool {
        !anchor.is_empty()
            && self.taken.insert(if anchor.chars().any(char::is_uppercase) {
                anchor.to_lowercase()
            } else {
                anchor.clone()
            })
    }

    /// The wanted anchor or, if that is taken, one with a suffix that follows from the full name alone.
    pub fn issue(&mut self, wanted: Text, full_name: &str) -> Text {
        if self.claim(&wanted) {
            return wanted;
        }
        let stem = if wanted.is_empty() { "unnamed" } else { &wanted };
        let suffixed =
            |seed| eco_format!("{stem}-{:06x}", xxhash_rust::xxh3::xxh3_64_with_seed(full_name.as_bytes(), seed) >> 40);
        // Equal full names are rare, and start from how many there are so that they do not retrace each other's steps.
        let seeds = [0].into_iter().chain(self.taken.len() as u64..);
        seeds.map(suffixed).find(|anchor| self.claim(anchor)).expect("the seeds do not end")
    }
}

/// Whose claim to a contested anchor is the better: the lower.
pub fn precedence(definition: &Definition) -> u8 {
    match definition.provenance {
        _ if definition.kind.is_some() => 0,
        Provenance::Declared | Provenance::Derived => 1,
        Provenance::Root => 2,
        Provenance::Fragment | Provenance::Recovered | Provenance::Recognised => 3,
    }
}

pub fn gen_apidocs_path(plan: &Plan, api: &Api, page: usize) -> Option<String> {
    let Some(Entry::Type(id)) = plan.pages[page].entries.first() else {
        return (plan.pages[page].anchor == super::sections::GROUPS).then(|| "group-versions".into());
    };
    let definition = &api[*id];
    let stem = format!("{}-{}", definition.name.to_kebab_case(), definition.group_version.as_ref()?.version);
    let short_group = definition.full_name.rsplit('.').nth(2).unwrap_or_default();
    match plan.types[id.0].placement {
        Placement::Category(_) => {
            Some(format!("{}/{stem}", plan.pages[plan.chapters[plan.pages[page].chapter].page].anchor))
        }
        Placement::Definitions if definition.group_label() == "core" => Some(format!("definitions/{stem}")),
        Placement::Definitions => Some(format!("definitions/{stem}-{}", slug(short_group))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::GroupVersion;

    #[test]
    fn anchors_match_the_official_reference() {
        let cases = [
            ("apps", "v1", "Deployment", "deployment-v1-apps"),
            ("", "v1", "Pod", "pod-v1-core"),
            ("events.k8s.io", "v1", "Event", "event-v1-events-k8s-io"),
            ("", "resource", "Quantity", "quantity-resource-core"),
        ];
        for (group, version, name, expected) in cases {
            let definition = Definition {
                name: name.into(),
                group_version: Some(GroupVersion::new(group, version)),
                ..Definition::default()
            };
            assert_eq!(of_type(&definition), expected);
        }
    }

    #[test]
    fn no_name_leaves_the_folder_or_takes_a_reserved_file() {
        let mut issuer = Issuer::new(&[]);
        assert_eq!(issuer.issue(slug("../../etc/passwd"), "a"), "etc-passwd");
        assert!(issuer.issue(slug("Index"), "Index").starts_with("index-"));
        assert!(issuer.issue(slug("…"), "…").starts_with("unnamed-"));
    }
}
