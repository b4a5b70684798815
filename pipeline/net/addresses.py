"""What a host is, judged without any look-up."""

import re
import socket
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING

Address = IPv4Address | IPv6Address

# `is_global` passes these on some or all Python versions: protocol assignments, the 6to4 relays, Azure's host
# endpoint, Teredo and its neighbours, and the newer documentation range.
_NOT_PUBLIC = [
    ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "3fff::/20")
]
FAKE_IP_RANGE = ip_network("198.18.0.0/15")
"""Clash, Surge and sing-box answer every name from it, and look the name up themselves when it is connected to."""
_NAT64 = ip_network("64:ff9b::/96")
_IPV6_GLOBAL_UNICAST = ip_network("2000::/3")
# Reserved (RFC 6761, 6762, 8375) or withheld by ICANN, so no stranger can register a name under them.
_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".test", ".home.arpa", ".lan", ".home", ".corp")
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")
_NUMERIC_NAME = re.compile(r"((0x[0-9a-f]*|\d+)\.){0,3}(0x[0-9a-f]*|\d+)")
if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def is_public(address: Address) -> bool:
    """An IPv6 address that carries an IPv4 one is as public as the one it carries."""
    if isinstance(address, IPv6Address):
        carried = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        if carried is not None:
            return is_public(carried)
        if address not in _IPV6_GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _NOT_PUBLIC)


def canonical_host(host: str) -> str:
    """One spelling for each host, so that `0x7f.1` is `127.0.0.1`. Raises ValueError for what is not a host."""
    if ":" in host:
        return str(IPv6Address(host.removeprefix("[").removesuffix("]")))
    if not host.isascii():
        import idna  # Python's own codec follows the 2003 rules, under which straße.de is another site

        host = idna.encode(host, uts46=True).decode()
    name = host.lower().removesuffix(".")
    if not _NAME.fullmatch(name):
        raise ValueError("not a host name")
    if _NUMERIC_NAME.fullmatch(name):
        try:
            return socket.inet_ntoa(socket.inet_aton(name))
        except OSError as error:
            raise ValueError("not an IPv4 address") from error
    return name


def literal_address(host: str) -> Address | None:
    """The address that a canonical host spells out, or None for a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = literal_address(host)
    return f".{host}".endswith(".localhost") if address is None else address.is_loopback


def is_spelled_local(host: str) -> bool:
    """Whether whoever typed this canonical host could see that it is local; `example.com` may point anywhere."""
    address = literal_address(host)
    return ("." not in host or host.endswith(_LOCAL_SUFFIXES)) if address is None else not is_public(address)


def registrable_domain(host: str, *, only_icann: bool = False) -> str:
    """Give the "example.co.uk" of shop.example.co.uk, or the host itself if it is a number or has no such part.

    ann.github.io and bob.github.io are two domains, unless `only_icann` leaves out the hosting companies' suffixes.
    """
    return host if literal_address(host) else _suffix_list(only_icann).privatesuffix(host) or host


def is_top_level_domain(label: str) -> bool:
    """Tell whether public names end in this label."""
    return _suffix_list(True).publicsuffix(f"co.{label}", accept_unknown=False) is not None  # .za lists only such


@cache
def _suffix_list(only_icann: bool) -> "PublicSuffixList":
    """The Public Suffix List, as `publicsuffixlist` ships it. It is never fetched."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(only_icann=only_icann)
