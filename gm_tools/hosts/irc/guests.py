"""Which players a guest may have been under other nicks, as far as their user name and host can tell."""

from gm_tools.app.requests import User
from gm_tools.campaign.records import Account
from gm_tools.hosts.irc.people import People, mask_of
from gm_tools.table.table import Table

# One who has lost and left may be a housemate. More than that looks like someone who is changing their user name.
LOSERS_A_HOST = 2
# A server puts this before a user name that the host has not vouched for.
_SELF_CHOSEN = "~"


def other_selves(table: Table, people: People, guest: User) -> tuple[str, ...]:
    """Their keys, first those with the same user name and host. Whoever is logged in has none."""
    if not (mask := mask_of(guest.account)):
        return ()
    ties, host = table.campaign.all(Account), "@" + mask.rpartition("@")[2]
    near = [key for key in ties if key.endswith(host) and key != guest.account and people.is_of_this_network(key)]
    same = [key for key in near if mask_of(key) == mask]
    gone = {key: table.roster[ties[key].seat] for key in near if key not in people.present}
    losers = [key for key, player in gone.items() if player.tonight + player.gifts_tonight < 0]
    is_suspect = mask.startswith(_SELF_CHOSEN) and len(losers) >= LOSERS_A_HOST
    return tuple(dict.fromkeys((*same, *losers) if is_suspect else same))
