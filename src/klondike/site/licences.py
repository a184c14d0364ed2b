"""The licences of all that the site carries."""

import json
from importlib.metadata import distribution

from klondike.site import downloads

_STANDARD_TEXTS = ("MPL-2.0", "Python-2.0.1", "MIT", "BSD-3-Clause", "Zlib", "bzip2-1.0.6")
_NOTICE = """\
This site is klondike, run by the software below. Their licences follow.

Pyodide {pyodide}: Mozilla Public License 2.0, copyright the Pyodide contributors and Mozilla.
  Its source is at https://github.com/pyodide/pyodide under the tag {pyodide}. It is unchanged,
  except that its library is turned into bytecode and parts are left out. It contains:
  - CPython 3.14: Python Software Foundation License, copyright Python Software Foundation.
    The notices of what CPython incorporates are at https://docs.python.org/3.14/license.html
  - Emscripten and musl: MIT, copyright their authors
  - libffi: MIT, copyright Anthony Green, Red Hat, Inc and others
  - SQLite: public domain
  - zlib: Zlib, copyright Jean-loup Gailly and Mark Adler
  - bzip2: bzip2 licence, copyright Julian Seward
  - liblzma: public domain
  - Zstandard: BSD 3-Clause, copyright Meta Platforms, Inc. and affiliates
NumPy {numpy}: BSD 3-Clause, copyright the NumPy developers.
"""


def licences() -> bytes:
    ours = distribution("klondike-solitaire")
    texts = {"klondike": ours.read_text("licenses/LICENSE") or ours.metadata["License-Expression"]}
    standard = downloads.npm_files(downloads.LICENCE_TEXTS)
    for name in _STANDARD_TEXTS:
        texts[name] = json.loads(standard[f"licenses/{name}.json"])["licenseText"]
    for path, content in downloads.wheel_files(downloads.NUMPY).items():
        if name := path.partition(".dist-info/licenses/")[2]:
            texts[f"NumPy: {name}"] = content.decode()
    notice = _NOTICE.format(pyodide=downloads.PYODIDE.version, numpy=downloads.NUMPY.version)
    sections = (f"\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n" for title, text in texts.items())
    # The mark tells a browser the encoding, which a host may not.
    return "".join([notice, *sections]).encode("utf-8-sig")
