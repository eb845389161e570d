//! Real rolls in a row, drawn so that streaks are seen.

use dryspell::{Facts, Mechanic, Name, Named, Stream, Visitor};
use maud::{Markup, html};

use crate::words::counted;

/// Rolls a mechanic from a fixed seed. It gives the place of each roll that answers to a name in `of`.
pub(super) struct Sample<'a> {
    pub(super) of: &'a [Name],
    pub(super) facts: &'a Facts,
    pub(super) rolls: u64,
    pub(super) name: &'a str,
}

impl<'a> Visitor<'a> for Sample<'_> {
    type Output = Vec<u64>;

    fn visit<M: Mechanic<Outcome: Named>>(self, mechanic: &'a M) -> Vec<u64> {
        let mut stream = Stream::new("report", self.name);
        let mut state = mechanic.start(&mut stream);
        let is_hit = |_: &u64| {
            let mut hit = false;
            let outcome = mechanic.step(&mut state, self.facts, &mut stream);
            outcome.each_name(|name, _| hit |= self.of.iter().any(|own| *own == name));
            hit
        };
        (0..self.rolls).filter(is_hit).collect()
    }
}

/// A mark for each hit, with the longest dry spell shaded.
pub(super) fn draw(class: &str, label: &str, hits: &[u64], rolls: u64) -> Markup {
    let starts = [0].into_iter().chain(hits.iter().map(|hit| hit + 1));
    let spells =
        starts.zip(hits.iter().copied().chain([rolls])).map(|(from, to)| (to - from, from));
    let (longest, from) = spells.max().unwrap_or_default();
    let width = (rolls as f64 / 400.0).max(0.7);
    let marks: String = hits.iter().map(|hit| format!("M{hit} 0h{width}v1h-{width}z")).collect();
    let words =
        format!("{}, longest dry spell {longest}", counted(hits.len() as u64, "hit", "hits"));
    html! {
        svg.strip viewBox={ "0 0 " (rolls) " 1" } preserveAspectRatio="none" role="img" aria-label=(words) {
            rect.dry x=(from) width=(longest) height="1" {}
            path class=(class) d=(marks) {}
        }
        p.faint { b class=(class) { (label) } " " (words) }
    }
}
