use crate::game::PerSide;

/// The rounds in which each pair of `teams` meets so many times, by the circle method.
///
/// Nobody plays twice in a round, and with an odd number each sits out in turn. Every team's home
/// and away games differ by one at most, and so do those of each pair.
pub fn round_robin<Team: Copy>(teams: &[Team], meetings: usize) -> Vec<Vec<PerSide<Team>>> {
    // An odd number sit on the circle. With an even number of teams, the last is at its hub.
    let circle = teams.len().saturating_sub(1) | 1;
    let round = |number: usize| {
        let turn = number % circle;
        let is_return = number / circle % 2 == 1;
        let game = move |step: usize| {
            let (first, second) = match step {
                0 => (turn, circle),
                _ => ((turn + step) % circle, (turn + circle - step) % circle),
            };
            let first_hosts = if step == 0 { turn } else { step } % 2 == 0;
            let (home, away) = if first_hosts != is_return {
                (first, second)
            } else {
                (second, first)
            };
            Some(PerSide {
                home: *teams.get(home)?,
                away: *teams.get(away)?,
            })
        };
        (0..=circle / 2).filter_map(game).collect()
    };
    (0..circle * meetings).map(round).collect()
}
