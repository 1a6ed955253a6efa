"""A patient's chart: its entries, the facts that they hold, and how long each fact lasts."""
