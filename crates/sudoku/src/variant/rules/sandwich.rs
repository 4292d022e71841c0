//! Sandwich sums: what the digits between a line's 1 and its largest digit add up to.

use std::sync::Arc;

use super::checks;
use super::data::Rules;
use crate::digits::set_bits;
use crate::variant::clue::{Custom, Demand, Mask, between, narrow_by_bounds};
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;
use crate::{Cell, House};

/// Up to this size, a line's sets of digits are few enough to list: 2^10 at most.
const LISTED_SIZE: usize = 12;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    rules.sandwich.take_if(|sums| sums.rows.iter().chain(&sums.cols).all(Option::is_none));
    let Some(sandwich) = &mut rules.sandwich else { return Ok(()) };
    checks::single_grid("sandwich", frame)?;
    let (size, refuse) = (frame.size(), |problem| Err(Error::rule("sandwich", problem)));
    let most = (2..size as u32).sum();
    for (name, sums) in [("rows", &mut sandwich.rows), ("cols", &mut sandwich.cols)] {
        if sums.is_empty() {
            sums.resize(size, None);
        } else if sums.len() != size {
            return refuse(format!("{name} has {} sums for {size} lines", sums.len()));
        }
        if let Some(sum) = sums.iter().flatten().find(|&&sum| sum > most) {
            return refuse(format!("a sum can be {most} at most, not {sum}"));
        }
    }
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let Some(sandwich) = &rules.sandwich else { return };
    let size = model.frame.size();
    for (index, sum) in sandwich.rows.iter().chain(&sandwich.cols).enumerate() {
        let (Some(sum), line, is_row) = (*sum, index % size, index < size) else { continue };
        let cell = |i| if is_row { Cell::new(line, i) } else { Cell::new(i, line) };
        let demand = Demand::Custom(Arc::new(Filled::new(size, sum as i32)));
        model.add((0..size).map(cell), demand, || {
            let house = if is_row { House::Row(line) } else { House::Column(line) };
            let says = format!("in {house}, the digits between 1 and {size} add up to {sum}");
            [format!("the sandwich sum of {house}"), says]
        });
    }
}

/// One line's sandwich.
struct Filled {
    sum: i32,
    /// The sets of digits that have the sum, unless there are too many to list.
    sets: Option<Vec<Mask>>,
}

impl Filled {
    fn new(size: usize, sum: i32) -> Self {
        let has_sum = |&set: &Mask| set_bits(set).map(|bit| bit as i32 + 1).sum::<i32>() == sum;
        let sets = || (0..1 << (size - 2)).map(|set| set << 1).filter(has_sum).collect();
        Self { sum, sets: (size <= LISTED_SIZE).then(sets) }
    }

    /// Narrows the cells between the crusts, and gives the digits that are left for those outside.
    fn fill(&self, inside: &mut [Mask]) -> Mask {
        let Some(sets) = &self.sets else {
            narrow_by_bounds(inside, |_| 1, self.sum);
            return if inside.is_empty() && self.sum > 0 { 0 } else { Mask::MAX };
        };
        let (mut within, mut outside) = (0, 0);
        let offered = inside.iter().fold(0, |all, mask| all | mask);
        for &set in sets.iter().filter(|set| set.count_ones() as usize == inside.len()) {
            if set & !offered == 0 && inside.iter().all(|mask| mask & set != 0) {
                within |= set;
                outside |= !set;
            }
        }
        inside.iter_mut().for_each(|mask| *mask &= within);
        outside
    }
}

impl Custom for Filled {
    fn allows(&self, digits: &[u8]) -> bool {
        let place = |crust: usize| digits.iter().position(|&digit| usize::from(digit) == crust);
        let (Some(a), Some(b)) = (place(1), place(digits.len())) else { return true };
        let inside = &digits[a.min(b) + 1..a.max(b)];
        let so_far: i32 = inside.iter().copied().map(i32::from).sum();
        if inside.contains(&0) { so_far < self.sum } else { so_far == self.sum }
    }

    /// Keeps what some placing of the two crusts leaves.
    fn narrow(&self, masks: &mut [Mask]) {
        let size = masks.len();
        let (low, high, middle) = (1, 1 << (size - 1), between(2, size as i32 - 1));
        let (mut kept, mut trial) = (vec![0; size], vec![0; size]);
        for (left, right) in (0..size).flat_map(|right| (0..right).map(move |left| (left, right))) {
            let crusts = [(low, high), (high, low)].into_iter();
            let crusts = crusts.filter(|(a, b)| masks[left] & a != 0 && masks[right] & b != 0);
            let Some((a, b)) = crusts.reduce(|_, _| (low | high, low | high)) else { continue };
            trial.iter_mut().zip(&*masks).for_each(|(trial, mask)| *trial = mask & middle);
            (trial[left], trial[right]) = (a, b);
            if trial.contains(&0) {
                continue;
            }
            let outside = self.fill(&mut trial[left + 1..right]);
            (0..left).chain(right + 1..size).for_each(|index| trial[index] &= outside);
            if outside != 0 && !trial.contains(&0) {
                kept.iter_mut().zip(&trial).for_each(|(kept, trial)| *kept |= trial);
            }
        }
        masks.copy_from_slice(&kept);
    }
}
