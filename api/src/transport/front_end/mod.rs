//! The front end: every path that is not the API's.

mod file;
mod path;
mod policy;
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
use source::Files;
pub use source::FrontEnd;
use tokio::task;

use super::{Server, explorer};

const FOR_GOOD: &str = "public, max-age=31536000, immutable";

struct Site {
    files: Files,
    policy: Policy,
}

pub(super) fn service(server: &Server) -> MethodRouter {
    let files = Files::new(server.settings.front_end.clone());
    get(answer).with_state(Arc::new(Site {
        files,
        policy: Policy::new(&server.executor.app),
    }))
}

async fn answer(State(site): State<Arc<Site>>, uri: Uri, headers: HeaderMap) -> Response {
    let policy = site.policy.header(&headers);
    let is_visit = explorer::is_wanted(&headers);
    let found = task::spawn_blocking(move || site.find(uri.path(), is_visit)).await;
    let mut response = match found {
        Ok(Some((file, keep))) => {
            ([(header::CACHE_CONTROL, keep)], file.reply(&headers)).into_response()
        }
        // Not kept, since the file may be on its way with a new release.
        Ok(None) => (
            StatusCode::NOT_FOUND,
            [(header::CACHE_CONTROL, "no-store")],
            "not found\n",
        )
            .into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    };
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, policy),
        (
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ),
        (
            header::REFERRER_POLICY,
            HeaderValue::from_static("no-referrer"),
        ),
    ]);
    response
}

impl Site {
    /// The file for a path, and how a browser may keep it. `is_visit` if the browser wants a page.
    fn find(&self, path: &str, is_visit: bool) -> Option<(Arc<File>, &'static str)> {
        let path = FilePath::parse(path)?;
        match self.files.get(&path) {
            Some(file) => Some((
                file,
                if path.is_hashed() {
                    FOR_GOOD
                } else {
                    "no-cache"
                },
            )),
            None if path.is_page(is_visit) => {
                Some((self.files.get(&FilePath::index())?, "no-cache"))
            }
            None => None,
        }
    }
}
