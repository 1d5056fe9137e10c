//! Holds a scheduled game to the rest that its pitchers need.

use domain::game::{PerSide, RestRules, Side, Workload};
use entity::{
    game::{self, Seat, Status},
    game_setup::Copies,
    id::CardId,
};
use sea_orm::{ConnectionTrait, EntityTrait};

use super::{scheduled_decks::ScheduledDeck, seating};
use crate::{
    App, Code, Result, UserError,
    games::{record::GameRecord, storage},
    holdings::decks::{CheckedDeck, LineupEdit},
    people::accounts::Viewer,
    platform::sql::statement,
};

/// Who pitched in the side's last games of the same season or tournament, latest first. It is empty for any other game.
pub(crate) async fn recent(
    app: &App,
    db: &impl ConnectionTrait,
    row: &game::Model,
    side: Side,
    rest: RestRules,
) -> Result<Vec<Workload>> {
    let team = PerSide {
        home: Some(row.home_team_id),
        away: row.away_team_id,
    }[side];
    let Some((fixture, team)) = row.terms.fixture.zip(team) else {
        return Ok(Vec::new());
    };
    let latest = "SELECT games.* FROM fixtures JOIN games ON games.id = game_id
        WHERE competition_id = (SELECT competition_id FROM fixtures WHERE id = $1)
            AND $2 IN (fixtures.home_team_id, fixtures.away_team_id) AND status = 'completed'
        ORDER BY ended_at DESC, games.id DESC LIMIT $3";
    let latest = statement(
        latest,
        [
            fixture.into(),
            team.into(),
            (rest.games_remembered() as i64).into(),
        ],
    );
    let games = storage::with_copies_from(
        app,
        db,
        game::Entity::find().from_raw_sql(latest).all(db).await?,
    )
    .await?;
    Ok(games
        .iter()
        .filter_map(|game| Some(game.play.as_ref()?.workload(game.side_of_team(team))))
        .collect())
}

/// Seats the next starter in place of one who is resting. If `edit` has just named that one, it refuses instead.
pub(crate) fn seat_rested_starter(
    seat: &mut Seat,
    deck: CheckedDeck,
    recent: &[Workload],
    edit: &LineupEdit,
) -> Result<()> {
    let roster = deck.to_roster("deckId")?;
    let named = roster.starting_lineup().pitcher;
    let due = deck
        .league()
        .rules
        .rest
        .roster_after(roster, recent)
        .starting_lineup()
        .pitcher;
    if named == due {
        return Ok(());
    }
    if edit.starting_pitcher.is_some() {
        let card = edit.starting_pitcher.and_then(|id| deck.card(id));
        let name = card.map_or("This pitcher", |card| &card.template.card.0.name);
        let message = if deck.league().rules.rest.is_by_workload() {
            format!("{name} has not rested from his last outing, and cannot start this game.")
        } else {
            format!("{name} started a recent game, and must rest for this one.")
        };
        let resting = Code::PitcherResting.at("startingPitcherId", message);
        return Err(UserError {
            card: edit.starting_pitcher,
            ..resting
        }
        .into());
    }
    let starting_pitcher = deck.row.contents.0.cards.get(usize::from(due.0)).copied();
    let next_starter = LineupEdit {
        lineup: None,
        starting_pitcher,
    };
    seating::adjust(seat, deck, &next_starter)?;
    Ok(())
}

/// The decks as they take the field in this game.
pub(crate) async fn copy(
    app: &App,
    row: &game::Model,
    decks: PerSide<&CheckedDeck>,
) -> Result<Copies> {
    let rest = decks.home.league().rules.rest;
    let work = PerSide {
        home: recent(app, &app.db, row, Side::Home, rest).await?,
        away: recent(app, &app.db, row, Side::Away, rest).await?,
    };
    seating::copy_with(decks, |mut setup| {
        setup.rosters =
            PerSide::from_fn(|side| rest.roster_after(setup.rosters[side].clone(), &work[side]));
        setup.counts_workload = rest.is_by_workload() && row.terms.fixture.is_some();
        setup
    })
}

/// The pitchers in the viewer's deck who may not start a game that has yet to start.
pub async fn resting_cards(app: &App, viewer: &Viewer, record: &GameRecord) -> Result<Vec<CardId>> {
    let is_scheduled_lobby = record.is_scheduled() && record.row.status == Status::Pending;
    let side = match record.side_of(viewer) {
        Some(side) if is_scheduled_lobby => side,
        _ => return Ok(Vec::new()),
    };
    let deck = ScheduledDeck::of(app, record, side).await?;
    let Some(deck) = deck.playable() else {
        return Ok(Vec::new());
    };
    let rest = deck.league().rules.rest;
    let recent = recent(app, &app.db, &record.row, side, rest).await?;
    let resting = rest.resting(&deck.to_roster("")?, &recent);
    Ok(resting
        .into_iter()
        .map(|player| deck.row.contents.0.cards[usize::from(player.0)])
        .collect())
}
