//! Gives a public page a title and a line about it, which is what a chat shows for a pasted link.

use std::time::Duration;

use axum::http::Uri;
use html_escape::{encode_double_quoted_attribute, encode_text};
use service::{
    App,
    operating::previews::{self, Preview},
};
use tokio::time;

/// A page is sent without its preview sooner than it is sent late.
const WAIT_FOR_A_PREVIEW: Duration = Duration::from_millis(300);
/// The pages whose path ends in the id of what they show.
const PAGES_OF_AN_ID: [&str; 6] = [
    "games",
    "teams",
    "rosters",
    "players",
    "cards",
    "competitions",
];

/// The preview of the page at `uri`, if it has one and it can be read at once.
pub(super) async fn find(app: &App, uri: &Uri) -> Option<Preview> {
    // All previews have one share of the database between them.
    let app = app.for_reader("previews");
    let query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let league = query
        .filter(|(name, _)| name == "league")
        .map(|(_, slug)| slug.into_owned())
        .next();
    let read = async {
        match (uri.path().trim_matches('/').split_once('/'), league) {
            (Some((page, id)), _) if PAGES_OF_AN_ID.contains(&page) => {
                previews::of_id(&app, id).await
            }
            (_, Some(slug)) => previews::of_league(&app, &slug).await,
            _ => Ok(None),
        }
    };
    time::timeout(WAIT_FOR_A_PREVIEW, Box::pin(read))
        .await
        .ok()?
        .ok()?
}

/// The index with the preview in place of its title. It is `None` for an index that has no title.
pub(super) fn added_to(index: &[u8], preview: &Preview) -> Option<Vec<u8>> {
    let (before, rest) = str::from_utf8(index).ok()?.split_once("<title>")?;
    let (_, after) = rest.split_once("</title>")?;
    let tag = |name, text| {
        format!(
            r#"<meta property="og:{name}" content="{}" />"#,
            encode_double_quoted_attribute(text)
        )
    };
    let title = encode_text(&preview.title);
    let tags = tag("title", &preview.title) + &tag("description", &preview.description);
    Some(format!("{before}<title>{title}</title>{tags}{after}").into())
}
