//! Servers that are down, silent or wrong, and variables that name none.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Barrier};
use std::thread;

use super::nginx::free_port;
use super::{checkout, warnings};
use crate::support::{Project, png};

/// A server that answers the head of each request as it is told, and hangs up.
fn serve(answer: impl Fn(&str) -> String + Send + Sync + 'static) -> String {
    let (listener, answer) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(answer));
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let answer = answer.clone();
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|it| !it.is_empty())).join(" ");
                let _ = stream.write_all(answer(&head).as_bytes());
            });
        }
    });
    url
}

fn response(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

#[test]
fn a_server_that_is_down_silent_or_wrong_costs_one_warning_and_no_result() {
    let clean = checkout();
    clean.build();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let servers = [
        (format!("http://me:PASSWORD-TOKEN@127.0.0.1:{}/a", free_port()), "cannot be reached"),
        (format!("http://{}", silent.local_addr().unwrap()), "too slow"),
        (serve(|head| response("401 Unauthorized", head.len(), head)), "GET with 401"),
        (serve(|head| response("200 OK", head.len(), head)), "damaged entry"),
        (serve(|_| response("200 OK", 1000, "cut short")), "cannot be reached"),
        (serve(|head| format!("{head}\r\n\r\n")), "cannot be reached"),
    ];
    thread::scope(|scope| {
        for (url, fault) in &servers {
            let clean = &clean;
            scope.spawn(move || {
                let mut project = checkout();
                project.env("DROPFIT_REMOTE_CACHE", url);
                project.env("DROPFIT_REMOTE_TOKEN", "SECRET-TOKEN");
                assert_eq!(warnings(project.run("-v --timings build --all", 0).says(&[fault])), 1);
                assert!(project.tree("out/packages") == clean.tree("out/packages"));
                assert!(!project.read("out/timings.json").contains("-TOKEN"));
            });
        }
    });
}

#[test]
fn requests_run_in_parallel() {
    // No request is answered until eight are waiting.
    let all = Barrier::new(8);
    let url = serve(move |_| {
        all.wait();
        response("404 Not Found", 0, "")
    });
    let mut project = Project::new();
    project.file("dropfit.toml", "game.art_side = 480");
    for seed in 0..8 {
        project.file(&format!("assets-src/{seed}.png"), png(seed, 4, 4));
    }
    project.env("DROPFIT_REMOTE_CACHE", url);
    let output = project.env("DROPFIT_REMOTE_MODE", "read").run("assets --class R2", 0);
    assert_eq!(warnings(output.says(&["8 conversions"])), 0);
}

#[test]
fn a_name_and_a_password_in_the_url_are_sent() {
    let url = serve(|head| {
        let is_known = head.contains("Basic bWU6cGFzcw==");
        response(if is_known { "404 Not Found" } else { "401 Unauthorized" }, 0, "")
    });
    let mut project = checkout();
    project.file("dropfit.toml", "game.art_side = 480");
    project.env("DROPFIT_REMOTE_MODE", "read");
    project.env("DROPFIT_REMOTE_CACHE", &url).run("assets", 0).says(&["401"]);
    project.run("clean", 0);
    let output =
        project.env("DROPFIT_REMOTE_CACHE", url.replace("//", "//me:pass@")).run("assets", 0);
    assert_eq!(warnings(&output), 0);
}

#[test]
fn no_command_is_given_the_token() {
    let mut project = checkout();
    project.file(
        "src/main.rs",
        "const _: () = assert!(option_env!(\"DROPFIT_REMOTE_TOKEN\").is_none());\nfn main() {}",
    );
    project.device("phone", "smoke = ['sh', '-c', 'test -z \"$DROPFIT_REMOTE_TOKEN\"']");
    let output = project.env("DROPFIT_REMOTE_TOKEN", "SECRET-TOKEN").run("-v check", 0);
    assert!(!output.stderr.contains("TOKEN="), "{}", output.stderr);
}

#[test]
fn a_bad_variable_is_named_but_not_repeated() {
    for (name, value, fault) in [
        ("DROPFIT_REMOTE_CACHE", "SECRET-TOKEN", "is not the URL of a folder"),
        ("DROPFIT_REMOTE_CACHE", "ftp://127.0.0.1/SECRET-TOKEN", "is not the URL of a folder"),
        ("DROPFIT_REMOTE_CACHE", "http://127.0.0.1/?SECRET-TOKEN", "is not the URL of a folder"),
        ("DROPFIT_REMOTE_CACHE", "http://localhost:A-TOKEN/b@127.0.0.1", "is not the URL"),
        ("DROPFIT_REMOTE_TOKEN", "SECRET-TOKEN\nmore", "holds a line break"),
        ("DROPFIT_REMOTE_MODE", "SECRET-TOKEN", "is not a mode"),
    ] {
        let mut project = checkout();
        project.env("DROPFIT_REMOTE_CACHE", format!("http://127.0.0.1:{}", free_port()));
        let output = project.env(name, value).run("build --all", 2);
        assert_eq!(warnings(output.says(&[&format!("{name} {fault}")])), 0);
    }
}
