//! The least libretro frontend, as a program that rustc alone can build for another processor.
//!
//! Its arguments are a core and its pack. Each line of its input is a frame: the joypad's buttons
//! as bits, and the microseconds that have passed. It writes the save, and then the last picture.

#![allow(unsafe_code, reason = "a core is a C library")]

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock};
use std::{env, fs, mem, slice};

static BUTTONS: AtomicU32 = AtomicU32::new(0);
static TELL_TIME: OnceLock<extern "C" fn(i64)> = OnceLock::new();
static PICTURE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

fn main() -> io::Result<()> {
    let [_, core, pack] = &Vec::from_iter(env::args())[..] else { panic!("usage: CORE PACK") };
    let pack = fs::read(pack)?;
    // SAFETY: every function is called as `libretro.h` declares it. All their arguments and results
    // are words, and those that a function lacks are ignored on both processors.
    let save = unsafe {
        let library = dlopen(CString::new(&**core)?.as_ptr(), 2);
        assert!(!library.is_null(), "the core does not load");
        let call = |name: &CStr, argument: usize| {
            let function = dlsym(library, name.as_ptr());
            mem::transmute::<*mut c_void, extern "C" fn(usize) -> usize>(function)(argument)
        };
        call(c"retro_set_environment", environment as *const () as usize);
        call(c"retro_set_video_refresh", video_refresh as *const () as usize);
        call(c"retro_set_input_state", input_state as *const () as usize);
        call(c"retro_init", 0);
        let game = [0, pack.as_ptr() as usize, pack.len(), 0];
        assert!(call(c"retro_load_game", game.as_ptr() as usize) as u8 == 1);
        for line in io::stdin().lines() {
            let line = line?;
            let (buttons, micros) = line.split_once(' ').unwrap();
            BUTTONS.store(buttons.parse().unwrap(), Ordering::Relaxed);
            TELL_TIME.get().unwrap()(micros.parse().unwrap());
            call(c"retro_run", 0);
        }
        let save = call(c"retro_get_memory_data", 0) as *const u8;
        slice::from_raw_parts(save, call(c"retro_get_memory_size", 0))
    };
    io::stdout().write_all(&[save, &PICTURE.lock().unwrap()].concat())
}

unsafe extern "C" fn environment(command: c_uint, data: *const extern "C" fn(i64)) -> bool {
    const SET_PIXEL_FORMAT: c_uint = 10;
    const SET_FRAME_TIME_CALLBACK: c_uint = 21;
    // SAFETY: that command passes a struct that begins with the callback.
    command == SET_FRAME_TIME_CALLBACK && TELL_TIME.set(unsafe { *data }).is_ok()
        || command == SET_PIXEL_FORMAT
}

unsafe extern "C" fn video_refresh(data: *const u8, _: c_uint, height: c_uint, pitch: usize) {
    // SAFETY: the core passes `height` rows, `pitch` bytes apart.
    *PICTURE.lock().unwrap() =
        unsafe { slice::from_raw_parts(data, height as usize * pitch) }.into();
}

extern "C" fn input_state(_port: c_uint, device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    const JOYPAD: c_uint = 1;
    (device == JOYPAD && BUTTONS.load(Ordering::Relaxed) >> id & 1 != 0).into()
}
