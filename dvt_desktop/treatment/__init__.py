"""Anticoagulants: their names, what speaks against each, and the courses on a chart."""
