//! The parts of the WASM-4 console that the cart uses: its screen, one gamepad and its sound.

#![no_std]

use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

/// The screen's width and height.
pub const SIDE: i32 = 160;

const PALETTE: usize = 0x04;
const GAMEPAD: usize = 0x16;
const FRAME_BUFFER: usize = 0xa0;

mod host {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        pub safe fn tone(frequency: u32, duration: u32, volume: u32, flags: u32);
    }
}

/// Sets the four colours, each as `0xRRGGBB`.
pub fn set_palette(colors: [u32; 4]) {
    // SAFETY: The console keeps these registers at this address, and no reference to them exists.
    unsafe { with_exposed_provenance_mut::<[u32; 4]>(PALETTE).write_volatile(colors) }
}

/// Gives a pixel one of the four colours, if it is on the screen.
pub fn plot(x: i32, y: i32, color: u8) {
    if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
        let index = (y * SIDE + x) as usize;
        let byte = with_exposed_provenance_mut::<u8>(FRAME_BUFFER + index / 4);
        let shift = index % 4 * 2;
        // SAFETY: The pixel lies in the frame buffer, to which no reference exists.
        unsafe { *byte = *byte & !(3 << shift) | (color & 3) << shift }
    }
}

/// A button of the first gamepad.
#[derive(Clone, Copy)]
pub enum Button {
    X = 0x01,
    Left = 0x10,
    Right = 0x20,
    Up = 0x40,
}

impl Button {
    pub fn is_down(self) -> bool {
        // SAFETY: The console keeps this register at this address.
        let gamepad = unsafe { with_exposed_provenance::<u8>(GAMEPAD).read_volatile() };
        gamepad & self as u8 != 0
    }
}

/// A channel of the sound chip.
#[derive(Clone, Copy)]
pub enum Channel {
    Triangle = 2,
    Noise = 3,
}

impl Channel {
    /// Slides between two frequencies as it fades, over `frames`, from a `volume` of up to 100.
    pub fn play(self, hertz: [u16; 2], frames: u8, volume: u8) {
        let [from, to] = hertz.map(u32::from);
        host::tone(from | to << 16, u32::from(frames) << 8, volume.into(), self as u32);
    }
}
