//! Requests and their responses.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DefId, ExternalLink, Keywords, ParamId, Requirement, Schema, Server, Text, record};

record! {
    /// One method on one path.
    pub struct Operation {
        /// The author's name for it, which may be missing or repeated.
        pub id: Text,
        /// In capitals.
        pub method: Text,
        /// For a webhook its name, and for a callback the expression that gives its URL.
        pub path: Text,
        /// Who sends the request.
        pub trigger: Trigger,
        /// A short title.
        pub summary: Text,
        /// The author's words on it.
        pub description: Text,
        /// The names of its tags.
        pub tags: Vec<Text>,
        /// Whether the source marks it deprecated.
        pub deprecated: bool,
        /// Its path's parameters and its own. Form fields are in the body.
        pub parameters: Vec<ParamId>,
        /// What it takes.
        pub body: Option<Body>,
        /// In the order of the source.
        pub responses: Vec<Response>,
        /// Any one of these lets a caller in. Inherited ones are filled in.
        pub security: Vec<Requirement>,
        /// Where it is served. Inherited ones are filled in.
        pub servers: Vec<Server>,
        /// The author's own samples.
        pub code_samples: Vec<CodeSample>,
        /// Further reading.
        pub links: Vec<ExternalLink>,
        /// The `x-` keys that mean nothing to apiref, kept so that they can be shown.
        pub extensions: Keywords,
        /// Set for an operation on a Kubernetes kind.
        pub owner: Option<Owner>,
        /// Whether it is in no source, but follows from a CustomResourceDefinition.
        pub derived: bool,
        /// The file that it was read from, for diagnostics. Never published.
        #[serde(skip)]
        pub origin: Text,
    }
}

impl Operation {
    /// The forms of its body and of its responses.
    pub fn contents_mut(&mut self) -> impl Iterator<Item = &mut Content> {
        let taken = self.body.iter_mut().flat_map(|body| &mut body.contents);
        taken.chain(self.responses.iter_mut().flat_map(|response| &mut response.contents))
    }

    /// The schemas of its body and its responses.
    pub fn schemas_mut(&mut self) -> impl Iterator<Item = &mut Schema> {
        self.contents_mut().filter_map(|content| content.schema.as_mut())
    }

    /// Its parameters and the headers of its responses.
    pub fn parameters_mut(&mut self) -> impl Iterator<Item = &mut ParamId> {
        self.parameters.iter_mut().chain(self.responses.iter_mut().flat_map(|response| &mut response.headers))
    }
}

/// Who sends an operation's request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Trigger {
    /// The client.
    #[default]
    Client,
    /// The API, of its own accord.
    Webhook,
    /// The API, some time after another operation, which it follows in the list.
    Callback {
        /// The author's name for the callback.
        name: Text,
        /// The method and path of that other operation, as `POST /orders`.
        after: Text,
    },
}

/// The kind that an operation works on, and how.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Owner {
    /// For a subresource this is its parent: `Deployment`, not `Scale`.
    pub kind: DefId,
    /// What it does.
    pub action: Action,
    /// The rest of the path after the object's name, such as `status` or `proxy/{path}`.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub subresource: Text,
}

/// What an operation does to a kind, in the order in which readers expect them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "title_case")]
#[allow(missing_docs, reason = "each is the Kubernetes verb of its name")]
pub enum Action {
    Create,
    Patch,
    Replace,
    Delete,
    DeleteCollection,
    Read,
    List,
    ListAllNamespaces,
    Watch,
    WatchList,
    WatchListAllNamespaces,
    /// Opens a stream or a proxy, with any method.
    Connect,
}

record! {
    /// A value outside the body of a request or a response.
    pub struct Parameter {
        /// Its name.
        pub name: Text,
        /// Where it goes.
        pub location: Location,
        /// Whether it must be given.
        pub required: bool,
        /// Its shape, with the parameter's description, examples, deprecation and `style`.
        pub schema: Schema,
    }
}

/// Where a parameter goes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is the part of a request of its name")]
pub enum Location {
    Path,
    #[default]
    Query,
    Header,
    Cookie,
}

record! {
    /// The body of a request.
    pub struct Body {
        /// The author's words on it.
        pub description: Text,
        /// Whether it must be given.
        pub required: bool,
        /// The forms that it can take.
        pub contents: Vec<Content>,
    }
}

record! {
    /// One form of a body, for all the media types that share it.
    pub struct Content {
        /// Such as `application/json`. May be empty.
        pub media_types: Vec<Text>,
        /// Its shape. The encoding of a form's field is among that field's keywords.
        pub schema: Option<Schema>,
        /// The author's own.
        pub examples: Vec<Example>,
    }
}

record! {
    /// An example that the author gives for a body.
    pub struct Example {
        /// Its summary, or else its key.
        pub name: Text,
        /// The author's words on it.
        pub description: Text,
        /// Missing for one that is kept elsewhere.
        pub value: Option<Value>,
    }
}

record! {
    /// One outcome of an operation.
    pub struct Response {
        /// A code, a range such as `4XX`, or `default`.
        pub status: Text,
        /// The author's words on it.
        pub description: Text,
        /// The headers that come with it.
        pub headers: Vec<ParamId>,
        /// Empty when it has no body.
        pub contents: Vec<Content>,
        /// The operations that can follow it.
        pub links: Vec<ResponseLink>,
    }
}

record! {
    /// An operation that can follow a response.
    pub struct ResponseLink {
        /// The author's name for the link.
        pub name: Text,
        /// The id of that operation, or the reference to it.
        pub operation: Text,
        /// The author's words on it.
        pub description: Text,
        /// What to pass: each parameter's name, or `body`, and the expression that gives it.
        pub arguments: Vec<(Text, Text)>,
    }
}

record! {
    /// A request in the author's own code.
    pub struct CodeSample {
        /// The name of its language.
        pub language: Text,
        /// What to call it, if not by its language.
        pub label: Text,
        /// The code.
        pub source: Text,
    }
}
