"""The socket and its address. It opens first of all, so that the browser starts early."""

import errno
import ipaddress
import os
import secrets
import socket
from typing import NamedTuple

from klondike.engine.errors import KlondikeError, quoted

LOOPBACK = "127.0.0.1"
# The same port each time lets an open page find the server again after a restart.
_USUAL_PORTS = range(8052, 8072)
_LOOPBACK_NAMES = ("localhost", LOOPBACK, "[::1]")


class Address(NamedTuple):
    """Where the table is served, and the secret that it asks for, if any."""

    host: str
    port: int
    secret: str | None = None

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def authorities(self) -> frozenset[str]:
        """Every Host header that means this server."""
        known = {self.authority.lower()}
        if self.host in (LOOPBACK, "::1", "localhost"):
            known |= {f"{name}:{self.port}" for name in _LOOPBACK_NAMES}
        return frozenset(known | {name.removesuffix(":80") for name in known})

    def link(self, query: str = "") -> str:
        parts = "&".join(filter(None, (self.secret and f"key={self.secret}", query)))
        return f"http://{self.authority}/{parts and '?'}{parts}"


def listen(host: str | None, port: int | None) -> tuple[socket.socket, Address]:
    """Listen on loopback, or behind a secret on `host`. Without a `port`, any free one does."""
    name = LOOPBACK if host is None else _own_address(host.strip("[]"))
    secret = None if host is None else secrets.token_urlsafe(16)
    for candidate in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            listener = _bound(name, candidate)
        except (OSError, UnicodeError) as error:
            failure = error
        else:
            return listener, Address(name, listener.getsockname()[1], secret)
        if getattr(failure, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
            raise KlondikeError(
                f"cannot listen on {quoted(name)}: it is not this computer's address"
            )
    reason = "in use" if getattr(failure, "errno", None) == errno.EADDRINUSE else "not allowed"
    raise KlondikeError(f"port {port} is {reason}: choose another, or leave --port out")


def _own_address(host: str) -> str:
    """A link needs a real address, so 0.0.0.0 stands for this computer's on its network."""
    try:
        if not ipaddress.ip_address(host or "0.0.0.0").is_unspecified:
            return host
    except ValueError:
        return host
    for name in (socket.gethostname(), f"{socket.gethostname()}.local"):
        try:
            addresses = socket.gethostbyname_ex(name)[2]
        except OSError:
            continue
        for address in addresses:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    raise KlondikeError(
        "cannot tell this computer's address on the network: name it, as in --host 192.168.0.12"
    )


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Only when the protocol is named does asyncio turn off the delay of small packets.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(128)
    except BaseException:
        listener.close()
        raise
    return listener
