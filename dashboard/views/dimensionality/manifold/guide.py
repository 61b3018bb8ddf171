"""How the pictures of manifolds explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
ISOMAP = Guide(
    "Isomap",
    "It unrolls data that lies on a curved sheet (a manifold), by measuring distances along the sheet.",
    reading=[
        Pointer("map/data", "Each dot is one example.", 0),
        Pointer("map/links", "Each example is linked to its nearest neighbours.", 1),
        Pointer(["map/path", "map/straight"],
                "The shortest path along the links is the geodesic distance. The dashed line is the straight "
                "distance.", 2),
        Pointer("map", "Isomap lays the examples out flat, so that straight distances match the geodesic ones.", -1),
        Pointer("pca", "PCA can only turn the data and flatten it, so a rolled sheet stays rolled."),
    ],
    experiments=[
        Experiment("Link too many neighbours", {"neighbours": 60},
                   "Links jump between the layers of the roll, so the path takes a short cut and the sheet stays "
                   "curled."),
        Experiment("Link too few neighbours", {"neighbours": 2}, "The graph falls into pieces, and the map is torn."),
        Experiment("Unroll a string", {"sample": "string"},
                   "The examples have two features, but one number, the place along the string, describes each."),
    ],
    controls=["neighbours"],
)

TSNE = Guide(
    "t-SNE",
    "It draws data with many features on a flat map, so that neighbours stay neighbours.",
    reading=[
        Pointer("map/data", "Each dot is one example. The colours are for us: t-SNE never sees them.", 0),
        Pointer("map",
                "Neighbours in the data attract each other, and all others repel. Sizes of groups and gaps "
                "between them mean little.", -1),
        Pointer("loss", "The loss is the KL divergence: how much the map's neighbours differ from the data's.", -1),
        Pointer("pca", "PCA maps the same examples with a flat projection, for comparison."),
    ],
    experiments=[
        Experiment("Use a tiny perplexity", {"perplexity": 2, "rows": 500},
                   "On 500 of the digits, each heeds only about two neighbours, so the classes break into crumbs."),
        Experiment("Stop early", {"steps": 50, "rows": 500},
                   "On 500 of the digits, 50 steps leave the loss high and the groups not yet apart."),
        Experiment("Map the Swiss roll", {"sample": "swiss_roll", "rows": 500},
                   "Neighbours stay together, but the sheet is bent or torn: t-SNE does not keep long distances."),
    ],
    controls=["perplexity"],
)

ALL = Guide(
    "PCA, Isomap and t-SNE",
    "Every flat map loses something, and each method chooses something else to keep.",
    reading=[
        Pointer("pca", "PCA keeps as much variance as a flat projection can."),
        Pointer("isomap", "Isomap keeps the distances along the data."),
        Pointer("tsne", "t-SNE keeps each example's nearest neighbours."),
    ],
    experiments=[
        Experiment("Map 500 digits", {"sample": "digits", "rows": 500},
                   "t-SNE separates the classes best, and has the highest trustworthiness."),
        Experiment("Map an S-curve", {"sample": "s_curve", "rows": 500},
                   "Isomap flattens the S into a sheet, while PCA shows it from the side."),
        Experiment("Give Isomap short cuts", {"neighbours": 100, "rows": 500},
                   "With 100 neighbours the links cross the roll, and Isomap's map stays curled like PCA's."),
    ],
    controls=["neighbours", "perplexity"],
)

ANGLES = Guide(
    "Intrinsic dimension",
    "Pictures with many pixels can have only a few causes, and manifold learning recovers them.",
    reading=[
        Pointer("angles", "Two angles, the turn and the tilt, decide every picture of the duck."),
        Pointer("duck", "A learner sees only the pixels. Each pixel is one feature."),
        Pointer("map/turns", "Along each of these lines only the turn changes."),
        Pointer("map/tilts",
                "Along each of these only the tilt changes. Isomap found this grid without being told any angle."),
    ],
    experiments=[
        Experiment("Turn the duck", {"turn": 45}, "The tour now starts at the other side of Isomap's map."),
        Experiment("Tilt the duck", {"tilt": -30}, "The start moves along the map's other direction, to its edge."),
        Experiment("Start in the middle", {"turn": 0, "tilt": 0},
                   "The middle of the two angles is also near the middle of the map."),
    ],
    controls=["turn", "tilt"],
)

BLEND = Guide(
    "Interpolation on a manifold",
    "The straight line between two real pictures leaves the manifold.",
    reading=[
        Pointer(["map/manifold", "map/ducks"], "Every picture of the turning duck lies on this curve, the manifold."),
        Pointer(["map/ways", "turned"], "Rotation follows the curve, so every picture on the way is a duck."),
        Pointer(["map/ways", "faded"],
                "A cross-fade averages the pixels. It takes the straight line, and shows two ghosts."),
        Pointer("misses", "This is the distance from each picture to the nearest real one.", -1),
    ],
    experiments=[
        Experiment("Take two close pictures", {"gap": 10},
                   "The cross-fade is nearly a duck: over a short way, a manifold is almost flat."),
        Experiment("Take a quarter turn", {"gap": 90},
                   "The straight line leaves the curve, and the cross-fade has two heads."),
        Experiment("Look from below", {"tilt": -30},
                   "The curve has another shape, and the straight line still leaves it."),
    ],
    controls=["gap"],
)
