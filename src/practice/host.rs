//! What the routes share: the engine, the fonts, and the threads that do its work.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{
    Json,
    body::{Body, Bytes},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use reedout_harmonica::Fonts;
use reedout_practice::{Engine, Report};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::room::{Place, Room};

/// Bytes of a request about a song, which holds its text. A browser stores little more.
pub const MAX_REQUEST: usize = 4 << 20;
/// Requests that are worked on at once: a sheet, a book's titles and a sound.
const WORKERS: usize = 3;
/// Whole mebibytes of answers that have not been read yet, which is room for two of the longest sounds.
const UNSENT_MIB: usize = 256;
/// One for each tab whose microphone is on, and one for each that is playing.
const MAX_SOCKETS: usize = 16;

pub struct Host {
    pub engine: Engine,
    pub sockets: Room,
    fonts: Mutex<Fonts>,
    workers: Arc<Semaphore>,
    unsent: Arc<Semaphore>,
}

/// A share of a semaphore, until it is dropped. It is `None` only if that is closed, and ours never are.
pub type Permit = Option<OwnedSemaphorePermit>;

impl Host {
    pub fn new(engine: Engine, fonts: Fonts) -> Self {
        Self {
            engine,
            sockets: Room::new(MAX_SOCKETS),
            fonts: Mutex::new(fonts),
            workers: Arc::new(Semaphore::new(WORKERS)),
            unsent: Arc::new(Semaphore::new(UNSENT_MIB)),
        }
    }

    pub fn fonts(&self) -> MutexGuard<'_, Fonts> {
        self.fonts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a worker.
    pub async fn turn(&self) -> Permit {
        Arc::clone(&self.workers).acquire_owned().await.ok()
    }

    /// Does `job` off the threads that listen to the player, and answers with its result or its refusal.
    pub async fn answer<T: IntoResponse>(
        self: Arc<Self>,
        client: &Place,
        job: impl FnOnce(&Self) -> Result<T, Report> + Send + 'static,
    ) -> Response {
        let _busy = client.busy();
        let turn = self.turn().await;
        let host = Arc::clone(&self);
        // The job goes on if its client leaves, so the turn goes with the job.
        let work = move || {
            let response = match job(&host) {
                Ok(answer) => answer.into_response(),
                Err(refusal) => (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response(),
            };
            (response, turn)
        };
        match tokio::task::spawn_blocking(work).await {
            Ok((response, _turn)) => self.counted_until_sent(response).await,
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }

    /// Waits for room, so that clients who do not read their answers cannot fill the memory.
    async fn counted_until_sent(&self, response: Response) -> Response {
        let (head, body) = response.into_parts();
        let Ok(bytes) = axum::body::to_bytes(body, usize::MAX).await else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        let mebibytes = (bytes.len() >> 20).min(UNSENT_MIB);
        let share = Arc::clone(&self.unsent).acquire_many_owned(mebibytes as u32).await.ok();
        Response::from_parts(head, Body::from(Bytes::from_owner(Unsent { bytes, _share: share })))
    }
}

/// Bytes that are counted for as long as any of them are in memory.
struct Unsent {
    bytes: Bytes,
    _share: Permit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use tokio::sync::oneshot;

    use super::*;

    fn host() -> Arc<Host> {
        Arc::new(Host::new(Engine::default(), Fonts::default()))
    }

    #[tokio::test]
    async fn a_job_keeps_its_worker_after_its_client_has_left() {
        let host = host();
        let client = Room::new(1).enter().await;
        let (tell_started, started) = oneshot::channel();
        let (finish, told_to_finish) = mpsc::channel::<()>();
        let job = move |_: &Host| {
            tell_started.send(()).unwrap();
            Ok(told_to_finish.recv().is_ok().to_string())
        };
        tokio::select! {
            _ = Arc::clone(&host).answer(&client, job) => panic!("the job has not been told to finish"),
            _ = started => {}
        }
        assert_eq!(host.workers.available_permits(), WORKERS - 1);
        finish.send(()).unwrap();
        assert!(host.workers.acquire_many(WORKERS as u32).await.is_ok());
    }

    #[tokio::test]
    async fn an_answer_is_counted_until_it_is_sent_but_holds_no_worker() {
        let host = host();
        let client = Room::new(1).enter().await;
        let unread = Arc::clone(&host).answer(&client, |_| Ok(vec![0u8; 5 << 20])).await;
        assert_eq!(host.unsent.available_permits(), UNSENT_MIB - 5);
        assert_eq!(host.workers.available_permits(), WORKERS);
        drop(unread);
        assert_eq!(host.unsent.available_permits(), UNSENT_MIB);
    }
}
