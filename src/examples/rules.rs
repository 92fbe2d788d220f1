//! Runs a schema's CEL rules on a value, as an API server does when the object is created.

use std::sync::{Arc, LazyLock};

use cel::{Context, Env, Program, RuntimeOptions, extensions};
use serde_json::Value;

use crate::memo::Memo;
use crate::model::{Api, Flat, Keyword, Rule, Schema, Text};

/// A longer rule is not run: the evaluator recurses as deep as the expression goes.
const MAX_RULE_BYTES: usize = 2048;

static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib().with_optional_support(true);
    environment.set_options(RuntimeOptions::default().with_max_iterations(2_000));
    for extension in [extensions::strings, extensions::sets, extensions::network] {
        environment.add_extension(extension).expect("the extensions do not overlap");
    }
    Arc::new(environment)
});

/// Compiles each rule once.
#[derive(Default)]
pub struct Rules(Memo<str, Option<Arc<Program>>>);

impl Rules {
    /// The rules that the value is known to break. One that compares with the old object does not apply to a
    /// new one, and one that calls a function that only Kubernetes has is given the benefit of the doubt.
    pub fn broken<'a>(&self, api: &Api, flat: &Flat<'a>, value: &Value) -> Vec<&'a Rule> {
        let applies = |rule: &&Rule| !rule.rule.contains("oldSelf") && rule.rule.len() <= MAX_RULE_BYTES;
        let mut rules: Vec<&Rule> = flat.layers.iter().flat_map(|layer| &layer.rules).filter(applies).collect();
        if rules.is_empty() {
            return rules;
        }
        let mut context = Context::with_env(Arc::clone(&ENVIRONMENT));
        context.add_variable_from_value("self", as_the_server_sees(api, Some(flat.layers[0]), value));
        rules.retain(|rule| {
            let outcome = self.program(&rule.rule).map(|program| program.execute(&context));
            matches!(outcome, Some(Ok(cel::Value::Bool(false)) | Err(cel::ExecutionError::NoSuchKey(_))))
        });
        rules
    }

    fn program(&self, rule: &Text) -> Option<Arc<Program>> {
        self.0.get(rule, || ENVIRONMENT.compile(rule).ok().map(Arc::new))
    }
}

/// The value with defaults filled in, and with whole numbers signed, as CEL's `int` is.
fn as_the_server_sees(api: &Api, schema: Option<&Schema>, value: &Value) -> cel::Value {
    let flat = schema.map(|schema| api.flatten(schema));
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::String(text) => text.clone().into(),
        Value::Array(items) => {
            let of_items = flat.and_then(|flat| flat.items());
            items.iter().map(|item| as_the_server_sees(api, of_items, item)).collect::<Vec<_>>().into()
        }
        Value::Object(entries) => {
            let fields = flat.as_ref().map(Flat::fields).unwrap_or_default();
            let mut seen = std::collections::HashMap::new();
            for field in fields.iter().filter(|field| !entries.contains_key(field.name.as_str())) {
                // A default's own defaults are left out, as they could recurse without end.
                seen.extend(
                    field
                        .schema
                        .keyword(&Keyword::Default)
                        .map(|default| (field.name.to_string(), as_the_server_sees(api, None, default))),
                );
            }
            for (name, entry) in entries {
                let schema = fields.iter().find(|field| field.name == name).map(|field| &*field.schema);
                seen.insert(
                    name.clone(),
                    as_the_server_sees(api, schema.or(flat.as_ref().and_then(Flat::values)), entry),
                );
            }
            // Kubernetes spells a field that is one of CEL's reserved words this way.
            let reserved = seen.get("namespace").filter(|_| !fields.is_empty()).cloned();
            seen.extend(reserved.map(|value| ("__namespace__".to_owned(), value)));
            seen.into()
        }
    }
}
