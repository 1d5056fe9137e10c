//! What a game's notifications say.

use domain::{
    commentary,
    game::{self as rules, Event, Side},
};
use entity::{
    game::{Mode, Status},
    notification::Kind,
    team,
};
use sea_orm::EntityTrait;

use super::{EventRange, GameRecord};
use crate::{
    App, Result,
    inbox::{self, Recipient},
    queue::{Notify, NotifyOfGame},
};

const SCORING_PLAYS_TOLD: usize = 3;

pub async fn notify(
    app: &App,
    NotifyOfGame { game, kind, side, serial }: NotifyOfGame,
) -> Result<()> {
    let Some(record) = super::find(app, game).await? else { return Ok(()) };
    let Some(team) = record.team(side) else { return Ok(()) };
    let is_to_decide = record.decision().is_some_and(|decision| decision.side == side);
    if matches!(kind, Kind::YourTurn | Kind::DeadlineNear) && !is_to_decide {
        return inbox::retract_turn(app, team, game, serial).await;
    }
    let opponent = team::Entity::find_by_id(record.team(side.opponent()).unwrap_or_default());
    let nobody = if record.row.mode == Mode::VsAi { "the computer" } else { "an open seat" };
    let opponent = opponent.one(&app.db).await?.map_or(nobody.into(), |team| team.name);
    let result = record.play.as_ref().and_then(|game| game.state().result());
    let message = match (kind, record.row.status) {
        (Kind::Challenge, _) => format!("You have a challenge from {opponent}."),
        (Kind::Scheduled, _) => format!("Your scheduled game against {opponent} is open."),
        (Kind::MatchFound, _) => format!("You have been matched with {opponent}."),
        (Kind::DeadlineNear, _) => format!("Your time against {opponent} is running out."),
        (Kind::YourTurn, _) => {
            format!("It is your turn against {opponent}.{}", catch_up(app, &record, side).await?)
        }
        (_, Status::Abandoned) => format!("Your game against {opponent} was called off."),
        _ if result.is_some_and(|result| result.winner == side) => {
            format!("You won against {opponent}.")
        }
        _ => format!("You lost against {opponent}."),
    };
    inbox::deliver(
        app,
        Notify { to: Recipient::Team(team), kind, subject: game.to_string(), serial, message },
    )
    .await
}

/// Where the game stands, and what has happened since a manager of `side` last answered. Empty if nothing has.
async fn catch_up(app: &App, record: &GameRecord, side: Side) -> Result<String> {
    let Some(game) = record.in_play() else { return Ok(String::new()) };
    let rows = super::events(app, &[EventRange::since(record, record.seat(side).last_answer)])
        .await?
        .concat();
    let plays =
        rules::standing(rows.iter().map(|row| &row.event.0)).into_iter().filter_map(|event| {
            match event {
                Event::Played(play) => Some(play),
                _ => None,
            }
        });
    let plays: Vec<_> = plays.collect();
    let Some(&last) = plays.last() else { return Ok(String::new()) };
    let scoring: Vec<_> = plays.iter().copied().filter(|play| play.runs() > 0).collect();
    let told = if scoring.is_empty() {
        &[last]
    } else {
        &scoring[scoring.len().saturating_sub(SCORING_PLAYS_TOLD)..]
    };
    let told: Vec<_> =
        told.iter().map(|play| commentary::describe_play(play, game.setup())).collect();

    let (state, score) = (game.state(), game.state().score());
    let standing = match score.lead(side) {
        1.. => "you lead",
        0 => "tied",
        _ => "you trail",
    };
    Ok(format!(
        " {}, {} out, {standing} {}-{}. {}: {}",
        commentary::half_inning(state.half, state.inning),
        state.outs,
        score[side],
        score[side.opponent()],
        if plays.len() == told.len() {
            "Meanwhile".into()
        } else {
            format!("Among {} plays meanwhile", plays.len())
        },
        told.join(" "),
    ))
}
