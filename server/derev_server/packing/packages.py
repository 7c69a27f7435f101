"""Every package that the standalone extension holds, each pinned to one published file."""

from dataclasses import dataclass

#: The Python inside Pyodide, and its name for the platform, which compiled wheels must match.
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    sha256: str


@dataclass(frozen=True)
class Wheel(Package):
    #: The compiled modules that importing `derev_model` loads. Packing names one that is missing.
    linked: tuple[str, ...] = ()


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "MPL-2.0 and, for Python, PSF-2.0",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
#: Later versions are a third larger, which costs memory in every browser. This is the first that
#: tells engine/graphs.js the types of a graph's inputs.
ONNX_RUNTIME = Package(
    "onnxruntime-web",
    "1.22.0",
    "MIT",
    "e293551f9d36d003e293d0f2937fee7b3dfdcef76d71d1449b55e2d4157c7aea",
)

#: What `derev_model` imports, with all that those import. A new one is pure Python or has a wheel
#: for PLATFORM, and needs only a line here.
WHEELS = (
    Wheel(
        "numpy",
        "2.6.0",
        "BSD-3-Clause",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        linked=("numpy._core._multiarray_umath", "numpy.linalg._umath_linalg"),
    ),
    Wheel(
        "pydantic",
        "2.14.4",
        "MIT",
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    Wheel(
        "pydantic-core",
        "2.50.5",
        "MIT",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
        linked=("pydantic_core._pydantic_core",),
    ),
    Wheel(
        "py3langid",
        "0.4.0",
        "BSD-3-Clause",
        "c25bd038147951ba3a89efe9ec12cc7d2116cb6f311ff8af84ade398a8bc0616",
    ),
    Wheel(
        "annotated-types",
        "0.9.0",
        "MIT",
        "aaec44242fa1ca64010f6ee8b9f5c19108ad9d0ffed1bdf51a6676c639261ed0",
    ),
    Wheel(
        "typing-extensions",
        "4.16.0",
        "PSF-2.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    Wheel(
        "typing-inspection",
        "0.4.5",
        "MIT",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
)
