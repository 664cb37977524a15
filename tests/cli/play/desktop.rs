//! An X server of a test's own, with real key presses.

use std::fs;
use std::process::Command;

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use super::Running;

pub struct Desktop {
    size: [u32; 2],
    display: String,
    _server: Running,
    /// Where the server keeps its frame buffer.
    folder: TempDir,
}

impl Desktop {
    pub fn new(size @ [width, height]: [u32; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        xvfb.arg(format!("{width}x{height}x24")).arg("-fbdir").arg(folder.path());
        let server = Running::start(&mut xvfb);
        let mut lines = server.lines.iter();
        let number = lines.find(|line| line.parse::<u32>().is_ok()).expect("Xvfb starts");
        Self { size, display: format!(":{number}"), _server: server, folder }
    }

    pub fn start(&self, program: &mut Command) -> Running {
        Running::start(program.env("DISPLAY", &self.display))
    }

    /// Waits for the window with this title, moves it to the corner, and gives it the keys.
    pub fn focus(&self, title: &str) {
        self.xdotool(&format!(
            "search --sync --onlyvisible --name {title} windowmove 0 0 windowfocus --sync"
        ));
    }

    pub fn xdotool(&self, commands: &str) {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.env("DISPLAY", &self.display).args(commands.split(' ')).output();
        assert!(output.expect("xdotool is installed").status.success(), "{commands}");
    }

    pub fn screen(&self) -> RgbImage {
        let [width, height] = self.size;
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - (4 * width * height) as usize..].as_chunks().0;
        RgbImage::from_fn(width, height, |x, y| {
            let [blue, green, red, _] = pixels[(y * width + x) as usize];
            Rgb([red, green, blue])
        })
    }
}
