//! The stored types that events, states and setups share: sides, players, bases and results.

use domain::{
    card,
    game::{self, parts},
};

use super::convert::{Stored, stored_as, stored_enum, stored_struct};
use crate::games::storage::format::Unreadable;

stored_enum!(Side for game::Side {
    Home,
    Away,
});

stored_enum!(Half for game::Half {
    Top,
    Bottom,
});

stored_enum!(Base for game::Base {
    First,
    Second,
    Third,
    Home,
});

stored_enum!(Position for card::Position {
    Catcher,
    FirstBase,
    SecondBase,
    ThirdBase,
    Shortstop,
    LeftField,
    CenterField,
    RightField,
    DesignatedHitter,
    Pitcher,
});

stored_enum!(Outcome for card::Outcome {
    PopUp,
    Strikeout,
    GroundBall,
    FlyBall,
    Walk,
    Single,
    SinglePlus,
    Double,
    Triple,
    HomeRun,
});

stored_enum!(Icon for card::Icon {
    Strikeout,
    TwentyWins,
    Relief,
    CyYoung,
    GoldGlove,
    HomeRun,
    Slugger,
    MostValuable,
    StolenBase,
    Rookie,
    RookieOfTheYear,
});

stored_struct!(NamedRoll for game::NamedRoll {
    name: String,
    dice: RollDice,
});

stored_as!(RollDice(Vec<u8>) for game::RollDice,
    store: Vec::from,
    load: |sides| sides.try_into().ok(),
);

stored_enum!(Alignment for game::Alignment {
    Normal,
    InfieldIn,
    OutfieldShallow,
    OutfieldDeep,
});

stored_enum!(Advantage for game::Advantage {
    Pitcher,
    Batter,
});

stored_as!(RosterSlot(u8) for game::RosterSlot,
    store: |slot| slot.0,
    load: |number| Some(game::RosterSlot(number)),
);

stored_as!(BattingSlot(u8) for game::BattingSlot,
    store: game::BattingSlot::number,
    load: |number| number.try_into().ok(),
);

stored_struct!(Spot for game::Spot {
    player: RosterSlot,
    position: Position,
});

stored_struct!(Lineup for game::Lineup {
    order: [Spot; 9],
    pitcher: RosterSlot,
});

stored_struct!(Charge for game::Charge {
    pitcher: RosterSlot,
    earned: bool,
});

stored_struct!(Runner for game::Runner {
    player: RosterSlot,
    charge: Charge,
});

stored_struct!(Runners for game::Runners {
    lead: Base,
    trail: Option<Base>,
});

const STORED_BASES: [game::Base; 3] = [game::Base::First, game::Base::Second, game::Base::Third];

stored_as!(Bases([Option<Runner>; 3]) for game::Bases,
    store: |bases| STORED_BASES.map(|base| bases.on(base)),
    load: |runners| {
        let mut bases = game::Bases::default();
        for (base, runner) in STORED_BASES.into_iter().zip(runners) {
            bases.set(base, runner);
        }
        Some(bases)
    },
);

stored_enum!(Sign for game::Sign {
    SwingAway,
    Bunt,
    HitAndRun,
});

stored_struct!(Selection for game::Selection, by parts::SelectionParts {
    sign: Sign,
    card: Option<Advantage>,
    faces: [u8; 6],
    stand_in: Outcome,
});

stored_enum!(Ending for game::Ending {
    LastOut,
    WalkOff,
    Concession,
    Forfeit,
});

stored_struct!(Final for game::Final {
    winner: Side,
    ending: Ending,
});
