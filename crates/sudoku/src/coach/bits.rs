//! Small sets held in the bits of an integer.

pub(crate) use crate::digits::set_bits as members;

/// Digits, or positions within a house, counted from 0.
pub(crate) type Mask = u32;

/// Cells of a grid that has at most 128 of them.
pub(crate) type CellSet = u128;

/// The cells of a set, lowest first.
pub(crate) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

pub(crate) fn cell_set(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

pub(crate) fn first(mask: Mask) -> usize {
    mask.trailing_zeros() as usize
}

/// Plain x86-64 has no instruction for this, so a 9x9 grid's masks are looked up.
pub(crate) fn count(mask: Mask) -> usize {
    static COUNTS: [u8; 1 << 9] = {
        let (mut counts, mut mask) = ([0; 1 << 9], 0);
        while mask < counts.len() {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS.get(mask as usize).map_or_else(|| mask.count_ones() as usize, |&count| count.into())
}

pub(crate) fn is_single(mask: Mask) -> bool {
    mask != 0 && mask & (mask - 1) == 0
}

pub(crate) fn has(mask: Mask, member: usize) -> bool {
    mask >> member & 1 == 1
}

/// Visits each choice of `choose` masks that together have exactly `span` members, as (choice,
/// union). Masks with fewer than two members are never chosen: a single is a step of its own.
pub(crate) fn for_each_subset(
    masks: &[Mask],
    choose: usize,
    span: usize,
    mut visit: impl FnMut(Mask, Mask),
) {
    // Which masks will do cannot be foreseen, so here and below they are picked without a branch.
    let fits = |mask: Mask| Mask::from(count(mask).wrapping_sub(2) <= span - 2);
    let usable = masks.iter().enumerate().fold(0, |set, (index, &mask)| set | fits(mask) << index);
    extend_subset(masks, usable, choose, span, (0, 0), &mut visit);
}

fn extend_subset(
    masks: &[Mask],
    mut usable: Mask,
    missing: usize,
    span: usize,
    (choice, union): (Mask, Mask),
    visit: &mut impl FnMut(Mask, Mask),
) {
    while count(usable) >= missing {
        let index = first(usable);
        usable &= usable - 1;
        let (choice, union) = (choice | 1 << index, union | masks[index]);
        if missing == 1 {
            if count(union) == span {
                visit(choice, union);
            }
            continue;
        }
        let fits = |next: usize| Mask::from(count(union | masks[next]) <= span);
        let fitting = members(usable).fold(0, |set, next| set | fits(next) << next);
        if count(fitting) >= missing - 1 {
            extend_subset(masks, fitting, missing - 1, span, (choice, union), visit);
        }
    }
}
