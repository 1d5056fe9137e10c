//! A franchise league's drafts.

mod draft;
mod events;
mod mutation;
mod picks;

use async_graphql::{Context, ID, Object};
pub(super) use draft::Draft;
use entity::id::DraftId;
pub(super) use events::DraftSubscription;
pub(super) use mutation::DraftMutation;
pub(super) use picks::DraftPick;

use super::{
    context::{nullable, parse_id},
    loaders::find,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct DraftQuery;

#[Object]
impl DraftQuery {
    /// The draft with this id, or null if there is none.
    async fn draft(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Its id.")] id: ID,
    ) -> Option<Result<Draft>> {
        nullable(find(context, parse_id::<DraftId>(&id)).await, Draft::new)
    }
}
