//! Shell commands in which text from a spec stays text.

use std::sync::Arc;

use serde_json::Value;

use super::write;
use crate::text::{Code, Markup, Token};

/// A piece of one shell word.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    /// Quoted, whatever it holds.
    Text(&'a str),
    /// The name of a variable that the reader sets. Always apiref's own, or cut down to letters.
    Variable(&'a str),
}

pub struct Command {
    code: Code,
}

fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_./:=@+,".contains(&b))
}

/// Whether it means the same between double quotes.
fn is_inert(text: &str) -> bool {
    !text.contains(|c: char| "\"$`\\!".contains(c) || c.is_control())
}

impl Command {
    pub fn new(markup: Markup, program: &str) -> Self {
        let mut code = Code::new(markup);
        code.token(Token::Keyword, program);
        Self { code }
    }

    /// Starts another command, after a comment of apiref's own.
    pub fn then(&mut self, comment: &str, program: &str) {
        self.code.line(0);
        self.code.token(Token::Comment, &format!("# {comment}"));
        self.code.line(0);
        self.code.token(Token::Keyword, program);
    }

    /// Goes on on the next line with an option of apiref's own.
    pub fn option(&mut self, name: &str) -> &mut Self {
        self.code.plain(" \\\n  ");
        self.code.plain(name);
        self
    }

    pub fn argument(&mut self, text: &str) -> &mut Self {
        self.word(&[Piece::Text(text)])
    }

    pub fn word(&mut self, pieces: &[Piece]) -> &mut Self {
        self.code.plain(" ");
        match pieces {
            [Piece::Text(text)] if is_bare(text) => self.code.plain(text),
            [Piece::Text(text)] => self.single_quoted(text),
            _ if pieces.iter().all(|piece| !matches!(piece, Piece::Text(text) if !is_inert(text))) => {
                self.double_quoted(pieces)
            }
            _ => pieces.iter().for_each(|piece| match piece {
                Piece::Text(text) => self.single_quoted(text),
                Piece::Variable(_) => self.double_quoted(&[*piece]),
            }),
        }
        self
    }

    fn single_quoted(&mut self, text: &str) {
        // Other control characters would act on the terminal that the command is pasted into.
        let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
        self.code.token(Token::String, &format!("'{}'", text.replace('\'', r"'\''")));
    }

    fn double_quoted(&mut self, pieces: &[Piece]) {
        let mut word = String::from('"');
        for (position, piece) in pieces.iter().enumerate() {
            let runs_on = matches!(pieces.get(position + 1), Some(Piece::Text(next)) if next.starts_with(|c: char| c.is_alphanumeric() || c == '_'));
            match piece {
                Piece::Text(text) => word.push_str(text),
                Piece::Variable(name) if runs_on => word.extend(["${", name, "}"]),
                Piece::Variable(name) => word.extend(["$", name]),
            }
        }
        word.push('"');
        self.code.token(Token::String, &word);
    }

    pub fn json(&mut self, value: &Value) {
        self.code.plain(" '");
        write::json(&mut self.code, value, 0, true);
        self.code.plain("'");
    }

    /// Feeds a manifest to the command. No line of it can be `EOF`, as each at the margin holds a colon.
    pub fn here_document(&mut self, manifest: &Value) {
        self.code.plain(" <<'EOF'\n");
        write::yaml(&mut self.code, manifest);
        self.code.plain("\nEOF");
    }

    pub fn finish(self) -> Arc<str> {
        self.code.finish().into()
    }
}
