"""An amount, a percentage or a period, with its position. Code, never a model, converts it."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ..standards.fields import PeriodUnit

QuantityKind = Literal["amount", "percent", "period", "number"]
_DAYS_IN = {"hour": Decimal(1) / 24, "day": 1, "working day": Decimal("1.4"), "week": 7, "month": 30, "year": 365}
BLANK = "is left blank"
FOREIGN = "is in another currency"


@dataclass(frozen=True)
class Quantity:
    """`unit` belongs to a period. `trouble` says why the figure cannot be taken as it stands."""

    kind: QuantityKind
    value: Decimal | None
    start: int
    end: int
    unit: str | None = None
    trouble: str | None = None

    def converted(self, unit: PeriodUnit | None) -> int | Decimal | None:
        """In `unit`. Part of a day counts as a day, and part of a month or a year does not count."""
        if self.value is None or unit is None or self.unit is None:
            return self.value
        days = round(self.value * _DAYS_IN[self.unit], 6)
        if unit == "days":
            return math.ceil(days)
        in_years = self.unit == "year" or (self.unit != "month" and days >= 365)
        months = days * 12 / 365 if in_years else days / 30
        return math.floor(months if unit == "months" else months / 12)
