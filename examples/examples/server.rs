//! Pulls on a server, with SQLite. A request that is repeated, raced or cut off never grants twice
//! and never loses pity.

use std::{path::Path, time::Duration};

use dryspell::{Generator, Roster, Rules, Save, Seed};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

struct Server {
    database: Connection,
    rules: Rules,
    /// Whoever has it can foresee every pull, so it never leaves the server.
    seed: Seed,
}

impl Server {
    fn open(path: &Path) -> Result<Self> {
        let database = Connection::open(path)?;
        database.busy_timeout(Duration::from_secs(60))?;
        database.execute_batch(
            "CREATE TABLE IF NOT EXISTS secret (id INTEGER PRIMARY KEY, seed BLOB);
             CREATE TABLE IF NOT EXISTS luck (player INTEGER PRIMARY KEY, save BLOB);
             CREATE TABLE IF NOT EXISTS grants (player INTEGER, request TEXT, prizes TEXT,
                 PRIMARY KEY (player, request));",
        )?;
        database.execute(
            "INSERT OR IGNORE INTO secret VALUES (1, ?)",
            [Seed::from_system()?.to_bytes()],
        )?;
        let seed =
            Seed::from_bytes(database.query_row("SELECT seed FROM secret", [], |row| row.get(0))?);
        Ok(Self { database, rules: Rules::parse(include_str!("../event.toml"))?, seed })
    }

    fn roster(&self) -> Roster {
        Roster::with_generator(&self.rules, self.seed, Generator::Secure)
    }

    /// A ten-pull. `charge` is where a shop would take the price, in the same transaction.
    fn pull(&mut self, player: u32, request: &str, charge: impl FnOnce()) -> Result<String> {
        let mut roster = self.roster();
        // Taking the write lock first makes requests that race take turns.
        let deal = self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let earlier = "SELECT prizes FROM grants WHERE player = ? AND request = ?";
        if let Some(prizes) =
            deal.query_row(earlier, params![player, request], |row| row.get(0)).optional()?
        {
            return Ok(prizes);
        }
        let saved = deal.query_row("SELECT save FROM luck WHERE player = ?", [player], |row| {
            row.get::<_, Vec<u8>>(0)
        });
        if let Some(bytes) = saved.optional()? {
            roster.load(player.into(), &Save::from_bytes(&bytes)?)?;
        }
        let prizes = ten_pull(&mut roster, player)?;
        deal.execute(
            "REPLACE INTO luck VALUES (?, ?)",
            params![player, roster.save(player.into()).to_bytes()],
        )?;
        charge();
        deal.execute("INSERT INTO grants VALUES (?, ?, ?)", params![player, request, prizes])?;
        deal.commit()?;
        Ok(prizes)
    }
}

fn ten_pull(roster: &mut Roster, player: u32) -> Result<String> {
    let pulls = roster.multi_pull(player.into(), "event")?;
    Ok(pulls.iter().map(|pull| pull.prize().to_string()).collect::<Vec<_>>().join(" "))
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut server = Server::open(&folder.path().join("game.db"))?;
    for request in ["first", "first", "second"] {
        println!("{request:6}: {}", server.pull(7, request, || {})?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    use super::*;

    /// The grants and the save are those of so many ten-pulls with nothing in their way.
    fn assert_undisturbed(server: &Server, requests: usize) -> Result<()> {
        let mut roster = server.roster();
        let due = (0..requests).map(|_| ten_pull(&mut roster, 7)).collect::<Result<Vec<_>>>()?;
        let mut grants = server.database.prepare("SELECT prizes FROM grants ORDER BY rowid")?;
        assert_eq!(
            grants.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<String>>>()?,
            due
        );
        let save: Vec<u8> =
            server.database.query_row("SELECT save FROM luck", [], |row| row.get(0))?;
        assert_eq!(save, roster.save(7).to_bytes());
        Ok(())
    }

    #[test]
    fn runs() -> Result<()> {
        main()
    }

    #[test]
    fn repeated_and_racing_requests_are_granted_once() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("game.db");
        let server = Server::open(&path)?;
        let client = |mut server: Server| {
            std::thread::spawn(move || {
                (0..24)
                    .map(|n| server.pull(7, &format!("{}", n / 2), || {}))
                    .collect::<Result<Vec<_>>>()
            })
        };
        let clients =
            (0..4).map(|_| Server::open(&path).map(client)).collect::<Result<Vec<_>>>()?;
        let answers =
            clients.into_iter().map(|client| client.join().unwrap()).collect::<Result<Vec<_>>>()?;
        assert!(answers.iter().all(|answer| *answer == answers[0] && answer[0] == answer[1]));
        assert_undisturbed(&server, 12)
    }

    #[test]
    fn a_kill_in_mid_pull_loses_nothing() -> Result<()> {
        // The test runs itself again as the server that is killed.
        if let Some(path) = std::env::var_os("DOOMED_DATABASE") {
            let hang = || {
                println!("\nin mid-pull");
                std::thread::sleep(Duration::from_secs(60));
            };
            return Server::open(path.as_ref())?.pull(7, "second", hang).map(drop);
        }
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("game.db");
        let mut server = Server::open(&path)?;
        server.pull(7, "first", || {})?;
        let mut doomed = Command::new(std::env::current_exe()?);
        doomed.args(["a_kill_in_mid_pull", "--nocapture"]).env("DOOMED_DATABASE", &path);
        let mut doomed = doomed.stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(doomed.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "in mid-pull"));
        doomed.kill()?;
        assert!(!doomed.wait()?.success());

        assert_undisturbed(&server, 1)?;
        server.pull(7, "second", || {})?;
        assert_undisturbed(&server, 2)
    }
}
