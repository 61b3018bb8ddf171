"""How each way of clustering points explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
_MOONS = {"sample": "moons", "k": 2}
# These pictures follow any method, but what their experiments say to notice is true of k-means.
_PROFILE, _THREE = ({"method": "kmeans", "show": show} for show in ("profiles", "three"))

KMEANS = Guide(
    "k-means clustering",
    "It sorts unlabelled examples into k clusters, each around a centroid (its mean).",
    reading=[
        Pointer("points/data", "Each dot is one example. It has features, but no label.", 0),
        Pointer("points/centres", "Each numbered disc is a centroid: the centre of one cluster.", -1),
        Pointer(["points/spokes", "points/data"], "Assign: every point joins its nearest centroid.", -1),
        Pointer(["points/trails", "points/centres"], "Move: every centroid goes to the middle of its points.", -1),
        Pointer("inertia", "Inertia adds up how far the points are from their centroids. Neither step raises it.", -1),
    ],
    experiments=[
        Experiment("Ask for too many clusters", {"k": 6},
                   "Inertia is lower, but real groups are cut apart. k-means always finds as many clusters as you "
                   "ask for."),
        Experiment("Start badly", {"sample": "four_corners", "start": "hand", "centres": (0, 0, 0, 1)},
                   "It converges at an inertia of 16, though a left and a right cluster would give 1: a local "
                   "minimum."),
        Experiment("Give it curved clusters", _MOONS,
                   "The border between two centroids is always straight, so it cuts through both moons."),
    ],
    controls=["k", "start"],
)

MIXTURE = Guide(
    "Gaussian mixture",
    "It fits k Gaussians, and gives each point a probability of belonging to each.",
    reading=[
        Pointer(["points/outer", "points/inner"], "Each Gaussian has rings at 1 and 2 standard deviations."),
        Pointer("points/data", "Expectation (E): the Gaussians share each point, which mixes their colours.", 1),
        Pointer(["points/centres", "points/outer"], "Maximisation (M): each Gaussian is refitted to its share.", -1),
        Pointer("likelihood", "The log-likelihood says how well the mixture fits the data. EM never lowers it.", -1),
        Pointer("kmeans", "k-means, on the same points, gives each of them wholly to one cluster."),
    ],
    experiments=[
        Experiment("Stretch the clusters", {"sample": "stretched"},
                   "The ellipses tilt to follow the clusters, and match the true groups better than k-means does."),
        Experiment("Allow only circles", {"sample": "stretched", "covariance": "spherical"},
                   "Round Gaussians cannot follow stretched clusters, so they match the true groups no better than "
                   "k-means."),
        Experiment("Give it curved clusters", _MOONS,
                   "A moon is not a Gaussian, so the mixture cuts across the moons, as k-means does."),
    ],
    controls=["k", "covariance"],
)

DBSCAN = Guide(
    "DBSCAN",
    "It grows clusters of any shape through dense regions, and calls isolated points noise.",
    reading=[
        Pointer("points/unreached", "A solid dot is a core point: it has at least min points within the radius ε.", 1),
        Pointer("points/data", "A cluster spreads from one core point to the next. Crosses are noise.", -1),
        Pointer("radius", "The curve is the radius that each point needs to be a core point. Try ε at its bend."),
        Pointer("kmeans", "k-means, on the same points, has no noise, and its borders are straight."),
    ],
    experiments=[
        Experiment("Give it curved clusters", {"sample": "moons"},
                   "DBSCAN follows each moon from end to end, while k-means cuts through both."),
        Experiment("Shrink the radius", {"sample": "moons", "radius": 0.07},
                   "Few points have enough neighbours, so the moons break into many pieces, with noise between them."),
        Experiment("Widen the radius", {"sample": "moons", "radius": 0.5},
                   "The radius now bridges the gap, and the two moons become one cluster."),
    ],
    controls=["radius", "min_points"],
)

MERGING = Guide(
    "Hierarchical clustering",
    "It keeps merging the two closest clusters, which gives a clustering for every k.",
    reading=[
        Pointer("points/data", "Every point starts as a cluster of its own. Points of one colour have been merged."),
        Pointer("tree", "Each bracket of the dendrogram is a merge, at the distance between the two clusters."),
        Pointer(["tree/cut", "tree/level"], "Each branch that this line cuts is one cluster. Drag it up or down."),
    ],
    experiments=[
        Experiment("Cut higher", {"k": 2},
                   "Two whole clusters join, and no point changes sides: the clusterings are nested."),
        Experiment("Follow chains", _MOONS | {"linkage": "single"},
                   "Single linkage measures the nearest pair of points, so it follows each moon from end to end."),
        Experiment("Prefer compact clusters", _MOONS,
                   "Ward linkage keeps the inertia low, as k-means does, so it cuts across a moon."),
    ],
    controls=["k", "linkage"],
)

RESTARTS = Guide(
    "Restarts of k-means",
    "k-means can stop in a local minimum, so we run it from several starts and keep the lowest inertia.",
    reading=[
        Pointer("start*/centres", "Each panel is k-means on the same points, from other starting centroids.", 0),
        Pointer("start*/trails", "The trails show where the centroids went.", -1),
        Pointer("start*", "Each title gives that run's inertia. Lower is better.", -1),
    ],
    experiments=[
        Experiment("Use well-separated clusters", {"sample": "blobs"},
                   "Every start ends in almost the same clusters, so here one run would have been enough."),
        Experiment("Ask for more clusters", {"sample": "blobs", "k": 6, "start": "random"},
                   "There are many ways to cut three groups into six, and the starts end in different ones."),
        Experiment("Use only four points", {"sample": "four_corners", "k": 2, "start": "random"},
                   "Even here some starts get stuck, at an inertia of 16, while the others reach 1."),
    ],
    controls=["k", "start"],
)

PROFILES = Guide(
    "Cluster profiles",
    "The means of a cluster's features tell you what kind of example it holds.",
    reading=[
        Pointer("points", "Each colour is one cluster, and its numbered disc is its mean."),
        Pointer("profiles", "Each column describes a cluster in the data's own units. Lit cells are unusual."),
    ],
    experiments=[
        Experiment("Describe penguins", _PROFILE | {"sample": "penguins"},
                   "One cluster holds the heavy birds with long flippers. They are the Gentoos, found without any "
                   "labels."),
        Experiment("Describe wines", _PROFILE | {"sample": "wine"},
                   "With standardised features, the three clusters almost match the three cultivars."),
        Experiment("Leave the wines unscaled", _PROFILE | {"sample": "wine", "scale": False},
                   "Proline has the largest numbers, so it alone decides the clusters, and they match the cultivars "
                   "poorly."),
    ],
    controls=["k", "radius"],
)

THREE_TASKS = Guide(
    "Unsupervised learning",
    "Even without labels we can learn a density, a shorter description and clusters.",
    reading=[
        Pointer("density", "Density estimation: the stronger the shade, the likelier a new point is to fall there.", 1),
        Pointer("representation", "Dimensionality reduction: each point is replaced by its place on one line.", 2),
        Pointer("groups", "Clustering: points of one colour belong together.", 3),
    ],
    experiments=[
        Experiment("Use real penguins", _THREE | {"sample": "penguins"},
                   "The clusters largely match the species, though no species was shown to the method."),
        Experiment("Use two rings", _THREE | {"sample": "circles", "k": 2},
                   "A ring has no long direction, so one line keeps only about half of the variance."),
        Experiment("Use points with no structure", _THREE | {"sample": "uniform"},
                   "There are no real groups, yet all three tasks still give an answer."),
    ],
    controls=["k", "radius"],
)
