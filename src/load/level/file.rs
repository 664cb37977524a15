//! A level in our own TOML.

use std::path::Path;

use serde::Serialize;
use serde_json::Value as Json;

use super::{
    Draft, DraftObject, MAX_CELL, MAX_DISTANCE, MAX_OBJECTS, MOST_FAULTS, Parameters, Steps,
    Subject,
};
use crate::diagnostic::{Place, Problems};
use crate::load::document::{Node, Parsed, SourceText, Table, Value};
use crate::load::pose::{Piece, Pose};

/// What the file says, with nothing snapped or looked up. As JSON it has the file's own keys, each
/// in its plainest spelling, and no object's key that has its default.
#[derive(Serialize)]
pub struct LevelFile {
    size: [u32; 2],
    cell: u32,
    turn_step: u32,
    scale_step: f64,
    parameters: Parameters,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Object {
    #[serde(skip_serializing_if = "Option::is_none")]
    asset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
    at: [i32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<i16>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    essential: bool,
    #[serde(skip_serializing_if = "Parameters::is_empty")]
    parameters: Parameters,
    /// Of its asset, if it has one.
    #[serde(skip)]
    place: Place,
}

impl LevelFile {
    /// What `dropfit edit --new` writes.
    pub const NEW: &str = "format = 1\nsize = \"20x15\" # in cells\ncell = 32 # in world units\n";

    pub fn text(path: &Path, root: &Path) -> Parsed<SourceText> {
        SourceText::read_up_to(super::MAX_FILE_MEGABYTES, path, root)
    }

    pub fn read(text: SourceText, problems: &Problems) -> Option<Self> {
        let document = problems.check(text.parse())?;
        let mut file = Table::new(&document, problems);
        file.check_format();
        let size = file.require("size", |node| {
            let size =
                node.screen().map_err(|_| node.expected("its columns and rows", "\"20x15\""))?;
            Ok([size.width, size.height])
        });
        let cell = file.require("cell", |it| it.integer(1..=MAX_CELL));
        let turn_step = file.read("turn_step", turn_step).unwrap_or(15);
        let scale_step = file.read("scale_step", scale_step).unwrap_or(0.25);
        let parameters = parameters(&mut file);

        let (mut objects, faults_before) = (Vec::new(), problems.count());
        for table in file.tables("object") {
            if objects.len() == MAX_OBJECTS {
                problems.push(super::pictures::too_many_objects(table.place));
                break;
            }
            objects.extend(Object::read(table));
            if problems.count() - faults_before >= MOST_FAULTS {
                break;
            }
        }
        file.finish();
        Some(Self { size: size?, cell: cell?, turn_step, scale_step, parameters, objects })
    }

    /// Its objects are drawn by their layers, then from the top of the map, and then from the ground.
    pub(super) fn into_draft(mut self) -> Draft {
        let percent = (self.scale_step * 100.0).round() as u32;
        let steps = Steps { degrees: self.turn_step, percent };
        self.objects.sort_by_key(|it| (it.layer.unwrap_or(0), it.at[1], it.at[2]));
        let objects = self.objects.into_iter().map(|it| DraftObject {
            subject: it.asset.map(Subject::Asset),
            pose: Pose {
                piece: it.frame.map_or(Piece::Whole, Piece::Frame),
                percent: [steps.percent(it.scale.unwrap_or(1.0)); 2],
                turn: steps.turn(it.turn.unwrap_or(0.0)),
                ..Pose::AS_DRAWN
            },
            at: it.at,
            layer: it.layer.unwrap_or(0),
            is_essential: it.essential,
            parameters: it.parameters,
            place: it.place,
        });
        let Self { size, cell, parameters, .. } = self;
        Draft { size, cell: [cell; 2], parameters, objects: objects.collect() }
    }
}

impl Object {
    fn read(mut table: Table) -> Option<Self> {
        let place = table.get("asset").map_or(table.place, |it| &it.place).clone();
        let at = table.require("at", at);
        let object = Self {
            asset: table.read("asset", Node::string),
            frame: table.read("frame", |it| it.integer(0..=u16::MAX.into())),
            at: at.unwrap_or_default(),
            turn: table.read("turn", |it| number(it, -3600.0, 3600.0)).filter(|it| *it != 0.0),
            scale: table.read("scale", |it| number(it, 0.01, 32.0)).filter(|it| *it != 1.0),
            layer: table.read("layer", |it| it.integer(-1000..=1000)).filter(|it| *it != 0),
            essential: table.read("essential", Node::flag) == Some(true),
            parameters: parameters(&mut table),
            place,
        };
        table.finish();
        at.and(Some(object))
    }
}

fn number(node: &Node, least: f64, most: f64) -> Parsed<f64> {
    let number = match &node.value {
        Value::Integer(number) => Some(*number as f64),
        Value::Float(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let wrong = || node.expected(&format!("a number from {least} to {most}"), "1");
    number.filter(|it| (least..=most).contains(it)).ok_or_else(wrong)
}

fn turn_step(node: &Node) -> Parsed<u32> {
    node.integer(1..=360)
}

fn scale_step(node: &Node) -> Parsed<f64> {
    number(node, 0.01, 1.0)
}

fn at(node: &Node) -> Parsed<[i32; 3]> {
    let limit = f64::from(MAX_DISTANCE);
    let part = |node| number(node, -limit, limit).map(|it| it.round() as i32);
    match node.items() {
        [x, y] => Ok([part(x)?, part(y)?, 0]),
        [x, y, z] => Ok([part(x)?, part(y)?, part(z)?]),
        _ => Err(node.expected("two or three numbers: right, down and up", "[96, 64, 0]")),
    }
}

fn parameters(table: &mut Table) -> Parameters {
    let parameter = |node: &Node| {
        let value = match node.value {
            Value::Text(ref text) => Json::from(text.as_str()),
            Value::Integer(_) => node.integer(i32::MIN..=i32::MAX)?.into(),
            Value::Float(_) => number(node, i32::MIN.into(), i32::MAX.into())?.into(),
            _ => {
                node.flag().map_err(|_| node.expected("a number, text, true or false", "3"))?.into()
            }
        };
        Ok((node.key.clone(), value))
    };
    let entries = table.table_or_empty("parameters").entries();
    entries.iter().filter_map(|it| table.problems.check(parameter(it))).collect()
}
