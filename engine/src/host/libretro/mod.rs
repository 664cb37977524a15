//! The libretro host: runs a game as a core, with its pack as the content.

pub mod abi;
mod exports;
mod frontend;
mod rgb565;
mod system;

use core::cell::RefCell;
use core::slice;

use crate::sound::HAS_MIXER;
use crate::{Content, Game, LoadError, Runtime, SAMPLE_RATE, StoreError};
pub use frontend::FRONTEND;
use frontend::{FRAME_MICROS, FRAMES_PER_SECOND};
use system::Block;

/// A core's state. The library may stay loaded between games, so nothing outlives a session.
pub struct Core<G>(RefCell<Option<Session<G>>>);

// SAFETY: a libretro frontend never calls a core from two threads at once.
unsafe impl<G: Send> Sync for Core<G> {}

/// A loaded game.
struct Session<G> {
    /// Borrows from `_memory`, and is dropped first because it is declared first.
    runtime: Runtime<'static, G>,
    screen_size: [u32; 2],
    /// Whether the frontend takes the engine's own pixels. If not, it gets RGB565.
    is_xrgb8888: bool,
    /// The frontend fills the save RAM only after loading, so the game then has to start again.
    has_seen_save: bool,
    _memory: [Block; 2],
}

impl<G: Game> Session<G> {
    fn start(lent: &[u8]) -> Result<Self, LoadError> {
        // The frontend may free its buffer as soon as the game is loaded.
        let pack = Block::new(lent.len().div_ceil(size_of::<u32>()))?;
        // SAFETY: lent once, to a runtime that is dropped before the block. The game never learns
        // that the borrow is `'static`, so it cannot keep any of it.
        let copy = &mut unsafe { pack.lend_bytes() }[..lent.len()];
        copy.copy_from_slice(lent);

        let content = Content::open::<G>(copy)?;
        let memory = Block::new(content.words_needed())?;
        // SAFETY: as for the pack.
        let runtime = Runtime::start(content, unsafe { memory.lend_words() })?;
        Ok(Self {
            runtime,
            screen_size: content.screen_size(),
            is_xrgb8888: FRONTEND.accepts_xrgb8888(),
            has_seen_save: false,
            _memory: [pack, memory],
        })
    }
}

impl<G: Game> Core<G> {
    #[expect(clippy::new_without_default, reason = "only ever a static, which needs a const fn")]
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    /// Starts a game, or tells the player why not.
    ///
    /// # Safety
    ///
    /// The `data` of `info` is null, or points to `size` readable bytes.
    pub unsafe fn load(&self, info: Option<&abi::GameInfo>) -> bool {
        self.unload();
        let bytes = match info.filter(|info| !info.data.is_null()) {
            // SAFETY: the caller vouches for it.
            Some(info) => unsafe { slice::from_raw_parts(info.data.cast(), info.size) },
            None => &[],
        };
        let problem = match Session::start(bytes) {
            Err(error) => error.message(),
            Ok(session) if !session.is_xrgb8888 && !FRONTEND.accepts_rgb565() => {
                c"The game needs XRGB8888 or RGB565 video."
            }
            Ok(mut session) => {
                FRONTEND.save_ram.set([0; _]);
                FRONTEND.subscribe(session.runtime.context().input.has_tilt());
                *self.0.borrow_mut() = Some(session);
                return true;
            }
        };
        FRONTEND.show_message(problem);
        false
    }

    pub fn unload(&self) {
        *self.0.borrow_mut() = None;
    }

    pub fn reset(&self) {
        self.with_session(&mut |session| {
            session.runtime.restart();
            true
        });
    }

    /// # Safety
    ///
    /// `state` points to `size` writable bytes.
    pub unsafe fn save_state(&self, state: *mut u8, size: usize) -> bool {
        let length = Runtime::<G>::STATE_BYTES;
        size >= length
            && self.with_session(&mut |it| {
                // SAFETY: the caller vouches for at least this many.
                it.runtime.save_state(unsafe { slice::from_raw_parts_mut(state, length) })
            })
    }

    /// # Safety
    ///
    /// `state` points to `size` readable bytes.
    pub unsafe fn load_state(&self, state: *const u8, size: usize) -> bool {
        // SAFETY: the caller vouches for it.
        let state = unsafe { slice::from_raw_parts(state, size.min(Runtime::<G>::STATE_BYTES)) };
        self.with_session(&mut |session| {
            let result = session.runtime.load_state(state).map_err(|error| match error {
                StoreError::Damaged => c"The save state is damaged.",
                StoreError::Newer => c"The save state is from a later version.",
            });
            result.map_err(|message| FRONTEND.show_message(message)).is_ok()
        })
    }

    /// Gives what `work` gives, or false if no game is loaded.
    fn with_session(&self, work: &mut dyn FnMut(&mut Session<G>) -> bool) -> bool {
        let Some(session) = &mut *self.0.borrow_mut() else { return false };
        let mut save_ram = FRONTEND.save_ram.get();
        session.runtime.storage().copy_from_slice(&save_ram);
        if !core::mem::replace(&mut session.has_seen_save, true) {
            session.runtime.restart();
        }
        let result = work(session);
        save_ram.copy_from_slice(session.runtime.storage());
        FRONTEND.save_ram.set(save_ram);
        result
    }

    pub fn run(&self) {
        let (controls, frames) = (FRONTEND.poll(), FRONTEND.frames_passed());
        let has_quit =
            self.with_session(&mut |Session { runtime, screen_size, is_xrgb8888, .. }| {
                #[cfg(feature = "keys")]
                runtime.context.input.pads.hold_others([1, 2, 3].map(|it| FRONTEND.buttons(it)));
                let pixels = runtime.frame_mut(frames * FRAME_MICROS, &controls);
                if *is_xrgb8888 {
                    FRONTEND.present(pixels, *screen_size);
                } else {
                    FRONTEND.present_as_rgb565(pixels, *screen_size);
                }
                // Silence is sent too, because frontends keep time by the sound.
                let mut samples = [[0; 2]; (SAMPLE_RATE / FRAMES_PER_SECOND) as usize];
                for _ in 0..frames {
                    if HAS_MIXER && FRONTEND.is_listening() {
                        runtime.mix(&mut samples);
                    }
                    FRONTEND.play(&samples);
                }
                runtime.has_quit()
            });
        // Only now, with the session no longer borrowed: the frontend may unload it at once.
        if has_quit {
            FRONTEND.shut_down();
        }
    }

    pub fn av_info(&self) -> abi::SystemAvInfo {
        let [width, height] =
            self.0.borrow().as_ref().map_or([0; 2], |session| session.screen_size);
        abi::SystemAvInfo {
            geometry: abi::GameGeometry {
                base_width: width,
                base_height: height,
                max_width: width,
                max_height: height,
                aspect_ratio: 0.0,
            },
            timing: abi::SystemTiming {
                fps: FRAMES_PER_SECOND.into(),
                sample_rate: SAMPLE_RATE.into(),
            },
        }
    }
}
