//! A libretro frontend in the test's own process. It declares the interface for itself, so that a
//! mistake in the engine's declarations cannot cancel out.

#![allow(unsafe_code, reason = "a core is a C library")]

mod callbacks;
mod pixel_format;

use std::cell::Cell;
use std::ffi::{c_char, c_uint};
use std::{fs, ptr};

use libloading::Library;

use crate::packages::Package;
use crate::picture::Picture;
pub use callbacks::*;
pub use pixel_format::PixelFormat;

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
    frame_time: Cell<Option<FrameTime>>,
}

impl Core {
    /// The core of `device`, initialised but with no game.
    pub fn open(device: &str) -> Self {
        Self::new(Package::of(device))
    }

    fn new(package: Package) -> Self {
        // SAFETY: a core runs no code when it is opened.
        let library = unsafe { Library::new(package.core()) }.unwrap();
        let core = Self { library, package, frame_time: Cell::new(None) };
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
        Self::running(Package::of(device))
    }

    pub fn running(package: Package) -> Self {
        let core = Self::new(package);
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
        let is_loaded = call!(self, retro_load_game(&info => *const GameInfo) -> bool);
        self.frame_time.set(EXCHANGE.with_borrow(|exchange| exchange.frame_time));
        is_loaded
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

    pub fn state(&self) -> Vec<u8> {
        let mut state = vec![0; self.serialize_size()];
        let (data, size) = (state.as_mut_ptr(), state.len());
        assert!(call!(self, retro_serialize(data => *mut u8, size => usize) -> bool));
        state
    }

    #[must_use]
    pub fn load_state(&self, state: &[u8]) -> bool {
        call!(self, retro_unserialize(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }

    /// Loads a state that has to be accepted.
    #[track_caller]
    pub fn resume(&self, state: &[u8]) {
        assert!(self.load_state(state), "{:?}", EXCHANGE.take().messages);
    }

    pub fn save(&self) -> Vec<u8> {
        // SAFETY: the core lends this memory between its calls.
        unsafe { &*self.save_ram() }.to_vec()
    }

    /// Starts again as a frontend does that finds `save` on its disk, which may be cut short.
    pub fn restart_with(&self, save: &[u8]) {
        assert!(self.load(&self.pack()));
        // SAFETY: as for `save`.
        let memory = unsafe { &mut *self.save_ram() };
        memory[..save.len()].copy_from_slice(save);
    }

    fn save_ram(&self) -> *mut [u8] {
        let data = call!(self, retro_get_memory_data(0 => c_uint) -> *mut u8);
        let size = call!(self, retro_get_memory_size(0 => c_uint) -> usize);
        ptr::slice_from_raw_parts_mut(data, size)
    }

    /// Runs one frame that comes `micros` after the last, and does not look at it.
    pub fn run(&self, touching: Touching, micros: i64) {
        EXCHANGE.with_borrow_mut(|exchange| exchange.touching = touching);
        self.frame_time.get().expect("the core asks for the time")(micros);
        call!(self, retro_run());
    }

    /// The same, and returns it.
    pub fn run_and_look(&self, touching: Touching, micros: i64) -> Picture {
        self.frame_time.get().expect("the core asks for the time")(micros);
        self.hold(touching, 1)
    }

    /// Runs `frames` frames with no word of the time, and returns the last.
    pub fn hold(&self, touching: Touching, frames: usize) -> Picture {
        for frame in 1..=frames {
            EXCHANGE.with_borrow_mut(|it| {
                (it.touching, it.wants_picture) = (touching, frame == frames);
            });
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
