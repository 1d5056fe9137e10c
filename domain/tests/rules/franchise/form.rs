//! The form of a franchise's settings.

use super::*;

#[test]
fn every_setting_of_the_form_reads_back_as_it_is_shown() {
    let values = settings::Values::of(&RULES).unwrap();
    let groups = [LeagueKind::Collecting, LeagueKind::Franchise]
        .into_iter()
        .flat_map(settings::groups);
    for setting in groups.flat_map(|group| &group.settings) {
        let stored = values.get(&setting.key);
        assert_eq!(
            setting.read(&values.text(setting)).as_ref(),
            stored,
            "{}",
            setting.key
        );
        assert!(
            stored.is_some() || setting.key == "theme.logo",
            "{}",
            setting.key
        );
    }
    for table in ["roster", "draft", "moves", "season"] {
        for key in values.get(table).unwrap().as_table().unwrap().keys() {
            assert!(
                settings::find(LeagueKind::Franchise, &format!("{table}.{key}")).is_some(),
                "{key}"
            );
        }
    }
}
