//! A game as a message: the score, the situation, the latest plays, and a button for each option.

use domain::{
    card::Card,
    commentary,
    game::{Advantage, Choice, DecisionKind, Ending, Game, Side},
};
use entity::{
    game::{Mode, Status},
    game_result,
};
use formats::card_picture::main_rating;
use url::Url;

use super::{Press, deadline_in_words, recent_plays};
use crate::{
    App, Result,
    games::{self, EventRange, GameRecord},
    league_life::stats,
    people::accounts::Viewer,
    platform::discord::{Button, Emphasis, LONGEST_MESSAGE, Readers, RichText, escape, fit_lines},
};

const ROOM_FOR_ODDS: usize = 500;
/// A line may yet be put above the message.
const ROOM_FOR_A_HEADING: usize = 300;

/// The game as one of its managers sees it, with what has happened since their side last answered.
///
/// A message that a whole channel reads has the buttons of whichever side is to act, so that both can play on it.
pub(super) async fn for_manager(
    app: &App,
    viewer: &Viewer,
    record: &GameRecord,
    readers: Readers,
) -> Result<RichText> {
    let own_side = record.side_of(viewer);
    let has_buttons = |side| readers == Readers::Channel || own_side == Some(side);
    let (content, mut buttons) = match &record.play {
        None => lobby(app, record, record.waiting_sides().any(has_buttons)).await?,
        Some(game) => {
            let since = own_side.map_or(0, |side| record.seat(side).last_answer);
            let (question, buttons) = question(record, game, has_buttons);
            let heading = heading(app, record, game).await?;
            let used = heading.chars().count() + question.chars().count() + ROOM_FOR_A_HEADING;
            let room = LONGEST_MESSAGE.saturating_sub(used);
            let plays =
                recent_plays::quoted(app, game, EventRange::since(record, since), room).await?;
            (lines([heading, plays, question]), buttons)
        }
    };
    if buttons.is_empty() && !record.is_over() {
        buttons.push(Press::ShowGame(record.row.id).button("Refresh", Emphasis::Plain));
    }
    let message = RichText {
        buttons,
        picture: record.in_play().and_then(|game| card_to_read(app, game)),
        ..RichText::new(content)
    };
    Ok(message.with_link("Open the game", record.url_for(&app.site, None)))
}

/// The game as a league's channel of scores shows it.
pub(super) async fn for_spectators(
    app: &App,
    record: &GameRecord,
    game: &Game,
) -> Result<RichText> {
    let last = EventRange::last_plays(record, 1);
    let last_play = recent_plays::quoted(app, game, last, LONGEST_MESSAGE).await?;
    let content = lines([heading(app, record, game).await?, last_play]);
    let label = if record.is_over() {
        "Box score"
    } else {
        "Watch"
    };
    Ok(RichText::new(content).with_link(label, record.url_for(&app.site, None)))
}

/// The image that a pending result is to be read off, if the pitch has said whose it is.
fn card_to_read(app: &App, game: &Game) -> Option<Url> {
    let card = match game.selection()?.card? {
        Advantage::Batter => game.batter_card(),
        Advantage::Pitcher => game.pitcher_card(),
    };
    app.image_hosts.show(card.image.as_ref())?.parse().ok()
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join("\n")
}

fn team_name(game: &Game, side: Side) -> String {
    escape(game.setup().rosters[side].name())
}

/// The score and how far the game has got, in one line. An `official` result stands before the one on the field.
pub(super) fn score_line(
    record: &GameRecord,
    game: &Game,
    official: Option<&game_result::Model>,
) -> String {
    let state = game.state();
    let score = official.map_or(state.score(), game_result::Model::score);
    let winner = state.result().map(|result| result.winner);
    let winner = official.map(game_result::Model::winner).or(winner);
    let winner = winner.map(|side| team_name(game, side)).unwrap_or_default();
    let stage = match (
        record.row.status,
        state.result().map(|result| result.ending),
    ) {
        _ if official.is_some_and(|result| result.corrections > 0) => {
            format!("Final, corrected to a win for {winner}")
        }
        (Status::Abandoned, _) => "Called off".into(),
        (_, Some(Ending::Concession)) => format!("Final, conceded to {winner}"),
        (_, Some(Ending::Forfeit)) => format!("Final, forfeited to {winner}"),
        (_, Some(_)) => "Final".into(),
        (_, None) => format!(
            "{}, {} out",
            commentary::half_inning(state.half, state.inning),
            state.outs
        ),
    };
    let away = team_name(game, Side::Away);
    let home = team_name(game, Side::Home);
    format!("**{away} {}, {home} {}** · {stage}", score.away, score.home)
}

async fn heading(app: &App, record: &GameRecord, game: &Game) -> Result<String> {
    if record.is_over() {
        let official = stats::results(app, &[record.row.id]).await?.pop();
        return Ok(score_line(record, game, official.as_ref()));
    }
    let state = game.state();
    let runners = state.bases.runners().map(|(base, runner)| {
        let card = game.card(state.batting(), runner.player);
        format!("{} on {base}", escape(&card.name))
    });
    let mut runners = runners.collect::<Vec<_>>().join(", ");
    if runners.is_empty() {
        runners = "Bases empty".into();
    }
    let mut matchup = format!(
        "{} bats against {}",
        rated(game.batter_card()),
        rated(game.pitcher_card())
    );
    let tiredness = game.tiredness(state.fielding());
    if tiredness > 0 {
        matchup += &format!(", who is tired by {tiredness}");
    }
    Ok(lines([score_line(record, game, None), runners, matchup]))
}

fn rated(card: &Card) -> String {
    let (name, rating) = main_rating(card);
    format!("{} ({name} {rating})", escape(&card.name))
}

/// What the game asks and of whom, with the buttons that answer it.
fn question(
    record: &GameRecord,
    game: &Game,
    has_buttons: impl Fn(Side) -> bool,
) -> (String, Vec<Button>) {
    let Some(decision) = record.decision() else {
        return Default::default();
    };
    if record.row.is_paused {
        return ("A commissioner has paused the game.".into(), Vec::new());
    }
    let team = team_name(game, decision.side);
    let deadline = deadline_in_words(record.row.deadline);
    if !has_buttons(decision.side) {
        return (format!("Waiting for {team}.{deadline}"), Vec::new());
    }

    let mut options: Vec<_> = game.options().enumerate().collect();
    let is_reading = decision.kind == DecisionKind::SelectResult;
    if is_reading {
        // The first is only the stand-in's result, and must not look like advice.
        options.sort_by_key(|(_, choice)| match choice {
            Choice::Select(outcome) => Some(*outcome),
            _ => None,
        });
    }
    let mut odds = Vec::new();
    let mut buttons = Vec::new();
    for (option, choice) in options {
        let label = commentary::label(game, &choice);
        if let Some(chance) = commentary::odds(game, &choice) {
            odds.push(format!("-# {}", escape(&format!("{label}: {chance}"))));
        }
        let emphasis = if option == 0 && !is_reading {
            Emphasis::Main
        } else {
            Emphasis::Plain
        };
        let decision = record.decision_id();
        buttons.push(Press::Decide { decision, option }.button(label, emphasis));
    }
    let asked = format!("**{team}**, {}{deadline}", prompt(game, decision.kind));
    (lines([asked, fit_lines(&odds, ROOM_FOR_ODDS)]), buttons)
}

fn prompt(game: &Game, kind: DecisionKind) -> String {
    match kind {
        DecisionKind::FixLineup => "fill your field.".into(),
        DecisionKind::Defence => "make your call in the field.".into(),
        DecisionKind::Offence => "make your call at the plate.".into(),
        DecisionKind::SendRunners => "do you send a runner?".into(),
        DecisionKind::Throw => "where does the throw go?".into(),
        DecisionKind::UseIcon => "do you use an icon?".into(),
        DecisionKind::SelectResult => {
            let selection = game.selection();
            let card = match selection.and_then(|selection| selection.card) {
                Some(Advantage::Batter) => "the batter's card",
                Some(Advantage::Pitcher) => "the pitcher's card",
                None => "the card",
            };
            let dice = selection.map(|dice| dice.to_string()).unwrap_or_default();
            format!("the dice show **{dice}**. What does {card} say?")
        }
    }
}

/// A game that has not started, with the buttons that start it or turn it down.
async fn lobby(app: &App, record: &GameRecord, has_buttons: bool) -> Result<(String, Vec<Button>)> {
    let name = escape(&games::names::of_game(&app.db, record).await?);
    if record.is_over() {
        return Ok((format!("**{name}** · Called off"), Vec::new()));
    }
    let mut waiting = Vec::new();
    for side in record.waiting_sides() {
        waiting.push(escape(&games::names::of_side(&app.db, record, side).await?));
    }
    let mut content = format!("**{name}**\nWaiting for {}.", waiting.join(" and "));
    let game = record.row.id;
    let is_challenge = !record.is_scheduled() && !record.has_accepted(Side::Away);
    let mut buttons = Vec::new();
    if record.row.mode == Mode::Live {
        // No message comes for a live game's turns, so whoever started one here would run out of time.
        content += " This is a live game, so start it on its page.";
    } else if has_buttons {
        let label = if is_challenge { "Accept" } else { "Play ball" };
        buttons.push(Press::PlayGame(game).button(label, Emphasis::Main));
    }
    if has_buttons && is_challenge && record.team(Side::Away).is_some() {
        buttons.push(Press::DeclineGame(game).button("Decline", Emphasis::Plain));
    }
    Ok((content, buttons))
}
