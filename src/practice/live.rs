//! The socket over which the page sends its microphone, and hears back what was played.
//!
//! Orders and news are text messages of JSON. Samples are binary messages of 32-bit floats, low byte first.

use axum::extract::ws::{Message, WebSocket};
use reedout_practice::{Live, Order};

use super::{host::Host, room::Place};

pub async fn converse(mut socket: WebSocket, host: &Host, place: &Place) {
    let mut live = Live::default();
    while let Some(Ok(message)) = socket.recv().await {
        place.renew();
        let news = match message {
            Message::Binary(bytes) => live.hear(bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample))),
            Message::Text(text) => {
                let Ok(order) = serde_json::from_str(&text) else { return };
                let _busy = place.busy();
                let has_song = !matches!(order, Order::Rate { .. } | Order::Pitches { .. } | Order::Stop);
                let _turn = if has_song { host.turn().await } else { None };
                // The page has shown the song's error already.
                tokio::task::block_in_place(|| live.obey(order, &host.engine)).unwrap_or_default()
            }
            _ => continue,
        };
        for item in news {
            if socket.send(Message::text(serde_json::to_string(&item).unwrap_or_default())).await.is_err() {
                return;
            }
        }
    }
}
