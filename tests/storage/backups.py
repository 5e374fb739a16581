"""Folders to back up, and all that a folder holds."""

from dataclasses import replace

from companion.storage.backing_up import back_up
from companion.storage.folder import DataFolder
from companion.storage.names import BACKED_UP, SETTINGS
from companion.storage.restoring import restore
from tests.storage.evening import HEADER, acts, contents, events_of


def unwatched(_done):
    pass


def fill(path, games, name, length=3):
    with DataFolder(path) as folder:
        for number in range(games):
            folder.journal.new_game(HEADER, acts(length + number))
        folder.journal.undo()
        folder.change_settings(replace(folder.settings, names=(name,)))
        folder.crops.keep(name.encode())
    return path


def held_by(path):
    with DataFolder(path) as folder:
        assert (folder.notices, folder.fault) == ([], None)
        files = {name: data for name, data in contents(path).items() if name.parts[0] in BACKED_UP}
        return (
            events_of(folder),
            folder.settings,
            {n: data for n, data in files.items() if n.name != SETTINGS},
        )


def backed_up(path):
    """Into a file beside the folder."""
    return path.with_suffix(".zip"), back_up(path, path.with_suffix(".zip"), unwatched)


def restored(file, path):
    with DataFolder(path) as folder:
        restore(file, path, folder.hand_over(), unwatched)
    return path
