//! What must hold after every step of any game, and at its end.

use std::{collections::HashSet, sync::Arc};

use dugout_domain::{
    card::Position,
    commentary,
    game::*,
    scoring::{BoxScore, Credit, PitchingLine},
};

/// Checks the step that led from `before` to `after`, with these `events`.
pub fn check_step(before: &Game, after: &Game, events: &[Event]) {
    for event in events {
        if let Event::Played(play) = event {
            check_every_man_is_accounted_for(play);
        }
    }
    assert_eq!(after.plain_option(), after.options().next());
    let state = after.state();
    for side in Side::BOTH {
        check_lineup(&before.state().teams[side], &state.teams[side]);
    }
    let batting = state.teams[state.batting()].lineup;
    for (_, runner) in state.bases.runners() {
        assert!(
            batting.slot_of(runner.player).is_some(),
            "a runner is not in the game"
        );
    }
    match state.phase {
        Phase::Offence => check_defence_is_ready(after),
        Phase::Send { .. } | Phase::Throw { .. } | Phase::Icon(_) => {
            assert!(
                after.options().count() > 1,
                "a question with one answer is asked"
            );
        }
        _ => {}
    }
}

fn check_every_man_is_accounted_for(play: &Play) {
    let side = play.half.batting();
    let runs = play.after.score[side] - play.before.score[side];
    let outs = play.after.outs - play.before.outs;
    let men_before = play.before.bases.count() + u8::from(play.kind.is_plate_appearance());
    let men_after = u16::from(play.after.bases.count() + outs) + runs;
    assert_eq!(u16::from(men_before), men_after, "{play:?}");
    assert!(play.after.outs <= 3);
}

fn check_lineup(old: &TeamState, new: &TeamState) {
    let mut players = HashSet::new();
    for player in new.lineup.players() {
        assert!(players.insert(player), "a man plays twice");
        let was_in_game = old.lineup.players().any(|other| other == player);
        assert!(was_in_game || !old.has_appeared(player), "a man returned");
    }
}

fn check_defence_is_ready(game: &Game) {
    let state = game.state();
    let lineup = state.teams[state.fielding()].lineup;
    assert!(state.outs < 3);
    assert!(lineup.on_mound().is_some());
    assert!(game.pitcher_card().is_pitcher());
    for position in Position::FIELD {
        let slot = lineup.slot_at(position).expect("a position is empty");
        let fielder = game.card(state.fielding(), lineup[slot].player);
        assert!(fielder.can_play(position));
    }
}

/// Checks a game that was played out. `record` is all of its events, with any that were undone.
pub fn check_finished_game(game: &Game, record: &[Event]) {
    let state = game.state();
    let winner = state.result().unwrap().winner;
    assert!(state.score().lead(winner) > 0);
    assert!(state.inning >= 9);

    let events = standing(record);
    assert!(matches!(events.last(), Some(Event::Ended { .. })));
    check_commentary(game, &events);
    check_dice_are_numbered_in_order(game, &events);

    let score = BoxScore::new(game.setup(), events.iter().copied());
    assert_eq!(score, BoxScore::new(game.setup(), record));
    for side in Side::BOTH {
        check_box_score(game, &events, &score, side);
        let credit = if side == winner {
            Credit::Win
        } else {
            Credit::Loss
        };
        let pitchers = score.teams[side].pitching.iter();
        let credited = pitchers.filter(|(_, line)| line.credit == Some(credit));
        assert_eq!(credited.count(), 1);
    }

    check_it_survives_storage(game);
    check_replay(game, record);
}

fn check_commentary(game: &Game, events: &[&Event]) {
    for event in events {
        let line = commentary::describe(event, Some(game.setup()));
        assert!(line.ends_with(['.', '!']), "{line}");
    }
}

fn check_dice_are_numbered_in_order(game: &Game, events: &[&Event]) {
    let indexes = events.iter().filter_map(|event| match event {
        Event::DiceRolled { index, .. } => Some(*index),
        _ => None,
    });
    assert!(indexes.eq(0..game.state().dice_rolled));
}

/// Holds the batting of `side` against the game's state, and against the other side's pitching.
fn check_box_score(game: &Game, events: &[&Event], score: &BoxScore, side: Side) {
    let team = &score.teams[side];
    let pitchers = &score.teams[side.opponent()].pitching;
    let allowed = |figure: fn(&PitchingLine) -> u16| -> u16 {
        pitchers.iter().map(|(_, line)| figure(line)).sum()
    };
    assert_eq!(team.runs(), game.state().score()[side]);
    assert_eq!(team.hits(), game.state().teams[side].hits);
    assert_eq!(team.runs(), allowed(|line| line.runs));
    assert_eq!(team.hits(), allowed(|line| line.hits));

    // This is the scorer's proof: everyone who came up scored, was put out or was left on base.
    let mut came_up: u16 = team
        .batting
        .iter()
        .map(|(_, line)| line.plate_appearances)
        .sum();
    for event in events {
        if let Event::RunnerPlaced { side: batting, .. } = event
            && *batting == side
        {
            came_up += 1;
        }
    }
    let put_out = allowed(|line| line.outs);
    assert_eq!(came_up, team.runs() + put_out + team.left_on_base);

    let defence = &score.teams[side.opponent()];
    assert!(defence.earned_runs_allowed <= allowed(|line| line.earned_runs));
    assert!(
        pitchers
            .iter()
            .all(|(_, line)| line.earned_runs <= line.runs)
    );
    assert_eq!(defence.errors(), game.state().teams[side.opponent()].errors);
    if game.setup().rules.misplays {
        let putouts = defence.fielding.iter().map(|(_, line)| line.putouts);
        assert_eq!(putouts.sum::<u16>(), put_out);
    }
}

fn check_it_survives_storage(game: &Game) {
    let stored = serde_json::to_string(&(game.setup(), game.state())).unwrap();
    let (setup, state): (Arc<Setup>, State) = serde_json::from_str(&stored).unwrap();
    assert_eq!(&Game::resume(setup, state), game);
}

fn check_replay(game: &Game, mut record: &[Event]) {
    let mut replay = Replay::new(game.setup().clone());
    while !record.is_empty() {
        let events_replayed = replay.step(record).unwrap();
        record = &record[events_replayed..];
    }
    assert_eq!(replay.game, *game);
}
