//! What an API consists of, whichever format described it.
//!
//! Definitions refer to each other by [`DefId`], so a recursive schema needs no special case.
//! Nothing here knows about formats or pages. Text is kept as its author wrote it, and an empty
//! [`Text`] means "not given". These types, serialised, are `api.json`.

mod definition;
mod flat;
mod keyword;
mod label;
mod literal;
mod operation;
mod schema;
mod service;
mod version;

use std::ops::{Index, IndexMut};

pub use definition::*;
pub use flat::*;
pub use keyword::*;
pub use label::*;
pub use literal::*;
pub use operation::*;
pub use schema::*;
use serde::{Deserialize, Serialize};
pub use service::*;
pub use version::*;

/// A string that is cheap to clone.
pub type Text = ecow::EcoString;

/// The parts as one text. Formatting them takes several times as long.
pub(crate) fn concat<const N: usize>(parts: [&str; N]) -> Text {
    let mut whole = Text::with_capacity(parts.iter().map(|part| part.len()).sum());
    whole.extend(parts);
    whole
}

/// The deepest nesting that is read, and the longest chain of references that is followed.
pub const MAX_DEPTH: usize = 128;

/// One release of an API.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Api {
    /// One for each input that says something of its own about itself.
    #[serde(skip_serializing_if = "is_default")]
    pub infos: Vec<Info>,
    /// Every server that an input names for all its operations.
    #[serde(skip_serializing_if = "is_default")]
    pub servers: Vec<Server>,
    /// The ways to authenticate.
    #[serde(skip_serializing_if = "is_default")]
    pub security_schemes: Vec<SecurityScheme>,
    /// In the author's order.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<Tag>,
    /// Indexed by [`DefId`].
    pub definitions: Vec<Definition>,
    /// Indexed by [`ParamId`]. Operations share those that are the same.
    pub parameters: Vec<Parameter>,
    /// Indexed by [`OpId`], in the order of the source.
    pub operations: Vec<Operation>,
}

macro_rules! id_type {
    ($(#[$doc:meta])* $id:ident, $item:ty, $list:ident, $iter:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub usize);

        impl Index<$id> for Api {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Api {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }

        impl Api {
            /// Each one with its id.
            pub fn $iter(&self) -> impl Iterator<Item = ($id, &$item)> {
                self.$list.iter().enumerate().map(|(index, item)| ($id(index), item))
            }
        }
    };
}

id_type! {
    /// A definition's place in its API. Not stable between builds, so never part of a URL.
    DefId, Definition, definitions, each_definition
}
id_type! {
    /// A parameter's place in its API.
    ParamId, Parameter, parameters, each_parameter
}
id_type! {
    /// An operation's place in its API.
    OpId, Operation, operations, each_operation
}

impl Api {
    /// The definitions that are Kubernetes kinds.
    pub fn kinds(&self) -> impl Iterator<Item = (DefId, &Definition)> {
        self.each_definition().filter(|(_, definition)| definition.kind.is_some())
    }

    /// The schemas that an operation takes: its parameters' and its body's.
    pub fn request_schemas<'a>(&'a self, operation: &'a Operation) -> impl Iterator<Item = &'a Schema> {
        let parameters = operation.parameters.iter().map(|id| &self[*id].schema);
        let contents = operation.body.iter().flat_map(|body| &body.contents);
        parameters.chain(contents.filter_map(|content| content.schema.as_ref()))
    }

    /// The schemas that an operation returns: its responses' and their headers'.
    pub fn response_schemas<'a>(&'a self, operation: &'a Operation) -> impl Iterator<Item = &'a Schema> {
        operation.responses.iter().flat_map(|response| {
            let headers = response.headers.iter().map(|id| &self[*id].schema);
            headers.chain(response.contents.iter().filter_map(|content| content.schema.as_ref()))
        })
    }

    /// Every outermost schema: of definitions, parameters, bodies and responses.
    pub fn schemas_mut(&mut self) -> impl Iterator<Item = &mut Schema> {
        let definitions = self.definitions.iter_mut().map(|definition| &mut definition.schema);
        let parameters = self.parameters.iter_mut().map(|parameter| &mut parameter.schema);
        definitions.chain(parameters).chain(self.operations.iter_mut().flat_map(Operation::schemas_mut))
    }
}

/// Keeps `api.json` to what was said.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a plain record whose fields are left out of `api.json` when they hold their default.
macro_rules! record {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$attribute:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$attribute])* #[serde(skip_serializing_if = "super::is_default")] pub $field: $type,)*
        }
    };
}
use record;
