//! Files that are too large to hold pass through in pieces.

use crate::support::{Project, noise};

/// Past 32 MB, and no whole number of pieces. It repeats, so that it is quick to compress.
fn film() -> Vec<u8> {
    [noise(0, 1000), vec![0; 33 << 20], noise(1, 1000)].concat()
}

#[test]
fn a_large_file_is_copied_zipped_and_installed_unchanged() {
    let (project, film) = (Project::new().program("fn main() {}"), film());
    project.file("assets-src/intro.mp4", &film).file("assets-src/z.txt", "after it");
    project.device(
        "phone",
        "files.'again.mp4' = 'assets-src/intro.mp4'\n\
         smoke = 'sh -c \"test -s again.mp4 && cmp again.mp4 assets-src/intro.mp4\"'",
    );
    project.run("check", 0);
    let files = project.unzipped("phone");
    assert!(files["assets-src/intro.mp4"] == film && files["again.mp4"] == film);
    assert_eq!(files["assets-src/z.txt"], b"after it");
    assert!((2000..100_000).contains(&project.parts("phone")["asset"]["intro.mp4"]));

    project.file("out/assets/R3/intro.mp4", "mine");
    project.run("assets --class R2,R3", 2).says(&["R3/intro.mp4 is in the way"]);
    assert!(project.tree("out/assets/R2")["intro.mp4"] == film);
    assert_eq!(project.read("out/assets/R3/intro.mp4"), "mine");
}
