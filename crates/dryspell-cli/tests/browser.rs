//! The report in a real browser: `cargo test --test browser -- --ignored`, with `chromium` on the path.

mod common;

use std::{fs, process::Command};

use serde_json::{Value, json};

const NAME: &str =
    "<img src=x onerror=alert(1)> with_a_name_much_too_long_for_the_screen_of_any_phone";

#[test]
#[ignore = "it needs Chromium"]
fn the_report_is_drawn_on_a_phone_and_a_desk_in_light_and_dark() {
    let rules = format!(
        "crit = {{ kind = 'prd', chance = '25%' }}\nstat = {{ kind = 'dice', roll = '3d6' }}\n'{NAME}' = {{ kind = 'bag', items = ['{NAME}', 'b'] }}"
    );
    let folder = common::folder_with("a.toml", rules);
    assert_eq!(common::run(&folder, "report a.toml -o report.html").status, Some(0));
    let (page, profile) = (folder.path().join("test.html"), folder.path().join("profile"));
    fs::write(&page, format!("<body><script>{}</script>", include_str!("browser/measure.js")))
        .unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"])
        .args([
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--window-size=2100,20000",
        ])
        .args(["--allow-file-access-from-files", "--timeout=60000", "--dump-dom"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.display()))
        .arg(page)
        .output()
        .unwrap();
    let dom = String::from_utf8(output.stdout).unwrap();
    let seen = dom.split_once("<body>").and_then(|(_, body)| body.split_once("</body>"));
    let seen: Vec<Value> = serde_json::from_str(seen.unwrap().0).unwrap();
    assert_eq!(
        seen.iter().map(|view| view["contrast"].as_i64().unwrap() / 150).collect::<Vec<_>>(),
        [1, -1, 1]
    );
    for view in seen {
        assert_eq!(view["headings"], json!(["crit", "stat", NAME]));
        // Hits have three charts and two strips, and dice two charts.
        assert_eq!([&view["overflow"], &view["active"], &view["drawn"]], [0, 0, 12], "{view}");
        assert!(view["smallest"].as_f64() >= Some(10.0), "{view}");
    }
}
