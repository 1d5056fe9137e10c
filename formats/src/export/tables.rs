//! Builds the rows that the CSV and JSON exports share.

use domain::{
    card::Card,
    commentary,
    game::{Event, Misplay, Play, RosterSlot, Side, standing},
    review::{self, Review, ReviewedPlay, Role},
    scoring::{self, BoxScore, Stat, Totals},
};
use serde_json::{Value, json};

use super::{Schedule, Scoresheet, retrosheet};
use crate::text::csv_line;

/// One of the tables of a CSV export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    /// A row for each game.
    Games,
    /// A row for each man in each game.
    Lines,
    /// A row for each play.
    Plays,
}

/// A column's title, and how to get its cell from a game and a row.
type Column<Row> = (&'static str, fn(&Scoresheet, &Row) -> Value);
/// A row's cells, each with its column's title.
type Cells = Vec<(&'static str, Value)>;

const GAMES: [Column<()>; 19] = [
    ("game_id", |game, ()| json!(game.id)),
    ("retrosheet_id", |game, ()| json!(retrosheet::game_id(game))),
    ("league", |game, ()| json!(game.league)),
    ("mode", |game, ()| json!(game.mode)),
    ("is_ranked", |game, ()| json!(game.is_ranked)),
    ("ended_at", |game, ()| json!(game.ended_at)),
    ("away_team_id", |game, ()| team_id(game, Side::Away)),
    ("away_team", |game, ()| {
        json!(game.setup.rosters.away.name())
    }),
    ("away_runs", |game, ()| json!(game.score.away)),
    ("home_team_id", |game, ()| team_id(game, Side::Home)),
    ("home_team", |game, ()| {
        json!(game.setup.rosters.home.name())
    }),
    ("home_runs", |game, ()| json!(game.score.home)),
    ("winner", |game, ()| json!(game.result.winner)),
    ("ending", |game, ()| json!(game.result.ending)),
    ("is_corrected", |game, ()| json!(game.is_corrected)),
    ("opening_win_probability", |game, ()| {
        of_review(game, |review| review.opening)
    }),
    ("dice", |game, ()| of_review(game, |review| review.dice)),
    ("home_decisions", |game, ()| {
        of_review(game, |review| review.decisions.home)
    }),
    ("away_decisions", |game, ()| {
        of_review(game, |review| review.decisions.away)
    }),
];

/// These end every table.
const SCHEDULE: [Column<Option<Schedule>>; 3] = [
    ("competition_id", |_, schedule| {
        json!(schedule.as_ref().map(|schedule| &schedule.competition_id))
    }),
    ("competition", |_, schedule| {
        json!(schedule.as_ref().map(|schedule| &schedule.competition))
    }),
    ("is_playoff", |_, schedule| {
        json!(schedule.as_ref().map(|schedule| schedule.is_playoff))
    }),
];

/// These follow a line's stats.
const IMPACTS: [(&str, Role); 2] = [
    ("batting_win_probability_added", Role::Batting),
    ("pitching_win_probability_added", Role::Pitching),
];

/// One man's totals in one game.
struct Line {
    side: Side,
    slot: RosterSlot,
    totals: Totals,
}

/// These columns are followed by one for every [`Stat`].
const LINES: [Column<Line>; 10] = [
    ("game_id", |game, _| json!(game.id)),
    ("side", |_, line| json!(line.side)),
    ("team_id", |game, line| team_id(game, line.side)),
    ("roster_slot", |_, line| json!(line.slot)),
    ("name", |game, line| json!(line.card(game).name)),
    ("card_id", |game, line| {
        let slot = usize::from(line.slot.0);
        let team = game.teams[line.side].as_ref();
        json!(team.and_then(|team| team.card_ids.get(slot)))
    }),
    ("card_key", |game, line| json!(line.card(game).key)),
    ("lahman_id", |game, line| {
        json!(line.card(game).ids.lahman_id)
    }),
    ("upstream_id", |game, line| {
        json!(line.card(game).ids.upstream_id)
    }),
    ("retrosheet_id", |game, line| {
        json!(retrosheet::player_id(game, line.side, line.slot))
    }),
];

impl Line {
    fn card<'a>(&self, game: &'a Scoresheet) -> &'a Card {
        game.setup.card(self.side, self.slot)
    }
}

/// One play, with the decisions and the dice that led to it.
struct PlayRow {
    number: usize,
    play: Play,
    dice: Vec<Value>,
    decisions: Vec<Value>,
    /// The forecast after it, and the change in the home side's chance that it brought.
    swing: Option<(ReviewedPlay, f64)>,
}

const PLAYS: [Column<PlayRow>; 24] = [
    ("game_id", |game, _| json!(game.id)),
    ("number", |_, row| json!(row.number)),
    ("inning", |_, row| json!(row.play.inning)),
    ("half", |_, row| json!(row.play.half)),
    ("batter_slot", |_, row| json!(row.play.batter)),
    ("batter", |game, row| {
        let side = row.play.half.batting();
        json!(game.setup.card(side, row.play.batter).name)
    }),
    ("pitcher_slot", |_, row| json!(row.play.pitcher)),
    ("pitcher", |game, row| {
        let side = row.play.half.batting().opponent();
        json!(game.setup.card(side, row.play.pitcher).name)
    }),
    ("kind", |_, row| json!(row.play.kind)),
    ("outs_before", |_, row| json!(row.play.before.outs)),
    ("bases_before", |_, row| bases(row.play.before)),
    ("outs_after", |_, row| json!(row.play.after.outs)),
    ("bases_after", |_, row| bases(row.play.after)),
    ("runs", |_, row| json!(row.play.runs())),
    ("away_runs", |_, row| json!(row.play.after.score.away)),
    ("home_runs", |_, row| json!(row.play.after.score.home)),
    ("decisions", |_, row| json!(row.decisions)),
    ("dice", |_, row| json!(row.dice)),
    ("commentary", |game, row| {
        json!(commentary::describe_play(&row.play, &game.setup))
    }),
    // With hyphens, a spreadsheet would take `6-3` for a date.
    ("fielders", |_, row| {
        json!(row.play.fielders.to_string().replace('-', ""))
    }),
    ("error_by", |_, row| {
        json!(row.play.misplay.and_then(Misplay::error_by))
    }),
    ("home_win_probability", |_, row| {
        rounded(row.swing.map(|(play, _)| play.chance_after))
    }),
    ("home_win_probability_added", |_, row| {
        rounded(row.swing.map(|(_, change)| change))
    }),
    ("leverage", |_, row| {
        rounded(row.swing.map(|(play, _)| play.leverage))
    }),
];

impl PlayRow {
    /// Gives `None` unless the events end in a play.
    fn new(number: usize, events: &[&Event], swing: Option<(ReviewedPlay, f64)>) -> Option<Self> {
        let Event::Played(play) = events.last()? else {
            return None;
        };
        let mut dice = Vec::new();
        let mut decisions = Vec::new();
        for event in events {
            match event {
                Event::Decided {
                    side, label, by, ..
                } => {
                    decisions.push(json!({ "side": side, "by": by, "label": label }));
                }
                Event::DiceRolled { purpose, roll, .. } => {
                    dice.push(json!({ "purpose": purpose, "roll": roll.face() }));
                }
                Event::RollShown { side, name, faces } => {
                    dice.push(
                        json!({ "purpose": "league", "name": name, "side": side, "faces": faces }),
                    );
                }
                Event::RollOverridden { .. } => {
                    if let Some(die) = dice.last_mut() {
                        die["counts_as"] = 1.into();
                    }
                }
                _ => {}
            }
        }
        Some(Self {
            number,
            play: play.clone(),
            dice,
            decisions,
            swing,
        })
    }
}

/// Writes the bases as in `1_3`. With hyphens, a spreadsheet would see a date or a formula.
fn bases(situation: domain::game::Situation) -> Value {
    situation.bases.to_string().replace('-', "_").into()
}

fn of_review(game: &Scoresheet, figure: fn(&Review) -> f64) -> Value {
    rounded(game.review.as_ref().map(figure))
}

/// Keeps four places, and drops the sign of a zero.
fn rounded(figure: Option<f64>) -> Value {
    json!(figure.map(|figure| (figure * 1e4).round() / 1e4 + 0.0))
}

fn team_id(game: &Scoresheet, side: Side) -> Value {
    json!(game.teams[side].as_ref().map(|team| &team.id))
}

fn cells<Row>(columns: &[Column<Row>], game: &Scoresheet, row: &Row) -> Cells {
    columns
        .iter()
        .map(|&(title, cell)| (title, cell(game, row)))
        .collect()
}

fn lines(game: &Scoresheet) -> Vec<Cells> {
    let score = BoxScore::new(&game.setup, &game.events);
    let plays = standing(&game.events).into_iter().filter_map(Event::play);
    let impacts = game
        .review
        .as_ref()
        .map(|review| review::impacts(&game.setup, review, plays));
    let mut rows = Vec::new();
    for side in [Side::Away, Side::Home] {
        for (slot, totals) in score.teams[side].totals() {
            let line = Line { side, slot, totals };
            let mut row = cells(&LINES, game, &line);
            row.extend(Stat::all().map(|stat| (stat.name(), line.totals[stat].into())));
            for (title, role) in IMPACTS {
                let impact = impacts
                    .as_ref()
                    .map(|all| all.get(&(side, slot, role)).copied().unwrap_or_default());
                row.push((
                    title,
                    rounded(impact.map(|impact| impact.win_probability_added)),
                ));
            }
            rows.push(row);
        }
    }
    rows
}

fn plays(game: &Scoresheet) -> Vec<Cells> {
    let mut swings = game.review.iter().flat_map(Review::swings);
    (1..)
        .zip(scoring::play_by_play(&game.events, |event| event))
        .filter_map(|(number, events)| PlayRow::new(number, &events, swings.next()))
        .map(|row| cells(&PLAYS, game, &row))
        .collect()
}

impl Table {
    fn rows(self, game: &Scoresheet) -> Vec<Cells> {
        match self {
            Self::Games => vec![cells(&GAMES, game, &())],
            Self::Lines => lines(game),
            Self::Plays => plays(game),
        }
    }

    pub(super) fn csv_header(self) -> Vec<u8> {
        let mut titles: Vec<_> = match self {
            Self::Games => GAMES.map(|(title, _)| title).into(),
            Self::Lines => LINES.map(|(title, _)| title).into(),
            Self::Plays => PLAYS.map(|(title, _)| title).into(),
        };
        if self == Self::Lines {
            titles.extend(Stat::all().map(Stat::name));
            titles.extend(IMPACTS.map(|(title, _)| title));
        }
        titles.extend(SCHEDULE.map(|(title, _)| title));
        csv_line(titles)
    }

    /// Writes the game's rows of this table. A cell that holds a list is written as JSON.
    pub(super) fn csv_rows(self, game: &Scoresheet) -> Vec<u8> {
        let text = |(_, value)| match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        self.rows(game)
            .into_iter()
            .flat_map(|row| {
                csv_line(
                    row.into_iter()
                        .chain(cells(&SCHEDULE, game, &game.schedule))
                        .map(text),
                )
            })
            .collect()
    }
}

/// Gives the game's row, with its rows of the other tables inside.
pub(super) fn json(game: &Scoresheet) -> Value {
    let mut row = cells(&GAMES, game, &());
    row.extend(cells(&SCHEDULE, game, &game.schedule));
    row.push(("lines", nested_rows(Table::Lines, game)));
    row.push(("plays", nested_rows(Table::Plays, game)));
    Value::from_iter(row)
}

/// Leaves out each row's first cell, which only repeats the game's id.
fn nested_rows(table: Table, game: &Scoresheet) -> Value {
    let rows = table.rows(game).into_iter();
    rows.map(|row| Value::from_iter(row.into_iter().skip(1)))
        .collect()
}
