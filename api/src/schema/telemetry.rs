//! The events that front ends report, and the figures that admins see.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::operating::telemetry::{self, ClientEvent, DayOfActivity, EventCount};

use super::{
    context::{RequestContext, parse_id},
    cost,
    list::List,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct TelemetryQuery;

#[Object]
impl TelemetryQuery {
    /// Recent days of the whole server, or of one league. For admins.
    #[graphql(complexity = "cost::league_stats(cost::list(child_complexity))")]
    async fn activity(
        &self,
        context: &Context<'_>,
        #[graphql(
            desc = "Only this league's games and coins, and the users who manage a team in it."
        )]
        league_id: Option<ID>,
        #[graphql(default = 14, desc = "How many, up to 30, with today the last.")] days: i32,
    ) -> Result<Activity> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = league_id.as_ref().map(parse_id);
        let found = telemetry::activity(app, viewer, league, days).await?;
        Ok(Activity {
            time_zone: found.calendar.time_zone(),
            days: found.days.into_iter().map(Into::into).collect(),
            events: found.events.into_iter().map(Into::into).collect(),
        })
    }
}

/// How a server or a league is being used.
#[derive(SimpleObject)]
struct Activity {
    /// Of its days: the league's, or UTC.
    time_zone: &'static str,
    /// Oldest first.
    days: List<ActivityDay>,
    /// The 50 client events that the most users sent in those days.
    events: List<ClientEventCount>,
}

/// One day's figures. Coins are floats, since their sums may pass an `Int`.
#[derive(SimpleObject)]
struct ActivityDay {
    /// The day, as YYYY-MM-DD.
    date: String,
    /// The users who sent a client event, and so none who has opted out.
    active_users: i64,
    /// The accounts that were made.
    new_users: i64,
    /// The games that ended with a winner.
    games_completed: i64,
    /// Those of them that were conceded or forfeited.
    games_given_up: i64,
    /// The games and lobbies that were called off.
    games_abandoned: i64,
    /// The coins that came into play.
    coins_made: f64,
    /// The coins that left it.
    coins_sunk: f64,
}

impl From<DayOfActivity> for ActivityDay {
    fn from(day: DayOfActivity) -> Self {
        Self {
            date: day.date.to_string(),
            active_users: day.active_users,
            new_users: day.new_users,
            games_completed: day.games_completed,
            games_given_up: day.games_given_up,
            games_abandoned: day.games_abandoned,
            coins_made: day.coins_made as f64,
            coins_sunk: day.coins_sunk as f64,
        }
    }
}

/// How often one client event was sent.
#[derive(SimpleObject)]
struct ClientEventCount {
    /// Its name.
    name: String,
    /// Its detail, if it has one.
    detail: Option<String>,
    /// How many times.
    count: i64,
    /// By how many users.
    users: i64,
}

impl From<EventCount> for ClientEventCount {
    fn from(event: EventCount) -> Self {
        Self {
            name: event.name,
            detail: event.detail,
            count: event.count,
            users: event.users,
        }
    }
}

#[derive(Default)]
pub(super) struct TelemetryMutation;

#[Object]
impl TelemetryMutation {
    /// Keeps a batch of a front end's events for 30 days, unless the viewer has opted out.
    async fn client_events_record(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ClientEventsRecordInput,
    ) -> Result<ClientEventsRecordPayload> {
        let events = input
            .events
            .into_iter()
            .map(|ClientEventInput { name, detail }| ClientEvent { name, detail });
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = telemetry::record(app, viewer, events.collect()).await;
        ClientEventsRecordPayload::of(result)
    }

    /// Opts the viewer in or out. Opting out deletes the events that they have sent.
    async fn telemetry_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TelemetrySetInput,
    ) -> Result<TelemetrySetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let set = telemetry::set_sharing(app, viewer, input.is_shared);
        TelemetrySetPayload::of(set.await.map(|()| input.is_shared))
    }
}

/// A batch.
#[derive(InputObject)]
struct ClientEventsRecordInput {
    /// At most 50.
    events: Vec<ClientEventInput>,
}

/// Something that happened in a front end. It is dated when it arrives.
#[derive(InputObject)]
struct ClientEventInput {
    /// Up to 40 lower-case letters, digits and underscores, such as `screen_viewed`.
    name: String,
    /// Up to 100 characters, such as the name of the screen.
    detail: Option<String>,
}

/// The viewer's choice.
#[derive(InputObject)]
struct TelemetrySetInput {
    /// False opts out.
    is_shared: bool,
}

payload! {
    /// The result of `clientEventsRecord`.
    ClientEventsRecordPayload {
        /// How many were kept.
        recorded: u64,
    }
}

payload! {
    /// The result of `telemetrySet`.
    TelemetrySetPayload {
        /// The choice afterwards.
        isShared: bool,
    }
}
