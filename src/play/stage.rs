//! Where `run` shows a game: in the simulator's window, in a browser, or as a program of its own.

use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use super::Simulation;
use super::cabinet::{self, Cabinet};
use super::server::{Server, Site};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::process::Process;
use crate::store::Digest;

/// A build that is ready to be shown.
#[derive(Hash)]
pub enum Act {
    Window(Simulation),
    Page(Site),
    /// A program among the other files of its package, and what tells that package from others.
    Program(PathBuf, Digest),
}

pub struct Stage {
    /// The device.
    id: String,
    port: u16,
    /// Whether further acts may follow.
    is_watched: bool,
    venue: Option<Venue>,
}

enum Venue {
    Window(Cabinet),
    Browser(Server),
    Program(Program),
}

struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Stage {
    pub fn new(id: &str, port: u16, is_watched: bool) -> Self {
        Self { id: id.to_owned(), port, is_watched, venue: None }
    }

    /// Shows `act` in place of the last. Gives the address if a server had to be started for it.
    pub fn show(&mut self, act: Act) -> Result<Option<String>> {
        match (&mut self.venue, act) {
            (Some(Venue::Window(cabinet)), Act::Window(simulation)) => cabinet.play(simulation),
            (Some(Venue::Browser(server)), Act::Page(site)) => server.show(site, self.is_watched),
            (venue, Act::Window(simulation)) => {
                let mut cabinet = Cabinet::open()?;
                cabinet.play(simulation);
                *venue = Some(Venue::Window(cabinet));
            }
            (venue, Act::Page(site)) => {
                let server = Server::open(self.port)?;
                server.show(site, self.is_watched);
                let url = server.url();
                *venue = Some(Venue::Browser(server));
                return Ok(Some(url));
            }
            (venue, Act::Program(path, _)) => {
                *venue = None;
                let process = Process::new(&path, path.parent().unwrap_or(&path));
                let child = process.spawn(Stdio::inherit(), Stdio::inherit());
                *venue = Some(Venue::Program(Program(child.map_err(Error::failed)?)));
            }
        }
        Ok(None)
    }

    /// How the game ended, if it just has. One in a browser never does.
    pub fn ending(&mut self) -> Option<Result<()>> {
        let (process, is_core) = match self.venue.as_mut()? {
            Venue::Window(cabinet) => (cabinet.process(), true),
            Venue::Program(Program(child)) => (child, false),
            Venue::Browser(_) => return None,
        };
        let status = process.try_wait().cannot("wait for", Path::new("the game")).transpose()?;
        self.venue = None;
        Some(status.and_then(|status| match status {
            _ if status.success() => Ok(()),
            _ if is_core => Err(cabinet::failure(&self.id, status)),
            _ => Err(Error::failed(Diagnostic::error(format!("the game ended with {status}")))),
        }))
    }
}
