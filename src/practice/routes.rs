//! The routes. Each hands its request to the engine, and does nothing else.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use reedout_harmonica::{Book, Lang, Named};
use reedout_practice::{DisplayRequest, DrillRequest, MendRequest, OpenRequest, ScanRequest, SongRequest};

use super::{
    files,
    host::{Host, MAX_REQUEST},
    room::Place,
    socket,
};

type Shared = State<Arc<Host>>;
type Client = Extension<Arc<Place>>;

pub fn routes(host: Host) -> Router {
    Router::new()
        .route("/api/start", get(start))
        .route("/api/file", get(file))
        .route("/api/alive", get(StatusCode::NO_CONTENT))
        .route("/api/open/{lang}/{part}", post(open).layer(DefaultBodyLimit::max(Book::MAX_BYTES)))
        .route("/api/scan/{lang}/{earlier}/{lengths}", post(scan).layer(DefaultBodyLimit::max(ScanRequest::MAX_BYTES)))
        .route("/api/displays/{length}", post(displays).layer(DefaultBodyLimit::max(ScanRequest::MAX_BYTES)))
        .route("/api/mend", post(mend))
        .route("/api/view", post(view))
        .route("/api/contents", post(contents))
        .route("/api/grade", post(grade))
        .route("/api/course", post(course))
        .route("/api/drill", post(drill))
        .route("/api/times", post(times))
        .route("/api/export/{kind}", post(export))
        .route("/api/live", get(socket::listen))
        .route("/api/sound", get(socket::play))
        .fallback(get(files::serve))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .with_state(Arc::new(host))
}

async fn start(State(host): Shared) -> Response {
    Json(host.engine.start()).into_response()
}

async fn file(State(host): Shared) -> Response {
    host.engine.starting_file().map(<[u8]>::to_vec).ok_or(StatusCode::NOT_FOUND).into_response()
}

async fn open(
    State(host): Shared,
    Extension(client): Client,
    Path((lang, part)): Path<(String, usize)>,
    Query(mut request): Query<OpenRequest>,
    file: Bytes,
) -> Response {
    request.lang = Lang::named(&lang).unwrap_or_default();
    request.part = part;
    host.answer(&client, move |host| host.engine.open(file.into(), &request).map(Json)).await
}

async fn scan(
    State(host): Shared,
    Extension(client): Client,
    Path((lang, earlier, lengths)): Path<(String, usize, String)>,
    files: Bytes,
) -> Response {
    let Ok(lengths) = lengths.split(',').map(str::parse).collect() else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let mut request = ScanRequest::default();
    request.lang = Lang::named(&lang).unwrap_or_default();
    request.earlier = earlier;
    request.lengths = lengths;
    host.answer(&client, move |_| request.scan(&files, |_| ()).map(Json)).await
}

/// The body is `length` bytes of JSON, and then the file that it asks about.
async fn displays(State(host): Shared, Extension(client): Client, Path(length): Path<usize>, body: Bytes) -> Response {
    let json = body.get(..length).filter(|json| json.len() <= MAX_REQUEST);
    let Some(request) = json.and_then(|json| serde_json::from_slice::<DisplayRequest>(json).ok()) else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    host.answer(&client, move |_| request.answer(&body[length..]).map(Json)).await
}

async fn mend(State(host): Shared, Extension(client): Client, Json(request): Json<MendRequest>) -> Response {
    host.answer(&client, move |host| host.engine.mend(&request).map(Json)).await
}

async fn view(State(host): Shared, Extension(client): Client, Json(request): Json<SongRequest>) -> Response {
    host.answer(&client, move |host| host.engine.view(&request, &mut host.fonts()).map(Json)).await
}

async fn contents(State(host): Shared, Extension(client): Client, Json(request): Json<SongRequest>) -> Response {
    host.answer(&client, move |host| host.engine.contents(&request).map(Json)).await
}

async fn grade(State(host): Shared, Extension(client): Client, Json(request): Json<SongRequest>) -> Response {
    host.answer(&client, move |host| host.engine.grade(&request).map(Json)).await
}

async fn course(State(host): Shared, Extension(client): Client, Json(request): Json<SongRequest>) -> Response {
    host.answer(&client, move |host| host.engine.course(&request).map(Json)).await
}

async fn drill(State(host): Shared, Extension(client): Client, Json(request): Json<DrillRequest>) -> Response {
    host.answer(&client, move |host| Ok(Json(host.engine.drill(&request)))).await
}

async fn times(State(host): Shared, Extension(client): Client, Json(request): Json<SongRequest>) -> Response {
    host.answer(&client, move |host| host.engine.times(&request).map(Json)).await
}

async fn export(
    State(host): Shared,
    Extension(client): Client,
    Path(kind): Path<String>,
    Json(request): Json<SongRequest>,
) -> Response {
    host.answer(&client, move |host| {
        let (media, file) = match kind.as_str() {
            "pdf" => ("application/pdf", host.engine.pdf(&request, &mut host.fonts())?),
            "mid" => ("audio/midi", host.engine.midi(&request)?),
            "wav" => ("audio/wav", host.engine.wav(&request)?),
            _ => return Ok(StatusCode::NOT_FOUND.into_response()),
        };
        Ok(([(CONTENT_TYPE, media)], file).into_response())
    })
    .await
}
