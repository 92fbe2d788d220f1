use serde_json::json;

use crate::project::*;

/// What the page shows for a JSON Schema with these fields and definitions.
fn shown(fields: &str, definitions: &str) -> String {
    let schema = json!({"$schema": "https://json-schema.org/draft/2020-12/schema", "properties": yaml(fields), "$defs": yaml(definitions)});
    Project::built(schema).page("index")
}

#[test]
fn no_construct_loses_a_field() {
    let base = "{Base: {required: [id], properties: {id: {description: Inherited.}}}, Tag: {$anchor: tag, type: string, enum: [red], description: A colour.}}";
    let cases: &[(&str, &[&str])] = &[
        (
            "a: {allOf: [{$ref: '#/$defs/Base'}, {properties: {own: {}}}], description: Mine., default: {}}",
            &["a Base and more Mine. default {}", "id any required Inherited.", "own any"],
        ),
        (
            "a: {properties: {b: {}}, oneOf: [{properties: {c: {}}}, {properties: {d: {}}}], anyOf: [{required: [e]}, {required: [f]}]}",
            &["b any", "c any", "d any", "needs at least one of e f"],
        ),
        (
            "a: {if: {properties: {b: {const: 1}}}, then: {properties: {c: {}}}, else: {required: [d]}, not: {properties: {e: {}}}}",
            &["if object", "then object", "c any", "needs d", "must not match"],
        ),
        ("a: {$ref: '#tag', maxLength: 3}", &["a Tag (string) A colour. max length 3 one of red"]),
        (
            "a: {additionalProperties: {items: {items: {properties: {deep: {}}}}}}",
            &["a map of array of array of object", "deep any"],
        ),
        (
            "a: {patternProperties: {'^x-': {properties: {b: {}}}}, propertyNames: {maxLength: 9}}",
            &["keys matching ^x- object", "b any", "each key any max length 9"],
        ),
        (
            "a: {prefixItems: [{type: string}, {properties: {b: {}}}], items: false}",
            &["item 1 string", "b any", "further items not allowed"],
        ),
        (
            "{a: {type: [string, 'null']}, b: {anyOf: [{$ref: '#/$defs/Base'}, {type: 'null'}]}, c: {type: integer, nullable: true}}",
            &["a string or null", "b Base or null", "c integer or null"],
        ),
        (
            "{a: true, b: false, c: {readOnly: true}, d: {writeOnly: true, deprecated: true}}",
            &["a any", "b not allowed", "c any read-only", "d any deprecated write-only"],
        ),
        (
            "{$ref: {description: A field.}, properties: {description: Another.}}",
            &["$ref any A field.", "properties any Another."],
        ),
        (
            "a: {allOf: [{pattern: x}, {pattern: y}], minimum: 1, exclusiveMinimum: true, x-unit: kg}",
            &["pattern x", "pattern y", "greater than 1", "x-unit kg"],
        ),
        (
            "a: {dependentRequired: {b: [c]}, dependentSchemas: {d: {properties: {e: {}}}}}",
            &["together b needs c", "when there is d", "e any"],
        ),
    ];
    for (fields, expected) in cases {
        assert_has(&shown(fields, base), expected);
    }
}

#[test]
fn values_are_shown_as_written() {
    let project = Project::built(
        "
$schema: http://json-schema.org/draft-07/schema#
x-common: &common {type: string, default: overridden, maxLength: 5}
properties:
  big: {maximum: 18446744073709551615, minimum: -9223372036854775808, multipleOf: 0.0000025}
  words: {enum: [NO, off, '1.10', 1.10, 17:45:12, '']}
  merged: {<<: *common, default: false}",
    );
    let expected = [
        "maximum 18446744073709551615",
        "minimum -9223372036854775808",
        "0.0000025",
        r#"one of NO off "1.10" 1.1 17:45:12 """#,
        "default false max length 5",
    ];
    assert_has(&project.page("index"), &expected);
}

#[test]
fn identifiers_and_dynamic_references_resolve() {
    let definitions = "{A: {$id: 'https://example.com/a', $defs: {In: {description: Inner., type: string}}, properties: {x: {$ref: '#/$defs/In'}}}, M: {$dynamicAnchor: meta, type: integer}}";
    assert_has(
        &shown("{a: {$ref: 'https://example.com/a'}, m: {$dynamicRef: '#meta'}}", definitions),
        &["a A 1 field", "m M (integer)"],
    );
}

#[test]
fn a_discriminator_names_what_selects_each_subtype() {
    let project = Project::built(
        "
openapi: 3.0.3
components:
  schemas:
    Pet: {discriminator: {propertyName: sort}, properties: {sort: {type: string}}}
    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {lives: {}}}]}
    Guest: {oneOf: [{$ref: '#/components/schemas/Cat'}], discriminator: {propertyName: sort, mapping: {kitten: Cat}}}",
    );
    assert_has(&project.page("pet"), &["told apart by sort", "subtypes option 1 Cat chosen by Cat"]);
    assert_has(&project.page("guest"), &["chosen by kitten"]);
    assert_has(&project.page("cat"), &["Extends Pet", "sort string", "lives any"]);
}

#[test]
fn names_that_would_collide_each_get_a_page_and_a_field_may_share_its_type_s_name() {
    let project = Project::built(
        "{swagger: '2.0', definitions: {Pet: {description: Upper.}, pet: {description: Lower.}, index: {description: Third.}, error: {properties: {error: {}}}}}",
    );
    assert_has(&project.page("pet"), &["Upper."]);
    assert_has(&project.page("definitions"), &["Lower.", "Third."]);
    assert_eq!(
        project.files("public").keys().filter(|name| name.starts_with("pet") || name.starts_with("index")).count(),
        4
    );
    assert_has(&project.read("public/error.html"), &["id=\"error\"", "id=\"error.error\""]);
}

#[test]
fn an_openapi_document_is_never_read_as_a_schema() {
    let project = Project::new();
    let schemas = "{Filter: {$recursiveAnchor: true, properties: {inner: {$recursiveRef: '#'}}}, Odd: {properties: {all: {$ref: '#'}}}}";
    project.write("spec", format!("{{openapi: 3.1.0, info: {{title: Sieve}}, components: {{schemas: {schemas}}}}}"));
    project.run("build spec").exits(0).says(&["`#` is a whole API", "/components/schemas/Odd/properties/all/$ref"]);
    assert_has(&project.page("filter"), &["inner Filter"]);
    assert_lacks(&(project.page("filter") + &project.page("odd")), &["3.1.0"]);
}

#[test]
fn a_long_example_or_extension_is_kept_and_folded() {
    let long = "word-".repeat(1_000);
    let project = Project::built(format!("properties: {{a: {{example: {long}1, x-tool: {long}2, x-short: brief}}}}"));
    let html = project.read("public/index.html");
    let folded = |label, end| format!("<summary><b>{label}</b></summary> <code>{long}{end}</code></details>");
    assert_has(&html, &[&folded("example", 1), &folded("x-tool", 2), "<li><b>x-short</b> <code>brief</code></li>"]);
}
