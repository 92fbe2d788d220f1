//! A parsed JSON or YAML document.
//!
//! `serde_json::Value` would do, but it hashes every key and copies every string. Here an object is a
//! plain list, and the model shares its strings.

use std::fmt;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use crate::model::{Text, unquoted};

/// One value of a document.
#[derive(Debug, PartialEq)]
pub enum Node {
    Null,
    Bool(bool),
    Number(Number),
    String(Text),
    Array(Box<[Node]>),
    Object(Box<[(Text, Node)]>),
}

impl Node {
    /// The value under a key, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, node)| node).filter(|node| **node != Self::Null)
    }

    /// Swagger 1.2 writes its flags as strings.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| *node == Self::Bool(true) || node.as_str() == Some("true"))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Self::Object(entries) = self else { return None };
        entries.iter_mut().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    pub fn entries(&self) -> &[(Text, Node)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// The values of an object, or the items of an array.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.entries().iter().map(|(_, child)| child).chain(self.items())
    }

    pub fn has_children(&self) -> bool {
        self.children().next().is_some()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    /// As text, whatever it is: YAML authors leave `2.0` and `true` unquoted where text is wanted.
    pub fn to_text(&self) -> Text {
        match self {
            Self::Null => Text::new(),
            Self::String(text) => text.clone(),
            other => unquoted(&other.to_value()).into(),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(number.clone()),
            Self::String(text) => Value::String(text.as_str().to_owned()),
            Self::Array(items) => items.iter().map(Self::to_value).collect(),
            Self::Object(entries) => entries.iter().map(|(key, node)| (key.as_str(), node.to_value())).collect(),
        }
    }

    /// Identifies the node for as long as its document lives.
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Lets the last of each repeated key stand. Returns the pointers of those whose earlier value was different.
    pub fn drop_repeated_keys(&mut self) -> Vec<String> {
        let descend = |step: &dyn fmt::Display, child: &mut Node| {
            let mut pointers = child.drop_repeated_keys();
            pointers.iter_mut().for_each(|below| *below = format!("/{}{below}", escape_step(&step.to_string())));
            pointers
        };
        let mut pointers = Vec::new();
        match self {
            Self::Array(items) => {
                items.iter_mut().enumerate().for_each(|(index, item)| pointers.append(&mut descend(&index, item)));
            }
            Self::Object(entries) if entries.len() > 24 => {
                pointers =
                    entries.par_iter_mut().with_min_len(32).flat_map_iter(|(key, child)| descend(key, child)).collect();
                *entries = keep_last(std::mem::take(entries), &mut pointers);
            }
            Self::Object(entries) => {
                entries.iter_mut().for_each(|(key, child)| pointers.append(&mut descend(key, child)));
                if (1..entries.len()).any(|at| entries[..at].iter().any(|(key, _)| *key == entries[at].0)) {
                    *entries = keep_last(std::mem::take(entries), &mut pointers);
                }
            }
            _ => {}
        }
        pointers
    }
}

fn keep_last(entries: Box<[(Text, Node)]>, replaced: &mut Vec<String>) -> Box<[(Text, Node)]> {
    let mut places = HashMap::default();
    let mut kept: Vec<(Text, Node)> = Vec::with_capacity(entries.len());
    for (key, node) in entries {
        let at = *places.entry(key.clone()).or_insert(kept.len());
        if at == kept.len() {
            kept.push((key, node));
        } else if kept[at].1 != node {
            replaced.push(format!("/{}", escape_step(&key)));
            kept[at].1 = node;
        }
    }
    kept.into()
}

/// A key as a step of a JSON pointer.
pub fn escape_step(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        Ok(Node::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        Ok(Node::Number(number.into()))
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        // YAML has infinities, and JSON has none.
        Ok(Number::from_f64(number).map_or_else(|| Node::String(number.to_string().into()), Node::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Node::Array(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = access.next_entry()? {
            entries.push(entry);
        }
        Ok(Node::Object(entries.into()))
    }
}
