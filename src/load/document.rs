//! One parsed document, and a cursor into it that can name its own place.

use std::sync::OnceLock;

use foldhash::HashMap;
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
    /// Each node's parent and its position there. Made for the first diagnostic.
    parents: OnceLock<HashMap<usize, (usize, usize)>>,
}

/// The identifiers and outward references of a document.
#[derive(Default)]
pub struct Index {
    /// The pointer of each node that has an `$id` or an anchor, by the URL that this gives it.
    pub identified: Vec<(Url, String)>,
    /// The base URL and the pointer of the nearest `$id`, for the nodes below one that hold a reference.
    pub scopes: HashMap<usize, (Url, String)>,
    /// The part before `#` of each reference to another document.
    pub outward: Vec<Text>,
}

impl Document {
    pub fn new(name: Text, address: Url, root: Node) -> Self {
        let root = Box::new(root);
        let is_old_schema = root.get("$schema").is_some();
        let mut indexer = Indexer { index: Index::default(), address: &address, steps: Vec::new(), is_old_schema };
        indexer.visit(&root, None);
        let index = indexer.index;
        Self { name, address, root, index, parents: OnceLock::new() }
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

    /// Each step of the pointer to a node, with the node that it leads to.
    fn path_to(&self, node: &Node) -> Vec<(String, &Node)> {
        fn record(node: &Node, parents: &mut HashMap<usize, (usize, usize)>) {
            for (position, child) in node.children().enumerate() {
                parents.insert(child.address(), (node.address(), position));
                record(child, parents);
            }
        }
        let parents = self.parents.get_or_init(|| {
            let mut parents = HashMap::default();
            record(&self.root, &mut parents);
            parents
        });
        let upwards: Vec<_> =
            std::iter::successors(parents.get(&node.address()), |(parent, _)| parents.get(parent)).collect();
        let mut at = &*self.root;
        let descend = |&(_, position): &(usize, usize)| {
            let entry = at.entries().get(position);
            at = entry.map_or_else(|| &at.items()[position], |(_, child)| child);
            (entry.map_or_else(|| position.to_string(), |(key, _)| escape_step(key)), at)
        };
        upwards.into_iter().rev().map(descend).collect()
    }
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

struct Indexer<'a> {
    index: Index,
    address: &'a Url,
    steps: Vec<Step<'a>>,
    /// Draft 4 spells `$id` as `id`, which means something else in other formats.
    is_old_schema: bool,
}

impl<'a> Indexer<'a> {
    fn visit(&mut self, node: &'a Node, scope: Option<&(Url, String)>) {
        let own_scope = self.identify(node, scope);
        let scope = own_scope.as_ref().or(scope);
        for (key, child) in node.entries() {
            match (key.as_str(), child) {
                ("$ref" | "$dynamicRef" | "$recursiveRef", Node::String(reference)) => {
                    self.index.scopes.extend(scope.map(|scope| (node.address(), scope.clone())));
                    self.note_outward(reference);
                }
                ("$anchor" | "$dynamicAnchor", Node::String(anchor)) => {
                    let url = scope.map_or(self.address, |(base, _)| base).join(&format!("#{anchor}"));
                    self.index.identified.extend(url.ok().map(|url| (url, self.pointer())));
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
        self.index.identified.push((url.clone(), self.pointer()));
        (!is_anchor).then(|| (url, self.pointer()))
    }

    fn pointer(&self) -> String {
        let written = |step: &Step| match step {
            Step::Key(key) => format!("/{}", escape_step(key)),
            Step::Index(position) => format!("/{position}"),
        };
        self.steps.iter().map(written).collect()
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

    /// Swagger 1.2 writes its flags as strings.
    pub fn flag(self, key: &str) -> bool {
        self.node.get(key).is_some_and(|node| *node == Node::Bool(true) || node.as_str() == Some("true"))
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

    pub fn place(self) -> Place {
        let steps = self.document.path_to(self.node).into_iter().map(|(step, _)| format!("/{step}"));
        Place::pointer(&self.document.name, steps.collect::<String>())
    }

    /// This node and those around it, the nearest first, without the document's top.
    pub fn and_ancestors(self) -> impl Iterator<Item = Self> + use<'a> {
        self.document.path_to(self.node).into_iter().rev().map(move |(_, node)| self.with(node))
    }
}
