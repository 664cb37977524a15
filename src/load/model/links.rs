//! Where OBJ, MTL and glTF files name other files, and the outer syntax that it takes to see that.

use std::borrow::Cow;
use std::path::Path;

use percent_encoding::percent_decode_str;
use serde::Deserialize;

use crate::load::Format;

/// Room for the most triangles as text, with textures.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
pub const GLB_MAGIC: &[u8] = b"glTF";

/// The paths that the file at `path` names, as they are meant. One that is damaged names none.
pub fn all(path: &Path, bytes: &[u8]) -> Vec<String> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Gltf {
        buffers: Vec<Item>,
        images: Vec<Item>,
    }
    #[derive(Deserialize)]
    struct Item {
        uri: Option<String>,
    }

    match Format::of(path) {
        Format::Obj => return in_obj(&text(bytes)).map(String::from).collect(),
        Format::Gltf => {}
        _ => return in_mtl(&text(bytes)).map(String::from).collect(),
    }
    let gltf = gltf_chunks(bytes).and_then(|(json, _)| serde_json::from_str(&json).ok());
    let Gltf { buffers, images } = gltf.unwrap_or_default();
    buffers.into_iter().chain(images).filter_map(|it| path_of_uri(&it.uri?)).collect()
}

/// Where a link's file is looked for. Exporters write the path that it had on the artist's disk, so
/// it is also looked for by its name, beside the file that names it and in `textures` there.
pub fn candidates(link: &str) -> impl Iterator<Item = String> + use<> {
    let name = file_name(link);
    [link.replace('\\', "/"), name.to_owned(), format!("textures/{name}")].into_iter()
}

pub fn file_name(link: &str) -> &str {
    link.rsplit(['/', '\\']).next().unwrap_or(link)
}

pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The material libraries that an OBJ file names, each as a part of its `text`.
pub fn in_obj(text: &str) -> impl Iterator<Item = &str> {
    // Few lines have this letter, so the search passes over all the numbers.
    let starts = memchr::memchr2_iter(b'm', b'M', text.as_bytes()).filter(|&at| {
        matches!(text[..at].trim_end_matches([' ', '\t']).as_bytes(), [] | [.., b'\n' | b'\r'])
    });
    let named = starts.filter_map(|at| statements(&text[at..]).next());
    named.filter(|(it, _)| it.eq_ignore_ascii_case("mtllib")).flat_map(|(_, list)| libraries(list))
}

/// The same for the textures of an MTL file.
pub fn in_mtl(text: &str) -> impl Iterator<Item = &str> {
    let is_map = |keyword: &str| {
        ["map_", "bump", "disp", "decal", "refl", "norm"]
            .iter()
            .any(|it| keyword.to_ascii_lowercase().starts_with(it))
    };
    statements(text)
        .filter(move |(it, _)| is_map(it))
        .map(|(_, rest)| texture(rest).1)
        .filter(|it| !it.is_empty())
}

/// Each line of an OBJ or MTL file as its first word and the rest. One that ends in a backslash
/// takes in the next.
pub fn statements(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    std::iter::from_fn(move || {
        let start = next + bytes.get(next..)?.iter().position(|it| !it.is_ascii_whitespace())?;
        let is_end =
            |&end: &usize| end > start && !matches!(bytes[..end], [.., b'\\'] | [.., b'\\', b'\r']);
        next = ends.find(is_end).unwrap_or(bytes.len());
        let length = bytes[start..next].iter().position(u8::is_ascii_whitespace);
        let (keyword, rest) = text[start..next].split_at(length.unwrap_or(next - start));
        Some((keyword, rest.trim_ascii()))
    })
}

/// Where a `part` of `text` begins in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What follows `mtllib`. A space may part two files, or stand in a name.
pub fn libraries(list: &str) -> Vec<&str> {
    let lowered = list.to_ascii_lowercase();
    let ends = [".mtl ", ".mtl\" "].iter().flat_map(|it| lowered.match_indices(it));
    let mut ends = Vec::from_iter(ends.map(|(at, end)| at + end.len()).chain([list.len()]));
    ends.sort();
    let names =
        [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| unquoted(&list[start..end]));
    names.filter(|it| !it.is_empty()).collect()
}

/// What follows `map_Kd` and its like: each option with its values, and the path.
pub fn texture(mut rest: &str) -> (Vec<(&str, Vec<&str>)>, &str) {
    let mut options: Vec<(_, Vec<_>)> = Vec::new();
    while let Some((word, after)) = rest.split_once([' ', '\t']) {
        let most_values = |option| match option {
            "-o" | "-s" | "-t" => 3,
            "-mm" => 2,
            _ => 1,
        };
        match options.last_mut() {
            Some((_, values)) if values.is_empty() => values.push(word),
            Some((option, values))
                if values.len() < most_values(*option) && word.parse::<f32>().is_ok() =>
            {
                values.push(word);
            }
            _ if word.len() > 1 && word.starts_with('-') => options.push((word, Vec::new())),
            _ => break,
        }
        rest = after.trim_start();
    }
    (options, unquoted(rest))
}

fn unquoted(path: &str) -> &str {
    path.trim().trim_matches('"')
}

/// The JSON of a glTF file, and the binary chunk of a GLB. `None` if that is cut short.
pub fn gltf_chunks(bytes: &[u8]) -> Option<(Cow<'_, str>, &[u8])> {
    fn chunk<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let &[length, _kind] = rest.split_off(..8)?.as_chunks().0 else { return None };
        rest.split_off(..u32::from_le_bytes(length) as usize)
    }

    if !bytes.starts_with(GLB_MAGIC) {
        return Some((text(bytes), &[]));
    }
    let length = u32::from_le_bytes(*bytes.get(8..)?.first_chunk()?);
    let mut rest = bytes.get(12..length as usize)?;
    let json = text(chunk(&mut rest)?);
    Some((json, if rest.is_empty() { rest } else { chunk(&mut rest)? }))
}

/// `None` if a glTF file's `uri` holds the data itself.
pub fn path_of_uri(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_among_options_quotes_and_spaces() {
        let text = "mtllib my tree.MTL \"other one.mtl\"\r\nv 1 2 \\\r\n 3\r\
            map_Kd -s 2 2 -clamp on -bm -0.5 C:\\art\\3 old bark.png\n# mtllib no.mtl\nBump 1.png\nmap_Ks";
        let expected = ["my tree.MTL", "other one.mtl", "C:\\art\\3 old bark.png", "1.png"];
        assert_eq!(Vec::from_iter(in_obj(text).chain(in_mtl(text))), expected);
        assert_eq!(statements(text).nth(1), Some(("v", "1 2 \\\r\n 3")));
    }
}
