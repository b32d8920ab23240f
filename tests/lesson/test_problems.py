"""The lesson's worked answers. Each is read from its TeX, and compared with what SymPy makes of the question.

The Chinese has the same displayed equations, which the build checks.
"""

import re
from pathlib import Path

import pytest
import sympy as sp
from sympy import Rational, exp, log, pi
from sympy.parsing.latex import parse_latex
from sympy.stats import Normal, density

LESSON = (Path(__file__).parents[2] / "www/lesson/en.md").read_text(encoding="utf-8")
PROBLEMS = re.findall(r"^:::: problem .*?::: details(.*?)^::::$", LESSON, re.DOTALL | re.MULTILINE)

t, mu, mean, t_n = sp.symbols("t mu m u", real=True)
sigma, v, a, d = sp.symbols("sigma v a d", positive=True)
SYMBOLS = {symbol.name: symbol for symbol in (mu, mean, t_n, sigma, v, a, d)} | {"pi": pi, "e": sp.E}
DEGREE = pi / 180


def gaussian(t, mu, sigma):
    return density(Normal("t", mu, sigma))(t)


def parsed(tex):
    for ours, theirs in [(r"\bar t", "m"), ("t_n", "u"), (r"\left", ""), (r"\right", "")]:
        tex = tex.replace(ours, theirs)
    tex = re.sub(r"(\d+)°", r"(\\frac{\1\\pi}{180})", tex)
    # The parser would let a logarithm swallow the terms after it.
    tex = re.sub(r"\\ln ([\d.]+|\\sigma)", r"\\ln(\1)", tex)
    value = parse_latex(tex, strict=False)
    return sp.nsimplify(value.subs({s: SYMBOLS[s.name] for s in value.free_symbols}), rational=True).doit()


def check(number, expected):
    """`expected` has the left side and the true value of each displayed result in turn."""
    displayed = re.findall(r"\$\$(.*?)\$\$", PROBLEMS[number - 1], re.DOTALL)
    results = [re.sub(r"\\allowbreak|\\;", "", part) for tex in displayed for part in tex.split(r"\qquad")]
    for result, (name, truth) in zip(results, expected, strict=True):
        left, *rest = [part.strip() for part in re.split(r"(=|\\approx)", result)]
        assert left == name and rest
        for sign, side in zip(rest[::2], rest[1::2], strict=True):
            if sign == "=":
                gap = sp.expand_log((parsed(side) - truth).rewrite(exp), force=True)
                assert gap.equals(0), f"{name} is {truth}, and not {side}"
            else:
                assert f"{float(truth):.{len(side.partition('.')[2])}f}" == side


def test_there_are_six():
    assert len(PROBLEMS) == 6


def test_1_the_average_of_two_hits():
    def distance(angle):
        return 20 * sp.sin(2 * angle)

    def least_squares(share_low):
        return sp.solve(sp.diff(share_low * (low - mu) ** 2 + (1 - share_low) * (high - mu) ** 2, mu), mu)[0]

    low, high = sorted(sp.solveset(distance(t) - 10, t, sp.Interval(0, pi / 2)))
    even, uneven = least_squares(Rational(1, 2)), least_squares(Rational(3, 4))
    angles = [(r"t_{\mathrm{low}}", low), (r"t_{\mathrm{high}}", high)]
    check(1, [*angles, ("y", even), ("x(y)", distance(even)), ("y", uneven), ("x(y)", distance(uneven))])


Z = sp.symbols("za1 za2 zm1 zm2 zs1 zs2", real=True)
OUTPUTS = dict(zip(Z, [0, log(3), -2, 2, log(2), 0], strict=True))
ALPHAS = [exp(z) / (exp(Z[0]) + exp(Z[1])) for z in Z[:2]]
TERMS = [ALPHAS[i] * gaussian(t, Z[2 + i], exp(Z[4 + i])) for i in range(2)]


def test_2_from_outputs_to_a_mixture():
    def average(value):
        # A change of variable to the standard Gaussian, whose integrals SymPy finds at once.
        parts = [(value * TERMS[i] * exp(Z[4 + i])).subs(t, Z[2 + i] + exp(Z[4 + i]) * t) for i in range(2)]
        return sp.integrate(sp.expand(sum(parts).subs(OUTPUTS)), (t, -sp.oo, sp.oo))

    names = [r"\alpha_1", r"\alpha_2", r"\sigma_1", r"\sigma_2"]
    values = [value.subs(OUTPUTS) for value in [*ALPHAS, exp(Z[4]), exp(Z[5])]]
    moments = [(r"\bar\mu", average(t)), ("s^2", average(t**2) - average(t) ** 2)]
    check(2, [*zip(names, values, strict=True), *moments])


def test_3_one_points_pulls():
    point = OUTPUTS | {t: 0}
    gammas = [(rf"\gamma_{i + 1}", (TERMS[i] / sum(TERMS)).subs(point)) for i in range(2)]
    pulls = [
        (rf"-\frac{{\partial E}}{{\partial z^\{letter}_2}}", sp.diff(log(sum(TERMS)), z).subs(point))
        for letter, z in zip(["alpha", "mu", "sigma"], Z[1::2], strict=True)
    ]
    check(3, gammas + pulls)


def test_4_the_price_of_one_gaussian():
    # The loss is quadratic in t, so any targets with this mean and variance give the same.
    targets = [mean - sp.sqrt(v), mean + sp.sqrt(v)]
    loss = sp.expand(sp.expand_log(sum(-log(gaussian(one, mu, sigma)) for one in targets) / 2, force=True))
    [best] = sp.solve([loss.diff(mu), loss.diff(sigma)], [mu, sigma], dict=True)
    least = loss.subs(best)

    groups = (gaussian(t, 15, 1) + gaussian(t, 75, 1)) / 2

    def average(value):
        return sum(
            sp.Integral(value * groups, (t, centre - 10, centre + 10)).evalf(20) for centre in (15, 75)
        )

    gain = least.subs(v, average((t - 45) ** 2)) - average(-log(groups))
    exact = least.subs(v, 901) - least.subs(v, 1) - log(2)
    assert abs(float(gain - exact)) < 1e-12
    optimum = [(r"\mu", best[mu]), (r"\sigma", best[sigma]), (r"E_{\min}", least)]
    check(4, [("E", loss), *optimum, (r"\Delta E", exact)])


def test_5_a_loss_with_no_bottom():
    def loss(point):
        return -log((gaussian(point, 1, sigma) + gaussian(point, 0, 1)) / 2)

    assert sp.limit(loss(1) + loss(2) + loss(-1), sigma, 0) == -sp.oo
    bounds = [("E_1", -log(gaussian(1, 1, sigma) / 2)), ("E_n", -log(gaussian(t_n, 0, 1) / 2))]
    check(5, [*bounds, (r"E_{\min}", -log(gaussian(0, 0, Rational(1, 1000))))])


def test_6_where_the_unzip_parts():
    loss = sum(-log((gaussian(one, d, sigma) + gaussian(one, -d, sigma)) / 2) for one in (a, -a)) / 2
    assert sp.simplify(loss.diff(d).subs(d, 0)) == 0
    curvature = sp.simplify(loss.diff(d, 2).subs(d, 0))
    [threshold] = sp.solve(curvature, a)
    assert threshold == sigma and curvature.subs(a, 2 * sigma).is_negative
    [distance] = sp.solve(sp.acos(t / 20) / 2 - threshold.subs(sigma, 20 * DEGREE), t)
    check(6, [("E(d) - E(0)", loss - loss.subs(d, 0)), ("E''(0)", curvature), ("x", distance)])


@pytest.mark.parametrize(
    "before, after",
    [(r"\frac{a^2}{\sigma^4}", r"\frac{a^2}{\sigma^2}"), ("15.3", "15.4"), (r"\cosh \f", r"\sinh \f")],
)
def test_a_wrong_answer_fails(monkeypatch, before, after):
    monkeypatch.setitem(globals(), "PROBLEMS", [text.replace(before, after) for text in PROBLEMS])
    with pytest.raises(AssertionError):
        test_6_where_the_unzip_parts()
