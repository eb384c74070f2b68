"""Invented version 1 studies, and the priors and letters that the installed Elicitor gives them.

`files/version-1-random.json` is the output of `python version_1_samples.py 12` under release 0.1.0.
`files/version-1-random-avx512.json` is the same on a processor with AVX-512.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import elicitor as el

BOUNDS = ({"lower": 0, "upper": 1}, {"lower": 0, "upper": 100}, {"lower": 0}, {"upper": 50}, {})
FAMILIES = ("normal", "lognormal", "student-t", "weibull", "skew-normal", "histogram", "beta")
LEVELS = (0.01, 0.3, 0.5, 0.95)


def _answer(chance, bounds, *, nested=False):
    low, high = bounds.get("lower", -20), bounds.get("upper", 300)
    skew = chance.choice((1, 1, 3))
    x = sorted(float(f"{low + (high - low) * chance.random() ** skew:.3g}") for _ in range(5))
    if chance.random() < 0.25:
        x[0] = low
    if chance.random() < 0.05:
        x[2] = x[1]
    quantiles = {"probabilities": [0.25, 0.5, 0.75], "values": x[1:4]}
    chips = [chance.choice((0, 0, chance.randrange(1, 9))) for _ in range(6)]
    sure = chance.choice((0.6, 0.8, 0.95, 1))
    answers = [
        ("quantiles", quantiles),
        ("quantiles", {"probabilities": [0.05, 0.5, 0.95], "values": x[::2], "lowest": x[0]}),
        ("quantiles", {"probabilities": [0.05, 0.5, 0.95], "values": x[::2]}),
        ("quantiles", {"values": [None, x[2], chance.choice((None, x[3]))]}),
        ("bisection", quantiles | {"lowest": x[0], "highest": chance.choice((x[4], x[4], None))}),
        ("roulette", {"edges": [low + (high - low) * i / 6 for i in range(7)], "chips": chips}),
        ("roulette", {"edges": x, "chips": chips[:4]}),
        ("interval", {"low": x[0], "high": chance.choice((x[3], high)), "confidence": sure}),
        ("four-point", {"lowest": x[0], "highest": x[4], "best": x[2], "confidence": sure}),
        ("mean-sd", {"mean": x[2], "sd": (x[3] - x[1]) / 4}),
        ("two-to-one", {"low": x[1], "high": x[3]}),
        ("mode-quantile", {"mode": x[2], "value": x[3], "probability": 0.8}),
        (
            "probabilities",
            {
                "ranges": [
                    {"low": None, "high": x[1], "probability": chance.choice((0, 0.1, 0.3))},
                    {"low": x[2], "high": x[3], "probability": chance.choice((None, 0.2, 0.4))},
                ]
            },
        ),
    ]
    if not nested and chance.random() < 0.1:
        parts = [{"weight": w, **_answer(chance, bounds, nested=True)} for w in (0.25, 0.75)]
        return {"answer": {"method": "blend", "components": parts}}
    method, fields = chance.choice(answers)
    options = {}
    if chance.random() < 0.5:
        options["components"] = chance.choice((2, 3, "auto", "auto"))
    if chance.random() < 0.2:
        options["family"] = chance.choice(FAMILIES)
    if chance.random() < 0.2:
        options["criterion"] = "least-squares"
    return {"answer": {"method": method, **fields}} | ({"options": options} if options else {})


def study(seed):
    chance = random.Random(seed)
    quantities = []
    for number, bounds in enumerate(BOUNDS):
        slots = [(expert, round_) for expert in "abc" for round_ in ("r1", "r2")]
        responses = [
            {"expert": expert, "round": round_, **_answer(chance, bounds)}
            for expert, round_ in chance.sample(slots, 4)
        ]
        quantities.append({"id": f"q{number}", "bounds": bounds, "responses": responses})
    experts = [{"id": id_, "name": id_.upper() * 3} for id_ in chance.sample("abc", 3)]
    rounds = [{"id": "r1", "closed": True}, {"id": "r2"}]
    body = {"quantities": quantities, "experts": experts, "rounds": rounds}
    return {"format": "elicitor-study", "version": 1, "written_by": "Elicitor 0.1.0", "study": body}


def _quantiles(find):
    try:
        return [float(f"{value:.9g}") for value in find().ppf(LEVELS)]
    except el.ElicitorError as error:
        return "unfinished" if type(error).__name__ == "IncompleteError" else "refused"


def figures(seed):
    """By quantity, the quantiles of its own prior and then of each response's; and the letters."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "old.elicit")).write_text(json.dumps(study(seed)))
        book = el.open_study(path)
        book.save(path := Path(folder, "lettered.elicit"), anonymous=True)
        pairs = zip(book.study.experts, el.open_study(path).study.experts, strict=True)
        letters = {expert.id: lettered.name for expert, lettered in pairs}
    priors = [
        [
            _quantiles(lambda q=q: book.prior(q.id)),
            *(
                _quantiles(lambda q=q, r=r: book.fit(q.id, r.expert, round=r.round).prior)
                for r in q.responses
            ),
        ]
        for q in book.study.quantities
    ]
    return {"letters": letters, "priors": priors}


if __name__ == "__main__":
    lines = (json.dumps(figures(seed), separators=",:") for seed in range(int(sys.argv[1])))
    print("[" + ",\n".join(lines) + "]")
