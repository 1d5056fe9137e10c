//! What a request's path may name.

use percent_encoding::percent_decode_str;

pub(super) const INDEX: &str = "index.html";
/// A wrong path under one of these is a client's mistake, and a page would hide it.
const API_ROUTES: [&str; 3] = ["graphql/", "auth/discord/", "export/"];

/// A relative path that cannot climb out of a folder, or name a hidden file such as `.env`.
pub(super) struct FilePath(String);

impl FilePath {
    pub fn index() -> Self {
        Self(INDEX.into())
    }

    pub fn parse(requested: &str) -> Option<Self> {
        let path = percent_decode_str(requested).decode_utf8().ok()?;
        let path = path.trim_start_matches('/');
        let is_plain = !path.contains(['\\', '\0'])
            && path.split('/').all(|name| name != "." && name != "..")
            && !API_ROUTES.iter().any(|route| path.starts_with(route));
        is_plain.then(|| Self(path.into()))
    }

    /// Gives the file's name, unless it is hidden.
    ///
    /// A hidden path may still be a page, since a username may start with a dot.
    pub fn name(&self) -> Option<&str> {
        let is_hidden = |name: &str| name.starts_with('.') && name != ".well-known";
        if self.0.split('/').any(is_hidden) {
            return None;
        }
        Some(&self.0)
    }

    /// Whether the name changes with the contents.
    pub fn is_hashed(&self) -> bool {
        self.0.starts_with("assets/")
    }

    /// Whether the front end's router should have it, if no file does. A visit to `/users/j.doe` is for a page.
    pub fn is_page(&self, wants_html: bool) -> bool {
        if self.is_hashed() {
            return false;
        }
        match self.0.rsplit_once('/') {
            Some((_, last)) => wants_html || !last.contains('.'),
            None => !self.0.contains('.'),
        }
    }
}
