//! What the core takes from the C library: memory, and a way to stop.
//!
//! On Linux these symbols stay undefined, and the frontend's process supplies them. So a core links
//! for any processor without a C toolchain.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use crate::LoadError;

#[cfg_attr(target_vendor = "apple", link(name = "System"))]
#[cfg_attr(windows, link(name = "msvcrt"))]
unsafe extern "C" {
    safe fn calloc(count: usize, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

// Builds that unwind, such as tests, link `std` and have its handler. This one ignores the message,
// which lets the linker leave out every panic's text and all of `core::fmt`.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// Zeroed memory that is freed when this is dropped.
pub struct Block {
    start: NonNull<u32>,
    words: usize,
}

impl Block {
    pub fn new(words: usize) -> Result<Self, LoadError> {
        let start = calloc(words.max(1), size_of::<u32>()).cast();
        Ok(Self { start: NonNull::new(start).ok_or(LoadError::OutOfMemory)?, words })
    }

    /// # Safety
    ///
    /// The block may be lent only once, and the slice must not be used after the block is dropped.
    pub unsafe fn lend_words(&self) -> &'static mut [u32] {
        // SAFETY: `calloc` gave this many aligned, zeroed words, and the caller vouches for the rest.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.words) }
    }

    /// # Safety
    ///
    /// As for [`Self::lend_words`].
    pub unsafe fn lend_bytes(&self) -> &'static mut [u8] {
        let bytes = self.words * size_of::<u32>();
        // SAFETY: as in `lend_words`; this is the same memory.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr().cast(), bytes) }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `calloc`, and only this frees it.
        unsafe { free(self.start.as_ptr().cast()) }
    }
}
