"""How the activation functions and softmax explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
FUNCTIONS = Guide(
    "Activation functions",
    "They bend a unit's weighted sum, which lets a neural network learn more than a straight line.",
    reading=[
        Pointer("outputs/curves", "Each curve turns the weighted sum z of a unit's inputs into its output."),
        Pointer(["outputs/input", "outputs/here"], "The dots are the four outputs for this z. Drag the handle."),
        Pointer("slopes", "Backpropagation multiplies the gradient by this slope. Where it is 0, nothing is learned."),
        Pointer("values", "The table gives the output and the slope of each function at this z."),
    ],
    experiments=[
        Experiment("Make the input large", {"input": 5},
                   "Sigmoid and tanh saturate: their slopes are 0.00665 and 0.00018, so the gradient vanishes. "
                   "ReLU's is 1."),
        Experiment("Make the input negative", {"input": -2},
                   "ReLU's output and slope are both 0. A unit whose input stays negative stops learning."),
        Experiment("Go to zero", {"input": 0},
                   "Sigmoid and tanh are steepest here, yet the sigmoid's slope is only 0.25, against 1 for tanh."),
    ],
    controls=["input"],
)

SOFTMAX = Guide(
    "Softmax and cross-entropy",
    "Softmax turns one score for each class into probabilities, and cross-entropy is their loss.",
    reading=[
        Pointer(["logits/bars", "logits/logits"], "A logit is the model's raw score for one class. Drag one.", 0),
        Pointer("probabilities/naive", "The naive form takes eᶻ of each logit, and divides by their sum.", 2),
        Pointer("probabilities/stable", "The stable form subtracts the largest logit first, so it cannot overflow.", 2),
        Pointer("loss", "The loss is −ln of the true class's probability. It is 0 only when that is 1.", 3),
        Pointer("logits/gradient", "Descent raises the logit of the true class and lowers the others.", -1),
    ],
    experiments=[
        Experiment("Add 10 to every logit", {"offset": 10},
                   "The probabilities do not change: only the differences between logits matter."),
        Experiment("Add 1,000 to every logit", {"offset": 1000},
                   "eᶻ overflows, so the naive form gives NaN (not a number). The stable form is still right."),
        Experiment("Be confidently wrong", {"logits": (4, 0, -4)},
                   "The true class gets a probability of 0.0003, and the loss rises from 0.41 to 8.02."),
    ],
    controls=["offset", "precision"],
)
