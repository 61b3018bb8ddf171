"""Where to listen, and at which address students find it. Nothing here sends anything."""

import re
import socket
from collections.abc import Callable, Iterable
from ipaddress import ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ...engine.errors import InputError

# Windows gives an adapter's description, and other systems its short name.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|globalprotect"
    r"|fortinet|juniper|pulse secure|nordlynx|zscaler|cloudflare|hamachi|sonicwall|check point",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(r"^(docker|veth|br-|bridge|virbr|vmnet|vbox|lxc|lxd|cni)|virtual|vmware|hyper-v|bluetooth", re.I)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_KINDS = "Wi-Fi", "network", "virtual", "VPN"  # the likeliest to reach a class first
_SHARED = ip_network("100.64.0.0/10")  # a campus may use these addresses, but so do VPNs


class Address(NamedTuple):
    ip: str
    adapter: str
    kind: str

    def __str__(self) -> str:
        return f"{self.ip} ({self.adapter}, {self.kind})"


def _is_up(ip: str) -> bool:
    """Windows lists adapters that are down, but will not listen on them."""
    try:
        socket.create_server((ip, 0)).close()
    except OSError:
        return False
    return True


def local_addresses(adapters: Iterable[Any], is_up: Callable[[str], bool] = _is_up) -> list[Address]:
    """The IPv4 addresses of ifaddr's `adapters`, the best for a class first."""
    found = [
        Address(ip.ip, adapter.nice_name, _kind(adapter.nice_name, ip.network_prefix))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.", "0.")) and is_up(ip.ip)
    ]
    return sorted(found, key=lambda each: (_KINDS.index(each.kind), ip_address(each.ip) in _SHARED))


def _kind(name: str, prefix: int) -> str:
    if _VPN.search(name) or prefix == 32:
        return "VPN"
    return "virtual" if _VIRTUAL.search(name) else "Wi-Fi" if _WIRELESS.search(name) else "network"


def public_root(url: str) -> str:
    """`url` as a browser spells it, with no slash at the end."""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+)(?::(\d{1,5}))?((?:/[\w.~@%+-]+)*)/?", url, re.I | re.ASCII)
    if not found or int(found[3] or 0) > 65535:
        raise InputError(f"--public-url must be an address such as https://example.edu/ml, not {url!r}.")
    parts = urlsplit(url)
    port = "" if parts.port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{parts.hostname}{port}{found[4]}"


def free_port(address: str, first: int) -> int:
    if not 0 <= first <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {first}.")
    failure = None
    for port in range(first, min(first + 100, 65536)):
        try:
            with socket.create_server((address, port)) as trial:
                return trial.getsockname()[1]
        except OSError as error:
            failure = error
    raise InputError(f"No port from {first} on is free at {address}: {failure}")
