//! The golden vectors as lines of tab-separated cells, which every language reads without a library.
//!
//! A run is `run FLAGS SEED PLAYER`, then any `fact NAME VALUE` before each
//! `step CALL MECHANIC TIMES CHANCE OUTCOMES`, and last `end JSON HEX HASH`.

use anyhow::{Context, Result};
use serde_json::Value;

/// The rules and the script.
pub(crate) fn of(golden: &str) -> Result<[String; 2]> {
    let golden: Value = serde_json::from_str(golden)?;
    let list = |value: &Value| value.as_array().cloned().context("the vectors lack a list");
    let text = |value: &Value| value.as_str().unwrap_or_default().to_string();
    let mut lines = Vec::new();
    for run in list(&golden["runs"])? {
        let flags = u8::from(run["secure"] == true) + 2 * u8::from(run["player"].is_string());
        lines.push(format!("run\t{flags}\t{}\t{}\n", text(&run["seed"]), text(&run["player"])));
        for (step, rolls) in list(&golden["script"])?.iter().zip(list(&run["rolls"])?) {
            let facts = step["facts"].as_object().into_iter().flatten();
            lines.extend(facts.map(|(name, value)| format!("fact\t{name}\t{}\n", text(value))));
            let [call, mechanic, chance] =
                ["call", "mechanic", "chance"].map(|key| text(&step[key]));
            let outcomes = &text(&rolls)[mechanic.len() + 2..];
            lines.push(format!(
                "step\t{call}\t{mechanic}\t{}\t{chance}\t{outcomes}\n",
                step["times"]
            ));
        }
        lines.push(format!(
            "end\t{}\n",
            ["save", "bytes", "hash"].map(|key| text(&run[key])).join("\t")
        ));
    }
    Ok([list(&golden["rules"])?.iter().map(text).collect::<Vec<_>>().join("\n"), lines.concat()])
}
