//! What a game keeps from one run to the next.

use crate::tape::{self, StoreError, Tape};

/// The bytes that a host keeps for a game: its save, and then the last one that was set aside.
pub const STORAGE_BYTES: usize = 2 * SAVE_BYTES;
const SAVE_BYTES: usize = if cfg!(feature = "large-saves") { 4096 } else { SMALL_SAVE_BYTES };
const SMALL_SAVE_BYTES: usize = 512;

/// A game's save data, whose fields may take up to 507 bytes, or 4,091 with the feature
/// `large-saves`.
pub trait Save: Default {
    /// Raise it when the fields change, and ask [`Tape::version`] which of them an old save has.
    const VERSION: u8;

    /// Hands each field to the tape, always in the same order.
    fn fields(&mut self, tape: &mut Tape);
}

/// The place for one [`Save`].
#[derive(Debug)]
pub struct Storage {
    pub(crate) halves: [[u8; SAVE_BYTES]; 2],
    /// Comparing the bytes after each step would take a handset too long.
    #[cfg(all(feature = "midp", target_arch = "wasm32"))]
    pub(crate) has_changed: bool,
}

impl Storage {
    pub(crate) const EMPTY: Self = Self {
        halves: [[0; SAVE_BYTES]; 2],
        #[cfg(all(feature = "midp", target_arch = "wasm32"))]
        has_changed: false,
    };

    /// What was last saved, or the default if nothing was.
    ///
    /// A save that cannot be used is moved aside, where later ones don't overwrite it. So its
    /// error is given only once.
    pub fn load<S: Save>(&mut self) -> Result<S, StoreError> {
        let [current, aside] = &mut self.halves;
        if cfg!(feature = "large-saves") && !tape::is_whole(current) {
            enlarge(current, aside);
        }
        let mut save = S::default();
        if current.iter().any(|&byte| byte != 0)
            && let Err(error) = tape::read(current, S::VERSION, &mut |tape| save.fields(tape))
        {
            aside.copy_from_slice(current);
            current.fill(0);
            self.note_change();
            return Err(error);
        }
        Ok(save)
    }

    /// Replaces the save. If a field is out of its range or there are too many, the old one stays
    /// and this returns false.
    pub fn save<S: Save>(&mut self, save: &mut S) -> bool {
        let mut block = [0; SAVE_BYTES];
        let is_written = tape::write(&mut block, S::VERSION, &mut |tape| save.fields(tape));
        if is_written {
            self.halves[0] = block;
            self.note_change();
        }
        is_written
    }

    fn note_change(&mut self) {
        #[cfg(all(feature = "midp", target_arch = "wasm32"))]
        {
            self.has_changed = true;
        }
    }
}

/// A game from before `large-saves` left both its halves at the start of what is now the first.
fn enlarge(current: &mut [u8], aside: &mut [u8]) {
    let (small, rest) = current.split_at_mut(SMALL_SAVE_BYTES);
    if tape::is_whole(small) {
        aside[..rest.len()].swap_with_slice(rest);
        rest.fill(0);
        tape::seal(current);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// Version 2 added the lives.
    #[derive(Debug, Default, PartialEq)]
    struct Score<const V: u8> {
        points: i32,
        lives: usize,
    }

    impl<const V: u8> Save for Score<V> {
        const VERSION: u8 = V;

        fn fields(&mut self, tape: &mut Tape) {
            tape.number(&mut self.points, -5..100);
            if tape.version() >= 2 {
                tape.index(&mut self.lives, 4);
            }
        }
    }

    fn holding<const V: u8>(points: i32, lives: usize) -> Storage {
        let mut storage = Storage::EMPTY;
        assert!(storage.save(&mut Score::<V> { points, lives }));
        storage
    }

    #[test]
    fn a_save_comes_back_and_none_gives_the_default() {
        assert_eq!(holding::<2>(-3, 2).load(), Ok(Score::<2> { points: -3, lives: 2 }));
        assert_eq!({ Storage::EMPTY }.load(), Ok(Score::<2>::default()));
    }

    #[test]
    fn an_older_save_opens_and_a_newer_one_is_refused() {
        assert_eq!(holding::<1>(7, 2).load(), Ok(Score::<2> { points: 7, lives: 0 }));
        assert_eq!(holding::<2>(7, 2).load::<Score<1>>(), Err(StoreError::Newer));
    }

    #[test]
    fn a_value_out_of_range_leaves_the_old_save() {
        let mut storage = holding::<2>(7, 2);
        assert!(!storage.save(&mut Score::<2> { points: 100, lives: 0 }));
        assert_eq!(storage.load(), Ok(Score::<2> { points: 7, lives: 2 }));
    }

    #[test]
    fn any_damage_is_reported_once_and_the_bytes_outlive_the_next_save() {
        let mut rng = Rng::new(4);
        for _ in 0..2000 {
            let mut storage = holding::<2>(rng.range(0..100), 3);
            let reach = if rng.one_in(2) { 13 } else { SAVE_BYTES as i32 };
            storage.halves[0][rng.range(0..reach) as usize] ^= rng.range(1..256) as u8;
            let damaged = storage.halves[0];
            assert_eq!(storage.load::<Score<2>>(), Err(StoreError::Damaged));
            assert_eq!(storage.load(), Ok(Score::<2>::default()));
            storage.save(&mut Score::<2> { points: 1, lives: 1 });
            assert_eq!(storage.halves[1], damaged);
        }
    }

    #[test]
    #[cfg(feature = "large-saves")]
    fn a_small_save_opens_once_saves_are_large_and_keeps_what_was_set_aside() {
        let mut storage = Storage::EMPTY;
        let (small, set_aside) = storage.halves[0].split_at_mut(SMALL_SAVE_BYTES);
        tape::write(small, 2, &mut |tape| Score::<2> { points: 7, lives: 2 }.fields(tape));
        set_aside[0] = 99;
        for _ in 0..2 {
            assert_eq!(storage.load(), Ok(Score::<2> { points: 7, lives: 2 }));
            assert_eq!(storage.halves[1][0], 99);
        }
    }

    #[test]
    fn a_right_checksum_does_not_excuse_a_wrong_value() {
        let mut storage = Storage::EMPTY;
        tape::write(&mut storage.halves[0], 2, &mut |tape| tape.bytes(&mut [7, 0, 0, 0, 4]));
        assert_eq!(storage.load::<Score<2>>(), Err(StoreError::Damaged));
    }
}
