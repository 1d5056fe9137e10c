//! A game's plays and its result in words, with what its season adds to them.

use std::{collections::HashMap, sync::Arc};

use domain::{
    commentary::{self, Recap, Stakes},
    competition::streak_of,
    game::{PerSide, standing_by},
};
use entity::{fixture, game_event, game_result};

use crate::{
    App, Result,
    games::{self, EventRange, GameRecord},
    league_life::{
        competitions::{self, Competition},
        stats,
    },
};

/// A line for each play that stands, by the play's sequence.
pub type Broadcast = HashMap<i32, String>;

/// The broadcast of each game, as far as its record goes.
pub async fn of_games(app: &App, records: &[Arc<GameRecord>]) -> Result<Vec<Arc<Broadcast>>> {
    let kept = &app.league_life.broadcasts;
    let moment = |record: &GameRecord| (record.row.id, record.row.sequence);
    let known: Option<Vec<_>> = records
        .iter()
        .map(|record| kept.get(&moment(record)))
        .collect();
    if let Some(known) = known {
        return Ok(known);
    }
    let broadcasts: Vec<_> = write(app, records)
        .await?
        .into_iter()
        .map(Arc::new)
        .collect();
    for (record, broadcast) in records.iter().zip(&broadcasts) {
        kept.insert(moment(record), broadcast.clone());
    }
    Ok(broadcasts)
}

async fn write(app: &App, records: &[Arc<GameRecord>]) -> Result<Vec<Broadcast>> {
    let ranges: Vec<_> = records
        .iter()
        .map(|record| EventRange::for_scoring(record))
        .collect();
    let histories = games::events(app, &ranges).await?;
    remember_stakes(app, records).await?;

    let tell = |(record, history): (&Arc<GameRecord>, Vec<game_event::Model>)| {
        let Some(game) = &record.play else {
            return Broadcast::new();
        };
        let standing = standing_by(&history, |row| &row.event.0).into_iter();
        let (sequences, plays): (Vec<_>, Vec<_>) = standing
            .filter_map(|row| Some((row.sequence, row.event.0.play()?)))
            .unzip();
        let stakes = app
            .league_life
            .stakes
            .get(&record.row.id)
            .unwrap_or_default();
        sequences
            .into_iter()
            .zip(commentary::broadcast(game.setup(), stakes, &plays))
            .collect()
    };
    Ok(records.iter().zip(histories).map(tell).collect())
}

async fn remember_stakes(app: &App, records: &[Arc<GameRecord>]) -> Result<()> {
    let known = &app.league_life.stakes;
    let unknown = records
        .iter()
        .filter(|record| !known.contains_key(&record.row.id));
    let games: HashMap<_, _> = unknown
        .filter_map(|record| Some((record.row.terms.fixture?, record.row.id)))
        .collect();
    if games.is_empty() {
        return Ok(());
    }
    let fixtures =
        competitions::fixtures_by_ids(app, &Vec::from_iter(games.keys().copied())).await?;
    let ids: Vec<_> = fixtures
        .iter()
        .map(|fixture| fixture.competition_id)
        .collect();
    for row in competitions::by_ids(app, &ids).await? {
        let competition = competitions::whole(app, row).await?;
        for fixture in &competition.fixtures {
            if let Some(&game) = games.get(&fixture.id) {
                known.insert(game, stakes_in(&competition, fixture));
            }
        }
    }
    Ok(())
}

fn stakes_in(competition: &Competition, game: &fixture::Model) -> Stakes {
    let earlier = || {
        competition
            .fixtures
            .iter()
            .take_while(|other| other.id != game.id)
    };
    let played: Vec<_> = earlier().filter_map(fixture::Model::played).collect();
    let bracket = competition.bracket();
    let series = bracket.series().find(|series| {
        competition
            .games_of(series)
            .any(|other| other.id == game.id)
    });
    let can_win_series = |team| {
        let wins = earlier().filter(|other| {
            other.is_playoff && other.round == game.round && other.winner() == Some(team)
        });
        series.is_some_and(|series| {
            series.best_of.games() > 1 && wins.count() == usize::from(series.best_of.games() / 2)
        })
    };
    Stakes {
        streaks: PerSide::from_fn(|side| streak_of(game.teams()[side], &played)),
        can_win_series: PerSide::from_fn(|side| can_win_series(game.teams()[side])),
    }
}

/// A completed game's recap, from the events of `EventRange::for_scoring`. It ends with any correction that stands.
pub fn recap(
    record: &GameRecord,
    history: &[game_event::Model],
    official: Option<&game_result::Model>,
) -> Option<Recap> {
    let game = record.play.as_ref()?;
    let events: Vec<_> = history.iter().map(|row| &row.event.0).collect();
    let mut recap = Recap::of(game.setup(), &events)?;

    let on_the_field = (game.state().result()?.winner, game.state().score());
    if let Some(official) =
        official.filter(|official| (official.winner(), official.score()) != on_the_field)
    {
        let names = PerSide::from_fn(|side| game.setup().rosters[side].name().to_owned());
        let result = stats::result_in_words(&names, official.winner(), official.score());
        recap.headline = format!("Corrected: {result}");
        recap.text = format!(
            "A commissioner corrected the result. On the field, {}",
            recap.text
        );
    }
    Some(recap)
}
