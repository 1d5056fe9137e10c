//! The schedule of a season in which every team meets every other.

use crate::game::PerSide;

/// The rounds in which each pair of `teams` meets so many times, by the circle method.
///
/// Nobody plays twice in a round, and with an odd number each sits out in turn. Every team's home
/// and away games differ by one at most, and so do those of each pair.
pub fn round_robin<Team: Copy>(teams: &[Team], meetings: usize) -> Vec<Vec<PerSide<Team>>> {
    // An odd number sit on the circle. With an even number of teams, the last is at its hub.
    let circle = teams.len().saturating_sub(1) | 1;
    let round = |round: usize| {
        let games = (0..=circle / 2).map(|distance| pairing(circle, round, distance));
        // With nobody at the hub, the team that would meet it sits out.
        let games = games.filter_map(|places| {
            Some(PerSide {
                home: *teams.get(places.home)?,
                away: *teams.get(places.away)?,
            })
        });
        games.collect()
    };
    (0..circle * meetings).map(round).collect()
}

/// The two places that meet in one game of `round`. The hub is the place numbered `circle`.
///
/// In each round one place on the circle, the pivot, meets the hub. The others meet the one who is
/// the same `distance` from the pivot on its other side.
fn pairing(circle: usize, round: usize, distance: usize) -> PerSide<usize> {
    let pivot = round % circle;
    let first = (pivot + distance) % circle;
    let (second, first_hosts) = if distance == 0 {
        (circle, pivot.is_multiple_of(2))
    } else {
        (
            (pivot + circle - distance) % circle,
            distance.is_multiple_of(2),
        )
    };
    // The hosts swap each time that the pivot has gone round.
    let is_return_game = (round / circle) % 2 == 1;
    if first_hosts != is_return_game {
        PerSide {
            home: first,
            away: second,
        }
    } else {
        PerSide {
            home: second,
            away: first,
        }
    }
}
