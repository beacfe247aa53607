"""Lesson 2: `predict_temperature`."""

import numpy as np

from helpers import fit_linear
from helpers.supplied import fit_line
from tests.answers import right, wrong

HEIGHTS = np.array([0.3, 0.9, 1.4])
TEMPERATURES = np.array([12.0, 9.0, 4.0])


@right("predict_temperature")
def with_fit_line(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * at


@right("predict_temperature")
def with_polyfit(altitude, temperature, at):
    return np.polyval(np.polyfit(altitude, temperature, 1), at)


@right("predict_temperature")
def centres_only_altitude(altitude, temperature, at):
    h = altitude - altitude.mean()
    return temperature.mean() + h @ temperature / (h @ h) * (at - altitude.mean())


@right("predict_temperature")
def intercept_of_shifted_data(altitude, temperature, at):
    return fit_line(altitude - at, temperature)[0]


@right("predict_temperature")
def with_loops(altitude, temperature, at):
    n, sh, st = len(altitude), sum(altitude), sum(temperature)
    sht = sum(h * t for h, t in zip(altitude, temperature, strict=True))
    w1 = (n * sht - sh * st) / (n * sum(h * h for h in altitude) - sh**2)
    return float((st - w1 * sh) / n + w1 * at)


@wrong("predict_temperature", "no-centring")
def raw_sums(altitude, temperature, at):
    w1 = np.sum(altitude * temperature) / np.sum(altitude**2)
    w0 = temperature.mean() - w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "divisors")
def cov_over_var(altitude, temperature, at):
    w1 = np.cov(altitude, temperature)[0, 1] / np.var(altitude)
    w0 = temperature.mean() - w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "swapped")
def altitude_on_temperature(altitude, temperature, at):
    w0, w1 = fit_line(temperature, altitude)
    return w0 + w1 * at


@wrong("predict_temperature", "swapped")
def inverts_the_other_line(altitude, temperature, at):
    w0, w1 = fit_line(temperature, altitude)
    return (at - w0) / w1


@wrong("predict_temperature", "correlation")
def r_as_slope(altitude, temperature, at):
    w1 = np.corrcoef(altitude, temperature)[1, 0]
    w0 = temperature.mean() - w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "sums-and-means")
def sum_over_mean(altitude, temperature, at):
    h, t = altitude - altitude.mean(), temperature - temperature.mean()
    w1 = np.sum(h * t) / np.mean(h**2)
    w0 = temperature.mean() - w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "flat")
def column_times_vector(altitude, temperature, at):
    h, t = altitude - altitude.mean(), temperature - temperature.mean()
    w1 = np.sum(h.reshape(-1, 1) * t) / np.sum(h**2)
    w0 = temperature.mean() - w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "intercept-sign")
def plus_in_the_intercept(altitude, temperature, at):
    h, t = altitude - altitude.mean(), temperature - temperature.mean()
    w1 = h @ t / (h @ h)
    w0 = temperature.mean() + w1 * altitude.mean()
    return w0 + w1 * at


@wrong("predict_temperature", "slope-sign")
def subtracts_the_slope(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 - w1 * at


@wrong("predict_temperature", "weights-swapped")
def polyfit_order(altitude, temperature, at):
    w0, w1 = np.polyfit(altitude, temperature, 1)
    return w0 + w1 * at


@wrong("predict_temperature", "no-intercept")
def slope_only(altitude, temperature, at):
    h, t = altitude - altitude.mean(), temperature - temperature.mean()
    return np.sum(h * t) / np.sum(h * h) * at


@wrong("predict_temperature", "mean-as-intercept")
def starts_from_the_mean(altitude, temperature, at):
    h, t = altitude - altitude.mean(), temperature - temperature.mean()
    return np.mean(temperature) + h @ t / (h @ h) * at


@wrong("predict_temperature", "centred-twice")
def centres_at(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * (at - np.mean(altitude))


@wrong("predict_temperature", "units")
def at_in_metres(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * (at / 1000)


@wrong("predict_temperature", "weights")
def returns_the_line(altitude, temperature, at):
    return fit_line(altitude, temperature)


@wrong("predict_temperature", "at-stations")
def ignores_at(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * altitude


@wrong("predict_temperature", "interpolates")
def joins_the_dots(altitude, temperature, at):
    return np.interp(at, altitude, temperature)


@wrong("predict_temperature", "always-fuji")
def at_the_summit(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return w0 + w1 * 3.776


@wrong("predict_temperature", "lesson-line")
def copies_the_weights(altitude, temperature, at):
    return 26.51 - 5.84 * at


@wrong("predict_temperature", "global")
def notebook_stations(altitude, temperature, at):
    w0, w1 = fit_line(HEIGHTS, TEMPERATURES)
    return w0 + w1 * at


@wrong("predict_temperature", "rounded")
def to_four_places(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return round(w0 + w1 * at, 4)


@wrong("predict_temperature", "text")
def with_its_unit(altitude, temperature, at):
    w0, w1 = fit_line(altitude, temperature)
    return f"{w0 + w1 * at:.2f} °C"


@wrong("predict_temperature", "none")
def forgets_to_return(altitude, temperature, at):
    np.polyval(np.polyfit(altitude, temperature, 1), at)


@wrong("predict_temperature", "changes-arguments")
def centres_in_place(altitude, temperature, at):
    middle = altitude.mean()
    altitude -= middle
    return temperature.mean() + altitude @ temperature / (altitude @ altitude) * (at - middle)


@wrong("predict_temperature", "kit")
def by_fit_linear(altitude, temperature, at):
    return fit_linear(altitude, temperature).predict([at])[0]
