//! Maps from Tiled.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::*;

const TILESET: &str = r#"<tileset tilewidth="32" tileheight="32" margin="1" spacing="2">
 <image source="tileset.png"/>
 <tile id="1" type="wall"><properties><property name="hp" type="int" value="3"/></properties></tile>
</tileset>"#;

/// The last is flipped on its diagonal.
const TILES: [u32; 6] = [1, 2, 0, 1, 1, 2 | 1 << 29];

fn map(data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
 <properties><property name="night" type="bool" value="true"/></properties>
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer name="Floor" width="3" height="2">{data}</layer>
 <objectgroup name="Doors" offsetx="2"><object name="exit" x="64" y="8" width="16" height="8"/></objectgroup>
</map>"#
    )
}

fn csv() -> String {
    Vec::from_iter(TILES.map(|it| it.to_string())).join(",")
}

/// Its first tile is green, and its second red above blue.
fn town(name: &str, map: &str) -> Project {
    let project = yard();
    let color = |x, y| match (x, y) {
        (1..33, 1..33) => GREEN,
        (35..67, 1..17) => RED,
        (35..67, 17..33) => BLUE,
        _ => [255; 4],
    };
    project
        .file("assets-src/levels/tiles.tsx", TILESET)
        .file("assets-src/levels/tileset.png", png(68, 34, color));
    project.file(&format!("assets-src/levels/{name}"), map);
    project
}

#[test]
fn tiles_and_objects_lie_where_tiled_has_them_and_only_the_tiles_in_use_ship() {
    let project = town("town.tmx", &map(&format!("<data encoding='csv'>\n{}\n</data>", csv())));
    assert!(!project.run("assets", 0).stderr.contains("sheet"));
    let tiles = "levels/tileset--at1x1-32x32.png levels/tileset--at35x1-32x32-m-t270.png levels/tileset--at35x1-32x32.png";
    assert!(
        listing(&project, "R2")
            .contains(&format!("png {tiles} levels/town.json levels/yard.json props"))
    );
    let level = json(&project, "R6/levels/town.json");
    assert_eq!(level["parameters"], json!({ "night": true }));
    assert_eq!(
        level["objects"][1]["parameters"],
        json!({ "layer": "Floor", "class": "wall", "hp": 3 })
    );
    let exit = json!({ "layer": "Doors", "name": "exit", "width": 16, "height": 8 });
    assert_eq!(
        (&level["objects"][5]["at"], &level["objects"][5]["parameters"]),
        (&json!([66, 8, 0]), &exit)
    );

    let picture = drawn(&project, "R6/levels/town.json");
    let colors = [(0, 0), (32, 0), (63, 31), (64, 0), (64, 63), (95, 32)]
        .map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colors, [GREEN, RED, BLUE, [0; 4], RED, BLUE]);
    for class in ["R2", "R3", "R4", "R5"] {
        let picture = drawn(&project, &format!("{class}/levels/town.json"));
        let clear = picture.pixels().filter(|it| it[3] < 255).count();
        assert_eq!(6 * clear, picture.pixels().len(), "{class} has a seam");
    }
}

#[test]
fn every_way_of_saving_a_map_gives_the_same_level() {
    let bytes = Vec::from_iter(TILES.iter().flat_map(|it| it.to_le_bytes()));
    let zlib = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6));
    let as_json = json!({
        "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32,
        "properties": [{ "name": "night", "type": "bool", "value": true }],
        "tilesets": [{ "firstgid": 1, "source": "tiles.tsx" }],
        "layers": [
            { "type": "tilelayer", "name": "Floor", "width": 3, "height": 2, "data": TILES },
            { "type": "objectgroup", "name": "Doors", "offsetx": 2, "objects": [{ "name": "exit", "type": "", "x": 64, "y": 8, "width": 16, "height": 8 }] },
        ],
    });
    let maps = [
        ("town.tmx", map(&format!("<data encoding='csv'>{}</data>", csv()))),
        (
            "town.tmx",
            map(&format!("<data encoding='base64'> {} </data>", BASE64_STANDARD.encode(&bytes))),
        ),
        ("town.tmx", map(&format!("<data encoding='base64' compression='zlib'>{zlib}</data>"))),
        (
            "town.tmx",
            map(&format!(
                "<data>{}</data>",
                TILES.map(|it| format!("<tile gid='{it}'/>")).concat()
            )),
        ),
        (
            "town.tmx",
            map(&format!(
                "<data encoding='csv'><chunk x='0' y='0' width='3' height='2'>{}</chunk></data>",
                csv()
            )),
        ),
        ("town.tmj", format!("{as_json:#}")),
    ];
    let levels = maps.map(|(name, map)| {
        let project = town(name, &map);
        project.run("assets --class R6", 0);
        json(&project, "R6/levels/town.json")
    });
    assert!(levels.iter().all(|it| *it == levels[0]), "{levels:#?}");
}

#[test]
fn each_fault_of_a_map_is_named_with_its_line() {
    let good = map(&format!("<data encoding='csv'>{}</data>", csv()));
    let deep = "<group>".repeat(5000) + &"</group>".repeat(5000) + "</map>";
    for (old, new, expected) in [
        (
            "tiles.tsx",
            "../../gone.tsx",
            ["town.tmx:4", "`../../gone.tsx` is not in the assets' folder"],
        ),
        ("1,2,0", "1,9,0", ["town.tmx:5", "no tileset has the tile 9"]),
        ("1,2,0", "1,2", ["town.tmx:5", "not the tiles of 3x2 cells"]),
        ("'csv'>1,2,0,1,1,", "'base64' compression='zstd'>AAA", ["town.tmx:5", "CSV or zlib"]),
        ("x=\"64\"", "x=\"1e99\"", ["town.tmx:6", "from the map's corner"]),
        ("</layer>", "", ["town.tmx:7", "not one of Tiled's files"]),
        ("</map>", &deep, ["town.tmx", "not one of Tiled's files"]),
    ] {
        town("town.tmx", &good.replace(old, new)).run("assets", 2).says(&expected);
    }
    town("town.tmx", &good).run("edit town", 2).says(&["edit it in Tiled"]);
}
