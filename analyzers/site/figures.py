"""A number set on its own, such as 120, 98%, $49 or 4.5k. However large, it is no heading."""

import re

FIGURE = re.compile(r"[^\w\s]{0,2}\s?\d[\d\s.,:/]*[^\W\d]{0,3}\W{0,2}")
