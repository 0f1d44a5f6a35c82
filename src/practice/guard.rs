//! What keeps other sites away from the server.

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A foreign `Host` is another site's name that points here; a foreign `Origin` is another site's page.
pub async fn check(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|host| {
            *value == format!("{scheme}{host}:{port}") || (port == 80 && *value == format!("{scheme}{host}"))
        })
    };
    let headers = request.headers();
    let is_allowed = headers.get(header::HOST).is_some_and(|host| is_ours(host, ""))
        && headers.get(header::ORIGIN).is_none_or(|origin| is_ours(origin, "http://"));
    let mut response = if is_allowed {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "only the practice page may ask\n").into_response()
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
