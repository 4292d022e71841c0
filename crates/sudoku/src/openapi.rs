//! OpenAPI schemas of the types whose JSON is not their fields.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::coach::{Rating, Technique};
use crate::diagnosis::Problem;
use crate::variant::Filling;
use crate::{Cell, Diagnosis, Grid, Placement};

macro_rules! written_as {
    ($($type:ty: $kind:ident, $description:literal;)*) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                ObjectBuilder::new().schema_type(Type::$kind).description(Some($description)).into()
            }
        }

        impl ToSchema for $type {}
    )*};
}

written_as! {
    Cell: String, "Row and column, from 1, as in r3c4";
    Placement: String, "A digit in a cell, as in r3c4=7";
    Grid: String, "The cells row by row: 1-9, then A-P; . is blank";
    Filling: String, "A grid of any frame; - stands between a Samurai's grids";
    Rating: Number, "On the Sukaku Explainer scale";
    Technique: String, "The name of a solving technique";
}

impl PartialSchema for Diagnosis {
    fn schema() -> RefOr<Schema> {
        Problem::schema()
    }
}

impl ToSchema for Diagnosis {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Problem::schemas(schemas);
    }
}
