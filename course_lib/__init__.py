"""Discriminant analysis that reads like the formulas. Figures are in `course_lib.plots`."""

from course_lib import summaries as summaries  # it registers how each result prints
from course_lib.datasets import load
from course_lib.error_rates.confusion import Comparison, Confusion, compare, confusion, trivial
from course_lib.error_rates.roc import Roc, roc
from course_lib.error_rates.validation import cross_validate, leave_one_out
from course_lib.exercises import check, solved
from course_lib.homework import answer
from course_lib.inference.box_m import BoxM, box_m
from course_lib.inference.means import MeanTest, anova, hotelling, manova
from course_lib.inference.normality import (
    HenzeZirkler,
    Mardia,
    chi_square_qq,
    henze_zirkler,
    mardia,
)
from course_lib.inference.stepwise import Selection, Stepwise, stepwise
from course_lib.inputs.errors import DataError
from course_lib.language import use_language
from course_lib.own_data.analysis import Analysis, analyze
from course_lib.own_data.reading.files import read_table
from course_lib.rules.fisher import Fisher, fisher
from course_lib.rules.fitted import FittedRule, fit, lda, qda
from course_lib.rules.lda import LDA
from course_lib.rules.method import Method
from course_lib.rules.qda import QDA
from course_lib.rules.rule import Boundary, Rule

__all__ = [
    "LDA",
    "QDA",
    "Analysis",
    "Boundary",
    "BoxM",
    "Comparison",
    "Confusion",
    "DataError",
    "Fisher",
    "FittedRule",
    "HenzeZirkler",
    "Mardia",
    "MeanTest",
    "Method",
    "Roc",
    "Rule",
    "Selection",
    "Stepwise",
    "analyze",
    "anova",
    "answer",
    "box_m",
    "check",
    "chi_square_qq",
    "compare",
    "confusion",
    "cross_validate",
    "fisher",
    "fit",
    "henze_zirkler",
    "hotelling",
    "lda",
    "leave_one_out",
    "load",
    "manova",
    "mardia",
    "qda",
    "read_table",
    "roc",
    "solved",
    "stepwise",
    "trivial",
    "use_language",
]
