//! Which kinds of reply a request's `Accept` header allows.

use axum::http::{HeaderMap, header};

use super::{headers::header_items, multipart};

/// The two media types of a JSON reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JsonMediaType {
    /// This is the older kind, for which a faulty document is an ordinary 200.
    Plain,
    GraphqlResponse,
}

impl JsonMediaType {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Plain => "application/json; charset=utf-8",
            Self::GraphqlResponse => "application/graphql-response+json; charset=utf-8",
        }
    }
}

/// What a request's `Accept` header says.
#[derive(Clone, Copy)]
pub(super) struct Accept {
    /// The kind of JSON that the client likes best, if it takes any.
    pub json: Option<JsonMediaType>,
    /// How the client ranks event streams against JSON, if it names them.
    pub events: Option<Preference>,
    /// Whether the client asks for Apollo's multipart subscriptions.
    pub takes_multipart: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Preference {
    Accepted,
    Preferred,
}

impl Accept {
    pub fn of(headers: &HeaderMap) -> Self {
        let mut ranges: Vec<_> = header_items(headers, header::ACCEPT)
            .filter_map(MediaRange::parse)
            .collect();
        if ranges.is_empty() {
            return Self {
                json: Some(JsonMediaType::Plain),
                events: None,
                takes_multipart: false,
            };
        }
        ranges.retain(|range| range.quality > 0.0);
        // The sort is stable, so among equals the first wins.
        ranges.sort_by(|a, b| b.quality.total_cmp(&a.quality));

        let takes_multipart = ranges.iter().any(|range| {
            range.media_type == multipart::MEDIA_TYPE && range.names_subscription_spec
        });
        let mut json = None;
        let mut events = None;
        for range in ranges {
            match range.media_type.as_str() {
                "application/graphql-response+json" => {
                    json = json.or(Some(JsonMediaType::GraphqlResponse))
                }
                "application/json" | "application/*" | "*/*" => {
                    json = json.or(Some(JsonMediaType::Plain))
                }
                "text/event-stream" if json.is_none() => {
                    events = events.or(Some(Preference::Preferred))
                }
                "text/event-stream" => events = events.or(Some(Preference::Accepted)),
                _ => {}
            }
        }
        Self {
            json,
            events,
            takes_multipart,
        }
    }
}

/// One item of an `Accept` header, such as `application/json;q=0.9`.
struct MediaRange {
    media_type: String,
    quality: f32,
    /// Without this parameter, `multipart/mixed` asks for `@defer`, whose parts have another shape.
    names_subscription_spec: bool,
}

impl MediaRange {
    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(';').map(str::trim);
        let media_type = parts.next().filter(|media_type| !media_type.is_empty())?;
        let quality = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok());
        Some(Self {
            media_type: media_type.to_ascii_lowercase(),
            quality: quality.unwrap_or(1.0),
            names_subscription_spec: text.to_ascii_lowercase().contains("subscriptionspec="),
        })
    }
}
