//! `--minify`.

use minify_html::Cfg;
use rayon::prelude::*;

use crate::render::FileSet;

/// Minifies every page and style sheet.
pub fn minify(files: &mut FileSet) {
    let settings =
        Cfg { minify_css: true, keep_closing_tags: true, keep_html_and_head_opening_tags: true, ..Cfg::default() };
    files.par_iter_mut().for_each(|(name, content)| {
        if name.ends_with(".html") {
            *content = minify_html::minify(content, &settings);
        } else if name.ends_with(".css") {
            // The library takes CSS only as a part of a page.
            let page = minify_html::minify(&[b"<style>", &content[..], b"</style>"].concat(), &settings);
            if let Some(css) = page.strip_prefix(b"<style>").and_then(|rest| rest.strip_suffix(b"</style>")) {
                *content = css.to_vec();
            }
        }
    });
}
