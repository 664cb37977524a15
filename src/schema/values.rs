//! The kinds of value that keys take, each as a piece of JSON Schema.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

/// A key's name, the schema of its value, and what it means.
pub type Key = (&'static str, Value, &'static str);

/// A table that takes these keys and no others.
pub fn table(keys: impl IntoIterator<Item = Key>) -> Value {
    let mut properties = Map::new();
    for (name, mut schema, meaning) in keys {
        schema["description"] = meaning.into();
        properties.insert(name.to_owned(), schema);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

pub fn requiring(key: &str, mut table: Value) -> Value {
    table["required"] = json!([key]);
    table
}

/// A table whose keys are the user's own.
pub fn map(value: Value) -> Value {
    json!({ "type": "object", "additionalProperties": value })
}

pub fn array(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

/// Where a list is expected, one value will do.
pub fn list(item: Value) -> Value {
    either(array(item.clone()), item)
}

pub fn either(first: Value, second: Value) -> Value {
    json!({ "anyOf": [first, second] })
}

pub fn text() -> Value {
    json!({ "type": "string" })
}

pub fn flag() -> Value {
    json!({ "type": "boolean" })
}

pub fn integer(range: RangeInclusive<i64>) -> Value {
    json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
}

pub fn choice(names: &[&str]) -> Value {
    json!({ "type": "string", "enum": names })
}

pub fn pattern(pattern: &str, example: &str) -> Value {
    json!({ "type": "string", "pattern": format!("^({pattern})$"), "examples": [example] })
}

pub fn size() -> Value {
    let with_unit = pattern(r"[0-9]*\.?[0-9]+ *([KkMmGg][Ii]?)?([Bb](ytes?)?)?", "64 KB");
    either(with_unit, json!({ "type": "integer", "minimum": 1 }))
}

pub fn score() -> Value {
    json!({ "type": "number", "minimum": 0 })
}

pub fn limit(value: Value) -> Value {
    either(value, choice(&["unlimited"]))
}

pub fn dimensions(example: &str) -> Value {
    pattern("[0-9]+ *[xX×*] *[0-9]+", example)
}

pub fn color() -> Value {
    pattern("#?[0-9a-fA-F]{6}", "#4fb3f0")
}

pub fn artifact() -> Value {
    either(choice(&["cdylib"]), pattern("(bin|example):.+", "bin:NAME"))
}

pub fn format() -> Key {
    ("format", integer(1..=1), "The version of this file's format.")
}

/// The keys that a profile, a drop and a rule all take.
#[rustfmt::skip]
pub fn quality() -> [Key; 13] {
    [
        ("colors", integer(2..=256), "The most colours in an image. Default: no limit."),
        ("color_bits", integer(1..=32), "Bits a pixel; 4 or fewer is grey. Default: 24."),
        ("dither", flag(), "Whether to dither where colours are reduced. Default: false."),
        ("alpha", either(choice(&["none", "binary", "full"]), flag()),
            "How clear a pixel can be; `binary` is opaque or clear. Default: `full`."),
        ("matte", color(), "The colour that `alpha = \"none\"` flattens on. Default: black."),
        ("image_format", choice(&["png"]), "Converts images, and renames them with it."),
        ("sample_rate", integer(1000..=192_000), "The highest rate, in Hz. Default: no limit."),
        ("channels", integer(1..=8), "The most channels in a sound. Default: no limit."),
        ("bits", json!({ "type": "integer", "enum": [8, 16, 24, 32] }),
            "The most bits in a WAV's sample. Default: no limit."),
        ("sound_format", choice(&["wav", "ogg"]), "Converts sounds, and renames them with it."),
        ("vorbis_quality", integer(0..=10), "The quality of an Ogg file. Default: 3."),
        ("keep_name", flag(), "Whether a file that changes format keeps its name. Default: false."),
        ("subset", flag(), "Whether a font keeps only its `glyphs`. Default: false."),
    ]
}
