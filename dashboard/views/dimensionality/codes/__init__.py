"""Learned codes: a variational autoencoder, and the three ways in which a code can be simple."""

from collections.abc import Iterator

from ....scene import Scene
from ...view import View
from .autoencoder import latent_map
from .kinds import three_codes
from .settings import Settings
from .unmixing import unmixing


def build(s: Settings) -> Scene | Iterator[Scene]:
    return {"vae": latent_map, "kinds": three_codes, "ica": unmixing}[s.show](s)


VIEW = View("A network learns to draw any digit from two numbers; a code can be simple in three ways.", Settings, build)
