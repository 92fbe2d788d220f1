//! A view, taken apart into its shape and the texts that fill it.

use std::fmt::{self, Write};
use std::ops::Range;

use serde::Serialize;
use serde::ser::{self, Impossible};

/// The fields that the built-in templates compare or count with. They write any other number as it is, and of
/// any other text they only ask whether there is any.
const LOOKED_INTO: [&str; 3] = ["class", "level", "closes"];

/// A larger shape seldom comes twice.
const MAX_SHAPE: usize = 256;

/// What a shape is spelled with, beside the values that are looked into. UTF-8 has none of these bytes.
enum Mark {
    Filling = 0xF8,
    Falsy,
    True,
    Skipped,
    Open,
    Close,
}

/// One view at a time, in buffers that are reused.
#[derive(Default)]
pub struct Split {
    /// Equal for views that a built-in template treats alike.
    pub shape: Vec<u8>,
    /// For each plain value in order, where it is in `texts`, unless it is a part of the shape.
    places: Vec<Option<Range<usize>>>,
    texts: String,
    is_looked_into: bool,
}

impl Split {
    /// Fails for a view that has more than structs, lists, texts, flags and counts, or too many of those.
    pub fn read(&mut self, template: &str, view: &impl Serialize) -> fmt::Result {
        self.shape.clear();
        self.shape.extend(template.as_bytes());
        self.places.clear();
        self.texts.clear();
        self.is_looked_into = false;
        view.serialize(self)
    }

    /// The plain value at this position, unless it is a part of the shape.
    pub fn filling(&self, position: usize) -> Option<&str> {
        self.places[position].clone().map(|place| &self.texts[place])
    }

    pub fn filling_bytes(&self) -> usize {
        self.texts.len()
    }

    fn mark(&mut self, mark: Mark) -> fmt::Result {
        self.shape.push(mark as u8);
        if self.shape.len() > MAX_SHAPE { Err(fmt::Error) } else { Ok(()) }
    }

    fn fixed(&mut self, mark: Mark) -> fmt::Result {
        self.places.push(None);
        self.mark(mark)
    }

    fn written(&mut self, write: impl FnOnce(&mut String) -> fmt::Result) -> fmt::Result {
        let start = self.texts.len();
        write(&mut self.texts)?;
        if self.is_looked_into {
            self.shape.extend(&self.texts.as_bytes()[start..]);
            return self.fixed(Mark::True);
        }
        self.places.push(Some(start..self.texts.len()));
        self.mark(Mark::Filling)
    }
}

macro_rules! unsupported {
    ($($method:ident($($argument:ty),*) $(-> $compound:ident)?;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<($(Self::$compound)?), fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

#[allow(unused_parens, reason = "they make the unit type where the macro is given none")]
impl ser::Serializer for &mut Split {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeStruct = Self;
    type SerializeMap = Impossible<(), fmt::Error>;
    type SerializeTuple = Self::SerializeMap;
    type SerializeTupleStruct = Self::SerializeMap;
    type SerializeTupleVariant = Self::SerializeMap;
    type SerializeStructVariant = Self::SerializeMap;

    fn serialize_str(self, text: &str) -> fmt::Result {
        if text.is_empty() { self.fixed(Mark::Falsy) } else { self.written(|texts| texts.write_str(text)) }
    }

    fn serialize_u64(self, count: u64) -> fmt::Result {
        self.written(|texts| write!(texts, "{count}"))
    }

    fn serialize_bool(self, flag: bool) -> fmt::Result {
        self.fixed(if flag { Mark::True } else { Mark::Falsy })
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.mark(Mark::Open).map(|()| self)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, fmt::Error> {
        self.serialize_seq(None)
    }

    fn serialize_newtype_struct<T: ?Sized>(self, _: &'static str, _: &T) -> fmt::Result {
        Err(fmt::Error)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &'static str, _: u32, _: &'static str, _: &T) -> fmt::Result {
        Err(fmt::Error)
    }

    unsupported! {
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_f32(f32); serialize_f64(f64);
        serialize_char(char); serialize_bytes(&[u8]); serialize_none(); serialize_unit();
        serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_tuple(usize) -> SerializeMap;
        serialize_tuple_struct(&'static str, usize) -> SerializeMap;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeMap;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeMap;
    }
}

impl ser::SerializeSeq for &mut Split {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> fmt::Result {
        item.serialize(&mut **self)
    }

    fn end(self) -> fmt::Result {
        self.mark(Mark::Close)
    }
}

impl ser::SerializeStruct for &mut Split {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> fmt::Result {
        self.is_looked_into = LOOKED_INTO.contains(&name);
        value.serialize(&mut **self)
    }

    fn skip_field(&mut self, _: &'static str) -> fmt::Result {
        self.mark(Mark::Skipped)
    }

    fn end(self) -> fmt::Result {
        self.mark(Mark::Close)
    }
}
