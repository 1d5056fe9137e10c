//! The type of a game.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use domain::game::{self as rules, Event, State};
use service::{
    games::{EventPage, EventRange, GameRecord, RecordedEvent, forecasts},
    platform::paging::{LARGEST_PAGE, PageRequest},
};

use super::{
    box_score::BoxScore,
    decision::Decision,
    details::GameDetails,
    enums::{Alignment, GameMode, GameStatus, GameVisibility, Half, Side},
    events::GameEvent,
    league::GameLeagueFields,
    play::Play,
    play_by_play::PlayByPlayEntry,
    player::{BaseRunner, GamePlayer, Players},
    side::GameSide,
    values::{Dice, GameResult, InningScore, Score, TimeControl, WinProbability},
};
use crate::{
    fault::Result,
    schema::{
        connection::{Connection, TotalCount},
        context::{RequestContext, nullable},
        cost,
        leagues::{GameRules, League},
        list::List,
        loaders::{ResultOf, RewardsOf, find, load},
        pots::GamePots,
        progression::GameReward,
        stats::OfficialResult,
    },
};

const RECENT_PLAYS: u16 = 5;

pub(in crate::schema) struct Game(pub Arc<GameRecord>);

impl Game {
    fn state(&self) -> Option<&State> {
        self.0.play.as_ref().map(rules::Game::state)
    }

    /// Gives the state and the players, while there is still a batter and a pitcher.
    fn in_play(&self) -> Option<(&State, Players)> {
        let game = self.0.in_play()?;
        Some((game.state(), Players::of(&self.0)?))
    }
}

/// A game, as it stood at one moment. A pending game is inning 1, TOP, 0-0, with no decision.
#[Object]
impl Game {
    /// The game's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.row.id.into()
    }

    /// The league of both teams.
    async fn league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(load(context, self.0.row.league_id).await?))
    }

    /// The rules that it began with. Null until it starts.
    async fn rules(&self) -> Option<GameRules> {
        self.0.play.as_ref().map(|game| game.setup().rules.into())
    }

    /// How it is played.
    async fn mode(&self) -> GameMode {
        self.0.row.mode.into()
    }

    /// Who may see it.
    async fn visibility(&self) -> GameVisibility {
        self.0.row.visibility.into()
    }

    /// Where it is in its life.
    async fn status(&self) -> GameStatus {
        self.0.row.status.into()
    }

    /// The number of its last event, or 0. Pass it as `after` to follow on from this state.
    async fn sequence(&self) -> i32 {
        self.0.row.sequence
    }

    /// The side that created the game, and pitches first.
    async fn home(&self) -> GameSide<'_> {
        GameSide {
            game: &self.0,
            side: rules::Side::Home,
        }
    }

    /// The side that bats first.
    async fn away(&self) -> GameSide<'_> {
        GameSide {
            game: &self.0,
            side: rules::Side::Away,
        }
    }

    /// The side that the viewer manages. Null for a spectator.
    async fn viewer_side(&self, context: &Context<'_>) -> Option<Side> {
        self.0.side_of(context.manager_in(&self.0)?).map(Into::into)
    }

    /// The inning being played, or the last one.
    async fn inning(&self) -> u16 {
        self.state().map_or(1, |state| state.inning)
    }

    /// The half being played, or the last one.
    async fn half(&self) -> Half {
        self.state().map_or(Half::Top, |state| state.half.into())
    }

    /// The outs in this half. It is 3 only in a game that ended on an out.
    async fn outs(&self) -> u8 {
        self.state().map_or(0, |state| state.outs)
    }

    /// The runs of each side.
    async fn score(&self) -> Score {
        self.state().map(State::score).unwrap_or_default().into()
    }

    /// The runs of each inning that has begun.
    async fn line_score(&self) -> List<InningScore> {
        let Some(teams) = self.state().map(|state| &state.teams) else {
            return List::empty();
        };
        let innings = teams.away.runs_by_inning.iter().enumerate();
        innings
            .map(|(index, &away)| InningScore {
                inning: index + 1,
                away,
                home: teams.home.runs_by_inning.get(index).copied(),
            })
            .collect()
    }

    /// The men on base, lead runner first.
    async fn runners(&self) -> List<BaseRunner> {
        let (Some(state), Some(players)) = (self.state(), Players::of(&self.0)) else {
            return List::empty();
        };
        players.runners(state.batting(), state.bases)
    }

    /// The man at the plate, who stays the batter until his play is settled. Null unless the game is in play.
    async fn batter(&self) -> Option<GamePlayer> {
        let (state, players) = self.in_play()?;
        Some(players.get(state.batting(), state.batter()))
    }

    /// The man on the mound. Null unless the game is in play, and while a side has yet to name one.
    async fn pitcher(&self) -> Option<GamePlayer> {
        let (state, players) = self.in_play()?;
        let side = state.fielding();
        Some(players.get(side, state.teams[side].lineup.on_mound()?))
    }

    /// Where the defence stands. Null until it has decided.
    async fn alignment(&self) -> Option<Alignment> {
        self.state()?.chosen_alignment().map(Into::into)
    }

    /// What the game is waiting for. Null unless it is in play.
    async fn decision(&self) -> Option<Decision<'_>> {
        Decision::of(&self.0)
    }

    /// Each side's chance, from the cards in the game. Null until it starts, if it was abandoned, and while a ranked game hides its advice.
    #[graphql(complexity = "cost::forecast(child_complexity)")]
    async fn win_probability(&self, context: &Context<'_>) -> Option<Result<WinProbability>> {
        let found = forecasts::chance_now(context.app(), &self.0).await;
        nullable(found, WinProbability::of_home)
    }

    #[graphql(flatten)]
    async fn details(&self) -> GameDetails<'_> {
        GameDetails(&self.0)
    }

    #[graphql(flatten)]
    async fn league_fields(&self) -> GameLeagueFields<'_> {
        GameLeagueFields(&self.0)
    }

    #[graphql(flatten)]
    async fn game_pots(&self) -> GamePots<'_> {
        GamePots(&self.0)
    }

    #[graphql(flatten)]
    async fn site_fields(&self) -> super::site::GameSite<'_> {
        super::site::GameSite(&self.0)
    }

    /// Who won, and how. Null unless the game is COMPLETED.
    async fn result(&self) -> Option<GameResult> {
        self.state()?.result().map(Into::into)
    }

    /// The result that counts, with any correction. Null until a moment after the game is completed.
    async fn official_result(&self, context: &Context<'_>) -> Option<Result<OfficialResult>> {
        // Only a completed game has one, so no other is looked up.
        self.state()?.result()?;
        nullable(find(context, ResultOf(self.0.row.id)).await, Into::into)
    }

    /// The time allowed. Null for a game without a clock.
    async fn clock(&self) -> Option<TimeControl> {
        let clock = self.0.row.clock.as_ref()?;
        Some(clock.0.control().into())
    }

    /// What is needed to check the dice.
    async fn dice(&self) -> Dice {
        let nonce = |side| self.0.seat(side).nonce.as_str().to_owned();
        Dice {
            commitment: self.0.commitment(),
            seed: self.0.revealed_seed(),
            home_nonce: nonce(rules::Side::Home),
            away_nonce: nonce(rules::Side::Away),
        }
    }

    /// The latest plays, oldest first.
    #[graphql(
        complexity = "cost::page(Some(last.unwrap_or(RECENT_PLAYS).into()), child_complexity)"
    )]
    async fn recent_plays(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many: 5 if left out, and at most 100.")] last: Option<u16>,
    ) -> Result<List<Play>> {
        let count = last.unwrap_or(RECENT_PLAYS).min(LARGEST_PAGE);
        let rows = load(context, EventRange::last_plays(&self.0, count)).await?;
        let plays = rows.into_iter().filter_map(|row| match row.event.0 {
            Event::Played(play) => Some(Play {
                sequence: row.sequence,
                play,
                players: Players::of(&self.0)?,
                game: self.0.clone(),
            }),
            _ => None,
        });
        Ok(plays.collect())
    }

    /// Its record, oldest first. A cursor here is an event's sequence number.
    #[graphql(complexity = "cost::page(first.or(last), child_complexity)")]
    async fn events(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<GameEvent>> {
        let page = EventPage::new(
            &self.0,
            PageRequest::from_either_end(first, after, last, before)?,
        )?;
        let rows = load(context, page.range).await?;
        let events = rows.into_iter().map(|row| RecordedEvent {
            game: self.0.clone(),
            row,
        });
        let total = self.0.row.sequence.unsigned_abs().into();
        let page = page.of(events).map(GameEvent::from);
        Ok(Connection::new(page, TotalCount::known(total)))
    }

    /// Its plays so far, oldest first, each with its decisions and dice. A cursor here is a play's sequence number.
    #[graphql(complexity = "cost::read(cost::page(first.or(last), child_complexity))")]
    async fn play_by_play(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<PlayByPlayEntry>> {
        let request = PageRequest::from_either_end(first, after, last, before)?;
        let rows = load(context, EventRange::all(&self.0)).await?;
        PlayByPlayEntry::page(&self.0, &rows, &request)
    }

    /// Every player's line so far. Null until the game starts.
    #[graphql(complexity = "cost::box_score(child_complexity)")]
    async fn box_score(&self, context: &Context<'_>) -> Option<Result<BoxScore>> {
        let players = Players::of(&self.0)?;
        let rows = load(context, EventRange::for_scoring(&self.0)).await;
        Some(rows.map(|rows| BoxScore::new(&players, rows.iter().map(|row| &row.event.0))))
    }

    /// What each side with a team got. Empty until the game is completed and paid, a moment later.
    async fn rewards(&self, context: &Context<'_>) -> Result<List<GameReward>> {
        let rows = load(context, RewardsOf(self.0.row.id)).await?;
        Ok(GameReward::list(&self.0, &rows))
    }

    /// The server's time, to count down to a deadline by.
    async fn server_time(&self, context: &Context<'_>) -> DateTime<Utc> {
        context.app().clock.now()
    }

    /// When it was created.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.row.created_at
    }

    /// When it started. Null until then.
    async fn started_at(&self) -> Option<DateTime<Utc>> {
        self.0.row.started_at
    }

    /// When it ended. Null until then.
    async fn ended_at(&self) -> Option<DateTime<Utc>> {
        self.0.row.ended_at
    }
}
