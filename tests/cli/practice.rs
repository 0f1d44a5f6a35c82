use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use crate::Folder;

struct Server(Child, String);

impl Server {
    fn start() -> Self {
        let mut child = Folder::new().command("practice --no-open --port 0").spawn().expect("the program starts");
        let mut address = String::new();
        BufReader::new(child.stdout.take().expect("a pipe")).read_line(&mut address).expect("an address");
        Self(child, address.trim().trim_start_matches("http://").trim_end_matches('/').to_owned())
    }

    /// `HERE` stands for the server's address.
    fn ask(&self, head: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.1).expect("the server listens");
        let head = head.replace("HERE", &self.1).replace('\n', "\r\n");
        // A server that refuses may close before it has read everything.
        let _ = write!(
            stream,
            "{head}\r\ncontent-type: application/json\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}",
            body.len()
        );
        let mut answer = Vec::new();
        let _ = stream.read_to_end(&mut answer);
        String::from_utf8_lossy(&answer).into_owned()
    }

    fn status(&self, head: &str, body: &str) -> String {
        self.ask(head, body).chars().skip(9).take(3).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn only_the_page_itself_is_answered() {
    let server = Server::start();
    assert!(server.1.starts_with("127.0.0.1:"));
    assert!(server.ask("GET / HTTP/1.1\nhost: HERE", "").contains("content-security-policy: default-src 'none'"));
    assert_eq!(server.status("GET / HTTP/1.1\nhost: example.test", ""), "403");
    assert_eq!(server.status("POST /api/view HTTP/1.1\nhost: HERE\norigin: http://example.test", "{}"), "403");
    assert_eq!(server.status("GET /api/live HTTP/1.1\nhost: HERE\norigin: null", ""), "403");
    assert_eq!(server.status("GET /../Cargo.toml HTTP/1.1\nhost: HERE", ""), "404");
}

#[test]
fn a_request_names_no_file_and_has_limits() {
    let (server, head) = (Server::start(), "POST /api/view HTTP/1.1\nhost: HERE\norigin: http://HERE");
    let harp = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/harmonica/harps/diatonic.toml");
    assert!(
        server
            .ask(head, &serde_json::json!({ "text": "1 2", "harp": harp }).to_string())
            .contains(r#""harp":"tremolo-24""#)
    );
    assert!(server.ask(head, r#"{"text": "|: |: 1 2 3 :| x100 :| x100"}"#).contains("up to 20,000 notes"));
    assert_eq!(server.status(head, &" ".repeat((4 << 20) + 1)), "413");
    let crowd: Vec<_> = (0..64).map(|_| TcpStream::connect(&server.1)).collect();
    assert_eq!(server.ask(head, "{}"), "");
    drop(crowd);
}
