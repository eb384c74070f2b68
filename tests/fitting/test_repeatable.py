"""The same input gives the same prior, to the last digit."""

import os
import subprocess
import sys

SCRIPT = """
import elicitor as el

for prior in (el.LogNormal(0, 2), el.StudentT(3, 0, 1), el.Weibull(0.7, 2)):
    print(repr(el.approximate(prior, components=4).prior))
for shift in range(10):
    studies = [el.Binomial(23 + shift, 107), el.Binomial(12, 44 + 3 * shift), el.Binomial(19, 51)]
    print(repr(el.meta_analyse(studies, tau=el.HalfNormal(1), mean=el.Normal(0, 2)).prior))
print(repr(el.fit({0.05: 1, 0.5: 30, 0.95: 40}, lower=0).prior))
"""


def test_a_mixture_does_not_depend_on_what_is_in_unused_memory():
    def mixtures(filling):
        # The GNU C library fills the memory that it hands out and takes back.
        fill = {"MALLOC_PERTURB_": filling, "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, env=os.environ | fill, text=True).splitlines()

    assert len(first := mixtures("170")) == 14
    assert first == mixtures("191")
