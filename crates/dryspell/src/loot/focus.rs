//! Cuts a banner down to the parts that the analyser needs.

use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

use super::{Banner, BannerState, Prize, Tier, banner::SPARK, tier::TierState};
use crate::{Label, Name};

#[allow(missing_docs)]
pub struct BannerParts {
    /// The banner without its prizes or its spark.
    pub tiers: Banner<Name>,
    /// For each tier: its name, the names of its prizes that no spark answers to, and a banner that always gives it.
    pub prizes: Vec<(Name, BTreeSet<Name>, Banner<Name>)>,
}

#[allow(missing_docs)]
pub fn parts(banner: &Banner<Name>) -> BannerParts {
    let of = |tiers, multi| Banner { tiers, multi, spark: None, counter: None };
    let bare = |tier: &Tier<Name>| Tier { featured: None, groups: [None, None], ..tier.clone() };
    let sparks = |name: &Name| {
        banner.spark.as_ref().is_some_and(|(_, item)| *name == SPARK || item.as_ref() == Some(name))
    };
    let alone = |tier: &Tier<Name>| {
        let always = Tier { luck: None, ..tier.clone() };
        let names = tier.names().filter(|name| !sparks(name)).cloned().collect();
        (tier.name.clone(), names, of([always].into(), None))
    };
    BannerParts {
        tiers: of(banner.tiers.iter().map(bare).collect(), banner.multi),
        prizes: banner.tiers.iter().map(alone).collect(),
    }
}

pub(super) fn banner<T: Clone>(
    banner: &Banner<T>,
    label: Label<Prize<T>>,
    mut state: Option<&mut BannerState>,
) -> Banner<T> {
    let sparks = [None, banner.spark.as_ref().map(|(_, item)| item.clone())];
    let (mut tiers, mut labels) = (Vec::new(), Vec::new());
    for (place, whole) in banner.tiers.iter().enumerate() {
        let class = |featured: bool, item: Option<&T>| {
            sparks.clone().map(|spark| {
                let featured = featured.then(|| whole.featured_name.clone());
                label(&Prize { tier: whole.name.clone(), featured, item: item.cloned(), spark })
            })
        };
        let (tier, seen) = tier(whole, class, state.as_mut().map(|state| &mut state.tiers[place]));
        tiers.push(tier);
        labels.push(seen);
    }
    // No tier depends on a commoner one, so those at the end that look alike can be one.
    while let [.., rarer, last] = &labels[..tiers.len()]
        && rarer == last
        && last.len() == 1
    {
        tiers.pop();
    }
    let last = tiers.len() - 1;
    tiers[last].luck = None;
    let multi = banner.multi.filter(|multi| multi.floor < last);
    let spark_matters = labels.iter().flatten().any(|[without, with]| without != with);
    let spark = banner.spark.clone().filter(|_| spark_matters);
    if let Some(state) = state {
        state.tiers.truncate(tiers.len());
    }
    Banner { tiers: tiers.into(), multi, spark, counter: None }
}

/// Merges the items that look alike. Also returns the classes that its prizes can be in.
fn tier<T: Clone>(
    whole: &Tier<T>,
    class: impl Fn(bool, Option<&T>) -> [u64; 2],
    mut state: Option<&mut TierState>,
) -> (Tier<T>, BTreeSet<[u64; 2]>) {
    let (mut tier, mut seen) = (whole.clone(), BTreeSet::new());
    for group in 0..=usize::from(whole.featured.is_some()) {
        let Some(stock) = &whole.groups[group] else {
            seen.insert(class(group == 1, None));
            continue;
        };
        let of_item = |index: usize| class(group == 1, Some(&stock.items[index]));
        let classes = stock.classes(of_item);
        seen.extend(classes.firsts.iter().copied().map(of_item));
        tier.groups[group] = Some(Arc::new(stock.merged(&classes)));
        if let Some(lacking) = state.as_mut().and_then(|state| state.lacking[group].as_mut()) {
            *lacking = classes.merge(lacking);
        }
    }
    if seen.len() == 1 {
        (tier.featured, tier.no_duplicates) = (None, false);
        state.into_iter().for_each(|state| state.lacking = [None, None]);
    }
    (tier, seen)
}
