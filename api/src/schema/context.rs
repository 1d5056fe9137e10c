//! What every resolver can reach.

use std::str::FromStr;

use async_graphql::{Context, ID};
use async_graphql_parser::types::OperationType;
use service::{
    App, Error,
    accounts::Viewer,
    games::{GameRecord, Onlooker},
};

use crate::{allowance::Allowance, fault::Result, sharing::Reliance};

pub(super) trait Request {
    /// Only a mutation itself may take any connection. Whatever else is asked for, its payload too, is a read.
    fn app(&self) -> &App;

    fn viewer(&self) -> Option<&Viewer>;

    /// The viewer, if they manage a side of `game`. A field that asks no more than this can be shared by all spectators.
    fn manager_in(&self, game: &GameRecord) -> Option<&Viewer>;

    fn onlooker<'a>(&'a self, share_code: &'a Option<String>) -> Onlooker<'a> {
        Onlooker {
            viewer: self.viewer(),
            share_code: share_code.as_deref(),
        }
    }

    fn is_read_only(&self) -> bool {
        self.viewer().is_some_and(|viewer| !viewer.may_act())
    }

    fn signed_in(&self) -> Result<&Viewer> {
        Ok(self.viewer().ok_or(Error::Unauthenticated)?)
    }
}

impl Request for Context<'_> {
    fn app(&self) -> &App {
        let is_root = self.path_node.is_some_and(|field| field.parent.is_none());
        let is_mutation = is_root && self.query_env.operation.node.ty == OperationType::Mutation;
        match self.data_opt::<Allowance>() {
            Some(allowance) if !is_mutation => &allowance.app,
            _ => self.data_unchecked(),
        }
    }

    fn viewer(&self) -> Option<&Viewer> {
        if let Some(reliance) = self.data_opt::<Reliance>() {
            reliance.on_identity();
        }
        self.data_unchecked::<Option<Viewer>>().as_ref()
    }

    fn manager_in(&self, game: &GameRecord) -> Option<&Viewer> {
        if let Some(reliance) = self.data_opt::<Reliance>() {
            reliance.on_managing(game);
        }
        self.data_unchecked::<Option<Viewer>>()
            .as_ref()
            .filter(|viewer| game.side_of(viewer).is_some())
    }
}

/// An id that is malformed, or of another type, is just one that nothing has.
pub(super) fn parse_id<Id: FromStr + Default>(id: &ID) -> Id {
    id.parse().unwrap_or_default()
}

pub(super) fn parse_ids<Id: FromStr + Default>(ids: &[ID]) -> Vec<Id> {
    ids.iter().map(parse_id).collect()
}

/// For a nullable field that may fail: the failure nulls the field and not its parent.
pub(super) fn nullable<T, U>(
    found: service::Result<Option<T>>,
    wrap: impl FnOnce(T) -> U,
) -> Option<Result<U>> {
    found.transpose().map(|found| Ok(wrap(found?)))
}
