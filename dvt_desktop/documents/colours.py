"""The colours that every printed page shares."""

from reportlab.lib.colors import HexColor

INK, QUIET, ACCENT = HexColor("#16212b"), HexColor("#4d5b68"), HexColor("#0b5f73")
RULE, TINT = HexColor("#cfd7de"), HexColor("#eef5f7")
ALARM, ALARM_TINT = HexColor("#b3261e"), HexColor("#fdecea")
