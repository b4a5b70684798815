import logging

import httpx
import pytest
from refstudy.pipeline.net.client import MAX_REDIRECTS, guarded_client
from refstudy.pipeline.net.guard import Guard, RefusedAddressError

from fixtures.servers import Reply, redirect, tunnel_to, unknown_name

LOOPBACK = Guard(frozenset({("127.0.0.1", None)}), offline=True)


def get(guard, url, **options):
    with guarded_client(guard) as client:
        return client.get(url, **options)


def test_a_closed_server_hears_nothing_even_by_redirect(site, other):
    site.routes["/"] = redirect(other.url())
    with pytest.raises(RefusedAddressError, match=f"127.0.0.1:{site.port}"):
        get(Guard(), site.url())
    assert not site.seen
    with pytest.raises(RefusedAddressError, match=f"127.0.0.1:{other.port}"):
        get(Guard().opened_for(site.url()), site.url())
    assert not other.seen


def test_it_connects_to_the_checked_address_and_verifies_the_name(tls_site):
    tls_site.routes["/"] = Reply(b"hello")
    asked = []
    opened = frozenset({("site.example.com", None), ("wrong.example.com", None)})
    guard = Guard(opened, resolve=lambda name: asked.append(name) or ["::1", "127.0.0.1"])
    assert get(guard, tls_site.url(host="site.example.com")).text == "hello"
    assert asked == ["site.example.com"]
    assert tls_site.seen[0].headers["User-Agent"].startswith("refstudy/")
    with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        get(guard, tls_site.url(host="wrong.example.com"))


def test_an_unknown_authority_is_not_trusted(tls_site, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        get(LOOPBACK, tls_site.url())


def test_keys_follow_a_redirect_only_within_their_origin(site, other):
    site.routes |= {"/": redirect("/next"), "/next": redirect(other.url())}
    get(LOOPBACK, site.url(), headers={"Authorization": "SECRET", "X-Api-Key": "SECRET", "Range": "bytes=1-"})
    assert site.seen[1].headers["X-Api-Key"] == "SECRET"
    assert "SECRET" not in str(other.seen[0].headers)
    assert other.seen[0].headers["Range"] == "bytes=1-"


def test_a_body_is_not_sent_on_to_another_host(site, other):
    site.routes["/"] = redirect(other.url(), 307)
    with guarded_client(LOOPBACK) as client, pytest.raises(httpx.HTTPError, match="another host"):
        client.post(site.url(), json={"api_key": "SECRET"})
    assert not other.seen


def test_redirects_end(site):
    site.routes["/"] = redirect("/")
    with pytest.raises(httpx.TooManyRedirects):
        get(LOOPBACK, site.url())
    assert len(site.seen) == MAX_REDIRECTS + 1


def test_the_log_holds_no_credentials(site, caplog):
    caplog.set_level(logging.INFO)
    get(LOOPBACK, site.url("/a?key=SECRET", host="me:SECRET@127.0.0.1"))
    assert "/a?key=***" in caplog.text
    assert "SECRET" not in caplog.text


def test_the_users_proxy_is_used_after_the_guard(tls_site, other, monkeypatch):
    tls_site.routes["/"] = Reply(b"hello")
    other.routes["*"] = tunnel_to(tls_site)
    monkeypatch.setenv("HTTPS_PROXY", other.url("", host="me:pw@127.0.0.1"))
    assert get(Guard(resolve=unknown_name), "https://site.example.com/").text == "hello"
    assert other.seen[0].headers["Proxy-Authorization"] == "Basic bWU6cHc="
    assert "Proxy-Authorization" not in tls_site.seen[0].headers
    with pytest.raises(RefusedAddressError):
        get(Guard(resolve=lambda _: ["127.0.0.1"]), tls_site.url(host="site.example.com"))
    assert [request.target for request in other.seen] == ["site.example.com:443"]


def test_no_proxy_and_loopback_go_directly(site, other, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", other.url(""))
    monkeypatch.setenv("NO_PROXY", ".example.com")
    get(LOOPBACK, site.url())
    get(Guard(frozenset({("a.example.com", None)}), resolve=lambda _: ["127.0.0.1"]), site.url(host="a.example.com"))
    assert (len(site.seen), len(other.seen)) == (2, 0)


def test_the_body_of_a_redirect_is_never_read(site):
    site.routes["/from"] = Reply(b"not gzip" * 1000, 302, {"Location": "/to", "Content-Encoding": "gzip"})
    site.routes["/to"] = Reply(b"arrived")
    assert get(LOOPBACK, site.url("/from")).content == b"arrived"
