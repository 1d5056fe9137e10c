//! Keeps each team's deck, rotation and lineups in step with the players that it owns.

use domain::{
    card::Card,
    deck::{Deck, Holding, LineupEntry},
    franchise::{Arrangement, Preference, RosterFault},
    game::MAX_ROSTER,
};
use entity::{
    deck::{self, Contents},
    id::{CardId, TeamId},
    roster_move::Kind,
    roster_plan::{self, Lineup, Rotation},
    team,
};
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, TransactionTrait};

use super::{Franchise, Phase, Roster, RosterStatus, Transaction};
use crate::{
    App, Code, Error, Result, UserError,
    holdings::{
        cards,
        decks::Verdict,
        teams::{self, profiles},
    },
    people::accounts::Viewer,
    platform::sql,
};

const DECK_NAME: &str = "Active roster";

/// A GM's new active roster.
pub struct RosterEdit {
    pub team: TeamId,
    /// With `None`, the computer chooses all of it.
    pub choice: Option<RosterChoice>,
    /// The version of the deck that was edited, so that a later save is not overwritten unseen.
    pub version: Option<i32>,
}

/// Whoever is not among the `active` cards, and not injured, is in reserve.
pub struct RosterChoice {
    pub active: Vec<CardId>,
    /// The lineup against right-handers. The computer sets one that is left out.
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub lineup_against_left: Option<Vec<LineupEntry<CardId>>>,
    /// If this is empty, it is the active starters.
    pub rotation: Vec<CardId>,
}

/// Sets a team's active roster, rotation and lineups.
pub async fn set_roster(app: &App, viewer: &Viewer, edit: RosterEdit) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let franchise = Franchise::lock_for_gm(app, &txn, viewer, edit.team).await?;
    franchise.require_drafted()?;
    let before = franchise.roster(edit.team).await?;
    if edit.version.is_some() && edit.version != before.deck.as_ref().map(|deck| deck.version) {
        return Err(Code::StaleDeck
            .at("version", "The roster has changed since you opened it.")
            .into());
    }
    match edit.choice {
        Some(choice) => franchise.save_choice(&before, choice).await?,
        None => franchise
            .line_up(&before, None)
            .await?
            .map_err(|fault| franchise.illegal(edit.team, &fault, ""))?,
    }

    for held in franchise.roster(edit.team).await?.players {
        if before
            .player(held.player.id())
            .is_some_and(|old| old.status != held.status)
        {
            let kind = if held.status == RosterStatus::Active {
                Kind::Activated
            } else {
                Kind::Reserved
            };
            franchise
                .list(Transaction::new(kind, edit.team).about(&held))
                .await?;
        }
    }
    let team = teams::get(&txn, edit.team).await?;
    txn.commit().await?;
    Ok(team)
}

impl Franchise<'_> {
    /// The refusal of a move that would leave `team` with this fault.
    pub fn illegal(&self, team: TeamId, fault: &RosterFault, field: &str) -> UserError {
        Code::IllegalRoster.at(
            field,
            format!(
                "{} could not field a legal deck. {fault}",
                self.team_name(team)
            ),
        )
    }

    /// Refuses a move that has left a team with no legal deck, and else brings its deck up to date.
    ///
    /// Until the draft is over, the team need only be able to finish its roster with its picks.
    pub async fn require_legal(&self, team: TeamId, field: &str) -> Result<()> {
        let outcome = if self.year.phase() == Phase::Draft {
            let picks = self.picks_left(team).await?;
            let players = self.roster(team).await?.fit_copies();
            self.weigh(players, move |limits, players, pool| {
                limits.complete(players, pool, picks).map(drop)
            })
            .await?
        } else {
            self.settle(team).await?
        };
        Ok(outcome.map_err(|fault| self.illegal(team, &fault, field))?)
    }

    /// Brings a team's deck up to date after a move, changing as little of what its GM set as it can.
    ///
    /// If its players make no legal roster, the deck holds them all, and its faults say what is wrong.
    pub async fn settle(&self, team: TeamId) -> Result<Result<(), RosterFault>> {
        let mut roster = self.roster(team).await?;
        if self.bring_back_the_fit(&roster).await? {
            roster = self.roster(team).await?;
        }
        let is_autopilot = profiles::get(self.txn, team).await?.is_autopilot;
        let Some(deck) = roster.deck.as_ref().filter(|_| !is_autopilot) else {
            return self.line_up(&roster, None).await;
        };

        // A card that has gone still shows which place in the order its successor takes.
        let named = cards::many(self.txn, deck.contents.0.cards.clone()).await?;
        let printed = |id| Some(&named.iter().find(|card| card.row.id == id)?.template.card.0);
        let preference = deck.contents.0.renamed(printed).map(|deck| Preference {
            deck,
            reserve: roster.plan.reserve.iter().map(String::as_str).collect(),
        });
        self.line_up(&roster, preference.as_ref()).await
    }

    async fn line_up(
        &self,
        roster: &Roster,
        preference: Option<&Preference<'_>>,
    ) -> Result<Result<(), RosterFault>> {
        let mut plan = roster.plan.clone();
        if preference.is_none() {
            plan.rotation.0.clear();
            plan.lineup_against_left = None;
        }
        match self.limits().arrange(&roster.fit(), preference) {
            Ok(best) => self.save_arrangement(roster, &best, plan).await.map(Ok),
            Err(fault) => {
                let fit = roster
                    .players
                    .iter()
                    .filter(|held| held.status != RosterStatus::Injured);
                let cards = fit
                    .map(|held| held.card.row.id)
                    .take(MAX_ROSTER + 1)
                    .collect();
                let deck = Deck::arrange(
                    cards,
                    None,
                    None,
                    self.league.rules.game,
                    holdings_of(roster),
                );
                self.save(roster, deck, plan).await?;
                Ok(Err(fault))
            }
        }
    }

    async fn save_arrangement(
        &self,
        roster: &Roster,
        best: &Arrangement<'_>,
        mut plan: roster_plan::Model,
    ) -> Result<()> {
        let deck = best
            .deck
            .renamed(|card| roster.copy_of(card))
            .ok_or_else(|| Error::missing("a card of a roster"))?;

        let rotation = &mut plan.rotation.0;
        let size = if rotation.is_empty() {
            best.rotation.len()
        } else {
            rotation.len()
        };
        rotation.retain(|starter| deck.cards.contains(starter));
        for starter in best.rotation.iter().filter_map(|card| roster.copy_of(card)) {
            if rotation.len() < size && !rotation.contains(&starter) {
                rotation.push(starter);
            }
        }
        let is_still_legal = |lineup: &Lineup| {
            self.faults(roster, &self.with_lineup(roster, &deck, lineup.0.clone()))
                .is_empty()
        };
        plan.lineup_against_left = plan.lineup_against_left.filter(is_still_legal);
        self.save(roster, deck, plan).await
    }

    async fn save_choice(&self, roster: &Roster, choice: RosterChoice) -> Result<()> {
        let RosterChoice {
            active,
            lineup,
            lineup_against_left,
            mut rotation,
        } = choice;
        let lengths = [
            active.len(),
            rotation.len(),
            lineup.as_ref().map_or(0, Vec::len),
            lineup_against_left.as_ref().map_or(0, Vec::len),
        ];
        if lengths.into_iter().any(|length| length > MAX_ROSTER) {
            return Err(Code::TooManyCards
                .at("activeCardIds", "The roster has far too many cards.")
                .into());
        }
        self.check_lists(roster, &active)?;
        check_rotation(roster, &active, &rotation)?;
        if rotation.is_empty() {
            rotation = active.clone();
            rotation.retain(|&id| roster.printed(id).is_some_and(Card::is_starter));
        }

        let game = self.league.rules.game;
        // Where the pitcher bats, a lineup names its own.
        let starter = rotation
            .first()
            .copied()
            .filter(|_| game.designated_hitter || lineup.is_none());
        let deck = Deck::arrange(active, lineup, starter, game, holdings_of(roster));
        Error::refuse_any(self.faults(roster, &deck))?;
        if let Some(lineup) = &lineup_against_left {
            let faults = self.faults(roster, &self.with_lineup(roster, &deck, lineup.clone()));
            Error::refuse_any(faults).map_err(|error| error.moved_to("lineupAgainstLeft"))?;
        }
        let plan = roster_plan::Model {
            rotation: Rotation(rotation),
            lineup_against_left: lineup_against_left.map(Lineup),
            ..roster.plan.clone()
        };
        self.save(roster, deck, plan).await
    }

    /// Checks that nobody who is active is injured, and that the rest fit in reserve.
    fn check_lists(&self, roster: &Roster, active: &[CardId]) -> Result<(), UserError> {
        for &card in active {
            let held = roster.named(card, "activeCardIds")?;
            if held.status == RosterStatus::Injured {
                let message = format!("{} is on the injured list.", held.player.name());
                return Err(UserError {
                    card: Some(card),
                    ..Code::IllegalRoster.at("activeCardIds", message)
                });
            }
        }
        let in_reserve = roster.fit().len().saturating_sub(active.len());
        let places = self.league.rules.roster.reserve;
        if in_reserve > places.into() {
            let message = format!(
                "This leaves {in_reserve} players in reserve, and there are {places} places."
            );
            return Err(Code::IllegalRoster.at("activeCardIds", message));
        }
        Ok(())
    }

    fn with_lineup(
        &self,
        roster: &Roster,
        deck: &Deck<CardId>,
        lineup: Vec<LineupEntry<CardId>>,
    ) -> Deck<CardId> {
        Deck::arrange(
            deck.cards.clone(),
            Some(lineup),
            None,
            self.league.rules.game,
            holdings_of(roster),
        )
    }

    fn faults(&self, roster: &Roster, deck: &Deck<CardId>) -> Vec<UserError> {
        Verdict::from(deck.validate(&self.league.rules, holdings_of(roster))).errors
    }

    async fn save(
        &self,
        roster: &Roster,
        deck: Deck<CardId>,
        mut plan: roster_plan::Model,
    ) -> Result<()> {
        let is_in_reserve = |held: &&super::RosterPlayer| {
            held.games_out.is_none() && held.cards().all(|card| !deck.cards.contains(&card.row.id))
        };
        plan.reserve = roster
            .players
            .iter()
            .filter(is_in_reserve)
            .map(|held| held.player.id().into())
            .collect();
        self.save_plan(plan).await?;

        let row = match roster.deck.clone() {
            Some(old) => old.revised(Contents(deck), self.now),
            None => deck::Model::new(roster.team, DECK_NAME.into(), Contents(deck), self.now),
        };
        sql::upsert(self.txn, row.into_active_model()).await
    }

    pub async fn save_plan(&self, plan: roster_plan::Model) -> Result<()> {
        sql::upsert(self.txn, plan.into_active_model()).await
    }

    /// Deletes a team's deck, and all that its GM has planned.
    pub async fn forget_lineups(&self, team: TeamId) -> Result<()> {
        deck::Entity::delete_many()
            .filter(deck::Column::TeamId.eq(team))
            .exec(self.txn)
            .await?;
        roster_plan::Entity::delete_by_id(team)
            .exec(self.txn)
            .await?;
        Ok(())
    }
}

fn holdings_of<'a>(roster: &'a Roster) -> impl Fn(CardId) -> Holding<'a> {
    |id| roster.printed(id).map_or(Holding::NotOwned, Holding::Owned)
}

fn check_rotation(
    roster: &Roster,
    active: &[CardId],
    rotation: &[CardId],
) -> Result<(), UserError> {
    for (index, card) in rotation.iter().enumerate() {
        let is_active_pitcher =
            active.contains(card) && roster.printed(*card).is_some_and(Card::is_pitcher);
        if !is_active_pitcher || rotation[..index].contains(card) {
            let message = "A rotation is pitchers of the active roster, each named once.";
            return Err(UserError {
                card: Some(*card),
                ..Code::InvalidStartingPitcher.at(&format!("rotation.{index}"), message)
            });
        }
    }
    Ok(())
}
