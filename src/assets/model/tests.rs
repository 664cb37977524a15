use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::assets::{Fonts, png, scene};
use crate::store::Digest;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

struct Files<'a>(&'a [(&'a str, &'a [u8])]);

impl Folder for Files<'_> {
    fn fonts(&self) -> &Fonts {
        unreachable!("a model has no text")
    }

    fn linked(&self, path: &str) -> Option<Vec<u8>> {
        self.0.iter().find(|(it, _)| *it == path).map(|(_, it)| it.to_vec())
    }
}

fn obj(text: &str, files: &[(&str, &[u8])]) -> Result<Model, String> {
    Model::read(text.as_bytes(), Format::Obj, &Files(files))
}

fn gltf(json: &Value) -> Result<Model, String> {
    Model::read(json.to_string().as_bytes(), Format::Gltf, &Files(&[]))
}

fn picture(model: Model, turn: u32) -> Result<RgbaImage, String> {
    let shot = Shot { size: [24; 2], zoom: 0.25, outline_zoom: 0.25, turn, is_smooth: true };
    Staged::new(model, Default::default())?.render(&shot)
}

fn area(model: &Model) -> f32 {
    let corners =
        model.triangles.iter().map(|it| it.map(|it| model.positions[it.position as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// Red above blue.
fn flag() -> Vec<u8> {
    png(&RgbaImage::from_fn(8, 8, |_, y| {
        Rgba(if y < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] })
    }))
}

/// A textured square under a node, with every kind of list that is read.
fn scene() -> Value {
    let floats = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.].map(f32::to_le_bytes);
    let bytes = [floats.as_flattened(), &[0, 255, 255, 255, 0, 0, 255, 0], &[0, 1, 2, 3]].concat();
    let uri = |bytes| format!("data:;base64,{}", BASE64_STANDARD.encode(bytes));
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "scale": [2, 2, 2] }, { "mesh": 0, "translation": [1, 2, 3] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "mode": 5, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "alphaMode": "MASK" }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": uri(flag()) }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2" },
            { "bufferView": 0, "byteOffset": 56, "componentType": 5121, "count": 4, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60, "uri": uri(bytes) }],
    })
}

#[test]
fn a_face_of_any_shape_keeps_its_area() {
    let dart = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\n";
    let u = "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\n";
    for (vertices, face, expected) in [
        (dart, "1 2 3 4", 6.0),
        (dart, "2 3 4 1", 6.0),
        (u, "-8 -7 -6 -5 \\\n -4 -3 -2 -1 # u", 7.0),
    ] {
        assert_eq!(area(&obj(&format!("{vertices}f {face}"), &[]).unwrap()), expected, "{face}");
    }
}

#[test]
fn a_smoothing_group_shares_normals_and_other_faces_are_flat() {
    let normals = |group| {
        let model = obj(
            &format!("v 0 0 0\nv 0 1 0\nv -1 0 -1\nv 1 0 -1\ns {group}\nf 1 2 3\nf 1 4 2"),
            &[],
        )
        .unwrap();
        model.surfaces()[0].vertices.iter().filter(|it| it.normal == Vec3::Z).count()
    };
    assert_eq!(["1", "off"].map(normals), [2, 0]);
}

#[test]
fn the_same_square_is_the_same_picture_from_obj_and_from_gltf() {
    let library = b"newmtl a b\nKd 0 0 0\nmap_Kd -clamp off C:\\My art\\the flag.png";
    let text = format!("mtllib .\\my flag.mtl\n{SQUARE}usemtl a b\nf 1/1 2/2 3/3 4/4");
    let from_obj =
        picture(obj(&text, &[("my flag.mtl", library), ("the flag.png", &flag())]).unwrap(), 0)
            .unwrap();
    let (top, bottom) = (from_obj.get_pixel(12, 6), from_obj.get_pixel(12, 15));
    assert!(top[0] > 200 && top[2] == 0 && bottom[2] > 200 && bottom[0] == 0, "{top:?} {bottom:?}");
    let from_gltf = picture(gltf(&scene()).unwrap(), 0).unwrap();
    assert!(from_obj.iter().zip(&*from_gltf).all(|(a, b)| a.abs_diff(*b) <= 1));
    // Its material has one side.
    assert!(picture(gltf(&scene()).unwrap(), 180).unwrap().iter().all(|it| *it == 0));
}

#[test]
fn glass_shows_what_is_behind_it_in_whatever_order_the_faces_come() {
    let library = b"newmtl glass\nKd 0 0 1\nd 0.5\nnewmtl wall\nKd 1 0 0";
    let vertices =
        format!("mtllib m.mtl\n{SQUARE}v 0 0 -.01\nv .5 0 -.01\nv .5 1 -.01\nv 0 1 -.01\n");
    let [glass, wall] = ["usemtl glass\nf 1 2 3 4\n", "usemtl wall\nf 5 6 7 8\n"];
    let [first, second] = [[glass, wall], [wall, glass]].map(|it| {
        picture(obj(&(vertices.clone() + &it.concat()), &[("m.mtl", library)]).unwrap(), 0).unwrap()
    });
    assert_eq!(first, second);
    let (both, alone) = (first.get_pixel(8, 10), first.get_pixel(16, 10));
    assert!(
        both[0] == both[2] && both[3] == 255 && alone[0] == 0 && alone[3] == 128,
        "{both:?} {alone:?}"
    );
}

#[test]
fn every_machine_renders_the_same_bytes() {
    let picture = picture(gltf(&scene()).unwrap(), 35).unwrap();
    assert_eq!(format!("{:.16}", Digest::of_bytes(&picture)), "31593f44dfd76a86");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let library: &[(_, &[u8])] =
        &[("m.mtl", b"newmtl a\r\nKd red\r\nnewmtl b\r\n\r\nmap_Kd gone.png")];
    for (rest, expected) in [
        ("f 1 2 5", "line 10 has the corner `5`, which names what no earlier line defines"),
        ("f 1 2 -5", "line 10 has the corner `-5`, which names what no earlier line defines"),
        ("v 1,5 0 0", "line 10 has `1,5` where a number belongs"),
        ("l 1 2", "it has no faces"),
        ("mtllib gone.mtl", "line 10 names `gone.mtl`, which is not in the assets' folder"),
        ("usemtl c\nf 1 2 3", "line 10 names the material `c`, which is not in m.mtl"),
        ("usemtl a\nf 1 2 3", "line 2 of m.mtl has `red` where a number belongs"),
        (
            "usemtl b\nf 1 2 3",
            "line 5 of m.mtl names the texture `gone.png`, which is not in the assets' folder",
        ),
    ] {
        assert_eq!(obj(&format!("mtllib m.mtl\n{SQUARE}{rest}"), library).err().unwrap(), expected);
    }
}

#[test]
fn too_many_triangles_are_refused_by_their_count_alone() {
    let mut json = scene();
    json["accessors"][2]["count"] = (MAX_TRIANGLES + 3).into();
    assert_eq!(gltf(&json).err().unwrap(), "it is past the limit of 2,000,000 triangles");
}

/// The pointer to each number in `json`.
fn numbers(json: &Value, path: String) -> Vec<String> {
    match json {
        Value::Number(_) => vec![path],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(at, it)| numbers(it, format!("{path}/{at}"))).collect()
        }
        Value::Object(items) => {
            items.iter().flat_map(|(key, it)| numbers(it, format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_gltf_file_causes_a_panic() {
    let wrong = [
        json!(0),
        json!(1),
        json!(2),
        json!(7),
        json!(5123),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-3e38),
    ];
    let mut refused = 0;
    for (pointer, number) in
        numbers(&scene(), String::new()).iter().flat_map(|it| wrong.iter().map(move |n| (it, n)))
    {
        let mut json = scene();
        *json.pointer_mut(pointer).unwrap() = number.clone();
        refused += usize::from(gltf(&json).and_then(|it| picture(it, 20)).is_err());
    }
    assert!(refused > 100, "{refused}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_glb_that_is_cut_short_is_refused(share in 0.0..0.99) {
        let file = scene::glb_file(&scene(), &[0; 400]);
        prop_assert!(Model::read(&file, Format::Gltf, &Files(&[])).is_ok());
        prop_assert!(Model::read(&file[..(file.len() as f64 * share) as usize], Format::Gltf, &Files(&[])).is_err());
    }

    #[test]
    fn no_obj_causes_a_panic(lines in "((v|vt|vn|f|s|usemtl)( -?[0-4](/[0-3]?){0,2}| 1e3[08]| é){1,6}\n){0,12}") {
        let size = obj(&format!("{SQUARE}{lines}"), &[]).and_then(|it| picture(it, 20)).map(|it| it.dimensions());
        prop_assert!(size.is_err() || size == Ok((24, 24)));
    }
}
