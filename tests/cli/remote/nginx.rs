//! Debian's nginx on the loopback, set up as the manual says.

use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

pub struct Nginx {
    process: Child,
    folder: TempDir,
    port: u16,
}

impl Nginx {
    /// Beside the manual's `/dropfit/`, it has `/moved/`, which redirects to the same entries on a
    /// host that wants no token.
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (root, port) = (folder.path().to_str().unwrap(), free_port());
        fs::create_dir(folder.path().join("dropfit")).unwrap();
        make_certificates(folder.path());

        let page = include_str!("../../../docs/remote-cache.md");
        let manual = page.split("```").find_map(|it| it.strip_prefix("nginx")).unwrap();
        let redirect = format!("rewrite ^/moved/(.*) https://127.0.0.2:{port}/dropfit/$1;");
        let manual = (manual.replace("/etc/ssl", root).replace("/var/cache", root))
            .replace("listen 443 ssl;", &format!("listen 127.0.0.1:{port} ssl; {redirect}"));
        let temporary = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]
            .map(|kind| format!("{kind}_temp_path {root}/{kind};"))
            .concat();
        let configuration = format!(
            "daemon off; master_process off; pid {root}/pid; events {{}}
             http {{
                 {temporary}
                 log_format short '$server_addr $request_method $status $http_authorization';
                 access_log {root}/access.log short;
                 {manual}
                 server {{
                     listen 127.0.0.2:{port} ssl; root {root}; log_not_found off;
                     ssl_certificate {root}/cache.pem; ssl_certificate_key {root}/cache.key;
                 }}
             }}"
        );
        let path = folder.path().join("nginx.conf");
        fs::write(&path, configuration).unwrap();
        let mut nginx = Command::new("/usr/sbin/nginx");
        let process = nginx.args(["-e", "stderr", "-c"]).arg(path).spawn().unwrap();
        let mut nginx = Self { process, folder, port };
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(nginx.process.try_wait().unwrap().is_none(), "nginx did not start");
            thread::sleep(Duration::from_millis(10));
        }
        nginx
    }

    /// Those with which dropfit reads and writes here.
    pub fn variables(&self) -> [(&'static str, String); 3] {
        [
            ("DROPFIT_REMOTE_CACHE", self.url("dropfit")),
            ("DROPFIT_REMOTE_TOKEN", "WRITE-TOKEN".to_owned()),
            ("SSL_CERT_FILE", self.folder.path().join("authority.pem").display().to_string()),
        ]
    }

    pub fn url(&self, folder: &str) -> String {
        format!("https://127.0.0.1:{}/{folder}", self.port)
    }

    pub fn entries(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join("dropfit")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// The requests since the last call, a line for each: address, method, status and authorization.
    pub fn requests(&self) -> String {
        let path = self.folder.path().join("access.log");
        let requests = fs::read_to_string(&path).unwrap();
        fs::write(path, "").unwrap();
        requests
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn make_certificates(folder: &Path) {
    for particulars in [
        "-subj /CN=authority -keyout authority.key -out authority.pem",
        "-subj /CN=cache -keyout cache.key -out cache.pem -CA authority.pem -CAkey authority.key \
         -addext subjectAltName=IP:127.0.0.1,IP:127.0.0.2 -addext basicConstraints=CA:FALSE",
    ] {
        let mut openssl = Command::new("openssl");
        openssl.args("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(' '));
        let output = openssl.args(particulars.split(' ')).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
