//! Every public Rust path of commit 84b78f8 still resolves. The test is that this file compiles.
//!
//! It was generated from that commit's rustdoc JSON, and no line is ever taken out. If one fails, bring the old
//! name back in its crate's `compat.rs`. It checks names, and not signatures or trait implementations.
//! The helper types that SeaORM derives, such as `ColumnIter`, are left out, since they follow from those here.

#![expect(dead_code, unused_imports, reason = "Nothing here is run.")]

/// Names items of a module, or variants of an enum.
macro_rules! paths {
    ($($parent:ident)::+: $($name:ident)+) => {
        use $($parent)::+::{$($name as _),+};
    };
}

/// Names a type's inherent methods and constants.
macro_rules! methods {
    ($type:ty: $($name:ident)+) => {
        $(let _ = <$type>::$name;)+
    };
}

/// Stands for an argument of a generic method, which cannot be named without a call.
fn any<T>() -> T {
    unreachable!()
}

/// Names a struct's public fields.
macro_rules! fields {
    ($type:ty: $($name:tt)+) => {
        let _ = |value: &$type| {
            $(let _ = &value.$name;)+
        };
    };
}

#[rustfmt::skip]
fn api_paths() {
    paths!(api: CorsOrigins FrontEnd Settings StockSubscriptions sdl serve stock_subscriptions);
    paths!(api::CorsOrigins: Any Only);
    paths!(api::FrontEnd: Missing Embedded Folder);
    fields!(api::Settings: cors_origins trusted_proxies metrics_from most_connections front_end);
    methods!(api::FrontEnd: in_folder);
}

#[rustfmt::skip]
fn domain_paths() {
    paths!(domain::almanac: Accuracy Almanac AlmanacError Batted Club ClubRecord Errors Fixture Played PlayingTime RunExpectancy
        SeasonReplay SlashLine);
    paths!(domain::calendar: Calendar);
    paths!(domain::card: Card CardSet CardSetError Chart ChartError ChartRange Faces Fielding Hand Hitter Outcome OutsideIds Pitcher
        Position Rarity Ratings Reading Role);
    paths!(domain::clock: AbsenceRules ExpiryPolicy GameClock TimeControl TimeControlError);
    paths!(domain::commentary: describe describe_play half_inning label odds);
    paths!(domain::competition: BestOf Bracket MOST_RUNS Played Seed Series Standing TieBreak round_robin standings);
    paths!(domain::deck: Deck DeckFault DeckPart DeckReport DeckWarning Holding LineupEntry Need NoStarterPack draw_starter_pack points
        random_roster roster_of);
    paths!(domain::dice: BadNonce CheckableDice Dice DiceFault Nonce NotAFace RandomDice Roll Seed);
    paths!(domain::economy: CraftFault CraftingRules HIGHEST_PRICE MarketRules PackKind PackOffer PackRules Recipe TradeRules);
    paths!(domain::feats: Day Feat FeatRules Hand HandIter Week);
    paths!(domain::field: fill);
    paths!(domain::fit: Batting Defence Line Pitching PlayerSeason Season Stint Tally cards);
    paths!(domain::forecast: Forecaster runs_a_game);
    paths!(domain::game: Advance Advantage Alignment BATTING_SLOTS Base Bases BattingSlot CarryOver CarryOverFault ChangeFault Charge Choice
        Contest ContestRules Decider Decision DecisionKind Declaration Defence DiePurpose Differs Ending Event Fate Final GAMES_REMEMBERED
        Game Half LeagueDice Lineup LineupChange MAX_ROSTER Move MoveFault Outing PerSide Phase Pitch Play PlayKind Refusal Replay Roster
        RosterSlot Runner Runners RunningPlay Selection SelectionRules Setup Shown Side SideSoFar Sign Situation Spot State Substitution
        SubstitutionRole Swing TeamState Throw TurnAtBat Undo Work standing standing_by);
    paths!(domain::gauntlet: GauntletRules needs offer roster);
    paths!(domain::image: ImageUrl NotAnImageUrl);
    paths!(domain::league: Admission ArchiveRules ClockRules DeckRules GameRules LeagueError LeagueRules MOST_MANAGERS MembershipRules
        Mistake NewTeamRules OwnCardRules Sketch SketchFault StarterPackRules Upstream);
    paths!(domain::manager: Advice Computer Level Manager Plain);
    paths!(domain::matchup: Odds batter_advantage run_value runs_added runs_allowed);
    paths!(domain::orders: StandingOrders);
    paths!(domain::pots: Bid Pot PotKind PotRules Pots Sample Style THRESHOLDS);
    paths!(domain::progression: Achievement Career Counter LevelCurve Reward RewardRules achievements pack_for_level);
    paths!(domain::rating: RankedRules Seeker);
    paths!(domain::scoring: BattingLine BoxScore Credit PitchingLine Rate Stat TeamBox Terms Totals play_by_play);
    paths!(domain::simulation: Band Calibration Tally duel play record rng);
    paths!(domain::theme: Color NotAColor Theme);
    paths!(domain::tutorial: Completion Guide Step Topic Trigger);
    paths!(domain::almanac::AlmanacError: UnknownCard ShortClub NoSchedule);
    paths!(domain::card::CardSetError: Format RepeatedKey ForeignOutcome);
    paths!(domain::card::ChartError: Unreadable Gap Overlap NoOut NoOnBase);
    paths!(domain::card::Hand: Left Right Switch Unknown);
    paths!(domain::card::Outcome: PopUp Strikeout GroundBall FlyBall Walk Single SinglePlus Double Triple HomeRun);
    paths!(domain::card::Position: Catcher FirstBase SecondBase ThirdBase Shortstop LeftField CenterField RightField DesignatedHitter
        Pitcher);
    paths!(domain::card::Rarity: Common Uncommon Rare Epic Legendary);
    paths!(domain::card::Ratings: Hitter Pitcher);
    paths!(domain::card::Reading: Chart Image);
    paths!(domain::card::Role: Starter Reliever Closer);
    paths!(domain::clock::ExpiryPolicy: BenchCoach PenaltyRoll Forfeit);
    paths!(domain::clock::TimeControlError: Decision Bank);
    paths!(domain::competition::TieBreak: HeadToHead RunDifference RunsScored Entry);
    paths!(domain::deck::DeckFault: CardNotFound CardNotOwned DuplicateCard PointsExceeded TooManyCards InsufficientPitchers
        InsufficientHitters InvalidLineupSize LineupCardNotInDeck DuplicateInLineup PitcherInLineup InvalidPosition PositionTaken
        InvalidStartingPitcher StartingPitcherNotBatting);
    paths!(domain::deck::DeckPart: Cards Card Lineup LineupEntry StartingPitcher);
    paths!(domain::deck::DeckWarning: NoLongPitcher CardListed);
    paths!(domain::deck::Holding: Owned NotOwned Unknown);
    paths!(domain::deck::Need: Fielder Hitter Starter Reliever Pitcher);
    paths!(domain::dice::DiceFault: Commitment OutOfOrder Roll);
    paths!(domain::economy::CraftFault: NoRecipe WrongCount MixedTemplates MixedRarities AtMaxRarity);
    paths!(domain::economy::PackKind: Standard Premium);
    paths!(domain::economy::Recipe: ThreeCopies FiveCopies);
    paths!(domain::feats::Feat: Win HomeRun StolenBase TenStrikeouts TradeOrCraft);
    paths!(domain::feats::Hand: Pair TwoPair ThreeOfAKind Straight FullHouse FourOfAKind Flush StraightFlush RoyalFlush);
    paths!(domain::game::Advantage: Pitcher Batter);
    paths!(domain::game::Alignment: Normal InfieldIn OutfieldShallow OutfieldDeep);
    paths!(domain::game::Base: First Second Third Home);
    paths!(domain::game::CarryOverFault: Inning Outs Runners Score Pitcher Over);
    paths!(domain::game::ChangeFault: DuringPlay TooManyChanges NothingChanges SlotNamedTwice NoSuchPlayer PlayerTwice AlreadyUsed
        OrderChanged CannotPlay Unfilled PitcherMustBat DesignatedHitterMoved OnlyPinchHittersAndRunners StarterMustStay
        RelieverMustFaceBatter CannotFillField CannotFillMound);
    paths!(domain::game::Choice: Pitch IntentionalWalk Relieve FixLineup SwingAway Bunt HitAndRun Steal PinchHit PinchRun Hold Send ThrowAt
        TakeOutAtFirst Substitute Select Declare);
    paths!(domain::game::Decider: Manager Computer BenchCoach StandingOrders);
    paths!(domain::game::DecisionKind: FixLineup Defence Offence SendRunners Throw SelectResult);
    paths!(domain::game::DiePurpose: Pitch Swing Throw);
    paths!(domain::game::Ending: LastOut WalkOff Concession Forfeit);
    paths!(domain::game::Event: Accepted Vacated Readied Abandoned Lapsed Started Paused Resumed HalfStarted RunnerPlaced Decided
        LineupChanged DiceRolled Undone Penalised RollOverridden Pitched Swung DiceShown Thrown Played HalfEnded Ended);
    paths!(domain::game::Fate: Safe OutAt Out);
    paths!(domain::game::Half: Top Bottom);
    paths!(domain::game::MoveFault: NoRunner Backwards Passed BatterSafe NotForced TooManyOuts RunAfterThirdOut AfterWinningRun);
    paths!(domain::game::Phase: FixLineup Defence Offence Select Send Throw Over);
    paths!(domain::game::PlayKind: Strikeout PopOut GroundOut FlyOut DoublePlay FieldersChoice SacrificeBunt BuntPopOut Walk IntentionalWalk
        Single Double Triple HomeRun Steal ExtraBase TagUp TakesSecond);
    paths!(domain::game::Refusal: GameOver NotAnOption IllegalChange IllegalMove);
    paths!(domain::game::RunningPlay: Steal MissedHitAndRun AfterHit AfterSinglePlus TagUp OnContact);
    paths!(domain::game::Side: Home Away);
    paths!(domain::game::Sign: SwingAway Bunt HitAndRun);
    paths!(domain::game::SubstitutionRole: PinchHitter PinchRunner Fielder);
    paths!(domain::league::Admission: Open Invitation);
    paths!(domain::league::SketchFault: UnknownChart NothingToRead ForeignOutcome);
    paths!(domain::manager::Level: Easy Normal Hard);
    paths!(domain::orders::StandingOrders: Always WithRunnersOn WhenItMatters Never);
    paths!(domain::pots::Bid: Fold Call Raise AllIn);
    paths!(domain::pots::PotKind: Runs Hits Strikeouts HomeRuns);
    paths!(domain::pots::Style: Plain BenchCoach);
    paths!(domain::progression::Counter: Logins Trades Crafts Games Wins HomeRuns);
    paths!(domain::progression::LevelCurve: Standard Linear Quadratic Exponential Polynomial Fibonacci);
    paths!(domain::scoring::Credit: Win Loss Save);
    paths!(domain::scoring::Rate: Average OnBase Slugging OnBasePlusSlugging StealSuccess EarnedRunAverage Whip StrikeoutsANine);
    paths!(domain::scoring::Stat: PlateAppearances AtBats Hits Doubles Triples HomeRuns RunsBattedIn Walks IntentionalWalks Strikeouts
        SacrificeHits SacrificeFlies DoublePlays Runs StolenBases CaughtStealing GamesPitched GamesStarted OutsPitched BattersFaced
        HitsAllowed RunsAllowed EarnedRuns WalksAllowed StrikeoutsThrown HomeRunsAllowed Wins Losses Saves);
    paths!(domain::tutorial::Completion: Read GameStarted Decided PackOpened DeckSaved);
    paths!(domain::tutorial::Trigger: AtHome ToPitch ToBat AfterAPlay RunnerOnBase PitcherTired InningOver GameOver AtPacks PackOpened
        EditingADeck);
    fields!(domain::almanac::Accuracy: hitters pitchers);
    fields!(domain::almanac::Almanac: batting clubs lines);
    fields!(domain::almanac::Batted: at_bats hits total_bases walks sacrifice_flies);
    fields!(domain::almanac::Club: name league designated_hitter games wins losses runs playing_time);
    fields!(domain::almanac::ClubRecord: wins losses runs);
    fields!(domain::almanac::Errors: players line);
    fields!(domain::almanac::PlayingTime: turns starts);
    fields!(domain::almanac::SeasonReplay: records batting run_expectancy);
    fields!(domain::almanac::SlashLine: avg obp slg);
    fields!(domain::card::Card: key player name club points rarity hand ratings chart reading image ids);
    fields!(domain::card::CardSet: format slug name season credit cards almanac);
    fields!(domain::card::ChartRange: outcome from to);
    fields!(domain::card::Hitter: on_base speed fielding);
    fields!(domain::card::OutsideIds: lahman_id upstream_id);
    fields!(domain::card::Pitcher: control ip role);
    fields!(domain::clock::AbsenceRules: on_expiry live_expiries async_expiries return_seconds live_lobby_minutes async_lobby_days);
    fields!(domain::competition::Bracket<u8>: rounds);
    fields!(domain::competition::Played<u8>: teams runs winner);
    fields!(domain::competition::Seed<u8>: number team wins);
    fields!(domain::competition::Series<u8>: round number best_of seeds);
    fields!(domain::competition::Standing<u8>: team wins losses runs_for runs_against tie_break);
    fields!(domain::deck::Deck<u8>: cards lineup starting_pitcher);
    fields!(domain::deck::DeckReport<u8>: points faults warnings);
    fields!(domain::deck::LineupEntry<u8>: card position);
    fields!(domain::dice::CheckableDice: seed home_nonce away_nonce);
    fields!(domain::dice::RandomDice<u8>: 0);
    fields!(domain::economy::CraftingRules: copies_for_one copies_for_two xp xp_a_rarity);
    fields!(domain::economy::MarketRules: enabled fee_percent listing_days games_required);
    fields!(domain::economy::PackOffer: price odds);
    fields!(domain::economy::PackRules: enabled cards standard premium quick_sell);
    fields!(domain::economy::TradeRules: offer_days needs_approval);
    fields!(domain::feats::Day: done feat);
    fields!(domain::feats::FeatRules: enabled coins);
    fields!(domain::feats::Week: 0);
    fields!(domain::fit::Batting: tally runs stolen_bases caught_stealing);
    fields!(domain::fit::Defence: games outs_played putouts assists errors steals_allowed caught_stealing);
    fields!(domain::fit::Line: strikeouts walks singles doubles triples home_runs);
    fields!(domain::fit::Pitching: tally games starts saves outs double_plays);
    fields!(domain::fit::PlayerSeason: id name club bats throws batting pitching defence stints);
    fields!(domain::fit::Season: games clubs players);
    fields!(domain::fit::Stint: games plate_appearances games_pitched starts batters_faced);
    fields!(domain::fit::Tally: plate_appearances strikeouts walks hits doubles triples home_runs sacrifice_flies);
    fields!(domain::game::Advance: runner from fate);
    fields!(domain::game::CarryOver: inning half outs runners sides);
    fields!(domain::game::Charge: pitcher earned);
    fields!(domain::game::Contest: rating target);
    fields!(domain::game::ContestRules: hit_and_run going_home two_outs steal_of_second steal_of_third double_play outfield_shift);
    fields!(domain::game::Decision: side kind);
    fields!(domain::game::Declaration: outcome moves is_batter_safe);
    fields!(domain::game::Differs: 0);
    fields!(domain::game::Final: winner ending);
    fields!(domain::game::Lineup: order pitcher);
    fields!(domain::game::LineupChange: spots pitcher);
    fields!(domain::game::Move: from to is_out);
    fields!(domain::game::Outing: first_inning is_start runs has_faced_batter);
    fields!(domain::game::PerSide<u16>: home away);
    fields!(domain::game::Pitch: batting batter pitcher roll tiredness contest advantage);
    fields!(domain::game::Play: kind inning half batter pitcher advances before after);
    fields!(domain::game::Replay: game);
    fields!(domain::game::RosterSlot: 0);
    fields!(domain::game::Runner: player charge);
    fields!(domain::game::Runners: lead trail);
    fields!(domain::game::Selection: sign card stand_in);
    fields!(domain::game::SelectionRules: dice pitch_picks_card);
    fields!(domain::game::Setup: rules rosters carry_over);
    fields!(domain::game::SideSoFar: runs hits due_up pitcher_since pitchers_runs);
    fields!(domain::game::Situation: outs bases score);
    fields!(domain::game::Spot: player position);
    fields!(domain::game::State: inning half outs bases teams turn intentional_walks dice_rolled owes_penalty phase);
    fields!(domain::game::Substitution: player replaces slot role);
    fields!(domain::game::Swing: batting batter roll chart outcome);
    fields!(domain::game::TeamState: lineup due_up outing runs_by_inning hits);
    fields!(domain::game::Throw: batting runner to roll contest is_out);
    fields!(domain::game::TurnAtBat: alignment lineup_changes tried_steal);
    fields!(domain::game::Undo: side);
    fields!(domain::game::Work: starter relievers);
    fields!(domain::gauntlet::GauntletRules: enabled wins losses entry_fee win_coins);
    fields!(domain::league::ArchiveRules: after_days);
    fields!(domain::league::ClockRules: live correspondence);
    fields!(domain::league::DeckRules: points_cap max_cards min_pitchers);
    fields!(domain::league::GameRules: innings designated_hitter extra_innings_runner contests selection);
    fields!(domain::league::LeagueError: 0);
    fields!(domain::league::LeagueRules: format slug name card_set calendar theme membership game clock deck new_team starter_pack packs
        crafting market trades rewards absence ranked gauntlet feats pots archive upstream charts own_cards);
    fields!(domain::league::MembershipRules: admission requires_discord);
    fields!(domain::league::Mistake: line key message);
    fields!(domain::league::NewTeamRules: coins rating);
    fields!(domain::league::OwnCardRules: points on_base speed fielding control starter_ip reliever_ip hitter_chart pitcher_chart);
    fields!(domain::league::Sketch: id name club hand role positions image chart chart_name points on_base speed control ip);
    fields!(domain::league::StarterPackRules: hitters pitchers uncommon rare extra_common_pitchers min_points max_points);
    fields!(domain::league::Upstream: url);
    fields!(domain::manager::Advice: choice gain);
    fields!(domain::pots::Pot: target multipliers);
    fields!(domain::pots::PotRules: enabled call largest_stake);
    fields!(domain::pots::Sample: 0);
    fields!(domain::progression::Achievement: name counter needed);
    fields!(domain::progression::Career: games at_bats runs hits doubles triples home_runs runs_batted_in walks strikeouts stolen_bases
        outs_pitched hits_allowed earned_runs walks_allowed strikeouts_thrown wins losses saves);
    fields!(domain::progression::Reward: xp coins);
    fields!(domain::progression::RewardRules: coins win_coins games_a_day first_inning_that_counts);
    fields!(domain::rating::RankedRules: k_factor window window_a_second hide_advice);
    fields!(domain::rating::Seeker: rating waited);
    fields!(domain::scoring::BattingLine: slot roles plate_appearances runs hits doubles triples home_runs runs_batted_in walks
        intentional_walks strikeouts sacrifice_hits sacrifice_flies stolen_bases caught_stealing double_plays);
    fields!(domain::scoring::BoxScore: teams);
    fields!(domain::scoring::PitchingLine: outs batters_faced hits runs earned_runs walks strikeouts home_runs credit);
    fields!(domain::scoring::TeamBox: batting pitching left_on_base is_shutout is_no_hitter is_perfect_game);
    fields!(domain::simulation::Band: forecasts);
    fields!(domain::simulation::Calibration: 0);
    fields!(domain::simulation::Tally: games wins runs_for runs_against);
    fields!(domain::theme::Theme: primary_color accent_color logo);
    fields!(domain::tutorial::Guide: steps topics);
    fields!(domain::tutorial::Step: key title text trigger completion topic);
    fields!(domain::tutorial::Topic: key title text related);
    fn dice<T: domain::dice::Dice>() { methods!(T: roll); }
    fn manager<T: domain::manager::Manager>() { methods!(T: choose line_up); }
    let _ = <domain::almanac::SeasonReplay>::run(any(), any(), any(), |_| any());
    let _ = <domain::card::Chart>::from_counts(Vec::new());
    let _ = <domain::competition::Bracket<u8>>::new(any(), any(), any(), |_, _| any());
    let _ = <domain::deck::Deck<u8>>::arrange(any(), any(), any(), any(), |_| any());
    let _ = <domain::deck::Deck<u8>>::best_arranged(any(), any(), |_| any());
    let _ = <domain::deck::Deck<u8>>::runs_a_game(any(), any(), |_| any());
    let _ = <domain::deck::Deck<u8>>::to_roster(any(), any(), any(), |_| any());
    let _ = <domain::deck::Deck<u8>>::validate(any(), any(), |_| any());
    let _ = <domain::dice::Roll>::on::<u8>(any(), any());
    let _ = <domain::economy::PackRules>::draw(any(), any(), any(), any::<&mut rand::rngs::StdRng>());
    let _ = <domain::economy::Recipe>::result::<u8>(any(), any());
    <domain::game::Game>::outcomes(any(), any(), |_, _| any());
    let _ = <domain::game::PerSide<u16>>::from_fn(|_| any());
    let _ = <domain::game::Roster>::without(any(), Vec::new());
    let _ = <domain::gauntlet::GauntletRules>::club(any(), any(), any(), any(), any(), any::<&mut rand::rngs::StdRng>());
    let _ = <domain::league::Mistake>::at(any(), any(), "");
    let _ = <domain::matchup::Odds>::mean::<1>(any());
    let _ = <domain::rating::RankedRules>::pair(any(), any(), |_, _| any());
    let _ = <domain::scoring::BoxScore>::new(any(), Vec::new());
    let _ = <domain::scoring::Totals>::try_from_fn::<u8>(|_| any());
    methods!(domain::almanac::Accuracy: of);
    methods!(domain::almanac::Almanac: runs_a_team_game);
    methods!(domain::almanac::Batted: slash_line turns);
    methods!(domain::almanac::Fixture: play);
    methods!(domain::almanac::RunExpectancy: add_game at);
    methods!(domain::almanac::SeasonReplay: correlation_of_records games runs_a_team_game);
    methods!(domain::calendar::Calendar: day_of span start_of time_zone week_of);
    methods!(domain::card::Card: can_play fielding_at foreign_outcome hitter is_hitter is_pitcher pitcher speed valid_positions);
    methods!(domain::card::CardSet: FORMAT check);
    methods!(domain::card::Chart: faces new ranges);
    methods!(domain::card::Fielding: at list listed lists);
    methods!(domain::card::Outcome: ALL bases is_out name);
    methods!(domain::card::Position: ALL FIELD INFIELD OUTFIELD name);
    methods!(domain::card::Rarity: ALL for_points);
    methods!(domain::card::Reading: is_chart);
    methods!(domain::clock::GameClock: bank control new reset stop time_to_decide warning);
    methods!(domain::clock::TimeControl: bank_seconds decision_seconds new);
    methods!(domain::competition::BestOf: ONE games new);
    methods!(domain::competition::Bracket<u8>: finish series);
    methods!(domain::competition::Series<u8>: is_bye next_game winner);
    methods!(domain::competition::Standing<u8>: games_behind percentage);
    methods!(domain::deck::Deck<u8>: best_from);
    methods!(domain::deck::DeckFault<u8>: card part valid_positions);
    methods!(domain::deck::Holding: card);
    methods!(domain::dice::CheckableDice: verify);
    methods!(domain::dice::Nonce: as_str);
    methods!(domain::dice::Roll: FACES HIGHEST LOWEST face from_byte);
    methods!(domain::dice::Seed: as_bytes commitment reveal);
    methods!(domain::economy::CraftingRules: recipe xp_for);
    methods!(domain::economy::MarketRules: fee);
    methods!(domain::economy::PackOffer: chance);
    methods!(domain::economy::PackRules: offer quick_sell_price);
    methods!(domain::feats::Day: add choose);
    methods!(domain::feats::Feat: ALL of_game);
    methods!(domain::feats::FeatRules: pays);
    methods!(domain::feats::Hand: all multiplier name of);
    methods!(domain::feats::Week: hand);
    methods!(domain::fit::Line: average on_base slugging);
    methods!(domain::forecast::Forecaster: chance reading_opponent weigh);
    methods!(domain::game::Advance: is_out scores);
    methods!(domain::game::Alignment: ALL faces);
    methods!(domain::game::Base: LEAD_FIRST bases_to_score next numbered plus);
    methods!(domain::game::Bases: are_full count has is_empty is_forced on runners set);
    methods!(domain::game::BattingSlot: LEADOFF all index next number previous);
    methods!(domain::game::CarryOver: check);
    methods!(domain::game::ChangeFault: player);
    methods!(domain::game::Choice: is_lineup_change key);
    methods!(domain::game::Contest: defence_wins is_always_safe is_never_safe pitch roll_needed safe_chance total);
    methods!(domain::game::ContestRules: USUAL);
    methods!(domain::game::Defence: ORDINARY against_batter against_runner);
    methods!(domain::game::Ending: is_played_out);
    methods!(domain::game::Game: advance after_change batter_card bench bullpen calls card decision double_play_contest give_up
        is_walk_off_half options penalise pitch_contest pitcher_card resume runner_contest selection setup stakes start state step
        substitutions tiredness undo undo_for work);
    methods!(domain::game::Half: batting);
    methods!(domain::game::LeagueDice: face sides);
    methods!(domain::game::Lineup: on_mound players slot_at slot_of spots);
    methods!(domain::game::PerSide<u16>: lead);
    methods!(domain::game::Play: outs runs);
    methods!(domain::game::PlayKind: is_hit is_plate_appearance);
    methods!(domain::game::Replay: new step);
    methods!(domain::game::Roster: after card holds name players points resting spent starting_lineup unavailable);
    methods!(domain::game::Runners: alone iter pair);
    methods!(domain::game::Selection: faces);
    methods!(domain::game::Setup: card new);
    methods!(domain::game::Side: BOTH opponent);
    methods!(domain::game::State: batter batting chosen_alignment fielding pitcher result score situation);
    methods!(domain::game::TeamState: has_appeared runs set_lineup);
    methods!(domain::gauntlet::GauntletRules: level);
    methods!(domain::image::ImageUrl: url);
    methods!(domain::league::GameRules: ninth_position);
    methods!(domain::league::LeagueRules: FORMAT parse);
    methods!(domain::league::Sketch: into_card);
    methods!(domain::manager::Computer: advise bench_coach new);
    methods!(domain::matchup::Odds: against_ordinary_hitter against_ordinary_pitcher of of_swing run_value runs_an_inning);
    methods!(domain::orders::StandingOrders: ask_outright delegate);
    methods!(domain::pots::Pot: pays reached thresholds);
    methods!(domain::pots::PotKind: ALL count);
    methods!(domain::pots::PotRules: amount);
    methods!(domain::pots::Sample: play price);
    methods!(domain::pots::Style: BOTH games);
    methods!(domain::progression::Career: add_game);
    methods!(domain::progression::LevelCurve: NAMES levels_gained xp_for);
    methods!(domain::progression::RewardRules: reward);
    methods!(domain::rating::RankedRules: stake window_after);
    methods!(domain::scoring::BattingLine: at_bats);
    methods!(domain::scoring::Rate: fractions is_better_low qualifier);
    methods!(domain::scoring::Stat: all name);
    methods!(domain::scoring::TeamBox: hits home_runs runs strikeouts_thrown totals);
    methods!(domain::scoring::Totals: rate);
    methods!(domain::simulation::Band: actual forecast);
    methods!(domain::simulation::Calibration: largest_gap of_game);
    methods!(domain::simulation::Tally: a_game interval win_rate);
    methods!(domain::tutorial::Guide: shipped step topic);
}

#[rustfmt::skip]
fn entity_paths() {
    paths!(entity::achievement: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::admin_entry: Action ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::api_token: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::attendance: ActiveModel Column Entity Model PrimaryKey Relation State);
    paths!(entity::card: ActiveModel Column Entity Model Origin PrimaryKey Relation);
    paths!(entity::card_career: ActiveModel Column Entity Line Model PrimaryKey Relation);
    paths!(entity::card_set: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::card_template: ActiveModel Column Entity Model PrimaryKey Printed Relation StoredRarity);
    paths!(entity::card_transfer: ActiveModel Column Entity Model PrimaryKey Reason Relation);
    paths!(entity::chat_message: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::competition: ActiveModel Column Entity Kind Model PrimaryKey Relation Status Teams Terms);
    paths!(entity::deck: ActiveModel Column Contents Entity Model PrimaryKey Relation);
    paths!(entity::discord_account: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::dispute: ActiveModel Column Entity Model PrimaryKey Relation Status);
    paths!(entity::feat_week: ActiveModel Column Entity Model PrimaryKey Relation StoredWeek);
    paths!(entity::feed_entry: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::fixture: ActiveModel Column Entity Model Outcome PrimaryKey Relation);
    paths!(entity::game: ActiveModel Column Entity Mode Model PrimaryKey Relation Seat Seats SecretSeed Status StoredClock StoredState
        StoredUndo Terms Visibility);
    paths!(entity::game_event: ActiveModel Column Entity Model PrimaryKey Relation StoredEvent);
    paths!(entity::game_result: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::game_reward: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::game_setup: ActiveModel Column Copies Entity Model PrimaryKey Relation);
    paths!(entity::gauntlet: ActiveModel Column Entity Model PrimaryKey Relation Status Templates);
    paths!(entity::id: AccountId AdminEntryId ApiTokenId BadId CardId CardSetId CompetitionId DeckId DisputeId FixtureId GameId GauntletId
        LeagueId ListingId NotificationId OfferId PackId SessionId TeamId TemplateId TicketId TransferId UserId WeekId);
    paths!(entity::league: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::league_version: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::ledger_account: AccountKind ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::ledger_transfer: ActiveModel Column Entity Model PrimaryKey Reason Relation);
    paths!(entity::listing: ActiveModel Column Entity Model PrimaryKey Relation Status);
    paths!(entity::match_ticket: ActiveModel Column Connection Entity Model PrimaryKey Relation Status);
    paths!(entity::notification: ActiveModel Channel Channels Column Entity Kind Model PrimaryKey Relation);
    paths!(entity::notification_preference: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::pack: ActiveModel Column Contents Entity Kind Model Origin PrimaryKey Relation);
    paths!(entity::pots: ActiveModel Column Entity Model PrimaryKey Relation StoredPots);
    paths!(entity::refresh_token: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::session: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::stake: ActiveModel Bid Column Entity Model Pot PrimaryKey Relation Status);
    paths!(entity::team: ActiveModel Column Entity Model OrdersByMode PrimaryKey Relation);
    paths!(entity::team_invitation: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::team_manager: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::trade_offer: ActiveModel Column Entity Goods Model PrimaryKey Relation Status);
    paths!(entity::tutorial: ActiveModel Column Entity Model PrimaryKey Relation);
    paths!(entity::user: ActiveModel Column Entity Model PrimaryKey Relation Role);
    paths!(entity::achievement::Column: UserId Key EarnedAt);
    paths!(entity::achievement::PrimaryKey: UserId Key);
    paths!(entity::admin_entry::Action: GrantRole RevokeRole Ban Unban AbandonGame GrantCoins GrantPacks RetryJob SetWebhook ImportCards
        CorrectResult ApplyRules InviteToLeague ReplaceManagers MoveCards PauseGame ResumeGame CarryOverGame RuleOnDispute ImportLeague
        SetUpstreamKey SyncUpstream RunCompetition Reschedule);
    paths!(entity::admin_entry::Column: Id AdminId Action Subject Summary Reason CreatedAt LeagueId);
    paths!(entity::admin_entry::PrimaryKey: Id);
    paths!(entity::api_token::Column: Id SessionId UserId Hash Name CreatedAt);
    paths!(entity::api_token::PrimaryKey: Id);
    paths!(entity::attendance::Column: GameId TeamId State Since ReturnSeconds);
    paths!(entity::attendance::PrimaryKey: GameId TeamId);
    paths!(entity::attendance::State: Unseen Connected Dropped Polling Left Away);
    paths!(entity::card::Column: Id TemplateId TeamId Rarity Origin IsTradeable AcquiredAt CraftedInto);
    paths!(entity::card::Origin: StarterPack Pack Craft Import Upstream);
    paths!(entity::card::PrimaryKey: Id);
    paths!(entity::card::Relation: Template);
    paths!(entity::card_career::Column: CardId Line);
    paths!(entity::card_career::PrimaryKey: CardId);
    paths!(entity::card_set::Column: Id Slug Name Season Credit LeagueId Revision);
    paths!(entity::card_set::PrimaryKey: Id);
    paths!(entity::card_template::Column: Id SetId Key Card SearchName SearchClub Points Rarity Positions);
    paths!(entity::card_template::PrimaryKey: Id);
    paths!(entity::card_template::StoredRarity: Common Uncommon Rare Epic Legendary);
    paths!(entity::card_transfer::Column: Id CardId FromTeamId ToTeamId Reason CreatedAt);
    paths!(entity::card_transfer::PrimaryKey: Id);
    paths!(entity::card_transfer::Reason: StarterPack Pack Craft QuickSell Sale Trade Import Upstream Commissioner);
    paths!(entity::chat_message::Column: GameId Number UserId TeamId Text CreatedAt);
    paths!(entity::chat_message::PrimaryKey: GameId Number);
    paths!(entity::competition::Column: Id LeagueId Kind Name Status Terms Teams Seeds ChampionId StartsAt LookAt CreatedAt);
    paths!(entity::competition::Kind: Season Tournament);
    paths!(entity::competition::PrimaryKey: Id);
    paths!(entity::competition::Status: Draft Active Completed Cancelled);
    paths!(entity::deck::Column: Id TeamId Name Contents CreatedAt UpdatedAt);
    paths!(entity::deck::PrimaryKey: Id);
    paths!(entity::deck::Relation: Team);
    paths!(entity::discord_account::Column: UserId Snowflake Username DisplayName Avatar);
    paths!(entity::discord_account::PrimaryKey: UserId);
    paths!(entity::dispute::Column: Id LeagueId GameId Sequence TeamId Play Reason Status Ruling CreatedAt);
    paths!(entity::dispute::PrimaryKey: Id);
    paths!(entity::dispute::Status: Open Upheld Dismissed);
    paths!(entity::feat_week::Column: Id TeamId Monday Days EndsAt Coins);
    paths!(entity::feat_week::PrimaryKey: Id);
    paths!(entity::feed_entry::Column: Position GameId Corrections CreatedAt);
    paths!(entity::feed_entry::PrimaryKey: Position);
    paths!(entity::fixture::Column: Id CompetitionId IsPlayoff Round Slot Number HomeTeamId AwayTeamId Deadline IsOverdue GameId Result);
    paths!(entity::fixture::PrimaryKey: Id);
    paths!(entity::game::Column: Id LeagueId LeagueVersion Mode Visibility Status HomeTeamId AwayTeamId Seed Format Seats Clock State
        Version Sequence Decision Deadline CheckAt CreatedAt StartedAt EndedAt Terms IsRanked ShareCode RematchOf Undo IsWarned WaitsFor
        IsPaused IsArchived);
    paths!(entity::game::Mode: Live Async VsAi);
    paths!(entity::game::PrimaryKey: Id);
    paths!(entity::game::Status: Pending Active Completed Abandoned);
    paths!(entity::game::Visibility: Public Private);
    paths!(entity::game_event::Column: GameId Sequence Format Kind Event Decision UserId CreatedAt);
    paths!(entity::game_event::PrimaryKey: GameId Sequence);
    paths!(entity::game_result::Column: GameId IsHomeWin HomeRuns AwayRuns Corrections);
    paths!(entity::game_result::PrimaryKey: GameId);
    paths!(entity::game_reward::Column: GameId TeamId OpponentId Xp Coins IsOverDailyLimit EndedAt RatingChange);
    paths!(entity::game_reward::PrimaryKey: GameId TeamId);
    paths!(entity::game_setup::Column: GameId Format Copies);
    paths!(entity::game_setup::PrimaryKey: GameId);
    paths!(entity::gauntlet::Column: Id TeamId Status Version Picks Offer Wins Losses GameId CreatedAt);
    paths!(entity::gauntlet::PrimaryKey: Id);
    paths!(entity::gauntlet::Status: Drafting Playing Won Lost Retired);
    paths!(entity::league::Column: Id Slug Version CreatedAt);
    paths!(entity::league::PrimaryKey: Id);
    paths!(entity::league::Relation: CurrentVersion);
    paths!(entity::league_version::Column: LeagueId Version Source CreatedAt);
    paths!(entity::league_version::PrimaryKey: LeagueId Version);
    paths!(entity::ledger_account::AccountKind: Team Mint FeeSink Pots);
    paths!(entity::ledger_account::Column: Id LeagueId Kind TeamId Balance);
    paths!(entity::ledger_account::PrimaryKey: Id);
    paths!(entity::ledger_transfer::Column: Id FromAccountId ToAccountId Amount Reason Subject CreatedAt);
    paths!(entity::ledger_transfer::PrimaryKey: Id);
    paths!(entity::ledger_transfer::Reason: StartingCoins GameReward PackPurchase QuickSell Sale MarketFee Trade Grant Import Prize
        GauntletFee GauntletWin WeeklyHand Stake StakeRefund StakeSettled StakePayout);
    paths!(entity::listing::Column: Id LeagueId CardId SellerId BuyerId Status Price TemplateId Rarity Points CreatedAt ExpiresAt ClosedAt);
    paths!(entity::listing::PrimaryKey: Id);
    paths!(entity::listing::Relation: Template);
    paths!(entity::listing::Status: Active Sold Cancelled Expired);
    paths!(entity::match_ticket::Column: Id LeagueId TeamId UserId DeckId Mode IsRanked Status GameId Connection CreatedAt ExpiresAt);
    paths!(entity::match_ticket::Connection: Unseen Connected Dropped);
    paths!(entity::match_ticket::PrimaryKey: Id);
    paths!(entity::match_ticket::Status: Waiting Matched Left Expired InvalidDeck);
    paths!(entity::notification::Channel: DirectMessage LeagueWebhook Email);
    paths!(entity::notification::Column: Id UserId Kind Subject Serial Message CreatedAt ReadAt TeamId SentBy IsDirectMessageRefused);
    paths!(entity::notification::Kind: YourTurn Challenge GameOver Sale TradeOffer LevelUp Achievement DeadlineNear MatchFound Invitation
        Scheduled LeagueInvitation Dispute WeeklyHand StakesSettled);
    paths!(entity::notification::PrimaryKey: Id);
    paths!(entity::notification_preference::Column: UserId Kind Channels);
    paths!(entity::notification_preference::PrimaryKey: UserId Kind);
    paths!(entity::pack::Column: Id TeamId Kind Origin Contents CreatedAt OpenedAt);
    paths!(entity::pack::Origin: Purchase LevelUp Grant);
    paths!(entity::pack::PrimaryKey: Id);
    paths!(entity::pots::Column: GameId Pots IsFinal);
    paths!(entity::pots::PrimaryKey: GameId);
    paths!(entity::refresh_token::Column: Hash SessionId ExpiresAt UsedAt);
    paths!(entity::refresh_token::PrimaryKey: Hash);
    paths!(entity::session::Column: Id UserId CreatedAt Generation);
    paths!(entity::session::PrimaryKey: Id);
    paths!(entity::stake::Bid: Fold Call Raise AllIn);
    paths!(entity::stake::Column: GameId TeamId Pot Bid Amount Status Payout CreatedAt);
    paths!(entity::stake::Pot: Runs Hits Strikeouts HomeRuns);
    paths!(entity::stake::PrimaryKey: GameId TeamId Pot);
    paths!(entity::stake::Status: Held Settled Refunded);
    paths!(entity::team::Column: Id LeagueId FounderId Name Rating CreatedAt StandingOrders UpstreamId IsBroughtOver);
    paths!(entity::team::PrimaryKey: Id);
    paths!(entity::team_invitation::Column: TeamId UserId CreatedAt);
    paths!(entity::team_invitation::PrimaryKey: TeamId);
    paths!(entity::team_manager::Column: TeamId UserId);
    paths!(entity::team_manager::PrimaryKey: TeamId UserId);
    paths!(entity::team_manager::Relation: User Team);
    paths!(entity::trade_offer::Column: Id LeagueId FromTeamId ToTeamId Offered Requested Version Status CreatedAt ExpiresAt);
    paths!(entity::trade_offer::PrimaryKey: Id);
    paths!(entity::trade_offer::Status: Open AwaitingApproval Accepted Declined Cancelled Expired Vetoed);
    paths!(entity::tutorial::Column: UserId Done IsSkipped);
    paths!(entity::tutorial::PrimaryKey: UserId);
    paths!(entity::user::Column: Id Username Email IsEmailConfirmed PendingEmail PasswordHash Role Xp Level CreatedAt BannedAt
        SharesTelemetry DeletedAt);
    paths!(entity::user::PrimaryKey: Id);
    paths!(entity::user::Role: Player Admin);
    fields!(entity::achievement::Model: user_id key earned_at);
    fields!(entity::admin_entry::Model: id admin_id action subject summary reason created_at league_id);
    fields!(entity::api_token::Model: id session_id user_id hash name created_at);
    fields!(entity::attendance::Model: game_id team_id state since return_seconds);
    fields!(entity::card::Model: id template_id team_id rarity origin is_tradeable acquired_at crafted_into);
    fields!(entity::card_career::Line: 0);
    fields!(entity::card_career::Model: card_id line);
    fields!(entity::card_set::Model: id slug name season credit league_id revision);
    fields!(entity::card_template::Model: id set_id key card search_name search_club points rarity positions);
    fields!(entity::card_template::Printed: 0);
    fields!(entity::card_transfer::Model: id card_id from_team_id to_team_id reason created_at);
    fields!(entity::chat_message::Model: game_id number user_id team_id text created_at);
    fields!(entity::competition::Model: id league_id kind name status terms teams seeds champion_id starts_at look_at created_at);
    fields!(entity::competition::Teams: 0);
    fields!(entity::competition::Terms: is_live hours_a_game playoff_teams best_of final_best_of prizes);
    fields!(entity::deck::Contents: 0);
    fields!(entity::deck::Model: id team_id name contents created_at updated_at);
    fields!(entity::discord_account::Model: user_id snowflake username display_name avatar);
    fields!(entity::dispute::Model: id league_id game_id sequence team_id play reason status ruling created_at);
    fields!(entity::feat_week::Model: id team_id monday days ends_at coins);
    fields!(entity::feat_week::StoredWeek: 0);
    fields!(entity::feed_entry::Model: position game_id corrections created_at);
    fields!(entity::fixture::Model: id competition_id is_playoff round slot number home_team_id away_team_id deadline is_overdue game_id
        result);
    fields!(entity::fixture::Outcome: winner runs);
    fields!(entity::game::Model: id league_id league_version mode visibility status home_team_id away_team_id seed format seats clock state
        version sequence decision deadline check_at created_at started_at ended_at terms is_ranked share_code rematch_of undo is_warned
        waits_for is_paused is_archived);
    fields!(entity::game::Seat: deck lineup starting_pitcher is_ready ready_at nonce orders manager expiries undos last_answer);
    fields!(entity::game::Seats: 0);
    fields!(entity::game::SecretSeed: 0);
    fields!(entity::game::StoredClock: 0);
    fields!(entity::game::StoredState: 0);
    fields!(entity::game::StoredUndo: undo clock earlier_by_ms was_warned);
    fields!(entity::game::Terms: absence hides_advice level was_open fixture gauntlet has_pots);
    fields!(entity::game_event::Model: game_id sequence format kind event decision user_id created_at);
    fields!(entity::game_event::StoredEvent: 0);
    fields!(entity::game_result::Model: game_id is_home_win home_runs away_runs corrections);
    fields!(entity::game_reward::Model: game_id team_id opponent_id xp coins is_over_daily_limit ended_at rating_change);
    fields!(entity::game_setup::Copies: setup cards);
    fields!(entity::game_setup::Model: game_id format copies);
    fields!(entity::gauntlet::Model: id team_id status version picks offer wins losses game_id created_at);
    fields!(entity::gauntlet::Templates: 0);
    fields!(entity::id::AccountId: 0);
    fields!(entity::id::AdminEntryId: 0);
    fields!(entity::id::ApiTokenId: 0);
    fields!(entity::id::CardId: 0);
    fields!(entity::id::CardSetId: 0);
    fields!(entity::id::CompetitionId: 0);
    fields!(entity::id::DeckId: 0);
    fields!(entity::id::DisputeId: 0);
    fields!(entity::id::FixtureId: 0);
    fields!(entity::id::GameId: 0);
    fields!(entity::id::GauntletId: 0);
    fields!(entity::id::LeagueId: 0);
    fields!(entity::id::ListingId: 0);
    fields!(entity::id::NotificationId: 0);
    fields!(entity::id::OfferId: 0);
    fields!(entity::id::PackId: 0);
    fields!(entity::id::SessionId: 0);
    fields!(entity::id::TeamId: 0);
    fields!(entity::id::TemplateId: 0);
    fields!(entity::id::TicketId: 0);
    fields!(entity::id::TransferId: 0);
    fields!(entity::id::UserId: 0);
    fields!(entity::id::WeekId: 0);
    fields!(entity::league::Model: id slug version created_at);
    fields!(entity::league_version::Model: league_id version source created_at);
    fields!(entity::ledger_account::Model: id league_id kind team_id balance);
    fields!(entity::ledger_transfer::Model: id from_account_id to_account_id amount reason subject created_at);
    fields!(entity::listing::Model: id league_id card_id seller_id buyer_id status price template_id rarity points created_at expires_at
        closed_at);
    fields!(entity::match_ticket::Model: id league_id team_id user_id deck_id mode is_ranked status game_id connection created_at
        expires_at);
    fields!(entity::notification::Channels: 0);
    fields!(entity::notification::Model: id user_id kind subject serial message created_at read_at team_id sent_by
        is_direct_message_refused);
    fields!(entity::notification_preference::Model: user_id kind channels);
    fields!(entity::pack::Contents: 0);
    fields!(entity::pack::Kind: 0);
    fields!(entity::pack::Model: id team_id kind origin contents created_at opened_at);
    fields!(entity::pots::Model: game_id pots is_final);
    fields!(entity::pots::StoredPots: 0);
    fields!(entity::refresh_token::Model: hash session_id expires_at used_at);
    fields!(entity::session::Model: id user_id created_at generation);
    fields!(entity::stake::Model: game_id team_id pot bid amount status payout created_at);
    fields!(entity::team::Model: id league_id founder_id name rating created_at standing_orders upstream_id is_brought_over);
    fields!(entity::team_invitation::Model: team_id user_id created_at);
    fields!(entity::team_manager::Model: team_id user_id);
    fields!(entity::trade_offer::Goods: cards coins);
    fields!(entity::trade_offer::Model: id league_id from_team_id to_team_id offered requested version status created_at expires_at);
    fields!(entity::tutorial::Model: user_id done is_skipped);
    fields!(entity::user::Model: id username email is_email_confirmed pending_email password_hash role xp level created_at banned_at
        shares_telemetry deleted_at);
    methods!(entity::fixture::Model: has played teams winner);
    methods!(entity::game::StoredUndo: deadline);
    methods!(entity::game_result::Model: new score winner);
    methods!(entity::id::AccountId: generate);
    methods!(entity::id::AdminEntryId: generate);
    methods!(entity::id::ApiTokenId: generate);
    methods!(entity::id::CardId: generate);
    methods!(entity::id::CardSetId: generate);
    methods!(entity::id::CompetitionId: generate);
    methods!(entity::id::DeckId: generate);
    methods!(entity::id::DisputeId: generate);
    methods!(entity::id::FixtureId: generate);
    methods!(entity::id::GameId: generate);
    methods!(entity::id::GauntletId: generate);
    methods!(entity::id::LeagueId: generate);
    methods!(entity::id::ListingId: generate);
    methods!(entity::id::NotificationId: generate);
    methods!(entity::id::OfferId: generate);
    methods!(entity::id::PackId: generate);
    methods!(entity::id::SessionId: generate);
    methods!(entity::id::TeamId: generate);
    methods!(entity::id::TemplateId: generate);
    methods!(entity::id::TicketId: generate);
    methods!(entity::id::TransferId: generate);
    methods!(entity::id::UserId: generate);
    methods!(entity::id::WeekId: generate);
    methods!(entity::notification::Channel: ALL);
    methods!(entity::team::OrdersByMode: of with);
}

#[rustfmt::skip]
fn formats_paths() {
    paths!(formats::cards: File MOST_FILES Place Problem Report read write_csv write_set);
    paths!(formats::export: Archive Exporter Format Piece Scoresheet Table Team);
    paths!(formats::lahman: CREDIT LahmanError read_season);
    paths!(formats::league: GameRow RosterRow Sheets TeamRow read);
    paths!(formats::sheet: File FileFault MOST_BYTES MOST_BYTES_UNPACKED MOST_COLUMNS MOST_ROWS Place Problem Row Sheet column_letters
        read);
    paths!(formats::text: LONGEST_NAME is_name is_snowflake is_unprintable quoted slug);
    paths!(formats::upstream: Card Id Player Roster Submission Team);
    paths!(formats::export::Format: Json Csv Retrosheet);
    paths!(formats::export::Table: Games Lines Plays);
    paths!(formats::lahman::LahmanError: Unreadable Malformed MissingColumn NotACount MissingYear MissingPlayer);
    paths!(formats::sheet::FileFault: TooLarge UnpacksTooLarge TooManyRows TooManyColumns OpenQuote UnknownFormat DamagedWorkbook);
    fields!(formats::cards::File: name bytes);
    fields!(formats::cards::Place: file sheet row column);
    fields!(formats::cards::Problem: place message);
    fields!(formats::cards::Report: cards errors notes heading);
    fields!(formats::export::Piece: file bytes);
    fields!(formats::export::Scoresheet: id league mode is_ranked ended_at number_in_day result score is_corrected teams setup events);
    fields!(formats::export::Team: id number card_ids);
    fields!(formats::league::GameRow: round date teams runs);
    fields!(formats::league::RosterRow: team player key club points copies);
    fields!(formats::league::Sheets: teams rosters games errors notes has_unreadable_file);
    fields!(formats::league::TeamRow: name gms coins rating);
    fields!(formats::sheet::Row: number cells);
    fields!(formats::sheet::Sheet: name is_hidden rows);
    fields!(formats::upstream::Player: card_id);
    fields!(formats::upstream::Roster: players);
    fields!(formats::upstream::Submission: game_id revision league ended_at team_ids winner runs ending game score);
    fields!(formats::upstream::Team: name gms);
    methods!(formats::cards::Report: has_unreadable_file);
    methods!(formats::export::Archive: add finish);
    methods!(formats::export::Exporter: add finish main_file new start);
    methods!(formats::sheet::FileFault: row);
    methods!(formats::upstream::Id: as_str);
    methods!(formats::upstream::Player: sketch);
    methods!(formats::upstream::Submission: idempotency_key to_json);
}

#[rustfmt::skip]
fn jobs_paths() {
    paths!(jobs: run run_demo run_queues run_timers);
}

#[rustfmt::skip]
fn migration_paths() {
    paths!(migration: Migrator names run);
}

#[rustfmt::skip]
fn service_paths() {
    paths!(service: AllowedHost App Clock Code Database Error ImageHosts Mailer NodeKind Options Result Site UserError connect prepare
        set_up_tls);
    paths!(service::accounts: FirstTeam Registration Session Viewer achievements authenticate by_ids by_username change_password
        confirm_email delete export mail_confirmation mail_password_reset refresh register request_email_confirmation request_password_reset
        reset_password sign_in sign_out until_revoked watch_sessions);
    paths!(service::accounts::api_tokens: PREFIX create of_user revoke);
    paths!(service::accounts::discord: Departure SignIn account_of come_back depart link sign_in unlink);
    paths!(service::admin: AdminLog Appointment FailedJob FailedJobList Grant Official ban grant_coins grant_packs is_commissioner
        move_cards require_admin require_commissioner require_commissioner_over retry_job set_role unban);
    paths!(service::announcements: Announcement MarketActivity followers relay);
    paths!(service::audit: Report run);
    paths!(service::cards: CardKind CardList Completion CraftableList Duplicates Filter Import Imported OwnedCard OwnerList Sort SortField
        TemplateList by_id by_ids completion import import_as_commissioner parents quick_sell set_by_slug set_of sets_by_ids template
        templates whole_set);
    paths!(service::competitions: Competition CompetitionList Entry FixtureFilter Format Plan Seeding advance advance_after by_ids cancel
        create due fixtures_by_ids follow reschedule set_result start whole);
    paths!(service::crafting: Craft Preview craft preview);
    paths!(service::decks: CheckedDeck DeckEdit DeckInput LineupEdit NewDeck Verdict by_id create delete judge of_teams update validate);
    paths!(service::decks::help: MOST_SIMULATED_GAMES Rival Suggestion best_deck best_lineup simulate);
    paths!(service::demo: tend tidy);
    paths!(service::discord: Application Settings);
    paths!(service::feats: WeekList choose pay this_week);
    paths!(service::games: Audience DecisionId EventPage EventRange GameFilter GameList GameRecord NewGame Onlooker OptionId Preparation
        RecordedEvent ReplayFault SideInSituation Situation abandon accept by_id cancel carry_over check_deadline completed_at concede
        create decide declare decline events find_rematch follow_hints follow_other_nodes keep_heartbeat lobby_deck notify overdue pause
        public ready rematch replay resting_cards resume set_lineup set_orders substitute undo verify_dice watch_events watch_state);
    paths!(service::games::chat: Chat follow say);
    paths!(service::games::disputes: DisputeList by_id file rule);
    paths!(service::games::forecasts: chance_after chance_now option_chances);
    paths!(service::gauntlets: GauntletList by_id league_of pick play retire start);
    paths!(service::health: Figures Games Occupancy Queue figures is_database_up is_redis_up note_backup occupancy watched_games);
    paths!(service::inbox: Inbox Preference Recipient deliver follow link mark_read open_channels preferences send set_preferences);
    paths!(service::leagues: DEFAULT_LEAGUE League all by_ids by_slug default run_by shipped);
    paths!(service::leagues::import: Import Imported import);
    paths!(service::leagues::membership: Invitation invite is_invited join leave);
    paths!(service::leagues::versions: Applied Change Target VersionList apply apply_as_commissioner roll_back source_of);
    paths!(service::leagues::webhook: WebhookStatus set status);
    paths!(service::ledger: Entry EntryList balances);
    paths!(service::market: ListingList ListingScope ListingSort Purchase active_for buy by_ids cancel expire follow list reprice);
    paths!(service::matchmaking: Wish by_id join leave of_team outcome pair_all);
    paths!(service::packs: PackList buy by_id generate open);
    paths!(service::paging: DEFAULT_PAGE Direction LARGEST_PAGE Page PageRequest);
    paths!(service::pots: NewStake Standing of_games stake stakes_of standings tend);
    paths!(service::presence: Change Presence SidePresence Spectator Visit call_the_roll connect keep of_games spectate watch);
    paths!(service::progression: await_rewards careers reward_game rewards);
    paths!(service::queue: AdvanceCompetition CheckDeadline ExpireListing ExpireOffer GeneratePack Job MailConfirmation MailPasswordReset
        Notify NotifyOfGame PayWeeklyHand Queued RecordResult RewardGame SendNotification TendPots back_off);
    paths!(service::rate_limits: Limit RateLimits spend);
    paths!(service::stats: Correction Feed Group Leader Leaderboard Measure Record Stats correct_result export record_result records results
        stats);
    paths!(service::teams: NewTeam RatingList Replacement TeamList awaited by_ids create managed_by managers_of replace_managers);
    paths!(service::teams::managers: answer_invitation invitations invite invited_user remove set_orders);
    paths!(service::telemetry: Activity ClientEvent DayOfActivity EventCount KEPT_FOR activity record set_sharing);
    paths!(service::trades: MOST_CARDS_A_SIDE OfferList Terms accept by_id cancel counter decline expire follow propose review);
    paths!(service::tutorial: complete progress reset skip);
    paths!(service::upkeep: clear_expired);
    paths!(service::upstream: Status retry_results set_key status submit_due sync_team sync_team_for);
    paths!(service::Code: InvalidInput IdempotencyKeyReused LimitReached InvalidEmail InvalidUsername WeakPassword EmailExists
        UsernameExists InvalidCredentials InvalidRefreshToken LeagueNotFound TeamNotFound TeamNotManaged TeamExists DeckNotFound
        DeckNotOwned CardNotFound CardNotOwned DuplicateCards PointsExceeded TooManyCards InsufficientPitchers InsufficientHitters
        InvalidLineupSize CardNotInDeck PitcherInLineup InvalidStartingPitcher InvalidPosition InvalidDeck InvalidOpponent GameNotFound
        GameNotPending GameNotAccepted GameNotActive InvalidNonce NonceLocked NotYourTurn StaleDecision InvalidOption IllegalChange
        FeatureDisabled GamesRequired InsufficientBalance InvalidPrice PackNotFound InvalidRecipe InvalidCardCount CardIsListed CardInDeck
        CardNotTradeable CardsNotSameTemplate CardsNotSameRarity MaxRarityReached ListingNotFound ListingNotAvailable CannotBuyOwnListing
        PriceChanged WrongLeague OfferNotFound OfferNotOpen StaleOffer JobNotFound UserNotFound AccountBanned InvalidToken
        DiscordAlreadyLinked PasswordRequired FreshSignInRequired HostNotAllowed GameNotCompleted CannotUndo TicketNotFound TicketExists
        InvitationNotFound InvalidRow CardSetNotOwned CardSetUnfit InvalidRules StaleRules LeagueExists InvitationRequired DiscordRequired
        GamePaused GameIsScheduled IllegalMove InvalidSituation PitcherResting NothingToDispute DisputeNotFound UpstreamFailed
        CompetitionNotFound CompetitionClosed FixtureNotFound ResultIsFinal GauntletNotFound GauntletUnderWay GauntletClosed FeatNotDone
        PotsClosed StakeExists CannotStakeOnOwnGame StepNotFound);
    paths!(service::Error: Refused Unauthenticated Forbidden RateLimited Unavailable Internal);
    paths!(service::NodeKind: Server Worker);
    paths!(service::admin::Appointment: Grant Revoke);
    paths!(service::announcements::Announcement: Notification Offer Listing Rewards Chat Competition Ticket Attendance Audience);
    paths!(service::announcements::MarketActivity: Listed Repriced Sold Cancelled Expired);
    paths!(service::cards::CardKind: Hitter Pitcher);
    paths!(service::cards::SortField: Points Name Rarity Acquired);
    paths!(service::competitions::Format: Season Tournament);
    paths!(service::competitions::Seeding: AsGiven Rating);
    paths!(service::decks::help::Rival: Deck Team);
    paths!(service::games::Audience: Public ManagerOf Operator);
    paths!(service::games::ReplayFault: Missing Event State);
    paths!(service::inbox::Recipient: User Team);
    paths!(service::leagues::membership::Invitation: Extend Withdraw);
    paths!(service::leagues::versions::Target: Any New Only);
    paths!(service::leagues::webhook::WebhookStatus: Unset Set Refused);
    paths!(service::market::ListingScope: Market Seller Sales);
    paths!(service::market::ListingSort: Price Points Rarity Date);
    paths!(service::paging::Direction: Ascending Descending);
    paths!(service::presence::Change: Joined Left Returned Spectators);
    paths!(service::presence::Spectator: User Connection);
    paths!(service::rate_limits::Limit: RequestsByUser RequestsByAddress SignInsByAddress SignInsByLogin PasswordsByUser
        RegistrationsByAddress EmailsByAddress EmailsByRecipient GamesByUser ChatByUser InvitationsByUser SimulatedGamesByUser
        SeasonExportsByAddress AccountExportsByUser ClientEventsByUser);
    paths!(service::rate_limits::RateLimits: On Off);
    paths!(service::stats::Group: Card Template Team League);
    paths!(service::stats::Measure: Count Rate);
    paths!(service::trades::OfferList: OfTeam AwaitingApproval);
    fields!(service::ImageHosts: 0);
    fields!(service::Mailer: transport from);
    fields!(service::Options: node_kind rate_limits site allowed_hosts image_hosts discord mailer clock redis level_curve seed);
    fields!(service::Site: public_url front_end_url return_urls);
    fields!(service::UserError: code field message card roster_slot valid_positions current_price line);
    fields!(service::accounts::FirstTeam: league name);
    fields!(service::accounts::Registration: email username password team);
    fields!(service::accounts::Session: user access_token access_token_expires_at refresh_token refresh_token_expires_at);
    fields!(service::accounts::Viewer: user teams);
    fields!(service::accounts::discord::Departure: consent_url browser_secret);
    fields!(service::accounts::discord::SignIn: code verifier username team);
    fields!(service::admin::AdminLog: 0);
    fields!(service::admin::FailedJob: id queue payload attempts error);
    fields!(service::admin::Grant: by team reason idempotency_key);
    fields!(service::audit::Report: teams cards differences);
    fields!(service::cards::CardList: team filter sort);
    fields!(service::cards::Completion: rarity owned total);
    fields!(service::cards::CraftableList: 0);
    fields!(service::cards::Duplicates: count cards);
    fields!(service::cards::Filter: search club kind position role rarities min_points max_points);
    fields!(service::cards::Import: files slug name season credit league use_in_league skip_bad_rows is_dry_run);
    fields!(service::cards::Imported: set added updated unchanged kept problems notes);
    fields!(service::cards::OwnedCard: row template);
    fields!(service::cards::OwnerList: 0);
    fields!(service::cards::Sort: field direction);
    fields!(service::cards::TemplateList: set filter sort);
    fields!(service::competitions::Competition: row fixtures);
    fields!(service::competitions::CompetitionList: league kind status);
    fields!(service::competitions::Entry: league name teams format plan);
    fields!(service::competitions::FixtureFilter: team round is_playoff has_result);
    fields!(service::competitions::Plan: mode starts_at hours_a_game playoff_teams best_of final_best_of prizes);
    fields!(service::crafting::Craft: team cards recipe);
    fields!(service::crafting::Preview: template rarity is_tradeable xp);
    fields!(service::decks::CheckedDeck: row team verdict);
    fields!(service::decks::DeckEdit: deck name cards lineup starting_pitcher);
    fields!(service::decks::DeckInput: cards lineup starting_pitcher);
    fields!(service::decks::LineupEdit: lineup starting_pitcher);
    fields!(service::decks::NewDeck: team name contents idempotency_key);
    fields!(service::decks::Verdict: points errors warnings);
    fields!(service::decks::help::Suggestion: deck points runs_a_game);
    fields!(service::discord::Settings: url application bot_token);
    fields!(service::feats::WeekList: 0);
    fields!(service::games::EventPage: range);
    fields!(service::games::GameFilter: audience game league competition is_playoff teams status mode visibility is_ranked is_forfeit from
        until year);
    fields!(service::games::GameRecord: row play copies);
    fields!(service::games::NewGame: deck opponent mode visibility clock is_ranked level preparation idempotency_key);
    fields!(service::games::Onlooker: viewer share_code);
    fields!(service::games::OptionId: 0);
    fields!(service::games::Preparation: lineup orders nonce);
    fields!(service::games::RecordedEvent: game row);
    fields!(service::games::SideInSituation: team cards lineup used);
    fields!(service::games::Situation: so_far sides fixture);
    fields!(service::gauntlets::GauntletList: 0);
    fields!(service::health::Figures: games queues last_backup);
    fields!(service::health::Games: status mode count seconds_late);
    fields!(service::health::Occupancy: has_data has_other_nodes);
    fields!(service::health::Queue: name waiting failed seconds_late);
    fields!(service::inbox::Inbox: user is_unread_only);
    fields!(service::inbox::Preference: kind channels);
    fields!(service::leagues::League: id version rules);
    fields!(service::leagues::import::Import: files season_name skip_bad_rows is_dry_run);
    fields!(service::leagues::import::Imported: teams_added teams_updated cards_added fixtures results season problems notes);
    fields!(service::leagues::versions::Applied: league is_changed);
    fields!(service::leagues::versions::Change: source base_version is_dry_run);
    fields!(service::leagues::versions::VersionList: 0);
    fields!(service::ledger::Entry: transfer change);
    fields!(service::ledger::EntryList: 0);
    fields!(service::market::ListingList: scope sort direction);
    fields!(service::market::Purchase: listing team confirmed_price);
    fields!(service::matchmaking::Wish: deck mode is_ranked);
    fields!(service::packs::PackList: 0);
    fields!(service::paging::Page<u8>: items has_previous has_next);
    fields!(service::pots::NewStake: game team pot bid idempotency_key);
    fields!(service::pots::Standing: kind pot count is_open is_final);
    fields!(service::presence::Presence: sides spectators);
    fields!(service::presence::SidePresence: return_by);
    fields!(service::queue::AdvanceCompetition: after);
    fields!(service::queue::CheckDeadline: game);
    fields!(service::queue::ExpireListing: listing);
    fields!(service::queue::ExpireOffer: offer version);
    fields!(service::queue::GeneratePack: pack);
    fields!(service::queue::MailConfirmation: user);
    fields!(service::queue::MailPasswordReset: user);
    fields!(service::queue::Notify: to kind subject serial message);
    fields!(service::queue::NotifyOfGame: game kind side serial);
    fields!(service::queue::PayWeeklyHand: week);
    fields!(service::queue::RecordResult: game);
    fields!(service::queue::RewardGame: game);
    fields!(service::queue::SendNotification: notification serial channel);
    fields!(service::queue::TendPots: game);
    fields!(service::stats::Correction: game winner score reason);
    fields!(service::stats::Feed: 0);
    fields!(service::stats::Leader: rank value group subject stats);
    fields!(service::stats::Leaderboard: measure group filter minimum);
    fields!(service::stats::Record: wins losses runs_for runs_against);
    fields!(service::stats::Stats: games totals);
    fields!(service::teams::NewTeam: league name idempotency_key);
    fields!(service::teams::RatingList: 0);
    fields!(service::teams::Replacement: team usernames discord_ids reason);
    fields!(service::teams::TeamList: 0);
    fields!(service::telemetry::Activity: calendar days events);
    fields!(service::telemetry::ClientEvent: name detail);
    fields!(service::telemetry::DayOfActivity: date active_users new_users games_completed games_given_up games_abandoned coins_made
        coins_sunk);
    fields!(service::telemetry::EventCount: name detail count users);
    fields!(service::trades::Terms: offered requested);
    fields!(service::upstream::Status: has_key undelivered last_error);
    fn job<T: service::queue::Job>() { methods!(T: LOOK_EVERY QUEUE queued); }
    let _ = <service::Code>::at(any(), any(), "");
    let _ = <service::games::EventPage>::of(any(), Vec::new());
    let _ = <service::paging::Page<u8>>::filter_map::<u8>(any(), |_| any());
    let _ = <service::paging::Page<u8>>::map::<u8>(any(), |_| any());
    let _ = <service::paging::PageRequest>::of_numbered::<u8>(any(), Vec::new());
    methods!(service::App: has_discord_sign_in new pool sends_email);
    methods!(service::Clock: advance now stopped);
    methods!(service::ImageHosts: show);
    methods!(service::Site: at page route);
    methods!(service::accounts::Viewer: manages may_act);
    methods!(service::admin::AdminLog: count page);
    methods!(service::admin::FailedJobList: count page);
    methods!(service::admin::Official: OPERATOR);
    methods!(service::cards::CardList: count page);
    methods!(service::cards::CraftableList: count page);
    methods!(service::cards::OwnerList: count page);
    methods!(service::cards::TemplateList: count page);
    methods!(service::competitions::Competition: bracket games_of numbered_fixtures playoffs standings);
    methods!(service::competitions::CompetitionList: count page);
    methods!(service::decks::CheckedDeck: card);
    methods!(service::discord::Application: new);
    methods!(service::feats::WeekList: count page);
    methods!(service::games::DecisionId: option);
    methods!(service::games::EventPage: new);
    methods!(service::games::EventRange: all for_scoring last_plays);
    methods!(service::games::GameFilter: check);
    methods!(service::games::GameList: count in_play matching of_own_teams of_team only open page);
    methods!(service::games::GameRecord: box_score commitment decision decision_id has_accepted hides_advice in_play is_away is_computer
        is_over is_scheduled orders_for revealed_seed seat share_code_for side_of team undo_for url_for waiting_sides warning_at);
    methods!(service::games::RecordedEvent: decision_id);
    methods!(service::games::chat::Chat: count of page);
    methods!(service::games::disputes::DisputeList: count of_game of_league page);
    methods!(service::gauntlets::GauntletList: count page);
    methods!(service::inbox::Inbox: count page);
    methods!(service::leagues::versions::VersionList: count page);
    methods!(service::ledger::EntryList: count page);
    methods!(service::market::ListingList: count page);
    methods!(service::packs::PackList: count page);
    methods!(service::paging::PageRequest: new);
    methods!(service::rate_limits::Limit: allowance);
    methods!(service::stats::Feed: count page);
    methods!(service::stats::Leaderboard: count page);
    methods!(service::teams::RatingList: count page);
    methods!(service::teams::TeamList: count page);
    methods!(service::trades::OfferList: count page);
}

#[rustfmt::skip]
fn dugout_paths() {
    paths!(dugout: Cli);
    paths!(dugout::cluster: Cluster ClusterError DataDir find_program);
    paths!(dugout::cluster::ClusterError: InUse NotInstalled WrongFolder NoUser Failed Io);
    methods!(dugout::Cli: run);
    methods!(dugout::cluster::Cluster: attach bin connect_options exists socket_folder start);
    methods!(dugout::cluster::DataDir: lock path);
}
