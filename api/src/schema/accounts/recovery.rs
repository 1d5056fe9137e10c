//! Changing and resetting a password, and confirming an email address.

use async_graphql::{Context, InputObject, Object};
use service::people::accounts;

use super::{Viewer, mutation::Session};
use crate::{fault::Result, schema::context::RequestContext};

#[derive(Default)]
pub(in crate::schema) struct RecoveryMutation;

#[Object]
impl RecoveryMutation {
    /// Sets the viewer's password, and ends their other sessions.
    async fn password_change(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PasswordChangeInput,
    ) -> Result<PasswordChangePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let changed =
            accounts::change_password(app, viewer, input.current_password, input.new_password);
        PasswordChangePayload::of(Viewer::after(context, changed.await).await)
    }

    /// Emails a link for `passwordReset`, if the address has an account. The reply does not tell.
    async fn password_reset_request(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PasswordResetRequestInput,
    ) -> Result<PasswordResetRequestPayload> {
        let requested = accounts::request_password_reset(context.app(), &input.email).await;
        PasswordResetRequestPayload::of(requested.map(|()| true))
    }

    /// Sets a password by the link in an email, ends every session, unlinks Discord, and opens a new one.
    async fn password_reset(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PasswordResetInput,
    ) -> Result<PasswordResetPayload> {
        let app = context.app();
        let reset = accounts::reset_password(app, &input.token, input.new_password).await;
        PasswordResetPayload::of(reset.map(Session))
    }

    /// Emails a link for `emailConfirm`, to the viewer's address or to a new one. Notifications go only to a confirmed address.
    async fn email_confirmation_request(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: EmailConfirmationRequestInput,
    ) -> Result<EmailConfirmationRequestPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let email = input.email.as_deref();
        let requested = accounts::request_email_confirmation(app, viewer, email, input.password);
        EmailConfirmationRequestPayload::of(Viewer::after(context, requested.await).await)
    }

    /// Makes the address that a link was sent to the account's, and confirmed. It needs no access token.
    async fn email_confirm(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: EmailConfirmInput,
    ) -> Result<EmailConfirmPayload> {
        EmailConfirmPayload::of(accounts::confirm_email(context.app(), &input.token).await)
    }
}

/// The old password and the new.
#[derive(InputObject)]
struct PasswordChangeInput {
    /// Left out by a user who has none yet, and who must have signed in within 10 minutes.
    #[graphql(secret)]
    current_password: Option<String>,
    /// 8 to 256 characters.
    #[graphql(secret)]
    new_password: String,
}

/// Whose password is forgotten.
#[derive(InputObject)]
struct PasswordResetRequestInput {
    /// The account's address.
    email: String,
}

/// A link's token, and the new password.
#[derive(InputObject)]
struct PasswordResetInput {
    /// What follows `#token=` in the link. It works once, for an hour.
    #[graphql(secret)]
    token: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    new_password: String,
}

/// The address to confirm.
#[derive(InputObject)]
struct EmailConfirmationRequestInput {
    /// The account's own if left out.
    email: Option<String>,
    /// Needed for a new address, if the account has a password.
    #[graphql(secret)]
    password: Option<String>,
}

/// A link's token.
#[derive(InputObject)]
struct EmailConfirmInput {
    /// What follows `#token=` in the link. It works once, for a day.
    #[graphql(secret)]
    token: String,
}

payload! {
    /// The result of `passwordChange`.
    PasswordChangePayload {
        /// The viewer.
        viewer: Viewer,
    }
}

payload! {
    /// The result of `passwordResetRequest`.
    PasswordResetRequestPayload {
        /// True, whether or not the address has an account.
        isRequested: bool,
    }
}

payload! {
    /// The result of `passwordReset`.
    PasswordResetPayload {
        /// The new session.
        session: Session,
    }
}

payload! {
    /// The result of `emailConfirmationRequest`.
    EmailConfirmationRequestPayload {
        /// The viewer, with their `pendingEmail`.
        viewer: Viewer,
    }
}

payload! {
    /// The result of `emailConfirm`.
    EmailConfirmPayload {
        /// The account's address from now on.
        email: String,
    }
}
