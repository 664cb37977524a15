//! Runs the packages in RetroArch itself, with no display.

use std::fs;
use std::process::Command;

use crate::frontend::Core;
use crate::packages::{DEVICES, Package};
use crate::picture::{GOLD, Picture, SKY, SNOW, SUITS};

const FRAMES: usize = 120;

const CONFIG: &str = r#"
video_driver = "null"
input_driver = "null"
audio_driver = "null"
video_gpu_screenshot = "false"
"#;

fn screenshot(device: &str) -> Picture {
    let package = Package::of(device);
    let folder = package.folder();
    fs::write(folder.join("test.cfg"), CONFIG).unwrap();
    let run = Command::new("retroarch")
        .current_dir(folder)
        .envs([("HOME", folder), ("XDG_CONFIG_HOME", folder)])
        .args(["--verbose", "-c", "test.cfg", "-L"])
        .args([package.core(), package.pack()])
        .arg(format!("--max-frames={FRAMES}"))
        .args(["--max-frames-ss", "--max-frames-ss-path=shot.png"])
        .output()
        .expect("retroarch is installed");
    assert!(run.status.success(), "{device}: {}", String::from_utf8_lossy(&run.stderr));
    Picture::open(&folder.join("shot.png"))
}

#[test]
#[ignore = "needs RetroArch"]
fn each_class_shows_its_title_screen() {
    for (device, screen) in DEVICES {
        let shot = screenshot(device);
        assert_eq!([shot.width, shot.height], screen, "{device}");

        assert!(shot.share(SKY, 0..100, 0..4) > 50, "{device}: the sky");
        assert!(shot.share(SNOW, 0..100, 97..100) > 50, "{device}: the snow");
        assert!(shot.share(SUITS[0], 48..60, 68..82) > 1, "{device}: the player");
        assert!(shot.share(GOLD, 40..48, 90..95) > 20, "{device}: the play button");
        assert_eq!(shot, Core::playing(device).wait(FRAMES), "{device}");
    }
}
