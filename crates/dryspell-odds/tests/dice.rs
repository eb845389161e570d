//! The odds of dice.
#![allow(clippy::unwrap_used)]

mod common;

use common::assert_near;
use dryspell::Dice;
use dryspell_odds::{DiceOdds, Figure, Question, Simulation};

fn exact(text: &str) -> (Dice, DiceOdds) {
    let dice = Dice::new(text).unwrap();
    (dice.clone(), DiceOdds::exact(&dice).unwrap())
}

#[test]
fn convolution_and_order_statistics_agree_with_every_throw() {
    let pools = ["4d4", "3dF", "3d5r2", "3d4ro<3", "0d6"];
    let keeps = ["", "kh2", "kl1", "dl1dh1", "kh0", ">=3", "dh1<2"];
    let pools = pools.iter().flat_map(|pool| keeps.map(|keep| format!("{pool}{keep}")));
    let sums = ["d6*d4-d3", "ceil((d8-5)/d3)", "max(d6,2d3)-min(d4,dF)", "1000000*d4+d3", "d6/-d2"];
    for text in pools.chain(sums.map(String::from)).filter(|text| Dice::new(text).is_ok()) {
        let (dice, odds) = exact(&text);
        let ends = [odds.cells().next(), odds.cells().last()].map(|cell| cell.map(|cell| cell.0));
        assert_eq!(ends, [dice.min(), dice.max()], "{text}");
        assert_near(odds.cells().map(|(_, chance)| chance).sum::<f64>(), 1.0);
        for (total, chance) in odds.cells() {
            let every_throw = Question::new(&dice, move |&got| got == total).only(&[Figure::Rate]);
            assert_near(every_throw.exact().unwrap().get(Figure::Rate), chance);
        }
    }
}

#[test]
fn explosions_agree_with_simulation() {
    for text in ["3d6!", "5d4!kh2", "4d3ro1!>=4", "20d6r<3!dl5", "min(d2!, 7)"] {
        let (dice, odds) = exact(text);
        let rolled = DiceOdds::simulate(&dice, 20, &Simulation::new(text)).unwrap();
        let holds = |interval: Option<(f64, f64)>, truth| {
            interval.is_some_and(|(low, high)| {
                (1.5 * low - 0.5 * high..1.5 * high - 0.5 * low).contains(&truth)
            })
        };
        assert!(
            [(dryspell_odds::Figure::Mean, odds.mean()), (dryspell_odds::Figure::Sd, odds.sd())]
                .into_iter()
                .all(|(figure, exact)| holds(rolled.figures(None).interval(figure), exact)),
            "{text}"
        );
    }
}

#[test]
fn rerolling_once_favours_the_other_faces() {
    assert_near(exact("d6ro<3").1.at_least(3), 1.0 - 1.0 / 9.0);
}

#[test]
fn large_pools_are_exact_and_no_tail_is_negative() {
    let (_, odds) = exact("10000d100");
    assert_near(odds.mean(), 505_000.0);
    assert_near(odds.sd(), (10_000.0 * 9999.0 / 12.0_f64).sqrt());
    assert!(odds.cells().all(|(_, chance)| chance > 0.0));
    assert!(odds.at_least(1_000_000) > 0.0 && odds.at_least(1_000_001) == 0.0);
    // The lowest of a thousand dice is a 1 in all but 10⁻⁷⁹ of rolls.
    assert_near(exact("1000d6dl1").1.mean(), 3499.0);
}
