//! Any description renders, and gains no script.

#![no_main]

use apiref::config::Flavor;
use apiref::text::{Dialect, Markup, describe, first_sentence};

libfuzzer_sys::fuzz_target!(|text: &str| {
    first_sentence(text);
    for dialect in [Dialect::Markdown, Dialect::GoComment] {
        let html = describe(text, dialect, Markup::Html, &|_| None).to_lowercase();
        assert!(!html.contains("<script") && !html.contains("<a href=\"javascript:"), "{html}");
        for flavor in [Flavor::Commonmark, Flavor::Hugo, Flavor::Mkdocs, Flavor::Docusaurus] {
            describe(text, dialect, Markup::Markdown(flavor), &|_| None);
        }
    }
});
