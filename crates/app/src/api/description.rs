//! The OpenAPI description, put together from what each route's types say of themselves.

use utoipa::ToSchema;
use utoipa::openapi::path::{Operation, OperationBuilder, Parameter, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{self, Ref, RefOr, Required, ResponseBuilder, Schema};

use crate::error::Error;

const REFUSALS: &str = "400 malformed, 401 no token, 403 foreign host or origin, 404 not found, \
    408 stalled upload, 409 contradictory or cancelled, 413 too large, 422 unusable input, \
    429 busy, 500 disk failure or bug";

/// What a body holds.
#[derive(Default)]
pub enum Content {
    /// JSON of the schema with this name.
    Json(String),
    #[default]
    File,
}

/// What the types of one handler have to say.
#[derive(Default)]
pub struct Sketch {
    pub params: Vec<Parameter>,
    pub body: Option<Content>,
    pub is_body_optional: bool,
    pub answer: Content,
    /// Every schema that the above refer to.
    pub schemas: Vec<(String, RefOr<Schema>)>,
}

impl Sketch {
    /// Notes the schema of `T`, and those that it needs.
    pub fn json<T: ToSchema>(&mut self) -> Content {
        T::schemas(&mut self.schemas);
        self.schemas.push((T::name().into(), T::schema()));
        Content::Json(T::name().into())
    }

    /// Parameters that `path` names in braces are its own, and the others the query's. An answer
    /// that is a file has one of `media_types`.
    pub fn operation(&mut self, path: &str, status: u16, media_types: &[&str]) -> Operation {
        let placed = |mut param: Parameter| {
            if path.contains(&format!("{{{}}}", param.name)) {
                param.parameter_in = ParameterIn::Path;
            }
            param
        };
        let body = self.body.as_ref().map(|body| {
            let contents = body.by_media_type(&["application/octet-stream"]).into_iter();
            let required = if self.is_body_optional { Required::False } else { Required::True };
            let body = RequestBodyBuilder::new().required(Some(required));
            contents.fold(body, |body, (kind, content)| body.content(kind, content)).build()
        });
        let refusal = self.json::<Error>();
        let params: Vec<Parameter> = self.params.drain(..).map(placed).collect();
        OperationBuilder::new()
            .parameters((!params.is_empty()).then_some(params))
            .request_body(body)
            .response(status.to_string(), self.answer.response("Done", media_types))
            .response("default", refusal.response(REFUSALS, &[]))
            .build()
    }
}

impl Content {
    fn by_media_type<'a>(&self, of_file: &[&'a str]) -> Vec<(&'a str, openapi::Content)> {
        match self {
            Self::Json(name) => {
                vec![("application/json", openapi::Content::new(Some(Ref::from_schema_name(name))))]
            }
            Self::File => of_file.iter().map(|&kind| (kind, openapi::Content::default())).collect(),
        }
    }

    fn response(&self, description: &str, media_types: &[&str]) -> ResponseBuilder {
        let contents = self.by_media_type(media_types).into_iter();
        let response = ResponseBuilder::new().description(description);
        contents.fold(response, |response, (kind, content)| response.content(kind, content))
    }
}
