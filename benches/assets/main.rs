//! Measures the conversion of two real games' art and sound. docs/benchmarks.md gives the method.

mod expert;
mod large;
mod project;
mod quality;

use std::fs;

use project::{Project, ROUNDS, Run, best_of, bytes_in, files_in};

const CLASSES: &str = "--class R2,R3,R4,R5";

fn main() {
    // Cargo adds `--bench`; any other argument picks the parts to run.
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts: [(&str, fn()); _] = [
        ("sharp", beside_sharp),
        ("memory", memory),
        ("growth", growth),
        ("image", large::image),
        ("copy", large::copy),
        ("drops", large::drops),
        ("pngs", expert::pngs),
        ("vorbis", expert::vorbis),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n== {name}");
            part();
        }
    }
}

fn beside_sharp() {
    let project = Project::new();
    let count = project.add_art("pingus-data", "png", "", |file| file);
    let [ours, plain, dithered, our_full, their_full] =
        ["out/assets", "plain", "dithered", "our-full", "full"].map(|it| project.path(it));
    project.cold(CLASSES);
    fs::rename(&ours, &our_full).unwrap();
    project.sharp("full");

    // The sides take turns, so that a busy spell of the machine slows them all.
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| {
            [
                project.cold(&format!("{CLASSES} --colors 256")),
                project.sharp("plain"),
                project.sharp("dithered"),
            ]
        })
        .collect();
    let best = |side: usize| rounds.iter().map(|it| it[side].seconds).fold(f64::MAX, f64::min);

    println!("{count} PNGs to four classes, 256 colours; best of {ROUNDS}");
    println!(
        "{:16}{:>8}{:>8}{:>12}{:>12}{:>11}",
        "", "seconds", "ratio", "bytes", "mean error", "rms error"
    );
    let sides = [
        ("dropfit", &ours, &our_full),
        ("sharp, plain", &plain, &their_full),
        ("sharp, dithered", &dithered, &their_full),
    ];
    for (side, (name, folder, full)) in sides.into_iter().enumerate() {
        assert_eq!(files_in(folder).count(), 4 * count);
        let (seconds, bytes, error) = (best(side), bytes_in(folder), quality::error(folder, full));
        println!(
            "{name:16}{seconds:8.2}{:8.1}{bytes:12}{:12.3}{:11.3}",
            seconds / best(0),
            error.mean,
            error.rms
        );
    }
}

fn memory() {
    let project = Project::new();
    // A folder for each kind, since `console.jpg` and `console.png` would become one file.
    let add = |kind| project.add_art("supertux-data", kind, kind, |file| file);
    let count: usize = ["png", "jpg", "wav", "ogg"].into_iter().map(add).sum();
    let Run { seconds, peak_kb, .. } =
        project.cold("--colors 256 --sample-rate 22050 --channels 1");
    println!(
        "{count} images and sounds to five classes: {seconds:.1} s, peak {} MB",
        peak_kb / 1024
    );
}

fn growth() {
    let project = Project::new();
    let flags = format!("{CLASSES} --colors 256");
    // A PNG ignores what follows its end, and the cache does not.
    let add = |copy: u8| {
        project.add_art("pingus-data", "png", &copy.to_string(), |file| [file, vec![copy]].concat())
    };
    let best = || best_of(|| project.cold(&flags));

    add(0);
    let one = best();
    (1..10).for_each(|copy| _ = add(copy));
    let ten = best();
    let changed =
        project.path("assets-src").join(files_in(&project.path("assets-src")).next().unwrap());
    fs::write(&changed, [fs::read(&changed).unwrap(), vec![0]].concat()).unwrap();
    let again = project.warm(&flags);

    for (name, run) in [("one copy", &one), ("ten copies", &ten), ("one file changed", &again)] {
        let Run { seconds, peak_kb, last_words } = run;
        println!(
            "{name:17}{seconds:6.2} s{:6.1}x{:5} MB  {last_words}",
            seconds / one.seconds,
            peak_kb / 1024
        );
    }
}
