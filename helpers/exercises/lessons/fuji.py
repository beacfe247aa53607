"""Lesson 2: how cold is the top of Mt Fuji?"""

from helpers.exercises.lessons.fuji_gradient import GRADIENT
from helpers.exercises.lessons.fuji_likelihood import LOG_LIKELIHOOD
from helpers.exercises.lessons.fuji_prediction import PREDICT_TEMPERATURE
from helpers.exercises.lessons.fuji_stations import READ_STATIONS

EXERCISES = (READ_STATIONS, PREDICT_TEMPERATURE, GRADIENT, LOG_LIKELIHOOD)
