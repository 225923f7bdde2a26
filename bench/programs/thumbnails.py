"""Four threads resize pictures with Pillow, without the GIL, and loop over the pixels with it. Prints the pictures a second."""

import io
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import harness
from PIL import Image, ImageFilter, ImageStat

args = harness.arguments("process", "cheaper")
photo = io.BytesIO()
Image.frombytes("RGB", (80, 60), random.Random(1).randbytes(80 * 60 * 3)).resize((800, 600)).save(photo, "JPEG")


def mean_colour(picture):
    if args.fix == "cheaper":
        return ImageStat.Stat(picture).mean
    pixels, red, green, blue = picture.load(), 0, 0, 0
    for y in range(picture.height):
        for x in range(picture.width):
            pixel = pixels[x, y]
            red, green, blue = red + pixel[0], green + pixel[1], blue + pixel[2]
    return red, green, blue


def thumbnail(_):
    picture = Image.open(io.BytesIO(photo.getvalue())).resize((400, 300), Image.LANCZOS).filter(ImageFilter.SHARPEN)
    mean_colour(picture)
    picture.save(io.BytesIO(), "JPEG")


count, began = int(100 * args.seconds), time.monotonic()
with ProcessPoolExecutor(4, multiprocessing.get_context("fork")) if args.fix == "process" else ThreadPoolExecutor(4) as pool:
    list(pool.map(thumbnail, range(count)))
harness.report_rate(count, time.monotonic() - began)
