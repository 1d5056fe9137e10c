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

pub(super) fn written(time: DateTime<Utc>) -> String {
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
    queue::enqueue(
        txn,
        Notify {
            to: Recipient::Team(team),
            kind,
            subject,
            serial: 0,
            message,
        },
    )
    .await
}

impl Competition {
    /// `result` is in words.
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
            tell(
                txn,
                team,
                Kind::ResultCorrected,
                self.row.id,
                message.clone(),
            )
            .await?;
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
        let Some((game, deadline)) = fixture.game_id.zip(fixture.deadline) else {
            return Ok(());
        };
        for side in Side::BOTH {
            let message = format!(
                "A commissioner moved the deadline of your game against {} to {}.",
                names[side.opponent()],
                written(deadline)
            );
            tell(txn, fixture.teams()[side], Kind::Scheduled, game, message).await?;
        }
        Ok(())
    }

    /// `former` held the title until a result was corrected.
    pub(super) async fn tell_of_title(
        &self,
        txn: &DatabaseTransaction,
        former: Option<TeamId>,
    ) -> Result<()> {
        let Some(champion) = self.row.champion_id.filter(|&team| Some(team) != former) else {
            return Ok(());
        };
        let winner = teams::get(txn, champion).await?.name;
        let title = &self.row.name;
        tell(
            txn,
            champion,
            Kind::Title,
            self.row.id,
            format!("Your team {winner} won {title}."),
        )
        .await?;
        if let Some(former) = former {
            let message =
                format!("After a corrected result, the title in {title} goes to {winner}.");
            tell(txn, former, Kind::ResultCorrected, self.row.id, message).await?;
        }
        Ok(())
    }

    /// `place` counts from 1.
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
