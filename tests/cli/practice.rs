use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
};

use serde_json::json;
use tungstenite::{Message, WebSocket};

use crate::server::Server;

#[test]
fn only_the_page_itself_is_answered() {
    let server = Server::start();
    let status = |head: &str| server.send(head, b"{}").map(|reply| reply.status);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/").head.contains("content-security-policy: default-src 'none'"));
    assert_eq!(status("GET / HTTP/1.1\nhost: example.test"), Some(403));
    assert_eq!(status("POST /api/view HTTP/1.1\nhost: HERE\norigin: http://example.test"), Some(403));
    assert_eq!(status("GET /api/live HTTP/1.1\nhost: HERE\norigin: null"), Some(403));
    assert_eq!(server.get("/../Cargo.toml").status, 404);
}

#[test]
fn a_request_names_no_file_and_has_limits() {
    let server = Server::start();
    let harp = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/harmonica/harps/diatonic.toml");
    let view = server.post("/api/view", json!({ "text": "1 2", "harp": harp }).to_string());
    assert_eq!(view.json()["harp"], "tremolo-24");
    let refusal = server.post("/api/view", r#"{"text": "|: |: 1 2 3 :| x100 :| x100"}"#);
    assert!(refusal.json()["message"].as_str().unwrap().contains("up to 20,000 notes"));
    assert_eq!(server.post("/api/view", " ".repeat((4 << 20) + 1)).status, 413);
}

#[test]
fn idle_and_slow_connections_give_way_and_a_listening_one_stays() {
    let server = Server::start();
    let mut listening = socket(&server);
    let address = &server.address;
    let half_sent = format!(
        "POST /api/view HTTP/1.1\r\nhost: {address}\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n{{"
    );
    for said in ["", "GET / HT", &half_sent] {
        let crowd: Vec<TcpStream> = (0..64).map(|_| connect(&server)).collect();
        crowd.iter().for_each(|mut stream| stream.write_all(said.as_bytes()).unwrap());
        assert_eq!(server.post("/api/view", r#"{"text": "1 2"}"#).status, 200);
        assert!(crowd.iter().any(is_closed), "there were more than 64 connections");
    }
    assert_listens(&mut listening);
}

#[test]
fn the_quietest_socket_gives_way_to_a_new_one() {
    let server = Server::start();
    let mut sockets: Vec<_> = (0..16).map(|_| socket(&server)).collect();
    assert_listens(&mut sockets[0]);
    assert_listens(&mut socket(&server));
    assert!(sockets[1].read().is_err());
    assert_listens(&mut sockets[0]);
}

fn connect(server: &Server) -> TcpStream {
    TcpStream::connect(&server.address).expect("the server listens")
}

fn is_closed(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).expect("a socket");
    stream.read(&mut [0]).map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |length| length == 0)
}

fn socket(server: &Server) -> WebSocket<TcpStream> {
    tungstenite::client(format!("ws://{}/api/live", server.address), connect(server)).expect("a socket").0
}

#[track_caller]
fn assert_listens(socket: &mut WebSocket<TcpStream>) {
    let order = json!({ "type": "wait", "song": { "text": "1 2" } });
    socket.send(Message::text(order.to_string())).expect("the order is sent");
    assert_eq!(socket.read().expect("news"), Message::text(r#"{"type":"next","note":0}"#));
}

#[test]
fn the_sound_socket_gives_times_and_then_blocks_or_else_a_refusal() {
    let server = Server::start();
    let ask = |text: &str| {
        let mut socket = tungstenite::client(format!("ws://{}/api/sound", server.address), connect(&server)).unwrap().0;
        socket.send(Message::text(json!({ "song": { "text": text }, "rate": 8000 }).to_string())).unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        (socket, answer)
    };
    assert_eq!(ask("1 9").1["refusal"]["column"], 3);

    let (mut socket, answer) = ask("1 2");
    assert_eq!(answer["times"].as_array().unwrap().len(), 2);
    let mut next_block = || {
        socket.send(Message::text("next")).unwrap();
        socket.read().unwrap().into_data().len()
    };
    assert_eq!(next_block(), 2000 * size_of::<f32>());
    assert!((0..20).any(|_| next_block() == 0));
}
