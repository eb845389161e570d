//! The designer's commands: their arguments, files and exit statuses.
#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use common::{assert_refused, command, folder_with, json, run};
use serde_json::Value;

const RULES: &str = "# ours\n[packs]\nkind = 'pure'\nchance = '5%' # base\npity.hard = 40\n\n['my crit']\nkind = 'prd'\nchance = '25%'\npromise.longest_drought = 10\n";

#[test]
fn compare_groups_its_words_into_subjects() {
    let folder = folder_with("a.toml", RULES);
    fs::write(folder.path().join("b.toml"), RULES.replace("40", "30")).unwrap();
    for (line, subjects) in [
        ("pure 25% prd 1 in 4 'bag 25%'", "pure 25%|prd 25%|bag 25%"),
        ("a.toml", "packs|my crit"),
        ("a.toml packs 'my crit' pure 5%", "packs|my crit|pure 5%"),
        ("a.toml b.toml packs", "a.toml packs|b.toml packs"),
        ("'a.toml packs' b.toml 'my crit'", "packs|my crit"),
        ("2d6 d12", "2d6|d12"),
    ] {
        let answer = json(&folder, &format!("compare {line}"));
        let found: Vec<_> = answer["subjects"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|one| one["subject"].as_str())
            .collect();
        assert_eq!(found.join("|"), subjects);
    }
    assert!(
        run(&folder, "compare a.toml b.toml").out.contains("| hit | longest dry spell | 39 | 29 |")
    );
    assert_refused(&run(&folder, "compare a.toml packs pakcs"), &["did you mean `packs`"]);
    assert_refused(&run(&folder, "compare pure 5% prd 5% --of foo"), &["unknown outcome"]);
    assert_refused(&run(&folder, "compare pure 5% 2d6"), &["in common"]);
    assert_refused(&run(&folder, "compare a.toml b.toml --rolls 5"), &["name a mechanic"]);
}

#[test]
fn tune_writes_only_a_value_that_meets_the_target() {
    let folder = folder_with("a.toml", RULES);
    let (text, tune) = (
        || fs::read_to_string(folder.path().join("a.toml")).unwrap(),
        "tune a.toml packs --vary chance",
    );
    let unmet = run(&folder, &format!("{tune} --target rate=2% --write"));
    assert!(unmet.status == Some(1) && unmet.out.contains("from 2.5%") && text() == RULES);
    let value =
        json(&folder, &format!("{tune} --target rate=5% --write"))["value"].as_f64().unwrap();
    assert!((value - 0.040_388_625_882).abs() < 1e-9);
    assert_eq!(text(), RULES.replace("'5%'", "\"4.0388626%\""));
    assert_refused(&run(&folder, &format!("{tune} --target session.mean=3")), &["--rolls"]);
    assert_eq!(json(&folder, "tune 3d6 --vary roll.1 --target mean=14")["value"], 4.0);
    fs::write(folder.path().join("s.csv"), "item,weight\na,1\nb,1\n").unwrap();
    assert_refused(
        &run(&folder, "tune s.csv --of a --vary a.weight --target rate=75% --write"),
        &["spreadsheet", "= 3"],
    );
}

#[test]
fn check_fails_on_a_broken_promise_and_if_asked_on_a_warning() {
    let folder = folder_with("a.toml", RULES);
    let broken = run(&folder, "check a.toml");
    assert!(
        broken.status == Some(1)
            && broken.out.contains("longest_drought")
            && broken.out.contains("11 misses")
    );
    assert_eq!(
        ["", "--strict"].map(|flag| run(&folder, &format!("check a.toml packs {flag}")).status),
        [Some(0), Some(1)]
    );
    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        command(folder.path(), "check a.toml").stdout(closed).status().unwrap().code(),
        Some(1)
    );
}

#[test]
fn audit_reads_a_log_as_people_save_it() {
    let rows = "Ann;CRIT\r\n\r\nBo;crit\r\nAnn;crit\r\n Ann ;crit\r\n";
    let folder = folder_with("log.csv", format!("\u{feff}Friday's test\r\nWho;Result\r\n{rows}"));
    let audit = "audit bag 50% log.csv --column result";
    let found = run(&folder, &format!("{audit} --player who --hit crit"));
    assert!(found.status == Some(1) && found.out.contains("impossible: at row 7"), "{}", found.out);
    assert_refused(&run(&folder, audit), &["log.csv", "row 3", "--hit"]);
    assert_refused(&run(&folder, &format!("{audit} --player hwo")), &["did you mean `Who`"]);
    fs::write(folder.path().join("log.csv"), "n,result\n1,hit\n2,\n").unwrap();
    assert_refused(&run(&folder, audit), &["row 3, column B", "empty"]);
    fs::write(folder.path().join("log.csv"), "hit\nhit\n\nmiss\nhit\n").unwrap();
    assert_eq!(json(&folder, "audit pure 50% log.csv --column hit")["rolls"], 3);
    fs::write(folder.path().join("t.csv"), "item,chance\nhit,50%\nmiss,50%\n").unwrap();
    assert_refused(&run(&folder, "audit t.csv log.csv --column hit"), &["row 3", "no drop"]);
}

#[test]
fn advise_asks_unless_a_flag_answers() {
    let ask = |answers: &str| {
        assert_cmd::Command::from_std(command(".".as_ref(), "advise --json"))
            .write_stdin(answers)
            .output()
            .unwrap()
    };
    let advice: Value =
        serde_json::from_slice(&ask("y\nmaybe\nYES\n\n\n\ny\n\n\n1 in 5\n").stdout).unwrap();
    assert_eq!(advice["rules"], "[event]\nkind = \"balanced\"\nchance = \"20%\"\n");
    assert_eq!(advice["odds"]["wait"]["max"], 5);
    assert_eq!(ask("y\n").status.code(), Some(2));
    assert_eq!(json(".", "advise --often=no")["kind"], "pure");
}

#[test]
fn report_chooses_its_format_and_spares_its_sources() {
    let folder = folder_with("a.toml", format!("sheets = 'drops.csv'\n{RULES}"));
    fs::write(folder.path().join("drops.csv"), "item,weight\na,1\n").unwrap();
    for (file, start) in [
        ("o.HTML", "<!DOCTYPE"),
        ("o.md", "# Odds"),
        ("o.csv", "\u{feff}mechanic,"),
        ("o.json", "{"),
    ] {
        assert_eq!(run(&folder, &format!("report a.toml --disclosure -o {file}")).status, Some(0));
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().starts_with(start));
    }
    assert_refused(&run(&folder, "report a.toml --disclosure -o drops.csv"), &["would replace"]);
    assert_refused(&run(&folder, "report a.toml -o o.csv"), &["HTML"]);
    assert_refused(&run(&folder, "report a.toml drops --of b"), &["unknown outcome"]);
}

#[test]
fn no_name_reaches_the_terminal_as_a_command() {
    let rules = |weight| {
        format!(
            "[\"x\\u001b[2J\"]\nkind = 'weighted'\nitems = {{ \"a\\u001b[2J\" = {weight}, b = 1, \"c\\u001b[2J\" = 0 }}\npromise = {{ of = \"a\\u001b[2J\", wait = 3 }}"
        )
    };
    let folder = folder_with("a.toml", rules(1));
    fs::write(folder.path().join("b.toml"), rules(2)).unwrap();
    fs::write(folder.path().join("log.csv"), "p,r\np\u{1b}[2J,a\u{1b}[2J\n").unwrap();
    for line in [
        "check a.toml",
        "compare a.toml b.toml",
        "compare a.toml b.toml 'x\u{1b}[2J'",
        "tune a.toml --of b --vary 'a\u{1b}[2J' --target rate=10%",
        "audit a.toml log.csv --column r --player p",
        "advise --often --name 'x\u{1b}[2J'",
        "report a.toml --disclosure",
    ] {
        let output = command(folder.path(), line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains("[2J") && !text.contains("\u{1b}[2J"), "{line}: {text}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(".", &format!("completions {shell}")).out.contains("disclosure"));
    }
}

#[test]
fn no_column_is_passed_over_in_silence() {
    let folder = common::folder_with("a.csv", "Monster,Item,Weight,Qty,Notes\nrat,tail,1,2,x\n");
    let said = common::run(&folder, "odds a.csv");
    assert_eq!(said.err, "note: a.csv: these columns are not read: Monster, Qty\n");
    assert_eq!(
        common::run(&folder, "odds a.csv --header table=monster --header count=Qty").err,
        ""
    );
    std::fs::write(folder.path().join("a.toml"), "sheets = [{ file = 'a.csv', count = 'Qtty' }]")
        .unwrap();
    for command in ["odds a.csv --header count=Qtty", "check a.toml"] {
        let said = common::run(&folder, command);
        assert!(said.status == Some(2) && said.err.contains("did you mean `qty`"), "{command}");
    }
}

#[test]
fn chances_that_look_like_weights_are_warned_of() {
    let folder = common::folder_with("a.csv", "Item,Chance\ngold,60%\ngem,30%\nkey,10%\n");
    let said = common::run(&folder, "check a.csv --strict");
    assert!(said.status == Some(1) && said.out.contains("25.2% of rolls give none"));
}

#[test]
fn no_option_is_ignored() {
    let folder =
        common::folder_with("a.toml", "a = { kind = 'prd', chance = '25%', promise.wait = 3 }");
    let run = |command| common::run(&folder, command);
    assert_eq!(run("roll a.toml --state s.json").status, Some(0));
    assert!(run("roll a.toml --state s.json --secure").err.contains("not secure"));
    assert!(run("tune a.toml --vary chance --target rate=5% --cost 2").err.contains("no cost"));
    assert!(run("tune a.toml --vary chance --target wait=4").out.contains("wait.max = 4"));
    assert!(run("report a.toml --disclosure").err.contains("is not proved"));
}
