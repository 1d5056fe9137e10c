//! Starts a game from where it stood when it was left unfinished somewhere else.

use crate::games::Occasion;
use std::sync::Arc;

use domain::game::{CarryOver, CarryOverFault, PerSide, RosterSlot, Setup, Side};
use entity::{
    admin_entry::Action,
    game::{Mode, Seat, Seats},
    id::{CardId, FixtureId, GameId, TeamId},
};
use sea_orm::{DatabaseTransaction, TransactionTrait};
use serde::Serialize;

use crate::{
    App, Code, Result, UserError,
    games::{
        self, GameRecord,
        lobby::{opening, seating},
    },
    holdings::{
        decks::{self, CheckedDeck, DeckInput, LineupEdit},
        teams,
    },
    league_life::competitions,
    people::accounts::Viewer,
    platform::idempotency::Attempt,
};

#[derive(Serialize)]
pub struct Situation {
    pub so_far: CarryOver,
    pub sides: PerSide<SideInSituation>,
    /// Whose game it is to be.
    pub fixture: Option<FixtureId>,
}

#[derive(Serialize)]
pub struct SideInSituation {
    pub team: TeamId,
    /// In place of the team's usual deck.
    pub cards: Option<Vec<CardId>>,
    /// As it stands now, with the pitcher who is on the mound.
    pub lineup: LineupEdit,
    /// Those who have left the game.
    pub used: Vec<CardId>,
}

/// For a commissioner. It is a public async game, under each team's standing orders.
pub async fn carry_over(
    app: &App,
    viewer: &Viewer,
    situation: Situation,
    key: Option<&str>,
) -> Result<Arc<GameRecord>> {
    let Situation {
        so_far,
        sides,
        fixture,
    } = &situation;
    let by = teams::require_commissioner_over(app, viewer, sides.home.team).await?;
    let txn = app.db.begin().await?;
    let id = GameId::generate();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "gameCarryOver",
        key,
        input: &situation,
    };
    if let Some(first) = attempt.first_result(&txn, &id, app.clock.now()).await? {
        txn.rollback().await?;
        return Ok(Arc::new(games::get(app, first).await?));
    }
    let decks = PerSide {
        home: sides
            .home
            .deck(&txn)
            .await
            .map_err(|error| error.within("home"))?,
        away: sides
            .away
            .deck(&txn)
            .await
            .map_err(|error| error.within("away"))?,
    };
    let league = decks.home.league();
    let teams = PerSide::from_fn(|side| sides[side].team);
    if decks.away.team.league_id != league.id
        || teams.home == teams.away
        || teams::share_a_manager(&txn, &[teams.home, teams.away]).await?
    {
        return Err(Code::InvalidOpponent
            .at(
                "away.teamId",
                "Name two teams of one league, with no manager in common.",
            )
            .into());
    }
    so_far.check(league.rules.game).map_err(refusal)?;

    let copies = seating::copy_with(PerSide::from_fn(|side| &decks[side]), |setup| {
        let rosters = PerSide::from_fn(|side| {
            setup.rosters[side]
                .clone()
                .without(sides[side].used_slots(&decks[side]))
        });
        Setup {
            rosters,
            carry_over: Some(so_far.clone()),
            ..setup
        }
    })?;
    let mut row = opening::blank(app, league, teams.home, Mode::Async);
    let seat = |side: Side| Seat {
        is_ready: true,
        orders: decks[side].team.standing_orders.of(Mode::Async),
        ..Seat::default()
    };
    row.id = id;
    row.away_team_id = Some(teams.away);
    row.seats = Seats(PerSide::from_fn(seat));
    row.terms.fixture = *fixture;
    let record = opening::write(app, &txn, row, Some(copies), Occasion::CarriedOver).await?;
    if let Some(fixture) = *fixture {
        competitions::adopt_game(app, &txn, fixture, id, teams).await?;
    }
    let summary = format!(
        "Carried over {} at {}, in inning {}.",
        decks.away.team.name, decks.home.team.name, so_far.inning
    );
    by.did(app, Action::CarryOverGame, id, summary)
        .in_league(league.id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(games::play_first_decisions(app, record).await)
}

impl SideInSituation {
    async fn deck(&self, txn: &DatabaseTransaction) -> Result<CheckedDeck> {
        let team = teams::present(txn, self.team, "teamId").await?;
        let LineupEdit {
            lineup,
            starting_pitcher,
        } = self.lineup.clone();
        let deck = match self.cards.clone() {
            Some(cards) => {
                decks::unsaved(
                    txn,
                    team,
                    DeckInput {
                        cards,
                        lineup,
                        starting_pitcher,
                    },
                )
                .await?
            }
            None => decks::usual(txn, team.id)
                .await?
                .ok_or_else(|| {
                    let message = format!("{} has no legal deck, so pick its cards.", team.name);
                    Code::InvalidDeck.at("cardIds", message)
                })?
                .with_legal_lineup(self.lineup.clone())?,
        };
        let contents = &deck.row.contents.0;
        let plays = |card| {
            contents.starting_pitcher == Some(card)
                || contents.lineup.iter().any(|entry| entry.card == card)
        };
        let unfit = self
            .used
            .iter()
            .find(|&&card| plays(card) || !contents.cards.contains(&card));
        let Some(&unfit) = unfit else { return Ok(deck) };
        let message = match deck.card(unfit) {
            Some(card) if plays(unfit) => format!(
                "{} cannot have left the game, since he is in the lineup or on the mound.",
                card.template.card.0.name
            ),
            _ => "A card that is said to have left the game is not in the deck.".into(),
        };
        Err(Code::InvalidSituation.at("usedCardIds", message).into())
    }

    fn used_slots<'a>(&'a self, deck: &'a CheckedDeck) -> impl Iterator<Item = RosterSlot> + 'a {
        deck.row
            .contents
            .0
            .cards
            .iter()
            .zip(0..)
            .filter(|(card, _)| self.used.contains(card))
            .map(|(_, slot)| RosterSlot(slot))
    }
}

fn refusal(fault: CarryOverFault) -> UserError {
    let field = match fault {
        CarryOverFault::Inning | CarryOverFault::Over => "inning",
        CarryOverFault::Outs => "outs",
        CarryOverFault::Runners => "runners",
        CarryOverFault::Score(Side::Home) | CarryOverFault::Pitcher(Side::Home) => "home",
        CarryOverFault::Score(Side::Away) | CarryOverFault::Pitcher(Side::Away) => "away",
    };
    Code::InvalidSituation.at(field, fault)
}
