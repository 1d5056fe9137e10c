//! What one run of a document may take from the node, so that no reader holds up a turn.

use std::net::IpAddr;

use async_graphql::Request;
use async_graphql_parser::types::{OperationType, Selection, SelectionSet};
use entity::id::{GameId, UserId};
use ipnet::IpNet;
use service::{App, people::accounts::Viewer};
use tracing::Instrument;

use crate::{rate_limits, schema::Lookups};

/// A game's whole state is a few hundred selections.
const MOST_SELECTIONS_IN_A_SMALL_REPLY: usize = 1000;
/// The fields whose selections may be answered a great many times.
const LONG_LISTS: [&str; 4] = ["nodes", "edges", "__schema", "__type"];

/// Whose share of the database and the cores a run takes.
#[derive(Hash)]
pub(crate) enum Reader {
    User(UserId),
    Network(IpNet),
    /// The runs that a game's spectators share count against none of them.
    SpectatorsOf(GameId),
}

impl Reader {
    pub fn new(viewer: Option<&Viewer>, address: IpAddr) -> Self {
        match viewer {
            Some(viewer) => Self::User(viewer.user),
            None => Self::Network(rate_limits::network(address)),
        }
    }
}

/// How large a document's reply can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReplySize {
    Small,
    /// It has a page of a list, introspection, a cycle or a great many fields. Building it may take a core for a while.
    Large,
}

impl ReplySize {
    /// Judges an operation by its `root`, whose fragments must have been written out.
    pub fn of(root: &SelectionSet) -> Self {
        match count_selections(root, &mut Vec::new()) {
            Some(count) if count <= MOST_SELECTIONS_IN_A_SMALL_REPLY => Self::Small,
            _ => Self::Large,
        }
    }
}

/// Counts the selections, or gives `None` if any of them may be answered a great many times.
fn count_selections<'a>(set: &'a SelectionSet, path: &mut Vec<&'a str>) -> Option<usize> {
    let mut count = set.items.len();
    for selection in &set.items {
        match &selection.node {
            Selection::Field(field) => {
                let name = field.node.name.node.as_str();
                let inside = &field.node.selection_set.node;
                let is_cycle = path.contains(&name) && !inside.items.is_empty();
                if is_cycle || LONG_LISTS.contains(&name) {
                    return None;
                }
                path.push(name);
                count += count_selections(inside, path)?;
                path.pop();
            }
            Selection::InlineFragment(inline) => {
                count += count_selections(&inline.node.selection_set.node, path)?;
            }
            Selection::FragmentSpread(_) => {}
        }
    }
    Some(count)
}

/// The limits within which one run of a document reads and builds its reply.
#[derive(Clone)]
pub(crate) struct Allowance {
    /// This `App` reads within the reader's share of the database.
    pub app: App,
    pub reply_size: ReplySize,
}

impl Allowance {
    pub fn new(app: &App, reader: Reader, reply_size: ReplySize) -> Self {
        Self {
            app: app.for_reader(reader),
            reply_size,
        }
    }

    /// Makes the request's resolvers read within this allowance.
    pub fn apply_to(&self, request: Request, kind: OperationType) -> Request {
        let lookups = Lookups::new(self.clone(), kind);
        request.data(lookups).data(self.clone())
    }

    /// Keeps the work of a large reply off the async threads, which turns need.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> service::Result<T> {
        match self.reply_size {
            ReplySize::Small => Ok(work.await),
            ReplySize::Large => Box::pin(self.app.run_large_reply(work.in_current_span())).await,
        }
    }
}
