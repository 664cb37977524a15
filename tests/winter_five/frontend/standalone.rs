//! The least libretro frontend, as a program that rustc alone can build for another processor. Like
//! a core, it needs only Rust's `core` and a C library.
//!
//! Its arguments are a core, its pack, and the number of the only pixel format to accept. Each line
//! of its input is a frame: the joypad's buttons as bits, and the microseconds that have passed. It
//! writes the save, and then the last picture.

#![no_main]
#![cfg_attr(panic = "abort", no_std)]
#![allow(unsafe_code, reason = "a core is a C library")]

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::mem;

const LARGEST_PACK: usize = 16 << 20;

// The program has one thread.
static mut PIXEL_FORMAT: c_int = 0;
static mut BUTTONS: c_uint = 0;
static mut TELL_TIME: Option<extern "C" fn(i64)> = None;
/// Where the last picture is, and its bytes. Handhelds' frontends also look at it after the run.
static mut PICTURE: (usize, usize) = (0, 0);

unsafe extern "C" {
    fn atoi(text: *const c_char) -> c_int;
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn fopen(path: *const c_char, mode: *const c_char) -> *mut c_void;
    fn fread(buffer: *mut c_void, size: usize, count: usize, file: *mut c_void) -> usize;
    fn fwrite(buffer: *const c_void, size: usize, count: usize, file: *mut c_void) -> usize;
    fn malloc(size: usize) -> *mut c_void;
    fn scanf(format: *const c_char, ...) -> c_int;
    static stdout: *mut c_void;
}

#[unsafe(no_mangle)]
extern "C" fn main(_: c_int, &[_, core, pack, format]: &[*const c_char; 4]) -> c_int {
    const RTLD_NOW: c_int = 2;
    // SAFETY: every function is called as C or `libretro.h` declares it. All the arguments and
    // results of a core's are words, and those that a function lacks are ignored on ARM.
    unsafe {
        PIXEL_FORMAT = atoi(format);
        let library = dlopen(core, RTLD_NOW);
        assert!(!library.is_null());
        let call = |name: &CStr, argument: usize| {
            let function = dlsym(library, name.as_ptr());
            mem::transmute::<*mut c_void, extern "C" fn(usize) -> usize>(function)(argument)
        };
        call(c"retro_set_environment", environment as *const () as usize);
        call(c"retro_set_video_refresh", video_refresh as *const () as usize);
        call(c"retro_set_input_state", input_state as *const () as usize);
        call(c"retro_init", 0);

        let content = malloc(LARGEST_PACK);
        let length = fread(content, 1, LARGEST_PACK, fopen(pack, c"rb".as_ptr()));
        let game = [0, content as usize, length, 0];
        assert!(call(c"retro_load_game", game.as_ptr() as usize) as u8 == 1);
        let mut micros: c_uint = 0;
        while scanf(c"%u %u".as_ptr(), &raw mut BUTTONS, &raw mut micros) == 2 {
            TELL_TIME.unwrap()(micros.into());
            call(c"retro_run", 0);
        }

        let save = (call(c"retro_get_memory_data", 0), call(c"retro_get_memory_size", 0));
        for (start, length) in [save, PICTURE] {
            fwrite(start as *const c_void, 1, length, stdout);
        }
    }
    0
}

unsafe extern "C" fn environment(command: c_uint, data: *const c_void) -> bool {
    const SET_PIXEL_FORMAT: c_uint = 10;
    const SET_FRAME_TIME_CALLBACK: c_uint = 21;
    // SAFETY: the first passes an enum, and the second a struct that begins with the callback.
    unsafe {
        match command {
            SET_PIXEL_FORMAT => *data.cast::<c_int>() == PIXEL_FORMAT,
            SET_FRAME_TIME_CALLBACK => {
                TELL_TIME = *data.cast();
                true
            }
            _ => false,
        }
    }
}

unsafe extern "C" fn video_refresh(data: *const u8, _: c_uint, height: c_uint, pitch: usize) {
    // SAFETY: no other thread uses it.
    unsafe { PICTURE = (data as usize, height as usize * pitch) };
}

extern "C" fn input_state(_port: c_uint, device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    const JOYPAD: c_uint = 1;
    // SAFETY: no other thread uses it.
    (device == JOYPAD && unsafe { BUTTONS } >> id & 1 != 0).into()
}

/// The test sees the line as the exit status.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn exit(status: c_int) -> !;
    }
    exit(info.location().map_or(1, |it| it.line() as c_int))
}
