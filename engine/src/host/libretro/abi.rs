//! The parts of `libretro.h` that the host uses. The simulator compiles this file too.

use core::ffi::{c_char, c_uint, c_void};

pub const API_VERSION: c_uint = 1;
pub const REGION_NTSC: c_uint = 0;
pub const PIXEL_FORMAT_XRGB8888: c_uint = 1;
pub const PIXEL_FORMAT_RGB565: c_uint = 2;

pub const ENVIRONMENT_SET_MESSAGE: c_uint = 6;
pub const ENVIRONMENT_SHUTDOWN: c_uint = 7;
pub const ENVIRONMENT_SET_PIXEL_FORMAT: c_uint = 10;
pub const ENVIRONMENT_SET_FRAME_TIME_CALLBACK: c_uint = 21;
pub const ENVIRONMENT_GET_SENSOR_INTERFACE: c_uint = 25 | 0x1_0000;
pub const ENVIRONMENT_GET_LOG_INTERFACE: c_uint = 27;
pub const ENVIRONMENT_GET_PERF_INTERFACE: c_uint = 28;
pub const ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | 0x1_0000;
pub const ENABLE_AUDIO: c_uint = 1 << 1;

pub const LOG_INFO: c_uint = 1;
pub const MEMORY_SAVE_RAM: c_uint = 0;
pub const SENSOR_ACCELEROMETER_ENABLE: c_uint = 0;
/// The ids of the accelerometer's x, y and z.
pub const SENSOR_ACCELEROMETER_AXES: [c_uint; 3] = [0, 1, 2];

pub const DEVICE_JOYPAD: c_uint = 1;
pub const DEVICE_POINTER: c_uint = 6;
pub const POINTER_X: c_uint = 0;
pub const POINTER_Y: c_uint = 1;
pub const POINTER_PRESSED: c_uint = 2;
/// A pointer's coordinates run from minus this to this, with y down.
pub const POINTER_EDGE: i32 = 0x7fff;

pub type Environment = unsafe extern "C" fn(command: c_uint, data: *mut c_void) -> bool;
pub type VideoRefresh =
    unsafe extern "C" fn(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize);
pub type AudioSample = unsafe extern "C" fn(left: i16, right: i16);
pub type AudioSampleBatch = unsafe extern "C" fn(samples: *const i16, frames: usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState =
    unsafe extern "C" fn(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16;
pub type Log = unsafe extern "C" fn(level: c_uint, format: *const c_char, ...);

#[repr(C)]
#[derive(Default)]
pub struct PerfInterface {
    pub get_time_usec: Option<unsafe extern "C" fn() -> i64>,
    /// Six more functions, for counters.
    pub rest: [usize; 6],
}

#[repr(C)]
pub struct FrameTimeCallback {
    pub callback: extern "C" fn(micros: i64),
    /// What the frontend reports when it does not run in real time.
    pub reference: i64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SensorInterface {
    pub set_state: Option<unsafe extern "C" fn(port: c_uint, action: c_uint, rate: c_uint) -> bool>,
    pub get_input: Option<unsafe extern "C" fn(port: c_uint, id: c_uint) -> f32>,
}

impl SensorInterface {
    pub const NONE: Self = Self { set_state: None, get_input: None };
}

#[repr(C)]
pub struct SystemInfo {
    pub library_name: *const c_char,
    pub library_version: *const c_char,
    pub valid_extensions: *const c_char,
    pub need_fullpath: bool,
    pub block_extract: bool,
}

#[repr(C)]
#[derive(Default)]
pub struct GameGeometry {
    pub base_width: c_uint,
    pub base_height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    /// Zero means square pixels.
    pub aspect_ratio: f32,
}

#[repr(C)]
#[derive(Default)]
pub struct SystemTiming {
    pub fps: f64,
    pub sample_rate: f64,
}

#[repr(C)]
#[derive(Default)]
pub struct SystemAvInfo {
    pub geometry: GameGeometry,
    pub timing: SystemTiming,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const c_void,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
pub struct Message {
    pub text: *const c_char,
    pub frames: c_uint,
}
