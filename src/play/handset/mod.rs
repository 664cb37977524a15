//! A Java handset, on which a MIDlet's own classes run.

mod counting;
mod library;
mod screen;

use std::time::{Duration, Instant};

use super::emulator::{Emulator, FRAME, Output, Progress};
use crate::compile::{CANVAS_CLASS, MIDLET_CLASS};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::jvm::class::Member;
use crate::jvm::machine::{Fault, Machine, Object, Thread, Value};
use crate::load::Held;
use crate::midlet_table::{KEYS, PACK_FILE};
use crate::pack::{Device, Pack};
use library::Midp;
use screen::Screen;

pub struct Handset {
    machine: Machine<Midp>,
    device: Device,
    /// The MIDlet's own, once it has been started.
    thread: Option<Thread>,
    clock: Duration,
    buttons: u32,
    finger: Option<[Value; 2]>,
}

impl Handset {
    /// With the `files` of a JAR, and a heap of so many bytes.
    pub fn new<'a>(
        files: impl Iterator<Item = (&'a str, &'a [u8])> + Clone,
        memory: u64,
    ) -> Result<Self> {
        let pack = files.clone().find(|(path, _)| *path == PACK_FILE).map(|(_, it)| Pack::open(it));
        let device = pack.and_then(Result::ok).expect("the pack was just written").device;
        let screen = Screen::new(&device);
        let library = Midp {
            screen,
            bitmap: None,
            graphics_calls: 0,
            decoded_images: 0,
            millis: 0,
            memory,
            record: None,
            canvas: 0,
            wants_paint: false,
            is_destroyed: false,
        };
        let machine = Machine::new(files, library).map_err(stopped)?;
        Ok(Self { machine, device, thread: None, clock: Duration::ZERO, buttons: 0, finger: None })
    }

    /// Starts the MIDlet, and lets it learn the canvas's size and start its game.
    fn start(&mut self) -> Result<(), Fault> {
        let midlet = self.machine.heap.add(Object::Plain);
        for method in ["<init>()V", "startApp()V"] {
            self.machine.call(&Member::method(MIDLET_CLASS, method), &[midlet])?;
        }
        let run = Member::method(CANVAS_CLASS, "run()V");
        self.thread = self.machine.thread(&run, &[self.machine.library.canvas]);
        self.turn(true)?;
        self.turn(false)
    }

    /// Lets the thread run until it sleeps.
    fn turn(&mut self, paints: bool) -> Result<(), Fault> {
        while let Some(thread) = &mut self.thread {
            self.machine.resume(thread)?;
            if !std::mem::take(&mut self.machine.library.wants_paint) {
                self.machine.collect();
                break;
            }
            if paints {
                self.paint()?;
            }
        }
        Ok(())
    }

    fn paint(&mut self) -> Result<(), Fault> {
        let graphics = self.machine.heap.add(Object::Plain);
        self.event("paint(Ljavax/microedition/lcdui/Graphics;)V", &[graphics])
    }

    fn event(&mut self, method: &str, arguments: &[Value]) -> Result<(), Fault> {
        let arguments = [&[self.machine.library.canvas], arguments].concat();
        self.machine.call(&Member::method(CANVAS_CLASS, method), &arguments).map(drop)
    }

    fn hold(&mut self, held: Held) -> Result<(), Fault> {
        let [now, ..] = held.pads(&self.device.bindings);
        let changed = now ^ std::mem::replace(&mut self.buttons, now);
        for (bit, key) in (0..).zip(KEYS).filter(|(bit, _)| changed >> bit & 1 != 0) {
            self.event(
                if now >> bit & 1 != 0 { "keyPressed(I)V" } else { "keyReleased(I)V" },
                &[key.into()],
            )?;
        }
        let size = self.machine.library.screen.size();
        let finger = held
            .touch
            .map(|at| [0, 1].map(|axis| (at[axis] * f64::from(size[axis]) / 100.0) as Value));
        match (std::mem::replace(&mut self.finger, finger), finger) {
            (None, Some(at)) => self.event("pointerPressed(II)V", &at),
            (Some(_), Some(at)) => self.event("pointerDragged(II)V", &at),
            (Some(at), None) => self.event("pointerReleased(II)V", &at),
            (None, None) => Ok(()),
        }
    }

    fn play(&mut self, held: Held, frames: u32, paints: bool) -> Result<(), Fault> {
        if self.thread.is_none() {
            self.start()?;
        }
        self.hold(held)?;
        self.clock += FRAME * frames;
        self.machine.library.millis = self.clock.as_millis() as i64;
        self.turn(paints)
    }
}

impl Emulator for Handset {
    fn device(&self) -> &Device {
        &self.device
    }

    fn sample_rate(&self) -> Option<u32> {
        None
    }

    fn run(&mut self, held: Held, frames: u32) -> Result<Output> {
        let started = Instant::now();
        self.play(held, frames, true).map_err(stopped)?;
        let (cost, picture) = (started.elapsed(), self.machine.library.screen.picture());
        Ok(Output { picture, samples: Vec::new(), cost })
    }

    fn skip(&mut self, held: Held, frames: u32) -> Result<Output> {
        self.play(held, frames, false).map_err(stopped)?;
        // A MIDlet that has quit leaves a black screen.
        let picture = self.has_quit().then(|| Screen::new(&self.device).picture());
        Ok(Output { picture: picture.unwrap_or_default(), ..Output::default() })
    }

    fn has_quit(&self) -> bool {
        self.machine.library.is_destroyed
    }

    fn progress(&mut self) -> Progress {
        Progress { save: self.machine.library.record.clone().unwrap_or_default(), state: None }
    }

    fn resume(&mut self, Progress { save, .. }: Progress) {
        self.machine.library.record = Some(save).filter(|it| !it.is_empty());
    }
}

fn stopped(fault: Fault) -> Error {
    let help = "a panic throws NullPointerException, and holds no message; a test that drives the \
                game's `Runtime` shows where";
    Error::failed(Diagnostic::error(format!("the MIDlet stopped: {fault}")).help(help))
}
