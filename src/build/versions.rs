//! The order of releases.

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// A word after a number, as `rc` is, comes before the release itself.
    Word(String),
    End,
    Number(u128),
}

/// Orders names as versions: `v1.9` before `v1.10-rc1` before `v1.10`. A name without digits, such as `main`, is last.
pub fn sort_key(name: &str) -> impl Ord + use<> {
    let start = name.find(|c: char| c.is_ascii_digit());
    let runs = name.as_bytes()[start.unwrap_or_default()..].chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit() && a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
    });
    let words =
        runs.filter(|run| run[0].is_ascii_alphanumeric()).map(|run| String::from_utf8_lossy(run).to_lowercase());
    let pieces: Vec<Piece> =
        words.map(|word| word.parse().map_or(Piece::Word(word), Piece::Number)).chain([Piece::End]).collect();
    (start.is_none(), pieces, name.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn releases_sort_as_versions() {
        let expected = ["0.9", "v1.2.0-alpha.2", "v1.2.0-rc1", "v1.2.0", "v1.9", "v1.10", "v1.10.1", "main"];
        let mut names = expected;
        names.reverse();
        names.sort_by_key(|name| super::sort_key(name));
        assert_eq!(names, expected);
    }
}
