//! The command line as a whole.

mod common;

use std::{io::Read, process::Stdio};

use common::{assert_refused, command, folder_with, json, run};

const CRIT: &str = "[crit]\nkind = \"prd\"\nchance = \"25%\"\n";

#[test]
fn init_writes_a_file_that_works_and_never_overwrites_one() {
    let folder = folder_with("mine.toml", CRIT);
    assert_eq!(run(&folder, "init").status, Some(0));
    assert_eq!(json(&folder, "odds rules.toml")["mechanics"]["hat"]["longest_drought"], 69);
    assert_refused(&run(&folder, "init mine.toml"), &["mine.toml", "exists"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.toml")).unwrap(), CRIT);
}

#[test]
fn a_mistake_shows_its_line_its_cause_and_the_fix() {
    let mistakes: [(&str, &[&str]); 8] = [
        ("kind = 'pure'\nchance = '5%'\npity = { hrad = 40 }", &["a.toml:4", "hrad", "`hard`?"]),
        ("kind = 'prd'\nchance = 25", &["a.toml:3", "\"25%\""]),
        ("kind = 'prd'\nchance = 25%", &["a.toml:3", "quotes"]),
        ("kind = 'pure'\nchance = nan", &["a.toml:3", "chance"]),
        ("kind = 'bag'\nchance = '25%'\nsize = 10", &["a.toml:4", "multiple of 4"]),
        ("kind = 'pdr'", &["a.toml:2", "`prd`?"]),
        ("kind = 'prd'", &["a.toml:1", "`chance`", "missing"]),
        ("kind = 'prd'\nchance = [\n\n", &["a.toml:3"]),
    ];
    for (text, words) in mistakes {
        assert_refused(&run(folder_with("a.toml", format!("[x]\n{text}")), "odds a.toml"), words);
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    let folder = folder_with("a.toml", CRIT);
    let mistakes: [(&str, &[&str]); 8] = [
        ("odds a.toml crti", &["crti", "`crit`?"]),
        ("odds b.toml", &["cannot read", "b.toml"]),
        ("odds a.toml crit --of hti", &["`hit`?"]),
        ("odds prd 25", &["25%"]),
        ("odds curve 25%", &["rules file"]),
        ("odds prd 25% --drought 3", &["rolls"]),
        ("odds a.toml --fact luck=1", &["unknown fact", "luck"]),
        ("simulate prd 25% --threads 0", &["threads"]),
    ];
    for (line, words) in mistakes {
        assert_refused(&run(&folder, line), words);
    }
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_rolls() {
    let rolls = |bytes: &[u8]| json(folder_with("a.toml", bytes), "roll a.toml crit --seed 1");
    let windows = format!("\u{feff}{}", CRIT.replace('\n', "\r\n").replace("prd", "PRD"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rolls(windows.as_bytes()), rolls(CRIT.as_bytes()));
    assert_eq!(rolls(&wide), rolls(CRIT.as_bytes()));
}

#[test]
fn the_command_rolls_what_the_game_rolls() {
    let mut game = dryspell::Game::new(&dryspell::Rules::parse(CRIT).unwrap(), 42);
    let rolls: Vec<String> = (0..50).map(|_| game.roll("crit").unwrap().to_string()).collect();
    let answer = json(folder_with("a.toml", CRIT), "roll a.toml crit --seed 42 --rolls 50");
    assert_eq!(answer["rolls"], serde_json::json!(rolls));
}

#[test]
fn threads_do_not_change_a_simulation() {
    let on = |threads| json(".", &format!("simulate prd 25% --players 500 --threads {threads}"));
    assert_eq!(on(1), on(3));
    assert_eq!(on(1)["method"], "estimated");
    assert_eq!(on(1)["exact"]["longest_drought"], 11);
}

#[test]
fn no_color_wins() {
    let coloured = |no_color: &str| {
        let mut odds = command(".".as_ref(), "odds prd 25%");
        odds.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        odds.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(coloured("") && !coloured("1"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let folder = folder_with("a.toml", CRIT.replace("crit", r#""\u001b[2Jx""#));
    let output = command(folder.path(), "odds a.toml").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("\\u{1b}[2Jx") && !text.contains("\u{1b}[2J"), "{text}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["roll prd 25% --rolls 1000000", "roll prd 25% --rolls 1000000 --json"] {
        let mut roll = command(".".as_ref(), line);
        let mut child = roll.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn import_writes_what_a_game_can_load() {
    let rules = "sheets = ['drops.csv']\nluck = { kind = 'bag', chance = '1/8' }\n";
    let folder = folder_with("all.toml", rules);
    std::fs::write(folder.path().join("drops.csv"), "item,chance,gate\nfang,5%,\nrelic,,luck\n")
        .unwrap();
    assert_eq!(run(&folder, "import all.toml -o game.toml").status, Some(0));
    let rolls = |file| json(&folder, &format!("roll {file} drops --seed 1 --rolls 200"));
    assert_eq!(rolls("all.toml"), rolls("game.toml"));
    let text = std::fs::read_to_string(folder.path().join("game.toml")).unwrap();
    assert!(dryspell::Rules::parse(&text).is_ok());
    assert_refused(&run(&folder, "import all.toml -o game.toml"), &["--force"]);
    assert_refused(&run(&folder, "import all.toml -o ./all.toml --force"), &["replace"]);
    assert_refused(&run(&folder, "odds drops.csv"), &["row 3, column C", "luck"]);
}

#[test]
fn odds_start_from_where_the_player_is_and_show_the_cost() {
    let line = "odds event.toml event --of hero --at five=62 --at five.losses=1 --cost '$2'";
    let odds = json(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"), line);
    assert_eq!((&odds["wait"]["max"], &odds["cost"]["max"]), (&28.into(), &56.0.into()));
    assert_eq!(json(".", "odds prd 25% --at 9")["wait"]["max"], 3);
    assert_refused(&run(".", "odds bag 25% --at 2"), &["bag"]);
}

#[test]
fn a_state_file_resumes_and_answers_from_there() {
    let folder =
        folder_with("a.toml", "x = { kind = 'pure', chance = '0%', pity = { hard = 40 } }");
    json(&folder, "roll a.toml x --rolls 38 --state me.json");
    assert_eq!(json(&folder, "odds a.toml x --state me.json")["wait"]["max"], 2);
    let rolls = json(&folder, "roll a.toml x --rolls 3 --state me.json");
    assert_eq!(rolls["rolls"], serde_json::json!(["miss", "hit", "miss"]));

    let path = folder.path().join("me.json");
    let cut = std::fs::read(&path).unwrap()[..60].to_vec();
    std::fs::write(&path, &cut).unwrap();
    assert_refused(&run(&folder, "roll a.toml x --state me.json"), &["me.json", "damaged"]);
    assert_eq!(std::fs::read(&path).unwrap(), cut);
    assert_refused(&run(&folder, "odds a.toml x --state you.json"), &["you.json"]);
}
