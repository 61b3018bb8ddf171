"""The catalogue of built-in data."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from ...errors import InputError
from ..photo import Photo
from ..table import Table
from ..wording import quoted
from . import bundled, shapes, worked

MAX_SAMPLE_SIZE = 1_000_000
TWO_CLASSES = ("two_blobs", "moons", "circles", "xor", "spirals")  # generated, in equal numbers
_CACHE_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    credit: str
    group: Literal["Real tables", "Shapes", "Curves", "Worked examples", "Photos"]
    make: Callable[..., Any]
    target: str | None = None
    size: int | None = None  # the defaults of a generated sample
    noise: float | None = None

    @property
    def kind(self) -> Literal["table", "photo"]:
        return "photo" if self.group == "Photos" else "table"

    @property
    def generated(self) -> bool:
        """Whether it takes a size, a noise level and a seed."""
        return self.size is not None


def _real(title: str, description: str, credit: str, make: Callable[[], pd.DataFrame], target: str) -> Sample:
    return Sample(title, description, credit, "Real tables", make, target)


def _shape(
    title: str, description: str, make: Callable[..., Any], size: int, noise: float, target: str | None = "class"
) -> Sample:
    return Sample(title, description, "Generated", "Shapes", make, target, size, noise)


def _curve(title: str, description: str, make: Callable[..., Any], size: int, noise: float, target: str) -> Sample:
    return Sample(title, description, "Generated", "Curves", make, target, size, noise)


def _worked(title: str, description: str, columns: worked.Columns, target: str | None = None) -> Sample:
    return Sample(title, description, "Made up for teaching", "Worked examples", lambda: columns, target)


def _photo(title: str, description: str, credit: str, pixels: Callable[[], Any]) -> Sample:
    return Sample(title, description, credit, "Photos", pixels)


_CHINA = "danielbuechele on Flickr, CC BY 2.0, via scikit-learn"

# fmt: off
SAMPLES: dict[str, Sample] = {
    "penguins": _real("Penguins", "344 Antarctic penguins of three species, with a few gaps.",
                      "Gorman, Williams and Fraser (2014), Palmer Station LTER, CC0", bundled.penguins, "species"),
    "iris": _real("Iris", "Petals and sepals of 150 flowers of three species, in centimetres.",
                  "Anderson (1935) and Fisher (1936), via scikit-learn", bundled.iris, "species"),
    "wine": _real("Wine", "13 chemical measures of 178 wines, in very different units.",
                  "Forina and others, UCI repository, via scikit-learn", bundled.wine, "cultivar"),
    "breast_cancer": _real("Breast cancer", "30 measures of cell nuclei in 569 benign or malignant tumours.",
                           "Wolberg, Street and Mangasarian, UCI repository, via scikit-learn",
                           bundled.breast_cancer, "diagnosis"),
    "diabetes": _real("Diabetes", "Ten measures of 442 patients, and how far the disease went in a year.",
                      "Efron, Hastie, Johnstone and Tibshirani (2004), via scikit-learn",
                      bundled.diabetes, "progression"),
    "digits": _real("Digits", "1,797 handwritten digits of 8 × 8 pixels.",
                    "Alpaydin and Kaynak, UCI repository, via scikit-learn", bundled.digits, "digit"),
    "tips": _real("Tips", "244 restaurant bills and the tips that one waiter got.",
                  "Bryant and Smith (1995), via Plotly", bundled.tips, "tip"),

    "blobs": _shape("Blobs", "Three round groups of equal size.", shapes.blobs, 300, 0.35),
    "two_blobs": _shape("Two blobs", "Two round groups that a line nearly separates.", shapes.two_blobs, 200, 0.5),
    "moons": _shape("Moons", "Two interlocking arcs.", shapes.moons, 300, 0.15),
    "circles": _shape("Circles", "One ring inside another.", shapes.circles, 300, 0.08),
    "xor": _shape("XOR", "The class says whether the two signs differ.", shapes.xor, 300, 0.05),
    "spirals": _shape("Spirals", "Two arms wound round each other.", shapes.spirals, 400, 0.03),
    "chequerboard": _shape("Chequerboard", "Sixteen cells of alternating class.", shapes.chequerboard, 600, 0),
    "stretched": _shape("Stretched", "Three long, thin groups side by side.", shapes.stretched, 300, 0.12),
    "unequal": _shape("Unequal", "One large, wide group and two small, tight ones.", shapes.unequal, 400, 0.12),
    "diagonal": _shape("Diagonal", "A square cut along x1 = x2: a staircase for a tree.", shapes.diagonal, 200, 0),
    "diagonal_turned": _shape("Diagonal, turned", "The same square turned by 45°.", shapes.diagonal_turned, 200, 0),
    "uniform": _shape("No structure", "Points spread evenly over a square.", shapes.uniform, 300, 0, None),
    "ellipse": _shape("Ellipse", "Two measures that rise together.", shapes.ellipse, 150, 0.35, None),
    "ring": _shape("Ring", "Uncorrelated, yet far from independent.", shapes.ring, 200, 0.06, None),
    "string": _shape("Twisted string", "A spiral: two coordinates, one freedom.", shapes.string, 400, 0, "position"),
    "swiss_roll": _shape("Swiss roll", "A sheet rolled up in 3D.", shapes.swiss_roll, 1000, 0, "position"),
    "s_curve": _shape("S-curve", "A sheet bent into an S in 3D.", shapes.s_curve, 1000, 0, "position"),

    "line": _curve("Noisy line", "y = 0.8x + 1, plus noise.", shapes.line, 40, 0.4, "y"),
    "sine": _curve("Sine", "y = sin(πx) at evenly spaced x, plus noise.", shapes.sine, 30, 0.3, "y"),
    "used_cars": _curve("Used cars", "Prices by age, distance and colour.", shapes.used_cars, 200, 0.2, "price"),
    "weather": _curve("Weather", "Temperature by daylight. What looks like noise is mostly the sky.",
                      shapes.weather, 120, 0.2, "temperature"),

    "six_points": _worked("Six points", "Two classes that the line x1 = x2 separates.", worked.SIX_POINTS, "class"),
    "six_points_lowered": _worked("Six points, lowered", "No line through the origin separates them.",
                                  worked.SIX_POINTS_LOWERED, "class"),
    "small_tree": _worked("Small tree", "Six points that two questions sort.", worked.SMALL_TREE, "class"),
    "xor_corners": _worked("XOR corners", "Four points that no line separates.", worked.XOR_CORNERS, "class"),
    "colours": _worked("Car colours", "Four colours, which have no order.", worked.COLOURS, "class"),
    "car_buyers": _worked("Car buyers", "Ten customers, to count by hand.", worked.CAR_BUYERS, "buys"),
    "four_corners": _worked("Four corners", "A rectangle on which k-means can get stuck.", worked.FOUR_CORNERS),
    "three_points": _worked("Three points", "Exactly on the line y = 2x.", worked.THREE_POINTS, "y"),
    "five_points": _worked("Five points", "Best fitted by y = 0.6x + 2.2.", worked.FIVE_POINTS, "y"),
    "cookie_bags": _worked("Cookie bags", "Five bags: their share of lemon, and their prior.", worked.COOKIE_BAGS),

    "coffee": _photo("Coffee", "A cup on a wooden table.", "Rachel Michetti, CC0, via scikit-image",
                     lambda: bundled.photo("coffee")),
    "chelsea": _photo("Cat", "Chelsea, in close shades of brown.", "Stefan van der Walt, CC0, via scikit-image",
                      lambda: bundled.photo("chelsea")),
    "astronaut": _photo("Astronaut", "Eileen Collins in an orange suit.", "NASA, public domain, via scikit-image",
                        lambda: bundled.photo("astronaut")),
    "rocket": _photo("Rocket", "A launch pad under a smooth evening sky.", "SpaceX, public domain, via scikit-image",
                     lambda: bundled.photo("rocket")),
    "china": _photo("Pagoda", "A tower above a lake.", _CHINA, bundled.china),
    "china_small": _photo("Pagoda, small", "Every fourth pixel: 160 × 107.", _CHINA, lambda: bundled.china(4)),
    "camera": _photo("Cameraman", "A photo in greys.", "Lav Varshney, CC0, via scikit-image",
                     lambda: bundled.photo("camera")),
}
# fmt: on


def load_sample(
    name: str, size: int | None = None, noise: float | None = None, seed: int = 0, prevalence: float | None = None
) -> Table | Photo:
    """A built-in table or photo. Generated ones take a size, a noise level (None for their own) and a seed.

    In a sample of TWO_CLASSES, `prevalence` is the share of rows in class B.
    """
    if name not in SAMPLES:
        raise InputError(f"There is no sample {quoted(name)}. The samples are {', '.join(SAMPLES)}.")
    sample = SAMPLES[name]
    if sample.size is None or sample.noise is None:
        return _make(name)
    size, noise = sample.size if size is None else size, sample.noise if noise is None else noise
    if not 1 <= size <= MAX_SAMPLE_SIZE:
        raise InputError(f"A sample's size must be from 1 to {MAX_SAMPLE_SIZE:,}, not {size:,}.")
    if not 0 <= noise < np.inf:
        raise InputError(f"A sample's noise must be 0 or more, not {noise}.")
    if prevalence is not None and not (name in TWO_CLASSES and 0 < prevalence < 1):
        raise InputError(f"A prevalence must be between 0 and 1, and the sample one of {', '.join(TWO_CLASSES)}.")
    return _make(name, size, noise, seed, prevalence)


def _bytes_held(data: Table | Photo) -> int:
    # Tables keep a second copy of some columns, and even an empty one has its overhead.
    return data.pixels.nbytes if isinstance(data, Photo) else 16 * data.frame.size + 50_000


@cached(LRUCache(_CACHE_BYTES, getsizeof=_bytes_held), lock=Lock())
def _make(name: str, size: int = 0, noise: float = 0, seed: int = 0, prevalence: float | None = None) -> Table | Photo:
    sample = SAMPLES[name]
    if sample.kind == "photo":
        return Photo.from_array(sample.make(), name)
    rng = np.random.default_rng(seed)
    if prevalence is not None:
        columns = shapes.thinned(rng, sample.make(rng, 2 * size, noise), size, prevalence)
    else:
        columns = sample.make(rng, size, noise) if sample.generated else sample.make()
    return Table.from_frame(
        pd.DataFrame(columns), name, sample.target, made_up=sample.group in ("Shapes", "Worked examples")
    )
