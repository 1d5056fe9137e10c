//! What a game's notifications say.

use domain::{
    commentary,
    game::{self as rules, Ending, Event, Side},
};
use entity::{
    fixture::{self, Forfeit},
    game::{Mode, Status, Visibility},
    notification::Kind,
};
use sea_orm::EntityTrait;

use crate::{
    App, Result,
    games::{
        jobs::NotifyOfGame,
        names,
        record::GameRecord,
        storage::{
            self,
            history::{self, EventRange},
        },
    },
    people::{
        inbox::{self, GameFacts},
        jobs::{Notify, Recipient},
    },
};

const SCORING_PLAYS_TOLD: usize = 3;

/// Writes the news for one side from the game as it now stands, and delivers it.
pub async fn notify(app: &App, job: NotifyOfGame) -> Result<()> {
    let NotifyOfGame {
        game,
        kind,
        side,
        serial,
    } = job;
    let Some(record) = storage::find(app, game).await? else {
        return Ok(());
    };
    let Some(team) = record.team(side) else {
        return Ok(());
    };
    let is_to_decide = record
        .decision()
        .is_some_and(|decision| decision.side == side);
    if matches!(kind, Kind::YourTurn | Kind::DeadlineNear) && !is_to_decide {
        return inbox::retract_turn(app, team, game, serial).await;
    }
    let opponent = names::of_side(&app.db, &record, side.opponent()).await?;
    let message = match (kind, record.row.status) {
        (Kind::Challenge, _) => format!("You have a challenge from {opponent}."),
        (Kind::Scheduled, _) => format!("Your scheduled game against {opponent} is open."),
        (Kind::MatchFound, _) if record.row.mode == Mode::Live => {
            format!("You have been matched with {opponent}. The clock is running.")
        }
        (Kind::MatchFound, _) => format!("You have been matched with {opponent}."),
        (Kind::DeadlineNear, _) => format!("Your time against {opponent} is running out."),
        (Kind::YourTurn, _) => {
            format!(
                "It is your turn against {opponent}.{}",
                catch_up(app, &record, side).await?
            )
        }
        (Kind::GameStarted, _) if record.row.mode == Mode::Live => {
            format!("Your live game against {opponent} has started. The clock is running.")
        }
        (Kind::GameStarted, _) => format!("Your game against {opponent} has started."),
        (_, Status::Abandoned) => why_unplayed(app, &record, side, &opponent).await?,
        _ => how_it_ended(&record, side, &opponent),
    };
    let news = Notify {
        to: Recipient::Team(team),
        kind,
        subject: game.to_string(),
        serial,
        message,
    };
    inbox::deliver(app, news).await
}

fn how_it_ended(record: &GameRecord, side: Side, opponent: &str) -> String {
    let result = record.play.as_ref().and_then(|game| game.state().result());
    let verb = if result.is_some_and(|result| result.winner == side) {
        "won"
    } else {
        "lost"
    };
    let is_forfeit = result.is_some_and(|result| result.ending == Ending::Forfeit);
    let how = if is_forfeit { " by forfeit" } else { "" };
    format!("You {verb} against {opponent}{how}.")
}

/// A scheduled game that was never played may have a result all the same.
async fn why_unplayed(
    app: &App,
    record: &GameRecord,
    side: Side,
    opponent: &str,
) -> Result<String> {
    let fixture = match record.row.terms.fixture {
        Some(id) => fixture::Entity::find_by_id(id).one(&app.db).await?,
        None => None,
    };
    let awarded = fixture.filter(|fixture| fixture.game_id.is_none());
    let Some((result, forfeit)) = awarded.and_then(|it| Some((it.result?, it.forfeit))) else {
        return Ok(format!("Your game against {opponent} was called off."));
    };
    let has_won = result.winner == side;
    let reason = match forfeit {
        None | Some(Forfeit::Awarded) => {
            return Ok(format!(
                "Your game against {opponent} will not be played, since a commissioner has set its result."
            ));
        }
        Some(Forfeit::NoDeck) if has_won => "They had no legal deck at the deadline.",
        Some(Forfeit::NoDeck) => "You had no legal deck at the deadline.",
        Some(Forfeit::NoDeckOnEitherSide) => {
            "Neither team had a legal deck at the deadline, so the home team wins."
        }
    };
    let verb = if has_won { "won" } else { "lost" };
    Ok(format!(
        "You {verb} against {opponent} by forfeit. {reason}"
    ))
}

/// Where the game stands, and what has happened since a manager of `side` last answered. It is empty if nothing has.
async fn catch_up(app: &App, record: &GameRecord, side: Side) -> Result<String> {
    let Some(game) = record.in_play() else {
        return Ok(String::new());
    };
    let since_last_answer = EventRange::since(record, record.seat(side).last_answer);
    let rows = history::events(app, &[since_last_answer]).await?.concat();
    let plays = rules::standing(rows.iter().map(|row| &row.event.0))
        .into_iter()
        .filter_map(|event| match event {
            Event::Played(play) => Some(play),
            _ => None,
        });
    let plays: Vec<_> = plays.collect();
    let Some(&last) = plays.last() else {
        return Ok(String::new());
    };
    let scoring: Vec<_> = plays
        .iter()
        .copied()
        .filter(|play| play.runs() > 0)
        .collect();
    let told = if scoring.is_empty() {
        &[last]
    } else {
        &scoring[scoring.len().saturating_sub(SCORING_PLAYS_TOLD)..]
    };
    let told: Vec<_> = told
        .iter()
        .map(|play| commentary::describe_play(play, game.setup()))
        .collect();

    let state = game.state();
    let score = game.state().score();
    let standing = match score.lead(side) {
        1.. => "you lead",
        0 => "tied",
        _ => "you trail",
    };
    let lead_in = if plays.len() == told.len() {
        "Meanwhile".to_owned()
    } else {
        format!("Among {} plays meanwhile", plays.len())
    };
    Ok(format!(
        " {}, {} out, {standing} {}-{}. {lead_in}: {}",
        commentary::half_inning(state.half, state.inning),
        state.outs,
        score[side],
        score[side.opponent()],
        told.join(" "),
    ))
}

/// What the sending of a notification needs to know of its game.
pub(crate) fn facts_for_sending(game: &GameRecord) -> GameFacts {
    let deciding = game.decision().map(|decision| decision.side);
    GameFacts {
        is_public: game.row.visibility == Visibility::Public,
        waits_for: deciding.and_then(|side| game.team(side)),
        opponent: deciding.and_then(|side| game.team(side.opponent())),
    }
}
