"""What one cell of text can mean: nothing, a number or a date."""

import math
import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#NA", "#N/D", "#Н/Д"}
_FROM_PROGRAMS = {"NaN", "nan", "NAN", "NaT", "<NA>", "null", "NULL", r"\N"}
_NOT_AVAILABLE = {"NA", "na", "n/a", "N/A", "N/a", "n/A", "n.a.", "N.A.", "n.a", "N.A"}
MISSING_LABELS = frozenset({"", "?", *_NOT_AVAILABLE, *_FROM_PROGRAMS, *_ERRORS})
# Among numbers or dates these mean "no value" too. Among labels, "None" or "-" may be an answer.
MISSING_VALUES = MISSING_LABELS | {"-", "--", "---", "–", "—", ".", ":", "..", "...", "…", "Na", "Nan", "Null"}
MISSING_VALUES |= {form(word) for word in ("none", "missing", "unknown") for form in (str.lower, str.title, str.upper)}

_LONGEST = 60
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–’\xa0\u2009\u202f\u3000", "--'    "
)
_CURRENCY = r"(?:[A-Z]{1,2})?\$|[£¥€₹₩₽₺₪₫฿₴₦₱￥￦]|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|Rs\.?|kr\.?)"
_NUMERAL = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<currency>{_CURRENCY})? ?(?P<late_sign>[-+])?(?P<late_open>\()?"
    r"(?P<digits>[0-9](?:[0-9.,' ]*[0-9])?\.?|[.,][0-9]+)(?P<power>[eE][-+]?[0-9]+)?"
    rf" ?(?P<unit>{_CURRENCY}|[%‰℃℉]|[°º] ?[CFK]?|[^\W\d_]{{1,10}}[23]?(?:[/ ·][^\W\d_]{{1,4}}[23]?)?\.?)?"
    r"(?P<minus>-)?(?P<close>\))?"
)
# On a price tag a dash stands for no cents (12,-), and in accounts for nothing at all ($ -).
_DASH_FOR_ZERO = re.compile(rf"(?<=\d)[.,]--?(?=$| )|^({_CURRENCY}) *-$|^- *({_CURRENCY})$")
_WITH_POINT = re.compile(r"(\d+|[1-9]\d{0,2}((,\d\d)+,\d{3}|([,' ]\d{3})+))?(\.\d*)?")
_WITH_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}([.' ]\d{3})+)?(,\d+)?")
_FROM_POINT, _FROM_COMMA = str.maketrans("", "", ",' "), str.maketrans(",", ".", ".' ")

_MONTH_NAMES = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTHS = {name[:length]: month for month, name in enumerate(_MONTH_NAMES, 1) for length in (3, 4, 9)}
_NOT_UNITS = {"st", "nd", "rd", "th", "am", "pm", *_MONTHS}
_WEEKDAY = re.compile(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?i)(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?"
    r" ?(?:Z|UTC|GMT|[A-Z]{1,3}T)?(?:([-+])(\d\d?):?(\d\d)?)?$"
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z?")
_DATES = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/.]) ?(?P<month>\d\d?|[a-z]{3,9})(?P=mark) ?(?P<day>\d\d?)\.?",
        r"(?P<year>\d{4})[年년] ?(?P<month>\d\d?)[月월] ?(?:(?P<day>\d\d?)[日일])?",
        r"(?P<either>\d\d?)(?P<mark>[-/.]) ?(?P<other>\d\d?)(?P=mark) ?(?P<year>\d{4})",
        r"(?P<either>\d\d?)(?P<mark>[-/]|(?<=\d\d)\.(?=\d\d))(?P<other>\d\d?)(?P=mark)(?P<year>\d\d)",
        r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?P<month>[a-z]{3,9})[.,]?[-/ ]?(?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]{3,9})\.?[-/ ](?P<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?P<year>\d{4}|\d\d)",
        r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?|[a-z]{3,9})[-/ ](?P<year>(?:19|20)\d\d)",
        r"(?P<month>[a-z]{3})-(?P<year>\d\d)",
    )
]


class Numeral(NamedTuple):
    """A number under each decimal mark, or None where that mark makes no sense of it: 1,234 is 1234 or 1.234."""

    point: float | None
    comma: float | None
    unit: str

    @property
    def mark(self) -> str | None:
        """The decimal mark that this cell proves, if it proves one."""
        return "," if self.point is None else "." if self.comma is None else None


class Date(NamedTuple):
    """A date under each order, or None where that order makes no sense of it: 01/02/2024 is two dates."""

    day_first: datetime | None
    month_first: datetime | None
    year_first: datetime | None


def parse_numeral(cell: str) -> Numeral | None:
    if len(cell) > _LONGEST:
        return None
    cell = cell if cell.isascii() else cell.translate(_PLAIN_FORMS)
    if "-" in cell:
        cell = _DASH_FOR_ZERO.sub(lambda dash: f"{dash[1] or dash[2]}0" if dash.lastindex else "", cell)
    if not (parts := _NUMERAL.fullmatch(cell)):
        return None
    opening, sign, currency, late_sign, late_opening, digits, power, unit, minus, closing = parts.groups("")
    if (
        len(opening + late_opening) != len(closing)
        or len(sign + late_sign + minus + closing) > 1
        or unit.lower() in _NOT_UNITS
    ):
        return None
    sign = "-" if minus or closing else sign + late_sign
    point = float(sign + digits.translate(_FROM_POINT) + power) if _WITH_POINT.fullmatch(digits) else None
    grouped_power = power and "." in digits
    comma = (
        float(sign + digits.translate(_FROM_COMMA) + power)
        if _WITH_COMMA.fullmatch(digits) and not grouped_power
        else None
    )
    point = None if power and "," in digits else point
    return None if point is None and comma is None else Numeral(point, comma, currency + unit)


def rough_value(cell: str) -> float:
    """A cell's number before the decimal mark is settled, or NaN."""
    numeral = parse_numeral(cell.strip())
    return (numeral.point or numeral.comma or 0.0) if numeral else math.nan


def parse_date(cell: str) -> Date | None:
    if not 6 <= len(cell) <= _LONGEST:
        return None
    cell, time = cell if cell.isascii() else cell.translate(_PLAIN_FORMS), timedelta()
    if compact := _COMPACT.fullmatch(cell):
        cell = compact.expand(r"\1-\2-\3 \4:\5:\6")
    if clock := _TIME.search(cell):
        hour, minute, second, half, zone_sign, zone_hours, zone_minutes = clock.groups("")
        hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
        zone = int(zone_sign + "1") * (60 * int(zone_hours or 0) + int(zone_minutes or 0))
        cell, time = (
            cell[: clock.start()],
            timedelta(0, float(second.replace(",", ".") or 0) + 3600 * hours + 60 * (int(minute) - zone)),
        )
    day = _parse_day(cell)
    return day and Date(*(reading and reading + time for reading in day))


@lru_cache(4096)
def _parse_day(text: str) -> Date | None:
    text = _WEEKDAY.sub("", text)
    match = next(filter(None, (form.fullmatch(text) for form in _DATES)), None)
    if match is None:
        return None
    parts = match.groupdict()
    if "either" in parts:
        first, second, last = parts["either"], parts["other"], parts["year"]
        year_first = _day(first, second, last) if len(first) == len(last) == 2 else None
        date = Date(_day(last, second, first), _day(last, first, second), year_first)
    else:
        date = Date(*[_day(parts["year"], parts["month"], parts.get("day") or "1")] * 3)
    return date if any(date) else None


def _day(written_year: str, month: str, day: str) -> datetime | None:
    year = int(written_year)
    if len(written_year) == 2:
        year += 2000 if year < 40 else 1900
    try:
        return datetime(year, _MONTHS.get(month.lower()) or int(month), int(day)) if 1000 <= year <= 9000 else None
    except ValueError:
        return None


def shape_of(cell: str) -> str:
    """ "" for a missing cell, else "number", "date", "text", or for a number with a unit "number in cc"."""
    cell = cell.strip()
    if cell in MISSING_VALUES:
        return ""
    if cell.isalpha():
        return "number" if cell.lower() in ("inf", "infinity") else "text"
    if cell.removeprefix("-").replace(".", "", 1).isdecimal() or cell.lstrip("+-").lower() in ("inf", "infinity"):
        return "number"
    if numeral := parse_numeral(cell):
        lettered = numeral.unit.isalpha() and not is_currency(numeral.unit)
        return f"number in {unit_key(numeral.unit)}" if lettered else "number"
    return "date" if parse_date(cell) else "text"


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(_CURRENCY, unit))


def unit_key(unit: str) -> str:
    """What the spellings of one unit share: Star, stars. A milliwatt is not a megawatt."""
    if re.fullmatch("[mM](W|Wh|J|V|Pa|Hz)", unit):
        return unit
    return unit.casefold().rstrip(".").removesuffix("s") if len(unit) > 2 else unit.casefold()
