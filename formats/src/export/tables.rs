//! The rows that CSV and JSON share.

use domain::{
    card::Card,
    commentary,
    game::{Event, Play, RosterSlot, Side},
    scoring::{self, BoxScore, Stat, Totals},
};
use serde_json::{Value, json};

use super::{Scoresheet, retrosheet};
use crate::text::csv_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    Games,
    /// A row for each man in each game.
    Lines,
    Plays,
}

type Column<Row> = (&'static str, fn(&Scoresheet, &Row) -> Value);
type Cells = Vec<(&'static str, Value)>;

const GAMES: [Column<()>; 15] = [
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
];

struct Line {
    side: Side,
    slot: RosterSlot,
    totals: Totals,
}

/// Every [`Stat`] follows them.
const LINES: [Column<Line>; 10] = [
    ("game_id", |game, _| json!(game.id)),
    ("side", |_, line| json!(line.side)),
    ("team_id", |game, line| team_id(game, line.side)),
    ("roster_slot", |_, line| json!(line.slot)),
    ("name", |game, line| json!(line.card(game).name)),
    ("card_id", |game, line| {
        json!(
            game.teams[line.side]
                .as_ref()
                .and_then(|team| team.card_ids.get(usize::from(line.slot.0)))
        )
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

struct Entry {
    number: usize,
    play: Play,
    dice: Vec<Value>,
    decisions: Vec<Value>,
}

const PLAYS: [Column<Entry>; 19] = [
    ("game_id", |game, _| json!(game.id)),
    ("number", |_, entry| json!(entry.number)),
    ("inning", |_, entry| json!(entry.play.inning)),
    ("half", |_, entry| json!(entry.play.half)),
    ("batter_slot", |_, entry| json!(entry.play.batter)),
    ("batter", |game, Entry { play, .. }| {
        json!(game.setup.card(play.half.batting(), play.batter).name)
    }),
    ("pitcher_slot", |_, entry| json!(entry.play.pitcher)),
    ("pitcher", |game, Entry { play, .. }| {
        json!(
            game.setup
                .card(play.half.batting().opponent(), play.pitcher)
                .name
        )
    }),
    ("kind", |_, entry| json!(entry.play.kind)),
    ("outs_before", |_, entry| json!(entry.play.before.outs)),
    ("bases_before", |_, entry| bases(entry.play.before)),
    ("outs_after", |_, entry| json!(entry.play.after.outs)),
    ("bases_after", |_, entry| bases(entry.play.after)),
    ("runs", |_, entry| json!(entry.play.runs())),
    ("away_runs", |_, entry| json!(entry.play.after.score.away)),
    ("home_runs", |_, entry| json!(entry.play.after.score.home)),
    ("decisions", |_, entry| json!(entry.decisions)),
    ("dice", |_, entry| json!(entry.dice)),
    ("commentary", |game, entry| {
        json!(commentary::describe_play(&entry.play, &game.setup))
    }),
];

/// Such as `1_3`. With hyphens, a spreadsheet would see a date or a formula.
fn bases(situation: domain::game::Situation) -> Value {
    situation.bases.to_string().replace('-', "_").into()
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
    let lines = [Side::Away, Side::Home].into_iter().flat_map(|side| {
        score.teams[side]
            .totals()
            .into_iter()
            .map(move |(slot, totals)| Line { side, slot, totals })
    });
    let counts = |line: &Line| {
        Stat::all()
            .map(|stat| (stat.name(), line.totals[stat].into()))
            .collect()
    };
    lines
        .map(|line| [cells(&LINES, game, &line), counts(&line)].concat())
        .collect()
}

fn plays(game: &Scoresheet) -> Vec<Cells> {
    let entry = |(events, number): (Vec<&Event>, usize)| {
        let Event::Played(play) = events.last()? else {
            return None;
        };
        let mut entry = Entry {
            number,
            play: play.clone(),
            dice: Vec::new(),
            decisions: Vec::new(),
        };
        for event in events {
            match event {
                Event::Decided {
                    side, label, by, ..
                } => entry
                    .decisions
                    .push(json!({ "side": side, "by": by, "label": label })),
                Event::DiceRolled { purpose, roll, .. } => entry
                    .dice
                    .push(json!({ "purpose": purpose, "roll": roll.face() })),
                Event::RollOverridden { .. } => entry
                    .dice
                    .last_mut()
                    .into_iter()
                    .for_each(|die| die["counts_as"] = 1.into()),
                _ => {}
            }
        }
        Some(cells(&PLAYS, game, &entry))
    };
    scoring::play_by_play(&game.events, |event| event)
        .into_iter()
        .zip(1..)
        .filter_map(entry)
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
        match self {
            Self::Games => csv_line(GAMES.map(|column| column.0)),
            Self::Lines => csv_line(
                LINES
                    .into_iter()
                    .map(|column| column.0)
                    .chain(Stat::all().map(Stat::name)),
            ),
            Self::Plays => csv_line(PLAYS.map(|column| column.0)),
        }
    }

    /// A list is written as JSON.
    pub(super) fn csv_rows(self, game: &Scoresheet) -> Vec<u8> {
        let text = |(_, value)| match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        self.rows(game)
            .into_iter()
            .flat_map(|row| csv_line(row.into_iter().map(text)))
            .collect()
    }
}

/// The game's row, with its rows of the other tables inside.
pub(super) fn json(game: &Scoresheet) -> Value {
    let inside = |table: Table| {
        table
            .rows(game)
            .into_iter()
            .map(|row| Value::from_iter(row.into_iter().skip(1)))
            .collect()
    };
    Value::from_iter(
        [
            cells(&GAMES, game, &()),
            vec![
                ("lines", inside(Table::Lines)),
                ("plays", inside(Table::Plays)),
            ],
        ]
        .concat(),
    )
}
