//! A libretro frontend in the test's own process. It declares the interface for itself, so that a
//! mistake in the engine's declarations cannot cancel out.

#![allow(unsafe_code, reason = "a core is a C library")]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::{fs, ptr, slice};

use libloading::Library;

use crate::packages::Package;
use crate::picture::Picture;

/// What the player is holding down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Touching {
    #[default]
    Nothing,
    /// A button, by its number on libretro's joypad.
    Button(c_uint),
    /// The screen, in percent of its width and height from the top left corner.
    Screen(i32, i32),
}

pub const START: Touching = Touching::Button(3);
pub const LEFT: Touching = Touching::Button(6);
pub const RIGHT: Touching = Touching::Button(7);
pub const A: Touching = Touching::Button(8);

/// The frontend's side of the conversation with a core.
#[derive(Default)]
pub struct Exchange {
    pub refuses_pixel_format: bool,
    pub pixel_format: Option<c_uint>,
    pub messages: Vec<String>,
    pub shut_down: bool,
    pub polls: usize,
    pub frames: usize,
    pub audio_frames: usize,
    touching: Touching,
    picture: Option<Picture>,
}

thread_local! {
    /// Callbacks carry no context, but they come on the thread of the test that caused them.
    pub static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
#[derive(Default)]
pub struct AvInfo {
    pub base_size: [c_uint; 2],
    pub max_size: [c_uint; 2],
    pub aspect_ratio: f32,
    pub fps: f64,
    pub sample_rate: f64,
}

/// Calls a core's function, given its arguments and its result with their types.
macro_rules! call {
    ($core:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {
        // SAFETY: each use spells out the function's signature in `libretro.h`.
        unsafe {
            type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
            $core.library.get::<Function>(stringify!($name)).unwrap()($($argument),*)
        }
    };
}

pub struct Core {
    library: Library,
    package: Package,
}

impl Core {
    /// The core of `device`, initialised but with no game.
    pub fn open(device: &str) -> Self {
        let package = Package::of(device);
        // SAFETY: a core runs no code when it is opened.
        let core = Self { library: unsafe { Library::new(package.core()) }.unwrap(), package };
        EXCHANGE.take();
        for (setter, callback) in [
            ("retro_set_environment", environment as *const ()),
            ("retro_set_video_refresh", video_refresh as *const ()),
            ("retro_set_audio_sample_batch", audio_sample_batch as *const ()),
            ("retro_set_input_poll", input_poll as *const ()),
            ("retro_set_input_state", input_state as *const ()),
        ] {
            // SAFETY: each setter takes a pointer to a function like the one beside it.
            unsafe {
                core.library.get::<unsafe extern "C" fn(*const ())>(setter).unwrap()(callback)
            }
        }
        call!(core, retro_init());
        core
    }

    /// The core of `device`, with its own pack loaded.
    pub fn playing(device: &str) -> Self {
        let core = Self::open(device);
        assert!(core.load(&core.pack()), "{:?}", EXCHANGE.take().messages);
        core
    }

    pub fn pack(&self) -> Vec<u8> {
        fs::read(self.package.pack()).unwrap()
    }

    pub fn exports(&self, name: &str) -> bool {
        // SAFETY: the symbol is only looked up.
        unsafe { self.library.get::<*const ()>(name) }.is_ok()
    }

    pub fn load(&self, content: &[u8]) -> bool {
        let (data, size) = (content.as_ptr(), content.len());
        let info = GameInfo { path: ptr::null(), data, size, meta: ptr::null() };
        call!(self, retro_load_game(&info => *const GameInfo) -> bool)
    }

    pub fn load_nothing(&self) -> bool {
        call!(self, retro_load_game(ptr::null() => *const GameInfo) -> bool)
    }

    pub fn unload(&self) {
        call!(self, retro_unload_game());
    }

    pub fn reset(&self) {
        call!(self, retro_reset());
    }

    pub fn av_info(&self) -> AvInfo {
        let mut info = AvInfo::default();
        call!(self, retro_get_system_av_info(&mut info => *mut AvInfo));
        info
    }

    pub fn serialize_size(&self) -> usize {
        call!(self, retro_serialize_size() -> usize)
    }

    /// Runs `frames` frames, and returns the last.
    pub fn hold(&self, touching: Touching, frames: usize) -> Picture {
        EXCHANGE.with_borrow_mut(|exchange| exchange.touching = touching);
        for _ in 0..frames {
            call!(self, retro_run());
        }
        EXCHANGE.with_borrow_mut(|exchange| exchange.picture.take()).expect("a frame")
    }

    pub fn wait(&self, frames: usize) -> Picture {
        self.hold(Touching::Nothing, frames)
    }

    /// Presses for one frame, and returns a frame by which the game has answered.
    pub fn tap(&self, touching: Touching) -> Picture {
        self.hold(touching, 1);
        self.wait(2)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.unload();
        call!(self, retro_deinit());
    }
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    EXCHANGE.with_borrow_mut(|exchange| {
        match command {
            6 => {
                // SAFETY: SET_MESSAGE passes a struct that begins with a C string.
                let text = unsafe { CStr::from_ptr(*data.cast()) };
                exchange.messages.push(text.to_string_lossy().into_owned());
            }
            7 => exchange.shut_down = true,
            10 if !exchange.refuses_pixel_format => {
                // SAFETY: SET_PIXEL_FORMAT passes an enum.
                exchange.pixel_format = Some(unsafe { *data.cast() });
            }
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn video_refresh(data: *const u8, width: c_uint, height: c_uint, pitch: usize) {
    let (width, height) = (width as usize, height as usize);
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        // SAFETY: the core passes `height` rows of 32-bit pixels, `pitch` bytes apart.
        pixels
            .extend_from_slice(unsafe { slice::from_raw_parts(data.add(y * pitch).cast(), width) });
    }
    EXCHANGE.with_borrow_mut(|exchange| {
        exchange.frames += 1;
        exchange.picture = Some(Picture { width, height, pixels });
    });
}

extern "C" fn audio_sample_batch(_samples: *const i16, frames: usize) -> usize {
    EXCHANGE.with_borrow_mut(|exchange| exchange.audio_frames += frames);
    frames
}

extern "C" fn input_poll() {
    EXCHANGE.with_borrow_mut(|exchange| exchange.polls += 1);
}

extern "C" fn input_state(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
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
