//! What the teams of a season or tournament are told of its results, deadlines and honours.

use chrono::{DateTime, Utc};
use domain::game::{PerSide, Side};
use entity::{
    fixture,
    id::{NotificationId, TeamId},
    notification::{Kind, subject_with_topic},
};
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use super::Competition;
use crate::{
    Result,
    holdings::teams,
    people::jobs::{Notify, Recipient},
    platform::queue,
};

pub(super) async fn team_names(
    db: &impl ConnectionTrait,
    fixture: &fixture::Model,
) -> Result<PerSide<String>> {
    Ok(PerSide {
        home: teams::get(db, fixture.home_team_id).await?.name,
        away: teams::get(db, fixture.away_team_id).await?.name,
    })
}

pub(super) fn time_in_words(time: DateTime<Utc>) -> String {
    time.format("%F %R UTC").to_string()
}

/// Each piece of news stands alone, and replaces none that came before it.
async fn tell(
    txn: &DatabaseTransaction,
    team: TeamId,
    kind: Kind,
    about: impl std::fmt::Display,
    message: String,
) -> Result<()> {
    let subject = subject_with_topic(about, NotificationId::generate());
    let news = Notify {
        to: Recipient::Team(team),
        kind,
        subject,
        serial: 0,
        message,
    };
    queue::enqueue(txn, news).await
}

impl Competition {
    /// Tells both teams of a result that a commissioner has set, which `result` has in words.
    pub(super) async fn tell_of_set_result(
        &self,
        txn: &DatabaseTransaction,
        fixture: &fixture::Model,
        result: &str,
    ) -> Result<()> {
        let message = format!(
            "A commissioner set a result in {}: {result}.",
            self.row.name
        );
        for side in Side::BOTH {
            let team = fixture.teams()[side];
            let message = message.clone();
            tell(txn, team, Kind::ResultCorrected, self.row.id, message).await?;
        }
        Ok(())
    }

    /// A fixture whose game is not open yet is announced when it opens.
    pub(super) async fn tell_of_new_deadline(
        &self,
        txn: &DatabaseTransaction,
        fixture: &fixture::Model,
        names: &PerSide<String>,
    ) -> Result<()> {
        let (Some(game), Some(deadline)) = (fixture.game_id, fixture.deadline) else {
            return Ok(());
        };
        for side in Side::BOTH {
            let message = format!(
                "A commissioner moved the deadline of your game against {} to {}.",
                names[side.opponent()],
                time_in_words(deadline)
            );
            tell(txn, fixture.teams()[side], Kind::Scheduled, game, message).await?;
        }
        Ok(())
    }

    /// Tells a new champion of its title. `former` held the title until a result was corrected.
    pub(super) async fn tell_of_title(
        &self,
        txn: &DatabaseTransaction,
        former: Option<TeamId>,
    ) -> Result<()> {
        let Some(champion) = self.row.champion_id else {
            return Ok(());
        };
        if former == Some(champion) {
            return Ok(());
        }
        let winner = teams::get(txn, champion).await?.name;
        let title = &self.row.name;
        let message = format!("Your team {winner} won {title}.");
        tell(txn, champion, Kind::Title, self.row.id, message).await?;
        if let Some(former) = former {
            let message =
                format!("After a corrected result, the title in {title} goes to {winner}.");
            tell(txn, former, Kind::ResultCorrected, self.row.id, message).await?;
        }
        Ok(())
    }

    /// Tells a team of its prize. `place` counts from 1.
    pub(super) async fn tell_of_prize(
        &self,
        txn: &DatabaseTransaction,
        team: TeamId,
        place: usize,
        coins: i32,
    ) -> Result<()> {
        let message = format!(
            "{} finished in place {place} of {} in {}, and won {coins} {}.",
            teams::get(txn, team).await?.name,
            self.row.teams.0.len(),
            self.row.name,
            if coins == 1 { "coin" } else { "coins" },
        );
        tell(txn, team, Kind::Prize, self.row.id, message).await
    }
}
