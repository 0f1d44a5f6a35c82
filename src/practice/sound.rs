//! The socket over which the page draws one round's sound, a block at a time.
//!
//! The page's first message is a [`PlayRequest`]. The answer is the notes' times, or else a refusal, as JSON. Each later
//! message is answered with the next block of 32-bit floats, low byte first, which is empty once the sound is over.

use axum::extract::ws::{Message, WebSocket};
use reedout_practice::PlayRequest;
use serde_json::json;
use tokio::task::block_in_place;

use super::{host::Host, room::Place};

/// Returns once the page has gone.
pub async fn converse(mut socket: WebSocket, host: &Host, place: &Place) -> Option<()> {
    let request: PlayRequest = serde_json::from_str(socket.recv().await?.ok()?.to_text().ok()?).ok()?;
    let player = {
        let _busy = place.busy();
        let _turn = host.turn().await;
        block_in_place(|| host.engine.play(&request))
    };
    let answer = match &player {
        Ok(player) => json!(player.timing()),
        Err(refusal) => json!({ "refusal": refusal }),
    };
    socket.send(Message::text(answer.to_string())).await.ok()?;
    let mut player = player.ok()?;
    loop {
        if matches!(socket.recv().await?.ok()?, Message::Text(_)) {
            place.renew();
            let bytes: Vec<u8> =
                block_in_place(|| player.next_block()).into_iter().flat_map(f32::to_le_bytes).collect();
            socket.send(Message::binary(bytes)).await.ok()?;
        }
    }
}
