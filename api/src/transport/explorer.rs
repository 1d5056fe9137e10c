//! GraphiQL, built into the program so that it needs no CDN. `npm run build` in `api/explorer` makes the bundle.

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};

const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; \
    img-src 'self' data:; frame-ancestors 'none'";

pub(super) fn is_wanted(headers: &HeaderMap) -> bool {
    headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains("text/html"))
}

pub(super) fn page() -> Response {
    (
        [
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::VARY, "accept"),
        ],
        Html(include_str!("../../explorer/index.html")),
    )
        .into_response()
}

pub(super) async fn asset(Path(name): Path<String>) -> Response {
    let (kind, gzipped): (_, &[u8]) = match name.as_str() {
        "explorer.js" => (
            "text/javascript; charset=utf-8",
            include_bytes!("../../explorer/bundle/explorer.js.gz"),
        ),
        "explorer.css" => (
            "text/css; charset=utf-8",
            include_bytes!("../../explorer/bundle/explorer.css.gz"),
        ),
        "licences.txt" => (
            "text/plain; charset=utf-8",
            include_bytes!("../../explorer/bundle/licences.txt.gz"),
        ),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    (
        [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_ENCODING, "gzip"),
            (header::CACHE_CONTROL, "max-age=3600"),
        ],
        gzipped,
    )
        .into_response()
}
