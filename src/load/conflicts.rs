//! The keys of a profile that contradict each other, which only shows once all are inherited.

use super::drops::Axis;
use super::profile::Profile;
use super::project::Project;
use crate::diagnostic::{Diagnostic, Problems};
use crate::platform::{ImageFormat, PAGE, PackageFormat, Refusal};

impl Profile {
    pub(super) fn check(&self, project: &Project, problems: &Problems) {
        for &id in self.keep.intersection(&self.drop) {
            let name = &project.drops[id].name;
            problems.push(
                self.origins["keep"]
                    .error(format!("`{name}` is in both `keep` and `drop`"))
                    .note(format!("`drop` is set at {}", self.origins["drop"]))
                    .help("take it out of one; a profile's own list replaces an inherited one"),
            );
        }
        problems.check(self.check_package(project));
        problems.check(self.check_target());
        if self.platform.has_page() && self.files.contains_key(PAGE) {
            let error =
                self.origins[&format!("files.{PAGE}")].error(format!("`web` writes {PAGE} itself"));
            problems.push(
                error.help("name your own page with the key `page`, and take it out of `files`"),
            );
        }
        let limits = [
            ("memory", Axis::Memory, self.memory.is_some()),
            ("perf", Axis::Speed, self.perf.is_some()),
        ];
        for (key, ..) in limits
            .iter()
            .filter(|(_, axis, is_set)| self.measured && *is_set && !self.measures(*axis))
        {
            let message =
                format!("this game is not on the engine, so nothing is measured against `{key}`");
            let help =
                format!("`{key}` still chooses drops by its level; set measured = false to say so");
            problems.push(self.origins["measured"].warning(message).help(help));
        }
        if self.art_scale.is_some() && self.platform.uses_engine() {
            let error = self.origins["art_scale"].error("an engine game is scaled by its class");
            problems.push(error.help("take `art_scale` out, and pin a class with class = \"R3\""));
        }
    }

    /// A warning if its screen is as large as the art was drawn for, and yet the art would shrink.
    pub(super) fn needless_scaling(&self, project: &Project) -> Option<Diagnostic> {
        let art_side = project.art_side.filter(|_| self.scales_by_screen(project))?;
        let class = &project.classes[self.first_class(project)];
        (class.side < art_side && art_side <= self.screen.shorter_side()).then(|| {
            let message = format!(
                "this screen is large enough for the art as it was drawn, but {} shrinks it to {}%",
                class.name,
                100 * class.side / art_side,
            );
            self.origins["screen"].warning(message).help(format!(
                "add a class whose side is {art_side} to [classes], or set art_scale = 1\n\
                 if smaller art is what you want, set class = \"{}\"",
                class.name
            ))
        })
    }

    fn check_package(&self, project: &Project) -> Result<(), Diagnostic> {
        let has_loose_assets = self.exclude.len() < project.catalog.sources.len() && !self.embed;
        let checked = self.platform.rules().check_format(self.package).and(match self.package {
            PackageFormat::Raw | PackageFormat::Image(_) if !self.files.is_empty() => Err(Refusal::new(
                "this kind of package is one file, but `files` adds more",
                "use package = \"zip\"",
            )),
            PackageFormat::Raw if has_loose_assets => Err(Refusal::new(
                "a `raw` package is the artifact alone, but the game has assets",
                "use package = \"zip\", compile them in with embed = true, or leave them out with exclude = [\"**\"]",
            )),
            PackageFormat::Image(_) if has_loose_assets => Err(Refusal::new(
                "a flash image holds no files, but the game has assets",
                "compile them in with embed = true, or leave them out with exclude = [\"**\"]",
            )),
            PackageFormat::Image(ImageFormat::Uf2) if self.uf2_family.is_none() => Err(Refusal::new(
                "a `uf2` package needs `uf2_family`, or most bootloaders ignore it",
                "add a name or a number, as in uf2_family = \"rp2040\"; 0 stands for none",
            )),
            PackageFormat::Html if self.installable => Err(Refusal::new(
                "a one-file page cannot be `installable`: a service worker is a file of its own",
                "use package = \"zip\", or set installable = false",
            )),
            _ => Ok(()),
        });
        checked
            .map_err(|Refusal { message, help }| self.origins["package"].error(message).help(help))
    }

    fn check_target(&self) -> Result<(), Diagnostic> {
        self.platform.rules().check_target(&self.rust_target()).map_err(
            |Refusal { message, help }| {
                let note = format!("the platform is set at {}", self.origins["platform"]);
                self.origins["target"].error(message).note(note).help(help)
            },
        )
    }
}
