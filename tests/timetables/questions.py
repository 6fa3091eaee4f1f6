"""Random schedules, crowded around month ends and changes of the clocks."""

from datetime import datetime, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo

PLAIN, TRIGGER, INTERVAL = range(3)  # as in TimetableKind
MICROS = 10**6
ZONES = (
    "UTC Europe/Paris Europe/London America/New_York America/Santiago America/Havana "
    "Australia/Lord_Howe Asia/Kolkata Asia/Beirut Pacific/Chatham Africa/Casablanca"
).split()
PRESETS = "@hourly @daily @weekly @monthly @quarterly @yearly @midnight @annually @Daily".split()
MONTHS = "jan feb MAR apr may jun Jul aug sep oct nov dec".split()
WEEKDAYS = "sun MON tue wed thu Fri sat sun".split()
# What the runtime says that it does not do.
UNSUPPORTED = ("0 0 1 1 * 0 2030", "R 4 * * *", "0 *,5 * * *")


def _value(random, least, most, names):
    value = random.randint(least, most)
    return names[value - least] if names and random.random() < 0.3 else str(value)


def _field(random, least, most, names=(), star=0.4):
    if random.random() < star:
        return "*"
    items = []
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        first, last = (_value(random, least, most, names) for _ in range(2))
        step = random.choice((1, 2, 3, 5, 7, 15, 40))
        forms = (f"{first}-{last}", f"{first}-{last}/{step}", f"*/{step}", f"{first}/{step}")
        items.append(first if random.random() < 0.55 else random.choice(forms))
    return ",".join(items)


def _cron(random):
    if random.random() < 0.08:
        return random.choice(PRESETS)
    day, weekday, week = random.randint(1, 31), random.randint(0, 7), random.randint(1, 5)
    days = ("L", f"{day},l", f"{day}-L", f"{day}W", f"w{day}", "?")
    weekdays = (f"L{weekday}", f"{weekday}#{week}", f"mon-fri#{week}", f"L{weekday},2#{week}", "?")
    fields = [
        _field(random, 0, 59, star=0.03),
        _field(random, 0, random.choice((3, 23)), star=0.25),
        random.choice(days) if random.random() < 0.12 else _field(random, 1, 31, star=0.7),
        _field(random, 1, 12, MONTHS, star=0.8),
        random.choice(weekdays) if random.random() < 0.12 else _field(random, 0, 7, WEEKDAYS, 0.7),
    ]
    if random.random() < 0.05:
        fields.append(_field(random, 0, 59, star=0))
    return random.choice((" ", " ", " \t")).join(fields)


def _mistyped(random, cron):
    at = random.randrange(len(cron))
    return cron[:at] + random.choice(("", *"*-/,#?LW09x ")) + cron[at + random.randint(0, 1) :]


@cache
def _clock_changes(zone, year):
    """The noons, in UTC, that follow a change of the zone's offset."""
    noons = [datetime(year, 1, 1, 12, tzinfo=timezone.utc) + timedelta(n) for n in range(366)]
    offsets = [noon.astimezone(ZoneInfo(zone)).utcoffset() for noon in noons]
    return [noons[n] for n in range(1, len(noons)) if offsets[n] != offsets[n - 1]]


def _moment(random, zone):
    year = random.randint(2019, 2026)
    landmarks = [datetime(year, random.randint(1, 12), 1, tzinfo=timezone.utc)]
    if isinstance(zone, str):
        landmarks += 2 * _clock_changes(zone, year)
    quarters = random.choice((random.randint(-100, 20), random.randint(-400, 800)))
    exact = (int(random.choice(landmarks).timestamp()) + quarters * 900) * MICROS
    return exact + random.choice((0, 0, 1, -1, random.randrange(900 * MICROS)))


def make(random):
    """A schedule and a moment. A switch is 0, 1, or None for the release's default."""
    zone = random.choice((*ZONES, -12600))
    question = {"kind": random.choice((PLAIN, PLAIN, TRIGGER, INTERVAL)), "zone": zone}
    for switch in ("catchup", "cron_setting", "delta_setting"):
        question[switch] = random.choice((None, None, 0, 1))
    luck = random.random()
    if luck < 0.005:
        question |= {"cron": random.choice(UNSUPPORTED), "may_refuse": True}
    elif luck < 0.1:
        question |= {"cron": _mistyped(random, _cron(random)), "may_refuse": True}
    elif luck < 0.8:
        question["cron"] = _cron(random)
    elif luck < 0.95:
        question["seconds"] = random.choice((1, 5, 7, 24)) * random.choice((60, 3600, 86400))
    else:
        question |= {"months": random.choice((1, 3, 12)), "seconds": random.choice((0, 0, 86400))}
    if question["kind"] == TRIGGER and random.random() < 0.4:
        question["interval"] = random.choice((0, 3600, 86400))
        question["interval_months"] = int("months" in question)
    return question | {"manual": _moment(random, zone)}
