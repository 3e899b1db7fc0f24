"""The Parquet form of a block. Arrays cross as buffers, since Arrow's converters would import pandas."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
from numpy.typing import NDArray

from cruel._survey.block import numbers
from cruel._survey.job import Columns, Deals

SOLVED = {"deal": "uint64", "verdict": "int8", "nodes": "uint32", "retry": "uint64"}
PLAYED = {"deal": "uint64", "won": "bool", "cards_home": "uint8", "moves": "uint16", "redeals": "uint16"}
_NOTE = b"cruel"


def encode(schema: dict[str, str], deals: Deals, columns: Columns, note: dict[str, object]) -> bytes:
    columns = {"deal": numbers(deals), **columns}
    table = pa.Table.from_arrays(
        [_to_arrow(np.ascontiguousarray(columns[name], kind)) for name, kind in schema.items()],
        schema=_arrow_schema(schema).with_metadata({_NOTE: json.dumps(note)}),
    )
    sink = pa.BufferOutputStream()
    # Deltas take a third of the time of Arrow's default, a compressed dictionary, and half the space.
    pq.write_table(
        table,
        sink,
        use_dictionary=False,
        compression="none",
        column_encoding={name: "DELTA_BINARY_PACKED" for name, kind in schema.items() if kind != "bool"},
        write_statistics=False,
        write_page_checksum=True,
    )
    data: bytes = sink.getvalue().to_pybytes()
    return data


def read_note(path: Path, schema: dict[str, str]) -> Any:
    with path.open("rb") as file:
        found = pq.read_schema(file)
    if not found.equals(_arrow_schema(schema)) or _NOTE not in (found.metadata or {}):
        raise ValueError("it was not written by this survey")
    return json.loads(found.metadata[_NOTE])


def read_rows(path: Path) -> tuple[NDArray[np.uint64], Columns]:
    file = pq.ParquetFile(pa.BufferReader(path.read_bytes()), page_checksum_verification=True)
    table = file.read(use_threads=False)
    columns = {name: _from_arrow(table[name].combine_chunks()) for name in table.column_names}
    return columns.pop("deal"), columns


def _arrow_schema(schema: dict[str, str]) -> Any:
    return pa.schema(pa.field(name, pa.type_for_alias(kind), nullable=False) for name, kind in schema.items())


def _to_arrow(column: NDArray[Any]) -> Any:
    data = np.packbits(column, bitorder="little") if column.dtype == np.bool_ else column
    return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), [None, pa.py_buffer(data)])


def _from_arrow(array: Any) -> NDArray[Any]:
    data, rows = array.buffers()[1], slice(array.offset, array.offset + len(array))
    if array.type == pa.bool_():
        return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")[rows].view(np.bool_)
    return np.frombuffer(data, str(array.type), rows.stop)[rows]
