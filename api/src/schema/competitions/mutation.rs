//! The mutations by which a commissioner runs a season or tournament.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use domain::game::PerSide;
use entity::fixture::Outcome;
use service::league_life::competitions::{self, Entry, Format, Plan, PlanOptions};

use super::{
    Competition, Fixture,
    terms::{CompetitionRules, Elimination, HomePattern},
};
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id, parse_ids},
        cost,
        games::{GameMode, Side},
    },
};

#[derive(Default)]
pub(in crate::schema) struct CompetitionMutation;

#[Object]
impl CompetitionMutation {
    /// For a commissioner: makes a season with a balanced round-robin schedule, and starts it.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn season_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonCreateInput,
    ) -> Result<SeasonCreatePayload> {
        let entry = Entry {
            league: parse_id(&input.league_id),
            name: input.name,
            teams: parse_ids(&input.team_ids),
            format: Format::Season {
                meetings: input.meetings,
            },
            plan: input.terms.plan(input.playoff_teams),
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.as_deref();
        let made = competitions::create(app, viewer, entry, key).await;
        SeasonCreatePayload::of(made.map(Competition::new))
    }

    /// For a commissioner: starts a DRAFT season, which an import has made.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn season_start(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonStartInput,
    ) -> Result<SeasonStartPayload> {
        let id = parse_id(&input.competition_id);
        let plan = input.terms.plan(input.playoff_teams);
        let result = competitions::start(context.app(), context.signed_in()?, id, plan).await;
        SeasonStartPayload::of(result.map(Competition::new))
    }

    /// For a commissioner: makes a tournament, and starts it. The best seeds get any byes.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn tournament_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TournamentCreateInput,
    ) -> Result<TournamentCreatePayload> {
        let entry = Entry {
            league: parse_id(&input.league_id),
            name: input.name,
            teams: parse_ids(&input.team_ids),
            format: Format::Tournament(input.seeding.into()),
            plan: input.terms.plan(0),
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.as_deref();
        let made = competitions::create(app, viewer, entry, key).await;
        TournamentCreatePayload::of(made.map(Competition::new))
    }

    /// For a commissioner: calls a season or tournament off. Games that have begun go on, and no prize is paid.
    async fn competition_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CompetitionCancelInput,
    ) -> Result<CompetitionCancelPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let competition = parse_id(&input.competition_id);
        let cancelled = competitions::cancel(app, viewer, competition, &input.reason).await;
        CompetitionCancelPayload::of(cancelled.map(Competition::new))
    }

    /// For a commissioner: sets or corrects the result of a fixture that was not played here. For one that was, use `gameResultCorrect`.
    async fn fixture_result_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: FixtureResultSetInput,
    ) -> Result<FixtureResultSetPayload> {
        let outcome = Outcome {
            winner: input.winner.into(),
            runs: PerSide {
                home: input.home_runs,
                away: input.away_runs,
            },
        };
        let viewer = context.signed_in()?;
        let fixture = parse_id(&input.fixture_id);
        let set = if input.is_forfeit {
            competitions::set_forfeit(context.app(), viewer, fixture, outcome, &input.reason).await
        } else {
            competitions::set_result(context.app(), viewer, fixture, outcome, &input.reason).await
        };
        FixtureResultSetPayload::of(set.map(Fixture))
    }

    /// For a commissioner: moves a fixture's deadline.
    async fn fixture_reschedule(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: FixtureRescheduleInput,
    ) -> Result<FixtureReschedulePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let fixture = parse_id(&input.fixture_id);
        let moved = if input.allow_past {
            competitions::reschedule(app, viewer, fixture, input.deadline, &input.reason).await
        } else {
            competitions::reschedule_ahead(app, viewer, fixture, input.deadline, &input.reason)
                .await
        };
        FixtureReschedulePayload::of(moved.map(Fixture))
    }
}

/// How a season or tournament is played.
#[derive(InputObject)]
struct CompetitionTermsInput {
    /// LIVE or ASYNC.
    #[graphql(default_with = "GameMode::Async")]
    mode: GameMode,
    /// When its first games open. Now, if left out or past.
    starts_at: Option<DateTime<Utc>>,
    /// The time for each round of the schedule, and for each game of a series: 1 to 1,440.
    #[graphql(default = 168)]
    hours_per_game: i32,
    /// The length of a series: 1, 3, 5, 7 or 9.
    #[graphql(default = 1)]
    best_of: i32,
    /// That of the final, if it differs.
    final_best_of: Option<i32>,
    /// Coins, by place, the champion's first.
    #[graphql(default)]
    prizes: Vec<i32>,
    /// The length of each round, ending with the final, in place of `bestOf` and `finalBestOf`. Any earlier rounds take the first.
    #[graphql(default)]
    series_lengths: Vec<i32>,
    /// Who is at home in each round, counted in the same way. ALTERNATING if left out.
    #[graphql(default)]
    home_patterns: Vec<HomePattern>,
    /// How many series a team must lose to be out of the bracket.
    #[graphql(default_with = "Elimination::Single")]
    elimination: Elimination,
    /// Rules in place of the league's.
    rules: Option<CompetitionRules>,
}

impl CompetitionTermsInput {
    fn plan(self, playoff_teams: i32) -> Plan {
        Plan {
            mode: self.mode.into(),
            starts_at: self.starts_at,
            hours_a_game: self.hours_per_game,
            playoff_teams,
            best_of: self.best_of,
            final_best_of: self.final_best_of,
            prizes: self.prizes,
            options: PlanOptions {
                series_lengths: self.series_lengths,
                home_patterns: self.home_patterns.into_iter().map(Into::into).collect(),
                hours_a_playoff_game: None,
                elimination: self.elimination.into(),
                own_rules: self.rules.map(Into::into).unwrap_or_default(),
            },
        }
    }
}

/// A new season.
#[derive(InputObject)]
struct SeasonCreateInput {
    /// The league.
    league_id: ID,
    /// Up to 60 characters.
    name: String,
    /// 2 to 64 teams, no two with a manager in common. Their order is the last tie-break.
    team_ids: Vec<ID>,
    /// How often each pair plays.
    #[graphql(default = 2)]
    meetings: i32,
    /// How many reach the playoffs. With 0, the standings name the champion.
    #[graphql(default)]
    playoff_teams: i32,
    /// How it is played.
    terms: CompetitionTermsInput,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// The terms of an imported season.
#[derive(InputObject)]
struct SeasonStartInput {
    /// The season.
    competition_id: ID,
    /// How many reach the playoffs. With 0, the standings name the champion.
    #[graphql(default)]
    playoff_teams: i32,
    /// How it is played. A date from its sheet stays a game's deadline.
    terms: CompetitionTermsInput,
}

/// A new tournament.
#[derive(InputObject)]
struct TournamentCreateInput {
    /// The league.
    league_id: ID,
    /// Up to 60 characters.
    name: String,
    /// 2 to 64 teams, no two with a manager in common.
    team_ids: Vec<ID>,
    /// How they are seeded.
    #[graphql(default_with = "Seeding::Rating")]
    seeding: Seeding,
    /// How it is played.
    terms: CompetitionTermsInput,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// How a tournament's teams are seeded.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "competitions::Seeding")]
enum Seeding {
    /// In the order given, best first.
    AsGiven,
    /// By rating, and then in the order given.
    Rating,
}

/// What to call off.
#[derive(InputObject)]
struct CompetitionCancelInput {
    /// The season or tournament.
    competition_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// The result that is to stand.
#[derive(InputObject)]
struct FixtureResultSetInput {
    /// The fixture.
    fixture_id: ID,
    /// The winner. It may be the side with fewer runs, as after a forfeit.
    winner: Side,
    /// Up to 999.
    home_runs: u16,
    /// Up to 999.
    away_runs: u16,
    /// Whether the loser forfeits, as opposed to a game that was played elsewhere.
    #[graphql(default)]
    is_forfeit: bool,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// A new deadline.
#[derive(InputObject)]
struct FixtureRescheduleInput {
    /// The fixture.
    fixture_id: ID,
    /// A time that is past is refused with DEADLINE_IN_PAST, unless `allowPast` is true.
    deadline: DateTime<Utc>,
    /// Takes a time that is past to mean now, so that the game is played at once.
    #[graphql(default)]
    allow_past: bool,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

payload! {
    /// The result of `seasonCreate`.
    SeasonCreatePayload {
        /// The season.
        competition: Competition,
    }
}

payload! {
    /// The result of `seasonStart`.
    SeasonStartPayload {
        /// The season.
        competition: Competition,
    }
}

payload! {
    /// The result of `tournamentCreate`.
    TournamentCreatePayload {
        /// The tournament.
        competition: Competition,
    }
}

payload! {
    /// The result of `competitionCancel`.
    CompetitionCancelPayload {
        /// The season or tournament.
        competition: Competition,
    }
}

payload! {
    /// The result of `fixtureResultSet`.
    FixtureResultSetPayload {
        /// The fixture.
        fixture: Fixture,
    }
}

payload! {
    /// The result of `fixtureReschedule`.
    FixtureReschedulePayload {
        /// The fixture.
        fixture: Fixture,
    }
}
