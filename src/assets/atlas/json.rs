//! Describes a page in TexturePacker's "JSON hash" format, as PixiJS and Phaser read it.

use serde_json::{Map, Value, json};

use super::layout::Page;
use super::{Sprite, Sprites};
use crate::assets::read::Tag;
use crate::assets::{Area, Scale};

pub fn file_name(page: usize, extension: &str) -> String {
    format!("atlas-{page}.{extension}")
}

pub fn describe(page: &Page, number: usize, pages: usize, scale: Scale) -> Vec<u8> {
    let [mut frames, mut animations, mut repeats, mut mirrors] =
        std::array::from_fn(|_| Map::new());
    for (whole @ Sprites { strip, tags, anchor, .. }, sprites) in &page.strips {
        let [x, y] = anchor.map(|it| it.value());
        for sprite in *sprites {
            frames.insert(sprite.name.clone(), frame(sprite, page, json!({ "x": x, "y": y })));
        }
        // A loader looks for an animation's frames on its own page only.
        let names: Vec<_> = whole.sprites.iter().map(|sprite| sprite.name.as_str()).collect();
        if names.len() > 1 && sprites.len() == names.len() {
            animations.insert(strip.name.clone(), json!(names));
            for tag in tags {
                let name = unused_name(format!("{}:{}", strip.name, tag.name), &animations);
                repeats.extend(tag.repeat.map(|times| (name.clone(), json!(times))));
                animations.insert(name, played(tag, &names));
            }
        }
        mirrors.extend(strip.mirror.clone().map(|mirror| (mirror, json!(strip.name))));
    }

    let mut meta = json!({
        "app": "dropfit",
        "version": "1",
        "image": file_name(number, "png"),
        "format": "RGBA8888",
        "size": size(page.size),
        "scale": scale.factor().to_string(),
    });
    if number == 0 && pages > 1 {
        meta["related_multi_packs"] = (1..pages).map(|page| file_name(page, "json")).collect();
    }
    for (key, map) in [("mirrors", mirrors), ("repeats", repeats)] {
        if !map.is_empty() {
            meta[key] = map.into();
        }
    }
    format!("{}\n", json!({ "frames": frames, "animations": animations, "meta": meta })).into()
}

/// Aseprite lets tags share a name. The second `idle` becomes `idle#2`.
fn unused_name(name: String, taken: &Map<String, Value>) -> String {
    let numbered = (2..=taken.len() + 1).map(|number| format!("{name}#{number}"));
    let mut candidates = [name.clone()].into_iter().chain(numbered);
    candidates.find(|it| !taken.contains_key(it)).expect("there are more candidates than names")
}

fn frame(Sprite { frame, area, identity, .. }: &Sprite, page: &Page, anchor: Value) -> Value {
    let [x, y] = page.places[identity];
    let mut json = json!({
        "frame": Area { x, y, ..*area },
        "rotated": false,
        "trimmed": ([area.w, area.h] != frame.size),
        "spriteSourceSize": area,
        "sourceSize": size(frame.size),
        "logicalSize": size(frame.logical_size),
        "anchor": anchor,
    });
    if let Some(millis) = frame.millis {
        json["duration"] = millis.into();
    }
    json
}

fn size([w, h]: [u32; 2]) -> Value {
    json!({ "w": w, "h": h })
}

/// The frames of one round of `tag`, in the order that they are shown.
fn played(tag: &Tag, names: &[&str]) -> Value {
    let mut frames = names.get(tag.from as usize..=tag.to as usize).unwrap_or_default().to_vec();
    if tag.direction.ends_with("reverse") {
        frames.reverse();
    }
    if tag.direction.starts_with("pingpong") && frames.len() > 2 {
        let turn = frames.len();
        frames.extend_from_within(1..turn - 1);
        frames[turn..].reverse();
    }
    json!(frames)
}
