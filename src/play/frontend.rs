//! A libretro frontend, with as much of the interface as the engine's host uses.

#![allow(unsafe_code, reason = "a core is a C library")]

use std::cell::RefCell;
use std::ffi::{CStr, c_uint, c_void};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{mem, ptr, slice};

use libloading::Library;
use tempfile::TempDir;

use super::Picture;
use super::emulator::{Emulator, FRAME, Output, Progress};
use crate::abi;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Held, Pads};
use crate::pack::{Device, Pack, ability};
use crate::store::{scratch_folder, write_file};

/// What passes between the core and us. Its callbacks have no argument that could lead here.
#[derive(Default)]
struct Exchange {
    held: Held,
    pads: Pads,
    is_listening: bool,
    tell_time: Option<extern "C" fn(i64)>,
    message: String,
    has_quit: bool,
    output: Output,
    /// The time that the core has spent waiting for us to copy a picture.
    copying: Duration,
}

thread_local! {
    static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

/// Calls a core's function, given its arguments and its result with their types.
macro_rules! call {
    ($core:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
        // SAFETY: each use spells out the function's signature in `libretro.h`.
        unsafe {
            let function = $core.library.get::<Function>(stringify!($name));
            function.expect("a core that has `retro_run` has the others")($($argument),*)
        }
    }};
}

/// A core with its game loaded. A thread may have only one at a time.
pub struct Core {
    library: Library,
    /// Holds the library's file, where that cannot be deleted before the library is closed.
    _folder: Option<TempDir>,
    device: Device,
    sample_rate: u32,
}

impl Core {
    pub fn load(core: &[u8], pack: &[u8], is_listening: bool) -> Result<Self> {
        let device = Pack::open(pack).expect("the pack was just written").device;
        let folder = scratch_folder()?;
        let library = open(core, folder.path())?;
        let _folder = cfg!(windows).then_some(folder);
        let mut core = Self { library, _folder, device, sample_rate: 0 };
        EXCHANGE.set(Exchange { is_listening, ..Exchange::default() });
        call!(core, retro_set_environment(environment => abi::Environment));
        call!(core, retro_set_video_refresh(video_refresh => abi::VideoRefresh));
        call!(core, retro_set_audio_sample_batch(audio_sample_batch => abi::AudioSampleBatch));
        call!(core, retro_set_input_state(input_state => abi::InputState));
        call!(core, retro_init());

        let (data, size) = (pack.as_ptr().cast(), pack.len());
        let game = abi::GameInfo { path: ptr::null(), data, size, meta: ptr::null() };
        if !call!(core, retro_load_game(&game => *const abi::GameInfo) -> bool) {
            let error = Diagnostic::error("the game does not start").note(EXCHANGE.take().message);
            return Err(Error::failed(error.help("its `STAMP` must be that of src/art.rs")));
        }
        let mut info = abi::SystemAvInfo::default();
        call!(core, retro_get_system_av_info(&mut info => *mut abi::SystemAvInfo));
        core.sample_rate = info.timing.sample_rate as u32;
        Ok(core)
    }

    fn save_ram(&mut self) -> &mut [u8] {
        let data = call!(self, retro_get_memory_data(abi::MEMORY_SAVE_RAM => c_uint) -> *mut u8);
        let size = call!(self, retro_get_memory_size(abi::MEMORY_SAVE_RAM => c_uint) -> usize);
        // SAFETY: the core lends this memory until its next call, which `&mut self` rules out.
        unsafe { slice::from_raw_parts_mut(data, size) }
    }
}

impl Emulator for Core {
    fn device(&self) -> &Device {
        &self.device
    }

    fn sample_rate(&self) -> Option<u32> {
        self.device.has(ability::SOUND).then_some(self.sample_rate)
    }

    fn run(&mut self, held: Held, frames: u32) -> Result<Output> {
        let tell_time = EXCHANGE.with_borrow_mut(|exchange| {
            (exchange.held, exchange.pads) = (held, held.pads(&self.device.bindings));
            exchange.tell_time
        });
        tell_time.inspect(|tell| tell((FRAME * frames).as_micros() as i64));
        let started = Instant::now();
        call!(self, retro_run());
        Ok(EXCHANGE.with_borrow_mut(|exchange| Output {
            cost: started.elapsed().saturating_sub(exchange.copying),
            ..mem::take(&mut exchange.output)
        }))
    }

    fn has_quit(&self) -> bool {
        EXCHANGE.with_borrow(|exchange| exchange.has_quit)
    }

    fn progress(&mut self) -> Progress {
        let size = call!(self, retro_serialize_size() -> usize);
        let mut state = vec![0; size];
        let is_saved = size > 0
            && call!(self, retro_serialize(state.as_mut_ptr() => *mut u8, size => usize) -> bool);
        Progress { save: self.save_ram().to_vec(), state: is_saved.then_some(state) }
    }

    fn resume(&mut self, Progress { save, state }: Progress) {
        self.save_ram().iter_mut().zip(save).for_each(|(byte, saved)| *byte = saved);
        if let Some(state) = state {
            call!(self, retro_unserialize(state.as_ptr() => *const u8, state.len() => usize) -> bool);
        }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        call!(self, retro_unload_game());
        call!(self, retro_deinit());
    }
}

fn open(core: &[u8], folder: &Path) -> Result<Library> {
    let path = folder.join(libloading::library_filename("core"));
    write_file(&path, core, true)?;
    // SAFETY: this is the user's own game, which they asked us to run.
    let library = unsafe { Library::new(&path) }.cannot("load", Path::new("the game's core"))?;
    // SAFETY: the symbol is only looked up.
    if unsafe { library.get::<*const ()>("retro_run") }.is_err() {
        let help = "add `dropfit_engine::export!(YourGame);` to the crate";
        return Err(Error::failed(Diagnostic::error("the core holds no game").help(help)));
    }
    Ok(library)
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    EXCHANGE.with_borrow_mut(|exchange| {
        // SAFETY: `libretro.h` says what `data` points to for each command.
        unsafe {
            match command {
                abi::ENVIRONMENT_SET_PIXEL_FORMAT => {
                    return *data.cast::<c_uint>() == abi::PIXEL_FORMAT_XRGB8888;
                }
                abi::ENVIRONMENT_SET_MESSAGE => {
                    let text = CStr::from_ptr((*data.cast::<abi::Message>()).text);
                    exchange.message = text.to_string_lossy().into_owned();
                }
                abi::ENVIRONMENT_SHUTDOWN => exchange.has_quit = true,
                abi::ENVIRONMENT_SET_FRAME_TIME_CALLBACK => {
                    exchange.tell_time = Some((*data.cast::<abi::FrameTimeCallback>()).callback);
                }
                abi::ENVIRONMENT_GET_SENSOR_INTERFACE => {
                    let get_input = Some(accelerometer as _);
                    *data.cast() = abi::SensorInterface { set_state: None, get_input };
                }
                abi::ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE => {
                    *data.cast() = if exchange.is_listening { abi::ENABLE_AUDIO } else { 0 };
                }
                _ => return false,
            }
        }
        true
    })
}

unsafe extern "C" fn video_refresh(pixels: *const c_void, width: u32, height: u32, _pitch: usize) {
    let started = Instant::now();
    // SAFETY: the engine passes rows of 32-bit pixels, with no gap between them.
    let pixels = unsafe { slice::from_raw_parts(pixels.cast(), width as usize * height as usize) };
    EXCHANGE.with_borrow_mut(|exchange| {
        exchange.output.picture = Picture { width, height, pixels: pixels.to_vec() };
        exchange.copying = started.elapsed();
    });
}

unsafe extern "C" fn audio_sample_batch(samples: *const i16, frames: usize) -> usize {
    // SAFETY: the core passes this many pairs.
    let samples = unsafe { slice::from_raw_parts(samples.cast(), frames) };
    EXCHANGE.with_borrow_mut(|exchange| exchange.output.samples.extend_from_slice(samples));
    frames
}

extern "C" fn input_state(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    let coordinate = |share: f64| (share * f64::from(abi::POINTER_EDGE)) as i16;
    EXCHANGE.with_borrow(|exchange| match (device, index, id, exchange.held.touch_from_middle()) {
        (abi::DEVICE_JOYPAD, _, 0..32, _) => {
            exchange.pads.get(port as usize).map_or(0, |buttons| (buttons >> id & 1) as i16)
        }
        (abi::DEVICE_POINTER, 0, abi::POINTER_X, Some([x, _])) => coordinate(x),
        (abi::DEVICE_POINTER, 0, abi::POINTER_Y, Some([_, y])) => coordinate(y),
        (abi::DEVICE_POINTER, 0, abi::POINTER_PRESSED, Some(_)) => 1,
        _ => 0,
    })
}

/// A reading of which the engine makes exactly the tilt that is held.
extern "C" fn accelerometer(_port: c_uint, axis: c_uint) -> f32 {
    let tilt = f32::from(EXCHANGE.with_borrow(|exchange| exchange.held.tilt));
    [-tilt, 0.0, 100.0 - tilt.abs()].get(axis as usize).copied().unwrap_or_default()
}
