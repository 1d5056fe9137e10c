//! The commands and buttons that make, start and play a game.

use std::sync::Arc;

use entity::{
    game::{Mode, Status, Visibility},
    id::{DeckId, GameId, TeamId},
};

use super::{Asker, Press, game_message, names, refusal};
use crate::{
    App, Code, Error, Result,
    games::{self, DecisionId, GameList, GameRecord, NewGame, Preparation},
    holdings::decks,
    platform::{
        discord::{Arguments, Button, Emphasis, Readers, RichText},
        paging::PageRequest,
        text,
    },
};

/// With a decision's own options, these still fit among a message's buttons.
const MOST_OTHER_GAMES: i32 = 10;
const STALE: &str = "That button is out of date, so nothing was changed. This is the game now.";

/// Makes a public game with the asker's usual deck.
pub(super) async fn challenge(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let viewer = asker.viewer()?;
    let league = asker.league().await?;
    let own = asker.team_in(&league).await?;
    let typed = arguments.text("opponent").unwrap_or_default();
    let opponent = names::opponent(&asker.reader, &league, typed).await?;
    let new = NewGame {
        deck: usual_deck(asker.app, own.id).await?,
        opponent,
        mode: if opponent.is_some() {
            Mode::Async
        } else {
            Mode::VsAi
        },
        visibility: Visibility::Public,
        clock: None,
        is_ranked: false,
        level: None,
        preparation: Preparation::default(),
        idempotency_key: Some(format!("discord:{}", asker.interaction_id)),
    };
    let record = games::create(asker.app, viewer, new).await?;
    let readers = if asker.server.is_some() {
        Readers::Channel
    } else {
        Readers::OnlyTheUser
    };
    game_message::for_manager(&asker.reader, viewer, &record, readers).await
}

async fn usual_deck(app: &App, team: TeamId) -> Result<DeckId> {
    let deck = decks::usual(&app.db, team).await?;
    let none = || refusal("Your team has no legal deck. Build one on the site first.");
    Ok(deck.ok_or_else(none)?.row.id)
}

/// Shows the game that most needs the asker, with a button for each of their others.
pub(super) async fn own_games(asker: &Asker<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let viewer = asker.viewer()?;
    let lists = [
        GameList::of_own_teams(&viewer.teams, true),
        GameList::of_own_teams(&viewer.teams, false).only(Some(Status::Active), None),
        GameList::of_own_teams(&viewer.teams, false).only(Some(Status::Pending), None),
    ];
    let request = PageRequest::new(Some(MOST_OTHER_GAMES + 1), None)?;
    let mut own = Vec::<Arc<GameRecord>>::new();
    for list in &lists {
        for (_, record) in list.page(app, &request).await?.items {
            if own.iter().all(|listed| listed.row.id != record.row.id) {
                own.push(record);
            }
        }
    }
    own.truncate(MOST_OTHER_GAMES as usize + 1);
    let Some((first, others)) = own.split_first() else {
        return Ok(RichText::new(
            "You have no game under way. Start one with /challenge.",
        ));
    };

    let mut message = game_message::for_manager(app, viewer, first, Readers::OnlyTheUser).await?;
    for record in others {
        message.buttons.push(button_to_show(asker, record).await?);
    }
    let heading = match lists[0].count(app).await? {
        0 => "No game is waiting for you.".into(),
        waiting => format!(
            "You have {} to answer.",
            text::counted(waiting as i64, "game")
        ),
    };
    Ok(message.under(&heading))
}

async fn button_to_show(asker: &Asker<'_>, record: &GameRecord) -> Result<Button> {
    let own_side = record.side_of(asker.viewer()?);
    let name = games::names::of_game(&asker.reader.db, record).await?;
    let label = if record.waiting_sides().any(|side| Some(side) == own_side) {
        format!("Your turn: {name}")
    } else {
        format!("See {name}")
    };
    Ok(Press::ShowGame(record.row.id).button(label, Emphasis::Plain))
}

/// The game, if the asker manages one of its sides.
async fn own_game(asker: &Asker<'_>, game: GameId) -> Result<GameRecord> {
    let record = games::get(asker.app, game).await?;
    match record.side_of(asker.viewer()?) {
        Some(_) => Ok(record),
        None => Err(Error::Forbidden(
            "Only this game's managers can use these buttons.",
        )),
    }
}

pub(super) async fn show(asker: &Asker<'_>, game: GameId, readers: Readers) -> Result<RichText> {
    let record = own_game(asker, game).await?;
    game_message::for_manager(&asker.reader, asker.viewer()?, &record, readers).await
}

/// Shows the game after a change. If the button had been overtaken, it says so and shows the game as it is.
async fn show_outcome(
    asker: &Asker<'_>,
    game: GameId,
    outcome: Result<Arc<GameRecord>>,
    readers: Readers,
) -> Result<RichText> {
    let is_overtaken = |code| {
        matches!(
            code,
            Code::StaleDecision | Code::GameNotActive | Code::GameNotPending
        )
    };
    match outcome {
        Ok(record) => {
            game_message::for_manager(&asker.reader, asker.viewer()?, &record, readers).await
        }
        Err(Error::Refused(errors)) if errors.iter().any(|error| is_overtaken(error.code)) => {
            show_as_stale(asker, game, readers).await
        }
        Err(error) => Err(error),
    }
}

async fn show_as_stale(asker: &Asker<'_>, game: GameId, readers: Readers) -> Result<RichText> {
    Ok(show(asker, game, readers).await?.under(STALE))
}

pub(super) async fn decide(
    asker: &Asker<'_>,
    decision: DecisionId,
    option: usize,
    readers: Readers,
) -> Result<RichText> {
    let game = decision.game();
    let record = own_game(asker, game).await?;
    let pending = record
        .in_play()
        .filter(|_| record.decision_id() == decision);
    let Some(choice) = pending.and_then(|play| play.options().nth(option)) else {
        return show_as_stale(asker, game, readers).await;
    };
    let option = decision.option(&choice);
    let outcome = games::decide(asker.app, asker.viewer()?, game, decision, &option).await;
    show_outcome(asker, game, outcome, readers).await
}

/// Accepts a challenge with the asker's usual deck, or says that their side is ready for a scheduled game.
pub(super) async fn start(asker: &Asker<'_>, game: GameId, readers: Readers) -> Result<RichText> {
    let app = asker.app;
    let viewer = asker.viewer()?;
    let record = own_game(asker, game).await?;
    if record.row.status != Status::Pending {
        return show_as_stale(asker, game, readers).await;
    }
    let waiting = record
        .waiting_sides()
        .find(|&side| record.side_of(viewer) == Some(side));
    let Some((side, team)) = waiting.and_then(|side| Some((side, record.team(side)?))) else {
        return Err(refusal("This game is waiting for the other side."));
    };
    let outcome = if record.has_accepted(side) {
        games::ready(app, viewer, game, None).await
    } else {
        let deck = usual_deck(app, team).await?;
        games::accept(app, viewer, game, None, deck, Preparation::default()).await
    };
    show_outcome(asker, game, outcome, readers).await
}

pub(super) async fn decline(asker: &Asker<'_>, game: GameId, readers: Readers) -> Result<RichText> {
    own_game(asker, game).await?;
    let outcome = games::decline(asker.app, asker.viewer()?, game).await;
    show_outcome(asker, game, outcome, readers).await
}
