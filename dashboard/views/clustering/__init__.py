"""Views of the clustering page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {"image": "Photo", "points": "Points", "choose": "Choose k"}
