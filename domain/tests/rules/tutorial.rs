//! The tutorial that Dugout ships.

use dugout_domain::tutorial::Guide;

#[test]
fn every_link_of_the_tutorial_leads_to_a_topic() {
    let guide = Guide::shipped();
    let links = guide.steps.iter().flat_map(|step| &step.topic);
    for key in links.chain(guide.topics.iter().flat_map(|topic| &topic.related)) {
        assert!(guide.topic(key).is_some(), "{key}");
    }
}
