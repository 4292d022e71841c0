//! The techniques' names, lowest ratings and one-line descriptions.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Rating, UnknownName};

macro_rules! techniques {
    ($(
        $(#[$about:meta])*
        $list:ident { $($variant:ident, $name:literal, $tenths:literal, $summary:literal;)* }
    )*) => {
        /// A way of reasoning. It prints and serialises as its name, and parses from it in any case
        /// and with any punctuation: `XY-wing`, `xy_wing`, `xywing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[doc = $summary] $variant,)*)*
        }

        impl Technique {
            $($(#[$about])* pub const $list: &[Self] = &[$(Self::$variant,)*];)*

            /// The name that players use.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// The idea in one sentence, which gives no particular step away.
            pub fn summary(self) -> &'static str {
                match self { $($(Self::$variant => $summary,)*)* }
            }

            pub(crate) const fn base_tenths(self) -> u8 {
                match self { $($(Self::$variant => $tenths,)*)* }
            }
        }
    };
}

techniques! {
    /// Every technique that rates classic puzzles, in the order in which the coach tries them.
    ALL {
    LastCell, "last cell", 10,
        "A row, column or box has one empty cell left.";
    HiddenSingle, "hidden single", 12,
        "A digit has only one place left in a row, column or box.";
    DirectPointing, "direct pointing", 17,
        "A digit's places in a box lie in one line, which leaves it one place in another box.";
    DirectClaiming, "direct claiming", 19,
        "A digit's places in a line lie in one box, which leaves it one place in another line.";
    DirectHiddenPair, "direct hidden pair", 20,
        "Two digits claim two cells, which leaves a third digit one place.";
    NakedSingle, "naked single", 23,
        "A cell has only one digit left that fits.";
    DirectHiddenTriple, "direct hidden triple", 25,
        "Three digits claim three cells, which leaves a fourth digit one place.";
    Pointing, "pointing", 26,
        "A digit's places in a box lie in one line, so it leaves the rest of that line.";
    Claiming, "claiming", 28,
        "A digit's places in a line lie in one box, so it leaves the rest of that box.";
    NakedPair, "naked pair", 30,
        "Two cells of a row, column or box can hold only the same two digits.";
    XWing, "X-wing", 32,
        "In two parallel lines, a digit is confined to the same two crossing lines.";
    HiddenPair, "hidden pair", 34,
        "Two digits fit only in the same two cells of a row, column or box.";
    NakedTriple, "naked triple", 36,
        "Three cells of a row, column or box hold only three digits between them.";
    Swordfish, "swordfish", 38,
        "In three parallel lines, a digit is confined to the same three crossing lines.";
    HiddenTriple, "hidden triple", 40,
        "Three digits fit only in three cells of a row, column or box.";
    Skyscraper, "skyscraper", 40,
        "A digit has two places in each of two parallel lines, and one end of each pair lines up.";
    TwoStringKite, "two-string kite", 41,
        "A digit has two places in a row and two in a column, and the pairs meet in a box.";
    TurbotFish, "turbot fish", 42,
        "A digit has two places in a box and two elsewhere, and one end of each pair sees the \
         other.";
    EmptyRectangle, "empty rectangle", 43,
        "A digit's places in a box lie in two lines, one of which meets a pair of its places \
         elsewhere.";
    GroupedTurbotFish, "grouped turbot fish", 43,
        "A skyscraper, kite or turbot fish in which neighbouring cells act as one.";
    XyWing, "XY-wing", 42,
        "Either digit of a two-candidate cell forces the same third digit into one of two other \
         cells.";
    XyzWing, "XYZ-wing", 44,
        "A three-candidate cell and two two-candidate cells must hold their shared digit \
         somewhere.";
    UniqueRectangle, "unique rectangle", 45,
        "Four cells in two boxes cannot hold only two digits, or there would be two solutions.";
    UniqueLoop, "unique loop", 46,
        "A loop of six or more cells cannot hold only two digits, or there would be two solutions.";
    NakedQuad, "naked quad", 50,
        "Four cells of a row, column or box hold only four digits between them.";
    Jellyfish, "jellyfish", 52,
        "In four parallel lines, a digit is confined to the same four crossing lines.";
    HiddenQuad, "hidden quad", 54,
        "Four digits fit only in four cells of a row, column or box.";
    ThreeStrongLinks, "three strong links", 54,
        "Three either-or choices for one digit join up in a chain.";
    WxyzWing, "WXYZ-wing", 55,
        "Four cells hold four digits, of which at most one could appear twice.";
    Bug, "BUG", 56,
        "Nearly every empty cell has two candidates, and one of the few extra candidates must be \
         true.";
    FourStrongLinks, "four strong links", 58,
        "Four either-or choices for one digit join up in a chain.";
    VwxyzWing, "VWXYZ-wing", 62,
        "Five cells hold five digits, of which at most one could appear twice.";
    AlignedPairExclusion, "aligned pair exclusion", 62,
        "A digit of one cell goes with no digit of another without emptying a third.";
    XCycle, "X-cycle", 65,
        "Either-or choices for one digit join up in a loop.";
    YCycle, "Y-cycle", 65,
        "Two-candidate cells join up in a loop.";
    XChain, "X-chain", 66,
        "Either-or choices for one digit join up in a long chain.";
    XyChain, "XY-chain", 70,
        "Two-candidate cells join up in a chain, one end of which must be true.";
    Cycle, "alternating cycle", 70,
        "Either-or choices of cells and of digits join up in a loop.";
    Chain, "alternating chain", 70,
        "Either-or choices of cells and of digits join up in a chain, one end of which must be \
         true.";
    Nishio, "Nishio", 75,
        "Assume a digit in a cell and follow that digit alone, until it has no place somewhere.";
    CellForcingChain, "cell forcing chain", 80,
        "Every candidate of a cell leads to the same result.";
    RegionForcingChain, "region forcing chain", 80,
        "Every place of a digit in a row, column or box leads to the same result.";
    DynamicForcingChain, "dynamic forcing chain", 85,
        "Make an assumption and follow all the singles that it creates.";
    DynamicWithPatterns, "dynamic forcing chain with patterns", 90,
        "Make an assumption and follow the singles, locked candidates, pairs and X-wings that it \
         creates.";
    Trial, "trial", 100,
        "No technique applies, so a digit has to be tried.";
    }

    /// The techniques that only hints use, in place of a harder step. They change no puzzle's
    /// rating.
    FOR_HINTS {
    WWing, "W-wing", 44,
        "Two cells have the same two candidates, and one of those digits cannot be in both.";
    Colouring, "colouring", 53,
        "A digit's either-or choices link up into two groups of cells, one of which holds it.";
    AlmostLockedSets, "almost locked sets", 64,
        "Two groups of cells each have one digit to spare, and cannot both hold a shared digit.";
    }

    /// The techniques for rules beyond the classic ones.
    FOR_RULES {
    LastInCage, "last cell of a cage", 11,
        "A cage has one empty cell left, and its sum gives the digit.";
    CageSum, "cage sum", 13,
        "Only some digits can make up a cage's sum.";
    RuleOf45, "rule of 45", 15,
        "A row, column or box has a known sum, and its cages account for all but one cell.";
    Clue, "clue", 20,
        "A thermometer, arrow, dot or other clue leaves no room for some candidates.";
    CageCombinations, "cage combinations", 24,
        "Only some of the ways to make up a cage's sum fit the candidates of its cells.";
    InniesAndOuties, "innies and outies", 25,
        "Whole rows, columns or boxes have a known sum, and their cages leave a few cells over.";
    CagePointing, "cage pointing", 29,
        "A cage must hold a digit, which leaves the cells that see all its places there.";
    CommonPeer, "common peer", 29,
        "A cell sees every place that a digit has in a row, column, box or other group.";
    Leftovers, "leftovers", 31,
        "Some rows or columns nearly match whole regions, and the cells left over must agree.";
    CageClaiming, "cage claiming", 33,
        "A digit's places in a row, column or box lie in one cage, so its sum must use that digit.";
    }
}

impl Technique {
    /// The rating of its easiest form.
    pub fn lowest_rating(self) -> Rating {
        Rating::from_tenths(self.base_tenths())
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let all = [Self::ALL, Self::FOR_HINTS, Self::FOR_RULES].concat();
        UnknownName::look_up("technique", &all, name)
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
