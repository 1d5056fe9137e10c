//! The mutation that deletes an account.

use async_graphql::{Context, InputObject, Object};
use service::operating::user_data;

use crate::{fault::Result, schema::context::RequestContext};

#[derive(Default)]
pub(in crate::schema) struct DeletionMutation;

#[Object]
impl DeletionMutation {
    /// Deletes the viewer's account for good. Their teams stay in their leagues without them, and every game's record stays whole.
    async fn account_delete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AccountDeleteInput,
    ) -> Result<AccountDeletePayload> {
        let deleted = user_data::delete(context.app(), context.signed_in()?, input.password);
        AccountDeletePayload::of(deleted.await.map(|()| true))
    }
}

/// Proof that it is them.
#[derive(InputObject)]
struct AccountDeleteInput {
    /// Their password. A user who has none must have signed in within ten minutes.
    password: Option<String>,
}

payload! {
    /// The result of `accountDelete`.
    AccountDeletePayload {
        /// True, unless it was refused.
        isDeleted: bool,
    }
}
