//! Runs a game's web module in wasmi. `engine/src/host/web/mod.rs` is the other side of it.

use wasmi::{Config, Engine, Extern, Func, Instance, Store, TrapCode, WasmParams, WasmResults};

use super::meter::{COUNT, metered};
use super::{Counted, FRAMES_A_STEP, Work};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Held;
use crate::pack::{Device, Pack};
use crate::package::File;
use crate::play::emulator::FRAME;

/// Places and tilt go to the module as whole numbers, of which this many make one.
const UNIT: f64 = 10_000.0;
/// Where the module's `Facts` have it. It is 0 if there is nothing to hear.
const SAMPLE_RATE_OFFSET: usize = 16;
/// A call that takes more is taken never to end.
const MOST_FUEL: u64 = 4_000_000_000;

pub struct Module<'a> {
    module: wasmi::Module,
    pack: &'a [u8],
}

pub struct Game {
    store: Store<()>,
    instance: Instance,
    device: Device,
    has_sound: bool,
}

impl<'a> Module<'a> {
    /// From the `files` of a web package, before its page is added.
    pub fn new(files: &'a [File]) -> Result<Self> {
        let file = |end| files.iter().find(|it| it.path.ends_with(end)).expect("both are packaged");
        let (wasm, pack) = (&file(".wasm").bytes, &file(".pak").bytes);
        let refused = |cause: String, help| {
            Error::failed(
                Diagnostic::error(format!("cannot count the game's work: {cause}")).help(help),
            )
        };
        let unusual =
            |cause| refused(cause, "compile it with no `target-feature`, or set measured = false");
        let engine = Engine::new(Config::default().consume_fuel(true));
        let wasm = metered(wasm).map_err(|it| unusual(it.to_string()))?;
        let module = wasmi::Module::new(&engine, wasm).map_err(|it| unusual(it.to_string()))?;
        if module.get_export("advance").is_none() {
            let help =
                "copy engine/ from a project that `dropfit new` writes, or set measured = false";
            return Err(refused("its engine is too old".to_owned(), help));
        }
        Ok(Self { module, pack })
    }

    pub fn start(&self) -> Result<Game, String> {
        let mut store = Store::new(self.module.engine(), ());
        store.set_fuel(MOST_FUEL).map_err(cause)?;
        // There is no page to hear the game's events.
        let imports = self.module.imports().filter_map(|it| it.ty().func().cloned());
        let imports = Vec::from_iter(
            imports.map(|it| Extern::Func(Func::new(&mut store, it, |_, _, _| Ok(())))),
        );
        let instance = Instance::new(&mut store, &self.module, &imports).map_err(cause)?;
        let device = Pack::trusted(self.pack).device;

        let (mut game, length) =
            (Game { store, instance, device, has_sound: false }, self.pack.len() as u32);
        let at: u32 = game.call("reserve", length)?;
        let memory = instance.get_memory(&game.store, "memory").ok_or("it has no memory")?;
        memory.write(&mut game.store, at as usize, self.pack).map_err(|it| it.to_string())?;
        if game.call::<_, u32>("start", (at, length))? != 0 {
            return Err("it refused its pack".to_owned());
        }
        let (facts, mut sample_rate) = (game.call::<_, u32>("facts", ())? as usize, [0; 4]);
        let read = memory.read(&game.store, facts + SAMPLE_RATE_OFFSET, &mut sample_rate);
        read.map_err(|it| it.to_string())?;
        Ok(Game { has_sound: sample_rate != [0; 4], ..game })
    }
}

impl Game {
    fn call<P: WasmParams, R: WasmResults>(
        &mut self,
        export: &str,
        arguments: P,
    ) -> Result<R, String> {
        self.store.set_fuel(MOST_FUEL).map_err(cause)?;
        let function = self.instance.get_typed_func(&self.store, export).map_err(cause)?;
        function.call(&mut self.store, arguments).map_err(cause)
    }

    /// The instructions that `calls` run.
    fn counting(
        &mut self,
        calls: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<u64, String> {
        let count = self.instance.get_global(&self.store, COUNT).expect("the module is metered");
        let read = |game: &Self| count.get(&game.store).i64().unwrap_or_default() as u64;
        let before = read(self);
        calls(self)?;
        Ok(read(self) - before)
    }

    /// Puts the finger down, and gives the arguments for so many `frames`.
    fn hold(&mut self, held: Held, frames: u32) -> Result<(u32, u32, i32), String> {
        if let Some([x, y]) = held.touch_from_middle().map(|at| at.map(|it| (it * UNIT) as i32)) {
            self.call::<_, ()>("touch", (0, x, -y))?;
        }
        let tilt = (f64::from(held.tilt) / 100.0 * UNIT) as i32;
        let [buttons, second, third, fourth] = held.pads(&self.device.bindings);
        if self.instance.get_func(&self.store, "hold_pads").is_some() {
            self.call::<_, ()>("hold_pads", (second, third, fourth))?;
        }
        Ok(((FRAME * frames).as_micros() as u32, buttons, tilt))
    }
}

impl Counted for Game {
    fn advance(&mut self, held: Held, frames: u32) -> Result<u64, String> {
        let arguments = self.hold(held, frames)?;
        self.counting(|game| game.call("advance", arguments))
    }

    fn present(&mut self, held: Held) -> Result<Option<Work>, String> {
        let arguments = self.hold(held, 0)?;
        let picture = self.counting(|game| game.call::<_, u32>("frame", arguments).map(drop))?;
        let mix = |game: &mut Self| game.call::<_, u32>("mix", ()).map(drop);
        let mixes = if self.has_sound { FRAMES_A_STEP } else { 0 };
        let step = self.counting(|game| (0..mixes).try_for_each(|_| mix(game)))?;
        Ok(Some(Work { step, picture }))
    }
}

fn cause(error: wasmi::Error) -> String {
    match error.as_trap_code() {
        Some(TrapCode::UnreachableCodeReached) => "it panicked".to_owned(),
        Some(TrapCode::OutOfFuel) => "it seems to be in an endless loop".to_owned(),
        _ => error.to_string(),
    }
}
