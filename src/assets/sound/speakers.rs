//! Which speaker each channel is for. WAV and Vorbis order them differently.

/// A bit of a WAV file's channel mask. WAV stores channels in the order of these bits.
pub type Speaker = u32;

pub const LEFT: Speaker = 0x1;
pub const RIGHT: Speaker = 0x2;
pub const CENTER: Speaker = 0x4;
pub const BASS: Speaker = 0x8;
pub const BACK_LEFT: Speaker = 0x10;
pub const BACK_RIGHT: Speaker = 0x20;
pub const BACK_CENTER: Speaker = 0x100;
pub const SIDE_LEFT: Speaker = 0x200;
pub const SIDE_RIGHT: Speaker = 0x400;
/// The masks of all speakers on one side, including the inner and the overhead ones.
pub const ANY_LEFT: u32 = LEFT | BACK_LEFT | SIDE_LEFT | 0x40 | 0x1000 | 0x8000;
pub const ANY_RIGHT: u32 = RIGHT | BACK_RIGHT | SIDE_RIGHT | 0x80 | 0x4000 | 0x2_0000;

/// The layout that Vorbis prescribes for 1 to 8 channels.
pub fn of_vorbis(channels: usize) -> Vec<Speaker> {
    match channels {
        1 => vec![CENTER],
        2 => vec![LEFT, RIGHT],
        3 => vec![LEFT, CENTER, RIGHT],
        4 => vec![LEFT, RIGHT, BACK_LEFT, BACK_RIGHT],
        5 => vec![LEFT, CENTER, RIGHT, BACK_LEFT, BACK_RIGHT],
        6 => vec![LEFT, CENTER, RIGHT, BACK_LEFT, BACK_RIGHT, BASS],
        7 => vec![LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, BACK_CENTER, BASS],
        _ => vec![LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, BACK_LEFT, BACK_RIGHT, BASS],
    }
}

/// The surround layout that `mask` names, or else the usual one for so many channels.
pub fn of_wav(channels: usize, mask: u32) -> Vec<Speaker> {
    if channels > 2 && mask.count_ones() as usize == channels {
        (0..u32::BITS).map(|bit| 1 << bit).filter(|speaker| mask & speaker != 0).collect()
    } else {
        in_wav_order(of_vorbis(channels))
    }
}

pub fn in_wav_order(mut speakers: Vec<Speaker>) -> Vec<Speaker> {
    speakers.sort_unstable();
    speakers
}
