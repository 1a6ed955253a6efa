"""The review of a chart: each open case's advice, one anticoagulation decision, and the tasks.

All of it is pure, and all of it is values. `documents` and the assessments put them into words.
"""
