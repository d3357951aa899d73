"""The objects that `--json` prints."""

from gm_tools.analysis.figures import Figure
from gm_tools.app.app import App
from gm_tools.app.standing import debts, items, nets
from gm_tools.engine.requests import formula
from gm_tools.hosts.reply import Reply

_ROLL_FIELDS = ("who", "formula", "faces", "total", "secret")


def as_json(reply: Reply, app: App | None) -> dict[str, object]:
    return {
        "ok": reply.ok,
        "error": reply.refusal and reply.refusal.message,
        "public": reply.public,
        "whispers": reply.whispers,
        "gm": "\n".join(reply.notes),
        "rolls": [{field: getattr(rolled, field) for field in _ROLL_FIELDS} for rolled in reply.rolls],
        **({"copied": reply.copy} if reply.copy and not reply.lines else {}),
        **({"odds": [*map(_figure, reply.odds)]} if reply.odds else {}),
        **(_standing(app) if app else {"waiting": [], "net": {}, "pot": 0, "items": {}, "debts": []}),
    }


def print_json(reply: Reply, app: App | None) -> None:
    # Imported late, since the prompt has no use for it.
    import json

    print(json.dumps(as_json(reply, app)), flush=True)


def _figure(figure: Figure) -> dict[str, object]:
    return {
        "name": figure.name,
        "return": figure.returns,
        "exact": not figure.margin,
        "margin": figure.margin,
        "chance": figure.chance,
        "fair": figure.fair or None,
    }


def _standing(app: App) -> dict[str, object]:
    standing = app.standing()
    waiting = [
        {"who": each.who, "options": each.options, "roll": formula(each.dice) or None} for each in standing.awaited
    ]
    return {
        "table": standing.table,
        "waiting": waiting,
        "net": nets(app.table),
        "pot": app.table.bank.all_pots,
        "items": items(app.table),
        "debts": debts(app.table),
    }
