//! What every resolver can reach.

use std::str::FromStr;

use async_graphql::{ContextBase, ID};
use async_graphql_parser::types::OperationType;
use service::{
    App, Error,
    games::{GameRecord, Onlooker},
    people::accounts::Viewer,
};

use crate::{allowance::Allowance, fault::Result, sharing::ViewerDependence};

/// What a resolver can ask of the request that it is part of.
pub(super) trait RequestContext {
    /// Gives the `App` to call use cases with.
    ///
    /// Only a mutation itself may take any connection. Whatever else is asked for, its payload too, is a read.
    fn app(&self) -> &App;

    /// Gives the signed-in user. Asking keeps a subscription from being shared with any such user.
    fn viewer(&self) -> Option<&Viewer>;

    /// Gives the viewer if they manage a side of `game`.
    ///
    /// A field that asks no more than this can be shared by all spectators.
    fn manager_in(&self, game: &GameRecord) -> Option<&Viewer>;

    /// Gives whoever is asking to see a game, with any share code that they sent.
    fn onlooker<'a>(&'a self, share_code: &'a Option<String>) -> Onlooker<'a> {
        Onlooker {
            viewer: self.viewer(),
            share_code: share_code.as_deref(),
        }
    }

    /// Whether the request was made with an API token.
    fn is_read_only(&self) -> bool {
        self.viewer().is_some_and(|viewer| !viewer.may_act())
    }

    /// Fails if the request was made with a bot's token.
    fn require_no_bot(&self) -> Result<()> {
        Ok(self.viewer().map_or(Ok(()), Viewer::require_no_bot)?)
    }

    /// Gives the viewer, or else fails as unauthenticated.
    fn signed_in(&self) -> Result<&Viewer> {
        Ok(self.viewer().ok_or(Error::Unauthenticated)?)
    }
}

impl<Item> RequestContext for ContextBase<'_, Item> {
    fn app(&self) -> &App {
        let is_root = self.path_node.is_some_and(|field| field.parent.is_none());
        let is_mutation = is_root && self.query_env.operation.node.ty == OperationType::Mutation;
        match self.data_opt::<Allowance>() {
            Some(allowance) if !is_mutation => &allowance.app,
            _ => self.data_unchecked(),
        }
    }

    fn viewer(&self) -> Option<&Viewer> {
        if let Some(dependence) = self.data_opt::<ViewerDependence>() {
            dependence.note_identity();
        }
        self.data_unchecked::<Option<Viewer>>().as_ref()
    }

    fn manager_in(&self, game: &GameRecord) -> Option<&Viewer> {
        if let Some(dependence) = self.data_opt::<ViewerDependence>() {
            dependence.note_managing(game);
        }
        let viewer = self.data_unchecked::<Option<Viewer>>().as_ref();
        viewer.filter(|viewer| game.side_of(viewer).is_some())
    }
}

/// Parses an id from a client. One that is malformed, or of another type, is just one that nothing has.
pub(super) fn parse_id<Id: FromStr + Default>(id: &ID) -> Id {
    id.parse().unwrap_or_default()
}

pub(super) fn parse_ids<Id: FromStr + Default>(ids: &[ID]) -> Vec<Id> {
    ids.iter().map(parse_id).collect()
}

/// Makes the value of a nullable field that may fail, so that a failure nulls the field and not its parent.
pub(super) fn nullable<T, U>(
    found: service::Result<Option<T>>,
    wrap: impl FnOnce(T) -> U,
) -> Option<Result<U>> {
    found.transpose().map(|found| Ok(wrap(found?)))
}
