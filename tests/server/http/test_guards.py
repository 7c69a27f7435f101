"""Flask's test client opens no connection: these names are only ever header values."""

import pytest

ROUTES = [
    ("GET", "/"),
    ("GET", "/static/home.css"),
    ("GET", "/v1/health"),
    ("POST", "/v1/analyze"),
    ("OPTIONS", "/v1/analyze"),
    ("POST", "/report"),
    ("GET", "/missing"),
]


def ask(client, **headers):
    return client.post("/v1/analyze", json={"reviews": []}, headers=headers)


@pytest.mark.parametrize("host", ["127.0.0.1:8731", "localhost:9", "LOCALHOST", "[::1]:8731"])
def test_a_loopback_host_is_accepted(client, host):
    assert ask(client, Host=host).status_code == 200


@pytest.mark.parametrize(
    "host",
    [
        "shop.example:8731",
        "localhost.shop.example",
        "127.0.0.1.shop.example:8731",
        "localhost:8731@shop.example",
        "192.0.2.1:8731",
        "0.0.0.0:8731",
    ],
)
def test_another_host_is_refused(client, host):
    response = ask(client, Host=host)
    assert (response.status_code, response.json["error"]["code"]) == (403, "forbidden_host")


@pytest.mark.parametrize(
    "origin",
    [
        "chrome-extension://abcdefghijklmnopabcdefghijklmnop",
        "moz-extension://3f2b8c1e-7a54-4d09-b6e2-91c0d5a7f4e8",
        "http://127.0.0.1:8731",
        "http://localhost:8731",
    ],
)
def test_an_extension_and_the_servers_own_page_are_accepted(client, origin):
    assert ask(client, Host="127.0.0.1:8731", Origin=origin).status_code == 200


@pytest.mark.parametrize(
    "origin",
    [
        "https://shop.example",
        "null",
        "",
        "http://127.0.0.1:3000",
        "http://localhost",
        "https://127.0.0.1:8731",
        "http://127.0.0.1:8731.shop.example",
        "https://shop.example/chrome-extension://abc",
    ],
)
def test_another_origin_is_refused(client, origin):
    response = ask(client, Host="127.0.0.1:8731", Origin=origin)
    assert (response.status_code, response.json["error"]["code"]) == (403, "forbidden_origin")


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_is_guarded(client, method, path):
    for headers in ({"Host": "shop.example"}, {"Origin": "https://shop.example"}):
        assert client.open(path, method=method, headers=headers).status_code == 403


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_answer_has_cors_headers_or_allows_outside_content(client, method, path):
    headers = {"Origin": "chrome-extension://abc", "Access-Control-Request-Method": "POST"}
    with client.open(path, method=method, headers=headers) as response:
        assert not [name for name, _ in response.headers if name.startswith("Access-Control")]
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
