//! A competition's news: streaks, clinches, the title and records.
//!
//! All of it is worked out from the results each time, so a correction takes back what is no longer true.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use domain::competition::honours::Honour;
use entity::{
    competition::{self, Status},
    id::TeamId,
    news::{Column, Entity, Kind, Model},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Result,
    holdings::{cards, news, teams},
    league_life::competitions::{Competition, history},
};

/// A winning streak is news at each multiple of this.
const WINS_OF_A_STREAK: u32 = 5;

pub(super) async fn reconcile(app: &App, competition: &Competition) -> Result<()> {
    let teams = teams::by_ids(app, &competition.row.teams.0).await?;
    let writer = Writer {
        competition,
        names: teams.into_iter().map(|team| (team.id, team.name)).collect(),
        now: app.clock.now(),
    };
    let mut wanted = Vec::new();
    if competition.row.status != Status::Draft {
        wanted.extend(writer.streaks());
        wanted.extend(writer.clinches());
        wanted.extend(writer.title());
        wanted.extend(writer.records(app).await?);
    }

    let stored = || Entity::find().filter(Column::CompetitionId.eq(competition.row.id));
    let is_in = |items: &[Model], item: &Model| items.iter().any(|other| other.key == item.key);
    let before_lock = stored().all(&app.db).await?;
    if before_lock.len() == wanted.len() && wanted.iter().all(|item| is_in(&before_lock, item)) {
        return Ok(());
    }
    let Some(txn) = super::lock_if_unchanged(app, competition).await? else {
        return Ok(());
    };
    let stored = stored().all(&txn).await?;
    let untrue = stored
        .iter()
        .filter(|item| !is_in(&wanted, item))
        .map(|item| item.id);
    Entity::delete_many()
        .filter(Column::Id.eq_any(untrue))
        .exec(&txn)
        .await?;
    wanted.retain(|item| !is_in(&stored, item));
    news::publish(&txn, wanted).await?;
    Ok(txn.commit().await?)
}

/// Writes a competition's news. An item's key holds every fact that its words depend on.
struct Writer<'a> {
    competition: &'a Competition,
    names: HashMap<TeamId, String>,
    now: DateTime<Utc>,
}

impl Writer<'_> {
    fn name(&self, team: TeamId) -> &str {
        self.names.get(&team).map_or("", String::as_str)
    }

    fn item(&self, kind: Kind, team: TeamId, key: String, headline: String, text: String) -> Model {
        let row = &self.competition.row;
        Model {
            competition_id: Some(row.id),
            key: Some(format!("{team} {key}")),
            team_id: Some(team),
            ..news::item(row.league_id, kind, headline, text, self.now)
        }
    }

    fn streaks(&self) -> Vec<Model> {
        let mut wins = HashMap::<TeamId, u32>::new();
        let mut items = Vec::new();
        for fixture in self.competition.schedule() {
            let Some(result) = fixture.result else {
                continue;
            };
            let side = result.winner;
            let winner = fixture.teams()[side];
            let loser = fixture.teams()[side.opponent()];
            wins.remove(&loser);
            let streak = *wins
                .entry(winner)
                .and_modify(|wins| *wins += 1)
                .or_insert(1);
            if streak.is_multiple_of(WINS_OF_A_STREAK) {
                let headline = format!("{streak} wins in a row for {}", self.name(winner));
                let text = format!(
                    "The win over {} made it {streak} straight in {}.",
                    self.name(loser),
                    self.competition.row.name
                );
                items.push(Model {
                    game_id: fixture.game_id,
                    other_team_id: Some(loser),
                    ..self.item(
                        Kind::Streak,
                        winner,
                        format!("streak {streak} {}", fixture.id),
                        headline,
                        text,
                    )
                });
            }
        }
        items
    }

    /// A place in the playoffs is news only where some teams miss them.
    fn clinches(&self) -> Vec<Model> {
        let row = &self.competition.row;
        if !(2..row.teams.0.len()).contains(&row.terms.playoff_teams.into()) {
            return Vec::new();
        }
        let clinched = self
            .competition
            .race()
            .into_iter()
            .filter(|line| line.has_clinched);
        let in_playoffs = if row.seeds.0.is_empty() {
            clinched.map(|line| line.standing.team).collect()
        } else {
            row.seeds.0.clone()
        };
        let item = |team| {
            let headline = format!("A playoff place for {}", self.name(team));
            let text = format!(
                "{} clinched one of the {} places in the playoffs of {}.",
                self.name(team),
                row.terms.playoff_teams,
                row.name
            );
            self.item(Kind::Clinch, team, "clinch".into(), headline, text)
        };
        in_playoffs.into_iter().map(item).collect()
    }

    fn title(&self) -> Option<Model> {
        let row = &self.competition.row;
        let champion = row.champion_id?;
        let headline = format!("The title in {} goes to {}", row.name, self.name(champion));
        let runner_up = self
            .competition
            .bracket()
            .finish()
            .and_then(|order| order.get(1).copied());
        let text = match runner_up {
            Some(other) => format!(
                "{} beat {} in the final.",
                self.name(champion),
                self.name(other)
            ),
            None => format!(
                "{} finished first of {} teams.",
                self.name(champion),
                row.teams.0.len()
            ),
        };
        Some(self.item(Kind::Title, champion, "title".into(), headline, text))
    }

    /// The marks of a finished season that beat those of all the league's earlier ones.
    async fn records(&self, app: &App) -> Result<Vec<Model>> {
        let row = &self.competition.row;
        if row.kind != competition::Kind::Season || row.status != Status::Completed {
            return Ok(Vec::new());
        }
        let earlier = history::records_before(app, row).await?;
        let mut items = Vec::new();
        for won in history::honours(app, row.id).await? {
            let key: &str = won.honour.into();
            if let (Some(counted), Some(&old)) = (what_is_counted(won.honour), earlier.get(key))
                && won.row.value > old
            {
                let player = cards::name_of(&app.db, won.row.card_id).await?;
                let headline = format!(
                    "{player} sets the league record with {} {counted}",
                    won.row.value
                );
                let text = format!(
                    "He did it for {} in {}. The old record was {old}.",
                    self.name(won.row.team_id),
                    row.name
                );
                items.push(Model {
                    card_id: Some(won.row.card_id),
                    ..self.item(Kind::Record, won.row.team_id, key.into(), headline, text)
                });
            }
        }
        let best = self
            .competition
            .standings()
            .into_iter()
            .max_by_key(|line| line.wins);
        if let (Some(best), Some(&old)) = (best, earlier.get(history::TEAM_WINS))
            && f64::from(best.wins) > old
        {
            let headline = format!(
                "A league record of {} wins for {}",
                best.wins,
                self.name(best.team)
            );
            let text = format!("That was in {}. The old record was {old}.", row.name);
            items.push(self.item(
                Kind::Record,
                best.team,
                format!("wins {} {old}", best.wins),
                headline,
                text,
            ));
        }
        Ok(items)
    }
}

/// An award is won by an estimate, and so sets no record.
fn what_is_counted(honour: Honour) -> Option<&'static str> {
    Some(match honour {
        Honour::BestHitter | Honour::BestStarter | Honour::BestReliever => return None,
        Honour::MostHits => "hits",
        Honour::MostHomeRuns => "home runs",
        Honour::MostRunsBattedIn => "runs batted in",
        Honour::MostStolenBases => "stolen bases",
        Honour::MostWins => "wins",
        Honour::MostStrikeouts => "strikeouts",
        Honour::MostSaves => "saves",
    })
}
