//! The 25 functions that a core exports. Those that need the game come from the macro.

use core::ffi::{c_char, c_uint, c_void};
use core::ptr;

use super::abi;
use super::frontend::FRONTEND;

/// Makes a [`Game`](crate::Game) the one that this package runs, here as a libretro core.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        const _: () = {
            use $crate::host::libretro::{Core, abi};

            static CORE: Core<$game> = Core::new();

            #[unsafe(no_mangle)]
            extern "C" fn retro_get_system_info(
                info: &mut core::mem::MaybeUninit<abi::SystemInfo>,
            ) {
                info.write(abi::SystemInfo {
                    library_name: concat!(env!("CARGO_PKG_NAME"), "\0").as_ptr().cast(),
                    library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
                    valid_extensions: c"pak".as_ptr(),
                    need_fullpath: false,
                    block_extract: false,
                });
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_get_system_av_info(
                info: &mut core::mem::MaybeUninit<abi::SystemAvInfo>,
            ) {
                info.write(CORE.av_info());
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn retro_load_game(info: Option<&abi::GameInfo>) -> bool {
                // SAFETY: libretro requires of the frontend what `load` requires of its caller.
                unsafe { CORE.load(info) }
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_run() {
                CORE.run();
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_reset() {
                CORE.reset();
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_serialize_size() -> usize {
                $crate::Runtime::<$game>::STATE_BYTES
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn retro_serialize(state: *mut u8, size: usize) -> bool {
                // SAFETY: as for `retro_load_game`.
                unsafe { CORE.save_state(state, size) }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn retro_unserialize(state: *const u8, size: usize) -> bool {
                // SAFETY: as for `retro_load_game`.
                unsafe { CORE.load_state(state, size) }
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_unload_game() {
                CORE.unload();
            }

            #[unsafe(no_mangle)]
            extern "C" fn retro_deinit() {
                CORE.unload();
            }
        };
    };
}

/// Exports each function under its own name, with the C calling convention.
macro_rules! c_functions {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(#[unsafe(no_mangle)] extern "C" fn $name($($parameters)*) $(-> $result)? $body)*
    };
}

c_functions! {
    fn retro_api_version() -> c_uint { abi::API_VERSION }
    fn retro_get_region() -> c_uint { abi::REGION_NTSC }
    fn retro_init() {}

    fn retro_set_environment(f: Option<abi::Environment>) { FRONTEND.environment.set(f) }
    fn retro_set_video_refresh(f: Option<abi::VideoRefresh>) { FRONTEND.video_refresh.set(f) }
    fn retro_set_input_poll(f: Option<abi::InputPoll>) { FRONTEND.input_poll.set(f) }
    fn retro_set_input_state(f: Option<abi::InputState>) { FRONTEND.input_state.set(f) }
    fn retro_set_audio_sample(_: Option<abi::AudioSample>) {}
    fn retro_set_audio_sample_batch(f: Option<abi::AudioSampleBatch>) {
        FRONTEND.audio_sample_batch.set(f)
    }

    fn retro_get_memory_data(id: c_uint) -> *mut c_void {
        if id == abi::MEMORY_SAVE_RAM { FRONTEND.save_ram.as_ptr().cast() } else { ptr::null_mut() }
    }
    fn retro_get_memory_size(id: c_uint) -> usize {
        if id == abi::MEMORY_SAVE_RAM { crate::STORAGE_BYTES } else { 0 }
    }

    // What a core may decline, each with the answer that says so.
    fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}
    fn retro_load_game_special(_kind: c_uint, _: *const abi::GameInfo, _: usize) -> bool { false }
    fn retro_cheat_reset() {}
    fn retro_cheat_set(_index: c_uint, _enabled: bool, _code: *const c_char) {}
}
