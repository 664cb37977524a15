//! The frontend's callbacks, behind safe functions. One that was never set does nothing.

use core::cell::Cell;
use core::ffi::{CStr, c_uint};
use core::ptr;

use super::{abi, rgb565};
use crate::clock::LONGEST_FRAME_MICROS;
use crate::pack::BUTTONS;
use crate::{Controls, Fixed, STORAGE_BYTES};

pub const FRAMES_PER_SECOND: u32 = 60;
pub const FRAME_MICROS: u32 = 1_000_000_u32.div_ceil(FRAMES_PER_SECOND);

pub struct Frontend {
    pub environment: Cell<Option<abi::Environment>>,
    pub video_refresh: Cell<Option<abi::VideoRefresh>>,
    pub audio_sample_batch: Cell<Option<abi::AudioSampleBatch>>,
    pub input_poll: Cell<Option<abi::InputPoll>>,
    pub input_state: Cell<Option<abi::InputState>>,
    /// The frontend reads and writes this between its calls.
    pub save_ram: Cell<[u8; STORAGE_BYTES]>,
    sensors: Cell<abi::SensorInterface>,
    /// The time since the last run, if the frontend tells it.
    micros: Cell<u32>,
}

// SAFETY: a libretro frontend never calls a core from two threads at once.
unsafe impl Sync for Frontend {}

pub static FRONTEND: Frontend = Frontend {
    environment: Cell::new(None),
    video_refresh: Cell::new(None),
    audio_sample_batch: Cell::new(None),
    input_poll: Cell::new(None),
    input_state: Cell::new(None),
    save_ram: Cell::new([0; _]),
    sensors: Cell::new(abi::SensorInterface::NONE),
    micros: Cell::new(0),
};

impl Frontend {
    /// Asks for the engine's pixel format, and returns whether the frontend agreed.
    pub fn accepts_xrgb8888(&self) -> bool {
        self.accepts(abi::PIXEL_FORMAT_XRGB8888)
    }

    pub(super) fn accepts_rgb565(&self) -> bool {
        self.accepts(abi::PIXEL_FORMAT_RGB565)
    }

    fn accepts(&self, mut format: c_uint) -> bool {
        // SAFETY: this command takes a pointer to a pixel format.
        unsafe { self.command(abi::ENVIRONMENT_SET_PIXEL_FORMAT, &raw mut format) }
    }

    /// Asks to be told the time, and for the accelerometer if it is wanted. Either may be refused.
    pub fn subscribe(&self, wants_tilt: bool) {
        extern "C" fn callback(micros: i64) {
            FRONTEND.micros.set(micros.clamp(0, LONGEST_FRAME_MICROS.into()) as u32);
        }
        let mut timing = abi::FrameTimeCallback { callback, reference: FRAME_MICROS.into() };
        let mut sensors = abi::SensorInterface::NONE;
        // SAFETY: each command takes a pointer to the struct that it is given, and the frontend's
        // function takes any numbers.
        unsafe {
            self.command(abi::ENVIRONMENT_SET_FRAME_TIME_CALLBACK, &raw mut timing);
            if wants_tilt
                && self.command(abi::ENVIRONMENT_GET_SENSOR_INTERFACE, &raw mut sensors)
                && let Some(set_state) = sensors.set_state
            {
                set_state(0, abi::SENSOR_ACCELEROMETER_ENABLE, FRAMES_PER_SECOND);
            }
        }
        self.sensors.set(sensors);
    }

    /// How many frames this run stands for: one, or more on a device that cannot keep up. Whole
    /// frames keep jitter out of the picture, and let a frontend fast-forward.
    pub fn frames_passed(&self) -> u32 {
        ((self.micros.take() + FRAME_MICROS / 2) / FRAME_MICROS).max(1)
    }

    pub fn show_message(&self, text: &'static CStr) {
        let mut message = abi::Message { text: text.as_ptr(), frames: 6 * FRAMES_PER_SECOND };
        // SAFETY: this command takes a pointer to a message.
        unsafe { self.command(abi::ENVIRONMENT_SET_MESSAGE, &raw mut message) };
    }

    /// Writes a line to the frontend's log, if it has one.
    pub fn log(&self, line: &[u8]) {
        let mut log: Option<abi::Log> = None;
        // SAFETY: this command takes a pointer to a function like `printf`, whose format here
        // takes a length and that many bytes.
        unsafe {
            self.command(abi::ENVIRONMENT_GET_LOG_INTERFACE, &raw mut log);
            if let Some(log) = log {
                log(abi::LOG_INFO, c"%.*s\n".as_ptr(), line.len() as c_uint, line.as_ptr());
            }
        }
    }

    /// The real time in microseconds, if the frontend has a clock. Games have no use for it.
    pub fn real_micros(&self) -> Option<i64> {
        let mut perf = abi::PerfInterface::default();
        // SAFETY: this command takes a pointer to that struct, and the function takes nothing.
        unsafe {
            self.command(abi::ENVIRONMENT_GET_PERF_INTERFACE, &raw mut perf);
            perf.get_time_usec.map(|now| now())
        }
    }

    pub fn shut_down(&self) {
        // SAFETY: this command takes no data.
        unsafe { self.command(abi::ENVIRONMENT_SHUTDOWN, ptr::null_mut::<()>()) };
    }

    pub fn poll(&self) -> Controls {
        if let Some(poll) = self.input_poll.get() {
            // SAFETY: the frontend gave this callback, which takes nothing.
            unsafe { poll() };
        }
        let mut controls = Controls::default();
        if cfg!(feature = "tilt") {
            controls.tilt = self.tilt();
        }
        controls.buttons = self.buttons(0);
        for (finger, pointer) in (0..).zip(&mut controls.pointers) {
            let read = |id| self.input(0, abi::DEVICE_POINTER, finger, id);
            let axis = |id| Fixed::ratio(read(id), abi::POINTER_EDGE);
            if cfg!(feature = "touch") && read(abi::POINTER_PRESSED) != 0 {
                *pointer = Some([axis(abi::POINTER_X), -axis(abi::POINTER_Y)]);
            }
        }
        controls
    }

    /// Those that were down on the joypad of `port` at the last poll.
    pub(super) fn buttons(&self, port: c_uint) -> u32 {
        let is_down = |button| self.input(port, abi::DEVICE_JOYPAD, 0, button) != 0;
        (0..BUTTONS.len() as c_uint).fold(0, |bits, it| bits | u32::from(is_down(it)) << it)
    }

    pub fn present(&self, pixels: &[u32], size: [u32; 2]) {
        self.refresh(pixels, size);
    }

    /// The same for a frontend that accepted RGB565, which overwrites `pixels`.
    pub(super) fn present_as_rgb565(&self, pixels: &mut [u32], size: [u32; 2]) {
        self.refresh(rgb565::narrow(pixels), size);
    }

    fn refresh<Pixel>(&self, pixels: &[Pixel], [width, height]: [u32; 2]) {
        assert!(pixels.len() == width as usize * height as usize);
        if let Some(refresh) = self.video_refresh.get() {
            let pitch = width as usize * size_of::<Pixel>();
            // SAFETY: `pixels` holds `height` rows of this pitch, in the agreed format.
            unsafe { refresh(pixels.as_ptr().cast(), width, height, pitch) };
        }
    }

    /// Whether this run will be heard. A frontend that runs ahead throws most runs away, and the
    /// music must not move on in those.
    pub fn is_listening(&self) -> bool {
        let mut wanted = abi::ENABLE_AUDIO;
        // SAFETY: this command takes a pointer to a set of flags.
        unsafe { self.command(abi::ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &raw mut wanted) };
        wanted & abi::ENABLE_AUDIO != 0
    }

    pub fn play(&self, samples: &[[i16; 2]]) {
        if let Some(play) = self.audio_sample_batch.get() {
            // SAFETY: `samples` holds this many pairs.
            unsafe { play(samples.as_ptr().cast(), samples.len()) };
        }
    }

    /// The share of gravity that pulls along the x axis. A share has no unit, on which versions of
    /// `libretro.h` disagree. The sensor feels the hand that holds it up, hence the sign.
    fn tilt(&self) -> Fixed {
        let Some(read) = self.sensors.get().get_input else { return Fixed::ZERO };
        // SAFETY: the frontend gave this function, which takes any numbers.
        let [x, y, z] = abi::SENSOR_ACCELEROMETER_AXES.map(|axis| unsafe { read(0, axis) });
        Fixed::percent((-100.0 * x / (x.abs() + y.abs() + z.abs())) as i32)
    }

    fn input(&self, port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i32 {
        // SAFETY: the frontend gave this callback, which takes any numbers.
        self.input_state.get().map_or(0, |state| unsafe { state(port, device, index, id) }.into())
    }

    /// # Safety
    ///
    /// `data` is what `libretro.h` prescribes for `command`.
    unsafe fn command<T>(&self, command: c_uint, data: *mut T) -> bool {
        // SAFETY: the frontend gave this callback, and the caller vouches for the data.
        self.environment.get().is_some_and(|call| unsafe { call(command, data.cast()) })
    }
}
