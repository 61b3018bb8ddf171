"""How each picture of a repainted photo explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
STEPS = Guide(
    "k-means on a photo",
    "It clusters the pixels by colour, and repaints each with its centroid (mean colour).",
    reading=[
        Pointer("photo", "The original is left of the handle. To its right, the photo has only k colours.", -1),
        Pointer("cloud/data", "Each pixel is one example, and its three colour values are its features.", 0),
        Pointer(["cloud/centres", "cloud/trails"], "Each large dot is a centroid. It moves to its pixels' mean.", -1),
        Pointer("palette", "The centroids are the new palette. Click one to see which pixels it paints.", -1),
    ],
    experiments=[
        Experiment("Use two colours", {"k": 2},
                   "Only light and dark are left, but each pixel needs just one bit: the photo is 24 times smaller."),
        Experiment("Shuffle the pixels", {"shuffle": True},
                   "The objects are gone, yet the palette is the same. k-means sees colours, not where they are."),
        Experiment("Add position as a feature", {"position": 2},
                   "Pixels must now be near each other as well as alike, so the clusters become regions of the photo."),
    ],
    controls=["k", "position"],
)

SWEEP = Guide(
    "Compression with k-means",
    "Fewer colours make a smaller file, at the price of a less faithful photo.",
    reading=[
        Pointer("photo", "The original is left of the handle. To its right, the photo has only k colours."),
        Pointer("psnr", "The peak signal-to-noise ratio rises by 3 dB each time the mean squared error is halved."),
        Pointer("ssim", "Structural similarity compares small patches of the two pictures. A perfect copy scores 1."),
    ],
    experiments=[
        Experiment("Use two colours", {"k": 2}, "The photo is 24 times smaller, and little more than a silhouette."),
        Experiment("Use 16 colours", {"k": 16}, "Busy parts look right already, but the smooth sky breaks into bands."),
        Experiment("Use 64 colours", {"k": 64}, "It is close to the original, and still 4 times smaller."),
    ],
    controls=["k"],
)

SLIC = Guide(
    "Superpixels (SLIC)",
    "It runs k-means on colour and position, to cut a photo into small connected regions.",
    reading=[
        Pointer("photo", "k-means groups pixels by colour, so one cluster can be scattered all over the photo."),
        Pointer("slic", "SLIC lets a pixel join only a nearby centroid, so every cluster is one small region."),
    ],
    experiments=[
        Experiment("Draw the borders", {"outlines": True},
                   "The borders of k-means run through every texture, while SLIC's enclose whole patches."),
        Experiment("Give k-means the position", {"position": 3},
                   "Its clusters gather into regions, and the number of separate pieces falls sharply."),
        Experiment("Make SLIC ignore colour", {"compactness": 100, "outlines": True},
                   "Position now outweighs colour, so the regions become almost a grid of squares."),
    ],
    controls=["regions", "position", "outlines"],
)
