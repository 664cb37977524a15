//! `run`, `shot` and `probe`, and the web page, on a game that shows its controls as colours.

mod desktop;
mod page;
mod probe;
mod shot;
mod window;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};

pub use self::desktop::Desktop;
use crate::support::Project;

const LAMP: &str = "
    #![no_std]
    mod art;
    use dropfit_engine::{Action, Canvas, Color, Context, Fixed, Game};

    struct Lamp(bool);

    impl Game for Lamp {
        const STAMP: u32 = art::STAMP;

        fn start(context: &mut Context) -> Self {
            context.resources.load(art::room::GROUP);
            Self(false)
        }

        fn step(&mut self, context: &mut Context) {
            assert!(!context.input.pressed(Action::Down) || context.input.has_touch());
            if context.input.pressed(Action::Fire) {
                self.0 ^= true;
                context.play(art::CLICK);
            }
            if context.input.pressed(Action::Back) {
                context.quit();
            }
        }

        fn draw(&self, canvas: &mut Canvas, context: &Context) {
            let color = match context.input.pointers().count() {
                0 if context.input.tilt() > Fixed::ZERO => 0x00ff00,
                0 if self.0 => 0xffffff,
                0 => 0x404040,
                1 => 0xff0000,
                _ => 0xff00ff,
            };
            canvas.rect(context.screen.bounds(), Color::rgb(color));
            canvas.sprite(art::room::BULB, context.screen.bounds().center());
        }
    }

    dropfit_engine::export!(Lamp);
";

// The wall's colours, and the bulb's.
const DARK: [u8; 3] = [0x40; 3];
const LIT: [u8; 3] = [0xff; 3];
const TILTED: [u8; 3] = [0, 0xff, 0];
const ONE_FINGER: [u8; 3] = [0xff, 0, 0];
const TWO_FINGERS: [u8; 3] = [0xff, 0, 0xff];
const YELLOW: [u8; 3] = [0xff, 0xff, 0];

/// How long a test waits for what has to happen before it gives up.
const PATIENCE: Duration = Duration::from_secs(240);

/// Fire switches its light, and Back quits. On a device with no touch screen, Down crashes it.
fn lamp() -> Project {
    let project = Project::new().on_engine("lamp", LAMP);
    project.file("assets-src/click.tune", "tempo 120\ntrack square a4---\n");
    project.file("dropfit.toml", "defaults.platform = 'libretro'\n");
    project.device("phone", "touch = 'multi'\ntilt = true");
    paint_bulb(&project, YELLOW);
    project
}

fn paint_bulb(project: &Project, color: [u8; 3]) {
    let path = "assets-src/room/bulb.png";
    project.file(path, "");
    RgbImage::from_pixel(40, 40, Rgb(color)).save(project.root.join(path)).unwrap();
}

fn shot(project: &Project, id: &str) -> RgbImage {
    image::open(project.root.join(format!("out/shots/{id}.png"))).unwrap().into_rgb8()
}

/// The colours of the wall and of the bulb, in a picture of the whole screen.
fn colors(screen: &RgbImage) -> [[u8; 3]; 2] {
    [screen[(2, 2)].0, screen[(screen.width() / 2, screen.height() / 2)].0]
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(50));
    }
}

/// A program that goes on beside the test, and is killed with it.
pub struct Running {
    child: Child,
    /// Of both its outputs.
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let (sender, lines) = mpsc::channel();
        let pipes: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for (pipe, sender) in pipes.into_iter().zip([sender.clone(), sender]) {
            let mut lines = BufReader::new(pipe).lines().map_while(Result::ok);
            thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        }
        Self { child, lines }
    }

    /// The next line that holds `part`.
    #[track_caller]
    pub fn says(&self, part: &str) -> String {
        let mut passed = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(part) {
                return line;
            }
            passed += &(line + "\n");
        }
        panic!("expected {part:?} in:\n{passed}");
    }

    #[track_caller]
    pub fn ends_with(mut self, status: i32) {
        eventually(|| self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
