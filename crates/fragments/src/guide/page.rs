//! The guide's sections, in order.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use unpuzzle_pieces::guide::{self, Escaped};
use unpuzzle_pieces::words;

use super::card::number_on;
use super::parts::Guide;
use crate::model::Kind;

/// A sheet's longer side, in widths of the lines along its seams.
const LINES_PER_SHEET: f32 = 700.0;

impl fmt::Display for Guide<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (report, kind) = (&self.report, self.arrangement.kind);
        // Tells this project from others, so that the browser remembers the step in each.
        let mut identity = DefaultHasher::new();
        report.fragments.iter().for_each(|it| it.centre.x.to_bits().hash(&mut identity));
        let all = words::count(report.fragments.len(), kind.noun());
        guide::begin(out, &format!("Mending guide: {all}"), identity.finish())?;
        self.definitions(out)?;
        writeln!(out, "<main>\n<header>\n<h1>Your {}s, put together</h1>", kind.noun())?;
        for sentence in report.summary.iter().chain(&report.warnings) {
            writeln!(out, "<p>{}</p>", Escaped(sentence))?;
        }
        (0..self.sheets.len()).try_for_each(|sheet| self.numbered_sheet(out, sheet))?;
        out.write_str("</header>\n")?;
        if !report.steps.is_empty() {
            out.write_str(
                "<section>\n<h2>Steps</h2>\n<p>Leave everything where it lay in the photos, and \
                 build on a free spot. Lay it all out before you tape any of it. Where a tear \
                 shows a white edge, slide that under its neighbour.</p>\n<ol class=\"steps\">\n",
            )?;
            (0..report.steps.len()).try_for_each(|index| self.card(out, index))?;
            out.write_str(
                "</ol>\n<p id=\"end\">That was the last one with a known place.</p>\n</section>\n",
            )?;
        }
        if kind.is_paper() {
            self.leftovers(out)?;
            self.numbered_photos(out)?;
        } else if kind == Kind::Overlap {
            out.write_str("<h2>Your pictures</h2>\n<ol>\n")?;
            for fragment in &report.fragments {
                writeln!(out, "<li>{}</li>", Escaped(&fragment.image))?;
            }
            out.write_str("</ol>\n")?;
        }
        out.write_str("</main>\n")?;
        guide::end(out, report.steps.len())
    }
}

impl Guide<'_> {
    fn numbered_sheet(&self, out: &mut dyn Write, sheet: usize) -> fmt::Result {
        let (number, window) = (sheet + 1, self.whole_sheet(sheet));
        if self.sheets.len() > 1 {
            writeln!(out, "<h2>Part {number}</h2>")?;
        }
        write!(
            out,
            "<svg class=\"whole\" viewBox=\"{window}\" role=\"img\" aria-label=\"The result\">\
             <use href=\"#sheet{number}\"/><g class=\"mark\" stroke-width=\"{:.1}\">",
            window.longest() / LINES_PER_SHEET
        )?;
        let members = self.arrangement.sheets[sheet].members.iter().filter(|_| self.is_numbered());
        members.clone().try_for_each(|member| write!(out, "<use href=\"#p{}\"/>", member + 1))?;
        out.write_str("</g>")?;
        for &member in members {
            write!(out, "{}", number_on(member, &self.in_place(member)))?;
        }
        out.write_str("</svg>\n")
    }

    fn leftovers(&self, out: &mut dyn Write) -> fmt::Result {
        if self.report.leftovers.is_empty() {
            return Ok(());
        }
        out.write_str("<section>\n<h2>Left over</h2>\n<div class=\"holes\">\n")?;
        for &number in &self.report.leftovers {
            let picture = self.close_up(number - 1, 0, "A leftover");
            writeln!(out, "<figure>{picture}<figcaption><b>{number}</b></figcaption></figure>")?;
        }
        out.write_str("</div>\n</section>\n")
    }

    fn numbered_photos(&self, out: &mut dyn Write) -> fmt::Result {
        out.write_str("<section id=\"photos\">\n<h2>Your photos</h2>\n")?;
        for photo in &self.report.photos {
            let (number, window) = (photo.id, self.whole_photo(photo.id - 1));
            write!(
                out,
                "<figure><figcaption><b>Photo {number}</b> {}</figcaption>\
                 <svg class=\"whole\" viewBox=\"{window}\"><use href=\"#photo{number}\"/>",
                Escaped(&photo.image)
            )?;
            for fragment in self.report.fragments.iter().filter(|it| it.photo == number) {
                let label = number_on(fragment.id - 1, &self.on_table(fragment.id - 1));
                match fragment.placement {
                    Some(_) => write!(out, "<a href=\"#piece-{}\">{label}</a>", fragment.id)?,
                    None => write!(out, "{label}")?,
                }
            }
            out.write_str("</svg></figure>\n")?;
        }
        out.write_str("</section>\n")
    }
}
