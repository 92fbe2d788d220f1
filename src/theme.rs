//! Templates and assets: built in, and overridden file by file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::model::Text;
use crate::text::Markup;
use crate::walk;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// Each built-in asset, and the files of `static/` that it is joined from. Fewer files are fewer requests.
const BUNDLES: [(&str, &[&str]); 5] = [
    (
        "apiref.css",
        &[
            "css/tokens.css",
            "css/base.css",
            "css/layout.css",
            "css/entries.css",
            "css/tree.css",
            "css/code.css",
            "css/search.css",
            "css/print.css",
        ],
    ),
    (
        "apiref.js",
        &[
            "page/core.js",
            "page/tree.js",
            "page/place.js",
            "page/samples.js",
            "page/chrome.js",
            "page/dialog.js",
            "page/releases.js",
        ],
    ),
    ("search.js", &["search/index.js", "search/query.js", "search/skeleton.js"]),
    ("early.js", &["early.js"]),
    ("icon.svg", &["icon.svg"]),
];

/// A template's source.
#[derive(Debug)]
pub struct Template {
    /// Its text.
    pub source: Cow<'static, str>,
    /// The user's file, unless it is built in.
    pub path: Option<PathBuf>,
}

/// How one build looks.
#[derive(Debug, Default)]
pub struct Theme {
    /// By file name.
    pub templates: BTreeMap<String, Template>,
    /// By path below `assets/`.
    pub assets: BTreeMap<String, Cow<'static, [u8]>>,
    /// The names of the style sheets among them, in order.
    pub styles: Vec<String>,
    /// The name of the logo among them.
    pub logo: Option<String>,
}

/// A file of `static/`.
pub fn built_in(path: &str) -> &'static str {
    STATIC.get_file(path).and_then(|file| file.contents_utf8()).expect("it is in static/")
}

/// The built-in templates and assets, by the paths that `apiref theme` writes them to.
pub fn built_in_files() -> Vec<(PathBuf, Vec<u8>)> {
    let templates = TEMPLATES
        .dirs()
        .flat_map(Dir::files)
        .map(|file| (Path::new("templates").join(file.path()), file.contents().to_vec()));
    templates.chain(bundles().map(|(name, content)| (Path::new("static").join(name), content))).collect()
}

fn bundles() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    BUNDLES
        .into_iter()
        .map(|(name, parts)| (name, parts.iter().map(|part| built_in(part)).collect::<String>().into_bytes()))
}

impl Theme {
    /// The built-in theme with the user's changes.
    pub fn load(config: &Config, markup: Markup) -> Result<Self, Diagnostic> {
        let folder = if markup == Markup::Html { "html" } else { "markdown" };
        let mut theme = Self::default();
        for file in TEMPLATES.get_dir(folder).into_iter().flat_map(Dir::files) {
            let source = file.contents_utf8().unwrap_or_default().into();
            theme.templates.insert(name_below(Path::new(folder), file.path()), Template { source, path: None });
        }
        if let Some(own) = config.theme.templates.as_ref().map(|path| config.locate(path)) {
            // Templates may lie in `html/` and `markdown/`, as the built-in ones do, or side by side.
            let own = if own.join(folder).is_dir() { own.join(folder) } else { own };
            let extension = if markup == Markup::Html { "html" } else { "md" };
            for path in walk::files(&own)?.into_iter().filter(|path| files::has_extension(path, &[extension])) {
                theme.templates.insert(
                    name_below(&own, &path),
                    Template { source: files::read_text(&path)?.into(), path: Some(path) },
                );
            }
        }
        if markup == Markup::Html {
            theme.load_assets(config)?;
        }
        Ok(theme)
    }

    fn load_assets(&mut self, config: &Config) -> Result<(), Diagnostic> {
        self.assets.extend(bundles().map(|(name, content)| (name.to_owned(), content.into())));
        self.styles.push("apiref.css".into());
        if let Some(colours) = colours(config)? {
            self.assets.insert("colours.css".into(), colours.into_bytes().into());
            self.styles.push("colours.css".into());
        }
        if let Some(folder) = config.theme.static_files.as_ref().map(|path| config.locate(path)) {
            for path in walk::files(&folder)? {
                self.assets.insert(name_below(&folder, &path), files::read_bytes(path.display(), &path)?.into());
            }
        }
        for path in &config.theme.css {
            let name = self.add_asset(&config.locate(path))?;
            self.styles.push(name);
        }
        self.logo = config.theme.logo.as_ref().map(|path| self.add_asset(&config.locate(path))).transpose()?;
        Ok(())
    }

    /// Adds a file under its own name or, if another has that, under a longer one.
    fn add_asset(&mut self, path: &Path) -> Result<String, Diagnostic> {
        let content = files::read_bytes(path.display(), path)?;
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        while self.assets.get(&name).is_some_and(|known| **known != *content) {
            name.insert_str(0, "own-");
        }
        self.assets.insert(name.clone(), content.into());
        Ok(name)
    }

    /// The URL of an asset from a page. It changes with the content, so that no browser keeps an old one.
    pub fn url(&self, name: &str) -> Text {
        const IN_PATH: &percent_encoding::AsciiSet =
            &percent_encoding::CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');
        ecow::eco_format!(
            "assets/{}?v={}",
            percent_encoding::utf8_percent_encode(name, IN_PATH),
            self.version_of(&[name])
        )
    }

    /// A short hash of these assets.
    pub fn version_of(&self, names: &[&str]) -> String {
        let content: Vec<&[u8]> = names.iter().filter_map(|name| self.assets.get(*name)).map(AsRef::as_ref).collect();
        crate::manifest::hash(&content.concat())[..8].to_owned()
    }
}

fn name_below(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn colours(config: &Config) -> Result<Option<String>, Diagnostic> {
    let (light, dark) = (config.theme.accent.as_deref(), config.theme.accent_dark.as_deref());
    if let Some(wrong) =
        light.into_iter().chain(dark).find(|colour| colour.is_empty() || colour.contains([';', '{', '}']))
    {
        return Err(Diagnostic::error("config", format!("`{wrong}` is not a CSS colour")).at(config.place_of(wrong)));
    }
    let dark = dark.map(str::to_owned).or(light.map(|light| format!("color-mix(in oklab, {light} 45%, white)")));
    let declarations =
        [light.map(|light| format!("--accent-light: {light}; ")), dark.map(|dark| format!("--accent-dark: {dark}; "))];
    Ok(Some(declarations.into_iter().flatten().collect::<String>())
        .filter(|all| !all.is_empty())
        .map(|all| format!(":root {{ {all}}}\n")))
}
