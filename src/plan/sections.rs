//! The texts that the user and the preset add: section pages, introductions and notes.

use std::path::Path;

use super::slug;
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::model::Text;
use crate::text::Authored;

pub const OVERVIEW: &str = "api-overview";
pub const CHANGES: &str = "whats-changed";
pub const GROUPS: &str = "api-groups";
pub const OPERATIONS: &str = "all-operations";
pub const OTHER_OPERATIONS: &str = "other-operations";
pub const PARAMETERS: &str = "common-parameters";
pub const DEFINITIONS: &str = "definitions";
pub const OLD_VERSIONS: &str = "old-api-versions";

/// The anchors of the built-in pages.
pub const FIXED: [&str; 8] =
    [OVERVIEW, CHANGES, GROUPS, OPERATIONS, OTHER_OPERATIONS, PARAMETERS, DEFINITIONS, OLD_VERSIONS];

/// A text for the site, with what its own first heading says.
#[derive(Default)]
pub struct Written {
    pub body: Option<Authored>,
    pub title: Option<Text>,
    pub id: Option<Text>,
}

/// The texts whose links are the user's to mend, each with the file or the configuration that has it.
#[derive(Default)]
pub struct LinksToCheck(pub Vec<(String, Option<std::path::PathBuf>)>);

impl LinksToCheck {
    pub fn add(&mut self, text: &Authored, file: Option<&Path>) {
        self.0.extend(text.linked_anchors().map(|anchor| (anchor.to_owned(), file.map(Path::to_owned))));
    }
}

/// Reads a text that is given in place or as a file. `links` is `None` for the preset's, whose links may lead nowhere.
pub fn read(
    config: &Config,
    text: Option<&str>,
    file: Option<&Path>,
    links: Option<&mut LinksToCheck>,
) -> Result<Written, Diagnostic> {
    let path = file.map(|file| config.locate(file));
    let mut body = match (&path, text) {
        (Some(path), Some(_)) => {
            return Err(Diagnostic::error("config", "give `text` or `file`, not both")
                .at(config.place_of(&path.file_name().unwrap_or_default().to_string_lossy())));
        }
        (Some(path), None) if files::has_extension(path, &["html", "htm"]) => {
            Authored::from_html(&files::read_text(path)?)
        }
        (Some(path), None) => Authored::from_markdown(&files::read_text(path)?),
        (None, Some(text)) => Authored::from_markdown(text),
        (None, None) => return Ok(Written::default()),
    };
    if let Some(links) = links {
        links.add(&body, path.as_deref());
    }
    let (title, id) = body.take_title().unzip();
    Ok(Written { body: Some(body), title: title.map(Into::into), id: id.flatten().map(Into::into) })
}

/// Reads a section, and settles its title and anchor.
pub fn read_section(
    config: &Config,
    section: &config::Section,
    links: Option<&mut LinksToCheck>,
) -> Result<(Text, Written), Diagnostic> {
    let mut written = read(config, section.text.as_deref(), section.file.as_deref(), links)?;
    written.title = section.title.as_deref().map(Text::from).or(written.title);
    let by_file = || Some(section.file.as_ref()?.file_stem()?.to_string_lossy().as_ref().into());
    let name = section.id.as_deref().map(Text::from).or(written.id.clone()).or(written.title.clone()).or_else(by_file);
    let name = name.ok_or_else(|| {
        Diagnostic::error("config", "a section needs a `title` or an `id`").at(config.place_of("[[sections]]"))
    })?;
    Ok((slug(&name), written))
}

/// The warning for a link to an anchor that the site lacks.
pub fn dead_link<'a>(
    config: &Config,
    anchor: &str,
    file: Option<&Path>,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let target = format!("#{anchor}");
    let in_file = |path: &Path| {
        let text = files::read_text(path).unwrap_or_default();
        text.find(&target)
            .map_or_else(|| Place::file(path.display()), |offset| Place::offset(path.display(), &text, offset))
    };
    let place = file.map_or_else(|| config.place_of(&target), in_file);
    Diagnostic::warning("dead-link", format!("nothing has the anchor `{target}`, so this link is plain text"))
        .at(place)
        .suggest(anchor, known)
}
