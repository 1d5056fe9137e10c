//! The commands that show a league's leaders, a team and a player. Their stats are the current season's, or else all the league's.

use std::collections::HashMap;

use domain::{
    card::Card,
    scoring::{Rate, Stat},
};
use entity::id::{CardId, TeamId, TemplateId};
use formats::card_picture::{main_rating, skills};
use uuid::Uuid;

use super::{
    Asker,
    names::{self, Pool},
};
use crate::{
    App, Result,
    holdings::{
        cards::{self, picture},
        leagues::League,
        rosters::{self, RosterStatus},
        teams,
    },
    league_life::{
        competitions::seasons,
        stats::{self, Group, Leader, Measure, Ranking, Scope, Stats},
    },
    platform::discord::{Arguments, RichText, escape, fit_lines},
};

const ROOM: usize = 1500;

/// The lists that `/leaders` offers. Without a choice, it shows the top of the first [`USUAL_LISTS`].
pub(super) const LEADER_LISTS: [(&str, Measure); 14] = [
    ("Batting average", Measure::Rate(Rate::Average)),
    ("Home runs", Measure::Count(Stat::HomeRuns)),
    ("Runs batted in", Measure::Count(Stat::RunsBattedIn)),
    ("ERA", Measure::Rate(Rate::EarnedRunAverage)),
    ("Wins", Measure::Count(Stat::Wins)),
    ("Strikeouts", Measure::Count(Stat::StrikeoutsThrown)),
    ("On-base percentage", Measure::Rate(Rate::OnBase)),
    ("Slugging", Measure::Rate(Rate::Slugging)),
    ("OPS", Measure::Rate(Rate::OnBasePlusSlugging)),
    ("Hits", Measure::Count(Stat::Hits)),
    ("Runs", Measure::Count(Stat::Runs)),
    ("Stolen bases", Measure::Count(Stat::StolenBases)),
    ("WHIP", Measure::Rate(Rate::Whip)),
    ("Saves", Measure::Count(Stat::Saves)),
];
const USUAL_LISTS: usize = 6;

/// The games that stats are of, with their name in markup.
async fn period(app: &App, league: &League) -> Result<(Scope, String)> {
    let (mut scope, name) = match seasons::of_leagues(app, &[league.id]).await?.pop() {
        Some(season) => (
            Scope::from(stats::schedule_of(&season)),
            escape(&season.name),
        ),
        None => (Scope::default(), "All time".into()),
    };
    scope.games.league = Some(league.id);
    Ok((scope, name))
}

pub(super) async fn leaders(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let chosen = LEADER_LISTS
        .iter()
        .find(|(title, _)| Some(*title) == arguments.text("stat"));
    let (lists, length) = match chosen {
        Some(list) => (std::slice::from_ref(list), 10),
        None => (&LEADER_LISTS[..USUAL_LISTS], 3),
    };
    let (scope, period) = period(app, &league).await?;
    let measures: Vec<_> = lists.iter().map(|&(_, measure)| measure).collect();
    let group = Group::of_players(&league.rules);
    let rankings = Ranking::best_in_each(app, &measures, group, scope, length).await?;
    let names = names_of_leaders(app, group, rankings.iter().flatten()).await?;

    let mut lines = Vec::new();
    for (&(title, measure), leaders) in lists.iter().zip(&rankings) {
        if !leaders.is_empty() {
            lines.push(format!("**{title}**"));
        }
        for leader in leaders {
            let name = names
                .get(&leader.subject)
                .map(|name| escape(name))
                .unwrap_or_default();
            // Without the backslash, Discord would renumber a tie as a list.
            lines.push(format!(
                "{}\\. {name}, {}",
                leader.rank,
                figure(measure, leader.value)
            ));
        }
    }
    if lines.is_empty() {
        lines.push("Nobody has played enough yet.".into());
    }
    let content = format!("Leaders · {period}\n{}", fit_lines(&lines, ROOM));
    Ok(RichText::new(content).with_link("All stats", asker.page(&league, "stats")))
}

async fn names_of_leaders<'a>(
    app: &App,
    group: Group,
    leaders: impl Iterator<Item = &'a Leader>,
) -> Result<HashMap<Uuid, String>> {
    let subjects: Vec<_> = leaders.map(|leader| leader.subject).collect();
    if group == Group::Template {
        let ids: Vec<_> = subjects.into_iter().map(TemplateId).collect();
        let templates = cards::templates(app, &ids).await?;
        return Ok(templates
            .into_iter()
            .map(|row| (row.id.0, row.card.0.name))
            .collect());
    }
    let ids: Vec<_> = subjects.into_iter().map(CardId).collect();
    let cards = cards::by_ids(app, &ids).await?;
    Ok(cards
        .iter()
        .map(|card| (card.row.id.0, card.name().to_owned()))
        .collect())
}

/// A figure as a box score prints it.
fn figure(measure: Measure, value: f64) -> String {
    match measure {
        Measure::Rate(Rate::EarnedRunAverage | Rate::Whip) => format!("{value:.2}"),
        Measure::Rate(_) => format!("{value:.3}").trim_start_matches('0').into(),
        _ => format!("{value:.0}"),
    }
}

pub(super) async fn team(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let team = match arguments.text("team") {
        Some(typed) => names::team(app, &league, typed).await?,
        None => asker.team_in(&league).await?,
    };
    let (scope, period) = period(app, &league).await?;
    let record = stats::records(app, &[team.id.0], &scope.games).await?.pop();
    let record = record.map(|(_, record)| record).unwrap_or_default();
    let managers = teams::managers_of(app, &[team.id]).await?;
    let managers: Vec<_> = managers
        .iter()
        .map(|(_, user)| escape(user.display_name.as_ref().unwrap_or(&user.username)))
        .collect();

    let mut lines = vec![format!(
        "**{}** · rating {}",
        escape(&team.name),
        team.rating
    )];
    if !managers.is_empty() {
        lines.push(format!("Managed by {}", managers.join(" and ")));
    }
    lines.push(format!(
        "{period}: {}–{}, {} runs for and {} against",
        record.wins, record.losses, record.runs_for, record.runs_against
    ));
    // A collector's cards and decks are not public.
    if league.rules.is_franchise() {
        lines.push(fit_lines(&roster_lines(app, team.id).await?, ROOM));
    }
    let page = app.site.page(&format!("teams/{}", team.id));
    Ok(RichText::new(lines.join("\n")).with_link("Team page", page))
}

async fn roster_lines(app: &App, team: TeamId) -> Result<Vec<String>> {
    let rosters = rosters::of_teams(app, &[team]).await?;
    let mut players: Vec<_> = rosters.iter().flat_map(|roster| &roster.players).collect();
    players.sort_by_key(|held| std::cmp::Reverse(held.card.template.points));
    let group_of = |held: &rosters::RosterPlayer| match held.status {
        RosterStatus::Active if held.player.main_card().is_hitter() => "Hitters",
        RosterStatus::Active => "Pitchers",
        RosterStatus::Reserve => "Reserve",
        RosterStatus::Injured => "Injured",
    };
    let line = |title| {
        let members = players.iter().filter(|held| group_of(held) == title);
        let names: Vec<_> = members.map(|held| escape(held.player.name())).collect();
        (!names.is_empty()).then(|| format!("**{title}:** {}", names.join(", ")))
    };
    Ok(["Hitters", "Pitchers", "Reserve", "Injured"]
        .into_iter()
        .filter_map(line)
        .collect())
}

pub(super) async fn player(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let typed = arguments.text("player").unwrap_or_default();
    let template = names::player(app, &league, Pool::Everyone, typed).await?;
    let card = &template.card.0;
    let (scope, period) = period(app, &league).await?;
    let played = stats::stats_in(app, Group::Template, &[template.id.0], &scope)
        .await?
        .pop();

    let (rating_name, rating) = main_rating(card);
    let mut lines = vec![
        format!("**{}** · {} pts", escape(&card.name), card.points),
        format!("{rating_name} {rating} · {}", escape(&skills(card))),
    ];
    if let Some((_, stats)) = played {
        lines.push(format!(
            "{period}: {}",
            stat_line(card, &stats, league.rules.game.innings)
        ));
    }
    // A card that is only an image has no chart to draw.
    let own_image = app
        .image_hosts
        .show(card.image.as_ref())
        .filter(|_| !card.reading.is_chart());
    let own_image = own_image.and_then(|url| url.parse().ok());
    let message = RichText {
        picture: Some(own_image.unwrap_or_else(|| picture::url(app, template.id))),
        ..RichText::new(lines.join("\n"))
    };
    let page = asker.page(&league, &format!("players/{}", template.id));
    Ok(message.with_link("Player page", page))
}

fn stat_line(card: &Card, stats: &Stats, innings: u16) -> String {
    let totals = &stats.totals;
    let rate = |rate| {
        let value = totals.rate_in(rate, innings);
        value.map_or("–".into(), |value| figure(Measure::Rate(rate), value))
    };
    if card.is_pitcher() {
        let outs = totals[Stat::OutsPitched];
        return format!(
            "{}–{}, {} ERA, {}.{} IP, {} SO, {} SV",
            totals[Stat::Wins],
            totals[Stat::Losses],
            rate(Rate::EarnedRunAverage),
            outs / 3,
            outs % 3,
            totals[Stat::StrikeoutsThrown],
            totals[Stat::Saves],
        );
    }
    format!(
        "{} G, {}/{}/{}, {} HR, {} RBI, {} SB",
        stats.games,
        rate(Rate::Average),
        rate(Rate::OnBase),
        rate(Rate::Slugging),
        totals[Stat::HomeRuns],
        totals[Stat::RunsBattedIn],
        totals[Stat::StolenBases],
    )
}
