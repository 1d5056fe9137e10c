//! A league's own dice and cards.

use dugout_domain::{dice::Roll, game::LeagueDice};

#[test]
fn every_smaller_die_that_is_read_off_a_d20_is_even() {
    for sides in 2..=20 {
        let faces: Vec<_> = (1..=20)
            .filter_map(|face| LeagueDice::face(sides, Roll::try_from(face).unwrap()))
            .collect();
        for face in 1..=sides {
            let times = faces.iter().filter(|&&shown| shown == face).count();
            assert_eq!(times, usize::from(20 / sides), "{face} of {sides}");
        }
    }
}
