//! Tells what is going on in a core, without its pixels: the game is linked into the test, and loads
//! the core's save and save state.
//!
//! A state holds the times or distances that the core computed. Loading it plays the race again and
//! refuses any other outcome, so what is seen here is what the core came to.

use dropfit_engine::{Content, Controls, Runtime, StoreError};
use winter_five::rules::Race;
use winter_five::{Choice, Progress, Scene, WinterFive};

use crate::frontend::Core;

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub scene: Scene,
    pub selection: Option<Choice>,
    pub race: Race,
    /// Its records come from the save, and the rest from the state.
    pub progress: Progress,
}

pub struct Observer(Runtime<'static, WinterFive>);

impl Observer {
    pub fn new(pack: Vec<u8>) -> Self {
        let content = Content::open::<WinterFive>(pack.leak()).expect("art.rs is up to date");
        Self(Runtime::start(content, vec![0; content.words_needed()].leak()).unwrap())
    }

    pub fn read(&mut self, save: &[u8], state: &[u8]) -> Result<Sight, StoreError> {
        self.0.storage().copy_from_slice(save);
        self.0.load_state(state)?;
        let game = self.0.game();
        Ok(Sight {
            scene: game.scene(),
            selection: game.selection(),
            race: game.race().clone(),
            progress: game.progress().clone(),
        })
    }

    /// The middle of the button for `choice` in what was last looked at, in percent of the screen.
    pub fn button(&mut self, choice: Choice) -> Option<[i32; 2]> {
        let screen = self.0.context().screen;
        let middle = self.0.game().button(choice, &screen)?.center();
        Some([middle.x * 100 / screen.width, middle.y * 100 / screen.height])
    }

    /// Draws the moment of `state`. Unlike a core, the observer says where it panics.
    pub fn rehearse(&mut self, state: &[u8]) {
        self.0.load_state(state).unwrap();
        self.0.frame(0, &Controls::default());
    }

    pub fn look(&mut self, core: &Core) -> Sight {
        let state = core.state();
        self.read(&core.save(), &state).expect("the core's race is the one that the rules give")
    }
}
