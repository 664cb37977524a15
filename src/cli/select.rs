//! Turns the DEVICE arguments into profiles.

use std::collections::HashMap;

use globset::{GlobBuilder, GlobMatcher};

use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::load::{Inputs, Profile};
use crate::report::some_of;
use crate::text;

/// The devices that any of `patterns` names, or all if there are none. Selecting nothing is an
/// error, so that a slip in CI cannot pass.
pub fn devices<'a>(inputs: &'a Inputs, patterns: &[String]) -> Result<Vec<&'a Profile>> {
    let Inputs { project, profiles, .. } = inputs;
    if profiles.is_empty() {
        let folder = text::relative(&project.layout.profiles, &project.layout.root);
        return Err(Error::input(
            Diagnostic::error(format!("there are no devices in {folder}/"))
                .help("add one: dropfit profile add my-phone --screen 240x320"),
        ));
    }

    let positions: HashMap<_, _> =
        profiles.iter().map(|it| it.id.to_lowercase()).zip(0..).collect();
    let mut selected = vec![patterns.is_empty(); profiles.len()];
    let mut unmatched = Vec::new();
    for pattern in patterns {
        let mut found = Vec::from_iter(positions.get(&pattern.to_lowercase()).copied());
        if let Some(glob) = glob(pattern) {
            found.extend((0..profiles.len()).filter(|&at| glob.is_match(&profiles[at].id)));
        }
        if found.is_empty() {
            unmatched.push(pattern);
        }
        for at in found {
            selected[at] = true;
        }
    }
    refuse(&unmatched, inputs)?;
    Ok(profiles
        .iter()
        .zip(selected)
        .filter_map(|(profile, selected)| selected.then_some(profile))
        .collect())
}

/// The one device that `pattern` names.
pub fn device<'a>(inputs: &'a Inputs, pattern: &str) -> Result<&'a Profile> {
    match devices(inputs, &[pattern.to_owned()])?[..] {
        [device] => Ok(device),
        ref several => {
            let error = Diagnostic::error(format!("`{pattern}` matches {} devices", several.len()));
            Err(Error::input(error.help(format!("name one, such as `{}`", several[0].id))))
        }
    }
}

/// `None` for a plain id, which is looked up and not compared with every device.
fn glob(pattern: &str) -> Option<GlobMatcher> {
    if !pattern.contains(['*', '?', '[', '{', '\\']) {
        return None;
    }
    Some(GlobBuilder::new(pattern).case_insensitive(true).build().ok()?.compile_matcher())
}

/// Fails if any pattern is `unmatched`. A suggestion searches every id, so only a few get one.
fn refuse(unmatched: &[&String], Inputs { profiles, bases, .. }: &Inputs) -> Result<()> {
    const EXPLAINED: usize = 10;
    let problems = Problems::default();
    let (first, rest) = unmatched.split_at(unmatched.len().min(EXPLAINED));
    for pattern in first {
        let glob = glob(pattern);
        let matches = |id: &str| {
            id.eq_ignore_ascii_case(pattern) || glob.as_ref().is_some_and(|it| it.is_match(id))
        };
        let error = Diagnostic::error(format!("no device matches `{pattern}`"));
        problems.push(if bases.iter().any(|base| matches(&base.id)) {
            error.help("a profile whose id starts with `_` is a base, and is never built")
        } else {
            error.suggest(pattern, profiles.iter().map(|profile| &profile.id))
        });
    }
    if !rest.is_empty() {
        let error = Diagnostic::error(format!("no device matches {}", some_of(rest)));
        problems.push(error.help("`dropfit profile list` shows the ids"));
    }
    problems.finish().map(drop)
}
