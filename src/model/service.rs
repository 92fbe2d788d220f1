//! What an API says about itself: its name, servers, authentication and tags.

use serde::{Deserialize, Serialize};

use super::{Keywords, Text, record};

record! {
    /// What one input says about itself.
    pub struct Info {
        /// The API's name.
        pub title: Text,
        /// The API's release.
        pub version: Text,
        /// The author's introduction.
        pub description: Text,
        /// Contact, licence, terms and further reading.
        pub links: Vec<ExternalLink>,
    }
}

record! {
    /// A pointer to something outside the reference. The URL is unchecked, and may be missing.
    pub struct ExternalLink {
        /// What it is to the API, such as `Licence`.
        pub relation: Text,
        /// What to call it.
        pub label: Text,
        /// Where it is.
        pub url: Text,
    }
}

record! {
    /// Where an API is served.
    pub struct Server {
        /// May be relative, and may hold `{variables}`.
        pub url: Text,
        /// The author's words on it.
        pub description: Text,
        /// The variables in the URL.
        pub variables: Vec<ServerVariable>,
    }
}

record! {
    /// A part of a server's URL that callers choose.
    pub struct ServerVariable {
        /// Its name between the braces.
        pub name: Text,
        /// Its value unless another is chosen.
        pub default: Text,
        /// The values to choose from, if they are fixed.
        pub choices: Vec<Text>,
        /// The author's words on it.
        pub description: Text,
    }
}

record! {
    /// A way to authenticate.
    pub struct SecurityScheme {
        /// What requirements call it.
        pub name: Text,
        /// How the credential is sent.
        pub method: Authentication,
        /// The author's words on it.
        pub description: Text,
        /// For OAuth 2, the ways to get a token.
        pub flows: Vec<Flow>,
        /// The rest, such as `bearerFormat` and `openIdConnectUrl`.
        pub details: Keywords,
    }
}

/// How a credential is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Authentication {
    /// In the `Authorization` header, under this scheme, in lower case: `basic`, `bearer`.
    Http(Text),
    /// As a parameter.
    ApiKey {
        /// The parameter's name.
        name: Text,
        /// Where it goes.
        location: super::Location,
    },
    /// As a bearer token from an OAuth 2 flow.
    Oauth2,
    /// As a bearer token from an OpenID Connect provider.
    OpenIdConnect,
    /// As a client certificate.
    MutualTls,
    /// The source does not say, or says something that no standard knows.
    #[default]
    Unknown,
}

record! {
    /// A way to get an OAuth 2 token.
    pub struct Flow {
        /// Such as `authorizationCode`.
        pub name: Text,
        /// Each endpoint's key, such as `tokenUrl`, and its URL.
        pub urls: Vec<(Text, Text)>,
        /// Each scope and its description.
        pub scopes: Vec<(Text, Text)>,
    }
}

/// The schemes that a caller needs together, each with its scopes. None at all lets anyone in.
pub type Requirement = Vec<(Text, Vec<Text>)>;

record! {
    /// A subject that operations are filed under.
    pub struct Tag {
        /// What operations call it.
        pub name: Text,
        /// What readers should see, if not the name.
        pub title: Text,
        /// The author's words on it.
        pub description: Text,
        /// The heading that it stands under, if tags are grouped.
        pub group: Text,
        /// Further reading.
        pub links: Vec<ExternalLink>,
    }
}
