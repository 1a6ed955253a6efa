"""Times are shown in the computer's zone, so the tests run in that of their examples' noon."""

import os
import time

os.environ["TZ"] = "CST6"  # six hours behind UTC, all year
time.tzset()
