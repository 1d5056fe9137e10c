//! One file, made ready to send.

use std::io::Write;

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use mime_guess::mime;
use sha2::{Digest, Sha256};

pub(super) struct File {
    content_type: String,
    /// Weak, so that it stands for both encodings.
    tag: String,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl File {
    pub fn new(name: &str, contents: Vec<u8>) -> Self {
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let is_text = kind.type_() == mime::TEXT;
        Self {
            content_type: if is_text {
                format!("{kind}; charset=utf-8")
            } else {
                kind.to_string()
            },
            tag: format!("W/\"{}\"", hex::encode(&Sha256::digest(&contents)[..16])),
            // Pictures and fonts are compressed already.
            gzipped: gzip(&contents).filter(|gzipped| gzipped.len() < contents.len() / 10 * 9),
            plain: contents.into(),
        }
    }

    pub fn size(&self) -> usize {
        self.plain.len() + self.gzipped.as_ref().map_or(0, Bytes::len)
    }

    pub fn reply(&self, request: &HeaderMap) -> Response {
        let always = [
            (header::ETAG, self.tag.as_str()),
            (header::VARY, "accept-encoding"),
        ];
        let kind = [(header::CONTENT_TYPE, self.content_type.as_str())];
        if items(request, header::IF_NONE_MATCH).any(|tag| tag == self.tag) {
            return (StatusCode::NOT_MODIFIED, always).into_response();
        }
        match self.gzipped.clone().filter(|_| takes_gzip(request)) {
            Some(body) => {
                (always, kind, [(header::CONTENT_ENCODING, "gzip")], body).into_response()
            }
            None => (always, kind, self.plain.clone()).into_response(),
        }
    }
}

fn gzip(contents: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder
        .write_all(contents)
        .and_then(|()| encoder.finish())
        .ok()
        .map(Bytes::from)
}

fn takes_gzip(request: &HeaderMap) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let mut parts = item.split(';').map(str::trim);
        let is_refusal = |part: &str| {
            part.strip_prefix("q=")
                .is_some_and(|q| q.parse() == Ok(0.0))
        };
        parts
            .next()
            .is_some_and(|coding| coding.eq_ignore_ascii_case("gzip"))
            && !parts.any(is_refusal)
    })
}

fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}
