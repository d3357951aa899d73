"""The last moment that a time in a log can stand for."""

import re
from contextlib import suppress
from contextvars import ContextVar
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache

# A time of day that is further back than this may well be from another clock.
_TRUSTED_SECONDS = 3 * 3600
_STAMP = re.compile(r"(.*?)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([AaPp])\.?[Mm]\.?)?(Z|[+-][\d:]+)?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SECONDS_IN = {"y": 365 * 86_400, "d": 86_400, "h": 3600, "m": 60, "s": 1}
# The time at which the present text is read. The parser's builders are shared, so it cannot be handed to them.
now: ContextVar[float] = ContextVar("now")


def latest(stamp: str, *, month_first: bool = False) -> float | None:
    """Unless `month_first`, 3/7 is March or July, whichever was more recent."""
    if not (parts := _STAMP.fullmatch(stamp)):
        return None
    day, hour, minute, second, half, offset = parts.groups()
    start = _minute(day, hour, minute, half, offset, month_first, int(now.get()) // 60)
    return None if start is None else start + (int(second) + 1 if second else 60)


@lru_cache(maxsize=256)
def minute_of_day(stamp: str) -> int:
    parts = _STAMP.fullmatch(stamp)
    return _hours(parts[2], parts[5]) * 60 + int(parts[3]) if parts else 0


def _hours(hour: str, half: str | None) -> int:
    return int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)


def before_now(age: str) -> float:
    """For `2d 3h ago`. The copy was made before now, so the message is at least that old."""
    return now.get() - sum(int(number) * _SECONDS_IN[unit] for number, unit in re.findall(r"(\d+)([ydhms])", age))


@lru_cache(maxsize=2048)
def _minute(
    day: str, hour: str, minute: str, half: str | None, offset: str | None, month_first: bool, this_minute: int
) -> float | None:
    now, starts = this_minute * 60, []
    hours = _hours(hour, half)
    for year, month, day_of_month in _days(day, date.fromtimestamp(now), month_first):
        with suppress(ValueError, OverflowError, OSError):
            starts.append(datetime(year, month, day_of_month, hours, int(minute), tzinfo=_zone(offset)).timestamp())
    if not day:
        return next((start for start in starts if 0 <= now - start <= _TRUSTED_SECONDS), None)
    return max((start for start in starts if start < now + _SECONDS_IN["d"]), default=min(starts, default=None))


def _days(day: str, today: date, month_first: bool) -> list[tuple[int, int, int]]:
    """Each year, month and day that the text can mean."""
    numbers, word = [*map(int, re.findall(r"\d{1,4}", day))], day[:3].casefold()
    if not numbers:
        recent = [today - timedelta(back) for back in {"tod": [0], "yes": [1]}.get(word, [0, 1])]
        return [(one.year, one.month, one.day) for one in recent]
    if month := next((place for place, name in enumerate(_MONTHS, 1) if name in day.casefold()), None):
        years = [year + 2000 * (year < 100) for year in numbers[1:]] or [today.year, today.year - 1]
        return [(year, month, numbers[0]) for year in years]
    if any(map(str.isalpha, day.rstrip("T"))):
        return []
    if len(numbers) < 2:
        return []
    first, second, *last = numbers
    if first > 31:
        return [(first, second, third) for third in last]
    years = [year + 2000 * (year < 100) for year in last] or [today.year, today.year - 1]
    orders = [(first, second)] if month_first or not last else [(first, second), (second, first)]
    return [(year, *order) for year in years for order in orders]


def _zone(offset: str | None) -> timezone | None:
    if offset is None:
        return None
    digits = offset[1:].replace(":", "") or "0"
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if offset[0] == "-" else 1))
