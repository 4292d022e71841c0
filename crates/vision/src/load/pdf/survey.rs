//! Finds out, without drawing, what a page holds and how much work it would be. The renderer cannot
//! be interrupted, and a few kilobytes of forms that call each other can keep it busy for years.

use std::collections::BTreeMap;

use hayro::hayro_syntax::content::UntypedIter;
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, MASK, RESOURCES, SMASK, WIDTH};
use hayro::hayro_syntax::object::{Dict, Object, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

/// The renderer leaves out forms that are nested deeper than this.
const DEEPEST_FORM: usize = 50;
/// Unpacking and scaling this many pixels of an image counts as one step. It lets a page hold two
/// of the largest images.
const PIXELS_PER_STEP: u64 = 100;

/// What a page or a form holds.
#[derive(Clone, Copy, Default)]
pub(in crate::load) struct Contents {
    /// Drawing instructions, those of a form counted each time that it is used.
    pub steps: u64,
    /// The width and height of the image, or mask of an image, with the most pixels.
    pub largest_image: (u32, u32),
    /// Whether it has text or lines.
    pub is_typeset: bool,
}

impl Contents {
    pub fn of(page: &Page<'_>) -> Self {
        Survey::default().stream(page.operations(), page.resources(), 0)
    }

    fn of_image((width, height): (u32, u32)) -> Self {
        let steps = pixels((width, height)) / PIXELS_PER_STEP;
        Self { steps, largest_image: (width, height), is_typeset: false }
    }

    fn and(self, other: Self) -> Self {
        Self {
            steps: self.steps.saturating_add(other.steps),
            largest_image: std::cmp::max_by_key(self.largest_image, other.largest_image, |&size| {
                pixels(size)
            }),
            is_typeset: self.is_typeset || other.is_typeset,
        }
    }
}

fn pixels((width, height): (u32, u32)) -> u64 {
    u64::from(width) * u64::from(height)
}

pub(super) fn size_of_image(stream: &Stream<'_>) -> Option<(u32, u32)> {
    stream.dict().get(WIDTH).zip(stream.dict().get(HEIGHT))
}

#[derive(Default)]
struct Survey {
    /// By the object's number and the depth at which it is used, so that each is read only once.
    forms: BTreeMap<(u32, usize), Contents>,
}

impl Survey {
    fn stream(&mut self, mut steps: UntypedIter, resources: &Resources, depth: usize) -> Contents {
        let mut contents = Contents::default();
        while let Some(step) = steps.next() {
            let called = match (&**step.operator, step.operands().next()) {
                (b"Do", Some(Object::Name(name))) => resources.get_x_object(name),
                _ => None,
            };
            if let Some(object) = called {
                contents = contents.and(self.object(&object, resources, depth + 1));
            }
            contents.steps = contents.steps.saturating_add(1);
            contents.is_typeset |= matches!(
                &**step.operator,
                b"Tj" | b"TJ" | b"'" | b"\"" | b"S" | b"s" | b"f" | b"f*" | b"B" | b"B*" | b"b"
            );
        }
        contents
    }

    /// An image or a form.
    fn object(&mut self, object: &Stream, inherited: &Resources, depth: usize) -> Contents {
        if let Some(size) = size_of_image(object) {
            // A scanner may keep the colours coarse, and the shapes of the print in a fine mask.
            let masks = [MASK, SMASK].map(|key| size_of_image(&object.dict().get(key)?));
            let images = masks.into_iter().flatten().map(Contents::of_image);
            return images.fold(Contents::of_image(size), Contents::and);
        }
        let key = (object.obj_id().obj_number, depth);
        if let Some(&known) = self.forms.get(&key) {
            return known;
        }
        let Some(steps) = (depth <= DEEPEST_FORM).then(|| object.decoded_data().ok()).flatten()
        else {
            return Contents::default();
        };
        let own = object.dict().get::<Dict>(RESOURCES).map(Resources::new);
        let contents =
            self.stream(UntypedIter::new(&steps), own.as_ref().unwrap_or(inherited), depth);
        self.forms.insert(key, contents);
        contents
    }
}
