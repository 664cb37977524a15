//! Updraft: fly a balloon through the stars, and keep clear of the storms.

mod art;
mod flight;
#[cfg(feature = "music")]
mod music;
#[cfg(feature = "sparks")]
mod sparks;

use macroquad::audio::{load_sound, play_sound_once};
use macroquad::prelude::*;

use crate::art::Art;
use crate::flight::{Event, Flight};

/// The side of the square world, in pixels of the source art: `art_side` in `dropfit.toml`.
const SIDE: f32 = 480.0;

fn window() -> Conf {
    Conf {
        window_title: "Updraft".to_owned(),
        window_width: SIDE as i32,
        window_height: SIDE as i32,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), macroquad::Error> {
    let scale = art::scale().await;
    // On the web, the page sizes the canvas.
    if cfg!(not(target_family = "wasm")) {
        request_new_screen_size((SIDE * scale).round(), (SIDE * scale).round());
    }
    let art = Art::load(scale).await?;
    let chime = load_sound("assets/sound/star.wav").await?;
    let thunder = load_sound("assets/sound/thunder.wav").await?;
    #[cfg(feature = "music")]
    let mut music = music::Music::load().await?;
    #[cfg(feature = "sparks")]
    let mut sparks = sparks::Sparks::default();
    let mut flight = Flight::default();
    info!("Loaded at scale {}", scale);

    while cfg!(target_family = "wasm") || !is_key_pressed(KeyCode::Escape) {
        let seconds = get_frame_time().min(0.1);
        match flight.step(seconds, is_burning()) {
            Some(Event::TookOff) => {
                info!("Took off");
                play_sound_once(&chime);
            }
            Some(Event::Caught) => {
                play_sound_once(&chime);
                #[cfg(feature = "sparks")]
                sparks.burst(flight.balloon());
            }
            Some(Event::Crashed) => play_sound_once(&thunder),
            None => {}
        }
        #[cfg(feature = "music")]
        if flight.is_aloft() {
            music.step(seconds);
        }

        set_camera(&camera());
        flight.draw(&art);
        #[cfg(feature = "sparks")]
        sparks.step_and_draw(seconds, &art);
        next_frame().await;
    }
    Ok(())
}

/// macroquad reports a finger as the mouse.
fn is_burning() -> bool {
    is_key_down(KeyCode::Up)
        || is_key_down(KeyCode::Space)
        || is_mouse_button_down(MouseButton::Left)
}

/// Shows the world in the largest square that the window holds.
fn camera() -> Camera2D {
    let window = vec2(screen_width(), screen_height()).as_ivec2();
    let side = window.min_element();
    let corner = (window - side) / 2;
    Camera2D {
        target: Vec2::splat(SIDE / 2.0),
        zoom: Vec2::splat(2.0 / SIDE),
        viewport: Some((corner.x, corner.y, side, side)),
        ..Camera2D::default()
    }
}
