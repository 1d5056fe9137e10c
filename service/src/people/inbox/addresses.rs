//! Where a user can be reached outside the inbox.

use entity::{
    id::{LeagueId, TeamId, UserId},
    league_webhook,
    notification::Channel,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, sea_query::Expr,
};
use url::Url;

use crate::{App, Result, platform::sql::statement};

/// One user's Discord id, email address and league webhook, as far as they have them.
#[derive(Default, FromQueryResult)]
pub(super) struct Addresses {
    pub username: String,
    pub snowflake: Option<String>,
    /// This is set only once the address is confirmed.
    pub email: Option<String>,
    is_unsubscribed: bool,
    has_push_subscription: bool,
    league_id: Option<LeagueId>,
    webhook: Option<String>,
}

impl Addresses {
    /// The webhook is that of `team`'s league, or without a team, of the user's first league that
    /// has one. A banned user has no address.
    pub async fn of(db: &impl ConnectionTrait, user: UserId, team: Option<TeamId>) -> Result<Self> {
        const ADDRESSES: &str = "
            SELECT users.username, snowflake, CASE WHEN is_email_confirmed THEN email END AS email,
                   is_unsubscribed, league_id, url AS webhook,
                   EXISTS (SELECT FROM push_subscriptions WHERE user_id = $1) AS has_push_subscription
            FROM users
            LEFT JOIN discord_accounts ON user_id = users.id
            LEFT JOIN (
                SELECT league_id, url
                FROM team_managers JOIN teams ON teams.id = team_id JOIN league_webhooks USING (league_id)
                WHERE user_id = $1 AND team_id = coalesce($2, team_id) AND NOT is_refused
                ORDER BY team_id LIMIT 1
            ) AS webhook ON true
            WHERE users.id = $1 AND banned_at IS NULL";
        let found = Self::find_by_statement(statement(ADDRESSES, [user.into(), team.into()]));
        Ok(found.one(db).await?.unwrap_or_default())
    }

    /// The webhook and its league, unless the operator has withdrawn its host since it was set.
    pub fn webhook(&self, app: &App) -> Option<(LeagueId, Url)> {
        let url = Url::parse(self.webhook.as_deref()?).ok()?;
        if !app.outbound.allows(&url) {
            return None;
        }
        Some((self.league_id?, url))
    }

    /// Whether news may be sent by this channel.
    pub fn may_send_by(&self, app: &App, channel: Channel) -> bool {
        let is_declined = channel == Channel::Email && self.is_unsubscribed;
        self.is_set_up(app, channel) && !is_declined
    }

    fn is_set_up(&self, app: &App, channel: Channel) -> bool {
        match channel {
            Channel::DirectMessage => {
                self.snowflake.is_some() && app.discord.settings.bot_token.is_some()
            }
            Channel::Email => self.email.is_some() && app.mailer.is_some(),
            Channel::LeagueWebhook => self.webhook(app).is_some(),
            Channel::Push => self.has_push_subscription && app.push.is_some(),
        }
    }
}

/// The channels that can reach the user now.
pub async fn open_channels(app: &App, user: UserId) -> Result<Vec<Channel>> {
    let addresses = Addresses::of(&app.db, user, None).await?;
    Ok(Channel::ALL
        .into_iter()
        .filter(|&channel| addresses.is_set_up(app, channel))
        .collect())
}

/// Stops all posts to the webhook until a commissioner sets it again.
pub(crate) async fn mark_webhook_refused(app: &App, league: LeagueId, url: &Url) -> Result<()> {
    tracing::warn!(%league, "Discord refuses a league's webhook");
    league_webhook::Entity::update_many()
        .col_expr(league_webhook::Column::IsRefused, Expr::value(true))
        .filter(league_webhook::Column::LeagueId.eq(league))
        .filter(league_webhook::Column::Url.eq(url.as_str()))
        .exec(&app.db)
        .await?;
    Ok(())
}
