//! A schema's type in a few words, such as `[]Container` or `array of string`.

use super::{Api, DefId, Keyword, Reference, Role, Schema, Text, Type, literal};

const MAX_ALTERNATIVES: usize = 4;

/// A piece of a type's label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabelPart {
    /// Plain words.
    Words(Text),
    /// The name of a definition.
    Name(DefId),
    /// A reference that leads nowhere.
    Unresolved(Text),
}

/// How lists and maps are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `[]T` and `map[string]T`, as Kubernetes' users know them.
    Go,
    /// `array of T` and `map of T`.
    Words,
}

impl Api {
    /// The label of a schema. Definitions are named, not entered.
    pub fn label(&self, schema: &Schema, notation: Notation) -> Vec<LabelPart> {
        let mut label = Label { parts: Vec::new(), notation };
        label.alternatives(schema, false);
        label.parts
    }

    /// The label as plain text.
    pub fn label_text(&self, schema: &Schema, notation: Notation) -> String {
        let parts = self.label(schema, notation);
        let text = |part| match part {
            &LabelPart::Name(id) => self[id].name.as_str(),
            LabelPart::Words(text) | LabelPart::Unresolved(text) => text.as_str(),
        };
        parts.iter().map(text).collect()
    }
}

struct Label {
    parts: Vec<LabelPart>,
    notation: Notation,
}

impl Label {
    fn words(&mut self, more: &str) {
        match self.parts.last_mut() {
            Some(LabelPart::Words(words)) => words.push_str(more),
            _ => self.parts.push(LabelPart::Words(more.into())),
        }
    }

    /// `is_inner` asks for brackets around several.
    fn alternatives(&mut self, schema: &Schema, is_inner: bool) {
        let allows_null = schema.types.contains(&Type::Null);
        let mut types: Vec<Type> = schema.types.iter().copied().filter(|own| *own != Type::Null).collect();
        if types.is_empty() && (!schema.fields.is_empty() || schema.values.is_some()) {
            types.push(Type::Object);
        } else if types.is_empty() && schema.items.is_some() {
            types.push(Type::Array);
        }
        let choice = schema
            .parts
            .iter()
            .find(|part| matches!(part.role, Role::OneOf | Role::AnyOf))
            .map_or(&[][..], |part| &part.schemas);
        let is_typed = |option: &Schema| {
            !option.refs.is_empty()
                || !option.types.is_empty()
                || !option.fields.is_empty()
                || option.keyword(&Keyword::Const).is_some()
        };
        let mut options: Vec<Vec<LabelPart>> = Vec::new();
        let mut add = |write: &dyn Fn(&mut Label)| {
            let mut option = Label { parts: Vec::new(), notation: self.notation };
            write(&mut option);
            if options.len() <= MAX_ALTERNATIVES && !options.contains(&option.parts) {
                options.push(option.parts);
            }
        };
        if !schema.refs.is_empty() {
            add(&|label| label.references(schema));
        } else if !choice.is_empty()
            && schema.fields.is_empty()
            && types.iter().all(|own| *own == Type::Object)
            && choice.iter().all(is_typed)
        {
            choice.iter().for_each(|option| add(&|label| label.alternatives(option, false)));
        } else {
            types.iter().for_each(|own| add(&|label| label.of_type(*own, schema)));
        }
        if allows_null {
            add(&|label| label.words("null"));
        }
        if options.len() > MAX_ALTERNATIVES && !choice.is_empty() {
            return self.words(&format!("one of {}", choice.len()));
        }
        if options.is_empty() {
            return self.words(&untyped(schema));
        }
        let is_bracketed = is_inner && options.len() > 1;
        for (position, option) in options.into_iter().enumerate() {
            if position > 0 || is_bracketed {
                self.words(if position > 0 { " or " } else { "(" });
            }
            for part in option {
                if let LabelPart::Words(words) = &part { self.words(words) } else { self.parts.push(part) }
            }
        }
        if is_bracketed {
            self.words(")");
        }
    }

    fn references(&mut self, schema: &Schema) {
        for (position, reference) in schema.refs.iter().enumerate() {
            if position > 0 {
                self.words(" and ");
            }
            self.parts.push(match reference {
                Reference::To(id) => LabelPart::Name(*id),
                Reference::Unresolved(written) => LabelPart::Unresolved(written.clone()),
            });
        }
    }

    fn of_type(&mut self, own: Type, schema: &Schema) {
        let (inner, go, words) = match own {
            Type::Array => (schema.items.as_deref(), "[]", "array of "),
            Type::Object => (schema.map_values(), "map[string]", "map of "),
            _ => (None, "", ""),
        };
        match inner {
            Some(inner) => {
                self.words(if self.notation == Notation::Go { go } else { words });
                self.alternatives(inner, true);
            }
            None => self.words(own.into()),
        }
    }
}

/// What keywords imply about a schema that names no type.
fn untyped(schema: &Schema) -> String {
    let allowed = schema.keyword(&Keyword::Enum).and_then(|allowed| allowed.as_array());
    match schema.keyword(&Keyword::Const) {
        Some(only) => literal(only),
        None if schema.flag(&Keyword::Never) => "not allowed".into(),
        None if allowed.is_some_and(|allowed| allowed.iter().all(|value| value.is_string())) => "string".into(),
        None if schema.parts.iter().any(|part| matches!(part.role, Role::Pattern(_))) => "object".into(),
        None => "any".into(),
    }
}
