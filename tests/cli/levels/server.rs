//! What the editor's server answers, to whom, and what it writes.

use std::io::{Read, Write};
use std::net::TcpStream;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::*;
use crate::play::Running;

const FILE: &str = "assets-src/levels/yard.toml";

pub struct Editor {
    pub url: String,
    _program: Running,
}

impl Editor {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let program = Running::start(&mut project.command(&format!("edit {arguments} --no-open")));
        Self { url: program.says("http://127.0.0.1:"), _program: program }
    }

    /// The address, and the path that holds the secret.
    fn parts(&self) -> (&str, &str) {
        self.url.trim_start_matches("http://").split_once('/').unwrap()
    }

    /// With a `body`, it is a POST.
    fn send(&self, path: &str, headers: &str, body: Option<&Value>) -> (u16, Value) {
        let (method, body) = body.map_or(("GET", String::new()), |it| ("POST", it.to_string()));
        let (mut stream, mut answer) = (TcpStream::connect(self.parts().0).unwrap(), Vec::new());
        write!(
            stream,
            "{method} /{path} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), serde_json::from_str(body).unwrap_or_default())
    }

    fn ask(&self, route: &str, body: Option<&Value>) -> (u16, Value) {
        let (address, secret) = self.parts();
        self.send(&format!("{secret}{route}"), &format!("Host: {address}"), body)
    }

    /// The level as the page would send it back.
    fn open(&self) -> Value {
        let mut opened = self.ask("level", None).1;
        (0..)
            .zip(opened["level"]["objects"].as_array_mut().unwrap())
            .for_each(|(at, it)| it["origin"] = json!(at));
        opened
    }

    fn import(&self, name: &str, files: &[(&str, &[u8])]) -> (u16, Value) {
        let encoded =
            Value::from_iter(files.iter().map(|(path, it)| (*path, BASE64_STANDARD.encode(it))));
        self.ask("import", Some(&json!({ "name": name, "model": files[0].0, "files": encoded })))
    }
}

#[test]
fn only_the_page_with_this_runs_address_is_answered() {
    let project = yard();
    let editor = Editor::start(&project, "yard");
    let ((address, secret), mut level) = (editor.parts(), editor.open());
    level["level"]["cell"] = 8.into();
    let (own, path) = (format!("Host: {address}"), format!("{secret}level"));
    for (path, headers) in [
        ("level", own.clone()),
        ("0123456789abcdef0123456789abcdef/level", own.clone()),
        (&path, "Host: other.example".to_owned()),
        (&path, format!("{own}\r\nOrigin: http://127.0.0.1:1")),
        (&path, format!("{own}\r\nOrigin: null")),
        (&path, format!("{own}\r\nSec-Fetch-Site: same-site")),
    ] {
        assert_eq!(
            [None, Some(&level)].map(|body| editor.send(path, &headers, body).0),
            [403; 2],
            "{path} {headers}"
        );
    }
    for path in ["../dropfit.toml", "edit/page/../mod.rs", "levels/yard.toml"] {
        assert_eq!(editor.ask(path, None).0, 404);
    }
    assert_eq!(project.read(FILE), YARD);
    assert_ne!(Editor::start(&project, "yard").parts().1, secret);
}

#[test]
fn saving_changes_only_what_was_edited_and_never_a_file_that_has_changed() {
    let (project, as_typed) = (yard(), format!("\u{feff}{}", YARD.replace('\n', "\r\n")));
    let editor = Editor::start(project.file(FILE, &as_typed), "yard");
    let mut level = editor.open();
    assert_eq!((editor.ask("level", Some(&level)).0, project.read(FILE)), (200, as_typed.clone()));

    level["level"]["objects"][1]["turn"] = 180.into();
    level["version"] = editor.ask("level", Some(&level)).1["version"].take();
    assert_eq!(project.read(FILE), as_typed.replace("turn = 90", "turn = 180"));

    let mut wrong = level.clone();
    wrong["level"]["objects"][0] = json!({ "asset": "nothing", "at": [0, 0, 0] });
    assert_eq!(
        editor.ask("level", Some(&wrong)),
        (422, json!({ "problem": "there is no sprite or model `nothing`" }))
    );

    project.file(FILE, YARD);
    let (status, conflict) = editor.ask("level", Some(&level));
    assert_eq!((status, project.read(FILE)), (409, YARD.to_owned()));
    assert!(conflict["text"].as_str().unwrap().contains("turn = 180"));
}

#[test]
fn an_imported_model_brings_its_parts_with_mended_paths_and_is_sized_in_cells() {
    let project = yard();
    let editor = Editor::start(&project, "yard");
    let (paint, materials) =
        (png(2, 2, |_, _| BLUE), CHEST_MATERIALS.replace("maps", "D:\\Work\\maps"));
    let files: [(_, &[u8]); _] = [
        ("/My Art/Old Chest.OBJ", CHEST.as_bytes()),
        ("/My Art/CHEST.mtl", materials.as_bytes()),
        ("/My Art/drafts/lid paint.png", b"another"),
        ("/My Art/maps/lid paint.png", &paint),
    ];
    assert_eq!(editor.import("models/chest", &files[..2]).1["missing"], json!(["Lid Paint.png"]));
    assert!(project.tree("assets-src/models").is_empty());
    assert_eq!(editor.import("models/chest", &files).0, 200);
    let written = project.tree("assets-src/models");
    assert!(
        written.keys().eq([
            "chest.dropfit.toml",
            "chest.obj",
            "chest/CHEST.mtl",
            "chest/lid-paint.png"
        ]),
        "{:?}",
        written.keys()
    );
    assert!(
        written["chest.obj"].starts_with(b"mtllib chest/CHEST.mtl\n")
            && written["chest/lid-paint.png"] == paint
    );
    assert_eq!(editor.import("models/chest", &files).0, 422);

    editor.ask("project", None);
    assert_eq!(editor.ask("resize", Some(&json!({ "asset": "models/chest", "span": 96 }))).0, 200);
    editor.ask("project", None);
    let facts = editor.ask("facts?%7B%22asset%22:%22models/chest%22%7D", None).1;
    assert_eq!([0, 1].map(|it| facts["ground"][it].as_f64().unwrap().round()), [96.0, 48.0]);
    project.run("assets --class R6", 0);
    assert!(
        listing(&project, "R6").contains("yard.json models/chest.json models/chest_d0.png props")
    );
}

#[test]
fn no_name_and_no_link_leads_out_of_the_assets() {
    let project = yard();
    project.file("elsewhere/keep.toml", "size = '1x1'\ncell = 1");
    project.shell("ln -s ../elsewhere assets-src/linked; ln -s ../../elsewhere/keep.toml assets-src/levels/far.toml", 0);
    project.run("edit far", 2).says(&["leads out of the assets' folder"]);
    let editor = Editor::start(&project, "yard");
    project.shell("ln -s ../../elsewhere/new.obj assets-src/props/dangling.obj", 0);
    let model = [("a.obj", &b"mtllib ../../dropfit.toml\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"[..])];
    assert_eq!(editor.import("models/a", &model).1["missing"], json!(["dropfit.toml"]));
    let model = [("a.obj", &model[0].1[26..])];
    for name in
        ["../a", "/tmp/a", "models/../../a", "a\\..\\..\\a", "linked/a", "props/dangling", ""]
    {
        assert_eq!(editor.import(name, &model).0, 422, "{name}");
    }
    assert!(project.tree("elsewhere").keys().eq(["keep.toml"]));
    assert_eq!(editor.import("models/a", &model).0, 200);
}
