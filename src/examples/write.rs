//! A value as JSON or YAML, highlighted as it is written.

use std::borrow::Cow;

use serde_json::Value;

use crate::model::literal;
use crate::text::{Code, Token};

/// A list of plain values that is no longer than this stays on one line.
const SHORT_LINE: usize = 48;

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is valid JSON")
}

fn is_short_list(items: &[Value]) -> bool {
    items
        .iter()
        .map(|item| item.as_str().map_or(if item.is_number() { 6 } else { SHORT_LINE + 1 }, |text| text.len() + 4))
        .sum::<usize>()
        <= SHORT_LINE
}

/// `in_shell` is for JSON between single quotes.
pub fn json(code: &mut Code, value: &Value, indent: usize, in_shell: bool) {
    let string = |code: &mut Code, token, text: &str| {
        let written = quoted(text);
        code.token(token, &if in_shell && text.contains('\'') { written.replace('\'', r"'\''") } else { written });
    };
    match value {
        Value::String(text) => string(code, Token::String, text),
        Value::Array(items) => {
            let is_short = is_short_list(items);
            code.plain("[");
            for (position, item) in items.iter().enumerate() {
                code.plain(if position == 0 {
                    ""
                } else if is_short {
                    ", "
                } else {
                    ","
                });
                if !is_short {
                    code.line(indent + 2);
                }
                json(code, item, indent + 2, in_shell);
            }
            if !is_short {
                code.line(indent);
            }
            code.plain("]");
        }
        Value::Object(entries) if !entries.is_empty() => {
            for (position, (key, entry)) in entries.iter().enumerate() {
                code.plain(if position == 0 { "{" } else { "," });
                code.line(indent + 2);
                string(code, Token::Key, key);
                code.plain(": ");
                json(code, entry, indent + 2, in_shell);
            }
            code.line(indent);
            code.plain("}");
        }
        Value::Object(_) => code.plain("{}"),
        _ => code.token(Token::Constant, &literal(value)),
    }
}

pub fn yaml(code: &mut Code, value: &Value) {
    yaml_at(code, value, 0);
}

fn is_block(value: &Value) -> bool {
    value.as_object().is_some_and(|entries| !entries.is_empty())
        || value.as_array().is_some_and(|items| !items.is_empty())
}

/// Writes from where the line is now, which is column `indent`.
fn yaml_at(code: &mut Code, value: &Value, indent: usize) {
    match value {
        Value::Object(entries) if is_block(value) => {
            for (position, (key, entry)) in entries.iter().enumerate() {
                if position > 0 {
                    code.line(indent);
                }
                code.token(Token::Key, &yaml_string(key));
                code.plain(":");
                if is_block(entry) {
                    code.line(indent + 2)
                } else {
                    code.plain(" ")
                }
                yaml_at(code, entry, indent + 2);
            }
        }
        Value::Array(items) if is_block(value) => {
            for (position, item) in items.iter().enumerate() {
                if position > 0 {
                    code.line(indent);
                }
                code.plain("- ");
                yaml_at(code, item, indent + 2);
            }
        }
        Value::String(text) if indent > 0 && is_plain_lines(text) => {
            code.plain("|");
            for line in text.lines() {
                code.line(indent);
                code.token(Token::String, line);
            }
        }
        Value::String(text) => code.token(Token::String, &yaml_string(text)),
        Value::Object(_) | Value::Array(_) => code.plain(&literal(value)),
        _ => code.token(Token::Constant, &literal(value)),
    }
}

fn is_plain_lines(text: &str) -> bool {
    let is_plain = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_graphic()) && line.bytes().all(|b| b == b' ' || b.is_ascii_graphic())
    };
    text.strip_suffix('\n').is_some_and(|lines| lines.split('\n').all(is_plain))
}

/// Bare only where neither YAML 1.1, which `kubectl` reads, nor 1.2 could take it for anything else.
fn yaml_string(text: &str) -> Cow<'_, str> {
    let is_word = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));
    let is_quantity = || matches!(text.trim_start_matches(|c: char| c.is_ascii_digit()), "s" | "m" | "h" | "Mi" | "Gi");
    let starts_well = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') || is_quantity();
    let is_tame = text.bytes().all(|b| b.is_ascii_alphanumeric() || b" ./_-:@=+()".contains(&b));
    if starts_well && is_tame && !is_word && !text.ends_with([' ', ':']) && !text.contains(": ") {
        text.into()
    } else {
        quoted(text).into()
    }
}
