//! Tiled's XML and its JSON as one tree, whose every element knows its place.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::load::document::{Parsed, SourceText};
use crate::load::level::MAX_FILE_MEGABYTES;
use crate::load::model::links::offset_in;

/// Groups of layers nest no deeper in any real map.
const DEEPEST: usize = 64;

/// It has the names of the XML.
#[derive(Clone)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
    pub place: Place,
}

impl Element {
    pub fn read(path: &Path, root: &Path) -> Parsed<Self> {
        let file = Arc::new(SourceText::read_up_to(MAX_FILE_MEGABYTES, path, root)?.0);
        let damaged = |line: usize, cause: String| {
            let start = file.text.split_inclusive('\n').take(line.max(1) - 1).map(str::len).sum();
            let error = Place { file: file.clone(), span: start..start }
                .error(format!("this is not one of Tiled's files: {cause}"));
            error.help("save it again in Tiled, or narrow the rule that has kind = \"level\"")
        };
        let element = if file.text.trim_start().starts_with('{') {
            let json = serde_json::from_str(&file.text)
                .map_err(|it| damaged(it.line(), it.to_string()))?;
            Self::of_json("", json, &file, 0)
        } else {
            let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
            let document = roxmltree::Document::parse_with_options(&file.text, options);
            let document = document.map_err(|it| damaged(it.pos().row as usize, it.to_string()))?;
            Self::of_xml(document.root_element(), &file, 0)
        };
        element.ok_or_else(|| damaged(1, format!("it nests more than {DEEPEST} deep")))
    }

    fn new(tag: &str, file: &Arc<SourceFile>, span: Range<usize>) -> Self {
        let text = &file.text[span.clone()];
        let start = text[..text.floor_char_boundary(100)].lines().next().unwrap_or_default();
        let span = span.start..span.start + start.len();
        let (attributes, children, text) = Default::default();
        Self {
            tag: tag.to_owned(),
            attributes,
            children,
            text,
            place: Place { file: file.clone(), span },
        }
    }

    fn of_xml(node: roxmltree::Node, file: &Arc<SourceFile>, depth: usize) -> Option<Self> {
        let child = |it| (depth < DEEPEST).then(|| Self::of_xml(it, file, depth + 1))?;
        Some(Self {
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            children: node
                .children()
                .filter(|it| it.is_element())
                .map(child)
                .collect::<Option<_>>()?,
            text: node.text().unwrap_or_default().to_owned(),
            ..Self::new(node.tag_name().name(), file, node.range())
        })
    }

    /// With no `tag`, it is named by its `type`.
    fn of_json(tag: &str, json: &RawValue, file: &Arc<SourceFile>, depth: usize) -> Option<Self> {
        let start = offset_in(&file.text, json.get());
        let mut element = Self::new(tag, file, start..start + json.get().len());
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(json.get()).unwrap_or_default();
        let child = |tag: &str, json| {
            (depth < DEEPEST).then(|| Self::of_json(tag, json, file, depth + 1))?
        };
        for (key, value) in members {
            let items = || serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default();
            let text =
                || serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
            match (key.as_str(), value.get().as_bytes()[0]) {
                ("data", _) => element.text = text().trim_matches(['[', ']']).to_owned(),
                ("polygon" | "polyline", b'[') => {
                    let points = items()
                        .into_iter()
                        .map(|it| child("point", it))
                        .collect::<Option<Vec<_>>>()?;
                    let pair = |it: &Self| {
                        format!("{},{}", it.get("x").unwrap_or("0"), it.get("y").unwrap_or("0"))
                    };
                    let points = Vec::from_iter(points.iter().map(pair)).join(" ");
                    let shape = Self::new(&key, file, element.place.span.clone());
                    element
                        .children
                        .push(Self { attributes: [("points".into(), points)].into(), ..shape });
                }
                (_, b'[') => {
                    let tag = match key.as_str() {
                        "layers" => "",
                        "properties" => "property",
                        plural => plural.trim_end_matches('s'),
                    };
                    for item in items().into_iter().filter(|it| it.get().starts_with('{')) {
                        element.children.push(child(tag, item)?);
                    }
                }
                (_, b'{') if key != "value" => element.children.push(child(&key, value)?),
                _ => _ = element.attributes.insert(key, text()),
            }
        }
        if tag.is_empty() {
            element.tag =
                element.attributes.remove("type").unwrap_or_default().replace("tilelayer", "layer");
        }
        Some(element)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str).filter(|it| !it.is_empty())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Parsed<Option<T>> {
        let wrong = |text| self.error(format!("`{name}` cannot be `{text}`"));
        self.get(name).map(|it| it.trim().parse().map_err(|_| wrong(it))).transpose()
    }

    /// One of `names`, each from `least` to `most` and `least` if it is absent.
    pub fn sizes<const N: usize>(
        &self,
        names: [&str; N],
        least: u32,
        most: u32,
    ) -> Parsed<[u32; N]> {
        let mut sizes = [least; N];
        for (size, name) in sizes.iter_mut().zip(names) {
            *size = self.number(name)?.unwrap_or(least);
            if !(least..=most).contains(size) {
                return Err(self.error(format!("`{name}` must be from {least} to {most}")));
            }
        }
        Ok(sizes)
    }

    /// Two numbers that are 0 where they are absent.
    pub fn point(&self, [x, y]: [&str; 2]) -> Parsed<[f64; 2]> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    /// From 1 down to 0, which it also is if it is hidden.
    pub fn opacity(&self) -> Parsed<f64> {
        let is_hidden = matches!(self.get("visible"), Some("0" | "false"));
        Ok(if is_hidden { 0.0 } else { self.number("opacity")?.unwrap_or(1.0_f64).clamp(0.0, 1.0) })
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |it| it.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|it| it.tag == tag)
    }

    pub fn error(&self, message: String) -> Diagnostic {
        self.place.error(message).help("correct it in Tiled, and save it again")
    }
}
