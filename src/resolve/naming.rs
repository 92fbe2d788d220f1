//! Names for recovered types. A name follows from where the type is used, never from what it holds,
//! so it stays the same while fields come and go.

use ecow::eco_format;
use foldhash::HashSet;
use heck::ToPascalCase;

use crate::model::{Api, DefId, Text};

/// One place where an anonymous object stands.
pub struct Sighting {
    pub kind: DefId,
    pub path: Vec<Text>,
    /// Whether it is an item or a map's value, whose description is its Go type's rather than a field's.
    pub is_member: bool,
    pub description: Text,
}

impl Sighting {
    /// The name of its Go type, if its description starts with that, as Go comments do.
    pub fn stated_name(&self) -> Option<&str> {
        let mut words = self.description.split_whitespace();
        let (first, verb) = (words.next()?, words.next()?);
        let is_compound =
            first.bytes().filter(u8::is_ascii_uppercase).count() > 1 && first.bytes().any(|b| b.is_ascii_lowercase());
        let is_identifier =
            first.starts_with(|c: char| c.is_ascii_uppercase()) && first.bytes().all(|b| b.is_ascii_alphanumeric());
        let is_other_word = || !first.eq_ignore_ascii_case(self.path.last().map_or("", Text::as_str));
        (self.is_member && is_identifier && is_compound && verb.ends_with('s') && is_other_word()).then_some(first)
    }

    /// Its field's name as a type's, in the description's spelling where that knows the acronyms.
    fn word(&self) -> String {
        let field = self.path.last().map_or("", Text::as_str);
        let first = self.description.split_whitespace().next().filter(|first| first.eq_ignore_ascii_case(field));
        let word = capitalised(first.unwrap_or(field));
        if self.is_member { singular(&word) } else { word }
    }

    /// The names of the fields above it that say something, the nearest last.
    fn ancestors(&self) -> impl DoubleEndedIterator<Item = String> {
        self.path[..self.path.len() - 1].iter().filter(|name| *name != "spec").map(|name| singular(&capitalised(name)))
    }
}

/// What a type's uses say about it, unless each says something of its own.
pub fn description(sightings: &[Sighting]) -> Text {
    let of_member = sightings.iter().find(|seen| seen.is_member && !seen.description.is_empty());
    let is_agreed = sightings.iter().all(|seen| seen.description == sightings[0].description);
    of_member.or(sightings.first().filter(|_| is_agreed)).map(|seen| seen.description.clone()).unwrap_or_default()
}

/// Gives each type the first of its candidate names that is free. Those nearer the top of a kind choose first.
pub fn name_types(api: &mut Api, mut types: Vec<(DefId, Vec<Sighting>)>) {
    types.sort_by_cached_key(|(_, seen)| (seen[0].path.len(), api[seen[0].kind].name.clone(), seen[0].path.clone()));
    let key = |id: DefId, name: &str| (api[id].group_version.clone(), name.to_lowercase());
    let mut taken: HashSet<_> = api.each_definition().map(|(id, definition)| key(id, &definition.name)).collect();
    let mut names = Vec::new();
    for (id, sightings) in &types {
        let candidates = candidates(api, sightings);
        let longest = candidates.last().cloned().unwrap_or_default();
        let mut all = candidates.into_iter().chain((2..).map(|number| format!("{longest}{number}")));
        names.extend(all.find(|name| taken.insert(key(*id, name))));
    }
    for ((id, sightings), name) in types.into_iter().zip(names) {
        let home = &api[sightings[0].kind];
        api[id].full_name = eco_format!("{}{name}", home.full_name.trim_end_matches(home.name.as_str()));
        api[id].name = name.into();
    }
}

/// From the shortest to one that spells out the whole path.
fn candidates(api: &Api, sightings: &[Sighting]) -> Vec<String> {
    let first = &sightings[0];
    let kind = api[first.kind].name.as_str();
    let stated = sightings.iter().find_map(Sighting::stated_name);
    let word = stated.map_or_else(|| shared_word(sightings), str::to_owned);
    let parent_of = |seen: &Sighting| seen.ancestors().next_back().unwrap_or_else(|| api[seen.kind].name.to_string());
    let parent = parent_of(first);
    let prefixed = |prefix: &str| if word.starts_with(prefix) { word.clone() } else { format!("{prefix}{word}") };
    let is_top = first.path.len() == 1 && stated.is_none();
    // One plain word, such as `Config`, says too little on its own.
    let is_compound = word.chars().skip(1).any(char::is_uppercase) && word.chars().any(char::is_lowercase);
    let has_one_parent = sightings.iter().all(|seen| parent_of(seen) == parent);
    let mut names = Vec::new();
    if !is_top && (is_compound || !has_one_parent) {
        names.push(word.clone());
    }
    // To be named after one parent would mislead under the others.
    if !has_one_parent && !is_top {
        names.push(prefixed(if sightings.iter().all(|seen| seen.kind == first.kind) { kind } else { "Shared" }));
    }
    names.push(prefixed(&parent));
    names.push(if parent == kind { prefixed(&format!("{kind}Spec")) } else { prefixed(&format!("{kind}{parent}")) });
    names.push(format!("{kind}{}{word}", first.ancestors().collect::<String>()));
    names
}

/// The fields' name. Where they have several, their common ending or else the two most used: `CaOrCert`.
fn shared_word(sightings: &[Sighting]) -> String {
    let mut words: Vec<String> = sightings.iter().map(Sighting::word).collect();
    words.sort_by_key(|word| word.to_lowercase());
    let mut by_use: Vec<&[String]> = words.chunk_by(|a, b| a.eq_ignore_ascii_case(b)).collect();
    by_use.sort_by_key(|same| std::cmp::Reverse(same.len()));
    let commonest = &by_use[0][0];
    let endings = commonest.char_indices().filter(|(_, c)| c.is_uppercase()).map(|(at, _)| &commonest[at..]);
    let is_shared = |ending: &&str| by_use.iter().all(|same| same[0].to_lowercase().ends_with(&ending.to_lowercase()));
    match (endings.into_iter().find(is_shared), &by_use[..]) {
        (_, [_]) => commonest.clone(),
        (Some(ending), _) if ending.len() > 3 => ending.to_owned(),
        // A name of several words says enough, and joined to another would only mislead.
        _ if commonest.chars().skip(1).any(char::is_uppercase) && by_use[0].len() > by_use[1].len() => {
            commonest.clone()
        }
        _ => format!("{commonest}Or{}", by_use[1][0]),
    }
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) if name.chars().all(char::is_alphanumeric) => first.to_uppercase().chain(letters).collect(),
        _ => name.to_pascal_case(),
    }
}

fn singular(word: &str) -> String {
    let endings =
        [("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("iases", "ias"), ("uses", "us")];
    let by_ending = endings.iter().find_map(|(plural, one)| Some(format!("{}{one}", word.strip_suffix(plural)?)));
    let is_no_plural =
        ["ss", "us", "is", "Tls", "Dns", "Aws", "os", "ics", "etes"].iter().any(|end| word.ends_with(end));
    by_ending.unwrap_or_else(|| {
        word.strip_suffix('s').filter(|one| one.len() > 2 && !is_no_plural).unwrap_or(word).to_owned()
    })
}
