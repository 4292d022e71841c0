//! The rules that a setter gives in words. Some rules exist nowhere else in a link, so the words
//! are searched for rules that we have, for rules that we lack, and for sentences that say more
//! than the rules that were read.

use super::draft::Draft;
use super::fault::Fault;
use crate::variant::{Marker, Rules};

/// Rules that we lack, as setters name them.
const LACKING: &str = "renban, whisper, palindrom, little killer, quadruple, skyscraper, xsum, \
    between line, region sum, entropic, entropy, modular, zipper, lockout, nabner, ten line, \
    clone, disjoint, fortress, slow thermo, double arrow, fog, doubler, negator, schrödinger, \
    indexing, indexer, magic square, yin yang, chaos construction, \
    anti queen, battenburg, numbered room, parity line, argyle, asterisk, girandola";

/// Names of rules that we have, which hardly stand in a classic puzzle's fields or address.
const KNOWN: &str = "killer, cage, jigsaw, irregular, region, diagonal, sudokux, sudoku x, \
    x sudoku, windoku, hyper, thermo, arrow, kropki, knight, antiknight, anti king, antiking, \
    consecutive, nonconsecutive, sandwich, samurai, kenken, kendoku, kakuro, str8ts";

/// A sentence without any of these says nothing of digits: it is thanks, or a story.
const SUBJECTS: &str = "digit number cell sum total value row column box region line cage grid \
    diagonal dot circle square clue";

/// The words of the classic rules, and those that join any rule's.
const PLAIN_WORDS: &str = "a all also already an and any appear applies apply are as at be but by \
    can cannot cell classic column contain digit do doe each every exactly fill for from given \
    grid ha have if in indicate indicated into is it its marked may must no normal not number of \
    on once one or place region regular repeat repeated repeating row rule same shown so some \
    standard sudoku such than that the their there these they this through to twice usual well \
    which with within without box boxe";

/// For each field of [`Rules`]: how we word it, and further words that others use for it.
const WORDINGS: &[(&str, &str, &str)] = &[
    ("regions", "Irregular regions replace the boxes.", "jigsaw outlined bold"),
    ("diagonals", "Digits cannot repeat on either main diagonal.", "both two long along x blue"),
    ("diagonal", "Digits cannot repeat on the marked diagonal.", "main long along blue"),
    ("windoku", "Digits cannot repeat in a shaded window.", "windoku grey gray extra four area"),
    ("anti_knight", "Cells a knight's move apart cannot hold the same digit.", CHESS_WORDS),
    ("anti_king", "Cells a king's move apart cannot hold the same digit.", CHESS_WORDS),
    (
        "non_consecutive",
        "Cells that share a side and no dot cannot hold consecutive digits.",
        "non nonconsecutive orthogonally adjacent neighbouring neighboring edge two",
    ),
    (
        "cages",
        "Digits in a cage cannot repeat, and add up to its sum if it has one.",
        "killer total small clue written top left upper corner inside dashed",
    ),
    ("even", "A grey square holds an even digit.", "opaque gray shaded"),
    ("odd", "A grey circle holds an odd digit.", "opaque gray shaded"),
    ("given_candidates", "A cell with printed marks holds one of them.", "pencilmark pencil"),
    (
        "thermos",
        "Digits increase along a thermometer from its bulb.",
        "thermo strictly end tip starting increasing grey gray",
    ),
    ("arrows", "Digits along an arrow add up to its circle.", ARROW_WORDS),
    ("pill_arrows", "Digits along an arrow add up to the number in its pill.", ARROW_WORDS),
    ("white_dots", "Digits joined by a white dot are consecutive.", PAIR_WORDS),
    ("black_dots", "Of two digits joined by a black dot, one is double the other.", PAIR_WORDS),
    ("differences", "A number on a white dot is the difference of its two cells.", PAIR_WORDS),
    ("ratios", "A number on a black dot is the ratio of its two cells.", PAIR_WORDS),
    ("x", "Digits joined by an X add up to 10.", PAIR_WORDS),
    ("v", "Digits joined by a V add up to 5.", PAIR_WORDS),
    (
        "sandwich",
        "A sandwich clue outside the grid is the sum between its line's lowest and highest digit.",
        "sandwiched show give total",
    ),
];
const CHESS_WORDS: &str = "anti antiknight antiking chess separated identical equal touch see \
    itself diagonally away single two other";
const ARROW_WORDS: &str = "sum circled circle constitute equal attached total";
const PAIR_WORDS: &str = "kropki xv separated seperated connected between ratio differ difference \
    sum total negative constraint necessarily possible existing two xs vs other";

/// The first name of any variant rule that stands in a text, such as a field's name or an address.
pub(super) fn rule_named_in(text: &str) -> Option<&'static str> {
    let words = words_of(text);
    named(&words, LACKING).or_else(|| named(&words, KNOWN))
}

/// The rules in words, for a link.
pub(super) fn write(rules: &Rules) -> String {
    let names = rules.names();
    let own = WORDINGS.iter().filter(|(name, ..)| names.contains(name)).map(|wording| wording.1);
    let shown = rules.negative.iter().map(|marker| match marker {
        Marker::WhiteDots => "All white dots are given.",
        Marker::BlackDots => "All black dots are given.",
        Marker::X => "All Xs are given.",
        Marker::V => "All Vs are given.",
    });
    let sentences = ["Normal sudoku rules apply."].into_iter().chain(own).chain(shown);
    sentences.collect::<Vec<_>>().join("\n")
}

/// Adds to a draft what the words say. Its drawn rules must be in place.
pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let sentences = || text.split(['.', '!', '\n']).map(|sentence| (sentence, words_of(sentence)));
    for (_, words) in sentences() {
        if let Some(name) = named(&words, LACKING) {
            return Err(Fault::unknown_rule(name));
        }
        add_undrawn_rules(&words, &mut draft.rules);
    }
    let vocabulary = vocabulary(&draft.rules);
    let is_known =
        |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || has_word(&vocabulary, word);
    for (sentence, words) in sentences() {
        let is_rule = named(&words, KNOWN).is_some()
            || words.split_whitespace().any(|word| has_word(SUBJECTS, word));
        let has = |names| named(&words, names).is_some();
        let is_negative = has("negative") && !has("no , not , without ");
        if (is_rule && !words.split_whitespace().all(is_known))
            || (is_negative && draft.rules.negative.is_empty())
        {
            draft.leave_unread(sentence);
        }
    }
    Ok(())
}

/// The rules that have no marks on the grid. The sentence must say no more than the rule.
fn add_undrawn_rules(words: &str, rules: &mut Rules) {
    let has = |names: &str| named(words, names).is_some();
    let forbids = has("anti, non, not , cannot , can t , no , never , different ");
    let says_only = |change: fn(&mut Rules)| {
        let mut alone = Rules::default();
        change(&mut alone);
        let vocabulary = vocabulary(&alone) + " can t never different";
        forbids && words.split_whitespace().all(|word| has_word(&vocabulary, word))
    };
    rules.anti_knight |= has("knight, antiknight") && says_only(|rules| rules.anti_knight = true);
    rules.anti_king |= has("king, antiking") && says_only(|rules| rules.anti_king = true);
    rules.non_consecutive |=
        has("consecutive, nonconsecutive") && says_only(|rules| rules.non_consecutive = true);

    let all_are_shown = has("all ") && has("given , shown ") && !has("not , no , necessarily ");
    let are_all_dots = has("dot") && !has("white , black ");
    for (marker, is_named) in [
        (Marker::WhiteDots, (are_all_dots || has("white dot")) && !rules.non_consecutive),
        (Marker::BlackDots, are_all_dots || has("black dot")),
        (Marker::X, has("xs , x s , xv")),
        (Marker::V, has("vs , v s , xv")),
    ] {
        if all_are_shown && is_named && !rules.negative.contains(&marker) {
            rules.negative.push(marker);
        }
    }
}

/// Every word that a text may use to state these rules.
fn vocabulary(rules: &Rules) -> String {
    let mut names = rules.names();
    if !rules.negative.is_empty() {
        names.extend(["white_dots", "black_dots", "x", "v"]);
    }
    let own = WORDINGS.iter().filter(|(name, ..)| names.contains(name));
    let own = own.map(|(_, sentence, others)| words_of(sentence) + others);
    own.fold(PLAIN_WORDS.to_owned(), |all, words| all + &words)
}

/// Whether a word, or its singular, is in a list of words with spaces between.
fn has_word(list: &str, word: &str) -> bool {
    let singular = |word: &'_ str| word.strip_suffix('s').unwrap_or(word).to_owned();
    list.split_whitespace().any(|known| singular(known) == singular(word))
}

/// The words in small letters, each with a space before and after it.
fn words_of(text: &str) -> String {
    // Without its hyphen, this name stands in "digits joined by an X sum to 10".
    let text = text.to_lowercase().replace("x-sum", "xsum");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

/// The first of some names with commas between that a word of `words` starts with. A name that ends
/// in a space must be the whole word.
fn named<'a>(words: &str, names: &'a str) -> Option<&'a str> {
    names.split(", ").find(|name| words.contains(&format!(" {name}")))
}
