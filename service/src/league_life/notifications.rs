//! Sends a notification on by one channel, with what that channel can show besides its text.

use entity::notification::Channel;

use crate::{
    App, Result,
    games::{self, GameList},
    holdings::teams,
    league_life::discord,
    people::{
        inbox::{self, Extras},
        jobs::SendNotification,
    },
};

/// Sends a notification on by Discord, email or Web Push. News of a turn is not sent once that turn has been taken.
pub async fn send(app: &App, job: SendNotification) -> Result<()> {
    let Some(news) = inbox::find_due(app, &job).await? else {
        return Ok(());
    };
    let game = match news.subject_id().parse() {
        Ok(id) => games::find(app, id).await?,
        Err(_) => None,
    };
    let mut extras = Extras {
        game: game.as_ref().map(games::facts_for_sending),
        ..Extras::default()
    };
    match job.channel {
        Channel::DirectMessage => {
            extras.direct_message = discord::direct_message(app, &news, game.as_ref()).await?;
        }
        Channel::Push => {
            let own = teams::managed_by(app, &[news.user_id]).await?;
            let own: Vec<_> = own.iter().map(|(_, team)| team.id).collect();
            extras.waiting_games = GameList::of_own_teams(&own, true).count(app).await?;
        }
        Channel::Email | Channel::LeagueWebhook => {}
    }
    inbox::send(app, news, job.channel, extras).await
}
