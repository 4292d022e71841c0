//! Writes drawings as PDF pages, with the font embedded so that text can be searched and copied.

use std::collections::BTreeSet;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::{Drawing, Item};
use super::font;

const FONT_RESOURCE: Name = Name(b"F1");
const GLYPH_ORDER: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures glyphs in thousandths of an em.
const GLYPH_UNITS: f32 = 1000.0;

pub(super) fn write(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, typeface] = [(); 4].map(|()| next.bump());
    let page_ids: Vec<Ref> = pages.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("unpuzzle"));
    pdf.pages(tree).kids(page_ids.iter().copied()).count(pages.len() as i32);
    let mut used = BTreeSet::new();
    for (drawing, &id) in pages.iter().zip(&page_ids) {
        let contents = next.bump();
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, drawing.size[0], drawing.size[1]))
            .contents(contents);
        page.resources().fonts().pair(FONT_RESOURCE, typeface);
        page.finish();
        pdf.stream(contents, &deflate(&content(drawing, &mut used))).filter(Filter::FlateDecode);
    }
    embed_font(&mut pdf, typeface, &mut next, &used);
    pdf.finish()
}

fn content(drawing: &Drawing, used: &mut BTreeSet<char>) -> Vec<u8> {
    let (mut content, height) = (Content::new(), drawing.size[1]);
    for item in &drawing.items {
        match *item {
            Item::Rectangle { corner: [x, y], size: [width, tall], grey } => {
                content
                    .set_fill_gray(f32::from(grey) / 255.0)
                    .rect(x, height - y - tall, width, tall)
                    .fill_nonzero();
            }
            Item::Polygon { ref points, grey } => {
                content
                    .set_fill_gray(f32::from(grey) / 255.0)
                    .move_to(points[0][0], height - points[0][1]);
                for &[x, y] in &points[1..] {
                    content.line_to(x, height - y);
                }
                content.close_path().fill_nonzero();
            }
            Item::Text { origin: [x, y], size, ref text, grey } => {
                used.extend(text.chars());
                let glyphs: Vec<u8> = text
                    .chars()
                    .flat_map(|character| font::glyph(character).to_be_bytes())
                    .collect();
                content
                    .set_fill_gray(f32::from(grey) / 255.0)
                    .begin_text()
                    .set_font(FONT_RESOURCE, size);
                content.next_line(x, height - y).show(Str(&glyphs)).end_text();
            }
        }
    }
    content.finish().into_vec()
}

fn embed_font(pdf: &mut Pdf, id: Ref, next: &mut Ref, used: &BTreeSet<char>) {
    let [glyphs, descriptor, file, to_unicode] = [(); 4].map(|()| next.bump());
    let name = Name(font::NAME.as_bytes());
    pdf.type0_font(id)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(to_unicode);

    let mut cid_font = pdf.cid_font(glyphs);
    cid_font
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(GLYPH_ORDER)
        .font_descriptor(descriptor);
    cid_font.cid_to_gid_map_predefined(Name(b"Identity"));
    let mut widths = cid_font.widths();
    let mut characters = UnicodeCmap::new(Name(b"Custom"), GLYPH_ORDER);
    for &character in used {
        widths.consecutive(font::glyph(character), [font::advance(character) * GLYPH_UNITS]);
        characters.pair(font::glyph(character), character);
    }
    widths.finish();
    cid_font.finish();
    pdf.cmap(to_unicode, &characters.finish());

    let mut metrics = pdf.font_descriptor(descriptor);
    metrics
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(-351.0, -320.0, 1378.0, 1047.0))
        .italic_angle(0.0);
    metrics
        .ascent(969.0)
        .descent(-242.0)
        .cap_height(font::CAP_HEIGHT * GLYPH_UNITS)
        .stem_v(110.0)
        .font_file2(file);
    metrics.finish();
    pdf.stream(file, &deflate(font::BYTES))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), font::BYTES.len() as i32);
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}
