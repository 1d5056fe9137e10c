//! Holds the flags that the import commands share, and prints a plan.

use anyhow::ensure;
use formats::{
    plan::{IGNORE, Question, READ, SheetView, TableView},
    sheet::Problem,
};
use service::holdings::imports::{Choice, Corrections, Plan};

#[derive(clap::Args)]
pub struct Planning {
    /// Load the good rows, where a bad one would refuse them all
    #[arg(long)]
    pub skip_bad_rows: bool,
    /// Print the plan, and store nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Answer a question of the plan, or say what a sheet, table or column holds. An empty answer forgets a remembered one
    #[arg(long, value_name = "KEY=ANSWER", value_parser = parse_choice)]
    choose: Vec<(String, String)>,
    /// Import only if the plan is still the one with this digest
    #[arg(long, value_name = "DIGEST")]
    expect_plan: Option<String>,
    /// Print the plan as JSON
    #[arg(long)]
    json: bool,
}

fn parse_choice(text: &str) -> Result<(String, String), &'static str> {
    let (key, answer) = text.split_once('=').ok_or("write it as KEY=ANSWER")?;
    Ok((key.to_owned(), answer.to_owned()))
}

impl Planning {
    pub fn corrections(&self) -> Corrections {
        let choice = |(key, answer): &(String, String)| Choice {
            key: key.clone(),
            answer: Some(answer.clone()).filter(|answer| !answer.is_empty()),
        };
        let choices = self.choose.iter().map(choice).collect();
        Corrections {
            choices,
            expected_plan: self.expect_plan.clone(),
        }
    }

    /// Gives the words that start a summary.
    pub fn verb(&self) -> &'static str {
        if self.dry_run {
            "Stored nothing. It would import"
        } else {
            "Imported"
        }
    }

    /// Prints the outcome of an import, and fails for a dry run whose real one would be refused.
    pub fn print(
        &self,
        plan: &Plan,
        notes: &[String],
        problems: &[Problem],
        summary: &str,
    ) -> anyhow::Result<()> {
        if self.json {
            let report = serde_json::json!({
                "plan": plan,
                "notes": notes,
                "errors": problems,
                "summary": summary,
            });
            println!("{report:#}");
        } else {
            if self.dry_run {
                print_plan(plan);
            }
            let label = if self.skip_bad_rows && !plan.is_blocked {
                "Skipped"
            } else {
                "Error"
            };
            for note in notes {
                println!("Note: {note}");
            }
            for problem in problems {
                println!("{label}: {problem}");
            }
            println!("{summary}");
        }
        ensure!(
            !plan.is_blocked,
            "a table or a column has to be explained first, with --choose"
        );
        ensure!(
            self.skip_bad_rows || problems.is_empty(),
            "without --skip-bad-rows, the bad rows would refuse the import"
        );
        Ok(())
    }
}

fn print_plan(plan: &Plan) {
    plan.reading.sheets.iter().for_each(print_sheet);
    plan.reading.questions.iter().for_each(print_question);
    println!("Changes (--expect-plan {}):", plan.digest);
    for change in &plan.changes {
        println!("  {}", change.description);
    }
    if plan.changes.is_empty() {
        println!("  None.");
    }
}

fn print_sheet(sheet: &SheetView) {
    let tab = match &sheet.tab {
        Some(tab) => format!(", tab {}", printable(tab)),
        None => String::new(),
    };
    let answer = if sheet.is_read { READ } else { IGNORE };
    println!("{}{tab}  [{}={answer}]", sheet.file, sheet.key);
    sheet.tables.iter().for_each(print_table);
}

fn print_table(table: &TableView) {
    println!(
        "  Rows {} to {}  [{}={}]",
        table.first_row, table.last_row, table.key, table.role
    );
    if table.column_roles.is_empty() {
        let roles: Vec<_> = table.roles.iter().map(|role| role.value.as_str()).collect();
        println!("    It could be: {}", roles.join(", "));
        return;
    }
    for column in &table.columns {
        let role = column.role.as_deref().unwrap_or("?");
        println!(
            "    {} {}  [{}={role}]",
            column.letters,
            printable(&column.title),
            column.key
        );
    }
    for row in &table.sample {
        println!("    Row {}: {}", row.number, printable(&row.meaning));
    }
}

fn print_question(question: &Question) {
    let state = match &question.answer {
        None => "Question",
        Some(_) if question.is_chosen => "Chosen",
        Some(_) => "Assumed",
    };
    println!("{state}: {}: {}", question.place, question.prompt);
    for option in &question.options {
        let mark = if question.answer.as_ref() == Some(&option.value) {
            '*'
        } else {
            ' '
        };
        println!(
            "  {mark} {}  [{}={}]",
            option.label, question.key, option.value
        );
    }
}

/// A cell may hold anything, and must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace(formats::text::is_unprintable, " ")
}
