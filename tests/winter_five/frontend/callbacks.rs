//! What a core calls: the screen, the controls, and the answers to its questions.

use std::cell::RefCell;
use std::ffi::{CStr, c_uint, c_void};
use std::{mem, slice};

use super::PixelFormat;
use crate::picture::Picture;

/// What the player is holding down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Touching {
    #[default]
    Nothing,
    /// A button, by its number on libretro's joypad.
    Button(c_uint),
    /// The screen, in percent of its width and height from the top left corner.
    Screen(i32, i32),
    /// The device itself, with this reading of its accelerometer's x, y and z.
    Leaning([f32; 3]),
}

/// A frame at 60 a second, in microseconds.
pub const FRAME: i64 = 16_667;

pub const START: Touching = Touching::Button(3);
pub const UP: Touching = Touching::Button(4);
pub const DOWN: Touching = Touching::Button(5);
pub const LEFT: Touching = Touching::Button(6);
pub const RIGHT: Touching = Touching::Button(7);
pub const A: Touching = Touching::Button(8);

/// The frontend's side of the conversation with a core.
#[derive(Default)]
pub struct Exchange {
    pub refused_formats: &'static [PixelFormat],
    pub pixel_format: Option<PixelFormat>,
    pub messages: Vec<String>,
    pub shut_down: bool,
    pub polls: usize,
    pub frames: usize,
    pub audio_frames: usize,
    pub(super) frame_time: Option<FrameTime>,
    senses_tilt: bool,
    pub(super) touching: Touching,
    pub(super) wants_picture: bool,
    pub(super) picture: Option<Picture>,
}

pub(super) type FrameTime = extern "C" fn(micros: i64);

thread_local! {
    /// Callbacks carry no context, but they come on the thread of the test that caused them.
    pub static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

pub(super) unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    EXCHANGE.with_borrow_mut(|exchange| {
        match command {
            6 => {
                // SAFETY: SET_MESSAGE passes a struct that begins with a C string.
                let text = unsafe { CStr::from_ptr(*data.cast()) };
                exchange.messages.push(text.to_string_lossy().into_owned());
            }
            7 => exchange.shut_down = true,
            10 => {
                // SAFETY: SET_PIXEL_FORMAT passes an enum.
                let number: c_uint = unsafe { *data.cast() };
                exchange.pixel_format = [PixelFormat::Xrgb8888, PixelFormat::Rgb565]
                    .into_iter()
                    .find(|it| *it as c_uint == number && !exchange.refused_formats.contains(it));
                return exchange.pixel_format.is_some();
            }
            // SAFETY: SET_FRAME_TIME_CALLBACK passes a struct that begins with the callback.
            21 => exchange.frame_time = unsafe { *data.cast() },
            0x1_0019 => {
                let functions = [set_sensor_state as *const (), sensor_input as *const ()];
                // SAFETY: GET_SENSOR_INTERFACE passes a struct of these two functions.
                unsafe { data.cast::<[*const (); 2]>().write(functions) };
            }
            _ => return false,
        }
        true
    })
}

pub(super) unsafe extern "C" fn video_refresh(
    data: *const u8,
    width: c_uint,
    height: c_uint,
    pitch: usize,
) {
    let is_wanted = EXCHANGE.with_borrow_mut(|exchange| {
        exchange.frames += 1;
        mem::take(&mut exchange.wants_picture)
    });
    if !is_wanted {
        return;
    }
    let (width, height) = (width as usize, height as usize);
    let format = EXCHANGE.with_borrow(|exchange| exchange.pixel_format);
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        // SAFETY: the core passes `height` rows in the agreed format, `pitch` bytes apart.
        unsafe {
            let row = data.add(y * pitch);
            if format == Some(PixelFormat::Rgb565) {
                pixels.extend(PixelFormat::Rgb565.decode(slice::from_raw_parts(row, 2 * width)));
            } else {
                pixels.extend_from_slice(slice::from_raw_parts(row.cast(), width));
            }
        }
    }
    EXCHANGE.with_borrow_mut(|it| it.picture = Some(Picture { width, height, pixels }));
}

pub(super) extern "C" fn audio_sample_batch(_samples: *const i16, frames: usize) -> usize {
    EXCHANGE.with_borrow_mut(|exchange| exchange.audio_frames += frames);
    frames
}

pub(super) extern "C" fn input_poll() {
    EXCHANGE.with_borrow_mut(|exchange| exchange.polls += 1);
}

pub(super) extern "C" fn input_state(
    port: c_uint,
    device: c_uint,
    index: c_uint,
    id: c_uint,
) -> i16 {
    const JOYPAD: c_uint = 1;
    const POINTER: c_uint = 6;
    let coordinate = |percent: i32| ((percent - 50) * 0x7fff / 50) as i16;
    match (EXCHANGE.with_borrow(|exchange| exchange.touching), port, device, index, id) {
        (Touching::Button(button), 0, JOYPAD, 0, _) => i16::from(button == id),
        (Touching::Screen(x, _), 0, POINTER, 0, 0) => coordinate(x),
        (Touching::Screen(_, y), 0, POINTER, 0, 1) => coordinate(y),
        (Touching::Screen(..), 0, POINTER, 0, 2) => 1,
        _ => 0,
    }
}

extern "C" fn set_sensor_state(port: c_uint, action: c_uint, _rate: c_uint) -> bool {
    const ACCELEROMETER_ENABLE: c_uint = 0;
    let is_accelerometer = (port, action) == (0, ACCELEROMETER_ENABLE);
    EXCHANGE.with_borrow_mut(|exchange| exchange.senses_tilt |= is_accelerometer);
    is_accelerometer
}

extern "C" fn sensor_input(port: c_uint, axis: c_uint) -> f32 {
    EXCHANGE.with_borrow(|exchange| match (exchange.touching, port, axis) {
        (Touching::Leaning(axes), 0, 0..3) if exchange.senses_tilt => axes[axis as usize],
        _ => 0.0,
    })
}
