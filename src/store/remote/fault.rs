//! What can go wrong with a server, and what the user is told of it.

use ureq::http::{Method, StatusCode};

use super::settings::{MODE_VARIABLE, Settings, TOKEN_VARIABLE, URL_VARIABLE};
use crate::diagnostic::Diagnostic;

pub enum Fault {
    Unreachable(ureq::Error),
    Slow,
    Refused(Method, StatusCode),
    Damaged,
}

/// What is no longer asked of the server after a fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stopped {
    Nothing,
    Writing,
    Everything,
}

impl From<ureq::Error> for Fault {
    fn from(cause: ureq::Error) -> Self {
        match cause {
            ureq::Error::Timeout(_) => Self::Slow,
            ureq::Error::BodyExceedsLimit(_) => Self::Damaged,
            cause => Self::Unreachable(cause),
        }
    }
}

impl Fault {
    /// Whether a second try may well succeed, as after a connection that the server had closed.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::Unreachable(_) => true,
            Self::Refused(_, status) => status.is_server_error(),
            Self::Slow | Self::Damaged => false,
        }
    }

    pub fn stops(&self) -> Stopped {
        match self {
            Self::Damaged | Self::Refused(Method::PUT, StatusCode::PAYLOAD_TOO_LARGE) => {
                Stopped::Nothing
            }
            Self::Refused(Method::PUT, _) => Stopped::Writing,
            Self::Refused(..) | Self::Unreachable(_) | Self::Slow => Stopped::Everything,
        }
    }

    /// It quotes nothing that the server sent, since that could echo the token.
    pub fn warning(&self, settings: &Settings) -> Diagnostic {
        let check = format!("check the server, and {URL_VARIABLE}");
        let (fault, help) = match self {
            Self::Unreachable(ureq::Error::Io(cause)) => {
                (format!("cannot be reached: {cause}"), check)
            }
            Self::Unreachable(ureq::Error::Rustls(cause)) => {
                (format!("cannot be reached: {cause}"), check)
            }
            Self::Unreachable(_) => ("cannot be reached".to_owned(), check),
            Self::Slow => ("is too slow to answer".to_owned(), check),
            Self::Damaged => (
                "gave a damaged entry".to_owned(),
                format!("a run that may write replaces it; if this goes on, {check}"),
            ),
            Self::Refused(method, status) => (
                format!("answers {method} with {status}"),
                remedy(method, *status).unwrap_or(check),
            ),
        };
        let consequence = match self.stops() {
            Stopped::Nothing => "the build goes on without such entries",
            Stopped::Writing => "the build goes on, and writes nothing more to it",
            Stopped::Everything => "the build goes on without it",
        };
        Diagnostic::warning(format!("the remote cache at {} {fault}", settings.name))
            .note(consequence)
            .help(help)
    }
}

fn remedy(method: &Method, status: StatusCode) -> Option<String> {
    Some(match (method, status) {
        _ if status.is_redirection() => format!("set {URL_VARIABLE} to where it redirects"),
        (&Method::PUT, StatusCode::PAYLOAD_TOO_LARGE) => {
            "let the server take larger files; in nginx, set `client_max_body_size`".to_owned()
        }
        (&Method::PUT, _) if status.is_client_error() => format!(
            "let the server take PUT in that folder with this {TOKEN_VARIABLE}, \
             or set {MODE_VARIABLE}=read"
        ),
        (_, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => {
            format!("set {TOKEN_VARIABLE} to a token that it accepts; none follows a redirect")
        }
        _ => return None,
    })
}
