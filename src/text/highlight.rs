//! Highlighting for the code that authors wrote, in the same classes as generated code.

use std::cell::RefCell;
use std::sync::LazyLock;

use foldhash::HashMap;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, ScopeStackOp, SyntaxSet};
use syntect::util::LinesWithEndings;

use super::{Code, Markup, Token, escape};

/// Longer code, or a longer line, is left plain: grammars are slow, and a few can be made to hang.
const MAX_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 2 << 10;
const MAX_LINES_KEPT: usize = 10_000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

/// The first of these that any scope of a piece of code starts with gives its token.
static TOKENS: LazyLock<Vec<(Scope, Token)>> = LazyLock::new(|| {
    let scopes = [
        ("comment", Token::Comment),
        ("entity.name.tag", Token::Key),
        ("meta.structure.dictionary.key", Token::Key),
        ("variable.function", Token::Keyword),
        ("variable.other.readwrite.shell", Token::Variable),
        ("meta.group.expansion", Token::Variable),
        ("string", Token::String),
        ("constant", Token::Constant),
        ("keyword.control", Token::Keyword),
        ("keyword.other", Token::Keyword),
        ("storage", Token::Keyword),
    ];
    scopes.map(|(name, token)| (Scope::new(name).expect("a valid scope"), token)).into()
});

/// Loads the grammars, for a core that has nothing else to do yet.
pub fn load_grammars() {
    LazyLock::force(&SYNTAXES);
}

/// Code as HTML. In a language that is not known it is only escaped.
pub fn highlight(code: &str, language: &str) -> String {
    let is_small = code.len() <= MAX_BYTES && code.lines().all(|line| line.len() <= MAX_LINE_BYTES);
    let name = match language.to_ascii_lowercase().as_str() {
        "" | "text" | "txt" | "plain" => return escape(code),
        "curl" | "shell" | "console" | "cli" | "zsh" => "bash",
        "node" | "node.js" | "nodejs" | "typescript" | "ts" => "js",
        "csharp" => "cs",
        "golang" => "go",
        _ => language,
    };
    is_small.then(|| with_grammar(code, name)).flatten().unwrap_or_else(|| escape(code))
}

/// A line as it was last parsed: the states before and after it, and its changes of scope.
type Parsed = (ParseState, ParseState, Vec<(usize, ScopeStackOp)>);

/// The samples of one API share half of their lines, and a grammar takes far longer than a lookup.
fn parse_line(state: &mut ParseState, line: &str) -> Option<Vec<(usize, ScopeStackOp)>> {
    thread_local! {
        static PARSED: RefCell<HashMap<String, Parsed>> = RefCell::default();
    }
    PARSED.with_borrow_mut(|parsed| {
        if let Some((_, after, changes)) = parsed.get(line).filter(|(before, ..)| before == state) {
            state.clone_from(after);
            return Some(changes.clone());
        }
        let before = state.clone();
        let changes = state.parse_line(line, &SYNTAXES).ok()?;
        if parsed.len() < MAX_LINES_KEPT {
            parsed.insert(line.to_owned(), (before, state.clone(), changes.clone()));
        }
        Some(changes)
    })
}

fn with_grammar(code: &str, name: &str) -> Option<String> {
    let mut state = ParseState::new(SYNTAXES.find_syntax_by_token(name)?);
    let mut scopes = ScopeStack::new();
    let mut runs: Vec<(Option<Token>, String)> = Vec::new();
    for line in LinesWithEndings::from(code) {
        let changes = parse_line(&mut state, line)?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            scopes.apply(change).ok()?;
            if text.is_empty() {
                continue;
            }
            let applies =
                |(wanted, _): &&(Scope, Token)| scopes.as_slice().iter().any(|scope| wanted.is_prefix_of(*scope));
            let token = TOKENS.iter().find(applies).map(|(_, token)| *token);
            match runs.last_mut() {
                Some((last, run)) if *last == token => run.push_str(text),
                _ => runs.push((token, text.to_owned())),
            }
        }
    }
    let mut html = Code::new(Markup::Html);
    for (token, text) in runs {
        match token {
            Some(token) => html.token(token, &text),
            None => html.plain(&text),
        }
    }
    Some(html.finish())
}
