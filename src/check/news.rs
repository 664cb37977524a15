//! What to say of the devices that differ from the baseline, without saying it a thousand times.

use super::change::Change;
use crate::diagnostic::Diagnostic;
use crate::load::{Growth, Project};
use crate::package::Part;
use crate::report::{first_of, group_by, some_of};
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};

pub struct News<'a> {
    /// The devices that changed alike; those that fail come first.
    groups: Vec<Vec<&'a Change<'a>>>,
    limit: Growth,
    project: &'a Project,
}

impl<'a> News<'a> {
    pub fn new(
        changes: impl Iterator<Item = &'a Change<'a>>,
        limit: Growth,
        project: &'a Project,
    ) -> Self {
        let mut groups = group_by(changes.filter(|it| it.is_news()), |it| {
            (it.shift, it.sizes, &it.running, it.has_lost_all_assets())
        });
        groups.sort_by_key(|alike| !alike[0].fails(limit));
        Self { groups, limit, project }
    }

    pub fn faults(&self) -> Vec<Diagnostic> {
        const EXPLAINED: usize = 10;
        let mut failing = self.groups.iter().filter(|alike| alike[0].fails(self.limit));
        let mut faults = Vec::from_iter(failing.by_ref().take(EXPLAINED).map(|it| self.fault(it)));
        let rest = Vec::from_iter(failing.flatten().copied());
        faults.extend((!rest.is_empty()).then(|| {
            let error = Diagnostic::error(format!("also worse than the baseline: {}", ids(&rest)));
            error.help("`dropfit check DEVICE` explains one")
        }));
        faults
    }

    /// The warning for the devices that pass, but with far fewer assets than they had.
    pub fn thinned(&self) -> Option<Diagnostic> {
        let passing = self.groups.iter().flatten().copied().filter(|it| !it.fails(self.limit));
        let thinned = Vec::from_iter(passing.filter(|it| it.has_lost_most_assets()));
        (!thinned.is_empty()).then(|| {
            Diagnostic::warning(format!("most of the assets of {} are gone", ids(&thinned)))
                .help("restore them; or, if that is meant, run `dropfit check --update-baseline`")
        })
    }

    fn fault(&self, alike: &[&Change]) -> Diagnostic {
        let (change, limit) = (alike[0], self.limit);
        let [before, now] = change.sizes;
        let loss = change.shift.filter(|it| it.is_loss());
        let loss = loss.map(|it| it.describe(self.project).to_string());
        let excess = change.has_outgrown(limit).then(|| {
            format!("grew by {}, past the limit of {limit}", counted(now - before, "byte"))
        });
        let assets = change.has_lost_all_assets().then(|| {
            let layout = &self.project.layout;
            format!("lost all its assets from {}/", text::relative(&layout.assets, &layout.root))
        });
        let running = change.running.iter().filter_map(|it| {
            Some(format!("takes {it}, past the limit of {}", it.outgrown(limit)?))
        });
        let faults = [loss, assets, excess].into_iter().flatten().chain(running);
        let faults = Vec::from_iter(faults).join(" and ");

        let (before, now, growth) = (grouped(before), grouped(now), change.growth());
        let grown = Some(change.grown()).filter(|parts| !parts.is_empty());
        let grown = grown.map(|it| format!("what grew most, in bytes:{}", Part::list(&it)));
        Diagnostic::error(format!("{} {faults}", ids(alike)))
            .note(format!("at the baseline's drops, {before} bytes became {now}: {growth}"))
            .note(Vec::from_iter(change.running.iter().map(|it| it.figures())).join("\n"))
            .note(grown.unwrap_or_default())
            .help("if that is meant, run `dropfit check --update-baseline` and commit the baseline")
    }

    /// Empty if nothing changed.
    pub fn table(&self) -> String {
        const LISTED: usize = 50;
        if self.groups.is_empty() {
            return String::new();
        }
        let columns = [
            ("device", Left),
            ("baseline", Right),
            ("at its drops", Right),
            ("growth", Right),
            ("verdict", Left),
            ("game", Left),
            ("grew most", Left),
        ];
        let table = text::table(columns, self.groups.iter().take(LISTED).map(|it| self.row(it)));
        match self.groups.iter().skip(LISTED).map(Vec::len).sum::<usize>() {
            0 => table,
            rest => format!("{table}and {}\n", counted(rest, "more device")),
        }
    }

    fn row(&self, alike: &[&Change]) -> [String; 7] {
        let change = alike[0];
        let devices = first_of(&change.profile.id, alike.len());
        let [before, now] = change.sizes.map(grouped);
        let verdict = if change.fails(self.limit) { "worse" } else { "ok" };
        let shift = change.shift.map(|it| it.describe(self.project).to_string());
        let shift = shift.into_iter().chain(change.running.iter().map(ToString::to_string));
        let shift = shift.reduce(|all, it| format!("{all}, {it}"));
        let grown = change.grown().into_iter().next().map(|part| part.name);
        let [shift, grown] = [shift, grown].map(|it| it.unwrap_or("-".to_owned()));
        [devices, before, now, change.growth(), verdict.to_owned(), shift, grown]
    }
}

fn ids(changes: &[&Change]) -> String {
    some_of(changes.iter().map(|change| &change.profile.id))
}
