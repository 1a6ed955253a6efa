"""The operating system's store of secrets. It takes a while to import, so that waits till use."""

from contextlib import suppress
from typing import Any

_ACCOUNT = "records"
_LOCAL_MACHINE = 2  # Windows' CRED_PERSIST_LOCAL_MACHINE: for this login, on this computer only


class KeyStore:
    """Each request to a locked store puts a password prompt on the screen, so a store that has
    refused once is left alone until `try_again`."""

    def __init__(self, in_use: bool) -> None:
        self._stores: list[Any] | None = None if in_use else []
        self._refusing: list[Any] = []

    @property
    def has_refused(self) -> bool:
        return bool(self._refusing)

    def try_again(self) -> None:
        self._refusing = []

    def works(self) -> bool:
        self.fetch("test")
        return bool(self._willing())

    def fetch(self, database_id: str) -> bytes | None:
        for store in self._willing():
            if kept := self._read(store, database_id):
                with suppress(Exception):  # the key is in hand, and the next start tries again
                    _stop_roaming(store, _service(database_id))
                with suppress(ValueError):
                    return bytes.fromhex(kept)
        return None

    def keep(self, database_id: str, key: bytes) -> bool:
        """Whether the key can now be read back. An entry is never overwritten."""
        for store in self._willing():
            if self._read(store, database_id) is None and store in self._willing():
                try:
                    store.set_password(_service(database_id), _ACCOUNT, key.hex())
                except Exception:
                    self._refusing.append(store)
            if store in self._willing():
                break
        return self.fetch(database_id) == key

    def _read(self, store: Any, database_id: str) -> str | None:
        try:
            kept: str | None = store.get_password(_service(database_id), _ACCOUNT)
        except Exception:  # each backend has errors of its own: D-Bus, Win32, Keychain
            self._refusing.append(store)
            return None
        return kept

    def _willing(self) -> list[Any]:
        if self._stores is None:
            self._stores = _secure_stores()
        return [store for store in self._stores if store not in self._refusing]


def _service(database_id: str) -> str:
    # Not the account: on Windows, a second account under one service rewrites the first.
    return f"DVT Desktop {database_id}"


def _secure_stores() -> list[Any]:
    import keyring

    with suppress(Exception):  # a backend that is configured but not installed, for one
        chosen = keyring.get_keyring()
        # keyring recommends a priority of 1 or more. Its null and failing backends are below that,
        # and keyrings.alt is where its makers put the insecure ones, such as a plain text file.
        stores: list[Any] = [
            store
            for store in getattr(chosen, "backends", [chosen])
            if store.priority >= 1 and not type(store).__module__.startswith("keyrings.alt")
        ]
        for store in filter(_is_windows, stores):
            store.persist = _LOCAL_MACHINE  # keyring's default follows the login to other computers
        return stores
    return []


def _is_windows(store: Any) -> bool:
    return hasattr(store, "persist")


def _stop_roaming(store: Any, service: str) -> None:
    """Version 1.0 stored the key as a roaming credential.

    keyring's public calls cannot tell which kind an entry is, and would leave a second entry
    behind. These replace it in one write, so there is no moment without a key.
    """
    if (
        _is_windows(store)
        and (entry := store._read_credential(service))["Persist"] > _LOCAL_MACHINE
    ):
        store._set_password(service, entry["UserName"], entry.value)
