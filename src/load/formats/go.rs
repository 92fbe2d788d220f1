//! Go files of `SwaggerDoc` methods, which give descriptions by type and field, and no types.

use foldhash::{HashMap, HashSet};
use gosyn::ast::{Declaration, Element, Expression, FuncDecl, Statement};

use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Definition, Field, Schema, Text, Type};

pub fn looks_like(text: &str) -> bool {
    text.contains(") SwaggerDoc()") && text.lines().any(|line| line.starts_with("package "))
}

/// A definition for each type that has the method, with `package.Type` as its full name.
pub fn read(name: &str, text: &str) -> Result<Vec<Definition>, Diagnostic> {
    let file = gosyn::parse_source(text).map_err(|error| match error.downcast_ref() {
        Some(
            gosyn::Error::UnexpectedToken { location: (line, column), .. }
            | gosyn::Error::Else { location: (line, column), .. },
        ) => Diagnostic::error("syntax", format!("not valid Go: {error}")).at(Place::line(name, *line, *column)),
        _ => Diagnostic::error("syntax", format!("not valid Go: {error}")).at(Place::file(name)),
    })?;
    let mut variables = HashMap::default();
    let mut methods = Vec::new();
    for declaration in &file.decl {
        match declaration {
            Declaration::Variable(group) => {
                let pairs = group.specs.iter().flat_map(|spec| spec.name.iter().zip(&spec.values));
                variables.extend(pairs.map(|(name, value)| (name.name.as_str(), value)));
            }
            Declaration::Function(method) if method.name.name == "SwaggerDoc" => methods.push(method),
            _ => {}
        }
    }
    let definition = |method: &FuncDecl| {
        let malformed = |problem: &str| {
            let offset = text.char_indices().nth(method.name.pos).map_or(0, |(offset, _)| offset);
            Diagnostic::error("malformed", format!("this `SwaggerDoc` {problem}")).at(Place::offset(name, text, offset))
        };
        let (type_name, entries) = receiver(method)
            .zip(returned_map(method, &variables))
            .ok_or_else(|| malformed("does not return a map of string literals"))?;
        let mut seen = HashSet::default();
        if let Some((key, _)) = entries.iter().find(|(key, _)| !seen.insert(key.clone())) {
            return Err(malformed(&format!("returns a map that repeats the key `{key}`")));
        }
        let mut schema = Schema::of(Type::Object);
        for (name, description) in entries {
            if name.is_empty() {
                schema.description = description;
            } else {
                schema.fields.push(Field { name, schema: Schema { description, ..Schema::default() } });
            }
        }
        let full_name = ecow::eco_format!("{}.{type_name}", file.pkg_name.name);
        Ok(Definition { name: type_name.into(), full_name, schema, origin: name.into(), ..Definition::default() })
    };
    methods.into_iter().map(definition).collect()
}

fn receiver(method: &FuncDecl) -> Option<&str> {
    let mut receiver = &method.recv.as_ref()?.list.first()?.typ;
    if let Expression::TypePointer(pointer) = receiver {
        receiver = &pointer.typ;
    }
    if let Expression::Ident(name) = receiver { Some(&name.name) } else { None }
}

fn returned_map(method: &FuncDecl, variables: &HashMap<&str, &Expression>) -> Option<Vec<(Text, Text)>> {
    let Statement::Return(statement) = method.body.as_ref()?.list.last()? else { return None };
    let returned = match statement.ret.first()? {
        Expression::Ident(variable) => variables.get(variable.name.as_str())?,
        literal => literal,
    };
    let Expression::CompositeLit(map) = returned else { return None };
    let text = |element: &Element| if let Element::Expr(expression) = element { string(expression) } else { None };
    map.val.values.iter().map(|entry| Some((text(entry.key.as_ref()?)?.into(), text(&entry.val)?.into()))).collect()
}

/// The value of a string literal, or of several joined by `+`.
fn string(expression: &Expression) -> Option<String> {
    match expression {
        Expression::Operation(sum) => Some(string(&sum.x)? + &string(sum.y.as_ref()?)?),
        Expression::BasicLit(literal) => match literal.value.strip_prefix('`') {
            Some(raw) => Some(raw.strip_suffix('`')?.replace('\r', "")),
            // Go's escapes are among those of a double-quoted YAML scalar.
            None => crate::load::parse::yaml("", &literal.value).ok()?.pop(),
        },
        _ => None,
    }
}
