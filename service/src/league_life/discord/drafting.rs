//! The draft by command and button: its state, picks, bids and a team's queue.

use domain::franchise::DraftFormat;
use entity::{
    card_template,
    draft::{self, Status},
    id::{DraftId, TeamId, TemplateId},
    notification,
};

use super::{
    Asker, Press, deadline_in_words,
    names::{self, Pool},
    refusal,
};
use crate::{
    App, Result,
    holdings::{
        cards,
        leagues::{self, League},
        rosters, teams,
    },
    league_life::drafts::{self, Board},
    people::accounts::Viewer,
    platform::discord::{Arguments, Emphasis, RichText, escape, fit_lines},
};

const MOST_QUEUED_BUTTONS: usize = 4;
const ROOM: usize = 1700;

pub(super) async fn command(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let draft = present_draft(app, &league).await?;
    let draft =
        draft.ok_or_else(|| refusal(format!("{} has no draft this year.", league.rules.name)))?;
    let player = match arguments.text("player") {
        Some(typed) => Some(names::player(app, &league, Pool::FreeAgents, typed).await?),
        None => None,
    };
    match (arguments.subcommand, player) {
        (Some("pick"), Some(player)) => pick(asker, draft, &player).await,
        (Some("bid"), Some(player)) => bid(asker, draft, &player, arguments.number("amount")).await,
        (Some("queue"), player) => queue(asker, &league, player).await,
        _ => status(app, asker.viewer().ok(), draft).await,
    }
}

async fn present_draft(app: &App, league: &League) -> Result<Option<draft::Model>> {
    Ok(rosters::years(app, &[league.id])
        .await?
        .pop()
        .and_then(|year| year.draft))
}

pub(super) async fn player_up_for_bids(
    app: &App,
    league: &League,
) -> Result<Option<card_template::Model>> {
    match present_draft(app, league).await? {
        Some(draft) => lot(app, &draft).await,
        None => Ok(None),
    }
}

/// The player who is up for bids, if there is one.
async fn lot(app: &App, draft: &draft::Model) -> Result<Option<card_template::Model>> {
    match draft.lot_template_id {
        Some(template) => cards::template(app, template).await,
        None => Ok(None),
    }
}

async fn pick(
    asker: &Asker<'_>,
    draft: draft::Model,
    player: &card_template::Model,
) -> Result<RichText> {
    let viewer = asker.viewer()?;
    let board = drafts::board(&asker.reader, draft).await?;
    // A command names no pick, so a repeat is known by its player.
    let mut picks = board.picks.iter();
    let made =
        picks.find(|pick| pick.template_id == Some(player.id) && viewer.manages(pick.team_id));
    let number = made.and_then(|pick| pick.number).or(board.row.pick_number);
    pick_by_button(asker, board.row.id, number.unwrap_or_default(), player.id).await
}

pub(super) async fn pick_by_button(
    asker: &Asker<'_>,
    draft: DraftId,
    number: i32,
    template: TemplateId,
) -> Result<RichText> {
    let viewer = asker.viewer()?;
    let draft = drafts::pick(asker.app, viewer, draft, number, template).await?;
    let picked = cards::template(&asker.reader, template).await?;
    let name = picked
        .map(|template| escape(&template.card.0.name))
        .unwrap_or_default();
    let message = status(&asker.reader, Some(viewer), draft).await?;
    Ok(message.under(&format!("You drafted **{name}** with pick {number}.")))
}

/// Bids for the player if he is up for bids, and else nominates him.
async fn bid(
    asker: &Asker<'_>,
    draft: draft::Model,
    player: &card_template::Model,
    amount: Option<i64>,
) -> Result<RichText> {
    let app = asker.app;
    let viewer = asker.viewer()?;
    let amount = amount.and_then(|amount| i32::try_from(amount).ok());
    let amount = amount.ok_or_else(|| refusal("Give your bid as a whole number."))?;
    let number = draft.pick_number.unwrap_or_default();
    let lot = lot(app, &draft).await?;
    let draft = match lot.map(|template| template.card.0) {
        None => drafts::nominate(app, viewer, draft.id, number, player.id, amount).await?,
        Some(up) if up.player == player.card.0.player => {
            drafts::bid(app, viewer, draft.id, number, amount).await?
        }
        Some(up) => {
            return Err(refusal(format!(
                "The player who is up for bids is {}",
                up.name
            )));
        }
    };
    let name = escape(&player.card.0.name);
    let heading = match amount {
        0 => format!("You passed on **{name}**."),
        _ => format!("Your sealed bid for **{name}** is {amount}."),
    };
    Ok(status(&asker.reader, Some(viewer), draft)
        .await?
        .under(&heading))
}

pub(super) async fn direct_message(
    app: &App,
    viewer: &Viewer,
    news: &notification::Model,
) -> Result<Option<RichText>> {
    let id = news.subject_id().parse().unwrap_or_default();
    match drafts::by_ids(app, &[id]).await?.pop() {
        Some(draft) if draft.status == Status::Active => Ok(Some(
            status(app, Some(viewer), draft)
                .await?
                .under(&escape(&news.message)),
        )),
        _ => Ok(None),
    }
}

/// Says who is on the clock. If that is the viewer, it has buttons for the top of their queue and for the computer's choice.
async fn status(app: &App, viewer: Option<&Viewer>, draft: draft::Model) -> Result<RichText> {
    let board = drafts::board(app, draft).await?;
    let room = app.site.page(&format!("drafts/{}", board.row.id));
    let mut message =
        RichText::new(state_in_words(app, &board).await?).with_link("Draft room", room);
    let is_open = board.row.status == Status::Active && board.terms.format != DraftFormat::Auction;
    let (true, Some(viewer), Some(pick)) = (is_open, viewer, board.current_pick()) else {
        return Ok(message);
    };
    if !viewer.manages(pick.team_id) {
        return Ok(message);
    }

    let mut players = free_players_queued(app, &board.league, pick.team_id).await?;
    players.truncate(MOST_QUEUED_BUTTONS);
    let suggested = drafts::suggestion(app, viewer, &board).await?;
    players.extend(suggested.filter(|suggested| !players.contains(suggested)));
    for player in players {
        let press = Press::Pick {
            draft: board.row.id,
            number: pick.number.unwrap_or_default(),
            template: player.id,
        };
        let label = format!("Draft {} ({} pts)", player.card.0.name, player.points);
        message.buttons.push(press.button(label, Emphasis::Plain));
    }
    message.content += "\nFor anyone else, use /draft pick.";
    Ok(message)
}

async fn state_in_words(app: &App, board: &Board) -> Result<String> {
    let pick = match (board.row.status, board.current_pick()) {
        (Status::Active, Some(pick)) => pick,
        (Status::Completed, _) => return Ok("The draft is over.".into()),
        (Status::Paused, _) => return Ok("The draft is paused.".into()),
        _ => return Ok("The draft has not started.".into()),
    };
    let number = pick.number.unwrap_or_default();
    let deadline = deadline_in_words(board.deadline(app));
    if let Some(up) = lot(app, &board.row).await? {
        let name = escape(&up.card.0.name);
        return Ok(format!(
            "Lot {number}: **{name}** is up for bids. Use /draft bid.{deadline}"
        ));
    }
    let team = escape(&teams::get(&app.db, pick.team_id).await?.name);
    Ok(format!(
        "Round {}, pick {number}: **{team}** is on the clock.{deadline}",
        pick.round
    ))
}

async fn queued(app: &App, team: TeamId) -> Result<Vec<TemplateId>> {
    let plan = rosters::plans(&app.db, &[team]).await?.remove(&team);
    Ok(plan.map(|plan| plan.draft_queue.0).unwrap_or_default())
}

/// A team's queue in its order, without those who have been taken.
async fn free_players_queued(
    app: &App,
    league: &League,
    team: TeamId,
) -> Result<Vec<card_template::Model>> {
    let queue = queued(app, team).await?;
    let owned = rosters::owned_players(&app.db, league.id).await?;
    let mut players = cards::templates(app, &queue).await?;
    players.retain(|template| !owned.contains(&template.card.0.player));
    players.sort_by_key(|template| queue.iter().position(|&id| id == template.id));
    Ok(players)
}

async fn queue(
    asker: &Asker<'_>,
    league: &League,
    addition: Option<card_template::Model>,
) -> Result<RichText> {
    let team = asker.team_in(league).await?.id;
    if let Some(player) = addition {
        let mut queue = queued(asker.app, team).await?;
        queue.push(player.id);
        drafts::set_queue(asker.app, asker.viewer()?, team, queue).await?;
    }
    queue_message(&asker.reader, league, team).await
}

pub(super) async fn unqueue(
    asker: &Asker<'_>,
    team: TeamId,
    template: TemplateId,
) -> Result<RichText> {
    let mut queue = queued(asker.app, team).await?;
    queue.retain(|&id| id != template);
    let team = drafts::set_queue(asker.app, asker.viewer()?, team, queue).await?;
    let league = leagues::get(&asker.reader.db, team.league_id).await?;
    queue_message(&asker.reader, &league, team.id).await
}

async fn queue_message(app: &App, league: &League, team: TeamId) -> Result<RichText> {
    let players = free_players_queued(app, league, team).await?;
    if players.is_empty() {
        return Ok(RichText::new(
            "Your queue is empty. Add a player with /draft queue.",
        ));
    }
    let mut lines = Vec::new();
    let mut buttons = Vec::new();
    for (place, player) in (1..).zip(&players) {
        let name = &player.card.0.name;
        lines.push(format!("{place}. {} ({} pts)", escape(name), player.points));
        let press = Press::Unqueue {
            team,
            template: player.id,
        };
        buttons.push(press.button(format!("Remove {name}"), Emphasis::Plain));
    }
    let content = format!(
        "If your time runs out, you get the first of these who fits.\n{}",
        fit_lines(&lines, ROOM)
    );
    Ok(RichText {
        buttons,
        ..RichText::new(content)
    })
}
