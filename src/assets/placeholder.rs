//! The stand-in for art that has not been drawn yet.

use crate::load::Screen;

/// An SVG that nobody would take for art: a crossed magenta box, with a mark that moves along the
/// bottom from frame to frame.
pub fn svg(Screen { width, height }: Screen, frame: u32, frames: u32) -> String {
    let line = (width.min(height) / 16).max(1);
    let (step, top) = (f64::from(width) / f64::from(frames), height.saturating_sub(3 * line));
    let left = step * f64::from(frame);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">
            <path d="M0 0H{width}V{height}H0Z M0 0L{width} {height}M{width} 0L0 {height}"
                  fill="#f0f" stroke="#000" stroke-width="{line}"/>
            <rect x="{left}" y="{top}" width="{step}" height="{height}" fill="#fff"/>
        </svg>"##
    )
}
