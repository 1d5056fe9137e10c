//! Starts a game from where it stood when it was left unfinished somewhere else.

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
        self, GameRecord, Occasion,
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

/// A game as it stood when it was left.
#[derive(Serialize)]
pub struct Situation {
    pub so_far: CarryOver,
    pub sides: PerSide<SideInSituation>,
    /// The fixture that this game is to decide, if any.
    pub fixture: Option<FixtureId>,
}

/// One team's part in a [`Situation`].
#[derive(Serialize)]
pub struct SideInSituation {
    pub team: TeamId,
    /// The cards to play with, in place of the team's usual deck.
    pub cards: Option<Vec<CardId>>,
    /// The lineup as it stands now, with the pitcher who is on the mound.
    pub lineup: LineupEdit,
    /// The players who have left the game.
    pub used: Vec<CardId>,
}

/// Starts the game, as a commissioner. It is a public async game, under each team's standing orders.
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
    let decks = situation.decks(&txn).await?;
    let league = decks.home.league();
    let teams = PerSide::from_fn(|side| sides[side].team);
    so_far.check(league.rules.game).map_err(refusal)?;

    let copies = seating::copy_with(PerSide::from_fn(|side| &decks[side]), |setup| {
        situation.apply(setup, &decks)
    })?;
    let seat = |side: Side| Seat {
        is_ready: true,
        orders: decks[side].team.standing_orders.of(Mode::Async),
        ..Seat::default()
    };
    let mut row = opening::blank(app, league, teams.home, Mode::Async);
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
    by.log_entry(app, Action::CarryOverGame, id, summary)
        .in_league(league.id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(games::play_first_decisions(app, record).await)
}

impl Situation {
    /// Both sides' decks, if they are legal and their teams may meet.
    async fn decks(&self, txn: &DatabaseTransaction) -> Result<PerSide<CheckedDeck>> {
        let PerSide { home, away } = &self.sides;
        let decks = PerSide {
            home: home.deck(txn).await.map_err(|error| error.within("home"))?,
            away: away.deck(txn).await.map_err(|error| error.within("away"))?,
        };
        if decks.away.team.league_id != decks.home.league().id
            || home.team == away.team
            || teams::share_a_manager(txn, &[home.team, away.team]).await?
        {
            let message = "Name two teams of one league, with no manager in common.";
            return Err(Code::InvalidOpponent.at("away.teamId", message).into());
        }
        Ok(decks)
    }

    /// Turns the setup of a new game into one that starts from this situation.
    fn apply(&self, setup: Setup, decks: &PerSide<CheckedDeck>) -> Setup {
        let rosters = PerSide::from_fn(|side| {
            let used = self.sides[side].used_slots(&decks[side]);
            setup.rosters[side].clone().without(used)
        });
        Setup {
            rosters,
            carry_over: Some(self.so_far.clone()),
            ..setup
        }
    }
}

impl SideInSituation {
    async fn deck(&self, txn: &DatabaseTransaction) -> Result<CheckedDeck> {
        let team = teams::present(txn, self.team, "teamId").await?;
        let edit = self.lineup.clone();
        let deck = if let Some(cards) = self.cards.clone() {
            let input = DeckInput {
                cards,
                lineup: edit.lineup,
                starting_pitcher: edit.starting_pitcher,
            };
            decks::unsaved(txn, team, input).await?
        } else if let Some(usual) = decks::usual(txn, team.id).await? {
            usual.with_legal_lineup(edit)?
        } else {
            let message = format!("{} has no legal deck, so pick its cards.", team.name);
            return Err(Code::InvalidDeck.at("cardIds", message).into());
        };
        self.check_used(&deck)?;
        Ok(deck)
    }

    /// A player who has left the game must be in the deck, and not on the field.
    fn check_used(&self, deck: &CheckedDeck) -> Result<()> {
        let contents = &deck.row.contents.0;
        for &used in &self.used {
            let is_playing = contents.starting_pitcher == Some(used)
                || contents.lineup.iter().any(|entry| entry.card == used);
            if !is_playing && contents.cards.contains(&used) {
                continue;
            }
            let message = match deck.card(used) {
                Some(card) if is_playing => format!(
                    "{} cannot have left the game, since he is in the lineup or on the mound.",
                    card.template.card.0.name
                ),
                _ => "A card that is said to have left the game is not in the deck.".into(),
            };
            return Err(Code::InvalidSituation.at("usedCardIds", message).into());
        }
        Ok(())
    }

    fn used_slots<'a>(&'a self, deck: &'a CheckedDeck) -> impl Iterator<Item = RosterSlot> + 'a {
        let cards = &deck.row.contents.0.cards;
        cards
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
