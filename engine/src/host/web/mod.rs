//! The web host: runs a game as a WebAssembly module, which dropfit's page calls.
//!
//! The page reads pixels, samples and the save from the module's memory. A project may hold an
//! older engine than the tool's page, so an export never changes, and the page can do without any
//! that is added.

mod window;

use core::arch::wasm32;
use core::cell::{RefCell, RefMut};
use core::ffi::c_char;
#[cfg(feature = "keys")]
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use core::{ptr, slice};

use crate::input::Usage;
use crate::pack::ability;
use crate::sound::HAS_MIXER;
use crate::{
    Content, Controller, Controls, Fixed, Game, LoadError, Runtime, SAMPLE_RATE, STORAGE_BYTES,
};

const PAGE_BYTES: usize = 1 << 16;
/// Places and tilt come as whole numbers, of which this many make one.
const UNIT: i32 = 10_000;
/// The samples that one call mixes: a sixtieth of a second.
const SAMPLES: usize = SAMPLE_RATE as usize / 60;

/// Makes a [`Game`](crate::Game) the one that this package runs, here as a module for a web page.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        const _: () = {
            use $crate::host::web::{Facts, Module};

            static MODULE: Module<$game> = Module::new();

            #[unsafe(no_mangle)]
            unsafe extern "C" fn start(pack: *const u8, length: usize) -> *const core::ffi::c_char {
                // SAFETY: the page passes what it got from `reserve`.
                unsafe { MODULE.start(pack, length) }
            }

            #[unsafe(no_mangle)]
            extern "C" fn facts() -> *const Facts {
                MODULE.facts()
            }

            #[unsafe(no_mangle)]
            extern "C" fn restart() {
                MODULE.restart();
            }

            #[unsafe(no_mangle)]
            extern "C" fn reload_save() {
                MODULE.reload_save();
            }

            #[unsafe(no_mangle)]
            extern "C" fn resize(width: u32, height: u32) {
                MODULE.resize(width, height);
            }

            #[unsafe(no_mangle)]
            extern "C" fn follow(controller: u32, has_sensor: u32) {
                MODULE.follow(controller, has_sensor != 0);
            }

            #[unsafe(no_mangle)]
            extern "C" fn is_in_action() -> bool {
                MODULE.is_in_action()
            }

            #[unsafe(no_mangle)]
            extern "C" fn touch(finger: usize, x: i32, y: i32) {
                MODULE.touch(finger, x, y);
            }

            #[unsafe(no_mangle)]
            extern "C" fn advance(micros: u32, buttons: u32, tilt: i32) {
                MODULE.advance(micros, buttons, tilt);
            }

            #[unsafe(no_mangle)]
            extern "C" fn frame(micros: u32, buttons: u32, tilt: i32) -> *const u32 {
                MODULE.frame(micros, buttons, tilt)
            }

            #[unsafe(no_mangle)]
            extern "C" fn mix() -> *const i16 {
                MODULE.mix()
            }
        };
    };
}

/// New, zeroed memory that is never given back; null if the browser has none.
#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u8 {
    match wasm32::memory_grow::<0>(bytes.div_ceil(PAGE_BYTES)) {
        usize::MAX => ptr::null_mut(),
        first_page => ptr::with_exposed_provenance_mut(first_page * PAGE_BYTES),
    }
}

/// The buttons that are down on the second, third and fourth pad.
#[cfg(feature = "keys")]
static OTHER_PADS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; _];

/// Only a game that tells pads apart has this export. The page gives any other all as the first.
#[cfg(feature = "keys")]
#[unsafe(no_mangle)]
extern "C" fn hold_pads(second: u32, third: u32, fourth: u32) {
    OTHER_PADS.iter().zip([second, third, fourth]).for_each(|(pad, it)| pad.store(it, Relaxed));
}

/// A module imports `event` only if its game calls this.
pub(crate) fn tell_page(name: &str) {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        fn event(name: *const u8, length: usize);
    }
    // SAFETY: the page only reads these bytes, and its listeners cannot reach the module.
    unsafe { event(name.as_ptr(), name.len()) }
}

// As in a core, leaving the message out also leaves out all of `core::fmt`.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    wasm32::unreachable()
}

/// What the page has to know of a started game. It reads them as words, in this order.
#[repr(C)]
pub struct Facts {
    screen_size: [i32; 2],
    storage: *mut u8,
    storage_bytes: usize,
    /// 0 if there is nothing to hear.
    sample_rate: u32,
    samples: usize,
    has_tilt: u32,
}

/// A module's state.
pub struct Module<G>(RefCell<Option<Session<G>>>);

// SAFETY: the module is built without threads.
unsafe impl<G> Sync for Module<G> {}

struct Session<G> {
    runtime: Runtime<'static, G>,
    facts: Facts,
    controls: Controls,
    samples: [[i16; 2]; SAMPLES],
}

impl<G: Game> Session<G> {
    fn start(pack: &'static [u8]) -> Result<Self, LoadError> {
        let mut content = Content::open::<G>(pack)?;
        if G::IS_RESIZABLE {
            window::make_room(&mut content.0.device);
        }
        let words = content.words_needed();
        let memory = reserve(words.saturating_mul(size_of::<u32>()));
        if memory.is_null() {
            return Err(LoadError::OutOfMemory);
        }
        // SAFETY: these are whole pages of zeros, which nothing else will ever use.
        let memory = unsafe { slice::from_raw_parts_mut(memory.cast(), words) };
        let mut runtime = Runtime::start(content, memory)?;
        let context = runtime.context();
        let has_sound = HAS_MIXER && context.pack.device.has(ability::SOUND);
        let facts = Facts {
            screen_size: [0; 2],
            storage: ptr::null_mut(),
            storage_bytes: STORAGE_BYTES,
            sample_rate: if has_sound { SAMPLE_RATE } else { 0 },
            samples: SAMPLES,
            has_tilt: context.input.has_tilt().into(),
        };
        Ok(Self { runtime, facts, controls: Controls::default(), samples: [[0; 2]; _] })
    }
}

impl<G: Game> Module<G> {
    #[expect(clippy::new_without_default, reason = "only ever a static, which needs a const fn")]
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    /// Starts the game and gives null, or else what to tell the player.
    ///
    /// # Safety
    ///
    /// `pack` points to `length` bytes that never change again.
    pub unsafe fn start(&self, pack: *const u8, length: usize) -> *const c_char {
        // SAFETY: the caller vouches for it.
        match Session::start(unsafe { slice::from_raw_parts(pack, length) }) {
            Ok(session) => *self.0.borrow_mut() = Some(session),
            Err(error) => return error.message().as_ptr(),
        }
        ptr::null()
    }

    pub fn facts(&self) -> *const Facts {
        let Session { runtime, facts, .. } = &mut *self.session();
        facts.screen_size = [runtime.context.screen.width, runtime.context.screen.height];
        facts.storage = runtime.storage().as_mut_ptr();
        facts
    }

    /// The page calls this once it has put the save back.
    pub fn restart(&self) {
        self.session().runtime.restart();
    }

    /// The page calls this once it has put in a save that another tab wrote.
    pub fn reload_save(&self) {
        let runtime = &mut self.session().runtime;
        if !runtime.game.reload_save(&mut runtime.context) {
            runtime.restart();
        }
    }

    /// Follows a window of this size in CSS pixels, if the game allows it.
    pub fn resize(&self, width: u32, height: u32) {
        if G::IS_RESIZABLE && width.min(height) > 0 {
            let context = &mut self.session().runtime.context;
            [context.screen.width, context.screen.height] =
                window::frame_size(&context.pack.device, width, height);
            context.input.screen = context.screen;
        }
    }

    /// Notes the [`Controller`] that the player last used, by its place among the variants.
    pub fn follow(&self, controller: u32, has_sensor: bool) {
        let last_used = match controller {
            1 => Controller::Touch,
            2 => Controller::Gamepad,
            _ => Controller::Keys,
        };
        let steers_by_tilt = has_sensor && last_used == Controller::Touch;
        self.session().runtime.context.input.usage = Some(Usage { last_used, steers_by_tilt });
    }

    pub fn is_in_action(&self) -> bool {
        let runtime = &self.session().runtime;
        runtime.game.is_in_action(&runtime.context)
    }

    /// Puts a finger down for the next frame.
    pub fn touch(&self, finger: usize, x: i32, y: i32) {
        if let Some(pointer) = self.session().controls.pointers.get_mut(finger) {
            *pointer = Some([Fixed::ratio(x, UNIT), Fixed::ratio(y, UNIT)]);
        }
    }

    /// A frame with no picture, for counting a game's work. A page cannot close itself, so a game
    /// that quits starts over.
    pub fn advance(&self, micros: u32, buttons: u32, tilt: i32) {
        let Session { runtime, controls, .. } = &mut *self.session();
        if runtime.has_quit() {
            runtime.restart();
        }
        (controls.buttons, controls.tilt) = (buttons, Fixed::ratio(tilt, UNIT));
        #[cfg(feature = "keys")]
        runtime.context.input.pads.hold_others(OTHER_PADS.each_ref().map(|it| it.load(Relaxed)));
        runtime.context.input.update(&core::mem::take(controls));
        runtime.advance(micros);
    }

    pub fn frame(&self, micros: u32, buttons: u32, tilt: i32) -> *const u32 {
        self.advance(micros, buttons, tilt);
        self.session().runtime.draw(|_, _| {}).as_ptr()
    }

    pub fn mix(&self) -> *const i16 {
        let Session { runtime, samples, .. } = &mut *self.session();
        runtime.mix(samples);
        samples.as_ptr().cast()
    }

    fn session(&self) -> RefMut<'_, Session<G>> {
        RefMut::map(self.0.borrow_mut(), |it| it.as_mut().expect("the page starts the game first"))
    }
}
