//! Turns the DEVICE arguments into profiles.

use globset::GlobBuilder;

use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::load::{Inputs, Profile};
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

    let problems = Problems::default();
    let mut selected = vec![patterns.is_empty(); profiles.len()];
    for pattern in patterns {
        let glob = GlobBuilder::new(pattern).case_insensitive(true).build();
        let glob = glob.ok().map(|glob| glob.compile_matcher());
        let matches = |id: &str| id == pattern || glob.as_ref().is_some_and(|it| it.is_match(id));
        let mut found = false;
        for (profile, selected) in profiles.iter().zip(&mut selected) {
            if matches(&profile.id) {
                (*selected, found) = (true, true);
            }
        }
        if !found {
            let error = Diagnostic::error(format!("no device matches `{pattern}`"));
            problems.push(if inputs.bases.iter().any(|base| matches(&base.id)) {
                error.help("a profile whose id starts with `_` is a base, and is never built")
            } else {
                error.suggest(pattern, profiles.iter().map(|profile| &profile.id))
            });
        }
    }
    problems.finish()?;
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
