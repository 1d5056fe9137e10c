//! The types of event, as clients see them.

use async_graphql::{ID, Interface, SimpleObject};
use chrono::{DateTime, Utc};

use crate::schema::{
    cards::{ChartResult, Icon},
    games::{
        decision::OptionKind,
        enums::{Advantage, Base, Decider, DecisionKind, DiePurpose, Half, Side},
        events::check::CheckKind,
        play::{Play, Substitution},
        player::GamePlayer,
        values::{Contest, GameResult, Score, Selection},
    },
    list::List,
};

/// The fields that every event has.
pub(super) struct EventHeader {
    pub sequence: i32,
    pub at: DateTime<Utc>,
    pub commentary: String,
}

/// Declares the interface and its types. Each gets a constructor on [`EventHeader`], which takes its own fields in order.
macro_rules! events {
    ($($(#[doc = $doc:literal])* $name:ident as $constructor:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* })*) => {
        /// One entry in a game's record. It never changes, and is the same for every viewer. Later releases add types.
        #[derive(Interface)]
        #[graphql(field(name = "sequence", ty = "&i32", desc = "Its number in the game: from 1, with no gaps."))]
        #[graphql(field(name = "at", ty = "&DateTime<Utc>", desc = "When it happened."))]
        #[graphql(field(name = "commentary", ty = "&String", desc = "What happened, in words."))]
        pub(in crate::schema) enum GameEvent {
            $($name($name),)*
        }

        $(
            $(#[doc = $doc])*
            #[derive(SimpleObject)]
            pub(in crate::schema) struct $name {
                /// Its number in the game: from 1, with no gaps.
                sequence: i32,
                /// When it happened.
                at: DateTime<Utc>,
                /// What happened, in words.
                commentary: String,
                $($(#[doc = $field_doc])* pub(in crate::schema::games) $field: $type,)*
            }

            impl EventHeader {
                pub fn $constructor(self, $($field: $type),*) -> GameEvent {
                    $name { sequence: self.sequence, at: self.at, commentary: self.commentary, $($field),* }.into()
                }
            }
        )*
    };
}

events! {
    /// The challenged side accepted.
    GameAccepted as accepted {}

    /// The team that had accepted an open game declined it, so the seat is open again.
    SeatVacated as vacated {}

    /// A side became ready.
    SideReadied as readied {
        /// The side.
        side: Side,
    }

    /// The game ended without a winner. It is the last event.
    GameAbandoned as abandoned {
        /// The side that called it off. Null if neither did.
        called_off_by: Option<Side>,
    }

    /// A side took its last answer back. The events since that answer no longer count, and the decision is asked again under a new id.
    DecisionUndone as undone {
        /// The side.
        side: Side,
        /// The sequence of the answer: the first event that no longer counts.
        from_sequence: i32,
    }

    /// A side's time ran out, and its next die counts as a 1.
    PenaltyGiven as penalised {
        /// The side.
        side: Side,
    }

    /// The die just rolled counts as a 1, as a penalty.
    RollOverridden as roll_overridden {
        /// The die's number in the game, from 0.
        index: u32,
        /// The side that rolled it.
        side: Side,
    }

    /// Both decks were copied, and play began.
    GameStarted as started {}

    /// A half began.
    HalfStarted as half_started {
        /// The inning.
        inning: u16,
        /// The half.
        half: Half,
    }

    /// An extra half began with a man on second.
    RunnerPlaced as runner_placed {
        /// The runner.
        player: GamePlayer,
    }

    /// A decision was answered.
    DecisionMade as decided {
        /// The id that the decision had.
        decision_id: ID,
        /// The side that answered.
        side: Side,
        /// What it was asked.
        decision_kind: DecisionKind,
        /// What sort of answer it gave.
        option_kind: OptionKind,
        /// The answer's label.
        label: String,
        /// Who answered for it.
        decided_by: Decider,
    }

    /// A side changed its lineup.
    LineupChanged as lineup_changed {
        /// The side.
        side: Side,
        /// Who came in or moved.
        substitutions: List<Substitution>,
    }

    /// One die was rolled.
    DiceRolled as dice_rolled {
        /// Its number among the game's dice, from 0.
        index: u32,
        /// From 1 to 20.
        roll: u8,
        /// What it was for.
        purpose: DiePurpose,
        /// Whose die it was.
        side: Side,
    }

    /// A pitch settled whose chart is used.
    PitchThrown as pitched {
        /// The man on the mound.
        pitcher: GamePlayer,
        /// The man at the plate.
        batter: GamePlayer,
        /// The die.
        roll: u8,
        /// Control less tiredness, plus any bonus for a hit-and-run or an icon, against On-Base.
        contest: Contest,
        /// What tiredness took off.
        tiredness: u16,
        /// Who won.
        advantage: Advantage,
    }

    /// A swing or a bunt was read on a chart.
    SwingTaken as swung {
        /// The man at the plate.
        batter: GamePlayer,
        /// The die.
        roll: u8,
        /// Whose chart it was.
        advantage: Advantage,
        /// What that face says, with the alignment applied.
        chart_result: ChartResult,
    }

    /// The defence threw at a runner, or to first for a double play.
    ThrowMade as thrown {
        /// The man thrown at.
        runner: GamePlayer,
        /// Where the throw went.
        to: Base,
        /// The die.
        roll: u8,
        /// Fielding against Speed.
        contest: Contest,
        /// Whether it got him.
        is_out: bool,
    }

    /// The league's dice were rolled, for the offence to select the result. It comes in place of a swing.
    DiceShown as dice_shown {
        /// The batter.
        batter: GamePlayer,
        /// The dice.
        selection: Selection,
    }

    /// The die just rolled was read against a table or a rating.
    CheckMade as checked {
        /// What was checked.
        check_kind: CheckKind,
        /// The die.
        roll: u8,
        /// The man whom it was about. Null for a hard chance, whose fielder is rolled next.
        subject: Option<GamePlayer>,
    }

    /// A man used one of his icons.
    IconUsed as icon_used {
        /// The man.
        player: GamePlayer,
        /// The icon.
        icon: Icon,
    }

    /// A manager called for one of the league's own rolls. Its d20s follow.
    LeagueRollCalled as roll_called {
        /// The side that called for it.
        side: Side,
        /// The roll's name.
        name: String,
        /// The sides of each of its dice.
        dice: Vec<u8>,
    }

    /// One of the league's own rolls gave its faces.
    LeagueRollShown as roll_shown {
        /// The side that called for it.
        side: Side,
        /// The roll's name.
        name: String,
        /// The face of each of its dice.
        faces: Vec<u8>,
    }

    /// A commissioner stopped the game.
    GamePaused as paused {}

    /// A commissioner let it go on.
    GameResumed as resumed {}

    /// Runners moved, or outs were made.
    PlayMade as played {
        /// The play.
        play: Play,
    }

    /// A half ended.
    HalfEnded as half_ended {
        /// The inning.
        inning: u16,
        /// The half.
        half: Half,
        /// The runs scored in it.
        runs: u16,
        /// The men left on base.
        left_on_base: u8,
    }

    /// The game ended with a winner. It is the last event.
    GameEnded as ended {
        /// Who won, and how.
        result: GameResult,
        /// The final score.
        score: Score,
        /// The inning in which it ended.
        inning: u16,
    }
}
