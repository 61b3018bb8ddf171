"""The principal components, found again in a notebook."""

from .....engine.dimensionality.studies.pca import PcaFit
from ...ipynb import Cell, Code, Words, comparison, data_cells, preparation

_SCREE = """
ratios = pca.explained_variance_ratio_
scores = pd.DataFrame(pca.transform(points)).rename(columns=lambda place: f"PC{place + 1}")
go.Figure(go.Bar(x=scores.columns, y=ratios)).update_layout(yaxis_title="share of the variance")
"""
_SCORES = """
figure = go.Figure(go.Scatter(x=scores["PC1"], y=scores["PC2"], mode="markers"))
figure.update_layout(xaxis_title="PC1", yaxis_title="PC2", yaxis_scaleanchor="x")
"""


def cells(fit: PcaFit) -> list[Cell]:
    ratios, data = fit.axes.ratios, fit.data
    points = (
        "StandardScaler().fit_transform(prepare.fit_transform(table))" if fit.scale else "prepare.fit_transform(table)"
    )
    finding = f"points = {points}\npca = PCA({len(ratios)}, random_state=0).fit(points)"
    imports = ["sklearn.decomposition.PCA", *["sklearn.preprocessing.StandardScaler"] * fit.scale]
    shares = {f"PC{place + 1} share": (f"ratios[{place}]", ratio) for place, ratio in enumerate(ratios[:3])}
    return [
        Words("# Principal component analysis\n\nThis repeats mlscope's PCA with scikit-learn."),
        *data_cells(data.encoder.table, data.columns, fit.notes),
        *preparation(False),
        Words("## The components\n\nA component's sign is arbitrary, so a picture may be mirrored."),
        Code(finding + _SCREE, imports),
        Code(_SCORES),
        *comparison(shares),
    ]
