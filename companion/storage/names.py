"""What a data folder holds. docs/storage.md describes each."""

JOURNAL = "journal.sqlite3"
SETTINGS = "settings.json"
LESSONS = "lessons.npz"
CARDS = "cards.npz"
CROPS = "crops"
KEPT_THROWS = "my-throws"
CACHE = "cache"
CHECK = "check.txt"
LOG = "companion.log"
REPLACED = "replaced"
RESTORING = "restoring"

BACKED_UP_FILES, BACKED_UP_FOLDERS = (SETTINGS, LESSONS, CARDS), (CROPS, KEPT_THROWS)
BACKED_UP = (*BACKED_UP_FILES, *BACKED_UP_FOLDERS)
"""Besides the journal's games."""
