//! Turns a game's recorded events into the types that clients see.

mod check;
mod types;

use domain::{commentary, game::Event};
use service::games::RecordedEvent;
use types::EventHeader;
pub(super) use types::{DecisionMade, DiceRolled, GameEvent};

use super::{
    play::{Play, Substitution},
    player::Players,
};

impl From<RecordedEvent> for GameEvent {
    fn from(recorded: RecordedEvent) -> Self {
        let sequence = recorded.row.sequence;
        let decision = recorded.decision_id();
        let event = recorded.row.event.0;
        let players = Players::of(&recorded.game);
        let commentary = commentary::describe(&event, players.as_ref().map(Players::setup));
        let header = EventHeader {
            sequence,
            at: recorded.row.created_at,
            commentary,
        };
        let players = || {
            players
                .as_ref()
                .expect("a game's copies are committed with its first event on the field")
        };

        match event {
            Event::Accepted => header.accepted(),
            Event::Vacated => header.vacated(),
            Event::Readied { side } => header.readied(side.into()),
            Event::Abandoned { side } => header.abandoned(side.map(Into::into)),
            Event::Lapsed => header.abandoned(None),
            Event::Undone { side, events } => {
                header.undone(side.into(), sequence - i32::from(events))
            }
            Event::Penalised { side } => header.penalised(side.into()),
            Event::RollOverridden { index, side } => header.roll_overridden(index, side.into()),
            Event::Paused => header.paused(),
            Event::Resumed => header.resumed(),
            Event::DiceShown {
                batting,
                batter,
                selection,
            } => header.dice_shown(players().get(batting, batter), selection.into()),
            Event::Started => header.started(),
            Event::HalfStarted { inning, half } => header.half_started(inning, half.into()),
            Event::RunnerPlaced { side, player } => {
                header.runner_placed(players().get(side, player))
            }
            Event::Decided {
                side,
                kind,
                choice,
                label,
                by,
            } => header.decided(
                decision.into(),
                side.into(),
                kind.into(),
                (&choice).into(),
                label,
                by.into(),
            ),
            Event::LineupChanged {
                side,
                substitutions,
            } => header.lineup_changed(
                side.into(),
                Substitution::list(players(), side, &substitutions),
            ),
            Event::DiceRolled {
                index,
                roll,
                purpose,
                side,
            } => header.dice_rolled(index, roll.face(), purpose.into(), side.into()),
            Event::Pitched(pitch) => {
                let pitcher = players().get(pitch.batting.opponent(), pitch.pitcher);
                let batter = players().get(pitch.batting, pitch.batter);
                header.pitched(
                    pitcher,
                    batter,
                    pitch.roll.face(),
                    pitch.contest.into(),
                    pitch.tiredness,
                    pitch.advantage.into(),
                )
            }
            Event::Swung(swing) => header.swung(
                players().get(swing.batting, swing.batter),
                swing.roll.face(),
                swing.chart.into(),
                swing.outcome.into(),
            ),
            Event::Thrown(throw) => header.thrown(
                players().get(throw.batting, throw.runner),
                throw.to.into(),
                throw.roll.face(),
                throw.contest.into(),
                throw.is_out,
            ),
            Event::Checked(check) => {
                let (kind, subject) = check::kind_and_subject(check, players());
                header.checked(kind, check.roll.face(), subject)
            }
            Event::IconUsed { side, player, icon } => {
                header.icon_used(players().get(side, player), icon.into())
            }
            Event::RollCalled { side, roll } => {
                header.roll_called(side.into(), roll.name, roll.dice.into())
            }
            Event::RollShown { side, name, faces } => header.roll_shown(side.into(), name, faces),
            Event::Played(play) => header.played(Play {
                sequence,
                play,
                players: players().clone(),
                game: recorded.game,
            }),
            Event::HalfEnded {
                inning,
                half,
                runs,
                left_on_base,
            } => header.half_ended(inning, half.into(), runs, left_on_base),
            Event::Ended {
                result,
                score,
                innings,
            } => header.ended(result.into(), score.into(), innings),
        }
    }
}
