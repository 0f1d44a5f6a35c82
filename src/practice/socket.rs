//! Admitting the page's sockets.

use std::sync::Arc;

use axum::{
    extract::{State, WebSocketUpgrade, ws::WebSocket},
    response::Response,
};

use super::{
    host::{Host, MAX_REQUEST},
    live,
    room::Place,
    sound,
};

enum Purpose {
    Listen,
    Play,
}

pub async fn listen(State(host): State<Arc<Host>>, upgrade: WebSocketUpgrade) -> Response {
    connect(host, upgrade, Purpose::Listen).await
}

pub async fn play(State(host): State<Arc<Host>>, upgrade: WebSocketUpgrade) -> Response {
    connect(host, upgrade, Purpose::Play).await
}

async fn connect(host: Arc<Host>, upgrade: WebSocketUpgrade, purpose: Purpose) -> Response {
    // The connection keeps its own place until this one is found, so that those who wait are counted too.
    let place = host.sockets.enter().await;
    upgrade.max_message_size(MAX_REQUEST).on_upgrade(|socket| attend(socket, host, place, purpose))
}

/// A socket may be silent for as long as it likes, unless another needs its place.
async fn attend(socket: WebSocket, host: Arc<Host>, place: Arc<Place>, purpose: Purpose) {
    let conversation = async {
        match purpose {
            Purpose::Listen => live::converse(socket, &host, &place).await,
            Purpose::Play => sound::converse(socket, &host, &place).await.unwrap_or_default(),
        }
    };
    tokio::select! {
        () = conversation => {}
        () = place.until_wanted() => {}
    }
}
