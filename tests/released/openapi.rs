//! The routes, methods, parameters and request fields in the description that the server gives.

use serde_json::Value;

use crate::program::{Server, workplace};
use crate::record::Facts;

#[test]
fn the_description_keeps_its_routes() {
    let folder = workplace();
    let description = Server::start(folder.path()).send("GET /api/openapi.json", b"").json();
    let mut facts = Facts::default();
    for (path, route) in description["paths"].as_object().unwrap() {
        for method in ["get", "put", "post", "delete", "patch"] {
            let Some(operation) = route.get(method) else { continue };
            let subject = format!("{} {path}", method.to_uppercase());
            facts.add(&subject, "is described");
            for parameter in items(&route["parameters"]).chain(items(&operation["parameters"])) {
                let parameter = resolve(&description, parameter);
                let [place, name] = ["in", "name"].map(|key| parameter[key].as_str().unwrap());
                let need = if parameter["required"] == true { "takes" } else { "may take" };
                facts.add(&subject, format!("{need} the {place} parameter {name}"));
            }
            let body = resolve(&description, &operation["requestBody"]);
            for field in fields(&description, &body["content"]["application/json"]["schema"]) {
                facts.add(&subject, format!("takes the field {field}"));
            }
        }
    }
    facts.assert_cover_record("openapi");
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn resolve<'a>(description: &'a Value, value: &'a Value) -> &'a Value {
    let Some(reference) = value["$ref"].as_str() else { return value };
    let target = description.pointer(reference.trim_start_matches('#'));
    resolve(description, target.unwrap_or_else(|| panic!("{reference} leads nowhere")))
}

/// The fields that a client can send, however the schema is put together.
fn fields<'a>(description: &'a Value, schema: &'a Value) -> Vec<&'a String> {
    let schema = resolve(description, schema);
    let own = schema["properties"].as_object().into_iter().flatten();
    let parts = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|key| items(&schema[key]));
    own.filter(|(_, field)| field["readOnly"] != true)
        .map(|(name, _)| name)
        .chain(parts.flat_map(|part| fields(description, part)))
        .collect()
}
