//! How a card sheet is shown to have been understood, and how a person corrects that.

use dugout_formats::{
    cards::{self, Report},
    plan::{Choices, QuestionKind, TableView},
};

use crate::{
    cards::{clean, read},
    file,
};

const HEADER: &str = "Name,Pts,OB,Spd,Pos,SO,BB,1B";
const ROW: &str = "Abel Marsh,250,7,15,CF,5,5,10";

fn read_with(text: &str, choices: &[(&str, &str)]) -> Report {
    let choices: Choices = choices.iter().copied().collect();
    cards::read_with(&[file("f", text)], &choices)
}

fn first_table(report: &Report) -> &TableView {
    &report.reading.sheets[0].tables[0]
}

/// Lists the first table's column roles, with `?` for one that is in question.
fn roles(report: &Report) -> Vec<&str> {
    first_table(report)
        .columns
        .iter()
        .map(|column| column.role.as_deref().unwrap_or("?"))
        .collect()
}

#[test]
fn a_table_shows_its_columns_and_what_its_first_rows_mean() {
    let report = read(format!("{HEADER},Have\n{ROW},1\nDov Reed,,7,15,C,5,5,10\n"));
    assert_eq!(
        roles(&report).join(" "),
        "name points on-base speed position-1 faces-so faces-bb faces-1b ignore"
    );
    let table = first_table(&report);
    assert_eq!(table.role, "cards");
    assert_eq!(
        table
            .sample
            .iter()
            .map(|row| row.meaning.as_str())
            .collect::<Vec<_>>(),
        [
            "Abel Marsh, 250 points: On-Base 7, Speed 15, CF+0, SO 1-5, BB 6-10, 1B 11-20",
            "The row has no points."
        ]
    );
    assert_eq!(report.notes, ["f: these columns were not read: I (Have)."]);
    assert!(report.reading.questions.is_empty() && !report.has_unreadable_file());
}

#[test]
fn a_choice_overrules_a_title() {
    let text = format!("{HEADER},Cost\n{ROW},3\n");
    assert!(
        read(text.clone()).errors[0]
            .message
            .contains("holds the same thing")
    );
    assert_eq!(
        read_with(&text, &[("column:cards:cost", "ignore")]).cards[0].points,
        250
    );
    let report = read_with(
        &text,
        &[("column:cards:cost", "fielding"), ("column:cards:ob", "?")],
    );
    assert_eq!(
        report.cards[0].hitter().unwrap().fielding.to_string(),
        "CF+3"
    );
}

#[test]
fn a_column_that_may_change_play_is_asked_about() {
    for (title, cell) in [
        ("Glove", "3"),
        ("Def. bonus", "3"),
        ("Catcher Arm", "3"),
        ("Mod", "+3"),
        ("C", "3"),
        ("Also plays", "LF/RF"),
        ("Pos 5", "LF"),
        ("Usage", "Closer"),
        ("Dinger", "21+"),
        ("HR starts at", "22"),
        ("Points 2024", "300"),
        ("OB vs L", "8"),
        ("RunSpeed", "A"),
        ("", "LF+2"),
    ] {
        let text = format!("{HEADER},{title}\n{ROW},{cell}\n");
        let report = read(text.clone());
        assert_eq!(report.reading.questions.len(), 1, "{title}");
        let question = &report.reading.questions[0];
        assert_eq!(question.key, first_table(&report).columns[8].key);
        assert!(question.kind == QuestionKind::Column && question.answer.is_none());
        assert_eq!(roles(&report)[8], "?");
        assert!(
            report.errors[0]
                .message
                .starts_with("The column looks like")
        );
        assert!(report.has_unreadable_file() && !report.has_broken_file());

        let ignored = read_with(&text, &[(&question.key, "ignore")]);
        assert_eq!(ignored.cards, clean(format!("{HEADER}\n{ROW}\n")));
        assert!(ignored.errors.is_empty() && ignored.reading.questions[0].is_chosen);
        assert!(ignored.notes[0].contains("were not read: I"));
    }
}

#[test]
fn a_column_that_the_counts_need_is_asked_about_and_can_be_assigned() {
    let text = format!("{HEADER},Dingers\nAbel Marsh,250,7,15,CF,5,5,8,2\n");
    assert!(read(text.clone()).reading.is_blocked());
    let report = read_with(&text, &[("column:cards:dingers", "faces-hr")]);
    assert_eq!(
        crate::cards::chart(&report.cards[0]),
        "SO 1-5, BB 6-10, 1B 11-18, HR 19-20"
    );
}

#[test]
fn a_column_of_no_use_is_only_noted() {
    for (title, cell) in [
        ("Colour", "Blue"),
        ("Out", "5"),
        ("Have", "1"),
        ("Rarity", "C"),
        ("Added", "2025-06-14"),
        ("Glove", ""),
        ("Notes", "Good at SS"),
    ] {
        let report = read(format!("{HEADER},{title}\n{ROW},{cell}\n"));
        assert!(
            report.errors.is_empty() && report.notes[0].contains(title),
            "{title}"
        );
    }
}

#[test]
fn a_missing_column_can_be_picked() {
    let text = format!("{}\n{ROW}\n", HEADER.replace("Pts", "Worth"));
    let report = read(text.clone());
    assert!(report.has_unreadable_file() && !report.has_broken_file());
    assert_eq!(report.errors.len(), 1);
    let question = &report.reading.questions[0];
    assert_eq!(question.prompt, "Which column holds the points?");
    assert_eq!(question.options[0].label, "B (Worth)");
    for choice in [
        (&*question.key, &*question.options[0].value),
        ("column:cards:worth", "points"),
    ] {
        let mended = read_with(&text, &[choice]);
        assert_eq!(mended.cards, clean(format!("{HEADER}\n{ROW}\n")));
        assert!(mended.errors.is_empty() && !mended.reading.is_blocked());
    }
    assert!(
        read_with(&text, &[(&question.key, "column:cards:name")])
            .reading
            .is_blocked()
    );
}

#[test]
fn a_table_with_an_unknown_header_or_none_can_be_assigned() {
    let other = "Dov Reed,90,6,10,C,5,5,10";
    for header in ["Wer;Wert;Basis;Tempo;Wo;Aus;Frei;Eins\n", ""] {
        let text = format!("{header}{ROW}\n{other}\n").replace(',', ";");
        let report = read(text.clone());
        assert!(report.has_unreadable_file() && !report.has_broken_file());
        assert_eq!(first_table(&report).role, "ignore");
        let question = &report.reading.questions[0];
        assert_eq!(question.kind, QuestionKind::Table);

        let mut choices = vec![(question.key.as_str(), "cards")];
        let as_cards = read_with(&text, &choices);
        assert!(as_cards.reading.is_blocked());
        let keys = first_table(&as_cards)
            .columns
            .iter()
            .map(|column| column.key.as_str());
        let fields = "name points on-base speed position-1 faces-so faces-bb faces-1b";
        choices.extend(keys.zip(fields.split(' ')));
        let assigned = read_with(&text, &choices);
        assert_eq!(assigned.errors, []);
        assert_eq!(assigned.cards, clean(format!("{HEADER}\n{ROW}\n{other}\n")));
        assert_eq!(first_table(&assigned).row_count, 2);
    }
}

#[test]
fn a_file_may_be_ignored_but_not_every_file() {
    let files = [
        file("a.csv", format!("{HEADER}\n{ROW}\n")),
        file("b.csv", "x,y\n1,2\n"),
    ];
    assert!(cards::read(&files).has_unreadable_file());
    for key in ["sheet:b", "table:b:x,y"] {
        let report = cards::read_with(&files, &Choices::from_iter([(key, "ignore")]));
        assert!(report.errors.is_empty() && report.cards.len() == 1, "{key}");
        assert!(report.notes[0].starts_with("b.csv"));
    }
    let none = Choices::from_iter([("table:a:name,pts,ob", "ignore"), ("sheet:b", "ignore")]);
    let report = cards::read_with(&files, &none);
    assert!(report.has_unreadable_file() && !report.has_broken_file());
    assert!(read(b"PK\x03\x04".as_slice()).has_broken_file());
}

#[test]
fn headings_and_totals_are_passed_over_by_name() {
    let report = read(format!(
        "Our cards\n{HEADER}\nOutfielders\n{ROW}\n\nThe Best Ones\nDov Reed,90,6,10,C,5,5,10\n\
         Total,340,,,,10,10,20\n"
    ));
    assert_eq!(report.errors, []);
    assert_eq!(report.cards.len(), 2);
    assert_eq!(
        report.notes,
        [
            "f, row 1: `Our cards` is a title.",
            "f, row 3: `Outfielders` is a heading.",
            "f, row 6: `The Best Ones` is a heading.",
            "f, row 8: `Total` is a total."
        ]
    );
    assert_eq!(report.reading.passed_over.len(), 4);
    for begun in [
        "Dov Reed",
        "Dov Reed,90",
        "Dov Sum,,6,10,C,5,5,10",
        ",90,6,10,C,5,5,10",
    ] {
        let report = read(format!("{HEADER}\n{begun}\n{ROW}\n"));
        assert!(
            report.errors.len() == 1 && report.notes.is_empty(),
            "{begun}"
        );
    }
}

#[test]
fn a_repeated_header_gives_its_notes_and_questions_once() {
    let page =
        |number| format!("{HEADER},Have,Glove\nMarsh {number},250,7,15,CF,5,5,10,1,3\nTotal,250\n");
    let report = read((0..3000).map(page).collect::<String>());
    assert_eq!(report.cards.len(), 3000);
    assert_eq!(report.errors.len(), 1);
    assert_eq!(report.reading.questions.len(), 1);
    assert_eq!(report.reading.passed_over.len(), 3000);
    assert_eq!(report.notes.len(), 52);
    assert!(report.notes[51].ends_with("8997, 9000."));
}
