//! One file, made ready to send.

use std::io::Write;

use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use mime_guess::mime;
use sha2::{Digest, Sha256};

use crate::transport::headers::header_items;

/// How many bytes of a file's hash go into its ETag.
const ETAG_BYTES: usize = 16;

pub(super) struct File {
    content_type: String,
    /// The tag is a weak one, so that it stands for both encodings.
    etag: String,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl File {
    pub fn new(name: &str, contents: Vec<u8>) -> Self {
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let content_type = if kind.type_() == mime::TEXT {
            format!("{kind}; charset=utf-8")
        } else {
            kind.to_string()
        };
        let hash = hex::encode(&Sha256::digest(&contents)[..ETAG_BYTES]);
        // Pictures and fonts are compressed already, so gzip must save a tenth to be kept.
        let gzipped = gzip(&contents).filter(|gzipped| gzipped.len() < contents.len() / 10 * 9);
        Self {
            content_type,
            etag: format!("W/\"{hash}\""),
            gzipped,
            plain: contents.into(),
        }
    }

    pub fn contents(&self) -> &[u8] {
        &self.plain
    }

    pub fn size(&self) -> usize {
        self.plain.len() + self.gzipped.as_ref().map_or(0, Bytes::len)
    }

    pub fn reply(&self, request: &HeaderMap) -> Response {
        let always = [
            (header::ETAG, self.etag.as_str()),
            (header::VARY, "accept-encoding"),
        ];
        let kind = [(header::CONTENT_TYPE, self.content_type.as_str())];
        if header_items(request, header::IF_NONE_MATCH).any(|etag| etag == self.etag) {
            return (StatusCode::NOT_MODIFIED, always).into_response();
        }
        if let Some(gzipped) = &self.gzipped
            && takes_gzip(request)
        {
            let encoding = [(header::CONTENT_ENCODING, "gzip")];
            return (always, kind, encoding, gzipped.clone()).into_response();
        }
        (always, kind, self.plain.clone()).into_response()
    }
}

fn gzip(contents: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(contents).ok()?;
    encoder.finish().ok().map(Bytes::from)
}

fn takes_gzip(request: &HeaderMap) -> bool {
    header_items(request, header::ACCEPT_ENCODING).any(|item| {
        let mut parts = item.split(';').map(str::trim);
        let is_refusal = |part: &str| {
            part.strip_prefix("q=")
                .is_some_and(|q| q.parse() == Ok(0.0))
        };
        let coding = parts.next().unwrap_or_default();
        coding.eq_ignore_ascii_case("gzip") && !parts.any(is_refusal)
    })
}
