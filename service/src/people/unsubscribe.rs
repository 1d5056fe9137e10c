//! The link in each notification email that stops them all. It needs no sign-in, and never expires.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use entity::{id::UserId, secret};
use hmac::{Hmac, KeyInit, Mac};
use sea_orm::{DatabaseTransaction, EntityTrait, TransactionTrait};
use sha2::Sha256;
use url::Url;

use crate::{App, Code, Error, Result, platform::sql};

/// One user's two ways to unsubscribe.
pub(crate) struct Links {
    /// The front end's page, which asks first.
    pub page: Url,
    /// The route to which a mail program POSTs.
    pub one_click: Url,
}

impl Links {
    pub async fn for_user(app: &App, user: UserId) -> Result<Self> {
        let signature = signer(app, user).await?.finalize().into_bytes();
        let token = format!("{user}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature));
        let mut one_click = app.site.route("email/unsubscribe");
        one_click.query_pairs_mut().append_pair("token", &token);
        Ok(Self {
            page: page(app, &token),
            one_click,
        })
    }
}

/// The front end's page for a link's token. In the fragment, the token reaches no web server's log.
pub fn page(app: &App, token: &str) -> Url {
    let mut page = app.site.page("unsubscribe");
    page.set_fragment(Some(&format!("token={token}")));
    page
}

/// Takes email out of all the preferences of the token's user. It is safe to repeat.
pub async fn stop_emails(app: &App, token: &str) -> Result<()> {
    let message = "This link is not complete. Open the one in the email again, or turn emails off in Settings.";
    let user = user_of(app, token)
        .await?
        .ok_or_else(|| Code::InvalidToken.at("token", message))?;
    let txn = app.db.begin().await?;
    let flag = "UPDATE users SET is_unsubscribed = true WHERE id = $1";
    sql::execute(&txn, flag, [user.into()]).await?;
    let untick =
        "UPDATE notification_preferences SET channels = channels - 'email' WHERE user_id = $1";
    sql::execute(&txn, untick, [user.into()]).await?;
    Ok(txn.commit().await?)
}

/// Undoes an unsubscribe, for a user who asks for email again.
pub(crate) async fn resume_emails(txn: &DatabaseTransaction, user: UserId) -> Result<()> {
    let unflag = "UPDATE users SET is_unsubscribed = false WHERE id = $1";
    sql::execute(txn, unflag, [user.into()]).await?;
    Ok(())
}

/// Gives `None` if this server did not make the token.
async fn user_of(app: &App, token: &str) -> Result<Option<UserId>> {
    let Some((user, signature)) = token.split_once('.') else {
        return Ok(None);
    };
    let Ok(user) = user.parse() else {
        return Ok(None);
    };
    let Ok(signature) = BASE64_URL_SAFE_NO_PAD.decode(signature) else {
        return Ok(None);
    };
    let is_signed = signer(app, user).await?.verify_slice(&signature).is_ok();
    Ok(is_signed.then_some(user))
}

async fn signer(app: &App, user: UserId) -> Result<Hmac<Sha256>> {
    let key = secret::Entity::find_by_id("unsubscribe_links")
        .one(&app.db)
        .await?;
    let key = key.ok_or_else(|| Error::missing("the key of unsubscribe links"))?;
    let signer = Hmac::<Sha256>::new_from_slice(&key.value).map_err(Error::internal)?;
    Ok(signer.chain_update(user.to_string()))
}
