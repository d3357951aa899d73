"""This computer's address on its local network."""

import socket
from ipaddress import IPv4Address

from gm_tools.errors import Refusal

# Set aside for documentation, so it is nobody's.
_FAR_AWAY = "192.0.2.1", 9
_NAME_IT = "To choose an address yourself, put it after /web lan."


def find_address() -> str:
    """Connecting a UDP socket only has the system choose a route. Nothing is sent, and no name is looked up."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            address = IPv4Address(probe.getsockname()[0])
    except OSError as error:
        raise Refusal(f"This computer seems to be on no network. Join the players' Wi-Fi. {_NAME_IT}") from error
    if address.is_global:
        raise Refusal(f"This computer's address, {address}, may be open to the whole internet. {_NAME_IT}")
    return str(address)
