"""Write an ONNX model from NumPy arrays, which needs neither PyTorch nor an export."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, Self

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, in which most checkpoints are stored)
import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper
from safetensors import safe_open

CONTRIB = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""
OMITTED = ""
"""In place of an operator's optional input."""

_WEIGHTS_FILE = "weights.bin"
_PAGE_BYTES = 4096

Operand = str | NDArray[Any]
"""The name of a tensor in the graph, or a constant."""


def hadamard(width: int, most: int) -> NDArray[np.float32]:
    """An orthogonal Hadamard matrix, of the largest size up to `most` that divides `width`."""
    matrix = np.ones((1, 1), np.float32)
    while len(matrix) < most and width % (2 * len(matrix)) == 0:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]]) / np.float32(np.sqrt(2))
    return matrix


def rotated(weight: NDArray[np.float32], rotation: NDArray[np.float32]) -> NDArray[np.float32]:
    """Turned block by block along its last axis."""
    return (weight.reshape(-1, len(rotation)) @ rotation).reshape(weight.shape)


class Checkpoint:
    """The tensors of a model's folder, read one at a time."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[str, Path] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            with safe_open(path, "numpy") as file:
                self._files.update(dict.fromkeys(file.keys(), path))

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def stored(self, name: str) -> NDArray[Any]:
        """In the checkpoint's own type. Indexing gives float32."""
        with safe_open(self._files[name], "numpy") as file:
            return np.asarray(file.get_tensor(name))

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return self.stored(name).astype(np.float32)


class GraphWriter(ExitStack):
    """Collects nodes. Large arrays go straight to disk, so the model is never whole in memory."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._graph = onnx.GraphProto(name=path.stem)
        self._names = (f"t{number}" for number in count())

    def __enter__(self) -> Self:
        self._weights = self.enter_context(self._path.with_name(_WEIGHTS_FILE).open("wb"))
        return self

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int | str]) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str) -> str:
        self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = next(self._names)
        if array.nbytes < _PAGE_BYTES:
            self._graph.initializer.append(numpy_helper.from_array(array, name))
            return name
        # Page-aligned weights can be mapped into memory instead of read.
        padding = -self._weights.tell() % _PAGE_BYTES
        self._weights.write(bytes(padding))
        place = {"location": _WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}
        self._weights.write(array.tobytes())
        self._graph.initializer.add(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )
        return name

    def node(
        self, kind: str, *inputs: Operand, outputs: Sequence[str | None], **attributes: Any
    ) -> list[str]:
        """Add an operator. An output given as None gets a fresh name."""
        sources = [self._name_of(operand) for operand in inputs]
        results = [name or next(self._names) for name in outputs]
        self._graph.node.append(helper.make_node(kind, sources, results, **attributes))
        return results

    def _name_of(self, operand: Operand) -> str:
        return operand if isinstance(operand, str) else self.constant(operand)

    def op(self, kind: str, *inputs: Operand, output: str | None = None, **attributes: Any) -> str:
        """Add an operator that has one output."""
        return self.node(kind, *inputs, outputs=[output], **attributes)[0]

    def reshape(self, tensor: str, *shape: int) -> str:
        return self.op("Reshape", tensor, np.array(shape, np.int64))

    def rotate(self, rows: str, width: int, rotation: NDArray[np.float32]) -> str:
        """`rotated`, for rows in the graph."""
        blocks = self.op("MatMul", self.reshape(rows, -1, len(rotation)), rotation)
        return self.reshape(blocks, -1, width)

    def save(self) -> None:
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=11)
        self._path.write_bytes(model.SerializeToString())
