"""Opens the socket that the server listens on, and finds the address at which a browser reaches it."""

import errno
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import cruel

USUAL_PORT = 27835
#: Given this port, the system chooses a free one.
_ANY_PORT = 0
#: No more of a bad host name than this is quoted back.
_LONGEST_QUOTE = 80
_LOOPBACK = {socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"}
#: These addresses are reserved for examples, so they stand for any machine other than this one.
_ANOTHER_MACHINE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    #: The name or address that the player is told to open.
    host: str
    port: int
    #: The address that the socket listens on, as the system writes it.
    bound_address: str

    @property
    def is_on_every_address(self) -> bool:
        return _means_every_address(self.bound_address)

    @property
    def url(self) -> str:
        # In a URL an IPv6 address stands in brackets, which keep its colons apart from the port's.
        host = f"[{self.host}]" if _is_ipv6(self.host) else self.host
        return f"http://{host}:{self.port}"


def listen(host: str | None, port: int | None) -> Listener:
    """Listens as the flags `--host` and `--port` ask. None means that the flag was not given.

    An empty `host` means this machine's address on its network.
    """
    if host is None:
        host = _LOOPBACK[socket.AF_INET]
    elif host == "":
        host = _network_address(socket.AF_INET) or _network_address(socket.AF_INET6)
        if host is None:
            raise cruel.CruelError(
                "cannot find this machine's address on a network: give it, as --host 192.168.1.20"
            )
    # An IPv6 address may have been copied from a URL, with its brackets.
    host = host.removeprefix("[").removesuffix("]")

    listening_socket = _open_or_explain(host, port)
    bound_address, bound_port, *_ = listening_socket.getsockname()
    if _means_every_address(bound_address):
        host = _best_address_of(listening_socket)
    return Listener(listening_socket, host, bound_port, bound_address)


def _open_or_explain(host: str, port: int | None) -> socket.socket:
    """A listening socket. If there can be none, a `CruelError` says why."""
    try:
        if port is not None:
            return _open(host, port)
        # Another game may have the usual port, or the system may have reserved it, as Windows does for
        # virtual machines. The player did not ask for that port, so any other will do.
        with suppress(OSError):
            return _open(host, USUAL_PORT)
        return _open(host, _ANY_PORT)
    except TypeError as error:  # The host's name could not be encoded.
        raise cruel.CruelError(f"cannot listen on {host[:_LONGEST_QUOTE]!r}: {error}") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise cruel.CruelError(
                f"port {port} is in use: choose another, or --port 0 for a free one"
            ) from None
        raise cruel.CruelError(f"cannot listen on {host[:_LONGEST_QUOTE]!r}: {error.strerror}") from None


def _open(host: str, port: int) -> socket.socket:
    if not _is_ipv6(host):
        return socket.create_server((host, port))
    # A dual-stack socket on "::" takes IPv4 too, which is all that many home networks carry.
    takes_ipv4 = _means_every_address(host) and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=takes_ipv4)


def _best_address_of(listening_socket: socket.socket) -> str:
    """The address to print for a socket that listens on every address: one on the network, if possible."""
    if listening_socket.family == socket.AF_INET:
        families = [socket.AF_INET]
    elif listening_socket.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        families = [socket.AF_INET6]
    else:
        families = [socket.AF_INET, socket.AF_INET6]
    for family in families:
        if address := _network_address(family):
            return address
    return _LOOPBACK[families[0]]


def _network_address(family: socket.AddressFamily) -> str | None:
    """The IPv4 or IPv6 address by which other machines reach this one, or None if it has none."""
    # Connecting a datagram socket sends nothing, but makes the system choose the address to send from.
    # So the port does not matter.
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_ANOTHER_MACHINE[family], USUAL_PORT))
        address, *_ = probe.getsockname()
        return str(address)
    return None


def _is_ipv6(host: str) -> bool:
    return ":" in host


def _means_every_address(host: str) -> bool:
    """Whether the host is "0.0.0.0" or "::", however it is spelt."""
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return False
