"""Converts a block's results to and from a Parquet file.

Arrays pass between NumPy and Arrow as raw buffers, because Arrow's own converters would import pandas.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
from numpy.typing import NDArray

from cruel._survey.results import Columns, Deals, as_array

#: Each column's name and its type, which NumPy and Arrow both know by the same name.
Schema: TypeAlias = dict[str, str]

SOLVER_SCHEMA = {"deal": "uint64", "verdict": "int8", "nodes": "uint32", "retry": "uint64"}
POLICY_SCHEMA = {
    "deal": "uint64",
    "won": "bool",
    "cards_home": "uint8",
    "moves": "uint16",
    "redeals": "uint16",
}
#: A file's metadata holds one JSON object of ours, under this key.
_METADATA_KEY = b"cruel"


def encode(schema: Schema, deals: Deals, columns: Columns, metadata: dict[str, object]) -> bytes:
    """The bytes of a Parquet file with a row for each deal."""
    columns = {"deal": as_array(deals), **columns}
    table = pa.Table.from_arrays(
        [_to_arrow(np.ascontiguousarray(columns[name], dtype)) for name, dtype in schema.items()],
        schema=_arrow_schema(schema).with_metadata({_METADATA_KEY: json.dumps(metadata)}),
    )
    sink = pa.BufferOutputStream()
    # Each number is stored as its difference from the one before. Compared with Parquet's default, which is
    # a compressed dictionary, that takes a third of the time and half the space.
    pq.write_table(
        table,
        sink,
        use_dictionary=False,
        compression="none",
        column_encoding={name: "DELTA_BINARY_PACKED" for name, dtype in schema.items() if dtype != "bool"},
        write_statistics=False,
        write_page_checksum=True,
    )
    data: bytes = sink.getvalue().to_pybytes()
    return data


def read_metadata(path: Path, schema: Schema) -> Any:
    """Reads the metadata that `encode` stored, and no rows. Raises if the file has other columns."""
    with path.open("rb") as file:
        found = pq.read_schema(file)
    if not found.equals(_arrow_schema(schema)) or _METADATA_KEY not in (found.metadata or {}):
        raise ValueError("it was not written by this survey")
    return json.loads(found.metadata[_METADATA_KEY])


def read_rows(path: Path) -> tuple[NDArray[np.uint64], Columns]:
    """Reads a file's deals and their results, and verifies its checksums."""
    file = pq.ParquetFile(pa.BufferReader(path.read_bytes()), page_checksum_verification=True)
    table = file.read(use_threads=False)
    columns = {name: _from_arrow(table[name].combine_chunks()) for name in table.column_names}
    deals = columns.pop("deal")
    return deals, columns


def _arrow_schema(schema: Schema) -> Any:
    fields = [pa.field(name, pa.type_for_alias(dtype), nullable=False) for name, dtype in schema.items()]
    return pa.schema(fields)


def _to_arrow(column: NDArray[Any]) -> Any:
    # Arrow packs eight booleans into a byte, where NumPy gives each a byte of its own.
    values = np.packbits(column, bitorder="little") if column.dtype == np.bool_ else column
    # The first buffer would mark the missing values, and there are none.
    buffers = [None, pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), buffers)


def _from_arrow(array: Any) -> NDArray[Any]:
    _missing, values = array.buffers()
    # An Arrow array can use just a part of its buffer.
    rows = slice(array.offset, array.offset + len(array))
    if array.type == pa.bool_():
        return np.unpackbits(np.frombuffer(values, np.uint8), bitorder="little")[rows].view(np.bool_)
    return np.frombuffer(values, dtype=str(array.type), count=rows.stop)[rows]
