"""How each of the six pictures about features explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
GUIDES = {
    "lift": Guide(
        "Feature map",
        "A new feature, computed from the old ones, can let a linear classifier separate what it could not.",
        reading=[
            Pointer("flat", "On the two raw features, logistic regression can only draw a straight line.", 0),
            Pointer(["space/data", "space/above"], "Each example rises by the value of its new feature.", -1),
            Pointer("space/boundary", "In three dimensions the same linear model is a flat plane.", -1),
            Pointer("flat", "Seen from above, the place where that plane cuts the surface can be a curve.", -1),
        ],
        experiments=[
            Experiment("Choose a poor feature", {"feature": "product"},
                       "The product x₁x₂ lifts both rings alike, so no plane separates them."),
            Experiment("Solve XOR", {"sample": "xor_corners", "feature": "product"},
                       "Here the product is just right: its sign gives the class, and all 4 are right."),
            Experiment("Square one feature only", {"feature": "x1_squared"},
                       "The boundary is a band and not a ring, so it is better than a line but still makes mistakes."),
        ],
        controls=["feature"],
    ),
    "learned": Guide(
        "Feature learning",
        "A hidden layer learns the features that would otherwise have to be made by hand.",
        reading=[
            Pointer("raw", "On the raw features, a linear classifier draws a straight line.", -1),
            Pointer("made", "With one hand-made feature, the same classifier can draw a curve.", -1),
            Pointer("learned", "Here each dashed line is a hidden unit: a feature that the network learned.", -1),
            Pointer("learned_space", "Among the learned features, the boundary is flat again.", -1),
        ],
        experiments=[
            Experiment("Allow one hidden unit", {"units": 1},
                       "One unit gives one straight line, which cannot separate XOR."),
            Experiment("Change the data, not the feature", {"sample": "circles", "feature": "product"},
                       "The hand-made product is useless for rings, but the network learns new features by itself."),
            Experiment("Try 20 random starts", {"sample": "xor_corners", "units": 2, "retry": True},
                       "Two units are enough for XOR, yet only some starts find the solution."),
        ],
        controls=["units", "feature"],
    ),
    "encoding": Guide(
        "One-hot encoding",
        "It turns a category into numbers without inventing an order among its values.",
        reading=[
            Pointer("table", "Each label can be written as one integer code, or as a row with a single 1.", -1),
            Pointer("codes", "With integer codes there is one weight, so the probability can only rise or fall.", -1),
            Pointer("one_hot", "With one-hot columns each label has its own weight, and its own probability.", -1),
            Pointer("space", "One-hot encoding puts every pair of labels equally far apart.", -1),
        ],
        experiments=[
            Experiment("Pick a lucky order", {"order": "black,blue,green,red"},
                       "The codes now get all 4 right, but only because this order happens to match the classes."),
            Experiment("Put one class in the middle", {"order": "black,green,red,blue"},
                       "No threshold on the codes gets all 4 right. One-hot encoding still does."),
            Experiment("Use real data", {"sample": "penguins", "column": "island"},
                       "The islands have no natural order, and one-hot encoding needs none."),
        ],
        controls=["order"],
    ),
    "kinds": Guide(
        "Kinds of feature",
        "Numbers, categories and text each need their own preparation before a model can use them.",
        reading=[
            Pointer("columns", "Each line is one column of the table, with the kind that it is taken as."),
            Pointer("values", "These bars count the examples at each of its values, coloured by class."),
            Pointer("needs", "Different models need different things done to the same kind of feature."),
        ],
        experiments=[
            Experiment("Treat a number as a category", {"as_category": "body_mass_g"},
                       "One column becomes dozens of one-hot columns, and the order of the masses is lost."),
            Experiment("Look at pixels", {"sample": "digits"},
                       "Most pixels are whole numbers. A few never change, so they say nothing about the class."),
            Experiment("Look at categories", {"sample": "car_buyers"},
                       "No column is a measurement, so a linear model needs every one of them encoded."),
        ],
        controls=["as_category"],
    ),
    "example": Guide(
        "Dataset, example and feature",
        "A dataset is a table: each row is an example, and each column is a feature or the label.",
        reading=[
            Pointer("table", "The marked row is one example. The last column is its label."),
            Pointer("example", "These are its features. To a model, even a picture is a list of numbers.", -1),
            Pointer("cloud", "Its features place it as one point. Similar examples lie close together."),
        ],
        experiments=[
            Experiment("Look at another digit", {"row": 2},
                       "The 64 features are the same pixels. Only their values, and the label, have changed."),
            Experiment("Look at a penguin", {"sample": "penguins"},
                       "Here the features are a few measurements, each with its own unit."),
            Experiment("Use only two features", {"sample": "moons"},
                       "With two features, an example's values are simply its coordinates in the plot."),
        ],
        controls=["row"],
    ),
    "task": Guide(
        "Regression and classification",
        "Regression predicts a number; classification predicts a class.",
        reading=[
            Pointer(["number/data", "number/fit"], "In regression the curve predicts the target's value.", -1),
            Pointer("number/cut", "This cut turns the number into two classes: above it and below it."),
            Pointer("kind", "In classification the curve is the probability of being above the cut.", -1),
        ],
        experiments=[
            Experiment("Raise the cut", {"cut": 20_000},
                       "The classes change, and so does the probability curve. The regression stays as it was."),
            Experiment("Add noise", {"noise": 0.5},
                       "Both tasks get harder: the mean absolute error rises and the accuracy falls."),
            Experiment("Use real data", {"sample": "penguins", "target": "body_mass_g", "column": "flipper_length_mm"},
                       "Flipper length predicts both how heavy a penguin is and whether it is among the heavier."),
        ],
        controls=["column"],
    ),
}
