import base64
import json
import re
import struct
import zlib

import numpy as np
import pytest


class Recorded:
    """A recorded page, read without any of the code that wrote it."""

    def __init__(self, content):
        self.html = content.decode()
        self.setup = json.loads(re.search(r'id="setup">(.*?)</script>', self.html)[1])
        found = re.findall(r'mlscopePieces\["(\w{12})"\]="(.*?)"', self.html)
        self.pieces = {name: zlib.decompress(base64.b64decode(text), -15) for name, text in found}

    def run(self, name):
        """A piece's message, and its arrays."""
        contents, rest = self.split(self.pieces[name])
        arrays = {key: array for need in contents["needs"] for key, array in self.run(need)[1].items()}
        for key, kind, shape, length, back in contents["arrays"]:
            planes, rest = np.frombuffer(rest[:length], np.uint8), rest[length:]
            if back:
                planes = planes.reshape(-1, back).cumsum(axis=0, dtype=np.uint8)
            arrays[key] = np.frombuffer(planes.reshape(np.dtype(kind).itemsize, -1).T.tobytes(), kind).reshape(shape)
        return rest and self.split(rest)[0], arrays

    @staticmethod
    def split(content):
        end = 4 + struct.unpack("<I", content[:4])[0]
        return json.loads(content[4:end]), content[end:]


@pytest.fixture
def recorded():
    return Recorded
