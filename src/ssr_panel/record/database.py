"""Opening `run.sqlite`: its format version, its one writer, and its errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from filelock import FileLock, Timeout

from ssr_panel.errors import InputError, SSRError
from ssr_panel.record.migrations import APPLICATION_ID, FORMAT_VERSION, bring_up_to_date

Connection = sqlite3.Connection
"""For other packages to pass around. Only this one runs SQL."""

FILE_NAME = "run.sqlite"
_NETWORK_FILE_SYSTEMS = (
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "sshfs", "rclone"),
    *("9p", "drvfs", "vboxsf", "ceph", "glusterfs", "lustre", "gpfs", "afs", "gvfsd-fuse"),
)
# Without a write-ahead log, an answer can't be stored while a report is being read.
_WAIT_FOR_READERS_MS = 300_000


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder} is not a run: it has no {FILE_NAME}.", "Name a run's folder.")
    with _connected(path, "rw") as database:
        database.execute("PRAGMA query_only = ON")
        # One transaction sees one state, even while a run is writing.
        database.execute("BEGIN")
        if not (version := _version(database, path)):
            raise InputError(f"{path} is empty.", "Run the study first.")
        if version == FORMAT_VERSION:
            yield database
            return
        # Reading leaves the file as it is. An empty name is a temporary file of SQLite's.
        with closing(sqlite3.connect("", check_same_thread=False)) as copy:
            database.backup(copy)
            bring_up_to_date(copy, version)
            yield copy


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with _sole_writer(folder), _connected(path, "rwc") as database:
        bring_up_to_date(database, _version(database, path))
        if _is_on_a_share(folder):
            # A write-ahead log needs memory that all users of the file share. Machines don't.
            database.execute("PRAGMA journal_mode = TRUNCATE")
            database.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
        else:
            # A commit then survives the process being killed, at no wait for the disk.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
        try:
            yield database
        finally:
            # At rest the record is one file, which opens from a read-only folder too. If this
            # fails, on a full disk or beside a reader, the log stays and is just as valid.
            with suppress(sqlite3.Error):
                database.execute("PRAGMA busy_timeout = 0")
                database.execute("PRAGMA journal_mode = DELETE")


def is_being_written(folder: Path) -> bool:
    # A log is there only once a writer has the lock, so this can't get in the way of one starting.
    try:
        if any((folder / f"{FILE_NAME}-{log}").exists() for log in ("wal", "journal")):
            with _sole_writer(folder):
                pass
    except SSRError as error:
        return not isinstance(error, InputError)
    return False


@contextmanager
def _sole_writer(folder: Path) -> Iterator[None]:
    # The system releases this lock when its process dies, however it dies.
    lock = FileLock(folder / ".lock", blocking=False, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SSRError(
            f"Another run is using {folder}.", "Wait for it to end, or choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"{folder} can't be a run folder: {error.strerror}.", "Choose another."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _is_on_a_share(folder: Path) -> bool:
    import psutil

    real = folder.resolve()
    # On Windows, a mapped drive resolves to its share too.
    if real.drive.startswith("\\\\"):
        return True
    mounts = [it for it in psutil.disk_partitions(all=True) if real.is_relative_to(it.mountpoint)]
    # Of two mounts in one place, the later one is in use.
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype.removeprefix("fuse.") in _NETWORK_FILE_SYSTEMS


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no server as a URI's authority, so a share's name goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def _connected(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        uri = f"{sqlite_uri(path.resolve())}?mode={mode}"
        with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise SSRError(
            f"{path} could not be used: {error}. The answers stored so far are safe.",
            "Check that the disk has room and that no other program is editing the file, "
            "then run this again.",
        ) from None
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path} is damaged or is not a run's record ({error}).",
            "Restore it from a copy, or choose another folder.",
        ) from None


def _version(database: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    (owner,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID:
        raise InputError(f"{path} was not written by ssr-panel.", "Choose another folder.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this ssr-panel reads up to "
            f"{FORMAT_VERSION}.",
            "Upgrade ssr-panel.",
        )
    return int(version)
