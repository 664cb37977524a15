//! Holds a package's page against its files, and its scripts against the imports of its wasm.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use wasmparser::{Parser, Payload};

use super::Flaw;
use crate::diagnostic::SourceFile;
use crate::package::{Content, Contents, File, web};
use crate::platform::{MRAID, PAGE, PackageFormat};
use crate::text::{printable, relative, words};

/// Whether a script can stand in it.
pub fn is_script(file: &File) -> bool {
    [".js", ".mjs", ".cjs", ".html"].iter().any(|it| file.path.ends_with(it))
}

/// `root` is the project's folder.
pub fn flaws(contents: &Contents, files: &[File], root: &Path) -> Vec<Flaw> {
    let is_compiled = |file: &File| {
        contents.items.iter().any(|item| match item {
            Content::Artifact { path, .. } => *path == file.path,
            Content::Companion(companion) => companion.name == file.path,
            _ => false,
        })
    };
    let Some(module) = files.iter().find(|it| Parser::is_core_wasm(&it.bytes) && is_compiled(it))
    else {
        return Vec::new();
    };
    let Some(page) = page_as_written(contents, files, root) else {
        let is_zipped = contents.format == PackageFormat::Zip;
        return vec![Flaw::NoPage { module: module.path.clone(), is_zipped }];
    };

    let outline = web::outline(&page.text);
    let lacking = outline.references.into_iter().filter(|reference| {
        reference.path != MRAID && !files.iter().any(|file| file.path == reference.path)
    });
    let lacking = Vec::from_iter(lacking.map(|it| Flaw::LackingFile {
        path: printable(&it.path),
        page: page.clone(),
        span: it.span,
    }));
    let names = lacking_imports(&module.bytes, files);
    // A lacking file is most likely the one that has the imports.
    if !lacking.is_empty() || names.is_empty() {
        return lacking;
    }
    let has_outside_script = outline.has_outside_script;
    vec![Flaw::LackingImports { module: module.path.clone(), names, has_outside_script }]
}

/// The project's own file if there is one, so that an error can point into it.
fn page_as_written(contents: &Contents, files: &[File], root: &Path) -> Option<SourceFile> {
    if let Some(template) = contents.page.as_ref().and_then(|page| page.template.clone()) {
        return Some(template);
    }
    let bytes = &files.iter().find(|file| file.path == PAGE)?.bytes;
    let source = contents.items.iter().find_map(|item| match item {
        Content::Extra { path, file, .. } if path == PAGE => Some(relative(file, root)),
        _ => None,
    });
    let text = String::from_utf8_lossy(bytes).into_owned();
    Some(SourceFile { name: source.unwrap_or_else(|| PAGE.to_owned()), text })
}

/// No minifier changes the name of an import, so a script that supplies one has it as a word.
fn lacking_imports(module: &[u8], files: &[File]) -> Vec<String> {
    let scripts = files.iter().filter(|file| is_script(file));
    let scripts = Vec::from_iter(scripts.map(|file| String::from_utf8_lossy(&file.bytes)));
    let known: HashSet<_> = scripts.iter().flat_map(|script| words(script)).collect();
    let lacking = imports(module).filter(|name| !words(name).all(|word| known.contains(word)));
    BTreeSet::from_iter(lacking).into_iter().map(printable).collect()
}

fn imports(module: &[u8]) -> impl Iterator<Item = &str> {
    let mut payloads = Parser::new(0).parse_all(module).map_while(Result::ok);
    let section = payloads.find_map(|payload| match payload {
        Payload::ImportSection(section) => Some(section),
        _ => None,
    });
    section.into_iter().flat_map(|it| it.into_imports().map_while(Result::ok)).map(|it| it.name)
}
