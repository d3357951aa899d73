"""The campaign as the browser has stored it, and the pages that it has yet to store."""

from gm_tools.hosts.browser.database import Database


class Pages:
    """`stored` is what a failed save goes back to."""

    def __init__(self, stored: list[bytes]) -> None:
        self.stored = stored
        self._unsaved: dict[int, bytes] = {}
        self._count = len(stored)
        self._database: Database | None = None

    @property
    def are_all_stored(self) -> bool:
        return not self._unsaved

    def catch_up(self, database: Database) -> bool:
        """Takes in what has changed, which may be the whole database. True if anything has."""
        changed, self._count = database.changed_pages(), database.page_count
        if database is not self._database:
            self._database, self._unsaved, pages = database, {}, enumerate(database.all_pages())
            changed = {place: page for place, page in pages if self.stored[place : place + 1] != [page]}
        self._unsaved |= changed
        return bool(changed)

    def to_store(self, is_whole: bool) -> tuple[int, list[tuple[int, bytes]]]:
        """How many pages the campaign has, and each that is to be stored with its place."""
        pages = dict(enumerate(self.stored)) | self._unsaved if is_whole else self._unsaved
        return self._count, [(place, pages[place]) for place in sorted(pages) if place < self._count]

    def saved(self) -> None:
        del self.stored[self._count :]
        for place, page in self.to_store(False)[1]:
            self.stored[place : place + 1] = [page]
        self._unsaved = {}
