//! The baseline: what each device got when its build was last accepted. Users commit this file.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::Path;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Profile, SourceText};
use crate::package::Parts;
use crate::store::write_file;
use crate::text;

const FORMAT: u32 = 1;
const MAX_MEGABYTES: u64 = 256;

#[derive(Default, Deserialize)]
pub struct Baseline {
    /// By id, in lower case.
    #[serde(deserialize_with = "by_id")]
    devices: BTreeMap<String, Entry>,
    /// By the start of the package's digest.
    parts: BTreeMap<String, Parts>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub class: String,
    pub bytes: u64,
    pub unpacked: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub served: Option<u64>,
    /// These two only for a device that is `measured`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<u64>,
    pub dropped: Vec<String>,
    pub compiler: String,
    /// Its key among the baseline's `parts`.
    pub package: String,
}

impl Baseline {
    pub fn read(path: &Path, root: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let SourceText(file) =
            SourceText::read_up_to(MAX_MEGABYTES, path, root).map_err(Error::input)?;
        let error = |cause: String, help| {
            let message = format!("cannot read the baseline {}: {cause}", file.name);
            Error::input(Diagnostic::error(message).help(help))
        };
        let damaged = |cause: serde_json::Error| {
            let help =
                "mend or restore it; or delete it, and run `dropfit check --update-baseline`";
            error(cause.to_string(), help)
        };
        match serde_json::from_str(&file.text).map_err(damaged)? {
            Header { format: ..=FORMAT } => serde_json::from_str(&file.text).map_err(damaged),
            Header { format } => {
                Err(error(format!("it has format {format}"), "install a newer dropfit"))
            }
        }
    }

    pub fn entry(&self, profile: &Profile) -> Option<&Entry> {
        self.devices.get(&profile.id.to_lowercase())
    }

    pub fn parts(&self, entry: &Entry) -> Option<&Parts> {
        self.parts.get(&entry.package)
    }

    /// The ids that none of `profiles` has.
    pub fn strangers(&self, profiles: &[Profile]) -> Vec<String> {
        let ids = HashSet::<_>::from_iter(profiles.iter().map(|it| it.id.to_lowercase()));
        self.devices.keys().filter(|id| !ids.contains(*id)).cloned().collect()
    }

    pub fn accept(&mut self, profile: &Profile, entry: Entry, parts: &Parts) {
        self.parts.entry(entry.package.clone()).or_insert_with(|| parts.clone());
        self.devices.insert(profile.id.to_lowercase(), entry);
    }

    /// Writes what concerns `profiles`, with a line for each device so that a diff shows which changed.
    pub fn write(mut self, path: &Path, profiles: &[Profile]) -> Result<()> {
        for id in self.strangers(profiles) {
            self.devices.remove(&id);
        }
        let used = HashSet::<_>::from_iter(self.devices.values().map(|entry| &entry.package));
        self.parts.retain(|package, _| used.contains(package));
        let (devices, parts) = (lines(&self.devices), lines(&self.parts));
        let json = format!(
            "{{\n  \"format\": {FORMAT},\n  \"devices\": {devices},\n  \"parts\": {parts}\n}}\n"
        );
        write_file(path, json.as_bytes(), false)
    }

    pub fn missing(path: &Path, root: &Path) -> Error {
        let message = format!("there is no baseline {}", text::relative(path, root));
        let help = "correct the path; or write one with `--update-baseline`, and commit it";
        Error::input(Diagnostic::error(message).help(help))
    }

    pub fn broken_link(path: &Path, root: &Path) -> Error {
        let name = text::relative(path, root);
        let message = format!("cannot read the baseline {name}: it is a link that leads nowhere");
        let help = "correct the link; or write its target with `--update-baseline`";
        Error::input(Diagnostic::error(message).help(help))
    }
}

/// Reads the devices. A merge can leave two lines for one, and then neither can be trusted.
fn by_id<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<String, Entry>, D::Error> {
    struct Devices;

    impl<'de> Visitor<'de> for Devices {
        type Value = BTreeMap<String, Entry>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("the devices by their ids")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            let mut devices = BTreeMap::new();
            while let Some(id) = map.next_key::<String>()? {
                if devices.contains_key(&id.to_lowercase()) {
                    return Err(de::Error::custom(format_args!("`{id}` is listed a second time")));
                }
                devices.insert(id.to_lowercase(), map.next_value()?);
            }
            Ok(devices)
        }
    }

    json.deserialize_map(Devices)
}

/// A JSON object with one member a line.
fn lines(members: &BTreeMap<String, impl Serialize>) -> String {
    fn json(value: &impl Serialize) -> String {
        serde_json::to_string(value).expect("a baseline is plain data")
    }
    let lines = members.iter().map(|(key, it)| format!("\n    {}: {}", json(key), json(it)));
    format!("{{{}\n  }}", Vec::from_iter(lines).join(","))
}
