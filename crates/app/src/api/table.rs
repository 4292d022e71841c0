//! Finding the route for an address, and running it.

use percent_encoding::percent_decode_str;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{
    ComponentsBuilder, HttpMethod, InfoBuilder, LicenseBuilder, OpenApi, OpenApiBuilder, Paths,
    SecurityRequirement,
};

use super::description::Sketch;
use super::message::{Answer, Request};
use super::route::{Context, Method, Route, Work};
use crate::error::{ErrorKind, Result};

const ABOUT: &str = "Sudoku, jigsaws and mending from photos. Pieces, fragments and photos are \
    numbered from 1. With --lan every request needs the token.";
const LICENCE: &str = "MIT OR Apache-2.0";

/// The routes that an adapter offers.
pub struct Api {
    routes: Vec<Route>,
}

/// A route, with the values that an address gave its variable parts.
pub struct Call<'a> {
    /// The route that was found.
    pub route: &'a Route,
    values: Vec<(&'static str, String)>,
}

impl Api {
    /// Offers these routes.
    pub fn new(routes: impl IntoIterator<Item = Route>) -> Self {
        Self { routes: routes.into_iter().collect() }
    }

    /// All that it offers.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The call for a method and a percent-encoded path under `/api/`.
    pub fn find(&self, method: &str, path: &str) -> Result<Call<'_>> {
        let at_path = |route| Some(Call { route, values: values_in(path, route)? });
        let calls: Vec<Call> = self.routes.iter().filter_map(at_path).collect();
        let (kind, fault) = match calls.is_empty() {
            true => (ErrorKind::NotFound, "there is nothing at this address"),
            false => (ErrorKind::WrongMethod, "wrong method for this address"),
        };
        let method = if method == "HEAD" { "GET" } else { method };
        let call = calls.into_iter().find(|call| call.route.method.name() == method);
        call.ok_or_else(|| kind.because(format!("{fault}: see /api/openapi.json")))
    }

    /// The OpenAPI description of the routes.
    pub fn description(&self) -> OpenApi {
        let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        let mut components = ComponentsBuilder::new().security_scheme("token", token);
        let mut paths = Paths::new();
        for route in &self.routes {
            let mut sketch = Sketch::default();
            route.describe.iter().for_each(|describe| describe(&mut sketch));
            let mut operation = sketch.operation(route.path, route.status, route.media_types);
            operation.operation_id = Some(route.name.into());
            operation.summary = Some(route.summary.into());
            let method = match route.method {
                Method::Get => HttpMethod::Get,
                Method::Post => HttpMethod::Post,
                Method::Delete => HttpMethod::Delete,
            };
            paths.add_path_operation(format!("/api/{}", route.path), vec![method], operation);
            components = components.schemas_from_iter(sketch.schemas);
        }
        let licence = LicenseBuilder::new().name(LICENCE).identifier(Some(LICENCE)).build();
        let info = InfoBuilder::new().title("unpuzzle").version("1").description(Some(ABOUT));
        let with_token = SecurityRequirement::new("token", Vec::<String>::new());
        OpenApiBuilder::new()
            .info(info.license(Some(licence)))
            .security(Some([SecurityRequirement::default(), with_token]))
            .paths(paths)
            .components(Some(components.build()))
            .build()
    }
}

/// The values of the route's variable parts, if `path` is the route's.
fn values_in(path: &str, route: &Route) -> Option<Vec<(&'static str, String)>> {
    let mut values = Vec::new();
    let mut parts = path.split('/');
    for expected in route.path.split('/') {
        let part = parts.next()?;
        match expected.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
            Some(name) => values.push((name, percent_decode_str(part).decode_utf8_lossy().into())),
            None if part == expected => {}
            None => return None,
        }
    }
    parts.next().is_none().then_some(values)
}

impl Call<'_> {
    /// The id of the project that it is about, if any.
    pub fn project(&self) -> Option<&str> {
        self.values.iter().find(|(name, _)| *name == "id").map(|(_, id)| id.as_str())
    }

    /// What it takes with this body: a route for pictures has little to do with a text.
    pub fn work(&self, body: &[u8]) -> Work {
        match self.route.work {
            Work::Picture if !unpuzzle_vision::is_image(body) => Work::Sudoku,
            work => work,
        }
    }

    /// Does the job. `query` is percent-encoded, without its `?`.
    pub fn run(&self, context: &Context, query: &str, body: Vec<u8>) -> Result<Answer> {
        let mut params = form_urlencoded::Serializer::new(String::new());
        let params = format!("{}&{query}", params.extend_pairs(&self.values).finish());
        (self.route.handler)(context, Request { params, body })
    }
}
