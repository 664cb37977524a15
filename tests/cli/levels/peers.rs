//! Files that others made, and what other programs make of them and of ours.

use std::fs;

use super::*;

const MODELS: &str = "/usr/share/assimp/models";
const MAPS: &str = "/usr/share/doc/tiled/examples";

/// The rest of the package's OBJ and glTF 2 files are broken on purpose, have no faces, or are
/// ones that three.js misreads: it cuts a concave face as a fan, and reads no UTF-16.
const ORDINARY: [&str; 27] = [
    "OBJ/WusonOBJ.obj",
    "OBJ/box.obj",
    "OBJ/box_longline.obj",
    "OBJ/box_mat_with_spaces.obj",
    "OBJ/box_without_lineending.obj",
    "OBJ/cube_with_vertexcolors.obj",
    "OBJ/empty_mat.obj",
    "OBJ/multiple_spaces.obj",
    "OBJ/regr01.obj",
    "OBJ/regr_3429812.obj",
    "OBJ/spider.obj",
    "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
    "glTF2/BoxBadNormals-glTF-Binary/BoxBadNormals.glb",
    "glTF2/BoxTexcoords-glTF/boxTexcoords.gltf",
    "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
    "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
    "glTF2/BoxTextured-glTF-pbrSpecularGlossiness/BoxTextured.gltf",
    "glTF2/BoxTextured-glTF/BoxTextured.gltf",
    "glTF2/ClearCoat-glTF/ClearCoatTest.gltf",
    "glTF2/cameras/Cameras.gltf",
    "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_04.gltf",
    "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_05.gltf",
    "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_11.gltf",
    "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_15.gltf",
    "glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf",
    "glTF2/simple_skin/simple_skin.gltf",
    "glTF2/textureTransform/TextureTransformTest.gltf",
];

/// Files that Debian has compressed are unpacked.
fn copy(project: &Project, from: &str, to: &str) {
    project.shell(
        &format!(
            "mkdir -p assets-src; cp -rL {from} assets-src/{to}; gunzip -rq assets-src || true"
        ),
        0,
    );
}

fn with_models(globs: &[&str], keys: &str) -> Project {
    let project = Project::new();
    ["OBJ", "glTF2"].iter().for_each(|it| copy(&project, &format!("{MODELS}/{it}"), it));
    project.file("dropfit.toml", format!("[[asset]]\nmatch = {globs:?}\nmodel = {{ {keys} }}\n"));
    project
}

#[test]
#[ignore = "needs Debian's assimp-testmodels, Chromium and `npm ci`"]
fn the_outlines_of_assimps_models_are_those_that_three_js_draws() {
    let project = with_models(&ORDINARY, "size = '128x128', views = 5");
    project.run("assets --class R6", 0);
    let folder = project.root.join("assets-src").display().to_string();
    let pictures: Vec<Vec<String>> =
        serde_json::from_str(&node("outlines.mjs", &[&[&*folder], &ORDINARY[..]].concat()))
            .unwrap();
    for (path, views) in ORDINARY.iter().zip(pictures) {
        let (mut shared, mut either) = (0, 0);
        for (turn, theirs) in (0..).step_by(72).zip(views) {
            let ours =
                image(&project, &format!("R6/{}_d{turn}.png", path.rsplit_once('.').unwrap().0));
            let theirs =
                pixels(&base64::Engine::decode(&base64::prelude::BASE64_STANDARD, theirs).unwrap());
            for (a, b) in
                ours.pixels().zip(theirs.pixels()).map(|(a, b)| (u64::from(a[3]), u64::from(b[3])))
            {
                (shared, either) = (shared + a.min(b), either + a.max(b));
            }
        }
        println!("{:.4} {path}", shared as f64 / either as f64);
        assert!(shared > 0 && shared * 100 >= either * 98, "{path}: {shared} of {either}");
    }
}

#[test]
#[ignore = "needs Debian's assimp-testmodels"]
fn each_of_assimps_other_models_is_rendered_or_refused_by_name() {
    let project = with_models(&["**/*.{obj,gltf,glb}"], "size = '16x16', views = 1, turn = 45");
    let output = project.run("assets --class R6", 2);
    output.says(&[
        "2CylinderEngine.gltf: it needs KHR_draco",
        "the buffer `BoxTextured0.bin`",
        "testline.obj: it has no faces",
    ]);
    for name in ["concave_polygon", "box_UTF16BE"] {
        assert!(image(&project, &format!("R6/OBJ/{name}_d0.png")).pixels().any(|it| it[3] > 0));
    }
}

#[test]
#[ignore = "needs Debian's assimp-testmodels and tiled, and `npm ci`"]
fn exported_scenes_pass_the_validator_of_khronos() {
    let models = with_models(&ORDINARY, "views = 1");
    let objects = ORDINARY
        .iter()
        .zip((0..).step_by(50))
        .map(|(it, at)| format!("[[object]]\nasset = '{it}'\nat = [{}, 0]\nturn = {at}\n", 2 * at));
    models.file(
        "assets-src/all.toml",
        "size = '9x9'\ncell = 96\n".to_owned() + &String::from_iter(objects),
    );
    models.file("assets-src/empty.toml", "size = '1x1'\ncell = 1");
    models.append("dropfit.toml", "[[asset]]\nmatch = '*.toml'\nkind = 'level'");
    let (yard, maps) = (yard(), with_maps());
    for (project, level, nodes) in
        [(&models, "all", 28), (&models, "empty", 1), (&yard, "yard", 5), (&maps, "desert", 1601)]
    {
        project.run(&format!("export {level} --to scene.glb"), 0);
        let report = node("validate.mjs", &[project.root.join("scene.glb").to_str().unwrap()]);
        assert_eq!(report.trim(), format!("0 errors, 0 warnings, {nodes} nodes"), "{level}");
    }
}

/// Each with the percentage of its pixels that must be alike. Tiled also draws the shapes of markers,
/// and turns a picture with no smoothing.
const EXAMPLE_MAPS: [(&str, usize); 9] = [
    ("desert", 100),
    ("hexagonal-mini", 100),
    ("isometric_grass_and_water", 100),
    ("isometric_staggered_grass_and_water", 100),
    ("orthogonal-outside", 87),
    ("perspective_walls", 100),
    ("rpg/island", 99),
    ("sticker-knight/map/sandbox2", 98),
    ("test_hexagonal_tile_60x60x30", 89),
];

fn with_maps() -> Project {
    let project = Project::new();
    copy(&project, MAPS, "maps");
    project.file(
        "dropfit.toml",
        format!(
            "[[asset]]\nmatch = 'maps/{{{}}}.tmx'\nkind = 'level'",
            EXAMPLE_MAPS.map(|(name, _)| name).join(",")
        ),
    );
    project
}

#[test]
#[ignore = "needs Debian's tiled"]
fn tileds_examples_look_as_tiled_draws_them() {
    let project = with_maps();
    project.run("assets --class R6", 0);
    for (name, percent) in EXAMPLE_MAPS {
        project.shell(
            &format!(
                "QT_QPA_PLATFORM=offscreen tmxrasterizer assets-src/maps/{name}.tmx theirs.png"
            ),
            0,
        );
        let theirs = pixels(&fs::read(project.root.join("theirs.png")).unwrap());
        let ours = drawn(&project, &format!("R6/maps/{name}.json"));
        let solid = Vec::from_iter(theirs.enumerate_pixels().filter(|(.., it)| it[3] == 255));
        let is_alike = |&&(x, y, it): &&(_, _, &Rgba<u8>)| {
            ours.get_pixel_checked(x, y)
                .is_some_and(|ours| (0..4).all(|at| ours[at].abs_diff(it[at]) <= 8))
        };
        let (alike, all) = (solid.iter().filter(is_alike).count(), solid.len());
        assert!(all > 0 && 100 * alike >= percent * all, "{name}: {alike} of {all}");
    }
}
