//! The libretro host: runs a game as a core, with its pack as the content.

pub mod abi;
mod exports;
mod frontend;
mod system;

use core::cell::RefCell;
use core::slice;

use crate::{Content, Game, LoadError, Runtime};
use frontend::{FRAMES_PER_SECOND, FRONTEND, SAMPLE_RATE};
use system::Block;

/// Every run counts as the same time. The frontend sets the pace, so its fast-forward and frame
/// stepping work, and the same input always gives the same frames.
const FRAME_MICROS: u32 = 1_000_000_u32.div_ceil(FRAMES_PER_SECOND);

/// A core's state. The library may stay loaded between games, so nothing outlives a session.
pub struct Core<G>(RefCell<Option<Session<G>>>);

// SAFETY: a libretro frontend never calls a core from two threads at once.
unsafe impl<G: Send> Sync for Core<G> {}

/// A loaded game.
struct Session<G> {
    /// Borrows from `_memory`, and is dropped first because it is declared first.
    runtime: Runtime<'static, G>,
    screen_size: [u32; 2],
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
        Ok(Self { runtime, screen_size: content.screen_size(), _memory: [pack, memory] })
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
            Ok(_) if !FRONTEND.accepts_xrgb8888() => c"The game needs XRGB8888 video.",
            Ok(session) => {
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
        if let Some(session) = &mut *self.0.borrow_mut() {
            session.runtime.restart();
        }
    }

    pub fn run(&self) {
        let controls = FRONTEND.poll();
        let has_quit = self.0.borrow_mut().as_mut().is_some_and(|session| {
            FRONTEND.present(session.runtime.frame(FRAME_MICROS, &controls), session.screen_size);
            session.runtime.has_quit()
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
