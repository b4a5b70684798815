"""Copies of a page, served on loopback: a script that changes it is added as it passes."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote, urljoin, urlsplit

import httpx

NAMES = (
    "other words", "other hues", "shorter", "longer",
    "ruined", "defaced", "other face", "cramped", "flattened", "negative", "small headings", "reversed", "plain",
)  # fmt: skip
_SCRIPT = Path(__file__).with_name("pages.js").read_text("utf-8").rstrip().removesuffix(";")


def copies_of(address: str) -> dict[str, str]:
    """The address of each copy of a page on loopback, served until this process ends."""
    client = httpx.Client(trust_env=False, follow_redirects=True)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            reply = client.get(urljoin(address, urlsplit(self.path).path))
            content = reply.content
            for name in parse_qs(urlsplit(self.path).query).get("copy", []):
                call = f"({_SCRIPT})({json.dumps(name)})"
                content += f"<script>addEventListener('DOMContentLoaded', () => {call})</script>".encode()
            self.send_response(reply.status_code)
            self.send_header("Content-Type", reply.headers.get("Content-Type", "text/html"))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return {name: f"http://127.0.0.1:{server.server_port}{urlsplit(address).path}?copy={quote(name)}" for name in NAMES}
