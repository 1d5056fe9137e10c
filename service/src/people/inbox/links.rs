//! Where a notification leads.

use entity::{
    id::GameId,
    notification::{Kind, Model},
};
use url::Url;

use crate::App;

/// The page of the front end that shows the notification's subject.
pub fn link(app: &App, news: &Model) -> Url {
    let section = match news.kind {
        Kind::YourTurn
        | Kind::Challenge
        | Kind::GameOver
        | Kind::GameStarted
        | Kind::DeadlineNear
        | Kind::MatchFound
        | Kind::Scheduled
        | Kind::StakesSettled => "games",
        Kind::ResultCorrected => {
            // A fixture can be given a result though no game was played for it.
            let is_about_a_game = news.subject_id().parse::<GameId>().is_ok();
            if is_about_a_game {
                "games"
            } else {
                "competitions"
            }
        }
        Kind::Title | Kind::Prize => "competitions",
        Kind::DeckAtRisk | Kind::DeckMended => "decks",
        Kind::Invitation
        | Kind::ManagerChanged
        | Kind::Grant
        | Kind::CardMoved
        | Kind::TeamChanged => "teams",
        Kind::DraftTurn => "drafts",
        Kind::RosterChanged => "rosters",
        Kind::Dispute => "disputes",
        Kind::Sale | Kind::ListingExpired => "listings",
        Kind::TradeOffer | Kind::TradeApproval => "trades",
        Kind::WeeklyHand => return app.site.page("feats"),
        Kind::LeagueInvitation => return app.site.page("leagues"),
        Kind::LevelUp | Kind::Achievement => return app.site.page("profile"),
    };
    app.site.page(&format!("{section}/{}", news.subject_id()))
}
