//! The systems of ARM handhelds, as qemu and Debian's C libraries stand for them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::frontend::{PixelFormat, Touching};
use crate::packages::Package;
use crate::picture::Picture;
use crate::played::{Played, micros};
use crate::sample::CHECKOUT;

#[derive(Clone, Copy, Debug)]
pub struct Processor {
    /// The id of the device whose core is for it.
    pub device: &'static str,
    pub target: &'static str,
    qemu: &'static str,
    cpu: &'static str,
    glibc: &'static str,
}

pub const ARM_64: Processor = Processor {
    device: "arm-64",
    target: "aarch64-unknown-linux-gnu",
    qemu: "qemu-aarch64",
    cpu: "cortex-a53",
    glibc: "/usr/aarch64-linux-gnu/lib",
};

pub const ARM_32: Processor = Processor {
    device: "arm-32",
    target: "armv7-unknown-linux-gnueabihf",
    qemu: "qemu-arm",
    cpu: "cortex-a7",
    glibc: "/usr/arm-linux-gnueabihf/lib",
};

#[derive(Debug)]
pub struct System {
    pub processor: Processor,
    /// The C library's loader: a file beside glibc, or an absolute path.
    loader: &'static str,
    /// The only one that its frontend accepts.
    pub format: PixelFormat,
}

/// Like the 64-bit handhelds, the Miyoo Mini Plus with RetroArch, and the FunKey S with picoarch.
pub const SYSTEMS: [System; 3] = [
    System { processor: ARM_64, loader: "ld-linux-aarch64.so.1", format: PixelFormat::Xrgb8888 },
    System { processor: ARM_32, loader: "ld-linux-armhf.so.3", format: PixelFormat::Xrgb8888 },
    System { processor: ARM_32, loader: "/lib/ld-musl-armhf.so.1", format: PixelFormat::Rgb565 },
];

impl System {
    /// Presses what was `played` on the core of `package`, and gives the save and the last picture.
    pub fn replay(&self, package: &Package, played: &Played) -> (Vec<u8>, Picture) {
        let lines = played.history.iter().map(|&(touching, steps)| match touching {
            Touching::Button(id) => format!("{} {}\n", 1 << id, micros(steps)),
            _ => format!("0 {}\n", micros(steps)),
        });
        let frames = package.folder().join("frames");
        fs::write(&frames, String::from_iter(lines)).unwrap();

        let Processor { qemu, cpu, glibc, .. } = self.processor;
        let output = run(Command::new(qemu)
            .args(["-cpu", cpu])
            .arg(Path::new(glibc).join(self.loader))
            .args(["--library-path", glibc])
            // musl's loader moves the stack by a word for each argument that it takes, and glibc's
            // start code does not align it again. An even number keeps it aligned, as a core may assume.
            .args(self.loader.contains("musl").then_some("--"))
            .args([self.frontend(package.folder()), package.core(), package.pack()])
            .arg((self.format as u8).to_string())
            .stdin(File::open(frames).unwrap()));
        let (save, pixels) = output.split_at(played.save.len());
        let pixels = self.format.decode(pixels);
        assert_eq!(pixels.len(), played.picture.pixels.len());
        (save.into(), Picture { pixels, ..played.picture })
    }

    /// Builds `frontend/standalone.rs` in `folder`. musl's loader takes glibc's name for its own, so
    /// the program runs on either.
    fn frontend(&self, folder: &Path) -> PathBuf {
        let (Processor { target, glibc, .. }, program) = (self.processor, folder.join("frontend"));
        run(Command::new("rustc")
            .args(["--edition=2024", "-O", "-Clto", "-Cpanic=abort", "-Clinker=rust-lld"])
            .args(["Scrt1.o", "libc.so.6"].map(|it| format!("-Clink-arg={glibc}/{it}")))
            .arg(format!("{CHECKOUT}/tests/winter_five/frontend/standalone.rs"))
            .args(["--target", target, "-o"])
            .arg(&program));
        program
    }
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{complaint}", output.status);
    output.stdout
}
