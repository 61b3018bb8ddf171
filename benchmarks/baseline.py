"""The page that a competent user would otherwise write: scikit-learn and `st.plotly_chart`, final result only.

It takes the data of cases.py and mlscope's grid. `?page=` picks the method, and `?seed=` sets the seed's first value.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from PIL import Image
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlscope.engine.classification.studies.plane import COLUMNS, ROWS
from mlscope.engine.data.samples import load_sample

CLASSIFIERS = {
    "perceptron": Perceptron,
    "logistic": LogisticRegression,
    "svm": SVC,
    "knn": KNeighborsClassifier,
    "naive_bayes": GaussianNB,
    "tree": DecisionTreeClassifier,
    "forest": RandomForestClassifier,
    "boosting": HistGradientBoostingClassifier,
    "network": lambda: MLPClassifier((16, 16), learning_rate_init=0.03),
}


def numbers(sample: str, size: int) -> np.ndarray:
    return load_sample(sample, size, seed=seed).frame.select_dtypes("number").to_numpy()


def scatter(points: np.ndarray, colours: np.ndarray | None = None) -> go.Scatter:
    return go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker={"color": colours})


def boundary(model_name: str) -> list:
    table = load_sample("moons", 300, seed=seed)
    points, labels = numbers("moons", 300), table.frame[table.target].cat.codes.to_numpy()
    train, test, train_labels, test_labels = train_test_split(points, labels, random_state=seed)
    model = CLASSIFIERS[model_name]().fit(train, train_labels)
    st.metric("Held-out accuracy", f"{model.score(test, test_labels):.1%}")
    x, y = (np.linspace(side.min(), side.max(), count) for side, count in zip(points.T, (COLUMNS, ROWS), strict=True))
    grid = np.dstack(np.meshgrid(x, y)).reshape(-1, 2)
    field = model.predict_proba(grid)[:, 1] if hasattr(model, "predict_proba") else model.decision_function(grid)
    return [go.Heatmap(x=x, y=y, z=field.reshape(ROWS, COLUMNS), zsmooth="fast"), scatter(points, labels)]


def kmeans() -> list:
    points = numbers("blobs", 300)
    model = KMeans(3, random_state=seed).fit(points)
    return [scatter(points, model.labels_), scatter(model.cluster_centers_)]


def photo() -> None:
    file = st.file_uploader("Photo")
    pixels = np.asarray(Image.open(file).convert("RGB")) if file else load_sample("china").pixels
    model = KMeans(8, random_state=seed).fit(pixels.reshape(-1, 3).astype(np.float32))
    repainted = model.cluster_centers_.astype(np.uint8)[model.labels_].reshape(pixels.shape)
    st.image(repainted, caption=f"seed {seed} {file.name if file else ''}")


def pca() -> list:
    return [scatter(PCA(2).fit_transform(StandardScaler().fit_transform(numbers("swiss_roll", 1000))))]


def fit() -> list:
    points = numbers("sine", 30)
    train, test = train_test_split(points, test_size=0.2, random_state=seed)
    model = make_pipeline(PolynomialFeatures(3), LinearRegression()).fit(train[:, :1], train[:, 1])
    st.metric("Held-out R²", f"{model.score(test[:, :1], test[:, 1]):.3f}")
    x = np.linspace(-1, 1, 200)
    return [scatter(points), go.Scatter(x=x, y=model.predict(x[:, None]))]


page = st.query_params.get("page", "logistic")
seed = st.number_input("Seed", value=int(st.query_params.get("seed", 0)))
if page == "photo":
    photo()
else:
    traces = boundary(page) if page in CLASSIFIERS else {"kmeans": kmeans, "pca": pca, "fit": fit}[page]()
    st.plotly_chart(go.Figure(traces, {"title": f"seed {seed} "}))
