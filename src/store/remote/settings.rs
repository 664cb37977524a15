//! The variables that name a remote cache. They are no keys of the project, so that a pull request
//! cannot send the token elsewhere.

use std::env;

use ureq::http::{HeaderValue, Uri};

use crate::diagnostic::{Diagnostic, Error, Result};

pub const URL_VARIABLE: &str = "DROPFIT_REMOTE_CACHE";
pub const TOKEN_VARIABLE: &str = "DROPFIT_REMOTE_TOKEN";
pub const MODE_VARIABLE: &str = "DROPFIT_REMOTE_MODE";

pub struct Settings {
    /// It ends with a slash. It may hold a password, so no message shows it.
    pub folder: String,
    /// The host and the port, for messages.
    pub name: String,
    pub authorization: Option<HeaderValue>,
    pub may_write: bool,
}

impl Settings {
    /// `None` if no remote cache is named. No error repeats a value, which could be the token.
    pub fn from_variables() -> Result<Option<Self>> {
        let Some(url) = variable(URL_VARIABLE) else { return Ok(None) };
        let name = host_and_port(&url).ok_or_else(|| {
            let help =
                "set it to one such as https://cache.example.com/dropfit, with no `?` or `#`";
            error(URL_VARIABLE, "is not the URL of a folder", help)
        })?;
        let authorization = variable(TOKEN_VARIABLE).map(|token| {
            HeaderValue::try_from(format!("Bearer {token}")).map_err(|_| {
                error(TOKEN_VARIABLE, "holds a line break or a control code", "copy it again")
            })
        });
        let may_write = match variable(MODE_VARIABLE).map(|it| it.to_lowercase()).as_deref() {
            None | Some("write") => true,
            Some("read") => false,
            Some(_) => {
                let help = "set it to `read` never to write, or to `write` to do both";
                return Err(error(MODE_VARIABLE, "is not a mode", help));
            }
        };
        let folder = format!("{}/", url.trim_end_matches('/'));
        Ok(Some(Self { folder, name, authorization: authorization.transpose()?, may_write }))
    }
}

/// CI gives an empty value for a secret that it withholds.
fn variable(name: &str) -> Option<String> {
    Some(env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|it| !it.is_empty())
}

fn host_and_port(url: &str) -> Option<String> {
    let uri = Uri::try_from(url).ok().filter(|_| !url.contains(['?', '#']))?;
    let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
    let name = uri.authority()?.as_str().rsplit('@').next()?;
    // With a slash in a password, the password's start would pass for the port.
    let is_plain = uri.host() == Some(name) || uri.port_u16().is_some();
    (is_web && is_plain && !name.is_empty()).then(|| name.to_owned())
}

fn error(variable: &str, fault: &str, help: &str) -> Error {
    Error::input(Diagnostic::error(format!("{variable} {fault}")).help(help))
}
