//! OpenAPI schemas of the types whose JSON is not their fields.

use utoipa::openapi::{ArrayBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::{Homography, Point};

fn array_of(items: RefOr<Schema>, count: usize, description: &str) -> RefOr<Schema> {
    let array = ArrayBuilder::new().items(items).min_items(Some(count)).max_items(Some(count));
    array.description(Some(description)).into()
}

impl PartialSchema for Point {
    fn schema() -> RefOr<Schema> {
        array_of(f32::schema(), 2, "x and y, in pixels of the upright picture")
    }
}

impl ToSchema for Point {}

impl PartialSchema for Homography {
    fn schema() -> RefOr<Schema> {
        array_of(array_of(f64::schema(), 3, "A row"), 3, "A perspective matrix")
    }
}

impl ToSchema for Homography {}
