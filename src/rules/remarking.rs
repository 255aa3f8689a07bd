//! Why things count for what they do on a carrier.

use super::remark::Remark;
use super::scale::{Scale, Why};
use crate::party::{Factor, Item, Size};

impl Scale<'_> {
    pub fn remarks(&self, item: &Item) -> Vec<Remark> {
        let rules = self.ledger.rules();
        let mut remarks = Vec::new();
        for why in self.reasons(item) {
            if let Why::Remark(remark) = why {
                remarks.push(remark.clone());
            }
        }
        if let Some(why) = self.always_free(item) {
            remarks.push(Remark::NotCounted(why.clone()));
        }
        if rules.is_flat_gear(item) {
            remarks.push(Remark::FlatGear);
        } else if !rules.weighs(item) {
            remarks.push(Remark::NotWeighed);
        } else if rules.awkwardness(item) != Factor::ONE {
            remarks.push(Remark::Bulk(item.kind.bulk));
        }
        remarks.extend(self.remarks_on_counting(item));
        remarks.extend(self.remark_on_contents(item));
        remarks
    }

    fn is_worn(&self, item: &Item) -> bool {
        self.reasons(item).any(|why| *why == Why::Worn)
    }

    fn remarks_on_counting(&self, item: &Item) -> impl Iterator<Item = Remark> + use<> {
        let rules = self.ledger.rules();
        let is_worn = self.is_worn(item);
        let counting = rules.set.counting.as_ref();
        let is_bulkier = !is_worn && counting.is_some_and(|rule| rule.is_bulkier_unworn(item));
        let made_for = item.kind.size.unwrap_or(Size::Medium);
        let is_resized =
            rules.borne(item, 1, self.size, is_worn) != rules.borne(item, 1, made_for, is_worn);
        let remarks = [
            is_bulkier.then_some(Remark::BulkierUnworn),
            is_resized.then_some(Remark::MadeFor(made_for)),
            rules
                .pooled(item, 1, self.size)
                .filter(|pools| !pools.is_empty())
                .map(|_| Remark::Pooled),
        ];
        remarks.into_iter().flatten()
    }

    fn remark_on_contents(&self, bag: &Item) -> Option<Remark> {
        let rules = self.ledger.rules();
        let container = bag.kind.container.as_ref()?;
        let ignores = container.ignores.and_then(|most| rules.stated_load(most));
        if (container.is_magic() || ignores.is_some()) && self.is_too_full_to_help(bag) {
            return Some(Remark::TooFullToHelp);
        }
        match container.passes {
            Factor::ONE if self.is_worn(bag) => None,
            Factor::ONE => ignores.map(Remark::IgnoresOnlyWorn),
            _ if rules.has_strict_bags() && self.is_in_a_magic_bag(bag) => {
                Some(Remark::StoppedByOuterBag)
            }
            Factor::ZERO => Some(Remark::ContentsWeighNothing),
            share => Some(Remark::ContentsCountFor(share)),
        }
    }
}
