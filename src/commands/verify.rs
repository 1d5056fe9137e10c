//! `dugout verify`: checks a game's dice, from the database or from the API's replies.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use domain::dice::{CheckableDice, DiceFault, Nonce, Roll};
use entity::id::GameId;
use serde::Deserialize;
use service::{App, games};

use crate::{settings::Settings, storage};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Verify {
    /// The id of a game in this server's database
    game: Option<GameId>,
    /// Or the replies to the History query of docs/player/rules.md#check-the-dice, one page after another; `-` for standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Verify {
    pub async fn run(
        self,
        settings: impl FnOnce() -> anyhow::Result<Settings>,
    ) -> anyhow::Result<()> {
        let verdict = match (self.game, self.file) {
            (Some(game), _) => {
                storage::with_app(&settings()?, async |app| verify_stored(app, game).await).await?
            }
            (None, Some(file)) => verify_history(&file)?,
            (None, None) => unreachable!("clap requires a game or --file"),
        };
        let rolls = verdict.context("the dice do not check out")?;
        println!("The seed matches the commitment, and all {rolls} dice follow from it.");
        Ok(())
    }
}

/// How many dice follow from the seed, or why they do not.
type Verdict = Result<usize, DiceFault>;

/// Checks a stored game's dice, and plays it again from its decisions.
async fn verify_stored(app: &App, game: GameId) -> anyhow::Result<Verdict> {
    let verdict = games::verify_dice(app, game).await?;
    games::replay(app, game)
        .await?
        .context("the game does not replay")?;
    println!("Played again from its decisions, the game is the same.");
    Ok(verdict)
}

/// One reply to the History query.
#[derive(Deserialize)]
struct Reply {
    data: Data,
}

#[derive(Deserialize)]
struct Data {
    game: History,
}

#[derive(Deserialize)]
struct History {
    dice: Dice,
    events: Events,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dice {
    commitment: String,
    seed: Option<String>,
    home_nonce: Nonce,
    away_nonce: Nonce,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Events {
    nodes: Vec<Event>,
    page_info: PageInfo,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageInfo {
    has_next_page: bool,
}

/// Any event. Only a `DiceRolled` has both fields.
#[derive(Deserialize)]
struct Event {
    index: Option<u32>,
    roll: Option<Roll>,
}

/// Reads the replies in a file, or for `-` on standard input.
fn read_pages(path: &Path) -> anyhow::Result<Vec<History>> {
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    serde_json::Deserializer::from_reader(BufReader::new(source))
        .into_iter::<Reply>()
        .map(|reply| Ok(reply?.data.game))
        .collect::<serde_json::Result<_>>()
        .with_context(|| {
            format!(
                "{} does not hold replies to the History query",
                path.display()
            )
        })
}

fn verify_history(path: &Path) -> anyhow::Result<Verdict> {
    let pages = read_pages(path)?;
    let Some(History { dice, events }) = pages.last() else {
        bail!("{} is empty", path.display())
    };
    ensure!(
        !events.page_info.has_next_page,
        "the last page of events is missing"
    );
    let seed = dice
        .seed
        .as_deref()
        .context("the game is not over, so its seed is still secret")?
        .parse()
        .context("the seed is not 32 bytes of hex")?;
    let rolls: Vec<_> = pages
        .iter()
        .flat_map(|page| &page.events.nodes)
        .filter_map(|event| event.index.zip(event.roll))
        .collect();
    let checkable = CheckableDice {
        seed,
        home_nonce: dice.home_nonce.clone(),
        away_nonce: dice.away_nonce.clone(),
    };
    Ok(checkable
        .verify(&dice.commitment, &rolls)
        .map(|()| rolls.len()))
}
