"""Made-up tables with the columns, and roughly the values, of those that introductory courses hand out."""

import numpy as np
import pandas as pd


class Maker:
    def __init__(self, rows, seed=0):
        self.rows, self.rng, self.count = rows, np.random.default_rng(seed), np.arange(rows)

    def pick(self, values, shares=None):
        values = values.split() if isinstance(values, str) else list(values)
        return self.rng.choice(values, self.rows, p=shares and np.divide(shares, sum(shares)))

    def real(self, mean=0, spread=1, digits=2):
        return self.rng.normal(mean, spread, self.rows).round(digits)

    def whole(self, low, high):
        return self.rng.integers(low, high + 1, self.rows)

    def flag(self, share=0.5):
        return (self.rng.random(self.rows) < share).astype(int)

    def tags(self, stem, different=None):
        return [f"{stem} {each}" for each in (self.whole(1, different) if different else self.count)]

    def gaps(self, values, share):
        return pd.Series(values).mask(self.flag(share) == 1)

    def reals(self, names):
        return {name: self.real(10, 3) for name in names.split()}


def titanic(m):
    return {
        "PassengerId": m.count + 1, "Survived": m.flag(0.38), "Pclass": m.whole(1, 3), "Name": m.tags("Mr"),
        "Sex": m.pick("male female"), "Age": m.gaps(m.whole(1, 70), 0.2), "SibSp": m.pick(range(4), [70, 22, 5, 3]),
        "Parch": m.pick(range(3), [76, 14, 10]), "Ticket": m.tags("PC", 1500), "Fare": m.real(32, 9),
        "Cabin": m.gaps(m.tags("C", 300), 0.77), "Embarked": m.pick("S C Q"),
    }  # fmt: skip


def titanic_counts(m):
    return {"Class": m.pick("1st 2nd 3rd Crew"), "Sex": m.pick("M F"), "Age": m.pick("Child Adult"),
            "Survived": m.pick("No Yes")}  # fmt: skip


def auto(m):
    return {
        "mpg": m.real(23, 7, 1), "cylinders": m.pick([3, 4, 5, 6, 8], [4, 200, 3, 83, 103]),
        "displacement": m.whole(70, 450), "horsepower": m.whole(46, 230), "weight": m.whole(1600, 5100),
        "acceleration": m.real(15, 3, 1), "year": np.sort(m.whole(70, 82)), "origin": m.pick([1, 2, 3], [6, 2, 2]),
        "name": m.tags("car", 700),
    }  # fmt: skip


def mushrooms(m):
    odour = m.whole(0, 8)
    looks = {f"part{each}": m.pick("a b c d"[: 3 + 2 * (each % 3)]) for each in range(18)}
    return {"poisonous": np.where((odour > 3) ^ m.flag(0.02), "p", "e"), "odor": np.array(list("alncyfmps"))[odour],
            **looks, "veil": "p", "habitat": m.pick("g l m p u w d")}  # fmt: skip


def mnist(m, ink=255):
    use = np.sin(np.linspace(0, np.pi, 196)) ** 6 * 0.6 + 0.002
    pixels = {f"column_{place + 2}": m.flag(share) * m.whole(1, ink) for place, share in enumerate(use)}
    return {"column_1": m.whole(0, 9), **pixels}


def mnist_in_black_and_white(m):
    return mnist(m, ink=1)


def signs(m):
    return {"label": m.whole(0, 23), **{f"pixel{each}": m.whole(0, 255) for each in range(16)}}


def salaries(m):
    return {"Position": m.tags("Job"), "Level": m.count + 1, "Salary": 45_000 + 900 * m.count**3}


def tennis(m):
    return {"Day": [f"D{each + 1}" for each in m.count], "Outlook": m.pick("Sunny Overcast Rain"),
            "Humidity": m.pick("High Normal"), "Wind": m.pick("Weak Strong"), "Play": m.pick("Yes No")}  # fmt: skip


def mall(m):
    return {"CustomerID": m.count + 1, "Genre": m.pick("Male Female"), "Age": m.whole(18, 70),
            "Annual Income (k$)": np.sort(m.whole(15, 137)), "Spending Score (1-100)": m.whole(1, 99)}  # fmt: skip


def boston(m):
    return {**m.reals("CRIM ZN INDUS"), "CHAS": m.flag(0.07), **m.reals("NOX RM AGE DIS"),
            "RAD": m.pick([1, 2, 3, 4, 5, 6, 7, 8, 24]), **m.reals("TAX PTRATIO LSTAT MEDV")}  # fmt: skip


def heart(m):
    return {"age": m.whole(29, 77), "sex": m.flag(), "cp": m.whole(0, 3), "chol": m.whole(126, 400), "fbs": m.flag(),
            "oldpeak": m.real(1, 1, 1), "thal": m.whole(0, 3), "condition": m.flag()}  # fmt: skip


def pima(m):
    return {"Pregnancies": m.rng.poisson(3, m.rows), "Glucose": m.whole(50, 199), **m.reals("BMI Pedigree"),
            "Age": m.whole(21, 81), "Outcome": m.flag(0.35)}  # fmt: skip


def insurance(m):
    return {"age": m.whole(18, 64), "sex": m.pick("male female"), "bmi": m.real(30, 6), "children": m.whole(0, 5),
            "smoker": m.pick("yes no"), "region": m.pick("ne nw se sw"), "charges": m.real(13e3, 4e3)}  # fmt: skip


def adverts(m):
    return {"User ID": 15_600_000 + m.rng.permutation(90_000)[: m.rows], "Gender": m.pick("Male Female"),
            "Age": m.whole(18, 60), "EstimatedSalary": 1000 * m.whole(15, 150), "Purchased": m.flag(0.36)}  # fmt: skip


def red_wine(m):
    return {**m.reals("acidity sugar density alcohol"), "quality": m.pick(range(3, 9), [10, 53, 681, 638, 199, 18])}


def cultivars(m):
    kind = np.sort(m.whole(1, 3))
    return {"Wine": kind, "Alcohol": m.real(13), "Flavanoids": m.real(0, 0.4) - kind, "Proline": m.whole(278, 1680)}


def diamonds(m):
    return {"carat": m.real(1, 0.2), "cut": m.pick("Fair Good Ideal"), "price": m.whole(326, 18e3), **m.reals("x y z")}


def houses(m):
    return {"price": m.whole(1e5, 9e5), "area": m.whole(1650, 9000), "bedrooms": m.whole(1, 5),
            "mainroad": m.pick("yes no"), "furnishing": m.pick("full semi none")}  # fmt: skip


def fraud(m):
    return {"Time": np.sort(m.whole(0, 170_000)), **m.reals("V1 V2 V3 Amount"), "Fraud": m.count % 4000 == 7}


def stroke(m):
    return {"gender": m.pick("M F"), "hypertension": m.flag(0.1), **m.reals("glucose bmi"), "stroke": m.flag(0.04)}


def cars(m):
    return {"model": m.tags("car"), **m.reals("mpg disp wt"), "am": m.count % 2,
            "carb": [8, 6, *(m.count[2:] % 4 + 1)]}  # fmt: skip


def arrests(m):
    return {"State": m.tags("State"), "Murder": m.real(8, 3), "Assault": m.whole(45, 337), "Rape": m.real(21, 5)}


def questionnaire(m):
    return {f"Q{each}": m.whole(1, 5) for each in range(1, 11)}


def votes(m):
    party = m.flag(0.4)
    cast = {f"bill{each}": np.where(party ^ m.flag(0.04 + 0.03 * each), "y", "n") for each in range(16)}
    return {"party": np.where(party, "republican", "democrat"), **cast}


def tumours(m):
    bad = m.flag(0.35)
    marks = {f"mark{each}": np.where(bad, m.whole(1, 10), 1 + m.flag(0.15) * m.whole(1, 3)) for each in range(9)}
    return {**marks, "Class": 2 + 2 * bad}


def gapminder(m):
    land = m.count // 12
    return {"country": [f"land {each}" for each in land], "year": 1952 + 5 * (m.count % 12), "pop": m.whole(1e5, 1e8),
            "continent": np.array(list("ABCDE"))[land % 5], **m.reals("lifeExp gdpPercap")}  # fmt: skip


def chicks(m):
    chick = m.count // 12
    return {"weight": m.whole(40, 300), "Time": 2 * (m.count % 12), "Chick": chick + 1, "Diet": chick // 13 + 1}


def credit(m):
    return {"failed": m.pick("No Yes", [97, 3]), "student": m.pick("No Yes"), **m.reals("balance income")}


def abalone(m):
    return {"Sex": m.pick("M F I"), **m.reals("Length Diameter Weight"), "Rings": m.rng.poisson(10, m.rows)}
