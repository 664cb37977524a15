//! The loop, between a game on one side and a host on the other.

use core::ffi::CStr;

use crate::graphics::Display;
use crate::host::HANDSET_DRAWS;
use crate::pack::{self, Device, Pack};
use crate::sound::Mixer;
use crate::{Canvas, Clock, Controls, Input, Resources, Screen, Storage, StoreError, Tape, tape};

/// The longest side of a screen, which keeps all arithmetic on pixels far from overflowing.
const LONGEST_SIDE: u32 = 16_384;

/// What a save state holds beside the game: its checksum and version, the clock and the input.
const OWN_STATE_BYTES: usize = if cfg!(feature = "keys") { 32 } else { 16 };

/// A game. [`export!`](crate::export) hands it to the platform.
pub trait Game {
    /// The generated `art::STAMP`. A pack with other asset names is refused.
    const STAMP: u32;

    /// The most bytes that [`state`](Self::state) carries. With 0, the game has no save states.
    const STATE_BYTES: usize = 0;

    /// The version of the fields in a save state; see [`Tape::version`].
    const STATE_VERSION: u8 = 1;

    /// Whether a page may give [`Context::screen`] the shape of its window, between any two frames.
    /// If not, the screen stays as the profile has it, between black bars.
    const IS_RESIZABLE: bool = false;

    /// Makes the game's first state.
    fn start(context: &mut Context) -> Self;

    /// Advances the game by one fixed step.
    fn step(&mut self, context: &mut Context);

    /// Draws the whole frame. It cannot change the game, so the frame rate cannot either.
    fn draw(&self, canvas: &mut Canvas, context: &Context);

    /// Hands the tape all that is needed to go on from this moment. A save state is read into a
    /// game that has just been started.
    fn state(&mut self, _tape: &mut Tape, _context: &mut Context) {}

    /// Whether the player is in the thick of the game. A page then hides its own buttons.
    fn is_in_action(&self, _context: &Context) -> bool {
        false
    }

    /// Called in a page when another tab has replaced the save. A game that loads it here returns
    /// true, and goes on. Any other starts over, so that it cannot write an old save over the new.
    fn reload_save(&mut self, _context: &mut Context) -> bool {
        false
    }
}

/// All that a game knows of the world outside it.
#[derive(Debug)]
pub struct Context<'a> {
    /// The frame's size and scale.
    pub screen: Screen,
    /// What the player is doing.
    pub input: Input,
    /// The time, and whether it is paused.
    pub clock: Clock,
    /// The assets.
    pub resources: Resources<'a>,
    /// The save.
    pub storage: Storage,
    pub(crate) mixer: Mixer<'a>,
    pub(crate) pack: Pack<'a>,
    quit: bool,
}

impl Context<'_> {
    /// The value that the device's profile gives to `tuning`, or else its default.
    pub fn tuning(&self, tuning: Tuning) -> i32 {
        self.pack.tuning(tuning.name_hash).unwrap_or(tuning.default)
    }

    /// The box of the bitmap in pixels, which is empty unless the project sets `bitmap`.
    #[cfg(feature = "bitmap")]
    pub fn bitmap_bounds(&self) -> crate::Rect {
        self.resources.bitmap.bounds
    }

    /// Changes `area` of the bitmap, which [`Canvas::bitmap`] shows. The canvas has its origin at
    /// the area's top left corner, and cuts off what falls outside the area.
    #[cfg(feature = "bitmap")]
    pub fn paint(&mut self, area: crate::Rect, draw: impl FnOnce(&mut Canvas)) {
        // It is taken out, so that it cannot be drawn on itself.
        let mut bitmap = core::mem::take(&mut self.resources.bitmap);
        bitmap.paint(area, &self.pack.device, &self.resources, draw);
        self.resources.bitmap = bitmap;
    }

    /// Sends a page's window a `dropfit` event whose `detail` is `name`. On other platforms it
    /// compiles to nothing.
    #[inline(always)]
    pub fn tell_page(&self, name: &str) {
        #[cfg(all(feature = "web", target_arch = "wasm32"))]
        crate::host::web::tell_page(name);
        let _ = name;
    }

    /// Asks the host to close the game.
    pub fn quit(&mut self) {
        self.quit = true;
    }
}

/// A number of the game's own that a profile may set. As a constant, its name takes no space.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    name_hash: u32,
    default: i32,
}

impl Tuning {
    /// The value that profiles call `name`.
    pub const fn new(name: &str, default: i32) -> Self {
        Self { name_hash: pack::hash(name.as_bytes()), default }
    }
}

/// Why a game cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// The content is some other kind of file.
    NotAPack,
    /// The pack was cut short or altered.
    Damaged,
    /// The pack is for another game, or for another version of this one.
    Mismatched,
    /// The host has less memory than [`Content::words_needed`].
    OutOfMemory,
}

impl LoadError {
    /// What to tell the player.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::NotAPack => c"This file is not a game pack.",
            Self::Damaged => c"The game pack is damaged. Install it again.",
            Self::Mismatched => c"The game pack is from another game or version.",
            Self::OutOfMemory => c"There is not enough memory for the game.",
        }
    }
}

/// For hosts: a pack that is sound and belongs to the game.
#[derive(Clone, Copy, Debug)]
pub struct Content<'a>(pub(crate) Pack<'a>);

impl<'a> Content<'a> {
    /// Checks that `bytes` are a pack for `G`.
    pub fn open<G: Game>(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let pack = Pack::open(bytes).map_err(|error| match error {
            pack::Error::NotAPack => LoadError::NotAPack,
            pack::Error::OtherVersion => LoadError::Mismatched,
            pack::Error::Damaged => LoadError::Damaged,
        })?;
        let Device { width, height, zoom, class_side, art_side, .. } = pack.device;
        let sizes = [width, height, zoom, class_side, art_side];
        if !sizes.iter().all(|size| (1..=LONGEST_SIDE).contains(size)) {
            return Err(LoadError::Damaged);
        }
        if pack.stamp == G::STAMP { Ok(Self(pack)) } else { Err(LoadError::Mismatched) }
    }

    /// The width and height of the pictures that [`Runtime::frame`] returns.
    pub fn screen_size(&self) -> [u32; 2] {
        [self.0.device.width, self.0.device.height]
    }

    /// The memory that the game needs, for its screen, its arena and its bitmap.
    pub fn words_needed(&self) -> usize {
        let has_bitmap = cfg!(feature = "bitmap") && !HANDSET_DRAWS;
        self.screen_words()
            + self.0.arena_words
            + if has_bitmap { self.0.bitmap_pixels() } else { 0 }
    }

    fn screen_words(&self) -> usize {
        if HANDSET_DRAWS { 0 } else { (self.0.device.width * self.0.device.height) as usize }
    }
}

/// For hosts: a running game. Time and controls go in, and pictures and sound come out.
#[derive(Debug)]
pub struct Runtime<'a, G> {
    pub(crate) game: G,
    pub(crate) context: Context<'a>,
    display: Display<'a>,
}

impl<'a, G: Game> Runtime<'a, G> {
    /// The length of a save state, which never changes; 0 if the game has none.
    pub const STATE_BYTES: usize =
        if G::STATE_BYTES == 0 { 0 } else { G::STATE_BYTES + OWN_STATE_BYTES };

    /// Starts the game in `memory`, which holds [`Content::words_needed`] words.
    pub fn start(content: Content<'a>, memory: &'a mut [u32]) -> Result<Self, LoadError> {
        if memory.len() < content.words_needed() {
            return Err(LoadError::OutOfMemory);
        }
        Ok(Self::start_with(content, memory, |_| {}))
    }

    /// The same, once `restore` has put the save back.
    #[inline(always)]
    pub(crate) fn start_with(
        content: Content<'a>,
        memory: &'a mut [u32],
        restore: impl FnOnce(&mut Storage),
    ) -> Self {
        let Content(pack) = content;
        let (pixels, arena) = memory.split_at_mut(content.screen_words());
        let screen = Screen::new(&pack.device);
        let mut context = Context {
            screen,
            input: Input::new(&pack.device, screen),
            clock: Clock::default(),
            resources: Resources::new(pack, arena),
            storage: Storage::EMPTY,
            mixer: Mixer::new(),
            pack,
            quit: false,
        };
        restore(&mut context.storage);
        let game = G::start(&mut context);
        Self { game, context, display: Display::new(pixels, pack.device) }
    }

    /// Takes the steps that are due after `micros` more microseconds, and returns the screen as
    /// rows of pixels whose low 24 bits are `0xRRGGBB`.
    pub fn frame(&mut self, micros: u32, controls: &Controls) -> &[u32] {
        self.frame_mut(micros, controls)
    }

    /// The same, for a host that converts the pixels in place. The next frame replaces them all.
    #[inline(always)]
    pub(crate) fn frame_mut(&mut self, micros: u32, controls: &Controls) -> &mut [u32] {
        self.context.input.update(controls);
        self.advance(micros);
        self.draw(|_, _| {})
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, micros: u32) {
        for _ in 0..self.context.clock.advance(micros) {
            self.step();
        }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self) {
        self.game.step(&mut self.context);
        self.context.input.end_step();
        self.context.clock.count_step();
    }

    /// Draws the game, and then whatever the host lays `over` it.
    #[inline(always)]
    pub(crate) fn draw(&mut self, over: impl FnOnce(&mut Canvas, &Screen)) -> &mut [u32] {
        let Self { game, context, display } = self;
        let mut canvas = display.canvas(&context.screen, &context.resources);
        game.draw(&mut canvas, context);
        over(&mut canvas, &context.screen);
        display.present(&context.screen)
    }

    /// Fills `samples` with the sound that comes next, as left and right at
    /// [`SAMPLE_RATE`](crate::SAMPLE_RATE). Sound keeps its own time: it moves on only here.
    pub fn mix(&mut self, samples: &mut [[i16; 2]]) {
        samples.fill_with(|| [self.context.mixer.sample(); 2]);
    }

    /// Starts the game over.
    pub fn restart(&mut self) {
        (self.context.clock, self.context.quit) = (Clock::default(), false);
        self.context.mixer = Mixer::new();
        self.game = G::start(&mut self.context);
    }

    /// The [`STORAGE_BYTES`](crate::STORAGE_BYTES) that the host keeps between runs. After it has
    /// put them back, it calls [`restart`](Self::restart).
    pub fn storage(&mut self) -> &mut [u8] {
        self.context.storage.halves.as_flattened_mut()
    }

    /// Writes a save state of [`STATE_BYTES`](Self::STATE_BYTES), and returns whether that worked.
    pub fn save_state(&mut self, state: &mut [u8]) -> bool {
        let Self { game, context, .. } = self;
        tape::write(state, G::STATE_VERSION, &mut |tape| carry(game, context, tape))
    }

    /// Goes on from a save state. One that cannot be used changes nothing. Sound is no part of a
    /// state: it plays on, whatever the game asks for while it is started and read.
    pub fn load_state(&mut self, state: &[u8]) -> Result<(), StoreError> {
        let Self { game, context, .. } = self;
        let before = (context.clock.clone(), context.input.clone());
        let mixer = core::mem::replace(&mut context.mixer, Mixer::new());
        let mut loaded = None;
        let result = tape::read(state, G::STATE_VERSION, &mut |tape| {
            carry(loaded.insert(G::start(context)), context, tape);
        });
        context.mixer = mixer;
        match loaded.filter(|_| result.is_ok()) {
            Some(loaded) => *game = loaded,
            None => (context.clock, context.input) = before,
        }
        result
    }

    /// The game, for tests to look into.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Whether the game has asked to be closed.
    pub fn has_quit(&self) -> bool {
        self.context.quit
    }

    /// The context, from which a host learns what the device has.
    pub fn context(&mut self) -> &mut Context<'a> {
        &mut self.context
    }
}

fn carry(game: &mut impl Game, context: &mut Context, tape: &mut Tape) {
    context.clock.fields(tape);
    context.input.fields(tape);
    game.state(tape, context);
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::testing::{ARROW, DOT, SHAPES, SPECKS, STAMP, device, sample_pack};
    use crate::{Action, Color, Point, Rng};

    /// Counts the presses of fire, shows the count as a colour, and quits on back.
    struct Counter<const S: u32 = STAMP>(u32);

    impl<const S: u32> Game for Counter<S> {
        const STAMP: u32 = S;
        const STATE_BYTES: usize = 4;

        fn state(&mut self, tape: &mut Tape, _: &mut Context) {
            tape.bits(&mut self.0);
        }

        fn start(context: &mut Context) -> Self {
            context.resources.load(SHAPES);
            context.resources.load(SPECKS);
            Self(0)
        }

        fn step(&mut self, context: &mut Context) {
            self.0 += u32::from(context.input.pressed(Action::Fire));
            if context.input.pressed(Action::Back) {
                context.quit();
            }
        }

        fn draw(&self, canvas: &mut Canvas, context: &Context) {
            canvas.rect(context.screen.bounds(), Color::rgb(self.0));
            canvas.tile(DOT, Point::new(0, 7));
            (0..3).for_each(|frame| canvas.sprite(ARROW.frame(frame), Point::new(4, 4)));
        }
    }

    fn run(bytes: &[u8], test: impl FnOnce(Runtime<Counter>)) -> Result<(), LoadError> {
        let content = Content::open::<Counter>(bytes)?;
        Runtime::start(content, &mut vec![0; content.words_needed()]).map(test)
    }

    fn holding(action: Action) -> Controls {
        Controls { buttons: 1 << action as u32, ..Controls::default() }
    }

    #[test]
    fn a_press_counts_once_whether_its_frame_has_no_step_or_many() {
        run(&sample_pack(&device(8, 8)), |mut runtime| {
            let mut count = |micros, controls| runtime.frame(micros, &controls)[0] & 0xff;
            assert_eq!(count(1000, holding(Action::Fire)), 0);
            assert_eq!(count(40_000, Controls::default()), 1);
            assert_eq!(count(150_000, holding(Action::Fire)), 2);
        })
        .unwrap();
    }

    #[test]
    fn a_game_can_quit_and_be_restarted() {
        run(&sample_pack(&device(8, 8)), |mut runtime| {
            runtime.frame(40_000, &holding(Action::Fire));
            runtime.frame(40_000, &holding(Action::Back));
            assert!(runtime.has_quit());
            runtime.restart();
            assert!(!runtime.has_quit());
            assert_eq!((runtime.game.0, runtime.context().clock.steps()), (0, 0));
        })
        .unwrap();
    }

    #[test]
    fn a_save_state_brings_back_the_game_the_clock_and_the_keys_that_were_down() {
        run(&sample_pack(&device(8, 8)), |mut runtime| {
            let mut state = [0; Runtime::<Counter>::STATE_BYTES];
            runtime.frame(40_000, &holding(Action::Fire));
            assert!(runtime.save_state(&mut state));
            assert!(!runtime.save_state(&mut [0; 16]));
            runtime.restart();
            runtime.frame(0, &Controls::default());

            assert_eq!(runtime.load_state(&state[1..]), Err(StoreError::Damaged));
            assert_eq!(runtime.game.0, 0);
            assert_eq!(runtime.load_state(&state), Ok(()));
            runtime.frame(30_000, &holding(Action::Fire));
            assert_eq!((runtime.game.0, runtime.context().clock.steps()), (1, 2));
        })
        .unwrap();
    }

    #[test]
    fn tuning_comes_from_the_profile_or_else_the_game() {
        run(&sample_pack(&device(8, 8)), |mut runtime| {
            assert_eq!(runtime.context().tuning(Tuning::new("assist", 7)), -3);
            assert_eq!(runtime.context().tuning(Tuning::new("other", 7)), 7);
        })
        .unwrap();
    }

    #[test]
    fn each_kind_of_bad_content_has_its_error() {
        let good = sample_pack(&device(8, 8));
        assert_eq!(run(b"GIF89a", |_| {}), Err(LoadError::NotAPack));
        assert_eq!(run(&good[..good.len() - 1], |_| {}), Err(LoadError::Damaged));
        assert_eq!(run(&sample_pack(&device(0, 8)), |_| {}), Err(LoadError::Damaged));
        assert_eq!(Content::open::<Counter<0>>(&good).err(), Some(LoadError::Mismatched));
        let content = Content::open::<Counter>(&good).unwrap();
        let cramped = Runtime::<Counter>::start(content, &mut [0; 64]).err();
        assert_eq!(cramped, Some(LoadError::OutOfMemory));
    }

    #[test]
    fn altered_packs_never_crash_even_with_a_right_checksum() {
        let (good, mut rng) = (sample_pack(&device(8, 8)), Rng::new(2));
        let mut started = 0;
        for _ in 0..5000 {
            let mut bytes = good.clone();
            for _ in 0..rng.range(1..4) {
                bytes[rng.range(9..good.len() as i32) as usize] = rng.bits() as u8;
            }
            let checksum = pack::hash(&bytes[9..]);
            bytes[5..9].copy_from_slice(&checksum.to_le_bytes());
            let outcome = run(&bytes, |mut runtime| {
                assert!(!runtime.frame(40_000, &Controls::default()).is_empty());
                runtime.context().resources.free(SHAPES);
            });
            started += u32::from(outcome.is_ok());
        }
        assert!(started > 1000, "only {started} packs got as far as drawing");
    }
}
