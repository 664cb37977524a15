//! Drops whose Cargo features need each other's. Cargo cannot keep a feature without those that it
//! needs, so neither can a plan.

use std::collections::BTreeSet;

use super::drops::Drop;
use super::{DropId, Manifest, Profile};
use crate::diagnostic::Problems;

/// Fills in each drop's `takes`.
pub(super) fn link(drops: &mut [Drop], manifest: &Manifest) {
    let turns_off = |drop: &Drop, feature: &str| drop.features.iter().any(|(it, _)| it == feature);
    let needs = |drop: &Drop, other: &Drop| {
        let own = drop.features.iter().map(|(it, _)| it.as_str());
        let needed = manifest.expand(own.filter(|it| !turns_off(other, it)));
        needed.iter().any(|it| turns_off(other, it))
    };
    for id in 0..drops.len() {
        let (mut takes, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(gone) = pending.pop() {
            let needy = (0..drops.len()).filter(|&it| needs(&drops[it], &drops[gone]));
            pending.extend(needy.filter(|&it| it != id && takes.insert(it)));
        }
        drops[id].takes = takes;
    }
}

/// A profile that keeps a drop also keeps every drop that would take it along.
pub(super) fn keep_what_is_needed(profile: &mut Profile, drops: &[Drop], problems: &Problems) {
    let kept_by = |id: DropId| drops[id].takes.intersection(&profile.keep).next().copied();
    for (id, kept) in profile.drop.iter().filter_map(|&id| Some((id, kept_by(id)?))) {
        let (kept, needed) = (&drops[kept].name, &drops[id].name);
        let message = format!(
            "`{kept}` is in `keep`, but its features need those of `{needed}`, which is in `drop`"
        );
        problems.push(profile.origins["keep"].error(message).help("take one of them out"));
    }
    let needed = Vec::from_iter((0..drops.len()).filter(|&id| kept_by(id).is_some()));
    profile.keep.extend(needed);
}
