//! One parsed document, and a cursor into it that can name its own place.

use foldhash::{HashMap, HashSet};
use url::Url;

use super::node::{Node, escape_step};
use crate::diagnostic::Place;
use crate::model::Text;

/// A JSON or YAML document, with what references need to know about it.
pub struct Document {
    /// What diagnostics call it.
    pub name: Text,
    pub address: Url,
    /// Boxed, because nodes are known by their address.
    pub root: Box<Node>,
    pub index: Index,
}

/// The identifiers and outward references of a document.
#[derive(Default)]
pub struct Index {
    /// The pointer of each node that has an `$id` or an anchor, by the URL that this gives it.
    pub identified: Vec<(Url, String)>,
    /// The base URL and the pointer of the nearest `$id`, for the nodes below one that hold a reference.
    pub scopes: HashMap<usize, (Url, String)>,
    /// The pointer of the nearest `$recursiveAnchor`, for the nodes below one that refer to `#`.
    pub recursions: HashMap<usize, String>,
    /// The part before `#` of each reference to another document.
    pub outward: Vec<Text>,
}

impl Document {
    pub fn new(name: Text, address: Url, root: Node) -> Self {
        let root = Box::new(root);
        let is_old_schema = root.get("$schema").is_some();
        let mut indexer =
            Indexer { index: Index::default(), address: &address, steps: Vec::new(), anchor: None, is_old_schema };
        indexer.visit(&root, None);
        let index = indexer.index;
        Self { name, address, root, index }
    }

    pub fn top(&self) -> At<'_> {
        At { node: &self.root, document: self }
    }

    /// The file's name without its folder and extensions.
    pub fn stem(&self) -> Text {
        let file = self.address.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let file = percent_encoding::percent_decode_str(file).decode_utf8_lossy();
        let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        stem.strip_suffix(".schema").unwrap_or(stem).into()
    }
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

fn pointer(steps: &[Step]) -> String {
    let written = |step: &Step| match step {
        Step::Key(key) => format!("/{}", escape_step(key)),
        Step::Index(position) => format!("/{position}"),
    };
    steps.iter().map(written).collect()
}

struct Indexer<'a> {
    index: Index,
    address: &'a Url,
    steps: Vec<Step<'a>>,
    /// How many of the steps lead to the nearest `$recursiveAnchor`.
    anchor: Option<usize>,
    /// Draft 4 spells `$id` as `id`, which means something else in other formats.
    is_old_schema: bool,
}

impl<'a> Indexer<'a> {
    fn visit(&mut self, node: &'a Node, scope: Option<&(Url, String)>) {
        let own_scope = self.identify(node, scope);
        let scope = own_scope.as_ref().or(scope);
        let outer_anchor = self.anchor;
        if !self.steps.is_empty() && node.flag("$recursiveAnchor") {
            self.anchor = Some(self.steps.len());
        }
        for (key, child) in node.entries() {
            match (key.as_str(), child) {
                ("$ref" | "$dynamicRef" | "$recursiveRef", Node::String(reference)) => {
                    self.index.scopes.extend(scope.map(|scope| (node.address(), scope.clone())));
                    self.note_outward(reference);
                    let anchor = self.anchor.filter(|_| reference == "#");
                    self.index.recursions.extend(anchor.map(|steps| (node.address(), pointer(&self.steps[..steps]))));
                }
                ("$anchor" | "$dynamicAnchor", Node::String(anchor)) => {
                    let url = scope.map_or(self.address, |(base, _)| base).join(&format!("#{anchor}"));
                    self.index.identified.extend(url.ok().map(|url| (url, pointer(&self.steps))));
                }
                ("discriminator", Node::Object(_)) => {
                    let targets =
                        child.get("mapping").map_or(&[][..], Node::entries).iter().filter_map(|(_, to)| to.as_str());
                    targets.filter(|to| to.contains(['/', '.'])).for_each(|to| self.note_outward(to));
                    self.descend(Step::Key(key), child, scope);
                }
                // Sample data may hold anything.
                ("example" | "default" | "const" | "enum", _) if !self.is_in_map() => {}
                (_, Node::Object(_) | Node::Array(_)) => self.descend(Step::Key(key), child, scope),
                _ => {}
            }
        }
        for (position, child) in node.items().iter().enumerate() {
            self.descend(Step::Index(position), child, scope);
        }
        self.anchor = outer_anchor;
    }

    fn descend(&mut self, step: Step<'a>, child: &'a Node, scope: Option<&(Url, String)>) {
        self.steps.push(step);
        self.visit(child, scope);
        self.steps.pop();
    }

    /// Whether the keys here may be the author's names rather than keywords. At the top of a fragment they may.
    fn is_in_map(&self) -> bool {
        let maps = ["properties", "responses", "definitions", "$defs", "schemas", "parameters", "examples", "headers"];
        self.steps.last().is_none_or(|step| matches!(step, Step::Key(key) if maps.contains(key)))
    }

    fn note_outward(&mut self, reference: &str) {
        if !reference.starts_with('#') {
            self.index.outward.push(reference.split('#').next().unwrap_or_default().into());
        }
    }

    /// Records a node's `$id`, and returns the scope that it opens.
    fn identify(&mut self, node: &Node, scope: Option<&(Url, String)>) -> Option<(Url, String)> {
        let id = node.get("$id").or_else(|| node.get("id").filter(|_| self.is_old_schema))?.as_str()?;
        let mut url = scope.map_or(self.address, |(base, _)| base).join(id).ok()?;
        let is_anchor = url.fragment().is_some_and(|fragment| !fragment.is_empty());
        if !is_anchor {
            url.set_fragment(None);
        }
        self.index.identified.push((url.clone(), pointer(&self.steps)));
        (!is_anchor).then(|| (url, pointer(&self.steps)))
    }
}

/// A node, and the document that it is in.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub node: &'a Node,
    pub document: &'a Document,
}

impl<'a> At<'a> {
    pub fn with(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.with(node))
    }

    pub fn has(self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    /// The node at the end of these keys.
    pub fn dig(self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self, |at, key| at.get(key))
    }

    pub fn text(self, key: &str) -> Text {
        self.node.get(key).map(Node::to_text).unwrap_or_default()
    }

    /// The text under the first of these keys that has one.
    pub fn first_text(self, keys: &[&str]) -> Text {
        keys.iter().map(|key| self.text(key)).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// The items under a key, as text.
    pub fn texts(self, key: &str) -> Vec<Text> {
        self.items_of(key).map(|item| item.node.to_text()).collect()
    }

    pub fn flag(self, key: &str) -> bool {
        self.node.flag(key)
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a Text, Self)> + use<'a> {
        self.node.entries().iter().map(move |(key, node)| (key, self.with(node)))
    }

    pub fn items(self) -> impl Iterator<Item = Self> + use<'a> {
        self.node.items().iter().map(move |node| self.with(node))
    }

    pub fn entries_of(self, key: &str) -> impl Iterator<Item = (&'a Text, Self)> + use<'a> {
        self.get(key).into_iter().flat_map(Self::entries)
    }

    pub fn items_of(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    /// For more than one, use [`places`].
    pub fn place(self) -> Place {
        places(&[self]).remove(0)
    }
}

/// Where each of these nodes is. A node does not know its parent, so their documents are searched, each once.
pub fn places(wanted: &[At]) -> Vec<Place> {
    fn search<'a>(node: &'a Node, steps: &mut Vec<Step<'a>>, pointers: &mut HashMap<usize, String>) {
        if let Some(found) = pointers.get_mut(&node.address()) {
            *found = pointer(steps);
        }
        for (position, child) in node.children().enumerate() {
            steps.push(node.entries().get(position).map_or(Step::Index(position), |(key, _)| Step::Key(key)));
            search(child, steps, pointers);
            steps.pop();
        }
    }
    let mut pointers = wanted.iter().map(|at| (at.node.address(), String::new())).collect();
    let mut searched = HashSet::default();
    for root in wanted.iter().map(|at| &*at.document.root).filter(|root| searched.insert(root.address())) {
        search(root, &mut Vec::new(), &mut pointers);
    }
    wanted.iter().map(|at| Place::pointer(&at.document.name, pointers[&at.node.address()].clone())).collect()
}
