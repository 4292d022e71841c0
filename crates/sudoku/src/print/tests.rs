use super::drawing::{Drawing, Item};
use super::*;
use crate::generate::{Generator, Puzzle, Variant};
use crate::variant::random::{mixes, puzzle};
use crate::variant::{Rules, Sudoku};
use crate::{Grid, Shape};

fn puzzles(size: usize, count: u64) -> Vec<Puzzle> {
    Generator::new(1).shape(Shape::of_size(size).unwrap()).puzzles(0..count).unwrap()
}

fn texts(page: &Drawing) -> impl Iterator<Item = &str> {
    page.items.iter().filter_map(|item| {
        if let Item::Text { text, .. } = item { Some(text.as_str()) } else { None }
    })
}

#[test]
fn every_layout_keeps_its_margins_and_ends_with_the_solutions() {
    let puzzles = puzzles(9, 13);
    for (&paper, per_page) in
        Paper::ALL.iter().flat_map(|paper| [1, 2, 4, 6].map(|per_page| (paper, per_page)))
    {
        let pages = Booklet::new()
            .title("A very long title ".repeat(9))
            .paper(paper)
            .per_page(per_page)
            .pages(&puzzles)
            .unwrap();
        let solved: Vec<bool> =
            pages.iter().map(|page| texts(page).any(|text| text == "Solutions")).collect();
        assert_eq!(solved, [vec![false; 13_usize.div_ceil(per_page)], vec![true; 2]].concat());
        assert_eq!(pages.iter().flat_map(texts).filter(|&text| text == "No. 13").count(), 2);
        for (page, item) in
            pages.iter().flat_map(|page| page.items.iter().map(move |item| (page, item)))
        {
            let ([x, y], [width, height]) = match item {
                Item::Rectangle { corner, size, .. } => (*corner, *size),
                Item::Polygon { points, .. } => (points[0], [0.0; 2]),
                Item::Text { origin, size, text, .. } => (*origin, [size * font::width(text), 0.0]),
            };
            assert!(
                x > 30.0
                    && y > 30.0
                    && x + width < page.size[0] - 30.0
                    && y + height < page.size[1] - 30.0
            );
        }
    }
}

#[test]
fn symbols_replace_the_digits_in_puzzles_and_solutions() {
    let puzzles = puzzles(4, 1);
    let pages = Booklet::new().symbols("W O R D".parse().unwrap()).pages(&puzzles).unwrap();
    for (page, grid) in pages.iter().zip([&puzzles[0].givens, &puzzles[0].solution]) {
        let printed: String =
            texts(page).filter(|text| text.len() == 1 && "WORD".contains(text)).collect();
        assert_eq!(
            printed,
            grid.filled().map(|mark| &"WORD"[mark.digit as usize - 1..][..1]).collect::<String>()
        );
    }
}

#[test]
fn the_named_sets_of_symbols_serve_the_largest_grid() {
    for name in ["digits", "letters", "shapes"] {
        assert_eq!(name.parse::<Symbols>().unwrap().check(Shape::MAX_SIZE), Ok(()));
    }
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let puzzles = puzzles(4, 1);
    assert_eq!("ABCA".parse::<Symbols>(), Err(Error::RepeatedSymbol('A')));
    assert_eq!(Booklet::new().title("数独").pdf(&puzzles), Err(Error::NoGlyph('数')));
    assert_eq!(Booklet::new().per_page(3).pdf(&puzzles), Err(Error::PerPage(3)));
    assert_eq!(Booklet::new().pdf(&[]), Err(Error::NoPuzzles));
    assert_eq!(
        svg(&puzzles[0].givens, &"ABC".parse().unwrap()),
        Err(Error::TooFewSymbols { symbols: 3, size: 4 })
    );
}

#[test]
fn pictures_have_ink_in_the_filled_cells_only() {
    let grid: Grid = "1... ..2. .3.. ...4".parse().unwrap();
    let symbols = "<&\">".parse().unwrap();
    let pixmap = tiny_skia::Pixmap::decode_png(&png(&grid, &symbols).unwrap()).unwrap();
    for cell in grid.shape().cells() {
        let inside = |line: usize| 50 + 100 * line as u32..130 + 100 * line as u32;
        let inked = inside(cell.row())
            .any(|y| inside(cell.col()).any(|x| pixmap.pixel(x, y).unwrap().red() < 128));
        assert_eq!(inked, grid.get(cell) != 0, "{cell}");
    }
    let svg = svg(&grid, &symbols).unwrap();
    assert_eq!(svg.matches("<path").count(), 4);
    assert!(!svg.contains('&'));
}

#[test]
fn every_rule_shows_in_a_picture() {
    let symbols = Symbols::default();
    for &field in mixes().filter(|fields| fields.len() == 1).flatten() {
        let (sudoku, _) = puzzle(&[field], 1, 0.0);
        let mut rest = serde_json::to_value(sudoku.rules()).unwrap();
        assert!(rest.as_object_mut().unwrap().remove(field).is_some(), "{field}");
        let rest: Rules = serde_json::from_value(rest).unwrap();
        let without = Sudoku::new(sudoku.givens().clone(), rest).unwrap();
        let is_shown = svg_with_rules(&sudoku, &symbols) != svg_with_rules(&without, &symbols);
        // A Samurai's frame is its rule.
        assert_eq!(is_shown, field != "layout", "{field}");
    }
}

#[test]
fn a_booklet_gives_each_kind_of_puzzle_its_instruction_and_its_sums() {
    let made = |variant| Generator::new(1).variant(variant).puzzle(0).unwrap();
    let puzzles = [made(Variant::Killer), made(Variant::X)];
    let pages = Booklet::new().pages(&puzzles).unwrap();
    let says = |page: usize, words| texts(&pages[page]).any(|text| text.contains(words));
    assert!(says(0, "a cage") && !says(0, "diagonal") && says(1, "diagonal"));
    let sums = texts(&pages[0]).filter_map(|text| text.parse::<u32>().ok());
    assert_eq!(sums.sum::<u32>(), 9 * 45 + 1, "the cages, and the page's number");
}
