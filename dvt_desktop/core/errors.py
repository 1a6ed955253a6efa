"""The errors that are meant for the user's eyes."""


class Refusal(ValueError):
    """Input that cannot be used. The message is translated, and names the cause.

    It may quote what was typed, so it is shown and never logged.
    """


class ModelUnavailable(Refusal):
    """A model's file is missing or damaged. Its assessment goes on with the guideline alone."""
