//! JSON values as people write them.

use std::io;

use serde::Serialize;
use serde_json::Value;
use serde_json::ser::Formatter;

/// A value as JSON on one line, with `0.0000025` where JSON writers put `2.5e-6`.
pub fn literal(value: &Value) -> String {
    let mut written = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut written, Readable);
    value.serialize(&mut serializer).expect("a JSON value can be written to memory");
    String::from_utf8(written).expect("JSON is UTF-8")
}

/// Like [`literal`], but a string goes without its quotes.
pub fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| literal(value), str::to_owned)
}

struct Readable;

impl Formatter for Readable {
    fn write_f64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        match value.abs() {
            size if size != 0.0 && !(1e-20..1e30).contains(&size) => write!(writer, "{value:e}"),
            // Past this size it was written as an integer too large for 64 bits.
            size if size < 9e18 && value.fract() == 0.0 => write!(writer, "{value:.1}"),
            _ => write!(writer, "{value}"),
        }
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_as_they_were_written() {
        let written = [
            "0.0000025",
            "1.0",
            "1000000",
            "18446744073709551615",
            "-9223372036854776000",
            "1.7976931348623157e308",
            r#"{"a": [false, ""], "b": null}"#,
        ];
        for text in written {
            assert_eq!(literal(&serde_json::from_str(text).unwrap()), text);
        }
    }
}
