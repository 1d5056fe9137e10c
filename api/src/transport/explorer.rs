//! GraphiQL, built into the program so that it needs no CDN. `npm run build` in `api/explorer` makes the bundle.

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};

use super::headers::header_text;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; \
    img-src 'self' data:; frame-ancestors 'none'";

/// Whether a request is a browser's, for a page.
pub(super) fn wants_html(headers: &HeaderMap) -> bool {
    header_text(headers, header::ACCEPT).is_some_and(|accept| accept.contains("text/html"))
}

pub(super) fn page() -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::VARY, "accept"),
    ];
    (headers, Html(include_str!("../../explorer/index.html"))).into_response()
}

pub(super) async fn asset(Path(name): Path<String>) -> Response {
    let (content_type, gzipped): (_, &[u8]) = match name.as_str() {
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
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_ENCODING, "gzip"),
        (header::CACHE_CONTROL, "max-age=3600"),
    ];
    (headers, gzipped).into_response()
}
