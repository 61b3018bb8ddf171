import numpy as np
import pytest
import sympy
from latex2mathml.converter import convert

from mlscope.engine.errors import InputError
from mlscope.engine.optimization.formulas.expression import FUNCTIONS
from mlscope.engine.optimization.formulas.formula import read_formula
from mlscope.engine.optimization.formulas.typesetting import latex
from mlscope.engine.optimization.landscapes import LANDSCAPES

# As typed, and as SymPy must be given it.
TYPED = {
    "2x^2 + .5x - 2": "2*x**2 + x/2 - 2",
    "e^-x + x**2": "exp(-x) + x**2",
    "e⁻ˣ + x²": "exp(-x) + x**2",
    "x⁴ − 3x² + x": "x**4 - 3*x**2 + x",
    "sin(x)*cos(y)": "sin(x)*cos(y)",
    "sin x cos 2y": "sin(x)*cos(2*y)",
    "SIN(X) + Ln(X)": "sin(x) + log(x)",
    "sin^2 x + sin x^2 + sin(x)^2": "2*sin(x)**2 + sin(x**2)",
    "-x^2": "-(x**2)",
    "e^-x^2": "exp(-x**2)",
    "e^{-2x}": "exp(-2*x)",
    "2^x^2": "2**(x**2)",
    "x^y": "x**y",
    "1/2x - x/y/3": "x/2 - x/(3*y)",
    "x(x+1)(y-2)3": "3*x*(x+1)*(y-2)",
    "2xy - -x": "2*x*y + x",
    "1e-3x + 2e^x": "x/1000 + 2*exp(x)",
    "abs(x - 2) + |y||x|": "2 - x + x*y",
    "√x·π ÷ 2": "sqrt(x)*pi/2",
    "f(x, y) = np.exp(x) + log(y)": "exp(x) + log(y)",
    "y = [x - 1]^2": "(x - 1)**2",
    "log2(x) + log10(y)": "log(x, 2) + log(y, 10)",
    "asin x + 2acos y + atan(xy) + tan x": "asin(x) + 2*acos(y) + atan(x*y) + tan(x)",
    "sinh x + cosh y + tanh(xy)": "sinh(x) + cosh(y) + tanh(x*y)",
    "1/(1 + e^-x) + x^(1/3) + (x^2)^-1.5": "1/(1 + exp(-x)) + cbrt(x) + x**-3",
    "y^2": "y**2",
    "max(0, 1 - xy)^2 + MIN(x^2, y + 1) + max(-x, |y|) + min(sin x, -1)": "(1 - x*y)**2 + x**2 + y - 1",
}


@pytest.mark.parametrize("text", TYPED)
def test_value_gradient_and_hessian_match_sympy(text):
    formula, truth = read_formula(text), sympy.sympify(TYPED[text])
    symbols = sympy.symbols(formula.variables)
    oracle = sympy.lambdify(symbols, [truth, [truth.diff(s) for s in symbols], sympy.hessian(truth, symbols)])
    points = np.random.default_rng(0).uniform(0.1, 0.9, (4, len(symbols)))
    for method, expected in zip(
        (formula.value, formula.gradient, formula.hessian), zip(*(oracle(*p) for p in points), strict=True), strict=True
    ):
        np.testing.assert_allclose(method(points), np.array(expected, float), rtol=1e-10, atol=1e-12)
        np.testing.assert_allclose(method(points[0]), np.array(expected[0], float), rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize("text", [*(each.formula for each in LANDSCAPES.values()), *(f"{f}(xy/2)" for f in FUNCTIONS)])
def test_gradient_matches_finite_differences_and_typesets(text):
    formula = read_formula(text)
    point = np.array([0.7, 0.4])[: len(formula.variables)]
    nudges = 1e-6 * np.eye(len(point))
    slopes = (formula.value(point + nudges) - formula.value(point - nudges)) / 2e-6
    np.testing.assert_allclose(formula.gradient(point), slopes, rtol=1e-6, atol=1e-7)
    assert all("\\" not in convert(latex(part)) for part in (formula.expression, *formula.partials))


@pytest.mark.parametrize(
    ("text", "function", "slope"),
    [
        ("2x^2 + .5x - 2", "2 x^{2} + 0.5 x - 2", "4 x + 0.5"),
        ("e^-x + x**2", "e^{-x} + x^{2}", "-e^{-x} + 2 x"),
        ("x^4/4 - (x - 1)", r"\frac{x^{4}}{4} - \left(x - 1\right)", "x^{3} - 1"),
        ("sqrt x", r"\sqrt{x}", r"\frac{1}{2 \sqrt{x}}"),
        ("2*3^x", r"2 \cdot 3^{x}", r"2 \cdot 3^{x} \ln\left(3\right)"),
        ("x*(-2)", r"x \left(-2\right)", "-2"),
        ("(-x)^2", r"\left(-x\right)^{2}", "2 x"),
    ],
)
def test_typesetting(text, function, slope):
    formula = read_formula(text)
    assert (latex(formula.expression), latex(formula.partials[0])) == (function, slope)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9^9", "“9^9^9” (character 3) is infinite or too large"),
        ("x + 9**9**9**9", "too large"),
        ("1e999x", "“1e999”"),
        ("1e300*1e300*x", "too large"),
        ("x/(1 - 1)", "division by zero"),
        ("sqrt(-1) x", "not a real number"),
        ("__import__('os')", "unknown name, “__import__”"),
        ("x.real", "“.”"),
        ("x + z", "unknown name, “z”, at character 5"),
        ("sigmoid(x)", "“sigmoid”"),
        ("0,5x", "decimals with a point"),
        ("max(x)", "two arguments"),
        ("max x", "two arguments"),
        ("min(0,5, x)", "two arguments"),
        ("sin(x, y)", "only min and max"),
        ("x2", "Put * before it"),
        ("x +", "stops too soon"),
        ("(x + 1", "never closes"),
        ("x + 1)", "“)” at character 6"),
        ("sin^-1 x", "ambiguous"),
        ("x!", "“!”"),
        ("3 + 4", "no variable"),
        (" ", "empty"),
        ("x+" * 200 + "x", "limit is 200"),
        ("(" * 50 + "x" + ")" * 50, "nested"),
        ("".join(f"(x+{i}y)" for i in range(28)), "operations"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        read_formula(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("text", ["e^(ln x)", "sqrt(x)^2", "x^0.5 x^0.5", "0 ln x + x"])
def test_a_formula_keeps_its_domain(text):
    formula = read_formula(text)
    assert np.isnan(formula.value(np.array([-1.0])))
    assert formula.undefined_part(np.array([-1.0]))[1] == -1


def test_odd_roots_of_negative_numbers_are_real():
    assert read_formula("x^(1/3) + x^(2/3)").value(np.array([-8.0])) == pytest.approx(-2 + 4)


def test_the_slope_at_a_corner_is_the_mean_of_its_two_sides():
    slopes = read_formula("max(0, x)").gradient(np.array([[-1.0], [0.0], [1.0]]))
    assert slopes.ravel().tolist() == [0, 0.5, 1]


def random_formula(rng, depth):
    """The same random function as it is typed, and as Python is given it."""
    if depth == 0 or rng.random() < 0.15:
        leaf = str(rng.choice(["x", "x", "y", "2.0", "0.5", "3.0", "pi", "e"]))
        return leaf, leaf
    shapes = {
        "({}) + {}": "({}) + {}",
        "{} - ({})": "{} - ({})",
        "({})({})": "({}) * ({})",
        "({})/({})": "({}) / ({})",
        "-({})^2 + {}": "-({})**2 + {}",
        "[{}]^-3 - sin({})": "({})**-3 - sin({})",
        "abs({})^({})": "abs({})**({})",
        "sqrt({})cos({})": "sqrt({}) * cos({})",
        "ln({})tanh({})": "log({}) * tanh({})",
        "max({}, {})": "maximum({}, {})",
        "2min({},{})": "2 * minimum({}, {})",
    }
    typed = rng.choice(list(shapes))
    first, second = random_formula(rng, depth - 1), random_formula(rng, depth - 1)
    return typed.format(first[0], second[0]), shapes[typed].format(first[1], second[1])


def test_random_formulas_agree_with_python_and_with_finite_differences():
    rng, compared = np.random.default_rng(0), 0
    for _ in range(300):
        typed, python = random_formula(rng, 3)
        try:
            formula = read_formula(typed)
        except InputError:
            continue
        point = rng.uniform(0.2, 2, len(formula.variables))
        nudges = 1e-6 * np.eye(len(point))
        with np.errstate(all="ignore"):
            expected = eval(python, dict(vars(np)), dict(zip(formula.variables, point, strict=True)))
        if not (abs(expected) < 1e3 and formula.is_smooth_at(point) and formula.curvature(point) < 1e4):
            continue
        compared += 1
        slopes = (formula.value(point + nudges) - formula.value(point - nudges)) / 2e-6
        assert formula.value(point) == pytest.approx(expected, rel=1e-9, abs=1e-12), typed
        assert formula.gradient(point) == pytest.approx(slopes, rel=1e-4, abs=1e-5), typed
        assert "\\" not in convert(latex(formula.expression)), typed
    assert compared > 100


def test_random_text_gives_a_formula_or_a_message():
    pieces = [*"xxy+-*/^^()()|. 0129e", "sin", "ln", "sqrt", "**", "²", "⁻", "pi", "1e308", "99", "max(", ","]
    rng, read = np.random.default_rng(0), 0
    for _ in range(4000):
        try:
            formula = read_formula("".join(rng.choice(pieces, rng.integers(1, 9))))
        except InputError:
            continue
        read += 1
        assert all(latex(part) for part in (formula.expression, *formula.partials))
        assert formula.value(np.ones((3, len(formula.variables)))).shape == (3,)
    assert read > 100
