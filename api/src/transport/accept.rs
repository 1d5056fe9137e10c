//! Which kinds of reply a request's `Accept` header allows.

use axum::http::{HeaderMap, header};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Json {
    /// The older kind, for which a faulty document is an ordinary 200.
    Plain,
    GraphqlResponse,
}

impl Json {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Plain => "application/json; charset=utf-8",
            Self::GraphqlResponse => "application/graphql-response+json; charset=utf-8",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Accept {
    /// The kind that the client likes best.
    pub json: Option<Json>,
    /// Whether the client names event streams, and whether it likes them best.
    pub events: Option<Liking>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Liking {
    Accepted,
    Preferred,
}

impl Accept {
    pub fn of(headers: &HeaderMap) -> Self {
        let lines = headers
            .get_all(header::ACCEPT)
            .iter()
            .filter_map(|line| line.to_str().ok());
        let mut ranges: Vec<_> = lines
            .flat_map(|line| line.split(','))
            .filter_map(range)
            .collect();
        if ranges.is_empty() {
            return Self {
                json: Some(Json::Plain),
                events: None,
            };
        }
        ranges.retain(|(_, quality)| *quality > 0.0);
        // Stable, so that among equals the first wins.
        ranges.sort_by(|a, b| b.1.total_cmp(&a.1));

        let mut accept = Self {
            json: None,
            events: None,
        };
        for (kind, _) in ranges {
            let liking = if accept.json.is_none() {
                Liking::Preferred
            } else {
                Liking::Accepted
            };
            match kind.as_str() {
                "application/graphql-response+json" => {
                    accept.json = accept.json.or(Some(Json::GraphqlResponse))
                }
                "application/json" | "application/*" | "*/*" => {
                    accept.json = accept.json.or(Some(Json::Plain))
                }
                "text/event-stream" => accept.events = accept.events.or(Some(liking)),
                _ => {}
            }
        }
        accept
    }
}

/// A media type, with its quality.
fn range(text: &str) -> Option<(String, f32)> {
    let mut parts = text.split(';').map(str::trim);
    let kind = parts
        .next()
        .filter(|kind| !kind.is_empty())?
        .to_ascii_lowercase();
    Some((
        kind,
        parts
            .find_map(|part| part.strip_prefix("q=")?.parse().ok())
            .unwrap_or(1.0),
    ))
}
