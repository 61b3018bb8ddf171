"""A right answer to each exercise, as a student might write it. Tests make wrong ones by editing their text."""

import numpy as np


def descent_step(gradient, x, learning_rate):
    return x - learning_rate * gradient(x)


def momentum_step(gradient, x, velocity, learning_rate, beta):
    new = beta * velocity + gradient(x)
    return x - learning_rate * new, new


def adam_step(gradient, x, m, s, t, learning_rate):
    g = gradient(x)
    m = 0.9 * m + 0.1 * g
    s = 0.999 * s + 0.001 * g * g
    m_hat, s_hat = m / (1 - 0.9**t), s / (1 - 0.999**t)
    return x - learning_rate * m_hat / (np.sqrt(s_hat) + 1e-8), m, s


def line_gradient(x, y, a, b):
    residuals = y - (a * x + b)
    slopes = [-2 * np.mean(residuals * x), -2 * np.mean(residuals)]
    return slopes


def softmax(logits):
    powers = np.exp(logits - logits.max())
    return powers / powers.sum()


def logistic_gradient(points, labels, weights, bias):
    z = points @ weights + bias
    p = 1 / (1 + np.exp(-z))
    errors = p - labels
    return np.mean(points * errors[:, None], axis=0), np.mean(errors)


def knn_predict(points, labels, queries, k):
    answers = []
    for query in queries:
        distances = ((points - query) ** 2).sum(axis=1)
        votes = np.bincount(labels[np.argsort(distances)[:k]])
        answers.append(votes.argmax())
    return answers


def best_split(points, labels):
    def gini(side):
        shares = np.unique(side, return_counts=True)[1] / len(side)
        return 1 - sum(shares**2)

    options = []
    for feature in range(points.shape[1]):
        for threshold in np.unique(points[:, feature]):
            left = points[:, feature] <= threshold
            if left.any() and not left.all():
                cost = left.sum() * gini(labels[left]) + (~left).sum() * gini(labels[~left])
                options.append((cost, feature, threshold))
    return min(options)[1:]


def kmeans_step(points, centres):
    labels = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    return np.array([points[labels == j].mean(axis=0) for j in range(len(centres))])


def pca(points, count):
    centred = points - points.mean(axis=0)
    values, vectors = np.linalg.eig(centred.T @ centred)
    return vectors.T[np.argsort(-values)][:count]


def k_folds(count, k):
    tests = np.array_split(np.arange(count), k)
    return [(np.setdiff1d(np.arange(count), test), test) for test in tests]
