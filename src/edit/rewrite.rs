//! Changes a level's text no further than its values have changed. Comments and spellings stay.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

use super::refusal;
use crate::diagnostic::Result;

const LEVEL_KEYS: [&str; 5] = ["size", "cell", "turn_step", "scale_step", "parameters"];
const OBJECT_KEYS: [&str; 8] =
    ["asset", "frame", "at", "turn", "scale", "layer", "essential", "parameters"];

/// `old` is what `text` says, as `LevelFile` gives it. `new` has the same form, and each of its
/// objects that `old` has too names its place there as its `origin`.
pub fn level(text: &str, old: &Json, new: &Json) -> Result<String> {
    let mut document = parse(text)?;
    let untouched = document.to_string();
    update(document.as_table_mut(), &LEVEL_KEYS, old, new);

    let (mut kept, mut added) = (HashMap::new(), Vec::new());
    for object in new["objects"].as_array().into_iter().flatten() {
        match object["origin"].as_u64().filter(|it| !kept.contains_key(it)) {
            Some(origin) => _ = kept.insert(origin, object),
            None => added.push(object),
        }
    }
    let changes = (0..).zip(old["objects"].as_array().into_iter().flatten());
    let changes = changes.map(|(origin, old)| kept.get(&origin).map(|&new| (old, new)));
    let orphaned_comments = match document.entry("object").or_insert(ArrayOfTables::new().into()) {
        Item::Value(Value::Array(list)) => update_list(list, changes, &added),
        item => {
            *item = std::mem::take(item).into_array_of_tables().unwrap_or_else(one_table).into();
            item.as_array_of_tables_mut()
                .map(|it| update_tables(it, changes, &added))
                .unwrap_or_default()
        }
    };
    document.set_trailing(orphaned_comments + raw(Some(document.trailing())));
    Ok(if document.to_string() == untouched { text.to_owned() } else { print(&document, text) })
}

/// Sets one key of a file to text.
pub fn key(text: &str, key: &str, value: &str) -> Result<String> {
    let mut document = parse(text)?;
    update(document.as_table_mut(), &[key], &Json::Null, &json!({ key: value }));
    Ok(print(&document, text))
}

fn parse(text: &str) -> Result<DocumentMut> {
    text.parse().map_err(|it| refusal(format!("this is not valid TOML: {it}")))
}

/// With the line ends of its `original`.
fn print(document: &DocumentMut, original: &str) -> String {
    document
        .to_string()
        .replace("\r\n", "\n")
        .replace('\n', if original.contains("\r\n") { "\r\n" } else { "\n" })
}

/// A level's only object may stand in a plain table.
fn one_table(item: Item) -> ArrayOfTables {
    item.into_table().into_iter().collect()
}

type Change<'a> = Option<(&'a Json, &'a Json)>;

/// The comments above an object that goes may be about those after it, so they pass to the next.
/// Gives those that no object is left to take.
fn update_tables<'a>(
    tables: &mut ArrayOfTables,
    changes: impl Iterator<Item = Change<'a>>,
    added: &[&Json],
) -> String {
    let mut comments = String::new();
    for (mut table, change) in std::mem::take(tables).into_iter().zip(changes) {
        let above = raw(table.decor().prefix());
        let Some((old, new)) = change else {
            comments += if above.contains('#') { above } else { "" };
            continue;
        };
        if !comments.is_empty() {
            let above =
                std::mem::take(&mut comments) + if above.contains('#') { above } else { "" };
            table.decor_mut().set_prefix(above);
        }
        update(&mut table, &OBJECT_KEYS[1..], old, new);
        tables.push(table);
    }
    for object in added {
        let mut table = Table::new();
        update(&mut table, &OBJECT_KEYS, &Json::Null, object);
        tables.push(table);
    }
    comments
}

/// The same for a list of inline tables, in which a comment belongs to what follows it.
fn update_list<'a>(
    list: &mut Array,
    changes: impl Iterator<Item = Change<'a>>,
    added: &[&Json],
) -> String {
    let (values, mut comments) = (Vec::from_iter(list.iter().cloned()), String::new());
    list.clear();
    for (mut value, change) in values.into_iter().zip(changes) {
        let above = raw(value.decor().prefix()).to_owned();
        let (Some((old, new)), Some(table)) = (change, value.as_inline_table_mut()) else {
            comments += above.trim_end();
            continue;
        };
        update(table, &OBJECT_KEYS[1..], old, new);
        table.decor_mut().set_prefix(then(std::mem::take(&mut comments), &above));
        list.push_formatted(value);
    }
    let mut ending = then(comments, raw(Some(list.trailing())));
    for object in added {
        let mut table = InlineTable::new();
        update(&mut table, &OBJECT_KEYS, &Json::Null, object);
        list.push_formatted(
            Value::from(table).decorated(format!("{}\n    ", ending.trim_end()), ""),
        );
        list.set_trailing_comma(true);
        ending = "\n".to_owned();
    }
    list.set_trailing(ending);
    String::new()
}

/// `comments`, and then a `rest` that they do not take in.
fn then(comments: String, rest: &str) -> String {
    let separator = if comments.is_empty() || rest.contains('\n') { "" } else { "\n" };
    comments + separator + rest
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn update(table: &mut dyn TableLike, keys: &[&str], old: &Json, new: &Json) {
    for &key in keys.iter().filter(|&&it| !is_same(&old[it], &new[it])) {
        let (old, new) = (&old[key], &new[key]);
        if old.is_object() || new.is_object() {
            let names = [old, new].into_iter().flat_map(Json::as_object).flat_map(|it| it.keys());
            let item = table.entry(key).or_insert(InlineTable::new().into());
            if let Some(inner) = item.as_table_like_mut() {
                update(inner, &Vec::from_iter(names.map(String::as_str)), old, new);
            }
            tidy(item);
            if item.as_inline_table().is_some_and(InlineTable::is_empty) && !has_comment(table, key)
            {
                table.remove(key);
            }
            continue;
        }
        let value = match (key, new) {
            ("size", Json::Array(sides)) if sides.len() == 2 => {
                Some(format!("{}x{}", sides[0], sides[1]).into())
            }
            // A key that has its default again goes, unless a comment would go with it.
            ("turn" | "layer", Json::Null) if keys.contains(&"at") && has_comment(table, key) => {
                Some(0.into())
            }
            ("scale", Json::Null) if keys.contains(&"at") && has_comment(table, key) => {
                Some(1.into())
            }
            ("essential", Json::Null) if keys.contains(&"at") && has_comment(table, key) => {
                Some(false.into())
            }
            _ => value(new),
        };
        match (value, table.get_mut(key).and_then(Item::as_value_mut)) {
            (Some(mut value), Some(place)) => {
                *value.decor_mut() = place.decor().clone();
                *place = value;
            }
            (Some(value), None) => _ = table.insert(key, value.into()),
            (None, _) => _ = table.remove(key),
        }
    }
}

/// Spaces an inline table evenly, if it is on one line.
fn tidy(item: &mut Item) {
    if let Some(table) = item.as_inline_table_mut().filter(|it| !it.to_string().contains('\n')) {
        table.fmt();
    }
}

fn has_comment(table: &dyn TableLike, key: &str) -> bool {
    table.get_key_value(key).is_some_and(|(key, item)| {
        let after = item.as_value().and_then(|it| it.decor().suffix());
        [key.leaf_decor().prefix(), after].into_iter().any(|it| raw(it).contains('#'))
    })
}

/// JavaScript does not tell 1 from 1.0.
fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        _ => a == b,
    }
}

fn value(json: &Json) -> Option<Value> {
    match json {
        Json::Null | Json::Object(_) => None,
        Json::Bool(flag) => Some((*flag).into()),
        Json::Number(number) => {
            number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))
        }
        // As JSON spells it, it stays on one line, and so keeps its own line ends.
        Json::String(text) => Some(json.to_string().parse().unwrap_or_else(|_| text.into())),
        Json::Array(items) => Some(items.iter().filter_map(value).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{Problems, SourceFile};
    use crate::load::{LevelFile, SourceText};

    fn read(text: &str) -> Json {
        let (file, problems) =
            (SourceFile { name: "level".into(), text: text.into() }, Problems::default());
        let level = json!(LevelFile::read(SourceText(file), &problems));
        assert!(problems.finish().is_ok(), "{text}");
        level
    }

    fn edited(text: &str, edit: impl FnOnce(&mut Json, &mut Vec<Json>)) -> String {
        let (old, mut new) = (read(text), read(text));
        let mut objects = new["objects"].as_array().unwrap().clone();
        (0..).zip(&mut objects).for_each(|(origin, it)| it["origin"] = json!(origin));
        edit(&mut new, &mut objects);
        new["objects"] = objects.into();
        let text = level(text, &old, &new).unwrap();
        read(&text);
        text
    }

    const TABLES: &str = "# A wood\r\nsize = '4 X 3' # cells\r\ncell = 0x20\r\n\r\n# The trees\r\n[[object]]\r\n\
        asset = 'tree'\r\nat = [ 1,2 ]\r\n\r\n[[object]]\r\nat = [3, 4] # the start\r\nturn = 90 # east\r\nlayer = 2\r\n\
        [object.parameters]\r\nspeed = 1.0 # slow\r\n\r\n# The end";

    #[test]
    fn with_no_change_no_byte_changes() {
        assert_eq!(
            edited(TABLES, |_, objects| objects[1]["parameters"]["speed"] = 1.into()),
            TABLES
        );
    }

    #[test]
    fn only_what_changed_is_written_and_no_comment_is_lost() {
        let text = edited(TABLES, |level, objects| {
            (level["size"], level["parameters"]) =
                (json!([5, 3]), json!({ "a \"name\"": "x\"]\n" }));
            objects[1] =
                json!({ "origin": 1, "at": [5, 6, 7], "parameters": { "speed": 1, "hp": 3 } });
            objects[0] = json!({ "at": [0, 0, 0], "asset": "rock", "scale": 1.5, "parameters": { "a": true, "b": 2 } });
        });
        let expected = "# A wood\nsize = \"5x3\" # cells\ncell = 0x20\nparameters = { 'a \"name\"' = \"x\\\"]\\n\" }\n\n\
            # The trees\n[[object]]\nat = [5, 6, 7] # the start\nturn = 0 # east\n[object.parameters]\nspeed = 1.0 # slow\nhp = 3\n\n\
            [[object]]\nasset = \"rock\"\nat = [0, 0, 0]\nscale = 1.5\nparameters = { a = true, b = 2 }\n\n# The end";
        assert_eq!(text.replace("\r\n", "\n"), expected);
        assert_eq!(read(&text)["parameters"], json!({ "a \"name\"": "x\"]\n" }));
    }

    #[test]
    fn a_list_of_inline_tables_stays_one() {
        let text = "size = '4x3'\ncell = 8\nobject = [\n  # Walls\n  { at = [1, 2] },\n  { at = [3, 4] }, # last\n]\n";
        let text = edited(text, |_, objects| {
            objects[0] = json!({ "at": [5, 6, 0] });
            objects[1]["at"][0] = 9.into();
        });
        let expected =
            "object = [\n  # Walls\n  { at = [9, 4, 0] }, # last\n    { at = [5, 6, 0] },\n]\n";
        assert!(text.ends_with(expected), "{text}");
    }
}
