//! What libretro demands of a core.

use crate::frontend::PixelFormat::{Rgb565, Xrgb8888};
use crate::frontend::{A, Core, EXCHANGE};
use crate::packages::DEVICES;

const DEVICE: &str = "libretro-64k";

#[test]
fn all_25_functions_are_exported() {
    let names: Vec<_> = "api_version init deinit get_system_info get_system_av_info get_region \
        set_environment set_video_refresh set_audio_sample set_audio_sample_batch set_input_poll \
        set_input_state set_controller_port_device load_game load_game_special unload_game reset \
        run serialize_size serialize unserialize cheat_reset cheat_set get_memory_data \
        get_memory_size"
        .split(' ')
        .collect();
    assert_eq!(names.len(), 25);
    let core = Core::open(DEVICE);
    for name in names {
        assert!(core.exports(&format!("retro_{name}")), "{name}");
    }
}

#[test]
fn each_run_polls_once_and_presents_one_frame_with_its_sound() {
    let core = Core::playing(DEVICE);
    let timing = core.av_info();
    for _ in 0..10 {
        core.wait(1);
        let exchange = EXCHANGE.take();
        assert_eq!((exchange.polls, exchange.frames), (1, 1));
        assert_eq!(exchange.audio_frames as f64, timing.sample_rate / timing.fps);
    }
}

#[test]
fn frames_have_the_announced_size_which_is_the_screens() {
    for (device, screen) in DEVICES {
        let core = Core::playing(device);
        let (picture, info) = (core.wait(1), core.av_info());
        assert_eq!([picture.width, picture.height], screen, "{device}");
        assert_eq!([info.base_size, info.max_size], [screen.map(|side| side as u32); 2]);
    }
}

#[test]
fn the_content_buffer_may_be_reused_after_loading() {
    // Starting a race loads another group from the pack.
    let race = |core: &Core| (core.tap(A), core.tap(A), core.wait(300));
    let expected = race(&Core::playing(DEVICE));
    let core = Core::open(DEVICE);
    let mut buffer = core.pack();
    assert!(core.load(&buffer));
    buffer.fill(0xff);
    assert_eq!(race(&core), expected);
}

#[test]
fn a_second_load_or_a_reset_starts_afresh() {
    let core = Core::playing(DEVICE);
    let title = core.wait(9);
    assert_ne!(core.tap(A), title);
    core.unload();
    assert!(core.load(&core.pack()));
    assert_eq!(core.wait(9), title);
    core.tap(A);
    core.reset();
    assert_eq!(core.wait(9), title);
}

#[test]
fn a_frontend_that_refuses_xrgb8888_gets_the_same_pictures_in_rgb565() {
    // One has few colours, one has all, and one is enlarged.
    for device in [DEVICE, "r4-full", "desktop"] {
        let core = Core::open(device);
        let play = |refused_formats| {
            EXCHANGE.with_borrow_mut(|exchange| exchange.refused_formats = refused_formats);
            assert!(core.load(&core.pack()));
            let pictures = [core.wait(1), core.tap(A), core.tap(A), core.wait(20)];
            (EXCHANGE.take().pixel_format, pictures)
        };
        let (format, pictures) = play(&[]);
        assert_eq!(format, Some(Xrgb8888));
        let expected = pictures.map(|it| it.masked(Rgb565.mask()));
        assert_eq!(play(&[Xrgb8888]), (Some(Rgb565), expected), "{device}");
    }
}

#[test]
fn a_frontend_that_refuses_both_pixel_formats_is_told_so() {
    let core = Core::open(DEVICE);
    EXCHANGE.with_borrow_mut(|exchange| exchange.refused_formats = &[Xrgb8888, Rgb565]);
    assert!(!core.load(&core.pack()));
    assert_eq!(EXCHANGE.take().messages, ["The game needs XRGB8888 or RGB565 video."]);
}

#[test]
fn bad_content_gives_a_message_and_leaves_the_core_usable() {
    let core = Core::open(DEVICE);
    let good = core.pack();
    let altered = |index: usize| {
        let mut pack = good.clone();
        pack[index] ^= 1;
        pack
    };
    for (content, complaint) in [
        (vec![], "not a game pack"),
        (altered(0), "not a game pack"),
        (altered(4), "another game or version"),
        (altered(good.len() / 2), "damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
    ] {
        assert!(!core.load(&content));
        let messages = EXCHANGE.take().messages;
        assert!(matches!(&messages[..], [text] if text.contains(complaint)), "{messages:?}");
    }
    assert!(!core.load_nothing());
    assert!(core.load(&good));
}
