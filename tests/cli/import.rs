//! `profile import`: both catalogs, ids, and importing again.

use std::fs;

use crate::support::Project;

const HEADER: &str = "Brand,Device,Manufacturer,Model Name,RAM (TotalMem),Form Factor,Screen Sizes";
const ROCKET: &str = "acme,rocket,Acme,Rocket,3618-7825MB,Phone,1440x2880;1080x2340";
const BOX: &str = "bolt,box,Bolt,Bolt Box,0MB,TV,1920x1080";

fn play(rows: &[&str]) -> Project {
    let project = Project::new();
    project.file("play.csv", format!("{HEADER}\n{}\n", rows.join("\n")));
    project
}

/// The table that an import prints, as `2 added; 2 in all`. The project must load afterwards.
#[track_caller]
fn import(project: &Project, arguments: &str) -> String {
    let table = project.run(&format!("profile import {arguments}"), 0).stdout;
    project.run("profile list", 0);
    Vec::from_iter(table.lines().skip(1).map(|row| row.trim().replace("  ", " "))).join("; ")
}

fn ids(project: &Project) -> Vec<String> {
    project.tree("profiles").into_keys().map(|name| name.replace(".toml", "")).collect()
}

/// A profile's keys on one line, without quotes.
fn keys(project: &Project, id: &str) -> String {
    let text = project.read(&format!("profiles/{id}.toml")).replace('"', "").replace(" = ", "=");
    Vec::from_iter(text.lines().filter(|line| !line.starts_with('#'))).join(", ")
}

/// An element of J2ME Polish, with `capabilities` as `Name=value;Name=value`.
fn element(tag: &str, children: &str, capabilities: &str) -> String {
    let pairs = capabilities.split(';').filter_map(|pair| pair.split_once('='));
    let pairs = pairs.map(|(name, value)| format!("<capability name='{name}' value='{value}'/>"));
    format!("<{tag}>{children}{}</{tag}>\n", String::from_iter(pairs))
}

fn device(identifier: &str, children: &str, capabilities: &str) -> String {
    element("device", &format!("<identifier>{identifier}</identifier>{children}"), capabilities)
}

fn list(project: &Project, name: &str, elements: &[String]) {
    project.file(&format!("{name}.xml"), format!("<{name}>\n{}</{name}>", elements.concat()));
}

#[test]
fn a_handset_inherits_from_its_vendor_groups_parent_and_platform_in_that_order() {
    let project = Project::new();
    let old = "ScreenSize=96x65;HeapSize=1 MB;MaxJarSize=30kb;JavaPlatform=MIDP/1.0";
    let devices = [
        device("Bolt/Old", "<parent>Acme/New</parent>", old),
        device("Acme/New, Acme/New i", "<parent>bolt/old</parent><groups>B</groups>", ""),
        device(
            "Acme/Open",
            "<groups>B</groups>",
            "ScreenSize=;CanvasSize=240x300;HeapSize=dynamic",
        ),
        device("Acme/Blind", "", ""),
        device("Acme/Vague", "<groups>A</groups>", "MaxJarSize=1,5 MB"),
    ];
    list(&project, "devices", &devices);
    list(&project, "vendors", &[element("vendor", "<name>Acme</name>", "polish.heapsize=210kb")]);
    let groups = [
        element("group", "<name>A</name><parent>B</parent>", "ScreenSize=128x128;HeapSize=2mb"),
        element("group", "<name>B</name><parent>A</parent>", ""),
    ];
    list(&project, "groups", &groups);
    let midp = "<identifier>MIDP/1.0</identifier><features>a, hasPointerEvents</features>";
    list(&project, "platforms", &[element("platform", midp, "Colors=4096;MaxJarSize=1mb")]);

    assert_eq!(
        import(&project, "devices.xml"),
        "4 added; 1 skipped: no screen size; 1 skipped: cannot read its MaxJarSize; 6 in all"
    );
    assert_eq!(
        keys(&project, "acme-new-i"),
        "name=Acme New i, screen=128x128, color_bits=12, alpha=binary, touch=single, \
         midp=1.0, memory=210 KB, perf=0.2 # estimate, min_fps=4, budget=30 KB"
    );
    let open = "name=Acme Open, screen=240x300, midp=none, perf=1.2 # estimate, min_fps=12";
    assert_eq!(keys(&project, "acme-open"), open);
    project.run("-v profile import devices.xml", 0).says(&["devices.xml:5: Acme/Blind: no screen"]);
}

#[test]
fn a_first_generation_handset_of_unknown_depth_is_taken_to_have_16_bits() {
    let project = Project::new();
    let handset = |name, midp| device(name, "", &format!("ScreenSize=128x128;JavaPlatform={midp}"));
    list(&project, "devices", &[handset("old", "MIDP/1.0"), handset("new", "MIDP/2.0")]);
    import(&project, "devices.xml");
    assert!(keys(&project, "old").contains("color_bits=16 # estimate"));
    assert!(!keys(&project, "new").contains("color_bits"));
}

#[test]
fn missing_relatives_get_a_warning_and_endless_ones_a_reason() {
    let project = Project::new();
    let heir = |n: u32| device(&format!("d{n}"), &format!("<parent>d{}</parent>", n + 1), "");
    let mut devices = Vec::from_iter((0..3000).map(heir));
    devices.push(device("d3000", "<groups>Lost</groups>", "ScreenSize=128x128"));
    list(&project, "devices", &devices);
    let output = project.run("profile import devices.xml", 0);
    output.says(&["there is no groups.xml", "not defined: Lost"]);
    assert!(output.stdout.contains("2,901  skipped: more than 100 parents"), "{}", output.stdout);
}

#[test]
fn every_play_row_is_accounted_for() {
    let junk = ["a,b,,,,,2x4", "a,c,,,,,", "a,d,,,lots,,320x480", "a,e,,,1MB,TV,320x480,9", ROCKET];
    let project = play(&[&[ROCKET, BOX], &junk[..]].concat());
    assert_eq!(
        import(&project, "play.csv"),
        "2 added; 1 skipped: no screen size; 1 skipped: a side of the screen is under 32 pixels; \
         1 skipped: cannot read its RAM; 1 skipped: its cells do not line up with the header; \
         1 skipped: a copy of an earlier entry; 7 in all"
    );
    assert_eq!(
        keys(&project, "acme-rocket"),
        "name=Acme Rocket, screen=1080x2340, touch=multi, keypad=false, \
         memory=256 MB # estimate, perf=1000 # estimate"
    );
    assert_eq!(
        keys(&project, "bolt-box"),
        "name=Bolt Box, screen=1920x1080, touch=none, keypad=true, perf=250 # estimate"
    );
}

#[test]
fn a_screen_that_is_used_on_its_side_is_turned() {
    let kinds = [
        ("TV", "1080x1920", "1920x1080"),
        ("tv", "1920x1080", "1920x1080"),
        ("TV", "2160x3840;720x1280", "1280x720"),
        ("Chromebook", "768x1366", "1366x768"),
        ("Google Play Games on PC", "1080x1920", "1920x1080"),
        ("Android Automotive", "720x1920", "1920x720"),
        ("Phone", "1080x1920", "1080x1920"),
        ("Tablet", "1280x800", "1280x800"),
        ("Wearable", "320x360", "320x360"),
    ];
    for (form_factor, listed, screen) in kinds {
        let project = play(&[&format!("a,b,,,,{form_factor},{listed}")]);
        import(&project, "play.csv");
        assert_eq!(project.planned("a-b")["screen"], screen, "{form_factor} {listed}");
    }
}

#[test]
fn ram_is_the_same_in_binary_and_in_decimal_units() {
    let sizes: [(&[&str], _); 4] = [
        (&["900MB", "1024MB", "1073MB", "1074MB"], "memory=64 MB # estimate, perf=250 "),
        (&["1400MB", "2061MB", "2147-4294MB"], "memory=128 MB # estimate, perf=1000 "),
        (&["4096MB", "4294MB", "4295", "4GB", "4.3GB"], "memory=256 MB # estimate, perf=1000 "),
        (&["4508MB", "5800MB", "8589MB", "8590MB"], "memory=512 MB # estimate, perf=4000 "),
    ];
    for (figures, expected) in sizes {
        for ram in figures {
            let project = play(&[&format!("a,b,,,{ram},Phone,1080x1920")]);
            import(&project, "play.csv");
            assert!(keys(&project, "a-b").contains(expected), "{ram}: {}", keys(&project, "a-b"));
        }
    }
}

#[test]
fn a_catalog_reads_the_same_however_it_was_saved() {
    let project = play(&[BOX]);
    import(&project, "play.csv");
    let text = format!("{HEADER}\n{BOX}\n");
    let utf16 = format!("\u{feff}{}", text.replace(',', "\t"));
    for saved in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("sep=;\n{}", text.replace(',', ";")).into_bytes(),
        format!("Devices, 2025\n\n{}\n,,,\n\n{BOX}", HEADER.to_uppercase()).into_bytes(),
        text.replace("0MB,TV,1920x", "0mb,tv,1920X").into_bytes(),
    ] {
        assert_eq!(import(project.file("play.csv", saved), "play.csv"), "1 unchanged; 1 in all");
    }
}

#[test]
fn a_database_reads_the_same_however_it_was_saved() {
    let project = Project::new();
    let features = "<features>hasCamera, hasPointerEvents</features>";
    let values = "ScreenSize=128x128;HeapSize=dynamic;MaxJarSize=64kb;Colors=4096";
    list(&project, "devices", &[device("ACME/1, ACME/2", features, values)]);
    import(&project, "devices.xml");
    let text = project.read("devices.xml");
    for saved in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace(',', ";"),
        text.to_uppercase(),
    ] {
        project.file("devices.xml", saved);
        assert_eq!(import(&project, "devices.xml"), "2 unchanged; 2 in all");
    }
    project.file("devices.xml", text.replace("4096", "4096;"));
    project.run("profile import devices.xml", 2).says(&["devices.xml:2: cannot read its Colors"]);
}

#[test]
fn importing_again_updates_only_what_nobody_edited() {
    let project = play(&[ROCKET, BOX]);
    assert_eq!(import(&project, "play.csv --dry-run"), "2 added; 2 in all");
    assert!(ids(&project).is_empty());
    import(&project, "play.csv");
    assert_eq!(import(&project, "play.csv"), "2 unchanged; 2 in all");

    let moved = project.read("profiles/bolt-box.toml").replace('\n', "\r\n");
    fs::remove_file(project.root.join("profiles/bolt-box.toml")).unwrap();
    project.file("profiles/tv/mine.toml", moved).file("profiles/_store.toml", "budget = '9 MB'");
    let edited = project.append("profiles/acme-rocket.toml", "tilt = true\n").tree("profiles");
    assert_eq!(
        import(&project, "play.csv --inherits _store"),
        "1 updated; 1 kept: edited since it was imported; 2 in all"
    );
    assert_eq!(ids(&project), ["_store", "acme-rocket", "tv/mine"]);
    assert_eq!(project.tree("profiles")["acme-rocket.toml"], edited["acme-rocket.toml"]);
    assert_eq!(project.planned("mine")["budget"], 9 << 20);
}

#[test]
fn clashing_ids_lose_nothing_and_ignore_order_and_filter() {
    let rows = [ROCKET, "ACME,Rocket,,,,Tablet,800x1280", "acme,rocket,,,,,480x800", BOX];
    let imported = |rows: &[&str], flags: &str| {
        let project = play(rows);
        import(project.device("own/Bolt-Box", ""), &format!("play.csv {flags}"));
        assert_eq!(keys(&project, "own/Bolt-Box"), "screen='240x320', ");
        project.tree("profiles")
    };
    let all = imported(&rows, "");
    assert_eq!(all.len(), 5);
    assert_eq!(imported(&[rows[3], rows[1], rows[0], rows[2]], ""), all);
    let some = imported(&rows, "--filter tablet --filter 'BOLT-*'");
    assert_eq!(some.len(), 3);
    assert!(some.iter().all(|(name, text)| all.get(name) == Some(text)));
}

#[test]
fn hostile_names_stay_text() {
    let names =
        ["../../up", "_base", ".hidden", "NUL", "携帯", "a\"\"\nbudget = 1 # '\\", "b\0\x1b"];
    let rows = names.map(|name| format!(",\"{name}\",,,,,320x480"));
    let project = play(&rows.each_ref().map(String::as_str));
    assert_eq!(import(&project, "play.csv"), "7 added; 7 in all");
    assert_eq!(ids(&project), ["a-budget-1", "b", "base", "device-nul", "device", "hidden", "up"]);
    assert!(project.planned("a-budget-1")["budget"].is_null());
    assert_eq!(import(&project, "play.csv"), "7 unchanged; 7 in all");
}

#[test]
fn another_folder_gets_the_whole_catalog_under_the_same_ids() {
    let project = play(&[ROCKET, BOX]);
    import(&project, "play.csv");
    assert_eq!(import(&project, "play.csv --into fleet/play"), "2 added; 2 in all");
    assert_eq!(project.tree("fleet/play"), project.tree("profiles"));
    assert_eq!(import(&project, "play.csv --into profiles/play"), "2 unchanged; 2 in all");
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let project = play(&[ROCKET]);
    import(&project, "play.csv");
    project
        .file("profiles/_heir.toml", "inherits = 'acme-rocket'")
        .file("other.csv", "a,b\n1,2\n")
        .file("empty.csv", HEADER)
        .file("quote.csv", format!("{HEADER}\r\n{BOX}\r\na,b,,,,,\"320x480\r\n{ROCKET}\r\n"))
        .file("cut.xml", "<devices>\n<device></devices>")
        .file("groups.xml", "<groups/>");
    fs::File::create(project.root.join("huge.csv")).unwrap().set_len(33 << 20).unwrap();
    let before = project.tree("profiles");
    for (arguments, cause) in [
        ("absent.csv", "cannot read absent.csv"),
        ("other.csv", "found no header with `Screen Sizes`"),
        ("empty.csv", "no device that can be imported"),
        ("quote.csv", "quote.csv:3"),
        ("cut.xml", "cut.xml:2"),
        ("groups.xml", "expected <devices>"),
        ("huge.csv", "limit of 32 MB"),
        ("play.csv --filter nokia", "no device in play.csv matches"),
        ("play.csv --filter '[a'", "is no glob"),
        ("play.csv --into play.csv", "takes a folder"),
        ("play.csv --inherits _hair", "did you mean `_heir`?"),
        ("play.csv --inherits _heir", "inherit from itself"),
    ] {
        project.run(&format!("profile import {arguments}"), 2).says(&[cause]);
    }
    assert_eq!(project.tree("profiles"), before);
}

fn public(file: &str) -> String {
    let folder = std::env::var("DROPFIT_TEST_DATA").expect("DROPFIT_TEST_DATA names a folder");
    shell_words::quote(&format!("{folder}/devices/{file}")).into_owned()
}

#[test]
#[ignore = "needs the public files in DROPFIT_TEST_DATA"]
fn j2me_polish_gives_985_profiles() {
    let project = Project::new();
    let table = import(&project, &public("j2mepolish/devices.xml"));
    assert!(table.starts_with("985 added") && table.ends_with("1,080 in all"), "{table}");
    let profiles = Vec::from_iter(ids(&project).iter().map(|id| keys(&project, id)));
    assert_eq!(profiles.len(), 985);
    assert_eq!(profiles.iter().filter(|keys| keys.contains("budget=")).count(), 342);
    for (id, facts) in [
        ("nokia-3200", &["128x128", "color_bits=12", "memory=210 KB", "budget=64 KB"][..]),
        ("motorola-v3-cldc1.0", &["176x220", "memory=800 KB", "budget=100 KB"]),
        ("sony-ericsson-c510", &["240x320", "memory=1 MB"]),
    ] {
        assert!(facts.iter().all(|fact| keys(&project, id).contains(fact)), "{id}");
    }
}

#[test]
#[ignore = "needs the public files in DROPFIT_TEST_DATA"]
fn both_play_exports_import_whole() {
    let tiny = "5 skipped: a side of the screen is under 32 pixels";
    for (date, count, table) in [
        ("2020-11-16", 20_314, format!("20,314 added; {tiny}; 20,319 in all")),
        ("2025-12-14", 24_668, "24,668 added; 24,668 in all".to_owned()),
    ] {
        let project = Project::new();
        assert_eq!(import(&project, &public(&format!("play-catalog/{date}.csv"))), table);
        assert_eq!(ids(&project).len(), count);
    }
}
