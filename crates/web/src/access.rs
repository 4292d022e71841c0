//! Who may ask, and what a browser may do with the answer.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, AsHeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; \
         img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// The token's first characters are a token of their own, for guests: it opens the page and the
/// Sudoku routes, which keep nothing. The page leaves it in the address, so that a position can be
/// shared without giving away the projects.
const GUEST_TOKEN_CHARS: usize = 16;
const OWNERS_ONLY: [&str; 2] = ["/api/jigsaw", "/api/mend"];

pub struct Access {
    port: u16,
    /// This computer's own, the likeliest to reach a phone first.
    addresses: Vec<Ipv4Addr>,
    token: Option<String>,
}

impl Access {
    pub fn loopback(port: u16) -> Self {
        Self { port, addresses: vec![Ipv4Addr::LOCALHOST], token: None }
    }

    pub fn lan(port: u16) -> io::Result<Self> {
        let ipv4 = |interface: if_addrs::Interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() => Some(address),
            _ => None,
        };
        let mut addresses: Vec<Ipv4Addr> =
            if_addrs::get_if_addrs()?.into_iter().filter_map(ipv4).collect();
        // Home routers hand out 192.168 or 10; containers and virtual machines tend to take 172.
        addresses.sort_by_key(|address| {
            (!address.is_private(), address.octets()[0] == 172, address.octets()[0] == 10)
        });
        addresses.push(Ipv4Addr::LOCALHOST);
        Ok(Self { port, addresses, token: Some(random_hex::<24>()?) })
    }

    pub fn urls(&self) -> impl Iterator<Item = String> {
        let query = self.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        self.addresses.iter().map(move |address| format!("http://{address}:{}/{query}", self.port))
    }

    /// Cookies ignore ports, so the name keeps two servers apart.
    fn cookie_prefix(&self) -> String {
        format!("unpuzzle-{}=", self.port)
    }

    /// A foreign name that points at this computer is how a web page reaches a local server (DNS
    /// rebinding).
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name == "[::1]"
            || name.parse().is_ok_and(|ip| self.addresses.contains(&ip))
    }

    fn check(&self, request: &Request) -> Result<(), Refusal> {
        let refuse = |message| Err(Refusal::new(StatusCode::FORBIDDEN, message));
        let host = text(request, header::HOST).unwrap_or_default();
        if !self.is_own_host(host) {
            return refuse("this server answers only at the address that it printed");
        }
        let is_own_origin = |origin: &HeaderValue| {
            origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes())
        };
        let opens_page = request.method() == Method::GET && request.uri().path() == "/";
        let from_elsewhere =
            matches!(text(request, "sec-fetch-site"), Some("cross-site" | "same-site"));
        if !request.headers().get(header::ORIGIN).is_none_or(is_own_origin)
            || (from_elsewhere && !opens_page)
        {
            return refuse("requests from other sites are refused");
        }
        let Some(token) = &self.token else { return Ok(()) };
        let is_private = OWNERS_ONLY.iter().any(|start| request.uri().path().starts_with(start));
        match self.best_offer(request) {
            Some(offer) if offer == token || !is_private => Ok(()),
            Some(_) => refuse("a shared address opens only Sudoku: for the rest, scan the QR code"),
            None => {
                let message = "this server needs its token: \
                    scan the QR code, or open the whole address that it printed";
                Err(Refusal::new(StatusCode::UNAUTHORIZED, message))
            }
        }
    }

    /// The whole token or the guests' part, whichever is the most that the request holds.
    fn best_offer(&self, request: &Request) -> Option<&str> {
        let token = self.token.as_deref()?;
        let is_offered =
            |token: &&str| self.offered_tokens(request).any(|offer| same_secret(offer, token));
        [token, &token[..GUEST_TOKEN_CHARS]].into_iter().find(is_offered)
    }

    fn offered_tokens<'a>(&self, request: &'a Request) -> impl Iterator<Item = &'a str> {
        let prefix = self.cookie_prefix();
        let query = request
            .uri()
            .query()
            .unwrap_or_default()
            .split('&')
            .filter_map(|pair| pair.strip_prefix("token="));
        let bearer =
            text(request, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        // Other programs on this host may have set cookies that are not ASCII.
        let cookies = request
            .headers()
            .get(header::COOKIE)
            .and_then(|value| str::from_utf8(value.as_bytes()).ok());
        let cookies = cookies
            .unwrap_or_default()
            .split(';')
            .filter_map(move |pair| pair.trim().strip_prefix(&prefix));
        query.chain(bearer).chain(cookies)
    }

    fn cookie(&self, request: &Request) -> Option<HeaderValue> {
        let (prefix, token) = (self.cookie_prefix(), self.best_offer(request)?);
        format!("{prefix}{token}; Path=/; HttpOnly; SameSite=Lax").parse().ok()
    }
}

/// Refuses strangers, and adds the protective headers that a response does not set for itself.
pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let opens_page = request.uri().path() == "/";
    let mut response = match access.check(&request) {
        Err(refusal) if opens_page => refusal.into_text(),
        Err(refusal) => refusal.into_response(),
        Ok(()) => {
            let cookie = access.cookie(&request).filter(|_| opens_page);
            let mut response = next.run(request).await;
            if let Some(cookie) = cookie {
                response.headers_mut().insert(header::SET_COOKIE, cookie);
            }
            response
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn text(request: &Request, name: impl AsHeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

/// Takes as long wherever the two differ.
fn same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len()
        && a.bytes().zip(b.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

/// `BYTES` unguessable bytes in hexadecimal.
fn random_hex<const BYTES: usize>() -> io::Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(access: &Access, uri: &str, headers: &[(&str, &str)]) -> u16 {
        let request =
            headers.iter().fold(Request::builder().uri(uri), |request, &(name, value)| {
                request.header(name, value)
            });
        access
            .check(&request.body(().into()).unwrap())
            .map_or_else(|refusal| refusal.into_response().status().as_u16(), |()| 200)
    }

    #[test]
    fn foreign_hosts_and_origins_are_refused() {
        let (access, host) = (Access::loopback(80), ("host", "localhost:80"));
        assert_eq!(status(&access, "/api", &[host, ("origin", "http://localhost:80")]), 200);
        assert_eq!(status(&access, "/", &[host, ("sec-fetch-site", "cross-site")]), 200);
        assert_eq!(status(&access, "/api", &[host, ("sec-fetch-site", "cross-site")]), 403);
        for origin in ["http://localhost:81", "null", "http://example.invalid"] {
            assert_eq!(status(&access, "/api", &[host, ("origin", origin)]), 403);
        }
        for host in ["", "localhost.example.invalid", "127.0.0.1.example.invalid:80"] {
            assert_eq!(status(&access, "/", &[("host", host)]), 403);
        }
    }

    const TOKEN: &str = "0123456789abcdef-owner";
    const HOST: (&str, &str) = ("host", "127.0.0.1");

    fn with_token() -> Access {
        Access { token: Some(TOKEN.into()), ..Access::loopback(80) }
    }

    #[test]
    fn a_token_is_taken_from_the_address_a_header_or_the_cookie() {
        let (access, jigsaws) = (with_token(), "/api/jigsaw/projects");
        let (bearer, cookie) = (format!("Bearer {TOKEN}"), format!("a=1; unpuzzle-80={TOKEN}"));
        assert_eq!(status(&access, &format!("{jigsaws}?token={TOKEN}"), &[HOST]), 200);
        assert_eq!(status(&access, jigsaws, &[HOST, ("authorization", &bearer)]), 200);
        assert_eq!(status(&access, jigsaws, &[HOST, ("cookie", &cookie)]), 200);
        let near_miss = "/?token=0123456789abcdee";
        for uri in ["/", "/?token=", "/?token=0123", near_miss, "/api/openapi.json"] {
            assert_eq!(status(&access, uri, &[HOST]), 401);
        }
    }

    #[test]
    fn a_shared_address_opens_sudoku_but_no_jigsaw_and_demotes_no_owner() {
        let (access, guest) = (with_token(), "token=0123456789abcdef");
        assert_eq!(status(&access, &format!("/?{guest}"), &[HOST]), 200);
        assert_eq!(status(&access, &format!("/api/sudoku/hint?{guest}"), &[HOST]), 200);
        assert_eq!(status(&access, &format!("/api/jigsaw/projects?{guest}"), &[HOST]), 403);
        assert_eq!(status(&access, &format!("/api/mend/projects?{guest}"), &[HOST]), 403);

        let cookie_for = |held: &str| {
            let request = Request::get(format!("/?{guest}")).header("cookie", held);
            access.cookie(&request.body(().into()).unwrap()).unwrap().to_str().unwrap().to_owned()
        };
        assert!(cookie_for("").starts_with("unpuzzle-80=0123456789abcdef;"));
        assert!(cookie_for(&format!("unpuzzle-80={TOKEN}")).contains(TOKEN));
    }
}
