"""Saved runs: a row for each game, streamed to Parquet or CSV.

A Parquet file also holds a JSON description under the metadata key `ludometry`.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, whole_file

RUN_FORMAT = 1
_KEY = b"ludometry"
_ROWS_A_GROUP = 32_768


class Writer:
    """Writes rows as they come. The file appears only if the `with` block finishes."""

    def __init__(self, path: Path, names: list[str]) -> None:
        self.path, self.names = path, names
        self._waiting: list[Any] = []
        self._written = 0
        self._parquet = path.suffix.lower() != ".csv"

    def __enter__(self) -> Self:
        import pyarrow as pa
        from pyarrow import csv, parquet

        self._schema = pa.schema([("game", pa.int64()), *((it, pa.float64()) for it in self.names)])
        with ExitStack() as stack:
            file = stack.enter_context(stack.enter_context(whole_file(self.path)).open("wb"))
            if self._parquet:
                options = {"write_statistics": False, "store_schema": False}
                sink = parquet.ParquetWriter(file, self._schema, **options)
            else:
                file.write(f"{','.join(self._schema.names)}\n".encode())
                no_header = csv.WriteOptions(include_header=False)
                sink = csv.CSVWriter(file, self._schema, write_options=no_header)
            self._sink = stack.enter_context(sink)
            self._open = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def write(self, rows: Any) -> None:
        """Add the next games."""
        self._waiting.append(rows)
        if sum(map(len, self._waiting)) >= _ROWS_A_GROUP:
            self._flush()

    def describe(self, description: Mapping[str, Any]) -> None:
        """Finish the rows, and say what made them."""
        self._flush()
        if self._parquet:
            stamped = {"format": RUN_FORMAT, "version": version("ludometry"), **description}
            self._sink.add_key_value_metadata({_KEY: json.dumps(stamped)})

    def _flush(self) -> None:
        import pyarrow as pa

        if self._waiting:
            rows = np.concatenate(self._waiting)
            columns = [pa.array(column, mask=np.isnan(column)) for column in rows.T]
            games = np.arange(self._written, self._written + len(rows))
            self._sink.write_table(pa.table([games, *columns], schema=self._schema))
            self._waiting, self._written = [], self._written + len(rows)


def writer(path: Path, names: list[str], force: bool) -> Writer:
    """A writer for a path that has been checked."""
    if path.suffix.lower() not in (".parquet", ".pq", ".csv"):
        raise InputError(f"cannot write {path}: a run is saved as .parquet or .csv.")
    check_writable(path, force, _is_ours)
    return Writer(path, names)


def _is_ours(path: Path) -> bool:
    if path.suffix.lower() == ".csv":
        with path.open("rb") as file:
            header = file.readline(65_536)
        return header.startswith(b"game,win") and header.endswith(b",capped\n")
    try:
        return bool(read_description(path))
    except InputError:
        return False


def read_description(path: Path) -> dict[str, Any]:
    """What a saved run says about itself."""
    from pyarrow import ArrowException, parquet

    try:
        with path.open("rb") as file:
            saved = dict(json.loads(parquet.read_metadata(file).metadata[_KEY]))
    except FileNotFoundError:
        raise InputError(f"cannot read {path}: there is no such file.") from None
    except (ArrowException, OSError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path} is not a run that `simulate` saved as Parquet, or it is damaged. "
            "A CSV file holds only the rows: open it with pandas."
        ) from None
    if saved.get("format") not in range(1, RUN_FORMAT + 1):
        raise InputError(
            f"{path} is a run in format {saved.get('format')}, and this ludometry reads up to "
            f"{RUN_FORMAT}. Upgrade ludometry."
        )
    return saved


def row_reader(path: Path, names: list[str]) -> Callable[[], Any]:
    """A function that reads the rows when they are wanted, provided the file is still the same."""
    path = path.absolute()
    described = read_description(path)

    def read() -> Any:
        from pyarrow import parquet

        if read_description(path) != described:
            raise InputError(f"{path} has been replaced since it was opened. Read it again.")
        table = parquet.read_table(path, columns=names)
        return np.column_stack([column.to_numpy() for column in table.columns])

    return read
