//! The shape of a value.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DefId, Keyword, Keywords, Text, record};

record! {
    /// What a value may be. All that is set applies at once, as in JSON Schema.
    ///
    /// The inline members of an `allOf` are merged in; the named ones are [`refs`](Self::refs).
    /// [`Api::flatten`](super::Api::flatten) gives the two together.
    pub struct Schema {
        /// The definitions that the value must also match: its `$ref`, and those in its `allOf`.
        pub refs: Vec<Reference>,
        /// The value is of one of these; empty when not said. Nullable adds [`Type::Null`].
        pub types: Vec<Type>,
        /// Such as `int64` or `date-time`.
        pub format: Text,
        /// A short label.
        pub title: Text,
        /// The author's words on it.
        pub description: Text,
        /// In the order of the source.
        pub fields: Vec<Field>,
        /// The names that must be present, which may be those of inherited fields.
        pub required: Vec<Text>,
        /// The items of an array.
        pub items: Option<Box<Schema>>,
        /// The values of a map: of the keys that no field or pattern describes.
        pub values: Option<Box<Schema>>,
        /// Every other schema inside it.
        pub parts: Vec<Part>,
        /// Defaults, limits and the like.
        pub keywords: Keywords,
        /// CEL rules that the value must pass.
        pub rules: Vec<Rule>,
    }
}

/// The target of a `$ref`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reference {
    /// A definition of this API.
    To(DefId),
    /// Nothing that could be found; this is how the source spelled it.
    Unresolved(Text),
}

/// A JSON type.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is the type of its name")]
pub enum Type {
    Object,
    Array,
    Integer,
    Number,
    String,
    Boolean,
    Null,
}

record! {
    /// A named member of an object.
    pub struct Field {
        /// Its key.
        pub name: Text,
        /// Its shape and its description.
        pub schema: Schema,
    }
}

/// Schemas that have one role in another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part {
    /// What they are to the schema that holds them.
    pub role: Role,
    /// One, unless the role says otherwise.
    pub schemas: Vec<Schema>,
}

/// What the schemas of a [`Part`] are to the schema that holds them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Applies too. Left from an `allOf` whose members set one constraint in two ways.
    Also,
    /// Exactly one of several applies.
    OneOf,
    /// At least one of several applies.
    AnyOf,
    /// Several that extend this one, told apart by its discriminator.
    Subtypes,
    /// Must not apply.
    Not,
    /// The condition for the `Then` and `Else` that follow it.
    If,
    /// Applies when the `If` before it does.
    Then,
    /// Applies when the `If` before it does not.
    Else,
    /// Applies when the field of this name is present.
    Dependent(Text),
    /// The values of the keys that match this pattern.
    Pattern(Text),
    /// The keys of the object.
    Keys,
    /// Several: the first items of the array, by position.
    Tuple,
    /// At least one item of the array.
    Contains,
    /// What the string holds once it is decoded.
    Content,
}

record! {
    /// A validation rule in the Common Expression Language.
    pub struct Rule {
        /// The expression that must hold.
        pub rule: Text,
        /// What the server says when it does not.
        pub message: Text,
        /// The rest, such as `messageExpression` and `fieldPath`.
        pub options: Keywords,
    }
}

impl Schema {
    /// A schema that is only a reference.
    pub fn to(id: DefId) -> Self {
        Self { refs: vec![Reference::To(id)], ..Self::default() }
    }

    /// A schema that is only a type.
    pub fn of(value_type: Type) -> Self {
        Self { types: vec![value_type], ..Self::default() }
    }

    /// The definitions in [`refs`](Self::refs).
    pub fn targets(&self) -> impl Iterator<Item = DefId> {
        self.refs.iter().filter_map(|reference| match reference {
            Reference::To(id) => Some(*id),
            Reference::Unresolved(_) => None,
        })
    }

    /// The definition that this schema stands for, when it names one and adds no field to it.
    pub fn target(&self) -> Option<DefId> {
        match self.refs[..] {
            [Reference::To(id)] if self.fields.is_empty() => Some(id),
            _ => None,
        }
    }

    /// The schema of its values, if it is a map. An object with fields is no map.
    pub fn map_values(&self) -> Option<&Schema> {
        self.values.as_deref().filter(|_| self.fields.is_empty())
    }

    /// The schema of a list's items or of a map's values.
    pub fn member(&self) -> Option<&Schema> {
        self.items.as_deref().or(self.map_values())
    }

    /// It, its [`member`](Self::member), the member of that, and so on.
    pub fn levels(&self) -> impl Iterator<Item = &Schema> {
        std::iter::successors(Some(self), |level| level.member())
    }

    /// The definition that it is, or is a list or a map of.
    pub fn held_type(&self) -> Option<DefId> {
        self.levels().find_map(Self::target)
    }

    /// Its own field of that name.
    pub fn field(&self, name: &str) -> Option<&Schema> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.schema)
    }

    /// The value of one of its own keywords.
    pub fn keyword(&self, keyword: &Keyword) -> Option<&Value> {
        self.keywords.get(keyword)
    }

    /// Whether one of its own keywords is `true`.
    pub fn flag(&self, keyword: &Keyword) -> bool {
        self.keyword(keyword) == Some(&Value::Bool(true))
    }

    /// Whether the source marks it deprecated, by keyword or in its description.
    pub fn is_deprecated(&self) -> bool {
        self.flag(&Keyword::Deprecated) || announces_deprecation(&self.description)
    }

    /// The schemas directly inside it.
    pub fn children(&self) -> impl Iterator<Item = &Schema> {
        let fields = self.fields.iter().map(|field| &field.schema);
        let parts = self.parts.iter().flat_map(|part| &part.schemas);
        fields.chain(self.items.as_deref()).chain(self.values.as_deref()).chain(parts)
    }

    /// The schemas directly inside it.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Schema> {
        let fields = self.fields.iter_mut().map(|field| &mut field.schema);
        let parts = self.parts.iter_mut().flat_map(|part| &mut part.schemas);
        fields.chain(self.items.as_deref_mut()).chain(self.values.as_deref_mut()).chain(parts)
    }

    /// Visits it and every schema inside it. References are not followed.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Schema)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    /// Visits it and every schema inside it. References are not followed.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Schema)) {
        visit(self);
        self.children_mut().for_each(|child| child.walk_mut(visit));
    }

    /// Points every reference in it, at any depth, at what `new_id` gives.
    pub fn retarget(&mut self, new_id: &impl Fn(DefId) -> DefId) {
        self.walk_mut(&mut |schema| {
            for reference in &mut schema.refs {
                if let Reference::To(id) = reference {
                    *id = new_id(*id);
                }
            }
        });
    }

    /// Makes this the schema of values that match both. Where the two say different things
    /// that are no constraints, such as a default, this one's stands.
    pub fn absorb(&mut self, other: Schema) {
        extend_distinct(&mut self.refs, other.refs);
        extend_distinct(&mut self.required, other.required);
        extend_distinct(&mut self.rules, other.rules);
        self.absorb_types(other.types);
        self.absorb_fields(other.fields);
        self.parts.extend(other.parts);
        for (own, theirs) in [(&mut self.format, other.format), (&mut self.title, other.title)] {
            if own.is_empty() {
                *own = theirs;
            }
        }
        if self.description.is_empty() {
            self.description = other.description;
        } else if !self.description.contains(other.description.as_str()) {
            self.description = ecow::eco_format!("{}\n\n{}", self.description, other.description);
        }
        for (own, theirs) in [(&mut self.items, other.items), (&mut self.values, other.values)] {
            match (own.as_mut(), theirs) {
                (Some(own), Some(theirs)) => own.absorb(*theirs),
                (None, theirs) => *own = theirs,
                (Some(_), None) => {}
            }
        }
        self.absorb_keywords(other.keywords);
    }

    fn absorb_types(&mut self, theirs: Vec<Type>) {
        let allows = |types: &[Type], wanted: Type| {
            types.contains(&wanted) || (wanted == Type::Integer && types.contains(&Type::Number))
        };
        let mut both = self.types.clone();
        extend_distinct(&mut both, theirs.clone());
        // A wrapper that is nullable means it, whatever its members say.
        let shared = |t: &Type| allows(&self.types, *t) && (allows(&theirs, *t) || *t == Type::Null);
        if both.iter().any(|t| *t != Type::Null && shared(t)) {
            both.retain(shared);
        }
        self.types = both;
    }

    fn absorb_fields(&mut self, theirs: Vec<Field>) {
        if theirs.is_empty() {
            return;
        }
        let own: HashMap<Text, usize> = self.fields.iter().enumerate().map(|(at, f)| (f.name.clone(), at)).collect();
        for field in theirs {
            match own.get(&field.name) {
                Some(&at) => self.fields[at].schema.absorb(field.schema),
                None => self.fields.push(field),
            }
        }
    }

    fn absorb_keywords(&mut self, theirs: Keywords) {
        let mut also = Schema::default();
        for (keyword, value) in theirs {
            match self.keywords.get(&keyword) {
                None => self.keywords.set(keyword, value),
                Some(own) if *own != value && keyword.is_constraint() => also.keywords.set(keyword, value),
                Some(_) => {}
            }
        }
        if !also.keywords.is_empty() {
            self.parts.push(Part { role: Role::Also, schemas: vec![also] });
        }
    }
}

fn extend_distinct<T: Eq + std::hash::Hash>(own: &mut Vec<T>, mut theirs: Vec<T>) {
    if !own.is_empty() && !theirs.is_empty() {
        let known: HashSet<&T> = own.iter().collect();
        theirs.retain(|item| !known.contains(item));
    }
    own.append(&mut theirs);
}

/// Whether a description follows Go's convention for deprecation, which is all that Kubernetes' specs have.
pub fn announces_deprecation(description: &str) -> bool {
    let starts_a_sentence = |at: usize| {
        let before = description[..at].trim_end_matches([' ', '*']);
        // In a list it is about that item, such as one value of an enum.
        let is_in_list = before.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with("- "));
        !is_in_list && (before.is_empty() || before.ends_with(['.', '\n', ')']))
    };
    memchr::memchr_iter(b'D', description.as_bytes()).any(|at| {
        let rest = &description[at..];
        let after = rest.strip_prefix("Deprecated").or_else(|| rest.strip_prefix("DEPRECATED"));
        let ends_there =
            |after: &str| after.is_empty() || after.starts_with([':', '.', ',', '*']) || after.starts_with(" -");
        after.is_some_and(ends_there) && starts_a_sentence(at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_announcement_counts_as_deprecation() {
        let cases = [
            ("Deprecated: use `size`.", true),
            ("The port. DEPRECATED. Use ports.", true),
            ("Deprecated fields are ignored.", false),
            ("One of Active, Deprecated.", false),
            ("The phase.\n - `Lost` means gone. Deprecated: never set.", false),
            ("Replaces the deprecated `size`.", false),
        ];
        for (description, expected) in cases {
            assert_eq!(announces_deprecation(description), expected, "{description}");
        }
    }
}
