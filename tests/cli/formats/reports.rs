//! Reports that no build wrote, with packages that match them.

use serde_json::{Value, json};

use crate::support::Project;

/// Names that some format would take for its own syntax.
pub const HOSTILE: [&str; 6] = [
    r#"<script>|"x""#,
    "</script><img src=x onerror=alert(1)>",
    "`a` | `` @octocat #1",
    "one\n# two\r\n\u{1b}[2J",
    r"</details><!-- \| [a](b) &lt;",
    "{script}{report} %20+__proto__",
];

/// A report in a folder of a project.
pub struct Draft<'a> {
    project: &'a Project,
    folder: &'a str,
    pub report: Value,
}

impl<'a> Draft<'a> {
    pub fn new(project: &'a Project, folder: &'a str) -> Self {
        let report = json!({ "format": 1, "devices": [], "parts": {} });
        Self { project, folder, report }
    }

    /// Writes a package that is as long as its `parts`, and gives the fields of a row that has it.
    pub fn package(&mut self, parts: Value) -> Value {
        let kinds = parts.as_object().unwrap().values();
        let sizes = kinds.flat_map(|kind| kind.as_object().unwrap().values());
        let bytes = sizes.map(|it| it.as_u64().unwrap() as usize).sum();
        let contents = Vec::from_iter(parts.to_string().bytes().cycle().take(bytes));
        let name = format!("packages/game-{:.12}.zip", blake3::hash(&contents).to_hex().as_str());
        self.project.file(&format!("{}/{name}", self.folder), contents);
        self.report["parts"][&name] = parts;
        json!({ "package": name, "bytes": bytes })
    }

    /// Adds an `ok` row, as changed by each of `fields`.
    pub fn device<const N: usize>(&mut self, id: &str, fields: [&Value; N]) -> &mut Self {
        let levels = json!({ "memory": 0, "speed": 0, "size": 0 });
        let mut row =
            json!({ "id": id, "status": "ok", "class": "R4", "levels": levels, "dropped": [] });
        for (key, value) in fields.into_iter().flat_map(|it| it.as_object().unwrap()) {
            row[key] = value.clone();
        }
        self.report["devices"].as_array_mut().unwrap().push(row);
        self
    }

    /// Gives the `package` a thumbnail.
    pub fn thumbnail(&self, package: &Value, png: &[u8]) {
        let file = package["package"].as_str().unwrap().replace("packages", "thumbnails");
        self.project.file(&format!("{}/{file}.png", self.folder), png);
    }

    pub fn save(&self) {
        self.project.file(&format!("{}/report.json", self.folder), self.report.to_string());
    }
}

/// The fields of a row with these drops, each as `name:reason`.
pub fn dropped(drops: impl IntoIterator<Item: AsRef<str>>) -> Value {
    let drops = drops.into_iter().map(|drop| {
        let (name, reason) = drop.as_ref().rsplit_once(':').unwrap();
        json!({ "name": name, "reason": reason })
    });
    json!({ "dropped": Vec::from_iter(drops) })
}

/// A device of each kind. `phone` has the least room.
pub fn mixed(draft: &mut Draft) {
    draft.report["game"] = json!("luge");
    draft.report["drops"] = json!(["snow", "crowd", "trees"]);
    let small = draft.package(json!({
        "code": { "core::fmt": 1000, "luge": 500, "luge::hud": 1500, "luge::track::ice": 2000 },
        "asset": { "scenery/tree.svg": 3000, "logo.png": 1000 },
        "container": { "zip": 1000 },
    }));
    let large = draft.package(json!({ "code": { "luge": 20_000 } }));
    let drops = |reason| dropped(["snow:speed", &format!("trees:{reason}")]);
    let over = |bytes: u64, budget: u64| {
        let largest = [json!({ "name": "code luge", "bytes": 4000 })];
        json!({
            "status": "over-budget", "class": "R2", "over": "size", "largest": largest,
            "bytes": bytes, "budget": budget, "excess": bytes - budget,
        })
    };
    let unpacked = json!({ "budget": 100_000, "budget_on": "unpacked", "unpacked": 50_000 });
    let no_memory = json!({
        "status": "over-budget", "over": "memory", "bytes": 7000,
        "memory": 3000, "memory_limit": 2000, "excess": 1000,
    });
    draft
        .device("broken", [&json!({ "status": "failed", "message": "the game does not compile" })])
        .device("desktop", [&large, &json!({ "class": "R6" })])
        .device("far", [&json!({ "status": "skipped", "message": "the target is not installed" })])
        .device("forgetful", [&no_memory])
        .device("pager", [&small, &drops("memory"), &json!({ "budget": 40_000 })])
        .device("phone", [&small, &drops("size"), &json!({ "budget": 10_001, "name": "Fone X" })])
        .device("portal", [&large, &json!({ "class": "R5", "screen": "640x360" }), &unpacked])
        .device("ring", [&over(6000, 5999)])
        .device("watch", [&over(6000, 4000)])
        .save();
}

/// Each of [`HOSTILE`] wherever a report has text.
pub fn hostile(draft: &mut Draft) {
    draft.report["game"] = json!(HOSTILE[0]);
    draft.report["drops"] = json!(HOSTILE);
    draft.report["placeholders"] = json!(HOSTILE);
    for text in HOSTILE {
        let package = draft.package(json!({ "code": { text: 300 }, "asset": { text: 200 } }));
        let names = json!({ "name": text, "class": text });
        let over = json!({
            "status": "over-budget", "over": "size", "bytes": 2, "budget": 1, "excess": 1,
            "largest": [{ "name": text, "bytes": 2 }],
        });
        draft
            .device(text, [&names, &package, &dropped([format!("{text}:size")])])
            .device(&format!("{text}!"), [&json!({ "status": "failed", "message": text })])
            .device(&format!("{text}?"), [&names, &over]);
    }
    draft.save();
}
