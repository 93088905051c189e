"""The explorer on this computer, for its own pages only."""

from __future__ import annotations

import socket
import webbrowser
from typing import Any

import uvicorn
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse

from pybridge.errors import InputError
from pybridge.explorer.app import build
from pybridge.explorer.form import Source


def _same_origin(app: Any) -> Any:
    """Loopback alone would still let any page in the user's browser open a socket to the app."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope.get("headers", ()))
        if headers.get(b"origin", b"http://" + headers.get(b"host", b"")) == b"http://" + headers.get(b"host", b""):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("Forbidden", 403)(scope, receive, send)

    return TrustedHostMiddleware(guarded, ["127.0.0.1", "localhost"])  # type: ignore[arg-type]


def serve(source: Source, port: int, browser: bool) -> None:
    app = _same_origin(build(source))
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Cannot listen on port {port}: {error.strerror}.") from None
    with listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The explorer is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
