"""From light to a JPEG: dirt on the glass, glare, shade, blur, noise and a phone's sharpening."""

import cv2
import numpy as np

from chance import Chance
from glyphs import Pixels
from photos.surface import Light, blurred, clouds

GAMMA = 2.2
LINEAR = ((np.arange(256) / 255) ** GAMMA).astype(np.float32)


def soil(chance: Chance, picture: Light, height: float) -> None:
    """Scratches, specks and spots of glare. `height` is a digit's, in pixels."""
    rows, columns = picture.shape[:2]
    for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
        marks = np.zeros((rows, columns), np.float32)
        is_glare = chance.odds(0.35)
        for _ in range(chance.randint(1, 2) if is_glare else chance.randint(2, 14)):
            x, y = chance.randrange(columns), chance.randrange(rows)
            if is_glare:
                radii = [round(height * chance.spread(0.08, 0.3)) for _ in range(2)]
                cv2.ellipse(marks, (x, y), radii, chance.uniform(0, 180), 0, 360, 1, -1)
            else:
                reach = height * chance.choice([0.01, 0.03, 0.5])
                end = (round(chance.gauss(x, reach)), round(chance.gauss(y, reach)))
                cv2.line(marks, (x, y), end, chance.uniform(0.3, 1), 1)
        marks = blurred(marks, height * chance.spread(0.02, 0.4) if is_glare else chance.uniform(0.4, 0.9))[..., None]
        shade = chance.choice([1, 1, 0.8, 0.1]) if not is_glare else 1.05
        colour = np.array([shade, shade * chance.choice([1, 1, 1, 0.4]), shade * chance.uniform(0.6, 1)], np.float32)
        picture += marks * (chance.uniform(0.5, 1) if is_glare else chance.uniform(0.1, 0.6)) * (colour - picture)


def shake(chance: Chance, light: Light, height: float) -> Light:
    reach = max(1, round(height * chance.uniform(0.03, 0.09)))
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    x = chance.randint(0, 2 * reach)
    cv2.line(kernel, (x, 0), (2 * reach - x, 2 * reach), 1)
    return np.asarray(cv2.filter2D(light, -1, (kernel if chance.odds(0.5) else kernel.T) / kernel.sum()), np.float32)


def photograph(chance: Chance, light: Light, height: float) -> Pixels:
    light *= np.exp(clouds(chance, light.shape, height * chance.spread(3, 10)) * chance.uniform(0, 0.35))
    if chance.odds(0.15):
        shadow = (clouds(chance, light.shape, height * 6) * chance.spread(2, 30)).clip(0, 1)
        light *= 1 - chance.uniform(0.3, 0.75) * shadow
    if chance.odds(0.08):
        light = shake(chance, light, height)
    if chance.odds(0.6):
        light = blurred(light, max(0.3, height * chance.spread(0.012, 0.06)))
    picture = np.asarray(cv2.pow(light.clip(0, 1), 1 / (GAMMA * chance.spread(0.8, 1.2))), np.float32)
    soil(chance, picture, height)
    if chance.odds(0.3):
        picture += (picture - blurred(picture, chance.uniform(0.8, 2))) * chance.uniform(0.3, 1.3)
    channels = chance.choice([1, 3])
    noise = clouds(chance, picture.shape, chance.uniform(1, 2.5), channels) * chance.spread(0.001, 0.02)
    picture += noise * (picture + 0.25)
    saturation = chance.weighted({1: 14, chance.uniform(1, 1.5): 5, 0: 1})
    if saturation != 1:
        mixing = saturation * np.eye(3) + (1 - saturation) / 3
        picture = np.asarray(cv2.transform(picture, mixing), np.float32)
    return np.asarray((picture * 255 + 0.5).clip(0, 255), np.uint8)


def saved(chance: Chance, picture: Pixels) -> bytes:
    quality = chance.randint(50, 90) if chance.odds(0.3) else chance.randint(93, 99)
    _, jpeg = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return bytes(jpeg)
