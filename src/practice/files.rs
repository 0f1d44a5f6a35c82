//! The page's own files, which are built into the program. No request can name any other.

use axum::{
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../../web", $path)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "/index.html",
    "/style.css",
    "/icon.svg",
    "/js/api.js",
    "/js/controls.js",
    "/js/dom.js",
    "/js/editor.js",
    "/js/hints.js",
    "/js/lines.js",
    "/js/main.js",
    "/js/microphone.js",
    "/js/session.js",
    "/js/sheet.js",
    "/js/shelf.js",
    "/js/songs.js",
    "/js/stage.js",
    "/js/store.js",
    "/js/words.js",
    "/worklet/tap.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some((path, text)) = FILES.iter().find(|(path, _)| *path == wanted) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    ([(CONTENT_TYPE, media)], *text).into_response()
}
