//! Serves HTTP to a browser on this machine, and to no other.
//!
//! Each connection has a thread and one request. A browser opens several at once and leaves some
//! idle, which starves a server whose threads are a pool.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Error, Result};

const MAX_HEAD_BYTES: u64 = 1 << 20;
const MAX_HEADERS: usize = 100;
/// A connection that is silent for so long is closed.
const PATIENCE: Duration = Duration::from_secs(60);

/// It stops listening when it is dropped.
pub struct Server {
    address: SocketAddr,
    is_wanted: Option<Arc<()>>,
}

pub struct Request {
    pub method: String,
    /// Without its first slash, and still with its escapes, as is the next.
    pub path: String,
    pub query: String,
    headers: Vec<(String, String)>,
    connection: BufReader<TcpStream>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn open(port: u16, answer: impl Fn(Request) + Send + Sync + 'static) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let (address, listener) =
            listener.and_then(|it| Ok((it.local_addr()?, it))).map_err(|cause| {
                let error = Diagnostic::error(format!("cannot serve on port {port}: {cause}"));
                Error::failed(error.help("name another with `--port`; 0 takes any that is free"))
            })?;
        let (answer, is_wanted) = (Arc::new(answer), Arc::new(()));
        let owner = Arc::downgrade(&is_wanted);
        thread::spawn(move || {
            for stream in listener.incoming().take_while(|_| owner.strong_count() > 0).flatten() {
                let answer = answer.clone();
                thread::spawn(move || match Request::read(stream) {
                    Some(request) if request.names_this_machine() => answer(request),
                    Some(request) => request.respond(403, &[], b"only for 127.0.0.1 and localhost"),
                    None => {}
                });
            }
        });
        Ok(Self { address, is_wanted: Some(is_wanted) })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_wanted = None;
        // This wakes the listener, which then finds that it is not wanted.
        let _ = TcpStream::connect(self.address);
    }
}

impl Request {
    fn read(stream: TcpStream) -> Option<Self> {
        stream
            .set_read_timeout(Some(PATIENCE))
            .and(stream.set_write_timeout(Some(PATIENCE)))
            .ok()?;
        let (mut connection, mut head) = (BufReader::new(stream), Vec::new());
        let mut lines = connection.by_ref().take(MAX_HEAD_BYTES);
        while lines.read_until(b'\n', &mut head).ok()? > "\r\n".len() {}

        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok().filter(httparse::Status::is_complete)?;
        let target = parsed.path?.trim_start_matches('/');
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = parsed
            .headers
            .iter()
            .map(|it| (it.name.into(), String::from_utf8_lossy(it.value).into()));
        Some(Self {
            method: parsed.method?.into(),
            path: path.into(),
            query: query.into(),
            headers: headers.collect(),
            connection,
        })
    }

    /// Any site can point a name of its own at 127.0.0.1, and its pages could then read the answers.
    fn names_this_machine(&self) -> bool {
        matches!(
            self.header("Host").and_then(|it| it.split(':').next()),
            Some("127.0.0.1" | "localhost")
        )
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, it)| it.as_str())
    }

    pub fn body_length(&self) -> u64 {
        self.header("Content-Length").and_then(|it| it.parse().ok()).unwrap_or(0)
    }

    pub fn body(&mut self) -> io::Result<Vec<u8>> {
        let (length, mut body) = (self.body_length(), Vec::new());
        self.connection.by_ref().take(length).read_to_end(&mut body).map(|_| body)
    }

    /// Nothing is to be cached. A browser that has left has no use for it, so it cannot fail.
    pub fn respond(mut self, status: u16, headers: &[(&str, &str)], body: &[u8]) {
        let headers =
            String::from_iter(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        let head = format!(
            "HTTP/1.1 {status} \r\n{headers}Content-Length: {}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
            body.len()
        );
        let body = if self.method == "HEAD" { &[] } else { body };
        let mut stream = self.connection.get_ref();
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        // Closing on a body that was not read would reset the connection, and lose the answer.
        let _ = stream.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self.connection, &mut io::sink());
    }
}
