"""The limits for what is measured in a foot examination."""

from math import inf, nextafter

from msgspec import Struct


class Limits(Struct, frozen=True):
    lowest: float  # that is normal
    highest: float
    severe_under: float = 0  # a threat to the limb
    most: float = inf  # a larger number is something else, such as a year


LIMITS = {
    # Assumptions, from common practice. The IWGDF's limit for a severe ankle index is 0.4.
    "index": Limits(0.9, 1.3, severe_under=0.5, most=3),
    "toe_index": Limits(0.7, 1.3, severe_under=0.3, most=3),
    # mmHg. Ischaemia grades 0 and 3 of the WIfI classification (Mills 2014).
    "toe_pressure": Limits(60, inf, severe_under=30, most=300),
    "skin_oxygen": Limits(60, inf, severe_under=30, most=300),
    "ankle_pressure": Limits(nextafter(100, inf), inf, severe_under=50, most=300),
    # Volts. 25 V or more is the usual limit in studies of ulcer risk, such as PMC7950904.
    "vibration_threshold": Limits(0, nextafter(25, 0), most=100),
}
