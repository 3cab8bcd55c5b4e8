"""Listens on a socket, and decides from its address who may do what."""

import errno
import secrets
import socket
from collections.abc import Sequence
from ipaddress import ip_address

import uvicorn

from crewtable.errors import CrewtableError
from crewtable.web.guard import LOOPBACK_NAMES, Access
from crewtable.web.site import Site

USUAL_PORT = 8409
MOST_CONNECTIONS = 500
TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, takes the usual one, or any if that is busy."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise CrewtableError(f"Cannot listen on {host}: {error}.") from error
        if port is None:
            return listen(host, 0)
        raise CrewtableError(f"Port {port} is in use. Name another with --http-port.") from error
    # Connections inherit it. Without it, a page's body waits 40 ms for its head's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def access_for(address: str, names: Sequence[str]) -> Access:
    """A further name means a proxy, which opens even a loopback server to others."""
    if ip_address(address).is_loopback and not names:
        return Access()
    own = socket.gethostname().lower()
    known = {*LOOPBACK_NAMES, own, f"{own.partition('.')[0]}.local", *map(str.lower, names)}
    token = "-".join("".join(secrets.choice(TOKEN_LETTERS) for _ in range(4)) for _ in range(4))
    listens_on_one = [] if ip_address(address).is_unspecified else [address]
    return Access(frozenset(known), token, address, next(iter([*names, *listens_on_one]), None))


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        super().__init__(
            uvicorn.Config(
                site.app,
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                limit_concurrency=MOST_CONNECTIONS,
                timeout_graceful_shutdown=2,
            )
        )
        self._channels = site.channels

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for channel in self._channels:  # or their streams would keep the server waiting
            channel.close()
        await super().shutdown(sockets)
