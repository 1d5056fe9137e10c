//! Holds a scheduled game to the rest that its pitchers need.

use domain::{
    card::Hand,
    game::{PerSide, RestRules, RosterSlot, Side, Workload},
};
use entity::{
    game::{self, Seat, Status},
    game_setup::Copies,
    id::{CardId, FixtureId, TeamId},
    roster_plan,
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
    recent_in_competition(app, db, fixture, team, rest).await
}

/// The same for a team, in the season or tournament that has this fixture.
pub(crate) async fn recent_in_competition(
    app: &App,
    db: &impl ConnectionTrait,
    fixture: FixtureId,
    team: TeamId,
    rest: RestRules,
) -> Result<Vec<Workload>> {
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
    // A franchise's rotation names its starter when the game begins.
    if deck.league().rules.is_franchise() && edit.starting_pitcher.is_none() {
        return Ok(());
    }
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

/// The deck with the starter whose turn it is in its GM's rotation, if it has one.
pub(crate) fn with_next_starter(
    deck: CheckedDeck,
    plan: Option<&roster_plan::Model>,
    recent: &[Workload],
) -> CheckedDeck {
    let (Some(plan), Ok(roster)) = (plan, deck.to_roster("")) else {
        return deck;
    };
    let cards = &deck.row.contents.0.cards;
    let rotation = slots_in_rotation(&deck, plan);
    let next = deck
        .league()
        .rules
        .rest
        .next_in_rotation(&roster, &rotation, recent);
    let starting_pitcher = next.map(|slot| cards[usize::from(slot.0)]);
    deck.with_lineup(LineupEdit {
        lineup: None,
        starting_pitcher,
    })
}

/// The starters of a GM's rotation who are in the deck, in their order.
pub(crate) fn slots_in_rotation(deck: &CheckedDeck, plan: &roster_plan::Model) -> Vec<RosterSlot> {
    let slot_of = |starter: &CardId| {
        let mut cards = (0..).map(RosterSlot).zip(&deck.row.contents.0.cards);
        cards
            .find(|(_, card)| *card == starter)
            .map(|(slot, _)| slot)
    };
    plan.rotation.0.iter().filter_map(slot_of).collect()
}

/// The deck with its GM's lineup against left-handers, if it has one and the opponent starts one.
pub(crate) fn with_lineup_against(
    deck: CheckedDeck,
    plan: Option<&roster_plan::Model>,
    opponent: &CheckedDeck,
) -> CheckedDeck {
    let opposing_starter = opponent
        .row
        .contents
        .0
        .starting_pitcher
        .and_then(|id| opponent.card(id));
    let faces_left_hander =
        opposing_starter.is_some_and(|card| card.template.card.0.hand == Hand::Left);
    let Some(lineup) = plan
        .and_then(|plan| plan.lineup_against_left.clone())
        .filter(|_| faces_left_hander)
    else {
        return deck;
    };
    // Where the pitcher bats, a lineup brings its own, so today's is named again.
    let own_starter = LineupEdit {
        lineup: None,
        starting_pitcher: deck.row.contents.0.starting_pitcher,
    };
    let platoon = LineupEdit {
        lineup: Some(lineup.0),
        starting_pitcher: None,
    };
    let changed = deck.clone().with_lineup(platoon).with_lineup(own_starter);
    if changed.is_valid() { changed } else { deck }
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
    copy_after(decks, PerSide::from_fn(|side| work[side].as_slice()))
}

/// The decks as they take the field in a scheduled game, after each side's recent `work`.
pub(crate) fn copy_after(
    decks: PerSide<&CheckedDeck>,
    work: PerSide<&[Workload]>,
) -> Result<Copies> {
    let rest = decks.home.league().rules.rest;
    seating::copy_with(decks, |mut setup| {
        setup.rosters =
            PerSide::from_fn(|side| rest.roster_after(setup.rosters[side].clone(), work[side]));
        setup.counts_workload = rest.is_by_workload();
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
