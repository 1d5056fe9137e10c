//! The front end: every path that is not the API's.

mod file;
mod path;
mod policy;
mod preview;
mod source;

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use file::File;
use path::FilePath;
use policy::Policy;
use service::{App, operating::previews::Preview};
use source::Files;
pub use source::FrontEnd;
use tokio::task;

use super::{Server, explorer};

const CACHE_FOR_GOOD: &str = "public, max-age=31536000, immutable";
const CHECK_EACH_TIME: &str = "no-cache";

struct FrontEndState {
    files: Files,
    policy: Policy,
    app: App,
}

pub(super) fn service(server: &Server) -> MethodRouter {
    let files = Files::new(server.settings.front_end.clone());
    get(answer).with_state(Arc::new(FrontEndState {
        files,
        policy: Policy::new(&server.executor.app),
        app: server.executor.app.clone(),
    }))
}

async fn answer(State(state): State<Arc<FrontEndState>>, uri: Uri, headers: HeaderMap) -> Response {
    let policy = state.policy.header(&headers);
    let wants_html = explorer::wants_html(&headers);
    let preview = preview::find(&state.app, &uri).await;
    let found = task::spawn_blocking(move || state.find(uri.path(), wants_html, preview)).await;
    let mut response = match found {
        Ok(Some(found)) => {
            let caching = [(header::CACHE_CONTROL, found.cache_control)];
            (caching, found.file.reply(&headers)).into_response()
        }
        Ok(None) => {
            // The answer is not kept, since the file may be on its way with a new release.
            let caching = [(header::CACHE_CONTROL, "no-store")];
            (StatusCode::NOT_FOUND, caching, "not found\n").into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    };
    let reply_headers = response.headers_mut();
    reply_headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    reply_headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    reply_headers.insert(
        header::REFERRER_POLICY,
        HeaderValue::from_static("no-referrer"),
    );
    response
}

struct Found {
    file: Arc<File>,
    cache_control: &'static str,
}

impl FrontEndState {
    fn index_with(&self, preview: Option<Preview>) -> Option<Arc<File>> {
        let index = self.files.get(&FilePath::index())?;
        let with_preview =
            preview.and_then(|preview| preview::added_to(index.contents(), &preview));
        Some(with_preview.map_or(index, |contents| Arc::new(File::new(path::INDEX, contents))))
    }

    /// Finds the file for a path. A path that is one of the front end's pages gets the index.
    fn find(&self, path: &str, wants_html: bool, preview: Option<Preview>) -> Option<Found> {
        let path = FilePath::parse(path)?;
        let file = match self.files.get(&path) {
            Some(file) => file,
            None if path.is_page(wants_html) => self.index_with(preview)?,
            None => return None,
        };
        let cache_control = if path.is_hashed() {
            CACHE_FOR_GOOD
        } else {
            CHECK_EACH_TIME
        };
        Some(Found {
            file,
            cache_control,
        })
    }
}
